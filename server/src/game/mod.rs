//! The one true world and all its rules, with no network in it. The same seed and inputs give the
//! same run on every machine.

mod body;
mod creature;
mod flow;
mod frog;
mod rope;
mod schedule;
mod setup;
mod wilds;
mod world;

use bevy::prelude::*;
use tugpond_shared::effect::Effect;
use tugpond_shared::input::Input;
use tugpond_shared::map::{Map, Terrain};
use tugpond_shared::message::{Announcement, LoadedNewLevel};
use tugpond_shared::state::{PlayerId, Thing, ThingId};
use tugpond_shared::status::{Mode, PlayerStatus, TeamStatus, Zoom};
use tugpond_shared::text::PlayerName;
use tugpond_shared::traffic::Traffic;
use tugpond_shared::units::{Tick, Tile};
use tugpond_shared::water::{Splash, Water};
use tugpond_shared::wilds::Order;

use self::flow::{Loaded, Points, Recording, Rotation, Rules, Team};
use self::frog::{Controls, Frog, Life, Roster};
use self::rope::Line;
use self::schedule::Step;
pub use self::setup::{Assists, GameSetup, Party, Program};
use self::world::{Id, Index, Land, Now, Outbox, Pond, Position};
use crate::save::SavedWorld;
use crate::script::{NoRun, Run};

pub struct Game {
    world: World,
}

/// What a player's own client needs to know about them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerView {
    pub frog: ThingId,
    pub position: Vec2,
    pub status: PlayerStatus,
}

impl Game {
    pub fn new(setup: GameSetup) -> Game {
        let mut app = App::empty();
        app.add_plugins((
            schedule::plugin,
            world::plugin,
            body::plugin,
            rope::plugin,
            frog::plugin,
            creature::plugin,
            flow::plugin,
            wilds::plugin,
        ));
        app.insert_resource(setup.assists)
            .insert_resource(Now(setup.first_tick));
        app.insert_resource(Rotation::new(setup.program, setup.seed, setup.unattended));
        let mut world = std::mem::take(app.world_mut());
        flow::load(&mut world);
        Game { world }
    }

    /// Makes the next tick from the inputs that were set for it.
    pub fn step(&mut self) {
        self.world.run_schedule(Step);
        self.world.clear_trackers();
    }

    pub fn add_player(&mut self, name: PlayerName, party: Party) -> PlayerId {
        let player = frog::add_player(&mut self.world, &name, party);
        refresh(&mut self.world);
        player
    }

    pub fn remove_player(&mut self, player: PlayerId) {
        frog::remove_player(&mut self.world, player);
    }

    /// Takes a frog out of harm's way while its player has no connection, or brings it back.
    pub fn set_away(&mut self, player: PlayerId, is_away: bool) {
        let tile = self
            .player(player)
            .map(|view| Tile::containing(view.position));
        let safe_place = tile.filter(|tile| self.map().ground(*tile).terrain == Terrain::Grass);
        if let Some(mut entity) = self.frog_mut(player)
            && let Ok((mut frog, mut life)) = entity.get_components_mut::<(&mut Frog, &mut Life)>()
        {
            life.set_absent(&mut frog, is_away, safe_place);
        }
    }

    /// Whether frogs of other parties may pull this one.
    pub fn allow_pulling(&mut self, player: PlayerId, allow: bool) {
        if let Some(mut frog) = self
            .frog_mut(player)
            .and_then(EntityWorldMut::into_mut::<Frog>)
        {
            frog.pullable = allow;
        }
    }

    /// Without this, a tick goes by [`Input::held`] of the one before.
    pub fn set_input(&mut self, player: PlayerId, input: Input) {
        if let Some(mut controls) = self
            .frog_mut(player)
            .and_then(EntityWorldMut::into_mut::<Controls>)
        {
            **controls = input;
        }
    }

    /// Carried out or refused in one of the next ticks. Outside the open world it does nothing.
    pub fn order(&mut self, player: PlayerId, order: Order) {
        if self.mode() == Mode::Wilds
            && let Some(mut frog) = self.frog_mut(player)
        {
            frog.insert(wilds::Ordered(order));
        }
    }

    pub fn play(&mut self, program: Program) {
        let &Rotation {
            seed, unattended, ..
        } = self.world.resource();
        self.world
            .insert_resource(Rotation::new(program, seed, unattended));
        flow::load(&mut self.world);
    }

    pub fn restart(&mut self) {
        flow::restart(&mut self.world);
    }

    /// Does nothing in a mode that has lives.
    pub fn back_to_checkpoint(&mut self) {}

    pub fn next_level(&mut self) {
        flow::next_level(&mut self.world);
    }

    pub fn set_zoom(&mut self, zoom: Zoom) {
        self.world.resource_scope(|world, mut loaded: Mut<Loaded>| {
            loaded.change_zoom(zoom, &mut world.resource_mut())
        });
    }

