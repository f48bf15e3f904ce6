//! Heist: it hauls whatever pays best for the time, helps with heavy loads, and robs rivals.

use bevy::math::Vec2;
use tugpond_shared::aim::TONGUE_REACH;
use tugpond_shared::party::{Ring, nugget_worth};
use tugpond_shared::state::{Density, PropId, ThingState};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::{TILE, Ticks, Tile};

use super::duel;
use super::hands::{Intent, TongueUse};
use super::paths::Footing;
use super::view::{Figure, View};

/// One frog tows a nugget at about this many tiles a second, divided by its density.
const TOWING_POWER: f32 = 230.0;
/// World units from which it likes to stick. A longer tongue is cut sooner.
const SHORT_SHOT: f32 = 2.1 * TILE;
/// How much longer a gap in the traffic must be, for a tongue to get across too.
const TRAILING_TIME: Ticks = Ticks::from_seconds(0.5);
/// World units a second below which a load is stuck, and the share of whims in which it then gives up.
const STUCK_SPEED: f32 = 0.1 * TILE;
const IMPATIENCE: f32 = 0.3;

pub(super) fn decide(view: &View) -> Intent {
    let at = view.me.at;
    let ponds = (view.things()).filter(|it| {
        view.side
            .is_some_and(|side| it.state == ThingState::TeamPond(side))
    });
    let Some(home) =
        (ponds.map(|pond| pond.position)).min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
    else {
        return Intent::default();
    };
    if let Some(escape) = view
        .mind_traffic(None, Ticks(0))
        .filter(|_| view.me.state.gait.strain.is_some())
    {
        return Intent::hop(Some(escape));
    }
    let is_in_the_way =
        |rival: &Figure| rival.state.tongue.is_some() || view.me.state.tongue.is_some();
    let can_bump =
        (view.prey()).any(|rival| rival.at.distance(at) <= Ring::CLOSE && is_in_the_way(rival));
    if can_bump && view.has_wave && !view.is_careless {
        return Intent::STOMP;
    }
    match view.held() {
        Some(load) if density_of(load).is_some() => haul(view, load, home),
        _ => (duel::follow_up(view).or_else(|| duel::resist(view)))
            .unwrap_or_else(|| fetch(view, home)),
    }
}

fn density_of(thing: &Prop) -> Option<Density> {
    match thing.state {
        ThingState::Nugget { density, .. } => Some(density),
        _ => None,
    }
}

fn haulers(frogs: &[Figure], load: PropId) -> impl Iterator<Item = &Figure> {
    frogs
        .iter()
        .filter(move |frog| frog.state.tongue == Some(load))
}

fn haul(view: &View, load: &Prop, home: Vec2) -> Intent {
    let gait = view.me.state.gait;
    let is_stuck = gait.strain.is_some() && view.velocity(load).length() < STUCK_SPEED;
    let thieves = haulers(&view.rivals, load.handle).count();
    let is_outnumbered = thieves > haulers(&view.mates, load.handle).count() + 1;
    if (is_outnumbered && view.is_cunning())
        || (is_stuck && thieves == 0 && view.fancy(1) < IMPATIENCE)
    {
        return Intent::tongue(TongueUse::LetGo);
    }
    let must_tug = thieves > 0 && view.is_cunning() && view.mind_traffic(None, Ticks(0)).is_none();
    if must_tug || Tile::containing(view.me.at) == Tile::containing(home) {
        return Intent {
            stomp: !gait.braced,
            ..Intent::tongue(TongueUse::Reel)
        };
    }
    let hop = view.head_for(0.0, |place, _| -place.distance(home));
    let linger = if view.is_cunning() {
        TRAILING_TIME
    } else {
        Ticks(0)
    };
    Intent::hop(view.mind_traffic(hop, linger))
}

fn fetch(view: &View, home: Vec2) -> Intent {
    let best = (view.things())
        .filter_map(|nugget| Some((pay_rate(view, nugget, home)?, nugget)))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, nugget)) = best else {
        return Intent::hop(view.mind_traffic(None, Ticks(0)));
    };
    let (at, target) = (view.me.at, nugget.position);
    if let Some(thief) = haulers(&view.rivals, nugget.handle).next()
        && view.is_cunning()
        && view.has_wave
    {
        let is_thief = |rival: &Figure| rival.handle == thief.handle && !rival.state.gait.braced;
        return duel::yank(view, is_thief).unwrap_or_else(|| charge(view, thief));
    }

    let is_in_sight = |place: Vec2| {
        !view
            .paths
            .between(place, target)
            .any(|it| it == Footing::Blocked)
    };
    let hop = view.head_for(1.0, |place, hops| {
        let is_on_road = view.paths.footing_at(place) == Footing::Risky;
        let beyond = (place.distance(target) - SHORT_SHOT).max(0.0) / TILE;
        let is_blind = beyond < 2.0 && !is_in_sight(place);
        -2.0 * beyond
            - 0.2 * hops
            - 0.1 * place.distance(home) / TILE
            - 2.0 * f32::from(is_on_road || is_blind)
    });
    let reach = if hop.is_none() {
        TONGUE_REACH
    } else {
        SHORT_SHOT
    };
    match at.distance(target) <= reach && is_in_sight(at) {
        true => Intent {
            hop: view.mind_traffic(None, Ticks(0)),
            ..Intent::tongue(TongueUse::Stick(target))
        },
        false => Intent::hop(view.mind_traffic(hop, Ticks(0))),
    }
}

/// Makes for a rival, to bump it.
fn charge(view: &View, rival: &Figure) -> Intent {
    let hop = view.head_for(0.5, |place, hops| {
        -(place.distance(rival.at) / TILE - 1.0).abs() - 0.1 * hops
    });
    Intent::hop(view.mind_traffic(hop, Ticks(0)))
}

/// The points a second that going for a nugget would gain its side, or deny the other.
fn pay_rate(view: &View, nugget: &Prop, home: Vec2) -> Option<f32> {
    let density = density_of(nugget)?;
    let (at, target) = (view.me.at, nugget.position);
    let own_speed = 1.0 / view.skill.hop_time.seconds();
    let helpers = haulers(&view.mates, nugget.handle).count() as f32;
    let is_stolen = haulers(&view.rivals, nugget.handle).next().is_some();
    let towing_speed = |frogs: f32| (frogs * TOWING_POWER / f32::from(density.0)).min(own_speed);

    let walk = at.distance(target) / TILE / own_speed;
    let tow = target.distance(home) / TILE / towing_speed(helpers + 1.0);
    let is_claimed = (view.mates.iter())
        .any(|mate| mate.state.tongue.is_none() && mate.at.distance(target) < at.distance(target));
    let share = match helpers > 0.0 {
        _ if is_stolen => 0.8,
        true => 1.0 - towing_speed(helpers) / towing_speed(helpers + 1.0),
        false if is_claimed => 0.7,
        false => 1.0,
    };
    let whim = 1.0 + view.skill.sloppiness * view.fancy(density.0.into());
    Some(f32::from(nugget_worth(density)) * share * whim / (2.0 * walk + tow + 1.5))
}
