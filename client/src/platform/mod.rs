//! What the machine provides: input devices, asset files, sound, graphics and the desktop.

pub(crate) mod alert;
pub(crate) mod assets;
pub(crate) mod awake;
pub(crate) mod backend;
pub(crate) mod clipboard;
pub(crate) mod input;
pub(crate) mod panic_hook;
pub(crate) mod sound;
#[cfg(windows)]
pub(crate) mod windows;
