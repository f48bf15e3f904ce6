//! One tick of the sandbox: the shared steps, in the order of the server's schedule. Other machines'
//! frogs press nothing new, and there are no waves.

use bevy::math::Vec2;

use super::index::Nearby;
use super::mover::{Mover, Movers};
use super::sandbox::{Sandbox, tongue_id};
use crate::component::{Cargo, Floats, Mass};
use crate::effect::EffectKind;
use crate::highlight::Highlight;
use crate::hop::Footfall;
use crate::input::Input;
use crate::physics::{Flick, Lifelines, Shot, TickEvents, TiedRope, pull_ropes};
use crate::session::predicted_world::Knowledge;
use crate::state::{Condition, FrogState, PropId, ThingId, ThingState};
use crate::surroundings::Surroundings;
use crate::units::{Point, TICK_SECONDS, Ticks, Tile};

/// What a seat does in a tick.
#[derive(Clone, Copy, Default)]
pub(in crate::session) struct Command {
    pub input: Input,
    pub highlight: Option<Highlight>,
}

/// What came of a tick for one seat's frog.
#[derive(Default)]
pub(in crate::session) struct Outcome {
    pub events: TickEvents,
    /// Where it stomped, however soon after the last time.
    pub stomped: Option<Vec2>,
    pub pushed: Option<(PropId, Tile)>,
}

/// A command and an outcome for each seat, and one more for all other frogs.
#[derive(Default)]
struct Seats {
    commands: [Command; 5],
    outcomes: [Outcome; 5],
}

impl Seats {
    fn of(&mut self, frog: &Mover) -> (Command, &mut Outcome) {
        let place = frog
            .seat
            .map_or(self.commands.len() - 1, |seat| seat.index());
        (self.commands[place], &mut self.outcomes[place])
    }
}

type Ropes = Vec<(ThingId, TiedRope)>;
type Phase = fn(&mut Movers, &mut Ropes, &Nearby, &mut Seats);

/// Things see where the others have moved to only after each of these.
const PHASES: [Phase; 4] = [move_bodies, ride, move_frogs, use_tongues];

impl Sandbox {
    pub(super) fn step(&mut self, commands: [Command; 4], knowledge: &Knowledge) -> [Outcome; 4] {
        self.tick = self.tick + Ticks(1);
        let mut seats = Seats::default();
        seats.commands[..commands.len()].copy_from_slice(&commands);
        for phase in PHASES {
            let around = Nearby {
                tick: self.tick,
                map: &self.map,
                index: &self.index,
                knowledge,
            };
            phase(&mut self.movers, &mut self.ropes, &around, &mut seats);
            self.movers
                .iter()
                .for_each(|mover| self.index.update(mover.prop()));
        }
        self.index.run_machines();
        let [outcomes @ .., _] = seats.outcomes;
        outcomes
    }
}

fn move_bodies(movers: &mut Movers, ropes: &mut Ropes, around: &Nearby, _: &mut Seats) {
    let mut tied: Vec<_> = ropes
        .iter_mut()
        .map(|(id, tied)| (Some(*id), tied))
        .collect();
    for untied in pull_ropes(&mut tied, around, movers).into_iter().rev() {
        ropes.remove(untied);
    }
    let mut contacts = Vec::new();
    for mover in movers.iter_mut() {
        let shoved = around.knowledge.shoves.settled(mover.prop(), around.tick);
        if shoved != mover.prop() {
            (mover.position, mover.state, mover.body) =
                (shoved.position, shoved.state, Default::default());
        }
        let Some(mass) = mover.state.get::<Mass>() else {
            mover.position += mover.body.velocity * TICK_SECONDS;
            continue;
        };
        let me = (mover.handle(), mover.position, &mover.state);
        (mover.body).accelerate(
            &mass,
            mover.position,
            mover.state.has::<Floats>(),
            around,
            Vec2::default,
        );
        mover.position = mover
            .body
            .move_and_collide(me, false, around, &mut contacts);
    }
}

fn ride(movers: &mut Movers, _: &mut Ropes, around: &Nearby, _: &mut Seats) {
    for cargo in movers.iter_mut().filter(|mover| mover.state.has::<Cargo>()) {
        let aboard = cargo.body.ride(cargo.position, &mut cargo.offset, around);
        cargo.position = aboard.unwrap_or(cargo.position);
    }
}

fn move_frogs(movers: &mut Movers, ropes: &mut Ropes, around: &Nearby, seats: &mut Seats) {
    if around.move_rules().has_lively_ropes {
        swing(movers, ropes, around, seats);
    }
    let holds: Vec<(PropId, PropId, bool)> = (movers.iter())
        .filter_map(|mover| Some((mover.handle(), mover.frog()?.tongue?, mover.is_reeling())))
        .collect();
    for_each_frog(movers, |mover, frog| {
        let (me, is_reeling) = (mover.handle(), mover.is_reeling());
        let holders = || holds.iter().filter(|(_, held, _)| *held == me);
        let (Command { input, .. }, outcome) = seats.of(mover);

        let is_reeled = is_reeling || holders().any(|(.., is_reeling)| *is_reeling);
        mover
            .yanked
            .feel_ropes(frog, mover.body.pull, is_reeled, around);
        if frog.condition == Condition::Afoot {
            let is_roped = ropes
                .iter()
                .any(|(_, tied)| tied.ends().contains(&Some(me)));
            hop(mover, frog, input, is_roped, around, outcome);
        }

        let friend = holders().next().map(|(friend, ..)| *friend);
        let lifelines = Lifelines::new(me, is_reeling, friend, ropes.iter().map(|(_, tied)| tied));
        let body = (&mover.body, &mut mover.skim);
        if frog
            .step_dragged(
                mover.position,
                input,
                body,
                lifelines,
                around,
                &mut outcome.events,
            )
            .lets_go
        {
            ropes.retain(|(_, tied)| !tied.is_tongue_of(mover.id));
        }
    });
}

