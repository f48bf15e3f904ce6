//! What clients are told about the world.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use tugpond_server::bots::Habit;
use tugpond_server::game::{GameSetup, Party, Program};
use tugpond_server::save::Lasting;
use tugpond_shared::link::Conditions;
use tugpond_shared::map::Terrain;
use tugpond_shared::message::{Announcement, Emote, Request, Snapshot};
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::status::{Phase, Zoom};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Direction, TILE, Tick, Ticks, Tile};
use tugpond_shared::wilds::START;
use tugpond_tests::stepper::{Client, Stepper, game_of};
use tugpond_tests::trials::BUSY_LEVEL;

use super::{SEAT, hop};

/// One row of grass, 120 tiles long, with `objects` in it.
fn corridor(objects: &str) -> Stepper {
    let grass = ".".repeat(120);
    Stepper::playing(game_of(&format!(
        "version = 1\nmap = '''\n{grass}\n{grass}\n{grass}\n'''\nobjects = [{{ kind = 'start', at = [0, 0] }}, {objects}]"
    )))
}

fn drawn(client: &Client) -> BTreeMap<PropId, (Vec2, ThingState)> {
    client
        .scene()
        .props
        .iter()
        .map(|prop| (prop.handle, (prop.position, prop.state)))
        .collect()
}

#[test]
fn after_a_dreadful_link_every_drawn_thing_is_where_the_server_has_it() {
    let mut game = game_of(BUSY_LEVEL);
    game.assists.unlimited_lives = true;
    let mut stepper = Stepper::playing(game);
    let players = stepper.join_local(4);
    stepper[players].autoplay(3, Habit::Stays);
    let watcher = stepper.join_remote(1, Conditions::BAD);
    let dreadful = Conditions {
        loss: 0.3,
        reordering: 0.2,
        duplicates: 0.2,
        ..Conditions::BAD
    };
    stepper[watcher].session.link_mut().set_conditions(dreadful);
    stepper.run(30.0);
    stepper[players].session.leave();
    stepper[watcher]
        .session
        .link_mut()
        .set_conditions(Conditions::PERFECT);
    stepper.run(5.0);

    let game = stepper.game();
    let truth: BTreeMap<_, _> = (game.things_in(game.map().bounds()))
        .filter(|(_, thing)| !matches!(thing.state, ThingState::Rope(_) | ThingState::LaneGap(_)))
        .map(|(id, thing)| (PropId::Thing(id), thing.position.vector()))
        .collect();
    let drawn = drawn(&stepper[watcher]);
    assert!(drawn.keys().eq(truth.keys()));
    // Floaters may still be adrift.
    assert!(
        drawn
            .iter()
            .all(|(handle, (position, _))| position.distance(truth[handle]) < 5.0)
    );
}

#[test]
fn only_what_is_near_a_view_is_sent() {
    let mut stepper = corridor(
        "{ kind = 'post', at = [28, 2] }, { kind = 'post', at = [70, 2] }, { kind = 'bay', at = [119, 2] }",
    );
    let client = stepper.join_remote(1, Conditions::BAD);
    let posts = |stepper: &mut Stepper, direction, hops| {
        for _ in 0..hops {
            stepper[client].session.press(SEAT, hop(direction));
            stepper.run(0.2);
        }
        stepper.run(1.0);
        let drawn = drawn(&stepper[client]).into_values();
        drawn
            .filter(|(_, state)| *state == ThingState::Post)
            .map(|(at, _)| (at.x / TILE) as i32)
            .collect::<Vec<_>>()
    };
    assert_eq!(posts(&mut stepper, Direction::Right, 0), [28]);
    assert_eq!(posts(&mut stepper, Direction::Right, 60), [70]);
    assert_eq!(posts(&mut stepper, Direction::Left, 20), [28]);

    stepper.server.game_mut().set_zoom(Zoom::FARTHEST);
    assert_eq!(posts(&mut stepper, Direction::Right, 0), [28, 70]);
    assert_eq!(stepper[client].scene().zoom, Zoom::FARTHEST);
}

#[test]
fn only_a_call_for_help_reaches_those_who_do_not_see_the_frog() {
    let mut stepper = corridor("{ kind = 'start', at = [110, 0] }, { kind = 'bay', at = [60, 2] }");
    let [own, far, near] = [(); 3].map(|()| stepper.join_remote(1, Conditions::PERFECT));
    for emote in [Emote::Hello, Emote::Help] {
        (stepper[own].session).request(Request::Emote { seat: SEAT, emote });
    }
    stepper.run(0.5);
    let heard = [own, near, far].map(|client| {
        let announcements = stepper[client].announcements();
        (announcements.filter(|it| matches!(it, Announcement::Emote { .. }))).count()
    });
    assert_eq!(heard, [2, 2, 1]);
}

#[test]
fn a_friend_far_out_of_view_is_sent_in_together_only() {
    let grass = ".".repeat(120);
    for (version, goal, is_sent) in [(1, "bay", false), (2, "home_pond", true)] {
        let mut stepper = Stepper::playing(game_of(&format!(
            "version = {version}\nmap = '''\n{grass}\n{grass}\n{grass}\n'''\nobjects = [
                {{ kind = 'start', at = [0, 0] }},
                {{ kind = 'start', at = [110, 0] }},
                {{ kind = '{goal}', at = [60, 1] }},
            ]"
        )));
        let [near, far] = [(); 2].map(|()| stepper.join_remote(1, Conditions::BAD));
        stepper[far].session.press(SEAT, hop(Direction::Right));
        stepper.run(2.0);
        let friend = stepper.player(far);
        assert!(friend.position.distance(stepper.player(near).position) > 100.0 * TILE);
        let drawn = drawn(&stepper[near]).remove(&PropId::Thing(friend.frog));
        let position = drawn.map(|(position, _)| position);
        assert_eq!(position, is_sent.then_some(friend.position));
    }
}

