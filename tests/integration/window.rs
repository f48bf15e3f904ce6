//! The real client in a real window, under Xvfb, with key presses from xdotool.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;
use tugpond_tests::process::{ServerProcess, binary, wait_for};

const TWO_ALLEYS: &str = include_str!("two-alleys.toml");

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A display and a home folder of the test's own.
struct Desktop {
    display: String,
    home: TempDir,
    _server: Running,
}

impl Desktop {
    fn start() -> Desktop {
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
                "480x270x24",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb is not installed: use `make test`");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("alleys.toml"), TWO_ALLEYS).unwrap();
        Desktop {
            display: format!(":{}", number.trim()),
            home,
            _server: server,
        }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn client(&self, flags: &str) -> Command {
        self.unsized_client(&format!("--window 480x270 {flags}"))
    }

    fn unsized_client(&self, flags: &str) -> Command {
        let mut command = binary("tugpond");
        command
            .args(flags.split_whitespace())
            .current_dir(self.home.path())
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET")
            .envs(
                ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
                    .map(|variable| (variable, self.home.path())),
            );
        command
    }

    /// Keeps pressing each player's key towards their bay until `is_finished`.
    fn play(&self, flags: &str, mut is_finished: impl FnMut() -> bool) {
        let mut client = Running(self.client(flags).spawn().unwrap());
        wait_for("the level to be finished", || {
            assert!(client.0.try_wait().unwrap().is_none(), "the client ended");
            Command::new("xdotool")
                .args("search --onlyvisible --name ^Tugpond$ windowfocus sleep 0.2".split(' '))
                .args(["key", "--window", "0", "w", "Down"])
                .env("DISPLAY", &self.display)
                .output()
                .expect("xdotool is not installed: use `make test`");
            is_finished().then_some(())
        });
    }
}

#[test]
fn the_client_draws_a_split_screen_with_both_frogs_in_it() {
    let desktop = Desktop::start();
    fs::create_dir(desktop.file("tugpond")).unwrap();
    let settings = "version = 2\nalways_split = true";
    fs::write(desktop.file("tugpond/settings.toml"), settings).unwrap();
    let mut client = Running(
        desktop
            .client("--players 2 --level alleys.toml --screenshot shot.png --after 4")
            .stderr(File::create(desktop.file("errors")).unwrap())
            .spawn()
            .unwrap(),
    );
    assert!(wait_for("the client to exit", || client.0.try_wait().unwrap()).success());
    assert!(
        !fs::read_to_string(desktop.file("errors"))
            .unwrap()
            .contains("ALSA")
    );

    let file = BufReader::new(File::open(desktop.file("shot.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    assert_eq!((frame.width, frame.height), (480, 270));
    let pixels = bytes.as_chunks::<3>().0;
    for (half, frog_colour) in [[0xd2, 0xf7, 0x3f], [0xff, 0x9d, 0x2e]]
        .into_iter()
        .enumerate()
    {
        // Below the HUD, so that only the world can pass.
        let view: Vec<[u8; 3]> = pixels
            .chunks(480)
            .skip(60)
            .flat_map(|row| &row[half * 240..][..240])
            .copied()
            .collect();
        assert!(
            view.iter().collect::<HashSet<_>>().len() > 200,
            "view {half} is blank"
        );
        let is_frog = |pixel: &[u8; 3]| {
            pixel
                .iter()
                .zip(frog_colour)
                .all(|(seen, wanted)| seen.abs_diff(wanted) < 32)
        };
        assert!(view.iter().any(is_frog), "view {half} has no frog");
    }
}

#[test]
fn two_players_finish_a_level_with_real_keys() {
    let desktop = Desktop::start();
    let progress = desktop.file("tugpond/progress.toml");
    desktop.play("--players 2 --level alleys.toml", || {
        fs::read_to_string(&progress).is_ok_and(|text| text.contains("best_ticks"))
    });
}

#[test]
fn two_players_finish_a_level_on_a_server_with_real_keys() {
    let desktop = Desktop::start();
    fs::write(desktop.file("next.toml"), TWO_ALLEYS).unwrap();
    fs::write(
        desktop.file("server.toml"),
        "levels = ['alleys.toml', 'next.toml']",
    )
    .unwrap();
    let server = ServerProcess::start(desktop.home.path(), &["--config", "server.toml"]);
    desktop.play(&format!("--players 2 --join {}", server.address), || {
        server.status().level.as_str() == "next"
    });
}

/// A closing terminal or desktop sends several signals, and a script's `&` has SIGINT ignored.
#[test]
fn signals_make_the_client_save_its_world_however_many_come() {
    let desktop = Desktop::start();
    let game = desktop.client("--wilds world");
    let mut script = Command::new("sh");
    script
        .args(["-c", "trap '' INT; exec \"$0\" \"$@\""])
        .arg(game.get_program())
        .args(game.get_args())
        .current_dir(desktop.home.path());
    for (variable, value) in game.get_envs() {
        match value {
            Some(value) => script.env(variable, value),
            None => script.env_remove(variable),
        };
    }
    let mut client = Running(script.spawn().unwrap());
    let has_save = |number| desktop.file(&format!("world/{number:08}.save")).exists();
    wait_for("a new world", || has_save(1).then_some(()));
    for signal in ["-TERM", "-INT"] {
        let id = client.0.id().to_string();
        Command::new("kill").args([signal, &id]).status().unwrap();
    }
    assert!(wait_for("the client to exit", || client.0.try_wait().unwrap()).success());
    assert!(has_save(2));
}

#[test]
fn with_no_display_or_no_gpu_the_client_says_so_and_exits() {
    let desktop = Desktop::start();
    let no_display = desktop.client("").env_remove("DISPLAY").output().unwrap();
    let no_gpu = desktop
        .client("")
        .env("WGPU_BACKEND", "metal")
        .output()
        .unwrap();
    for (output, words) in [(no_display, "no display"), (no_gpu, "no usable GPU")] {
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1));
        assert!(said.contains(words) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn the_window_fits_a_small_screen_and_opens_as_large_as_it_was_left() {
    let desktop = Desktop::start();
    let xdotool = |words: &str| {
        let search = "search --onlyvisible --name ^Tugpond$".split(' ');
        let output = Command::new("xdotool")
            .args(search.chain(words.split(' ')))
            .env("DISPLAY", &desktop.display)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    let wait_for_size = |size: &str| {
        wait_for(size, || {
            xdotool("getwindowgeometry").contains(size).then_some(())
        })
    };

    let first = Running(desktop.unsized_client("").spawn().unwrap());
    wait_for_size("412x232");
    xdotool("windowsize 400 200");
    wait_for("the size to be kept", || {
        let settings = fs::read_to_string(desktop.file("tugpond/settings.toml")).ok()?;
        settings.contains("400").then_some(())
    });
    drop(first);
    wait_for("the window to close", || {
        xdotool("getwindowgeometry").is_empty().then_some(())
    });
    let _second = Running(desktop.unsized_client("").spawn().unwrap());
    wait_for_size("400x200");
}
