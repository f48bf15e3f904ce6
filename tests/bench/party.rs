//! Party's balance, from seeded rounds between bots. The rounds of a game go through its arenas in turn.

use std::collections::BTreeMap;
use std::time::Duration;

use rayon::prelude::*;
use tugpond_shared::level::{self, NamedLevel};
use tugpond_shared::link::Conditions;
use tugpond_shared::party::{PartyGame, Strength};
use tugpond_shared::units::Ticks;
use tugpond_tests::party::{Contestant, Outcome, Round, play_online};

use crate::report::Report;

const EQUAL_ROUNDS: usize = 420;
const UNEQUAL_ROUNDS: usize = 60;
const ONE_BUTTON_ROUNDS: usize = 30;
const LAGGED_ROUNDS: usize = 60;
const TIMED_OUT: Ticks = Ticks::from_seconds(30.0);
const MEDIUM: Contestant = Contestant::Bot(Strength::Medium);
const LAG: Conditions = Conditions {
    round_trip: Duration::from_millis(150),
    ..Conditions::PERFECT
};

pub(crate) fn run(report: &mut Report) {
    let (mut hard, mut bias, mut timed_out) = (1.0_f64, 0.0_f64, 0.0_f64);
    for game in PartyGame::ALL {
        let mut arenas = level::arenas();
        arenas.retain(|named| named.level.arena().is_some_and(|arena| arena.game == game));
        let mut figure = |name: &str, value: f64| {
            println!("{} {name}: {value:.3}", game.name());
            report.figure(format!("party_{}_{name}", game.name()), value);
            value
        };
        let equal = play(&arenas, EQUAL_ROUNDS, |arena, seed| {
            Round {
                arena,
                contestants: &[MEDIUM; 4],
                seed,
            }
            .play()
        });
        bias = bias.max(figure("side_bias", side_bias(game, &equal)));
        let late = equal
            .iter()
            .filter(|round| round.overtime >= TIMED_OUT)
            .count();
        timed_out = timed_out.max(figure("rounds_timed_out", late as f64 / equal.len() as f64));

        let against = |rounds, pair: [Contestant; 2]| {
            share_won(&arenas, rounds, pair, |arena, [a, b], seed| {
                Round {
                    arena,
                    contestants: &[a, b, a, b],
                    seed,
                }
                .play()
            })
        };
        let strengths = [Strength::Hard, Strength::Easy].map(Contestant::Bot);
        hard = hard.min(figure(
            "hard_beats_easy",
            against(UNEQUAL_ROUNDS, strengths),
        ));
        for simple in Contestant::ONE_BUTTON {
            figure(
                &format!("only_{}_wins", simple.name()),
                against(ONE_BUTTON_ROUNDS, [simple, MEDIUM]),
            );
        }
        let lagged = share_won(
            &arenas,
            LAGGED_ROUNDS,
            [LAG, Conditions::PERFECT],
            |arena, links, seed| play_online(arena, Strength::Medium, &links, seed),
        );
        figure("lagged_wins", lagged);
    }
    report.figure("party_hard_beats_easy", hard);
    report.figure("party_worst_side_bias", bias);
    report.figure("party_rounds_timed_out", timed_out);
}

fn play(
    arenas: &[NamedLevel],
    rounds: usize,
    round: impl Fn(&NamedLevel, u64) -> Outcome + Sync,
) -> Vec<Outcome> {
    (0..rounds)
        .into_par_iter()
        .map(|index| round(&arenas[index % arenas.len()], index as u64))
        .collect()
}

/// The share of the rounds that the first of `pair` wins. The two change sides in every other one.
fn share_won<T: Copy + Sync>(
    arenas: &[NamedLevel],
    rounds: usize,
    pair: [T; 2],
    round: impl Fn(&NamedLevel, [T; 2], u64) -> Outcome + Sync,
) -> f64 {
    let outcomes = play(arenas, rounds, |arena, seed| {
        let first = seed as usize % 2;
        round(arena, [pair[first], pair[1 - first]], seed)
    });
    let won = (outcomes.iter().enumerate()).filter(|(index, outcome)| {
        outcome
            .placings
            .iter()
            .skip(index % 2)
            .step_by(2)
            .any(|it| it.has_won)
    });
    won.count() as f64 / rounds as f64
}

/// How far a side's share of the decided rounds is from a half. Without sides, the same for each place
/// in the arenas' lists of starts, and a quarter.
fn side_bias(game: PartyGame, rounds: &[Outcome]) -> f64 {
    let mut tallies = BTreeMap::<usize, (u32, u32)>::new();
    for round in rounds
        .iter()
        .filter(|round| round.placings.iter().any(|it| it.has_won))
    {
        for (index, placing) in round.placings.iter().enumerate() {
            let place = if game.has_sides() {
                index % 2
            } else {
                placing.start
            };
            let (won, played) = tallies.entry(place).or_default();
            (*won, *played) = (*won + u32::from(placing.has_won), *played + 1);
        }
    }
    let fair = if game.has_sides() { 0.5 } else { 0.25 };
    let shares = tallies
        .values()
        .map(|(won, played)| f64::from(*won) / f64::from(*played));
    shares.map(|share| (share - fair).abs()).fold(0.0, f64::max)
}
