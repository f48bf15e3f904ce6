//! What only Windows needs.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use winit::platform::windows::{IconExtWindows, WindowExtWindows};
use winit::window::Icon;

/// The number that the build script gives the program's icon.
const ICON_RESOURCE: u16 = 1;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

/// The game opens no console of its own, but writes to the one that it was started from, if any.
#[expect(unsafe_code, reason = "the standard library has no such call")]
pub(crate) fn borrow_console() {
    // SAFETY: it takes no pointers, and fails harmlessly where there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

fn set_icon(_main_thread: NonSendMarker) {
    let icon = Icon::from_resource(ICON_RESOURCE, None).ok();
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(icon.clone());
            window.set_taskbar_icon(icon.clone());
        }
    });
}