fn swing(movers: &mut Movers, ropes: &Ropes, around: &Nearby, seats: &mut Seats) {
    let mut topples = Vec::new();
    for_each_frog(movers, |mover, frog| {
        let (is_reeling, events) = (mover.is_reeling(), &mut seats.of(mover).1.events);
        let me = (mover.id, mover.position, frog, &mut mover.body);
        let ropes = ropes.iter().map(|(id, tied)| (*id, tied));
        topples.extend(mover.skim.drive(me, is_reeling, ropes, around, events));
    });
    for topple in topples {
        if let Some(Mover {
            state: ThingState::Frog(friend),
            body,
            ..
        }) = movers.find_mut(topple.friend)
        {
            topple.apply(friend, body);
        }
    }
}

fn hop(
    mover: &mut Mover,
    frog: &mut FrogState,
    input: Input,
    is_roped: bool,
    around: &Nearby,
    outcome: &mut Outcome,
) {
    let mut point = Point::nearest(mover.position);
    let step = frog.step_afoot(&mut point, input, is_roped, around);
    let at = point.vector();
    mover.position = at;
    step.follow_through(
        frog,
        at,
        (&mut mover.body, &mut mover.skim),
        around,
        &mut outcome.events,
    );
    if let Some(Footfall::Pushed { stone, to }) = step.footfall {
        outcome.pushed = Some((stone, to));
    }
    outcome.stomped = step.stomped.then_some(at);

    // No death is shown on a guess, as are the places of free creatures and of frogs on ropes.
    let is_certain = mover.seat.is_some() && frog.condition == Condition::Afoot;
    let hazard = || {
        around.hazard(at, &frog.gait, |creature| {
            matches!(creature.handle, PropId::Lane(_))
        })
    };
    if let Some(fate) = step.fate.or_else(|| hazard().filter(|_| is_certain)) {
        frog.enter(around.move_rules().knocked_out(fate));
        outcome
            .events
            .effect(EffectKind::Died(fate), at, frog.player);
    }
}

fn use_tongues(movers: &mut Movers, ropes: &mut Ropes, around: &Nearby, seats: &mut Seats) {
    for_each_frog(movers, |mover, frog| {
        flick(mover, frog, ropes, around, seats);
        ropes.retain(|(_, tied)| frog.condition.is_in_play() || !tied.is_tongue_of(mover.id));
        let mut tongue =
            (ropes.iter_mut().map(|(_, tied)| tied)).find(|tied| tied.is_tongue_of(mover.id));
        if let Some(tongue) = tongue.as_mut().filter(|_| mover.button.is_held()) {
            tongue.reel();
        }
        frog.tongue = tongue.and_then(|tongue| tongue.ends()[1]);
    });
}

fn flick(
    mover: &mut Mover,
    frog: &FrogState,
    ropes: &mut Ropes,
    around: &Nearby,
    seats: &mut Seats,
) {
    let Some(seat) = mover.seat else { return };
    let (Command { input, highlight }, Outcome { events, .. }) = seats.of(mover);
    let tongue = ropes
        .iter()
        .position(|(_, tied)| tied.is_tongue_of(mover.id));
    match (
        mover.button.step(input.tongue, tongue.is_some(), frog),
        tongue,
    ) {
        (Some(Flick::LetGo), Some(tongue)) => {
            ropes.remove(tongue);
            events.effect(EffectKind::TongueLetGo, mover.position, frog.player);
        }
        (Some(Flick::Shoot), _) => {
            let target = highlight.and_then(|highlight| highlight.find(around));
            let rope_of = |handle| {
                (ropes.iter()).find_map(|(id, tied)| (PropId::Thing(*id) == handle).then_some(tied))
            };
            if let Shot::Stuck(tied) = Shot::at(
                target,
                (mover.id, mover.position, frog),
                input.aim,
                rope_of,
                events,
            ) {
                ropes.push((tongue_id(seat), *tied));
            }
        }
        _ => {}
    }
}

/// Lends each frog's state to `visit`, and then has its body follow.
fn for_each_frog(movers: &mut Movers, mut visit: impl FnMut(&mut Mover, &mut FrogState)) {
    for mover in movers.iter_mut() {
        if let Some(mut frog) = mover.frog() {
            visit(mover, &mut frog);
            mover.state = ThingState::Frog(frog);
            mover.body.follow(&frog);
        }
    }
}
