//! Names from earlier releases, kept so that programs written against them still compile.
//! Each module here is re-exported by the module of the same name. A renamed type is a re-export,
//! because `use` cannot reach an enum's variants through a type alias.

pub(crate) mod level {
    #[doc(hidden)]
    #[deprecated = "moved to `tugpond_shared::draft`"]
    pub mod draft {
        pub use crate::draft::{
            Draft, Grip, LevelIsFull, ObjectId, Revision, Snap, SoftBrush, SoftStroke,
        };
    }
}

pub(crate) mod scene {
    #[doc(hidden)]
    #[deprecated = "renamed to `GameScene`"]
    pub use crate::scene::GameScene as Scene;
}

pub(crate) mod session {
    #[doc(hidden)]
    #[deprecated = "renamed to `PredictedWorld`"]
    pub use crate::session::PredictedWorld as Outlook;
}

pub(crate) mod state {
    #[doc(hidden)]
    #[deprecated = "renamed to `PropId`"]
    pub use crate::state::PropId as Handle;

    #[doc(hidden)]
    #[deprecated = "renamed to `ThingState`"]
    pub use crate::state::ThingState as State;
}

impl crate::level::Object {
    #[doc(hidden)]
    #[deprecated = "use `grips_on`, which also suits column lanes"]
    pub fn grips(&self, width: u32) -> Vec<crate::draft::Grip> {
        self.grips_on(bevy::math::UVec2::splat(width))
    }

    #[doc(hidden)]
    #[deprecated = "use `outline_on`, which also suits column lanes"]
    pub fn outline(&self, width: u32) -> Vec<crate::shape::Shape> {
        self.outline_on(bevy::math::UVec2::splat(width))
    }
}
