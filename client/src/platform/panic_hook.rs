//! Bevy panics when a machine has no display or no GPU. The player gets a sentence instead.

use std::{panic, process};

/// Part of a panic's message, and what to say in its place.
const EXPLANATIONS: [(&str, &str); 5] = [
    (
        "Failed to build event loop",
        "Tugpond found no display to open a window on: start it from a desktop, or run tugpond-server to host without one.",
    ),
    ("Unable to find a GPU", NO_GPU),
    ("Failed to create wgpu surface", NO_GPU),
    ("RequestDeviceError", NO_GPU),
    (
        "libxkbcommon",
        "Tugpond needs a keyboard library that is missing: install libxkbcommon-x11 (on Debian and Ubuntu, libxkbcommon-x11-0).",
    ),
];
const NO_GPU: &str = "Tugpond found no usable GPU: install a Vulkan, Metal or DirectX 12 driver (on Debian and Ubuntu, mesa-vulkan-drivers also works without a GPU).";

/// `tell` is given the sentence, after it has been printed.
pub(crate) fn install(tell: fn(&str)) {
    let report_bug = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let message = info.payload_as_str().unwrap_or_default();
        match EXPLANATIONS.iter().find(|(sign, _)| message.contains(sign)) {
            Some((_, explanation)) => {
                eprintln!("{explanation}");
                tell(explanation);
                process::exit(1);
            }
            None => report_bug(info),
        }
    }));
}
