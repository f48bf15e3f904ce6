//! Churns a real server with bots on the bad link, who join, play, vote, watch, leave or are killed,
//! and rejoin while the levels change and the host reloads. It fails on a panic, a stuck seat or growing memory.
//!
//! An argument sets its length in seconds.

mod crowd;

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use tugpond_shared::units::TICK_DURATION;
use tugpond_tests::process::{ServerProcess, wait_for};

use self::crowd::Crowd;

const DEFAULT_SECONDS: u64 = 600;
const BOTS: usize = 16;
/// Few enough that the held seats of killed bots must often yield.
const SEATS: usize = 24;
const COMMAND_INTERVAL: Duration = Duration::from_secs(8);
const COMMANDS: [&str; 3] = ["level next", "say Still here", "reload"];
/// Once every level has been played, memory may grow by no more than this.
const ALLOWED_GROWTH_KIB: u64 = 2048;

fn main() {
    let seconds = env::args().find_map(|argument| argument.parse().ok());
    let length = Duration::from_secs(seconds.unwrap_or(DEFAULT_SECONDS));
    let folder = tempfile::tempdir().unwrap();
    let mut server = ServerProcess::start(
        folder.path(),
        &[
            "--max-players",
            &SEATS.to_string(),
            "--record",
            "replays",
            "--record-megabytes",
            "2",
        ],
    );
    let mut crowd = Crowd::new(&server.address, BOTS);
    let memory = churn(&mut server, &mut crowd, length);
    println!("joins: {}\nkills: {}", crowd.joins, crowd.kills);

    // Held seats lapse after a minute, and then there must be room for a full house.
    drop(crowd);
    wait_for("every seat to be freed", || {
        thread::sleep(Duration::from_secs(1));
        server
            .admin(&["players"])
            .stdout
            .starts_with(b"Nobody")
            .then_some(())
    });
    let mut full_house = Crowd::new(&server.address, SEATS);
    wait_for("a full house", || full_house.play().then_some(()));

    server.type_line("quit");
    let (exit, log) = (server.exit_status(), server.log());
    assert!(
        exit.success() && !log.contains("panicked") && !log.contains("ERROR"),
        "{log}"
    );

    // The first third is for warming up.
    let third = memory.len() / 3;
    let [middle, end] = [&memory[third..2 * third], &memory[2 * third..]]
        .map(|part| part.iter().copied().max().unwrap_or(0));
    println!("levels_played: {}", log.matches("playing ").count());
    for (name, words) in [
        ("votes_passed", "Vote passed"),
        ("spectators", "is watching"),
        ("reloads", "Reloaded"),
    ] {
        let count = log.matches(words).count();
        println!("{name}: {count}");
        assert!(count > 0, "the log never says {words:?}");
    }
    println!("peak_kib_middle_third: {middle}\npeak_kib_last_third: {end}");
    assert!(
        end <= middle + ALLOWED_GROWTH_KIB,
        "memory is growing: {memory:?}"
    );
    println!("The soak passed.");
}

/// Returns the server's resident memory in KiB, second by second.
fn churn(server: &mut ServerProcess, crowd: &mut Crowd, length: Duration) -> Vec<u64> {
    let start = Instant::now();
    let (mut memory, mut commands_given) = (Vec::new(), 0);
    while start.elapsed() < length {
        crowd.play();
        crowd.replace_the_weary();
        assert!(server.is_running(), "the server ended:\n{}", server.log());
        if start.elapsed() >= COMMAND_INTERVAL * commands_given {
            commands_given += 1;
            COMMANDS
                .iter()
                .for_each(|command| server.type_line(command));
        }
        if start.elapsed().as_secs() > memory.len() as u64 {
            crowd.run_the_room();
            let resident = resident_kib(server);
            memory.push(resident);
            if memory.len() % 60 == 0 {
                println!("{} s: {} joins, {resident} KiB", memory.len(), crowd.joins);
            }
        }
        thread::sleep(TICK_DURATION * 2);
    }
    memory
}

fn resident_kib(server: &ServerProcess) -> u64 {
    let id = server.child.id().to_string();
    let output = Command::new("ps").args(["-o", "rss=", "-p", &id]).output();
    let text = String::from_utf8(output.expect("the soak needs `ps`").stdout).unwrap();
    text.trim().parse().expect("the server has ended")
}
