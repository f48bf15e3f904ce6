//! What can be seen of the last tick, from outside the game.

use std::collections::BTreeMap;

use bevy::ecs::query::QueryFilter;
use bevy::prelude::*;
use tugpond_shared::component::{Dam, Position};
use tugpond_shared::effect::Effect;
use tugpond_shared::map::Map;
use tugpond_shared::message::{Announcement, LoadedNewLevel, Patch, Square};
use tugpond_shared::physics::{Motion, RopeMotion};
use tugpond_shared::state::{PlayerId, PropId, Thing, ThingId, ThingState};
use tugpond_shared::status::{Mode, PlayerStatus, TeamStatus, Zoom};
use tugpond_shared::text::PlayerName;
use tugpond_shared::traffic::Traffic;
use tugpond_shared::units::{TILE, Tick};
use tugpond_shared::water::{Splash, Water};

use super::frog::{Life, Roster, frog_motion};
use super::level::Loaded;
use super::machine::Actuator;
use super::mode::{party, wilds};
use super::recording::Recording;
use super::rope::TiedRope;
use super::team::{Members, Points, Team, Teams, lives_each};
use super::world::{Landscape, Now, Outbox, Round, Rules, Slot, SpatialIndex, WaterSurface};
use super::{Assists, Game, PlayerView};
use crate::save_format::{Builder, Owners, Save, SavedWorld};
use crate::script::{NoRun, Run};

