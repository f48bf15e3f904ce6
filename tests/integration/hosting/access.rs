//! The server's own key, and who it lets in.

use std::fs;

use tempfile::tempdir;

use super::*;

#[test]
fn a_server_keeps_its_key_and_does_not_start_on_a_damaged_one() {
    let folder = tempdir().unwrap();
    let proved = [(); 2].map(|()| {
        let server = ServerProcess::start(folder.path(), &[]);
        let key = Player::join(&server, "Ada").session.link().server_key();
        assert_eq!(success(server.admin(&["key"])).parse().ok(), key);
        key.unwrap()
    });
    assert_eq!(proved[0], proved[1]);

    fs::write(folder.path().join("key.toml"), "secret = 'half").unwrap();
    let said = complaint(run(ServerProcess::command(folder.path()), &[]));
    assert!(said.contains("key.toml is damaged: restore it"), "{said}");
}

#[test]
fn a_ban_follows_the_key_across_a_restart_and_spares_a_moderator_at_that_address() {
    let folder = tempdir().unwrap();
    let [ada, toad] = [(); 2].map(|()| SecretKey::generate());
    let arguments = ["--moderators", &ada.public().to_string()];
    let server = ServerProcess::start(folder.path(), &arguments);
    let mut moderator = Player::with_key(&server, &ada, "Ada").seated();
    let mut wrecker = Player::with_key(&server, &toad, "Mr Toad").seated();
    let list = success(server.admin(&["players"]));
    assert!(
        list.contains(&format!("{}  moderator\n", ada.public())),
        "{list}"
    );
    assert!(list.ends_with(&format!("{}\n", toad.public())), "{list}");
    success(server.admin(&["ban", "Mr", "Toad", "road", "hog"]));
    assert_eq!(
        wrecker.ending(),
        "You are banned from this server: road hog"
    );
    moderator.assert_never_dropped(&server);

    drop(server);
    let server = ServerProcess::start(folder.path(), &arguments);
    Player::with_key(&server, &ada, "Ada").seated();
    let mut fresh = Player::with_key(&server, &SecretKey::generate(), "Not Toad");
    assert!(fresh.ending().contains("banned"));
    // Banning the key by itself frees the address.
    success(server.admin(&["ban", &toad.public().to_string()]));
    Player::join(&server, "Ratty");
    assert!(
        Player::with_key(&server, &toad, "Mole")
            .ending()
            .contains("banned")
    );
    success(server.admin(&["unban", &toad.public().to_string()]));
    Player::with_key(&server, &toad, "Mole").seated();
}

#[test]
fn a_range_is_banned_and_a_mistyped_one_bans_nobody() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &[]);
    let mut toad = Player::join(&server, "Toad");
    let half_a_key = &SecretKey::generate().public().to_string()[..30];
    for (words, cause) in [
        (["ban", "127.0.0.0/33", "1h"], "a range like"),
        (["ban", half_a_key, "1h"], "a key has 56"),
        (["ban", "Toad", "30"], "is not a time"),
    ] {
        assert!(complaint(server.admin(&words)).contains(cause), "{cause}");
    }
    success(server.admin(&["ban", "192.0.2.0/24"]));
    toad.assert_never_dropped(&server);
    success(server.admin(&["ban", "127.1.2.3/8", "all", "of", "you"]));
    assert_eq!(toad.ending(), "You are banned from this server: all of you");
    success(server.admin(&["unban", "127.0.0.0/8"]));
    Player::join(&server, "Toad");
    assert!(success(server.admin(&["bans"])).starts_with("192.0.2.0/24  "));
}

#[test]
fn a_command_hits_the_player_whose_name_was_typed() {
    let folder = tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &[]);
    let [mut ada, mut twin] = ["Ada", "A\u{200d}da"].map(|name| Player::join(&server, name));
    success(server.admin(&["kick", "Ada", "2", "find", "a", "name"]));
    assert_eq!(
        twin.ending(),
        "The host removed you from the game: find a name"
    );
    ada.assert_never_dropped(&server);
}