    pub fn set_assists(&mut self, assists: Assists) {
        self.world.insert_resource(assists);
    }

    /// Each is for one player, or with `None` for all.
    pub fn take_announcements(&mut self) -> Vec<(Option<PlayerId>, Announcement)> {
        std::mem::take(&mut self.world.resource_mut::<Outbox>().announcements)
    }

    fn frog_mut(&mut self, player: PlayerId) -> Option<EntityWorldMut<'_>> {
        let frog = self.world.resource::<Roster>().frog(player)?;
        self.world.get_entity_mut(frog).ok()
    }
}

/// What can be seen of the last tick.
impl Game {
    pub fn tick(&self) -> Tick {
        **self.world.resource::<Now>()
    }

    pub fn player(&self, player: PlayerId) -> Option<PlayerView> {
        let frog = self
            .world
            .get_entity(self.world.resource::<Roster>().frog(player)?)
            .ok()?;
        let timer = frog
            .get::<Life>()?
            .countdown(self.world.resource(), self.world.resource());
        Some(PlayerView {
            frog: **frog.get::<Id>()?,
            position: frog.get::<Position>()?.0,
            status: PlayerStatus {
                score: frog.get::<Points>()?.0,
                timer,
            },
        })
    }

    pub fn team(&self) -> TeamStatus {
        let players = self.world.resource::<Roster>().len();
        self.world
            .resource::<Team>()
            .status(players, self.world.resource(), self.world.resource())
    }

    pub fn loaded(&self) -> LoadedNewLevel {
        self.world.resource::<Loaded>().message.clone()
    }

    /// What a client that arrives now must be told after [`Game::loaded`].
    pub fn briefing(&self) -> impl Iterator<Item = Announcement> + use<> {
        let wilds = self.world.get_resource::<wilds::Wilds>();
        (wilds.map(wilds::Wilds::retell).into_iter().flatten()).map(Announcement::Wilds)
    }

    pub fn level_id(&self) -> &str {
        &self.world.resource::<Loaded>().id
    }

    pub fn mode(&self) -> Mode {
        self.world.resource::<Rules>().mode
    }

    pub fn zoom(&self) -> Zoom {
        self.world.resource::<Loaded>().message.zoom
    }

    /// The things whose bounds touch `area`.
    pub fn things_in(&self, area: Rect) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.world.resource::<Index>().things_in(area)
    }

    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.world.resource::<Index>().thing(id)
    }

    pub fn map(&self) -> &Map {
        &self.world.resource::<Land>().map
    }

    pub fn traffic(&self) -> &Traffic {
        &self.world.resource::<Land>().traffic
    }

    pub fn water(&self) -> &Water {
        self.world.resource::<Pond>()
    }

    pub fn live_ropes(&self) -> usize {
        self.world
            .try_query::<&Line>()
            .map_or(0, |mut lines| lines.iter(&self.world).count())
    }

    /// Lane wakes are not among them, since those follow from the tick.
    pub fn splashes(&self) -> &[Splash] {
        &self.world.resource::<Outbox>().splashes
    }

    pub fn effects(&self) -> &[Effect] {
        &self.world.resource::<Outbox>().effects
    }

    /// What a save would hold, or `None` outside the open world.
    pub fn saved_world(&self) -> Option<SavedWorld> {
        wilds::capture(&self.world)
    }

    /// What was pressed since the level began, as long as that can be a solution.
    pub(crate) fn recording(&self) -> Result<&Run, NoRun> {
        self.world.resource::<Recording>().run()
    }

    /// A digest of the things, the team and every bit of the water, for comparing runs.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = crc32fast::Hasher::new();
        let things: Vec<_> = self.things_in(self.map().bounds()).collect();
        // As JSON, since `Hash` differs between platforms and compilers.
        hasher.update(&serde_json::to_vec(&(things, self.team())).unwrap_or_default());
        for area in self.water().awake_areas() {
            let mut cells = vec![[0.0; 2]; area.size().element_product() as usize];
            self.water().read(area, &mut cells);
            cells
                .as_flattened()
                .iter()
                .for_each(|value| hasher.update(&value.to_le_bytes()));
        }
        hasher.finalize().into()
    }
}

/// Brings the index up to date outside a tick's own phases.
fn refresh(world: &mut World) {
    run(world, frog::show, ());
    world::publish(world);
}

/// Runs a system once, outside the schedule.
fn run<I: SystemInput + 'static, M>(
    world: &mut World,
    system: impl IntoSystem<I, (), M> + 'static,
    input: I::Inner<'_>,
) {
    if let Err(error) = world.run_system_cached_with(system, input) {
        tracing::error!("a game system could not run: {error}");
    }
}