/// World units within which a friend's tongue may be on a frog.
const TONGUE_RANGE: f32 = 8.0 * TILE;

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
            frog: *frog.get::<ThingId>()?,
            position: frog.get::<Position>()?.0,
            status: PlayerStatus {
                score: frog.get::<Points>()?.0,
                timer,
            },
        })
    }

    /// The first team's, which is everybody's in a co-operative mode.
    pub fn team(&self) -> TeamStatus {
        let entity = self.world.resource::<Teams>().first();
        let Some((team, members)) = entity.and_then(|entity| {
            Some((
                self.world.get::<Team>(*entity)?,
                self.world.get::<Members>(*entity),
            ))
        }) else {
            return TeamStatus::default();
        };
        let players = (members.into_iter().flat_map(Members::iter))
            .filter_map(|frog| self.world.get::<PlayerId>(frog).copied());
        let lives_each = lives_each(self.world.resource(), self.world.resource());
        TeamStatus {
            phase: self.world.resource::<Round>().phase,
            lives: lives_each.map(|each| team.lives(players, each)),
            score: team.score,
            bays: team.bays,
            nuggets: team.nuggets,
        }
    }

    pub fn loaded(&self) -> LoadedNewLevel {
        self.world.resource::<Loaded>().message.clone()
    }

    /// What a client that arrives now must be told after [`Game::loaded`].
    pub fn briefing(&self) -> impl Iterator<Item = Announcement> + use<> {
        let wilds = wilds::briefing(&self.world).into_iter();
        (wilds.map(Announcement::Wilds)).chain(self.party().cloned().map(Announcement::Party))
    }

    /// The players that the game plays itself, which no roster of humans has.
    pub fn bots(&self) -> Vec<(PlayerId, PlayerName)> {
        party::bot_names(&self.world)
    }

    pub fn level_id(&self) -> &str {
        &self.world.resource::<Loaded>().id
    }

    /// It differs from one level to the next, and after a restart.
    pub(crate) fn level_began(&self) -> Tick {
        self.world.resource::<Loaded>().message.clock.epoch
    }

    pub(crate) fn first_player(&self) -> Option<PlayerId> {
        self.world.resource::<Roster>().first()
    }

    /// Whether the frog may be of use by keeping still: it is braced, on a tongue, on a plate or home.
    pub(crate) fn is_posted(&self, player: PlayerId) -> bool {
        let Some(view) = self.player(player) else {
            return false;
        };
        let around = |reach| {
            self.things_in(Rect::from_center_half_size(
                view.position,
                Vec2::splat(reach),
            ))
        };
        let is_held = around(TONGUE_RANGE).any(|(id, thing)| match thing.state {
            ThingState::Frog(frog) if id == view.frog => frog.gait.braced || frog.tongue.is_some(),
            ThingState::Frog(other) => other.tongue == Some(PropId::Thing(view.frog)),
            _ => false,
        });
        is_held
            || around(0.0).any(|(_, thing)| {
                matches!(thing.state, ThingState::Plate(_) | ThingState::HomePond)
            })
    }

    pub fn mode(&self) -> Mode {
        self.world.resource::<Loaded>().message.mode
    }

    pub(crate) fn assists(&self) -> Assists {
        *self.world.resource()
    }

    pub fn zoom(&self) -> Zoom {
        self.world.resource::<Loaded>().message.zoom
    }

    /// The things whose bounds touch `area`.
    pub fn things_in(&self, area: Rect) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.world.resource::<SpatialIndex>().things_in(area)
    }

    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.world.resource::<SpatialIndex>().thing(id)
    }

    pub(crate) fn slot(&self, id: ThingId) -> Option<Slot> {
        self.world.resource::<SpatialIndex>().slot(id)
    }

    /// The last thing to have had `slot`, with its bounds unless it is gone.
    pub(crate) fn occupant(&self, slot: Slot) -> (ThingId, &Thing, Option<Rect>) {
        self.world.resource::<SpatialIndex>().occupant(slot)
    }

    /// Where things may have come, changed or gone since this was last asked, in order. At first, all.
    pub(crate) fn take_changed_slots(&mut self) -> Vec<Slot> {
        self.world.resource_mut::<SpatialIndex>().take_changes()
    }

    /// What a client needs, beyond its state, to predict a frog or a rope.
    pub(crate) fn motion(&self, id: ThingId) -> Option<Motion> {
        let thing = self
            .world
            .get_entity(self.world.resource::<SpatialIndex>().entity(id)?)
            .ok()?;
        let rope = thing.get().map(RopeMotion::of).map(Motion::Rope);
        rope.or_else(|| frog_motion(thing).map(Motion::Frog))
    }

    /// The things that every client is sent from any distance. Shut sluices are among them, since
    /// a client stills the whole river below one.
    pub(crate) fn always_relevant(&self) -> Vec<ThingId> {
        let mut things = self.ids_of::<(With<Actuator>, With<Dam>)>();
        if self.world.resource::<Rules>().sends_every_frog {
            things.extend(self.ids_of::<With<Life>>());
        }
        things
    }

    fn ids_of<Filter: QueryFilter>(&self) -> Vec<ThingId> {
        let query = self.world.try_query_filtered::<&ThingId, Filter>();
        query.map_or_else(Vec::new, |mut ids| ids.iter(&self.world).copied().collect())
    }

    pub fn map(&self) -> &Map {
        &self.world.resource::<Landscape>().map
    }

    pub fn traffic(&self) -> &Traffic {
        &self.world.resource::<Landscape>().traffic
    }

    pub fn water(&self) -> &Water {
        self.world.resource::<WaterSurface>()
    }

    /// `None` where a client's own water is at least as good as the server's.
    pub(crate) fn patch(&self, square: Square) -> Option<Patch> {
        self.world.resource::<WaterSurface>().patch(square)
    }

    pub fn live_ropes(&self) -> usize {
        self.world
            .try_query::<&TiedRope>()
            .map_or(0, |mut ropes| ropes.iter(&self.world).count())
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

    pub(crate) fn to_save(&self) -> Option<Save> {
        let Some(world) = self.saved_world() else {
            return self.left_wilds.clone();
        };
        Some(Save {
            world,
            owners: Owners {
                builders: wilds::builders::capture(&self.world),
                residents: wilds::residents::capture_claimed(&self.world),
            },
        })
    }

    /// How many things stand in the open world that each player has built under each name.
    pub fn builders(&self) -> BTreeMap<Builder, usize> {
        wilds::builders::count(&self.world)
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
