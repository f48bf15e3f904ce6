//! Opening, saving, leaving and recovering.

use super::*;

#[test]
fn leaving_with_unsaved_work_asks_first() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open(home.path());
    harness.paint_road();
    harness.press(Modifiers::COMMAND, Key::W);
    harness.click("Keep editing");
    assert_eq!(harness.editor.exit, None);
    harness.press(Modifiers::COMMAND, Key::W);
    harness.click("Discard them");
    assert_eq!(harness.editor.exit, Some(Exit::Menu));
    drop(harness);
    assert!(!file_in(home.path()).exists() && Harness::open(home.path()).editor.dialog.is_none());
}

#[test]
fn work_is_offered_back_after_a_crash_but_not_while_its_editor_lives() {
    let home = tempfile::tempdir().unwrap();
    let mut harness = Harness::open(home.path());
    harness.paint_road();
    let work = harness.level();
    assert!(Harness::open(home.path()).editor.dialog.is_none());
    drop(harness);
    let mut harness = Harness::open(home.path());
    harness.click("Restore it");
    assert!(harness.level() == work && harness.editor.document.is_unsaved());
    harness.press(Modifiers::COMMAND, Key::S);
    drop(harness);
    let harness = Harness::open(home.path());
    assert!(harness.level() == work && harness.editor.dialog.is_none());
}

#[test]
fn a_file_that_does_not_parse_is_reported_and_never_overwritten() {
    let home = tempfile::tempdir().unwrap();
    let (file, broken) = (file_in(home.path()), "version = 1\nmap = [");
    fs::write(&file, broken).unwrap();
    let mut harness = Harness::open(home.path());
    assert!(harness.shows("pond.toml:2: "));
    harness.click("Close");
    harness.editor.save_to(file.clone(), true, None);
    harness.wait(0.1);
    assert!(harness.shows("never overwritten"));
    assert_eq!(fs::read_to_string(file).unwrap(), broken);
}

#[test]
fn a_file_that_was_changed_elsewhere_is_replaced_only_when_told() {
    let home = tempfile::tempdir().unwrap();
    let (file, theirs) = (file_in(home.path()), "version = 1\nmap = '.'");
    let mut harness = Harness::open(home.path());
    fs::write(&file, theirs).unwrap();
    harness.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&file).unwrap(), theirs);
    harness.click("Replace it");
    assert_eq!(Harness::open(home.path()).level(), harness.level());
}

#[test]
fn a_recovery_file_of_version_1_is_offered_back() {
    let home = tempfile::tempdir().unwrap();
    let folder = Folders::all_in(home.path()).data().join("recovery");
    fs::create_dir_all(&folder).unwrap();
    let sample = include_str!("../../../../tests/samples/recovery-v1.toml");
    fs::write(folder.join("0.toml"), sample).unwrap();
    let mut harness = Harness::open(home.path());
    harness.click("Restore it");
    assert_eq!(harness.map(), [".~"]);
}

#[test]
fn every_mistake_of_a_file_that_cannot_be_opened_is_listed() {
    let home = tempfile::tempdir().unwrap();
    let text = include_str!("../../../../tests/samples/mistakes/two-mistakes.toml");
    let harness = Harness::open_text(home.path(), text);
    assert!(harness.shows("pond.toml:13: ") && harness.shows("pond.toml:15: "));
}
