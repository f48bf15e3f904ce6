//! Settings and progress, as releases wrote them and as people edit them.

use std::fs;

use bevy::prelude::*;

use super::Couch;
use crate::base::messages::Toast;
use crate::base::progress::Progress;
use crate::base::settings::{Quality, Settings};

const MISSPELT: &str = "version = 1\nname = 'Maker'\nquality = 'low'\nretro = true\n\n[volumes]\nmusik = 0\nmaster = 10\n";

/// The game after its first frame, and the notices that it gave.
fn start_with(file: &str, bytes: impl AsRef<[u8]>) -> (Couch, String) {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join(file), bytes).unwrap();
    let mut couch = Couch::at(home, "");
    couch.run(1);
    let mut toasts = couch.app.world_mut().resource_mut::<Messages<Toast>>();
    let notices = toasts.drain().map(|toast| toast.0).collect();
    (couch, notices)
}

fn read(couch: &Couch, file: &str) -> Vec<u8> {
    fs::read(couch.home.path().join(file)).unwrap()
}

fn change_a_setting(couch: &mut Couch) {
    couch.app.world_mut().resource_mut::<Settings>().vsync ^= true;
    couch.run(1);
}

/// Every key of the sample must come out again when it is saved.
fn assert_opens_whole<T: Resource + serde::Serialize>(file: &str, sample: &str) {
    let (couch, notices) = start_with(file, sample);
    assert_eq!(notices, "");
    let saved = toml::Table::try_from(couch.world().resource::<T>()).unwrap();
    for (key, value) in sample.parse::<toml::Table>().unwrap() {
        assert!(key == "version" || saved[&key] == value, "{key} changed");
    }
}

#[test]
fn files_of_every_version_open_whole() {
    for sample in [
        include_str!("../../../tests/samples/settings-1.toml"),
        include_str!("../../../tests/samples/settings-2.toml"),
    ] {
        assert_opens_whole::<Settings>("settings.toml", sample);
    }
    for sample in [
        include_str!("../../../tests/samples/progress-1.toml"),
        include_str!("../../../tests/samples/progress-2.toml"),
    ] {
        assert_opens_whole::<Progress>("progress.toml", sample);
    }
}

#[test]
fn a_misspelt_key_is_named_and_the_rest_is_kept_however_the_file_was_saved() {
    let notepad = format!("\u{feff}{}", MISSPELT.replace('\n', " \r\n"));
    let utf16 = notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [MISSPELT.into(), notepad.into_bytes(), utf16] {
        let (couch, notices) = start_with("settings.toml", bytes);
        let settings = couch.world().resource::<Settings>();
        assert_eq!(
            (settings.name.as_str(), settings.quality, settings.retro),
            ("Maker", Quality::Low, true)
        );
        assert_eq!(settings.volumes.master.fraction(), 0.1);
        assert!(notices.contains("volumes.musik"), "{notices}");
    }
}

#[test]
fn any_one_bad_line_costs_only_itself() {
    for (line, named) in [
        ("vsync = 7", "vsync"),
        ("vsync = yes", "line 2"),
        ("name = 'Ada", "line 2"),
        ("quality = 'best'", "quality"),
        ("volumes.music = 300", "volumes.music"),
        ("keys.left.tounge = 'KeyF'", "keys.left.tounge"),
        ("recent_servers = ['pond', 7]", "recent_servers"),
    ] {
        let (couch, notices) = start_with(
            "settings.toml",
            format!("version = 1\n{line}\nretro = true"),
        );
        assert!(couch.world().resource::<Settings>().retro, "{line}");
        assert!(notices.contains(named), "{notices}");
    }
    let (couch, notices) = start_with("settings.toml", "verison = 1\nretro = true");
    assert!(couch.world().resource::<Settings>().retro && notices.contains("verison"));
}

#[test]
fn one_bad_score_leaves_the_other_scores_and_the_times() {
    let sample = include_str!("../../../tests/samples/progress-1.toml");
    let (couch, notices) = start_with(
        "progress.toml",
        format!("{sample}[[high_scores]]\nname = 'Bo'"),
    );
    let progress = couch.world().resource::<Progress>();
    assert!(progress.has_finished("01-first") && progress.high_scores().len() == 1);
    assert!(notices.contains("high_scores"), "{notices}");
}

#[test]
fn a_file_with_a_mistake_stays_until_a_save_and_is_then_set_aside() {
    let (mut couch, _) = start_with("settings.toml", MISSPELT);
    assert_eq!(read(&couch, "settings.toml"), MISSPELT.as_bytes());
    change_a_setting(&mut couch);
    change_a_setting(&mut couch);
    assert_eq!(read(&couch, "settings.damaged-1.toml"), MISSPELT.as_bytes());
    assert!(!couch.home.path().join("settings.damaged-2.toml").exists());
    let (couch, notices) = start_with("settings.toml", read(&couch, "settings.toml"));
    assert!(couch.world().resource::<Settings>().retro && notices.is_empty());
}

#[test]
fn a_file_with_nothing_of_use_is_set_aside_and_never_over_another() {
    for bytes in [&b""[..], b"\xff\x00", b"version = 1\nretro = "] {
        let (couch, notices) = start_with("settings.toml", bytes);
        assert!(notices.contains("settings.damaged-1.toml"), "{notices}");
        fs::write(couch.home.path().join("settings.toml"), "second").unwrap();
        let couch = Couch::at(couch.home, "");
        assert_eq!(read(&couch, "settings.damaged-1.toml"), bytes);
        assert_eq!(read(&couch, "settings.damaged-2.toml"), b"second");
    }
}

#[test]
fn a_file_from_a_newer_game_is_left_alone() {
    let newer = "version = 99\nwings = true";
    let (mut couch, notices) = start_with("settings.toml", newer);
    change_a_setting(&mut couch);
    assert!(notices.contains("newer"));
    assert_eq!(read(&couch, "settings.toml"), newer.as_bytes());
}
