//! While none of a level's goals is in a player's view, a sign near its edge points to the nearest.

use bevy::math::{Rect, Vec2};
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::state::ThingState;
use tugpond_shared::status::Phase;

use crate::base::mode_traits::{ModeTraits, Scoring};
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::stamp::Stamp;

/// How far inside the view the sign stays, as shares of its shorter side. The HUD has the top.
const INSET: f32 = 0.06;
const TOP_INSET: f32 = 0.26;
/// The sign has its natural size in a view with this many world units along its shorter side.
const NATURAL_SPAN: f32 = 600.0;

/// A sprite, and the scale at which it fits on the sign.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Icon(&'static str, f32);

const BAY: Icon = Icon("bay", 0.58);
const NUGGET: Icon = Icon("nugget_3", 0.74);
const HOME: Icon = Icon("home_pond", 0.21);

pub(super) fn draw(canvas: &mut Canvas, scene: &GameScene) {
    let Some(seat) = canvas.view.seats.iter().find_map(|seat| scene.seat(seat)) else {
        return;
    };
    let Some((goal, Icon(sprite, scale))) = unseen_goal(scene, seat, canvas.area) else {
        return;
    };
    let span = canvas.area.size().min_element();
    let mut room = canvas.area.inflate(-INSET * span);
    room.max.y -= (TOP_INSET - INSET) * span;
    let at = goal.max(room.min).min(room.max);
    let (heading, size) = ((goal - at).normalize_or(Vec2::Y), span / NATURAL_SPAN);
    let at = at + heading * 2.0 * size * (canvas.seconds * 4.0).sin();
    let sign = Stamp::new("signpost", at).heading(heading).scaled(size);
    canvas.shadow(Layer::Air, sign, 5.0);
    canvas.stamp(Layer::Air, sign);
    canvas.stamp(Layer::Air, Stamp::new(sprite, at).scaled(scale * size));
}

/// The place and picture of the nearest goal, unless some goal is in `view` already.
fn unseen_goal(scene: &GameScene, seat: &SeatView, view: Rect) -> Option<(Vec2, Icon)> {
    let (team, mode) = (scene.team, ModeTraits::of(scene.mode));
    if !mode.has_levels() || team.phase != Phase::Playing {
        return None;
    }
    let is_towing = scene.is_towing(seat);
    let must_all_get_home = mode.scoring == Scoring::Medals;
    let is_homeward = is_towing || (must_all_get_home && team.nuggets.is_met());
    let goals = scene.props.iter().filter_map(|prop| {
        let icon = match prop.state {
            ThingState::HomePond if is_homeward => HOME,
            ThingState::Nugget { .. } if !is_towing && !team.nuggets.is_met() => NUGGET,
            ThingState::Bay { filled_by: None } if !is_towing && !team.bays.is_met() => BAY,
            _ => return None,
        };
        Some((prop.position, icon))
    });
    let distance = |(goal, _): &(Vec2, _)| goal.distance(seat.position);
    let is_any_seen = goals.clone().any(|(goal, _)| view.contains(goal));
    goals
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .filter(|_| !is_any_seen)
}

#[cfg(test)]
mod tests {
    use tugpond_shared::message::Seat;
    use tugpond_shared::state::{PlayerId, PropId, ThingId};
    use tugpond_shared::status::Mode;
    use tugpond_shared::surroundings::Prop;

    use super::*;

    #[test]
    fn the_sign_points_to_the_nearest_empty_bay_until_one_is_in_view() {
        let mut scene = crate::draw::tests::world();
        (scene.mode, scene.team.phase, scene.team.bays.needed) =
            (Mode::Campaign, Phase::Playing, 3);
        let bay = |y, filled_by| Prop {
            handle: PropId::Thing(ThingId(1)),
            position: Vec2::new(0.0, y),
            state: ThingState::Bay { filled_by },
        };
        scene.props = vec![
            bay(900.0, None),
            bay(50.0, Some(PlayerId(0))),
            bay(700.0, None),
        ];
        let seat = SeatView {
            seat: Seat::ALL[0],
            player: PlayerId(0),
            frog: PropId::Thing(ThingId(0)),
            position: Vec2::ZERO,
            status: Default::default(),
            target: None,
        };
        let within =
            |reach: f32| unseen_goal(&scene, &seat, Rect::new(-reach, -reach, reach, reach));
        assert_eq!(within(300.0), Some((Vec2::new(0.0, 700.0), BAY)));
        assert_eq!(within(800.0), None);

        let atlas = crate::draw::tests::atlas();
        for Icon(sprite, _) in [BAY, NUGGET, HOME] {
            assert!(atlas.get(sprite).is_some());
        }
    }
}
