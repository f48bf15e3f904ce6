//! The one true world and all its rules, with no network in it. The same seed and inputs give the
//! same run on every machine.

mod body;
mod bookmark;
mod creature;
mod frog;
mod goal;
mod judge;
mod level;
mod machine;
mod mode;
mod party;
mod recording;
mod rope;
mod rotation;
mod schedule;
mod setup;
mod spawn;
mod stray;
mod team;
mod view;
mod world;

use std::sync::Arc;

use bevy::prelude::*;
use tugpond_shared::highlight::Highlight;
use tugpond_shared::identity::Identity;
use tugpond_shared::input::Input;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::map::Terrain;
use tugpond_shared::message::Announcement;
use tugpond_shared::state::{PlayerId, ThingId};
use tugpond_shared::status::{PlayerStatus, Zoom};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Ticks, Tile};
use tugpond_shared::wilds::Order;

pub(crate) use self::bookmark::Bookmark;
use self::frog::{Controls, Frog, Hindsight, Life, Owner, Roster};
use self::level::Loaded;
use self::mode::wilds::builders;
pub use self::mode::wilds::builders::Undone;
use self::rotation::RotationSettings;
use self::schedule::Step;
pub use self::setup::{Assists, GameSetup, Party, PartyPlan, PartyRefusal, Program};
pub(crate) use self::world::Slot;
use self::world::{Now, Outbox, ViewZoom};
pub use crate::save_format::Builder;
use crate::save_format::{Owners, Save};

pub struct Game {
    world: World,
    /// The open world as it was left, while something else is played.
    left_wilds: Option<Save>,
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
            team::plugin,
            body::plugin,
            rope::plugin,
            stray::plugin,
            frog::plugin,
            creature::plugin,
            machine::plugin,
            goal::plugin,
            recording::plugin,
            level::plugin,
            judge::plugin,
            mode::plugin,
            rotation::plugin,
        ));
        app.insert_resource(setup.assists)
            .insert_resource(Now(setup.first_tick))
            .insert_resource(RotationSettings {
                seed: setup.seed,
                is_unattended: setup.unattended,
            });
        let mut world = std::mem::take(app.world_mut());
        rotation::play(&mut world, setup.program);
        // Or the first tick would take the time. Any error shows again when that is run.
        let _ = world.schedule_scope(Step, |world, schedule| schedule.initialize(world));
        Game {
            world,
            left_wilds: None,
        }
    }

    /// Makes the next tick from the inputs that were set for it.
    pub fn step(&mut self) {
        self.world.run_schedule(Step);
        self.world.clear_trackers();
    }

    pub fn add_player(&mut self, name: PlayerName, party: Party) -> PlayerId {
        let player = frog::add_player(&mut self.world, &name, party);
        mode::party::join(&mut self.world, player);
        frog::publish_frogs(&mut self.world);
        player
    }

    /// Says whose haul a player adds to, and what name they asked for. Until this is called, both
    /// go by the name that the player was added with.
    pub fn identify(&mut self, player: PlayerId, identity: Identity, wanted_name: PlayerName) {
        if let Some(mut frog) = self.frog_mut(player) {
            frog.insert(Owner {
                identity,
                wanted_name,
            });
        }
    }

    pub fn rename(&mut self, player: PlayerId, name: &PlayerName) {
        if let Some(mut frog) = self.frog_mut(player) {
            frog.insert(Name::new(name.to_string()));
        }
    }

    /// During a round of a party, a bot plays on with the frog.
    pub fn remove_player(&mut self, player: PlayerId) {
        if !mode::party::take_over(&mut self.world, player) {
            frog::remove_player(&mut self.world, player);
        }
    }

    /// Takes a frog out of harm's way while its player has no connection, or brings it back.
    pub fn set_away(&mut self, player: PlayerId, is_away: bool) {
        if mode::party::set_away(&mut self.world, player, is_away) {
            return;
        }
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
        if let Some(frog) = self.frog_mut(player) {
            frog::allow_pulling(frog, allow);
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

    /// What the player's screen showed when they chose the input for the coming tick: other frogs
    /// `lag` in the past, and `highlight` if they have just pressed the tongue button.
    pub(crate) fn set_sight(&mut self, player: PlayerId, lag: Ticks, highlight: Option<Highlight>) {
        if let Some(mut sight) = self.frog_mut(player).and_then(EntityWorldMut::into_mut) {
            *sight = Hindsight::new(lag, highlight);
        }
    }

    /// Carried out or refused in one of the next ticks. Outside the open world it does nothing.
    pub fn order(&mut self, player: PlayerId, order: Order) {
        if let Some(frog) = self.frog_mut(player) {
            mode::wilds::order(frog, order);
        }
    }

    /// An open world that is left for something else is kept, and is still what a save holds.
    pub fn play(&mut self, program: Program) {
        self.left_wilds = match program {
            Program::Wilds(_) => None,
            _ => self.to_save(),
        };
        rotation::play(&mut self.world, program);
    }

    pub(crate) fn has_left_wilds(&self) -> bool {
        self.left_wilds.is_some()
    }

    /// Does nothing unless the game has left an open world.
    pub(crate) fn return_to_wilds(&mut self) {
        if let Some(save) = self.left_wilds.take() {
            self.restore(save);
        }
    }

    /// Replaces what is being played. The players stay.
    pub(crate) fn restore(&mut self, Save { world, owners }: Save) {
        self.play(Program::Wilds(Arc::new(world)));
        self.set_owners(&owners);
    }

    pub fn restart(&mut self) {
        rotation::restart(&mut self.world);
    }

    /// Takes effect in the next tick. Outside Together it does nothing.
    pub fn back_to_checkpoint(&mut self) {
        mode::together::ask_to_go_back(&mut self.world);
    }

    /// Plays on, and goes to these levels from the next change of level. The one after the present
    /// level comes first, if they have that. In a game that has no list of levels it does nothing.
    pub fn set_rotation(&mut self, levels: Vec<NamedLevel>) {
        rotation::replace(&mut self.world, levels);
    }

    pub fn next_level(&mut self) {
        rotation::next_level(&mut self.world);
    }

    /// Takes down all that a player has built in the open world, by any name, for its whole price.
    pub fn undo_building(&mut self, builder: &Identity) -> Undone {
        builders::undo(&mut self.world, builder)
    }

    /// For an open world that has just been loaded.
    pub(crate) fn set_owners(&mut self, saved: &Owners) {
        builders::restore(&mut self.world, &saved.builders);
        mode::wilds::residents::restore_claimed(&mut self.world, &saved.residents);
    }

    pub fn set_zoom(&mut self, zoom: Zoom) {
        self.world.insert_resource(ViewZoom(zoom));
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
