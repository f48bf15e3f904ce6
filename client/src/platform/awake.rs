//! Keeps the screen on while someone plays with a gamepad, which most desktops take for idleness.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use bevy::prelude::*;

/// Longer than anyone waits for their turn. After it, the desktop's own timer runs.
const AFTER_LAST_PRESS: Duration = Duration::from_secs(5 * 60);
/// A stick that leans less than this may be lying on the sofa.
const LEAN: f32 = 0.5;

pub(crate) fn plugin(app: &mut App) {
    let (pressed, presses) = mpsc::sync_channel(1);
    // Windows grants the request to one thread, and on Linux it waits for the desktop's answer.
    let keeper = thread::Builder::new().name("awake".into());
    if keeper
        .spawn(move || keep_awake(&presses, AFTER_LAST_PRESS, ask_desktop))
        .is_ok()
    {
        app.add_systems(Update, move |pads: Query<&Gamepad>| {
            if pads.iter().any(is_in_use) {
                pressed.try_send(()).ok();
            }
        });
    }
}

fn is_in_use(pad: &Gamepad) -> bool {
    pad.get_just_pressed().next().is_some() || pad.left_stick().length() > LEAN
}

fn ask_desktop() -> Option<keepawake::KeepAwake> {
    keepawake::Builder::default()
        .display(true)
        .app_name("Tugpond")
        .app_reverse_domain("tugpond")
        .reason("Playing with a gamepad")
        .create()
        .inspect_err(|error| debug!("the screen may go to sleep: {error}"))
        .ok()
}

/// Holds what `ask` gives from a first press until there has been none for `lull`.
fn keep_awake<T>(presses: &Receiver<()>, lull: Duration, mut ask: impl FnMut() -> T) {
    while presses.recv().is_ok() {
        let _granted = ask();
        while presses.recv_timeout(lull).is_ok() {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_presses_asks_once_and_a_lull_lets_go() {
        let ((pressed, presses), (asked, requests)) = (mpsc::channel(), mpsc::channel());
        (0..3).for_each(|_| pressed.send(()).unwrap());
        let keeper = thread::spawn(move || {
            keep_awake(&presses, Duration::ZERO, || {
                let (granted, grant) = mpsc::channel::<()>();
                asked.send(grant).unwrap();
                granted
            });
        });
        assert!(requests.recv().unwrap().recv().is_err());
        pressed.send(()).unwrap();
        drop(pressed);
        keeper.join().unwrap();
        assert_eq!(requests.iter().count(), 1);
    }
}
