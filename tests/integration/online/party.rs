//! A dedicated server runs parties by itself, while players come and go.

use tugpond_server::RoomSettings;
use tugpond_server::game::{GameSetup, PartyPlan, Program};
use tugpond_server::records::Records;
use tugpond_shared::level;
use tugpond_shared::link::Conditions;
use tugpond_shared::message::Request;
use tugpond_shared::party::{PartyGame, PartyRequest, PartyStage, PartyStatus, Strength};
use tugpond_tests::party::{Contestant, Round, play_online};
use tugpond_tests::stepper::{ClientId, Stepper};

use super::SEAT;

fn server(rounds: u8) -> Stepper {
    let mut plan = PartyPlan::new(level::arenas());
    plan.rounds = rounds;
    let mut stepper = Stepper::playing(GameSetup::new(Program::Party(plan)));
    let mut settings = RoomSettings::default();
    settings.idle_limit = None;
    stepper.server.set_room_settings(settings);
    stepper
}

fn status(stepper: &Stepper) -> &PartyStatus {
    stepper.game().party().unwrap()
}

fn bots(stepper: &Stepper) -> usize {
    status(stepper)
        .members
        .iter()
        .filter(|it| it.bot.is_some())
        .count()
}

#[track_caller]
fn run_to(stepper: &mut Stepper, stage: PartyStage, seconds: f32) {
    stepper.run_until(seconds, &format!("{stage:?}"), |stepper| {
        status(stepper).stage == stage
    });
}

fn ask(stepper: &mut Stepper, client: ClientId, request: PartyRequest) {
    (stepper[client].session).request(Request::Party {
        seat: SEAT,
        request,
    });
    stepper.run(1.0);
}

#[test]
fn a_lone_player_is_taken_through_each_game_to_the_podium_and_on_to_a_rematch() {
    let (mut stepper, folder) = (server(3), tempfile::tempdir().unwrap());
    stepper
        .server
        .keep_records(Records::new(folder.path()).unwrap());
    let client = stepper.join_remote(1, Conditions::BAD);
    let mut games = [0; 3].map(|_| {
        run_to(&mut stepper, PartyStage::Playing, 50.0);
        assert_eq!(bots(&stepper), 3);
        run_to(&mut stepper, PartyStage::RoundOver, 151.0);
        status(&stepper).game
    });
    games.sort();
    assert_eq!(games, PartyGame::ALL);
    run_to(&mut stepper, PartyStage::Podium, 12.0);
    stepper.run(1.0);
    assert_eq!(stepper[client].session.party(), Some(status(&stepper)));
    assert!(stepper.server.finish_writing());
    assert_eq!(Records::list(folder.path()).unwrap().party[0].parties, 1);

    ask(&mut stepper, client, PartyRequest::Ready(true));
    assert_eq!(
        (status(&stepper).stage, status(&stepper).round),
        (PartyStage::Card, 1)
    );
}

#[test]
fn a_bot_takes_over_a_frog_that_is_left_and_a_newcomer_waits_for_the_next_round() {
    let mut stepper = server(2);
    let [stayer, leaver] = [0, 1].map(|_| stepper.join_remote(1, Conditions::BAD));
    ask(&mut stepper, leaver, PartyRequest::AddBot(Strength::Hard));
    assert_eq!(bots(&stepper), 0, "only the leader adds bots");
    run_to(&mut stepper, PartyStage::Playing, 50.0);
    let player = stepper[leaver].first_seat().player;
    stepper[leaver].session.leave();
    stepper.run(2.0);
    assert!(status(&stepper).member(player).unwrap().bot.is_some());

    let newcomer = stepper.join_remote(1, Conditions::BAD);
    let players = [stayer, newcomer].map(|client| stepper[client].first_seat().player);
    assert!(status(&stepper).member(players[1]).is_none());
    run_to(&mut stepper, PartyStage::Card, 170.0);
    let mut members = Vec::from_iter(status(&stepper).members.iter().map(|it| it.player));
    members.sort();
    assert_eq!(members, players);
}

#[test]
fn in_every_arena_hard_bots_outscore_easy_ones() {
    for arena in level::arenas() {
        let contestants = [
            Strength::Hard,
            Strength::Easy,
            Strength::Hard,
            Strength::Easy,
        ]
        .map(Contestant::Bot);
        let mut scores = [0, 0];
        for seed in 0..2 {
            let outcome = Round {
                arena: &arena,
                contestants: &contestants,
                seed,
            }
            .play();
            for (index, placing) in outcome.placings.iter().enumerate() {
                scores[index % 2] += placing.score;
            }
        }
        assert!(scores[0] > scores[1], "{}: {scores:?}", arena.id);
    }
}

#[test]
fn bots_that_are_real_clients_score_in_each_game() {
    for arena in level::arenas().iter().step_by(3) {
        let outcome = play_online(arena, Strength::Hard, &[Conditions::PERFECT; 2], 0);
        assert!(
            outcome.placings.iter().any(|it| it.has_won && it.score > 0),
            "{}",
            arena.id
        );
    }
}
