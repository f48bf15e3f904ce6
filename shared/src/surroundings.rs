//! The world as the shared step functions see it. The server answers from its ECS world and a
//! client from its replica, and both then hop and aim by the same code.

use bevy::math::{Rect, Vec2};

use crate::component::{Capability, Carries, Deadly, Floor, Solid};
use crate::map::{Map, Terrain};
use crate::move_rules::MoveRules;
use crate::shape::Shape;
use crate::state::gait::Gait;
use crate::state::{Fate, PropId, ThingState};
use crate::units::{TILE, Tile};

/// A frog stays on a carrier until its centre is this far past the edge, in world units.
const TOEHOLD: f32 = 8.0;
/// The part of a frog that a wheel or a snake must touch, in world units. Smaller than it looks.
const FROG_HIT_RADIUS: f32 = 7.0;
/// A crocodile's jaws begin this far ahead of its middle, in world units.
const JAWS: f32 = 0.6 * TILE;

/// Anything in the world, whether replicated or in a lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub handle: PropId,
    pub position: Vec2,
    pub state: ThingState,
}

impl Prop {
    pub fn shape(&self) -> Shape {
        self.state.shape(self.position)
    }

    /// The capability `C`, if it has that right now. Lane items and a client's props are not
    /// entities, so this stands in for a component query.
    pub fn get<C: Capability>(&self) -> Option<C> {
        self.state.get()
    }

    pub fn has<C: Capability>(&self) -> bool {
        self.state.has::<C>()
    }

    pub fn supports(&self, point: Vec2) -> bool {
        self.has::<Carries>() && self.shape().distance(point) <= TOEHOLD
    }

    pub fn touches_frog_at(&self, point: Vec2) -> bool {
        self.shape().distance(point) < FROG_HIT_RADIUS
    }
}

pub trait Surroundings {
    fn map(&self) -> &Map;

    fn prop(&self, handle: PropId) -> Option<Prop>;

    /// Every prop whose shape touches `area`, and perhaps more, in any order.
    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop>;

    /// How frogs move here.
    fn move_rules(&self) -> MoveRules {
        MoveRules::CLASSIC
    }

    /// Those of [`Surroundings::props_near`] that have the capability `C`. Out of a pile of more
    /// than a dozen in one place, it may leave some out.
    fn props_with<C: Capability>(&self, area: Rect) -> impl Iterator<Item = Prop> {
        self.props_near(area).filter(Prop::has::<C>)
    }

    /// The prop with the capability `C` whose centre is on `tile`; of several, the oldest.
    fn first_on<C: Capability>(&self, tile: Tile) -> Option<Prop> {
        self.props_with::<C>(tile.rect())
            .filter(|prop| Tile::containing(prop.position) == tile)
            .min_by_key(|prop| prop.handle)
    }

    /// The props whose centres are on `tile`.
    fn props_on(&self, tile: Tile) -> impl Iterator<Item = Prop> {
        self.props_near(tile.rect())
            .filter(move |prop| Tile::containing(prop.position) == tile)
    }

    /// Whether a frog can stand on `tile` with nothing to ride.
    fn is_dry(&self, tile: Tile) -> bool {
        !self.map().ground(tile).terrain.is_wet() || self.first_on::<Floor>(tile).is_some()
    }

    /// Whether `tile` is dry, and neither a wall nor taken by something solid.
    fn is_free_land(&self, tile: Tile) -> bool {
        self.is_dry(tile)
            && self.map().ground(tile).terrain != Terrain::Wall
            && self.first_on::<Solid>(tile).is_none()
    }

    /// The carrier that is most squarely under `point`.
    fn carrier_under(&self, point: Vec2) -> Option<Prop> {
        let depth = |prop: &Prop| prop.shape().distance(point);
        self.props_with::<Carries>(Rect::from_center_half_size(point, Vec2::splat(TOEHOLD)))
            .filter(|prop| prop.supports(point))
            .min_by(|a, b| depth(a).total_cmp(&depth(b)).then(a.handle.cmp(&b.handle)))
    }

    /// What kills a frog at `point`, if anything does. Creatures count only if they are `heeded`.
    fn hazard(&self, point: Vec2, gait: &Gait, heeded: impl Fn(&Prop) -> bool) -> Option<Fate> {
        let (ground, has_landed) = (
            self.map().ground(Tile::containing(point)),
            gait.hop.is_none(),
        );
        let mut is_bitten = false;
        let around = Rect::from_center_half_size(point, Vec2::splat(FROG_HIT_RADIUS));
        for prop in (self.props_with::<Deadly>(around)).filter(|prop| prop.touches_frog_at(point)) {
            let bites = match prop.get::<Deadly>() {
                Some(Deadly::Wheels) => return Some(Fate::RunOver),
                Some(Deadly::Fangs) => !ground.has_tall_grass(),
                Some(Deadly::Jaws) => has_landed && prop.shape().local(point).x > JAWS,
                None => false,
            };
            is_bitten |= bites && heeded(&prop);
        }
        if ground.terrain == Terrain::Wall && has_landed {
            return Some(Fate::SweptAway);
        }
        is_bitten.then_some(Fate::Bitten)
    }

    /// Whether a vehicle touches a frog at `point`.
    fn is_under_wheels(&self, point: Vec2) -> bool {
        self.props_with::<Deadly>(Rect::from_center_half_size(
            point,
            Vec2::splat(FROG_HIT_RADIUS),
        ))
        .any(|prop| prop.get() == Some(Deadly::Wheels) && prop.touches_frog_at(point))
    }
}
