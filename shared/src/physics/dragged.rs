//! A frog that is off its feet: skidding on the end of a rope, skimming, or in the water.

use bevy::math::{Rect, Vec2};

use super::swing::PLANING_SPEED;
use super::{Body, PhysicsWorld, Skim, TickEvents, TiedRope};
use crate::component::{Cargo, Carries, Pushable, Sticky};
use crate::effect::EffectKind;
use crate::hop::Hop;
use crate::input::Input;
use crate::state::{Condition, FrogState, PropId, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Direction, Point, TILE, Tile};
use crate::water::Splash;

/// Breath lost in each tick, out of 255: two seconds' worth.
const BREATH_PER_TICK: u8 = 2;
/// World units a second below which a skid is over.
const STANDSTILL: f32 = 0.5 * TILE;
/// Newtons under which a frog that has stopped gets up again.
const SLACK: f32 = 20.0;
/// World units from the edge of what it is reeled to, at which a frog has arrived.
const ARRIVAL: f32 = 17.0;
/// World units that it can scramble from there to somewhere to stand.
const SCRAMBLE: f32 = 1.6 * TILE;

/// The ropes that may save a frog.
pub struct Lifelines<Ropes> {
    me: PropId,
    is_reeling: bool,
    friend: Option<PropId>,
    ropes: Ropes,
}

