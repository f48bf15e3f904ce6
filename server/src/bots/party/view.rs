//! What a bot makes of the arena in one thought, and the judgements that all games need.

use std::cell::OnceCell;

use bevy::math::{Rect, Vec2};
use fastrand::Rng;
use tugpond_shared::component::Deadly;
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::party::{Ring, Side};
use tugpond_shared::state::{FrogState, PlayerId, PropId, ThingState};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{Direction, TILE, Tick, Ticks, Tile};

use super::paths::{Footing, Paths, Ways};
use super::perception::{Glimpse, Perception};
use super::skill::Skill;

/// World units that it keeps between its middle and a wheel.
const CLEARANCE: f32 = 12.0;

/// A frog that is seen.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub(super) handle: PropId,
    pub(super) at: Vec2,
    pub(super) state: FrogState,
}

impl Figure {
    pub(super) fn of_player(player: PlayerId, glimpse: &Glimpse) -> Option<Figure> {
        Figure::all(glimpse).find(|frog| frog.state.player == player)
    }

    fn all(glimpse: &Glimpse) -> impl Iterator<Item = Figure> {
        glimpse.things.iter().filter_map(|prop| match prop.state {
            ThingState::Frog(state) => Some(Figure {
                handle: prop.handle,
                at: prop.position,
                state,
            }),
            _ => None,
        })
    }
}

pub(super) struct View<'a> {
    pub(super) now: Tick,
    pub(super) skill: Skill,
    pub(super) me: Figure,
    pub(super) side: Option<Side>,
    /// Those in play, nearest first.
    pub(super) rivals: Vec<Figure>,
    pub(super) mates: Vec<Figure>,
    pub(super) rings: &'a [Ring],
    pub(super) paths: Paths,
    /// Whether a stomp would make a wave now, and not only brace.
    pub(super) has_wave: bool,
    pub(super) is_careless: bool,
    pub(super) whim: u64,
    seen: &'a Perception<'a>,
    noticed: &'a Glimpse,
    earlier: &'a Glimpse,
    ways: OnceCell<Ways>,
}

impl<'a> View<'a> {
    /// The glimpses are the one that it has just noticed, and one from a little before.
    pub(super) fn new(
        me: Figure,
        seen: &'a Perception<'a>,
        [noticed, earlier]: [&'a Glimpse; 2],
        skill: Skill,
        whim: u64,
    ) -> View<'a> {
        let player = me.state.player;
        let mut others = Vec::from_iter(
            Figure::all(noticed)
                .filter(|it| it.state.player != player && it.state.condition.is_in_play()),
        );
        others.sort_by(|a, b| a.at.distance(me.at).total_cmp(&b.at.distance(me.at)));
        let (rivals, mates) =
            (others.into_iter()).partition(|it| seen.status.are_rivals(player, it.state.player));
        let lane_items = seen.traffic.items_in(seen.map.bounds(), seen.now);
        View {
            now: seen.now,
            skill,
            me,
            side: seen.status.member(player).and_then(|member| member.side),
            rivals,
            mates,
            rings: &[],
            paths: Paths::survey(seen.map, noticed.things.iter().copied().chain(lane_items)),
            has_wave: false,
            is_careless: false,
            whim,
            seen,
            noticed,
            earlier,
            ways: OnceCell::new(),
        }
    }

    pub(super) fn things(&self) -> impl Iterator<Item = &'a Prop> + use<'a> {
        self.noticed.things.iter()
    }

