//! Each kind of thing, described once: its outline and its capabilities. The match has no catch-all
//! arm, so a new kind does not compile until it is described here.

use bevy::math::Vec2;

use super::capability::{
    BlocksRopes, Bollard, Capabilities, Capability, Cargo, Carries, Dam, Deadly, Floats, Floor,
    Goal, Hull, Mass, Mooring, Obstacle, Pushable, Snack, Solid, Sticky, Structure,
};
use crate::shape::Shape;
use crate::state::{Density, Dive, ThingState, VehicleKind};
use crate::units::{Angle, TILE};

const FROG: Mass = Mass {
    kilograms: 2.0,
    friction: 14.0,
    land_drag: 6.0,
    water_drag: 7.0,
    beam: 0.35,
};
const CROCODILE: Mass = Mass {
    kilograms: 30.0,
    friction: 100.0,
    land_drag: 200.0,
    water_drag: 60.0,
    beam: 0.0,
};
const STONE_BOX: Mass = Mass {
    kilograms: 16.0,
    friction: 35.0,
    land_drag: 45.0,
    water_drag: 45.0,
    beam: 0.0,
};
const BALL: Mass = floater_mass(1.0, 0.55, 1.7);
const PAD: Mass = floater_mass(4.0, 7.0, 1.0);
const RAFT: Mass = floater_mass(12.0, 16.0, 1.6);
const LOG: Mass = floater_mass(25.0, 35.0, 2.0);

// Always inlined, so that asking for one capability compiles to a test of the variant.
#[inline(always)]
fn describe(state: &ThingState) -> Description {
    use ThingState as Kind;
    let circle = Description::circle;
    let oblong = Description::oblong;
    let block = || oblong(38.0, 38.0, 6.0, Angle(0));
    match *state {
        Kind::Frog(frog) => circle(26.0)
            .with(FROG)
            .with_if(frog.condition.is_present(), Sticky::Centre),
        Kind::Rope(rope) => circle(0.0).with_if(!rope.is_tongue, Sticky::Line),
        Kind::Vehicle { kind, heading } => match kind {
            VehicleKind::Bike => oblong(36.0, 18.0, 8.0, heading),
            VehicleKind::Car => oblong(60.0, 30.0, 8.0, heading),
            VehicleKind::Lorry => oblong(116.0, 32.0, 6.0, heading),
        }
        .with(Deadly::Wheels),
        Kind::Log { tiles, heading } => oblong(f32::from(tiles) * TILE, 34.0, 10.0, heading)
            .floater(LOG, f32::INFINITY, false)
            .with(Carries)
            .with(Sticky::Anywhere),
        Kind::Turtles {
            count,
            heading,
            dive,
        } => oblong(f32::from(count) * TILE, 34.0, 10.0, heading)
            .with_if(dive != Dive::Under, Carries),
        Kind::Crocodile { heading, .. } => oblong(3.0 * TILE, 32.0, 14.0, heading)
            .with(CROCODILE)
            .with(Floats)
            .with(Carries)
            .with(Deadly::Jaws),
        Kind::Snake { heading } => oblong(64.0, 16.0, 8.0, heading).with(Deadly::Fangs),
        Kind::Fly => circle(20.0).with(Sticky::Centre).with(Snack),
        Kind::Pad { heading, load } => oblong(44.0, 44.0, 22.0, heading)
            .floater(PAD, 40.0, true)
            .with_if(load != Kind::SWAMPED, Carries)
            .with_if(load != Kind::SWAMPED, Sticky::Centre),
        // A raft rides out any wave, or bracing on the bank to unload it would sink its cargo.
        Kind::Raft { heading, load } => oblong(72.0, 72.0, 18.0, heading)
            .floater(RAFT, 160.0, false)
            .with_if(load != Kind::SWAMPED, Carries)
            .with_if(load != Kind::SWAMPED, Sticky::Centre),
        Kind::Post | Kind::Wheel(_) | Kind::PullRing(_) => circle(20.0)
            .blocking_if(true)
            .with(Bollard)
            .with(Mooring)
            .with(Sticky::Centre)
            .with(Structure),
        Kind::StoneBox => block()
            .blocking_if(true)
            .with(STONE_BOX)
            .with(Pushable)
            .with(Mooring)
            .with(Sticky::Centre)
            .with(Structure),
        Kind::SteppingStone => block().with(Floor).with(Dam).with(Structure),
        Kind::Nugget { density, .. } => circle(26.0)
            .with(nugget_mass(density))
            .with(Cargo)
            .with(Mooring)
            .with(Sticky::Centre),
        Kind::Bay { filled_by } => circle(TILE)
            .with_if(filled_by.is_none(), Goal::Bay)
            .with_if(filled_by.is_some(), Solid),
        Kind::HomePond => circle(110.0).with(Goal::Home).with(Structure),
        Kind::Checkpoint { reached } => circle(TILE).with_if(!reached, Goal::Checkpoint),
        Kind::LaneGap(_) => circle(0.0),
        Kind::Deposit { .. } | Kind::Seam(_) => circle(TILE).with(Sticky::Centre).with(Structure),
        Kind::Bridge => block().with(Floor).with(Structure),
        Kind::MotherLode => circle(64.0).with(Sticky::Centre).with(Structure),
        Kind::Plate(_) => block().with(Structure),
        Kind::Bell(_) => circle(26.0).with(Structure),
        Kind::Gate(gate) => block()
            .blocking_if(!gate.is_open)
            .with_if(!gate.is_open, BlocksRopes)
            .with(Structure),
        Kind::Drawbridge(bridge) => block().with_if(bridge.is_open, Floor).with(Structure),
        Kind::Sluice(sluice) => block()
            .blocking_if(!sluice.is_open)
            .with_if(!sluice.is_open, Dam)
            .with(Structure),
        Kind::Lily(lily) => circle(38.0).with_if(!lily.is_under(), Floor),
        Kind::Ball => circle(30.0).with(BALL).with(Floats),
        Kind::Net { tiles, heading, .. } => oblong(TILE, f32::from(tiles) * TILE, 0.0, heading),
        Kind::TeamPond(_) => circle(110.0).with(Structure),
        // Rafts glide over it, since they would jam behind a post.
        Kind::Pile => circle(20.0)
            .with(Solid)
            .with(Bollard)
            .with(Sticky::Centre)
            .with(Structure),
        Kind::Rock => block().with(Floor).with(Dam),
        Kind::Ropeway(_) | Kind::Pulley { .. } | Kind::Bucket { .. } => circle(20.0),
    }
}

