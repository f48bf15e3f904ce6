//! How a frog moves on its own feet. The server and prediction both call [`Gait::step`], and it
//! works at wire precision, so that they agree to the bit.

use bevy::math::Vec2;

use crate::component::{Bollard, Hull, Pushable, Solid};
use crate::input::Input;
use crate::map::Terrain;
use crate::state::PropId;
pub use crate::state::gait::{Gait, Hop, Ride};
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Direction, Point, TILE, Tile};

/// One hop takes 133 ms.
pub const HOP_TICKS: u8 = 8;
/// A rider shuffles this far in from its carrier's edge, in world units.
const SEAT_INSET: f32 = 20.0;
/// World units a tick.
const SHUFFLE_SPEED: f32 = 1.5;
/// A rider this far from the middle of a post's tile, in world units, hops ashore beside the post.
const SIDESTEP: f32 = 12.0;
/// A hop this much against a straining rope fails: the cosine of the angle between them.
const AGAINST_THE_ROPE: f32 = -0.4;

/// What came of a tick, for the rules and for sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footfall {
    TookOff,
    /// Took off into a box, which is to slide on to `to`.
    Pushed {
        stone: PropId,
        to: Tile,
    },
    /// A wall or something solid is in the way.
    Blocked,
    /// A rope holds it back.
    Strained,
    Landed,
    /// There is only water under it.
    FellIn,
}

impl Gait {
    /// Advances a frog at `position` by one tick, among surroundings that have already moved.
    pub fn step(
        &mut self,
        position: &mut Point,
        input: Input,
        around: &impl Surroundings,
    ) -> Option<Footfall> {
        self.queued = input.hop.or(self.queued);
        let carrier = self.ride.and_then(|ride| around.prop(ride.carrier));
        if let (Some(ride), Some(carrier)) = (self.ride, carrier) {
            *position = Point::nearest(carrier.position + ride.offset.vector());
        }
        if self.hop.is_some() {
            let landed = self.fly(position);
            return landed.then(|| {
                if self.find_footing(*position, around) {
                    Footfall::Landed
                } else {
                    Footfall::FellIn
                }
            });
        }
        if let Some(direction) = self.queued.take() {
            let footfall = self.take_off(*position, direction, carrier, around);
            self.fly(position);
            return Some(footfall);
        }
        match carrier.filter(|carrier| carrier.supports(position.vector())) {
            Some(carrier) => self.shuffle_aboard(position, carrier),
            None if self.find_footing(*position, around) => {}
            None => return Some(Footfall::FellIn),
        }
        None
    }

    /// Stands the frog on whatever is under `position`. False if that is water.
    pub fn find_footing(&mut self, position: Point, around: &impl Surroundings) -> bool {
        let point = position.vector();
        self.ride = None;
        if around.is_dry(Tile::containing(point)) {
            return true;
        }
        self.ride = around
            .carrier_under(point)
            .map(|carrier| Ride::aboard(&carrier, position));
        self.ride.is_some()
    }

    fn take_off(
        &mut self,
        position: Point,
        direction: Direction,
        carrier: Option<Prop>,
        around: &impl Surroundings,
    ) -> Footfall {
        self.facing = direction;
        if self
            .strain
            .is_some_and(|pull| pull.vector().dot(direction.vector()) < AGAINST_THE_ROPE)
        {
            return Footfall::Strained;
        }
        let ahead = position.vector() + direction.vector() * TILE;
        let tile = carrier
            .and_then(|carrier| landing_beside_post(ahead, direction, &carrier, around))
            .unwrap_or(Tile::containing(ahead));
        let footfall = clear_the_way(tile, direction, around);
        if footfall == Footfall::Blocked {
            return footfall;
        }
        // Land puts a frog back on the grid. Over water it flies straight, at what it aimed for.
        let dry = around.is_dry(tile);
        let landing = if dry { tile.centre() } else { ahead };
        if dry || !carrier.is_some_and(|carrier| carrier.supports(ahead)) {
            self.ride = None;
        }
        self.hop = Some(Hop {
            elapsed: 0,
            stride: Point::nearest(landing - position.vector()),
        });
        self.braced = false;
        footfall
    }

    /// Flies one tick of the hop, if there is one. True on the last.
    fn fly(&mut self, position: &mut Point) -> bool {
        let Some(hop) = &mut self.hop else {
            return false;
        };
        let before = hop.flown();
        hop.elapsed = hop.elapsed.saturating_add(1);
        let advance = hop.flown() - before;
        *position = Point::nearest(position.vector() + advance);
        if let Some(ride) = &mut self.ride {
            ride.offset = Point::nearest(ride.offset.vector() + advance);
        }
        self.hop.take_if(|hop| hop.elapsed >= HOP_TICKS).is_some()
    }

    fn shuffle_aboard(&mut self, position: &mut Point, carrier: Prop) {
        let seat = carrier
            .shape()
            .nearest_inside(position.vector(), SEAT_INSET);
        let shuffle =
            Point::nearest((seat - position.vector()).clamp_length_max(SHUFFLE_SPEED)).vector();
        *position = Point::nearest(position.vector() + shuffle);
        if let Some(ride) = &mut self.ride {
            ride.offset = Point::nearest(ride.offset.vector() + shuffle);
        }
    }
}

impl Ride {
    pub fn aboard(carrier: &Prop, position: Point) -> Ride {
        Ride {
            carrier: carrier.handle,
            offset: Point::nearest(position.vector() - carrier.position),
        }
    }
}

impl Hop {
    /// From 0 at take-off to 1 at landing.
    pub fn progress(self) -> f32 {
        f32::from(self.elapsed) / f32::from(HOP_TICKS)
    }

    fn flown(self) -> Vec2 {
        Point::nearest(self.stride.vector() * self.progress()).vector()
    }
}

/// A raft docked at a post is too narrow for its rider to line up with the tile beside the post.
fn landing_beside_post(
    ahead: Vec2,
    direction: Direction,
    carrier: &Prop,
    around: &impl Surroundings,
) -> Option<Tile> {
    let (tile, across) = (Tile::containing(ahead), direction.vector().perp());
    let aside = (ahead - tile.centre()).dot(across);
    let beside = Tile::containing(tile.centre() + across * aside.signum() * TILE);
    let is_docked = carrier.has::<Hull>()
        && matches!(carrier.handle, PropId::Thing(_))
        && around.first_on::<Bollard>(tile).is_some();
    (is_docked && aside.abs() >= SIDESTEP && around.is_free_land(beside)).then_some(beside)
}

fn clear_the_way(tile: Tile, direction: Direction, around: &impl Surroundings) -> Footfall {
    let is_wall = |tile| around.map().ground(tile).terrain == Terrain::Wall;
    let beyond = tile.neighbour(direction);
    let has_room = || !is_wall(beyond) && around.first_on::<Solid>(beyond).is_none();
    match around.first_on::<Solid>(tile) {
        _ if is_wall(tile) => Footfall::Blocked,
        None => Footfall::TookOff,
        Some(solid) if solid.has::<Pushable>() && has_room() => Footfall::Pushed {
            stone: solid.handle,
            to: beyond,
        },
        Some(_) => Footfall::Blocked,
    }
}
