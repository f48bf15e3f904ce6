//! Bots really play.

use std::sync::Arc;

use tugpond_server::bots::{Bot, Habit};
use tugpond_server::game::{GameSetup, Program};
use tugpond_server::save::SavedWorld;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::input::Input;
use tugpond_shared::link::Conditions;
use tugpond_shared::session::LandscapeCache;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{TICK_DURATION, TILE, Ticks};
use tugpond_shared::wilds::{DepositCount, START, Seed};
use tugpond_tests::stepper::{Stepper, game_of};

const BOTS: u64 = 6;
const SECONDS: f32 = 30.0;

/// The server after some bots have played on it, and all that happened there.
fn after_playing(program: Program, habit: Habit) -> (Stepper, Vec<EffectKind>) {
    let mut stepper = Stepper::playing(GameSetup {
        unattended: true,
        ..GameSetup::new(program)
    });
    let landscapes = LandscapeCache::default();
    let mut bots: Vec<Bot> = (0..BOTS)
        .map(|seed| Bot::sharing(stepper.dial(Conditions::PERFECT), seed, habit, &landscapes))
        .collect();
    let mut effects = Vec::new();
    for _ in 0..Ticks::from_seconds(SECONDS).0 {
        stepper.step();
        effects.extend(stepper.game().effects().iter().map(|effect| effect.kind));
        bots.iter_mut().for_each(|bot| bot.update(TICK_DURATION));
    }
    (stepper, effects)
}

fn wilds() -> Program {
    Program::Wilds(Arc::new(SavedWorld::generate(
        Seed(1),
        DepositCount::default(),
    )))
}

fn mean_tiles_from_the_start(stepper: &Stepper) -> f32 {
    let frogs = stepper
        .server
        .players()
        .filter_map(|player| stepper.game().player(player.id));
    frogs
        .map(|frog| frog.position.distance(START.centre()) / TILE)
        .sum::<f32>()
        / BOTS as f32
}

#[test]
fn in_the_wilds_they_spread_out_and_use_all_three_verbs_at_their_rates() {
    let (stepper, effects) = after_playing(wilds(), Habit::Roams);
    let rate = |is_it: fn(&&EffectKind) -> bool| {
        effects.iter().filter(is_it).count() as f32 / (BOTS as f32 * SECONDS)
    };
    let rates = [
        rate(|kind| matches!(kind, EffectKind::Hop)) / 3.0,
        rate(|kind| matches!(kind, EffectKind::Stomp)) * 3.0,
        rate(|kind| {
            matches!(
                kind,
                EffectKind::TongueStuck | EffectKind::TongueMissed(_) | EffectKind::Dug
            )
        }) * 5.0,
    ];
    assert!(
        rates.iter().all(|share| (0.9..1.2).contains(share)),
        "{rates:?}"
    );
    assert!(mean_tiles_from_the_start(&stepper) > 30.0);
}

#[test]
fn those_that_stay_keep_to_one_screen() {
    let (stepper, _) = after_playing(wilds(), Habit::Stays);
    assert!(mean_tiles_from_the_start(&stepper) < 7.0);
}

#[test]
fn in_arcade_they_get_across() {
    let (_, effects) = after_playing(Program::Arcade, Habit::Roams);
    assert!(
        effects
            .iter()
            .filter(|kind| **kind == EffectKind::BayFilled)
            .count()
            >= 5
    );
}

#[test]
fn a_bot_does_not_hang_on_to_a_post_in_deep_water_until_it_counts_as_idle() {
    let mut stepper = Stepper::playing(game_of(
        r#"
version = 1
map = '''
~~~~~
~~~~~
~~~~~
~~~~~
.....
'''
objects = [
    { kind = "start", at = [2, 0] },
    { kind = "post", at = [2, 3] },
    { kind = "bay", at = [4, 0] },
]
"#,
    ));
    let bot = stepper.join_local(1);
    let is_swimming = |stepper: &Stepper| {
        let frog = stepper.game().thing(stepper.player(bot).frog).unwrap();
        matches!(frog.state, ThingState::Frog(frog) if frog.condition.needs_rescue())
    };
    stepper.run(1.0);
    let reel = Input {
        tongue: true,
        ..Input::default()
    };
    stepper[bot].pilot = Box::new(move |_| Some(reel));
    stepper.run(3.0);
    stepper[bot].autoplay(1, Habit::Stays);
    stepper.run(5.0);
    assert!(is_swimming(&stepper));
    stepper.run_until(15.0, "it lets go", |stepper| !is_swimming(stepper));
}
