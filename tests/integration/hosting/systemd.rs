//! What the server tells systemd, heard on a socket of the test's own.

use std::os::unix::net::UnixDatagram;

use tempfile::tempdir;
use tugpond_tests::process::PATIENCE;

use super::*;

#[test]
fn readiness_reloads_signs_of_life_and_the_end_are_reported() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("notify");
    let socket = UnixDatagram::bind(&path).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let next = || {
        let mut buffer = [0; 256];
        let length = socket.recv(&mut buffer).unwrap();
        let message = String::from_utf8_lossy(&buffer[..length]);
        message.lines().next().unwrap().to_owned()
    };
    let next_state = || std::iter::repeat_with(next).find(|message| message != "WATCHDOG=1");

    let mut command = ServerProcess::command(folder.path());
    (command
        .env("NOTIFY_SOCKET", &path)
        .env("WATCHDOG_USEC", "400000"))
    .env_remove("WATCHDOG_PID");
    let mut server = ServerProcess::spawn(command, folder.path());
    assert_eq!(
        [(); 3].map(|()| next()),
        ["READY=1", "WATCHDOG=1", "WATCHDOG=1"]
    );
    server.type_line("reload");
    server.type_line("quit");
    let states = [(); 3].map(|()| next_state().unwrap());
    assert_eq!(states, ["RELOADING=1", "READY=1", "STOPPING=1"]);
    assert!(server.exit_status().success());
}
