//! Tells of a fatal error in a dialog, since a launcher has no terminal.

use std::process::{Command, Stdio};
use std::{env, io};

use native_dialog::{DialogBuilder, MessageLevel};

/// Opens a dialog unless standard error is being read. The dialog has a process of its own, so
/// that a script that only looks like a launcher still gets its exit status at once.
pub(crate) fn if_launched(message: &str) {
    #[cfg(windows)]
    let is_launched = std::os::windows::io::AsRawHandle::as_raw_handle(&io::stderr()).is_null();
    #[cfg(not(windows))]
    let is_launched = !io::IsTerminal::is_terminal(&io::stderr());
    if is_launched && let Ok(program) = env::current_exe() {
        let mut dialog = Command::new(program);
        dialog.args(["alert", "--", message]);
        (dialog.stdin(Stdio::null()).stdout(Stdio::null()))
            .stderr(Stdio::null())
            .spawn()
            .ok();
    }
}

/// Blocks until it is dismissed. On Linux it needs zenity, kdialog or yad.
pub(crate) fn show(message: &str) -> native_dialog::Result<()> {
    DialogBuilder::message()
        .set_level(MessageLevel::Error)
        .set_title("Tugpond has stopped")
        .set_text(message)
        .alert()
        .show()
}
