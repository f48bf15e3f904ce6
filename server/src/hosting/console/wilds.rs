//! The commands of a server that keeps the Wilds: saving, going back, and undoing a player's building.

use anyhow::{Context, Result, bail};
use tugpond_server::game::{Builder, Game};
use tugpond_server::save::Backups;
use tugpond_shared::text::Sentence;

use super::execute::lines_or;
use super::{Executor, players};

const ONLY_IN_THE_WILDS: &str = "that command is for a server that keeps the Wilds";

impl Executor {
    pub(super) fn save(&self) -> Result<()> {
        let saving = self.between_ticks(|host| {
            let world = host.world.as_mut().context(ONLY_IN_THE_WILDS)?;
            Ok(world.start_save(host.server.game()))
        })?;
        Ok(saving.wait()?)
    }

    pub(super) fn list_backups(&self) -> Result<String> {
        let names = self.backups()?.names()?;
        Ok(lines_or(names.into_iter(), "There are no backups yet."))
    }

    pub(super) fn roll_back(&self, name: &str) -> Result<String> {
        let backup = self.backups()?.load(name)?;
        let way_back = self.back_up()?;
        self.between_ticks(|host| {
            backup.restore(host.server.game_mut());
            let notice = "The host has put the world back to an earlier save.";
            host.server.say(Sentence::new(notice));
            Ok(())
        })?;
        tracing::info!(backup = name, "rolled the world back");
        self.save()
            .context("it is rolled back, but not yet saved")?;
        Ok(format!("The world is back at {name}. {way_back}"))
    }

    pub(super) fn list_builders(&self) -> Result<String> {
        self.backups()?;
        let builders = self.between_ticks(|host| Ok(host.server.game().builders()))?;
        let rows = (builders.iter()).map(|(Builder { name, identity, .. }, things)| {
            format!("{things:>6}  {name:<20}  {identity}")
        });
        Ok(lines_or(rows, "Nothing stands whose builder is known."))
    }

    pub(super) fn undo_building(&self, who: String) -> Result<String> {
        self.backups()?;
        let Builder { name, identity, .. } =
            self.between_ticks(move |host| find_builder(host.server.game(), &who))?;
        let way_back = self.back_up()?;
        let done = self.between_ticks(move |host| {
            let undone = host.server.game_mut().undo_building(&identity);
            let (things, metal) = (undone.things, undone.metal);
            let done = format!(
                "taken down all that {name} built ({things}), and {metal} metal is back in the stock."
            );
            host.server.say(Sentence::new(&format!("The host has {done}")));
            Ok(done)
        })?;
        self.save().context("it is undone, but not yet saved")?;
        Ok(format!("You have {done} {way_back}"))
    }

    fn backups(&self) -> Result<&Backups> {
        self.backups.as_ref().context(ONLY_IN_THE_WILDS)
    }

    /// Keeps the world as it stands, and says how to get it back.
    fn back_up(&self) -> Result<String> {
        self.save()?;
        let name = self.backups()?.keep_newest_save()?;
        Ok(format!("`rollback {name}` undoes that."))
    }
}

/// By identity, as `builders` lists it, or by a name that only one builder has had.
fn find_builder(game: &Game, who: &str) -> Result<Builder> {
    let builders = Vec::from_iter(game.builders().into_keys());
    if let Some(builder) = builders.iter().find(|it| it.identity.to_string() == who) {
        return Ok(builder.clone());
    }
    match players::best_matches(&builders, |builder| &builder.name, who).as_slice() {
        [] => bail!("nothing stands that {who:?} built; `builders` lists the names"),
        [first, rest @ ..] if rest.iter().all(|other| other.identity == first.identity) => {
            Ok((*first).clone())
        }
        _ => bail!("several builders are called {who:?}: use the last column of `builders`"),
    }
}