impl<Ropes> Lifelines<Ropes> {
    /// For the frog `me`. `friend` is a frog whose tongue is on it, and `ropes` are all there are.
    pub fn new(me: PropId, is_reeling: bool, friend: Option<PropId>, ropes: Ropes) -> Self {
        Lifelines {
            me,
            is_reeling,
            friend,
            ropes,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DraggedStep {
    /// It has arrived where it was reeling itself to.
    pub lets_go: bool,
    pub has_drowned: bool,
}

pub(super) fn fall_in(frog: &mut FrogState, at: Vec2, events: &mut TickEvents) {
    frog.enter(Condition::Swimming { breath: u8::MAX });
    events.effect(EffectKind::FellIn, at, frog.player);
    events.splashes.push(Splash::plunge(at));
}

impl FrogState {
    /// Decides what a frog that its body has carried to `at` does next. It leaves alone one that
    /// is on its feet or out of play.
    pub fn step_dragged<'a>(
        &mut self,
        at: Vec2,
        input: Input,
        (body, skim): (&Body, &mut Skim),
        Lifelines {
            me,
            is_reeling,
            friend,
            ropes,
        }: Lifelines<impl IntoIterator<Item = &'a TiedRope>>,
        around: &impl PhysicsWorld,
        events: &mut TickEvents,
    ) -> DraggedStep {
        let (frog, rules) = (self, around.move_rules());
        if !frog.condition.is_in_play() || frog.condition == Condition::Afoot {
            return DraggedStep::default();
        }
        frog.gait.facing = input.hop.unwrap_or(frog.gait.facing);
        let lifeline = (frog.tongue.or(friend)).and_then(|handle| around.prop(handle));
        let is_hauled = is_reeling || body.pull.length() > SLACK;
        let current = around.map().current_at(at).unwrap_or_default();
        let can_plane = rules.has_lively_ropes && body.velocity.distance(current) > PLANING_SPEED;

        let arrived = lifeline.filter(|end| {
            end.get() != Some(Sticky::Line)
                && end.shape().distance(at) < ARRIVAL
                && (is_reeling || frog.tongue.is_none())
        });
        let reeled_in = arrived.and_then(|end| Some((landing_near(at, &end, around)?, end)));
        // Cargo stays on the tongue. Anything else was only the way here.
        let mut step = DraggedStep {
            lets_go: reeled_in
                .is_some_and(|(_, end)| !end.has::<Cargo>() && !end.has::<Pushable>()),
            has_drowned: false,
        };
        let climbed_out = || climb_out(at, input.hop.filter(|_| rules.has_low_banks)?, around);
        let landing = (reeled_in.map(|(landing, _)| landing)).or_else(|| match frog.condition {
            Condition::Skimming if !is_reeling => footing_at(at, around).or_else(climbed_out),
            Condition::Swimming { .. } => climbed_out(),
            _ => None,
        });

        match (frog.condition, around.is_dry(Tile::containing(at))) {
            _ if let Some(landing) = landing => {
                frog.enter(Condition::Afoot);
                frog.gait.hop = Some(Hop {
                    elapsed: 0,
                    stride: Point::nearest(landing - at),
                });
            }
            (Condition::Skidding, false) if is_hauled && around.carrier_under(at).is_some() => {}
            (Condition::Skidding, false) => {
                frog.enter(Condition::Afoot);
                match frog.gait.find_footing(Point::nearest(at), around) {
                    true => {}
                    false if can_plane => {
                        frog.enter(Condition::Skimming);
                        skim.begin(frog, at, around.tick(), events);
                    }
                    false => fall_in(frog, at, events),
                }
            }
            (Condition::Skidding, true) if !is_reeling && body.velocity.length() < STANDSTILL => {
                frog.enter(Condition::Afoot)
            }
            (Condition::Swimming { .. } | Condition::Skimming, true) => {
                frog.enter(Condition::Skidding)
            }
            (Condition::Skimming, false) if !can_plane => fall_in(frog, at, events),
            (Condition::Swimming { breath }, false) => {
                let is_held_up = match rules.has_lively_ropes {
                    true => has_firm_rope(me, ropes, around),
                    false => lifeline.is_some(),
                };
                let breath = match is_held_up {
                    true => Some(breath.saturating_add(BREATH_PER_TICK)),
                    false => breath.checked_sub(BREATH_PER_TICK),
                };
                match breath {
                    Some(breath) => frog.condition = Condition::Swimming { breath },
                    None => step.has_drowned = true,
                }
            }
            _ => {}
        }
        step
    }
}

/// Whether a tongue or a tether joins `swimmer` to anything but another frog in need.
fn has_firm_rope<'a>(
    swimmer: PropId,
    ropes: impl IntoIterator<Item = &'a TiedRope>,
    around: &impl Surroundings,
) -> bool {
    let is_in_need =
        |end: Prop| matches!(end.state, ThingState::Frog(frog) if frog.condition.needs_rescue());
    (ropes.into_iter().flat_map(TiedRope::pulls))
        .filter(|(end, ..)| *end == swimmer)
        .any(|(.., other)| {
            !other
                .and_then(|other| around.prop(other))
                .is_some_and(is_in_need)
        })
}

/// Where a frog that comes down at `point` would stand.
fn footing_at(point: Vec2, around: &impl Surroundings) -> Option<Vec2> {
    let tile = Tile::containing(point);
    if around.is_dry(tile) {
        return around.is_free_land(tile).then(|| tile.centre());
    }
    (around.carrier_under(point)).map(|carrier| carrier.shape().nearest_inside(point, TILE / 2.0))
}

/// Where a frog in the water gets out by hopping in `direction`.
fn climb_out(at: Vec2, direction: Direction, around: &impl Surroundings) -> Option<Vec2> {
    [TILE, TILE / 2.0]
        .into_iter()
        .find_map(|reach| footing_at(at + direction.vector() * reach, around))
}

/// Where a frog at `at` can get to its feet, now that it has reached `end`.
fn landing_near(at: Vec2, end: &Prop, around: &impl Surroundings) -> Option<Vec2> {
    let carrier = Some(*end)
        .filter(Prop::has::<Carries>)
        .or_else(|| around.carrier_under(end.position));
    if let Some(carrier) = carrier {
        return Some(carrier.shape().nearest_inside(at, TILE / 2.0));
    }
    // Land by the far end comes first, or a frog would scramble back to the bank it came from.
    let cost = |place: &Vec2| place.distance(at) + 2.0 * place.distance(end.position);
    Tile::covering(Rect::from_center_half_size(at, Vec2::splat(SCRAMBLE)))
        .filter(|tile| tile.centre().distance(at) <= SCRAMBLE && around.is_free_land(*tile))
        .map(Tile::centre)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
