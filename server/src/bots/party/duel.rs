//! Tongue against brace, as it is in every game.

use bevy::math::Vec2;
use tugpond_shared::aim::TONGUE_REACH;
use tugpond_shared::state::Condition;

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
