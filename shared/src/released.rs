//! Names from earlier releases, kept so that programs written against them still compile.
//! Each module here is re-exported by the module of the same name.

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
    pub type Scene = crate::scene::GameScene;
}

pub(crate) mod session {
    #[doc(hidden)]
    #[deprecated = "renamed to `PredictedWorld`"]
    pub type Outlook<'a> = crate::session::PredictedWorld<'a>;
}

pub(crate) mod state {
    #[doc(hidden)]
    #[deprecated = "renamed to `PropId`"]
    pub type Handle = crate::state::PropId;

    #[doc(hidden)]
    #[deprecated = "renamed to `ThingState`"]
    pub type State = crate::state::ThingState;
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
