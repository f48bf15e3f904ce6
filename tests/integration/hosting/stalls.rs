//! Readers, callers and disks that hang hold up neither the game nor a shutdown.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use tempfile::tempdir;
use tugpond_tests::process::PATIENCE;

use super::*;

fn signal(server: &ServerProcess, signal: &str) {
    let id = server.child.id().to_string();
    success(run(Command::new("kill"), &[signal, &id]));
}

fn scrape(address: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(b"GET /metrics HTTP/1.1\r\n\r\n").unwrap();
    let mut page = String::new();
    stream.read_to_string(&mut page).unwrap();
    page
}

fn counter(page: &str, name: &str) -> u64 {
    let prefix = format!("tugpond_{name}_total ");
    let value = page.lines().find_map(|line| line.strip_prefix(&prefix));
    value.unwrap().parse().unwrap()
}

#[test]
fn output_that_nobody_reads_is_dropped_and_counted() {
    let folder = tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    let child = ServerProcess::command(folder.path())
        .args(["--metrics", "127.0.0.1:0"])
        .stdin(Stdio::piped())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut server = ServerProcess::adopt(child, folder.path());
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    let mut metrics = String::new();
    while metrics.is_empty() || server.address.is_empty() {
        let line = lines.next().unwrap();
        if let Some((_, address)) = line.split_once("--join ") {
            server.address = address.into();
        } else if let Some((_, address)) = line.split_once("http://") {
            metrics = address.replace("/metrics", "");
        }
    }

    // More than the pipe and the queue hold, on both streams.
    for _ in 0..6000 {
        server.type_line(format!("say {}", "ribbit ".repeat(10)));
    }
    wait_for("lines to be dropped", || {
        (counter(&scrape(&metrics), "dropped_log_lines") > 0).then_some(())
    });
    let mut player = Player::join(&server, "Ada");
    assert!(success(server.admin(&["players"])).contains("Ada"));
    signal(&server, "-TERM");
    assert_eq!(player.ending(), "The server has shut down.");
    assert!(server.exit_status().success());
}

#[test]
fn metrics_outlast_idle_connections_and_unfinished_requests() {
    let folder = tempdir().unwrap();
    let mut server = ServerProcess::start(folder.path(), &["--metrics", "127.0.0.1:0"]);
    let address = server.word_after("http://").replace("/metrics", "");
    let unfinished = [
        "",
        "GET /metr",
        "POST /metrics HTTP/1.1\r\nContent-Length: 99999\r\n\r\nhalf",
    ];
    let idle: Vec<_> = (unfinished.iter().cycle().take(120))
        .map(|request| {
            let mut stream = TcpStream::connect(&address).unwrap();
            stream.write_all(request.as_bytes()).unwrap();
            stream
        })
        .collect();
    let page = scrape(&address);
    assert!(page.starts_with("HTTP/1.1 200 OK"), "{page}");
    assert!(counter(&page, "evicted_metrics_connections") > 0);
    #[cfg(target_os = "linux")]
    {
        let files = std::fs::read_dir(format!("/proc/{}/fd", server.child.id()));
        assert!(files.unwrap().count() < idle.len() / 2);
    }
}

#[test]
fn a_disk_that_hangs_stops_neither_play_nor_a_shutdown() {
    let folder = tempdir().unwrap();
    crate::saves::plant_sample(folder.path());
    let mut server = ServerProcess::start(folder.path(), &["--wilds", "."]);
    // Opening a pipe that nobody reads never returns.
    let pipe = folder.path().join("unfinished.tmp");
    success(run(Command::new("mkfifo"), &[pipe.to_str().unwrap()]));
    server.type_line("save");
    let mut player = Player::join(&server, "Ada");
    let start = server.status().tick;
    player.play_until("ticks", |_| server.status().tick > start);
    signal(&server, "-TERM");
    assert_eq!(player.ending(), "The server has shut down.");
    assert_eq!(server.exit_status().code(), Some(1));
    assert!(server.log().contains("the disk does not answer"));
}

#[test]
fn a_server_that_cannot_keep_time_says_so() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &[]);
    let mut player = Player::join(&server, "Ada");
    signal(&server, "-STOP");
    // The load itself: a second in which it gets no processor time.
    std::thread::sleep(Duration::from_secs(1));
    signal(&server, "-CONT");
    player.play_until("the warning", |_| server.log().contains("is overloaded"));
}