#[test]
fn a_sluice_far_upstream_stills_the_river_in_view_until_it_opens() {
    let [grass, river] = [".", ">"].map(|tile| tile.repeat(120));
    let mut stepper = Stepper::playing(game_of(&format!(
        "version = 2\nmap = '''\n{grass}\n{river}\n{grass}\n'''\nobjects = [
            {{ kind = 'start', at = [0, 0] }},
            {{ kind = 'start', at = [110, 0] }},
            {{ kind = 'home_pond', at = [60, 0] }},
            {{ kind = 'plate', at = [1, 0], link = 'red' }},
            {{ kind = 'sluice', at = [3, 1], link = 'red' }},
        ]"
    )));
    let [upstream, downstream] = [(); 2].map(|()| stepper.join_remote(1, Conditions::BAD));
    let river_in_view = |stepper: &mut Stepper| {
        stepper.run(2.0);
        let client = &stepper[downstream];
        let beside = client.first_seat().position + Vec2::Y * TILE;
        client.scene().map.terrain_at(beside)
    };
    assert_eq!(river_in_view(&mut stepper), Terrain::Water);
    stepper[upstream].session.press(SEAT, hop(Direction::Right));
    assert_eq!(
        river_in_view(&mut stepper),
        Terrain::River(Direction::Right)
    );
}

#[test]
fn in_a_crowd_every_snapshot_arrives_and_no_frog_starves() {
    const CROWD: u64 = 400;
    let mut stepper = corridor("{ kind = 'bay', at = [119, 2] }");
    let watcher = stepper.join_remote(1, Conditions::PERFECT);
    let game = stepper.server.game_mut();
    let crowd: Vec<_> = (0..CROWD)
        .map(|_| game.add_player(PlayerName::new("Extra"), Party(u64::MAX)))
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut last_change = BTreeMap::<PropId, ((Vec2, ThingState), Tick)>::new();
    let before = stepper[watcher].session.stats();
    for _ in 0..360 {
        for player in &crowd {
            // Far enough along the corridor for some to be much less urgent than others.
            let game = stepper.server.game_mut();
            let is_out =
                game.player(*player).unwrap().position.x > random.f32() * 25.0 * TILE + TILE;
            game.set_input(
                *player,
                hop(if is_out {
                    Direction::Left
                } else {
                    Direction::Right
                }),
            );
        }
        stepper.step();
        let now = stepper.game().tick();
        for (handle, look) in drawn(&stepper[watcher]) {
            if last_change
                .get(&handle)
                .is_none_or(|(before, _)| *before != look)
            {
                last_change.insert(handle, (look, now));
            }
        }
    }
    let now = stepper.game().tick();
    let lively = last_change
        .values()
        .filter(|(_, changed)| now.since(*changed) < Ticks(90));
    assert_eq!(lively.count() as u64, CROWD);
    let after = stepper[watcher].session.stats();
    assert_eq!(after.snapshots - before.snapshots, 180);
    assert!(after.link.received.datagrams - before.link.received.datagrams <= 181);
    assert!(
        after.down_bytes_per_s > 12_000.0,
        "the snapshots are far from full"
    );
}

#[test]
fn of_too_many_things_in_view_the_nearest_are_sent() {
    let around = (-19..=19).flat_map(|y| (-19..=19).map(move |x| (x, y)));
    let posts = (around.filter(|(x, y)| x * x + y * y > 9))
        .map(|(x, y)| (Tile::new(START.x + x, START.y + y), Lasting::Post));
    let world = Program::Wilds(crate::wilds::world_with(0, posts).into());
    let mut stepper = Stepper::playing(GameSetup::new(world));
    stepper.server.game_mut().set_zoom(Zoom::FARTHEST);
    let client = stepper.join_remote(1, Conditions::BAD);
    stepper.run(5.0);

    let frog = stepper.player(client).position;
    let drawn = drawn(&stepper[client]);
    assert_eq!(drawn.len(), Snapshot::MAX_THINGS);
    let farthest = drawn.values().map(|(at, _)| at.distance(frog));
    assert!(farthest.fold(0.0, f32::max) < 21.0 * TILE);
}

#[test]
fn the_end_of_a_level_and_the_next_one_reach_the_screen() {
    let mut stepper = corridor("{ kind = 'bay', at = [0, 1] }");
    let client = stepper.join_remote(1, Conditions::BAD);
    stepper.run(1.0);
    stepper[client].session.press(SEAT, hop(Direction::Up));
    stepper.run(2.0);
    let scene = stepper[client].scene();
    assert_eq!(
        (scene.team.phase, scene.team.bays.done),
        (Phase::Complete, 1)
    );
    assert_eq!(
        scene.players[&scene.seats[0].player].score,
        stepper.player(client).status.score
    );
    assert!(
        stepper[client]
            .announcements()
            .any(|news| matches!(news, Announcement::LevelComplete { .. }))
    );

    let finished = scene.id;
    stepper.server.game_mut().restart();
    stepper.run(1.0);
    let scene = stepper[client].scene();
    assert_ne!(scene.id, finished);
    assert_eq!(
        (scene.team.phase, scene.seats[0].position),
        (Phase::Playing, Vec2::splat(TILE / 2.0))
    );
}
