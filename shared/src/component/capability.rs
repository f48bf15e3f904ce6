//! What a thing can do or have done to it. Rules ask for these, never for a kind of thing.
//!
//! Those that come and go, or that only some things of a bundle have, are stored in sparse sets.
//! That leaves every entity in its table, and so keeps the order in which rules visit them.

use bevy::ecs::component::Component;
use bevy::ecs::world::EntityWorldMut;

/// Keeps frogs off its tile.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Solid;

/// Stops every loose body.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Obstacle;

/// Slides on by a tile when a frog hops into it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pushable;

/// Turns its tile of water into somewhere to stand.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Floor;

/// Reflects waves from its tile, and stops whatever floats.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Dam;

/// Frogs and cargo can ride on it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Carries;

/// Lives on the water, so land stops it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Floats;

/// Rides on the surface: it bumps other hulls, and a rider who is pulled takes it along.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hull {
    /// The kilograms under which it sinks even in still water.
    pub capacity: f32,
    /// Whether a wave can swamp it while it has cargo aboard.
    pub is_low: bool,
}

/// How a body resists being moved.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mass {
    pub kilograms: f32,
    /// Newtons that it takes to keep it sliding on land at all.
    pub friction: f32,
    /// Further newtons on land for each metre a second.
    pub land_drag: f32,
    /// Newtons in water for each metre a second against the current.
    pub water_drag: f32,
    /// How much of a wave it catches, where a lily pad catches 1.
    pub beam: f32,
}

/// Worth bringing home.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cargo;

/// A tongue sticks to it, at this part.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub enum Sticky {
    Centre,
    /// The nearest point of a long thing.
    Anywhere,
    /// Any point of a rope, where the mode has lively ropes.
    Line,
}

/// Eaten by a tongue or a frog that reaches it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Snack;

/// Ropes bend round it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Bollard;

/// A level's rope that ends on it is tied to it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Mooring;

/// No tongue can be shot across its tile, and a rope that is there when it shuts is held fast.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct BlocksRopes;

/// Harms a frog that it touches.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub enum Deadly {
    /// Anywhere, even in mid-hop. Wheels also cut ropes.
    Wheels,
    /// Unless the frog is in tall grass.
    Fangs,
    /// At its front end only.
    Jaws,
}

/// Somewhere to get to.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub enum Goal {
    Bay,
    Home,
    Checkpoint,
}

/// Takes up its ground, so nothing can be built there.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct Structure;

/// A component that follows from a thing's replicated state.
pub trait Capability: Component + Copy + PartialEq + Slot {
    /// The set that holds only this one.
    const SET: CapabilitySet;
}

mod sealed {
    /// Where a capability is kept in [`Capabilities`](super::Capabilities).
    pub trait Slot: Sized {
        fn slot(all: &mut super::Capabilities) -> &mut Option<Self>;
    }
}
use self::sealed::Slot;

/// Which capabilities something has, without their values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CapabilitySet(u32);

impl CapabilitySet {
    pub const fn union(self, other: CapabilitySet) -> CapabilitySet {
        CapabilitySet(self.0 | other.0)
    }

    pub const fn intersection(self, other: CapabilitySet) -> CapabilitySet {
        CapabilitySet(self.0 & other.0)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each member, as a set of one.
    pub fn members(self) -> impl Iterator<Item = CapabilitySet> {
        (0..u32::BITS - self.0.leading_zeros())
            .map(move |bit| CapabilitySet(self.0 & 1 << bit))
            .filter(|member| !member.is_empty())
    }
}

macro_rules! capabilities {
    ($($field:ident: $capability:ident),* $(,)?) => {
        /// Every capability of one thing at one moment.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub struct Capabilities {
            $($field: Option<$capability>),*
        }

        enum Bit {
            $($capability),*
        }

        $(
            impl Capability for $capability {
                const SET: CapabilitySet = CapabilitySet(1 << Bit::$capability as u32);
            }

            impl Slot for $capability {
                #[inline]
                fn slot(all: &mut Capabilities) -> &mut Option<Self> {
                    &mut all.$field
                }
            }
        )*

        impl Capabilities {
            pub fn set(&self) -> CapabilitySet {
                CapabilitySet($(self.$field.map_or(0, |_| $capability::SET.0))|*)
            }

            /// Inserts and removes components on an entity that had `before`.
            pub fn update(&self, entity: &mut EntityWorldMut, before: &Capabilities) {
                $(match self.$field {
                    now if now == before.$field => {}
                    Some(component) => _ = entity.insert(component),
                    None => _ = entity.remove::<$capability>(),
                })*
            }
        }
    };
}

capabilities! {
    solid: Solid,
    obstacle: Obstacle,
    pushable: Pushable,
    floor: Floor,
    dam: Dam,
    carries: Carries,
    floats: Floats,
    hull: Hull,
    mass: Mass,
    cargo: Cargo,
    sticky: Sticky,
    snack: Snack,
    bollard: Bollard,
    mooring: Mooring,
    blocks_ropes: BlocksRopes,
    deadly: Deadly,
    goal: Goal,
    structure: Structure,
}

impl Capabilities {
    #[inline]
    pub(super) fn get<C: Capability>(mut self) -> Option<C> {
        *C::slot(&mut self)
    }

    #[inline]
    pub(super) fn put<C: Capability>(&mut self, capability: Option<C>) {
        *C::slot(self) = capability;
    }
}
