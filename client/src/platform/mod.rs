//! What the machine provides: input devices, asset files and sound.

pub(crate) mod assets;
pub(crate) mod input;
pub(crate) mod panic_hook;
pub(crate) mod sound;
