//! Pad sumo: it yanks rivals that are loose, washes those that are braced, and keeps water from its back.

use bevy::math::Vec2;
use tugpond_shared::party::Ring;
use tugpond_shared::units::{Direction, TILE, Ticks};

use super::duel::{self, next_wave};
use super::hands::{Intent, TongueUse};
use super::paths::Footing;
use super::view::{Figure, View};

/// Worths of a place: for a rival that can be hit from it, for one that can hit it, for each hop
/// on the way, and for each tile that it lies beyond a wave's reach of the nearest rival.
const OPENING: f32 = 1.0;
const EXPOSURE: f32 = 0.7;
const HOP: f32 = 0.12;
const ALOOFNESS: f32 = 0.25;

pub(super) fn decide(view: &View) -> Intent {
    let (at, is_braced) = (view.me.at, view.me.state.gait.braced);
    let threat = next_wave(view, at).filter(|_| !view.is_careless);
    let is_sinking =
        view.paths.footing_at(at) != Footing::Firm && view.me.state.gait.ride.is_none();
    let must_dodge = duel::must_dodge(view);
    if must_dodge || is_sinking {
        return Intent {
            hop: if is_sinking {
                find_a_place(view)
            } else {
                dodge(view)
            },
            stomp: false,
            tongue: TongueUse::LetGo,
        };
    }
    let may_brace = is_braced || threat.is_none();
    (duel::follow_up(view).or_else(|| duel::resist(view)))
        .or_else(|| attack(view).filter(|_| may_brace))
        .unwrap_or_else(|| Intent::hop(find_a_place(view)))
}

fn attack(view: &View) -> Option<Intent> {
    let at = view.me.at;
    let can_wash = |rival: &Figure| would_wash(view, at, rival.at, rival.state.gait.braced);
    // A rival that is held cannot hop out of a wave's way without being pulled over.
    let can_pin = |rival: &Figure| !view.has_wave && view.is_cunning() && can_wash(rival);
    (view.has_wave && view.prey().any(can_wash))
        .then_some(Intent::STOMP)
        .or_else(|| duel::yank(view, |rival| !rival.state.gait.braced || can_pin(rival)))
}

/// Whether a stomp at `from` would throw a frog at `at` into the water.
fn would_wash(view: &View, from: Vec2, at: Vec2, is_braced: bool) -> bool {
    let (reach, tiles) = if is_braced {
        (Ring::REACH, 2.0)
    } else {
        (Ring::CLOSE, 1.0)
    };
    let landing = at + (at - from).normalize_or_zero() * tiles * TILE;
    from.distance(at) <= reach && view.paths.footing_at(landing) == Footing::Water
}

/// Best is a hop over the crest, or out of its reach, after which it can brace again at once.
fn dodge(view: &View) -> Option<Direction> {
    let landing = |way: Direction| view.me.at + way.vector() * TILE;
    let worth = |way: Direction| {
        let is_clear = next_wave(view, landing(way)).is_none();
        worth_of(view, landing(way)) + f32::from(is_clear) + 0.1 * view.fancy(way as u64)
    };
    (Direction::ALL.into_iter())
        .filter(|way| {
            matches!(
                view.paths.footing_at(landing(*way)),
                Footing::Firm | Footing::Afloat
            )
        })
        .max_by(|a, b| worth(*a).total_cmp(&worth(*b)))
}

fn find_a_place(view: &View) -> Option<Direction> {
    let hop = view.head_for(1.5, |place, hops| worth_of(view, place) - hops * HOP);
    view.mind_traffic(hop, Ticks(0))
}

fn worth_of(view: &View, place: Vec2) -> f32 {
    let nearest = view.prey().next().or(view.rivals.first());
    let distance = nearest.map_or(0.0, |rival| rival.at.distance(place));
    if distance > 2.0 * Ring::REACH {
        return -ALOOFNESS * (distance - Ring::REACH) / TILE;
    }
    let has_opening = view.prey().take(2).any(|rival| {
        let is_braced = rival.state.gait.braced;
        would_wash(view, place, rival.at, is_braced)
            || (!is_braced && duel::is_exposed(view, place, rival))
    });
    let is_exposed =
        (view.rivals.iter().take(2)).any(|rival| would_wash(view, rival.at, place, true));
    let is_on_top = nearest.is_some() && distance < TILE / 2.0;
    OPENING * f32::from(has_opening)
        - EXPOSURE * f32::from(is_exposed || is_on_top)
        - ALOOFNESS * ((distance - Ring::REACH) / TILE).max(0.0)
}
