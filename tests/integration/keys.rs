//! The file that holds an installation's key.

use std::{fs, thread};

use tempfile::tempdir;
use tugpond_shared::key::{KeyFileError, PublicKey, SecretKey};

const FORMAT_1: &str = include_str!("../samples/key-v1.toml");

fn load(contents: impl AsRef<[u8]>) -> Result<PublicKey, KeyFileError> {
    let folder = tempdir().unwrap();
    let path = folder.path().join("key.toml");
    fs::write(&path, &contents).unwrap();
    let key = SecretKey::load_or_create(&path).map(|key| key.public());
    assert_eq!(fs::read(&path).unwrap(), contents.as_ref());
    key
}

#[test]
fn the_first_format_opens_however_it_was_saved() {
    let expected = SecretKey::from_bytes(std::array::from_fn(|index| index as u8)).public();
    let notepad = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    assert_eq!(
        [load(FORMAT_1), load(notepad)].map(Result::unwrap),
        [expected; 2]
    );
}

#[test]
fn a_damaged_or_newer_file_is_left_alone_and_never_quoted() {
    let cuts = (0..FORMAT_1.trim_end().len()).map(|length| FORMAT_1[..length].to_owned());
    for contents in cuts.chain([FORMAT_1.replace("secret-a", "secret-b")]) {
        let error = load(&contents).unwrap_err();
        assert!(matches!(error, KeyFileError::Damaged(_)), "{contents}");
        assert!(!error.to_string().contains("secret-"));
    }
    let newer = load(FORMAT_1.replace("version = 1", "version = 2"));
    assert!(matches!(newer, Err(KeyFileError::Newer(_))));
}

#[test]
fn programs_that_start_at_once_get_the_same_key() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("new/key.toml");
    let make = || SecretKey::load_or_create(&path).unwrap().public();
    let keys = thread::scope(|scope| {
        [(); 8]
            .map(|()| scope.spawn(make))
            .map(|it| it.join().unwrap())
    });
    assert_eq!(keys, [make(); 8]);
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_key_is_private_and_is_made_so_again() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let path = folder.path().join("key.toml");
    for _ in 0..2 {
        SecretKey::load_or_create(&path).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        fs::set_permissions(&path, fs::Permissions::from_mode(0o644)).unwrap();
    }
}
