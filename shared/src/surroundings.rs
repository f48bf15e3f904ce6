//! The world as the shared step functions see it. The server answers from its ECS world and a
//! client from its replica, and both then hop and aim by the same code.

use bevy::math::{Rect, Vec2};

use crate::hop::Gait;
use crate::map::{Map, Terrain};
use crate::shape::Shape;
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

    pub fn supports(&self, point: Vec2) -> bool {
        self.state.carries() && self.shape().distance(point) <= TOEHOLD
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

    /// The props whose centres are on `tile`.
    fn props_on(&self, tile: Tile) -> impl Iterator<Item = Prop> {
        self.props_near(tile.rect())
            .filter(move |prop| Tile::containing(prop.position) == tile)
    }

    /// Whether a frog can stand on `tile` with nothing to ride.
    fn is_dry(&self, tile: Tile) -> bool {
        !self.map().ground(tile).terrain.is_wet()
            || self.props_on(tile).any(|prop| prop.state.is_floor())
    }

    /// The carrier that is most squarely under `point`.
    fn carrier_under(&self, point: Vec2) -> Option<Prop> {
        let depth = |prop: &Prop| prop.shape().distance(point);
        self.props_near(Rect::from_center_half_size(point, Vec2::splat(TOEHOLD)))
            .filter(|prop| prop.supports(point))
            .min_by(|a, b| depth(a).total_cmp(&depth(b)).then(a.handle.cmp(&b.handle)))
    }

    /// What kills a frog at `point`, if anything does. Creatures count only if they are `heeded`.
    fn hazard(&self, point: Vec2, gait: &Gait, heeded: impl Fn(&Prop) -> bool) -> Option<Fate> {
        let (ground, has_landed) = (
            self.map().ground(Tile::containing(point)),
            gait.hop.is_none(),
        );
        let bites = |prop: Prop| match prop.state {
            ThingState::Snake { .. } => !ground.has_tall_grass(),
            ThingState::Crocodile { .. } => has_landed && prop.shape().local(point).x > JAWS,
            _ => false,
        };
        let mut is_bitten = false;
        let around = Rect::from_center_half_size(point, Vec2::splat(FROG_HIT_RADIUS));
        for prop in self.props_near(around) {
            let is_vehicle = matches!(prop.state, ThingState::Vehicle { .. });
            if (is_vehicle || (bites(prop) && heeded(&prop))) && prop.touches_frog_at(point) {
                if is_vehicle {
                    return Some(Fate::RunOver);
                }
                is_bitten = true;
            }
        }
        if ground.terrain == Terrain::Wall && has_landed {
            return Some(Fate::SweptAway);
        }
        is_bitten.then_some(Fate::Bitten)
    }

    /// Whether a vehicle touches a frog at `point`.
    fn is_under_wheels(&self, point: Vec2) -> bool {
        self.props_near(Rect::from_center_half_size(
            point,
            Vec2::splat(FROG_HIT_RADIUS),
        ))
        .any(|prop| matches!(prop.state, ThingState::Vehicle { .. }) && prop.touches_frog_at(point))
    }
}
