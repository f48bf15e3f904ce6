//! The subcommands.

use std::fs;
use std::net::UdpSocket;

use serde_json::{Value, json};
use tempfile::tempdir;
use tugpond_tests::process::binary;

use super::*;

fn tool(arguments: &[&str]) -> Output {
    run(binary("tugpond-server"), arguments)
}

/// The tools keep real time, which a busy machine may not give them, so they get more tries.
fn json_from(arguments: &[&str]) -> Value {
    let output = wait_for(arguments[0], || {
        Some(tool(arguments)).filter(|output| output.status.success())
    });
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn status_reports_a_server_started_from_the_printed_configuration() {
    let folder = tempdir().unwrap();
    let config = success(tool(&["config"])).replace("#name = \"Tugpond\"", "name = 'Étang \"2\"'");
    fs::write(folder.path().join("pond.toml"), config).unwrap();
    let server = ServerProcess::start(
        folder.path(),
        &["--config", "pond.toml", "--arcade", "--max-players", "5"],
    );
    let expected = json!({
        "name": "Étang \"2\"",
        "version": env!("CARGO_PKG_VERSION"),
        "mode": "arcade",
        "level": "arcade",
        "players": 0,
        "max_players": 5,
        "needs_password": false,
        "tick": 0,
        "tick_ms": { "median": 0.0, "p99": 0.0 },
    });
    assert_eq!(json_from(&["status", &server.address, "--json"]), expected);
}

#[test]
fn bots_join_with_the_password_and_report() {
    let folder = tempdir().unwrap();
    let secret = folder.path().join("secret");
    fs::write(&secret, "newt\n").unwrap();
    let server = ServerProcess::start(folder.path(), &["--password-file", "secret"]);
    let bots = ["bots", &server.address, "--count", "2", "--json"];
    assert!(complaint(tool(&bots)).contains("needs a password"));
    let with_password = [
        &bots[..],
        &[
            "--seconds",
            "2",
            "--password-file",
            secret.to_str().unwrap(),
        ],
    ]
    .concat();
    let report = wait_for("both bots to play", || {
        Some(json_from(&with_password))
            .filter(|report| report["connected"] == 2 && report["dropped"] == 0)
    });
    assert!(report["snapshots_per_s"].as_f64().unwrap() > 0.0);
}

#[test]
fn only_haulers_report_what_they_banked() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--wilds", "world", "--seed", "1"]);
    let bots = ["bots", &server.address, "--count", "1", "--json"];
    let report = |more: &[&str]| json_from(&[&bots[..], more].concat());
    wait_for("a nugget", || {
        (report(&["--haul", "--seconds", "5"])["banked"].as_u64()).filter(|metal| *metal > 0)
    });
    assert!(report(&["--seconds", "1"]).get("banked").is_none());
}

#[test]
fn a_silent_server_is_a_failure() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    assert!(
        complaint(tool(&["status", &address]))
            .contains(&format!("No server answered at {address}"))
    );
    assert!(complaint(tool(&["bots", &address, "--seconds", "0.2"])).contains("no bot got a seat"));
}

#[test]
fn check_gives_a_line_for_each_file_and_fails_if_any_is_bad() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("good.toml"),
        tugpond_shared::level::arcade().level.to_toml(),
    )
    .unwrap();
    fs::write(folder.path().join("bad.toml"), "version = 1\nzoom = 99").unwrap();
    let check = |arguments| run(ServerProcess::command(folder.path()), arguments);
    assert!(success(check(&["check", "good.toml"])).starts_with("good.toml: "));
    let output = check(&["check", "bad.toml", "good.toml"]);
    let lines = String::from_utf8(output.stdout).unwrap();
    assert_eq!((output.status.code(), lines.lines().count()), (Some(1), 2));
    assert!(lines.starts_with("bad.toml:2: "), "{lines}");
}

#[test]
fn completions_know_the_flags() {
    assert!(success(tool(&["completions", "bash"])).contains("--password-file"));
}