    /// What its tongue is stuck to, if it has noticed that thing yet.
    pub(super) fn held(&self) -> Option<&'a Prop> {
        self.things()
            .find(|prop| Some(prop.handle) == self.me.state.tongue)
    }

    /// World units a second.
    pub(super) fn velocity(&self, thing: &Prop) -> Vec2 {
        let seconds = self.noticed.tick.since(self.earlier.tick).seconds();
        let before =
            (self.earlier.things.iter()).find(|it| it.handle == thing.handle && seconds > 0.0);
        before.map_or(Vec2::ZERO, |before| {
            (thing.position - before.position) / seconds
        })
    }

    /// How old its knowledge of things is.
    pub(super) fn age(&self) -> Ticks {
        self.now.since(self.noticed.tick)
    }

    pub(super) fn is_rival(&self, player: PlayerId) -> bool {
        self.seen.status.are_rivals(self.me.state.player, player)
    }

    /// The rivals that can be hit, nearest first.
    pub(super) fn prey(&self) -> impl Iterator<Item = &Figure> {
        let is_safe =
            |player| (self.seen.status.member(player)).is_none_or(|it| self.now < it.safe_until);
        self.rivals
            .iter()
            .filter(move |it| !is_safe(it.state.player))
    }

    /// From 0 to 1. It stays the same for one `topic` while a whim lasts.
    pub(super) fn fancy(&self, topic: u64) -> f32 {
        Rng::with_seed(self.whim ^ topic.wrapping_mul(0x9e37_79b9_7f4a_7c15)).f32()
    }

    /// Whether it is in the mood for a trick, as better bots more often are.
    pub(super) fn is_cunning(&self) -> bool {
        self.fancy(u64::MAX) > self.skill.sloppiness
    }

    pub(super) fn ways(&self) -> &Ways {
        // A frog that hops on to water with its tongue on something skims away.
        let (from, may_wade) = (Tile::containing(self.me.at), self.me.state.tongue.is_none());
        (self.ways).get_or_init(|| {
            self.paths
                .search(from, may_wade, |tile| self.fancy_of(tile))
        })
    }

    /// The next hop towards the tile of most `worth`, which is given its centre and the hops that
    /// it takes to get there. Sloppiness blurs that by up to `blur`.
    pub(super) fn head_for(
        &self,
        blur: f32,
        worth: impl Fn(Vec2, f32) -> f32,
    ) -> Option<Direction> {
        let lasting =
            (self.ways().iter()).filter(|(tile, _)| self.paths.footing(*tile) != Footing::Sinking);
        let scored = lasting.map(|(tile, way)| {
            let whim = self.fancy_of(tile) * self.skill.sloppiness * blur;
            (worth(tile.centre(), way.cost) + whim, way.first_hop)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0))?.1
    }

    /// The `wanted` hop if the lanes allow it, with `linger` to spare. Otherwise it waits, or flees.
    pub(super) fn mind_traffic(
        &self,
        wanted: Option<Direction>,
        linger: Ticks,
    ) -> Option<Direction> {
        let needed = Ticks(2 * self.skill.hop_time.0 + self.skill.glance.0);
        let is_on_road = self.paths.footing_at(self.me.at) == Footing::Risky;
        let ample = Ticks(needed.0 + if is_on_road { 0 } else { linger.0 });
        let is_possible = |way: Direction| {
            (self.me.state.gait.strain).is_none_or(|pull| pull.vector().dot(way.vector()) > -0.4)
        };
        let wanted = wanted.filter(|way| is_possible(*way));
        if (self.is_careless && is_on_road) || self.time_to_live(wanted, ample) >= ample {
            return wanted;
        }
        let mut escapes = Direction::ALL;
        Rng::with_seed(self.whim).shuffle(&mut escapes);
        let escapes = (escapes.into_iter()).filter(|way| {
            is_possible(*way) && self.paths.has_footing(self.me.at + way.vector() * TILE)
        });
        (escapes.map(Some).chain([None])).max_by_key(|way| self.time_to_live(*way, needed))?
    }

    /// How long, up to `horizon`, nothing in a lane would hit it if it made `hop` and then sat.
    fn time_to_live(&self, hop: Option<Direction>, horizon: Ticks) -> Ticks {
        let stride = hop.map_or(Vec2::ZERO, |way| way.vector() * TILE);
        let is_hit = |ahead: &u32| {
            let at = self.me.at + stride * (*ahead as f32 / f32::from(HOP_TICKS)).min(1.0);
            let near = Rect::from_center_half_size(at, Vec2::splat(CLEARANCE));
            (self.seen.traffic.items_in(near, self.now + Ticks(*ahead)))
                .any(|item| item.has::<Deadly>() && item.shape().distance(at) < CLEARANCE)
        };
        (2..horizon.0)
            .step_by(3)
            .find(is_hit)
            .map_or(horizon, Ticks)
    }

    fn fancy_of(&self, tile: Tile) -> f32 {
        self.fancy((tile.y as u64) << 16 | tile.x as u64)
    }
}