const fn floater_mass(kilograms: f32, water_drag: f32, beam: f32) -> Mass {
    Mass {
        kilograms,
        friction: 40.0,
        land_drag: 80.0,
        water_drag,
        beam,
    }
}

#[inline]
fn nugget_mass(density: Density) -> Mass {
    let weight = f32::from(density.0);
    Mass {
        kilograms: 1.0 + weight / 16.0,
        friction: 2.0 + weight * 0.16,
        land_drag: 6.0 + weight * 0.3,
        water_drag: 4.0 + weight * 0.3,
        beam: 0.8,
    }
}

/// Lengths are in world units.
struct Description {
    size: Vec2,
    corner_radius: f32,
    heading: Angle,
    capabilities: Capabilities,
}

impl Description {
    #[inline]
    fn oblong(length: f32, width: f32, corner_radius: f32, heading: Angle) -> Description {
        Description {
            size: Vec2::new(length, width),
            corner_radius,
            heading,
            capabilities: Capabilities::default(),
        }
    }

    #[inline]
    fn circle(diameter: f32) -> Description {
        Description::oblong(diameter, diameter, diameter / 2.0, Angle(0))
    }

    #[inline]
    fn with(self, capability: impl Capability) -> Description {
        self.with_if(true, capability)
    }

    #[inline]
    fn with_if(mut self, has: bool, capability: impl Capability) -> Description {
        self.capabilities.put(has.then_some(capability));
        self
    }

    #[inline]
    fn blocking_if(self, blocks: bool) -> Description {
        self.with_if(blocks, Solid).with_if(blocks, Obstacle)
    }

    #[inline]
    fn floater(self, mass: Mass, capacity: f32, is_low: bool) -> Description {
        self.with(mass)
            .with(Floats)
            .with(Hull { capacity, is_low })
            .with(Mooring)
    }
}

impl ThingState {
    pub fn capabilities(&self) -> Capabilities {
        describe(self).capabilities
    }

    /// The capability `C`, if it has that right now.
    pub fn get<C: Capability>(&self) -> Option<C> {
        describe(self).capabilities.get()
    }

    pub fn has<C: Capability>(&self) -> bool {
        self.get::<C>().is_some()
    }

    pub fn heading(&self) -> Angle {
        describe(self).heading
    }

    pub fn shape(&self, centre: Vec2) -> Shape {
        let description = describe(self);
        Shape {
            centre,
            heading: description.heading.vector(),
            half_size: description.size / 2.0,
            corner_radius: description.corner_radius,
        }
    }

    /// Whether it has [`Carries`].
    pub fn carries(&self) -> bool {
        self.has::<Carries>()
    }

    /// Whether it has [`Floor`].
    pub fn is_floor(&self) -> bool {
        self.has::<Floor>()
    }

    /// Whether it has [`Solid`].
    pub fn is_solid(&self) -> bool {
        self.has::<Solid>()
    }
}
