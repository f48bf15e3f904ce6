//! Tongue against brace, and brace against wave.

use bevy::math::Vec2;
use tugpond_shared::aim::TONGUE_REACH;
use tugpond_shared::party::Ring;
use tugpond_shared::state::Condition;
use tugpond_shared::units::Ticks;

use super::hands::{Intent, TongueUse};
use super::paths::Footing;
use super::view::{Figure, View};

/// Braces against a rival's tongue.
pub(super) fn resist(view: &View) -> Option<Intent> {
    let is_held = (view.rivals.iter()).any(|rival| rival.state.tongue == Some(view.me.handle));
    (is_held && !view.me.state.gait.braced && !view.is_careless).then_some(Intent::STOMP)
}

/// With its tongue on anything: reels in a rival while that is of use, and lets go of the rest.
pub(super) fn follow_up(view: &View) -> Option<Intent> {
    let held = view.me.state.tongue?;
    let is_of_use = (view.prey()).any(|rival| {
        rival.handle == held
            && (is_exposed(view, view.me.at, rival) || rival.state.condition != Condition::Afoot)
    });
    Some(match is_of_use {
        true => Intent {
            stomp: !view.me.state.gait.braced,
            ..Intent::tongue(TongueUse::Reel)
        },
        false => Intent::tongue(TongueUse::LetGo),
    })
}

/// Braces, and then yanks the first exposed rival that `is_wanted`.
pub(super) fn yank(view: &View, is_wanted: impl Fn(&Figure) -> bool) -> Option<Intent> {
    let rival =
        (view.prey()).find(|rival| is_wanted(rival) && is_exposed(view, view.me.at, rival))?;
    Some(match view.me.state.gait.braced {
        true => Intent::tongue(TongueUse::Yank(rival.at)),
        false => Intent::STOMP,
    })
}

/// Whether a pull from `from` would drag the rival into water.
pub(super) fn is_exposed(view: &View, from: Vec2, rival: &Figure) -> bool {
    let has = |footing: Footing| view.paths.between(from, rival.at).any(|it| it == footing);
    from.distance(rival.at) <= TONGUE_REACH && has(Footing::Water) && !has(Footing::Blocked)
}

/// How soon a rival's wave will pass `at`.
pub(super) fn next_wave(view: &View, at: Vec2) -> Option<Ticks> {
    let coming = (view.rings.iter().filter(|ring| view.is_rival(ring.by))).filter_map(|ring| {
        let distance = ring.centre.distance(at);
        let arrival = ring.began + Ring::travel_time(distance);
        (distance <= Ring::REACH && view.now <= arrival + Ticks(3)).then(|| arrival.since(view.now))
    });
    coming.min()
}

/// Whether it is braced, and has seen a wave that is about to throw it.
pub(super) fn must_dodge(view: &View) -> bool {
    let is_soon = |wait: Ticks| wait.0 <= 3 * view.skill.glance.0 + 6;
    view.me.state.gait.braced
        && !view.is_careless
        && next_wave(view, view.me.at).is_some_and(is_soon)
}
