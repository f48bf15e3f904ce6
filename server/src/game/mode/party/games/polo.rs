//! Wave polo: two sides wash a ball into each other's goals.

use bevy::prelude::*;
use tugpond_shared::component::{Obstacle, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::party::{PartyGame, PartyStage, Side};
use tugpond_shared::state::{PlayerId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TILE, Tick, Ticks, Tile};
use tugpond_shared::water::Splash;

use crate::game::body::Body;
use crate::game::level::Placed;
use crate::game::mode::party::rings::Rings;
use crate::game::mode::party::score::Award;
use crate::game::mode::party::wash::wash;
use crate::game::mode::party::{PartyState, RoundPrepared, add_game_systems};
use crate::game::world::{Now, Outbox, SpatialQuery};

const KICK_OFF_DELAY: Ticks = Ticks::from_seconds(1.5);
/// In sudden death another ball comes this often, up to the limit.
const EXTRA_BALL_INTERVAL: Ticks = Ticks::from_seconds(6.0);
const MAX_BALLS: usize = 5;
/// The share of its speed that a ball keeps in a bounce.
const BOUNCINESS: f32 = 0.8;
/// World units a second below which a bounce makes no sound.
const AUDIBLE_SPEED: f32 = TILE;
/// World units from its centre within which a ball touches a bank, and is lapped away from one.
const TOUCHING: f32 = 14.0;
const LAPPING_REACH: f32 = 0.8 * TILE;
/// Newtons. No frog can get behind a ball that lies against a bank.
const LAPPING_PUSH: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KickOffs>();
    app.add_observer(find_balls);
    add_game_systems(
        app,
        PartyGame::Polo,
        (wash, bounce, note_touches, score_goals, kick_off),
    );
}

#[derive(Component, Default)]
struct Ball {
    /// As it was before this tick's move, which stops a body dead against whatever it meets.
    velocity: Vec2,
    /// The last frog of each side whose wave reached it.
    touched_by: [Option<PlayerId>; 2],
}

#[derive(Resource, Default)]
struct KickOffs {
    /// The level's balls.
    spots: Vec<Placed>,
    due: Vec<(Tick, Placed)>,
}

fn find_balls(
    _: On<RoundPrepared>,
    mut commands: Commands,
    mut kick_offs: ResMut<KickOffs>,
    things: Query<(Entity, &Replicated, &Placed)>,
) {
    *kick_offs = KickOffs::default();
    for (ball, _, spot) in things
        .iter()
        .filter(|(_, state, _)| state.0 == ThingState::Ball)
    {
        commands.entity(ball).insert(Ball::default());
        kick_offs.spots.push(spot.clone());
    }
}

fn bounce(
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    mut balls: Query<(&mut Ball, &mut Body, &Position)>,
) {
    for (mut ball, mut body, &Position(at)) in &mut balls {
        let near = Rect::from_center_half_size(at, Vec2::splat(LAPPING_REACH));
        let banks = Tile::covering(near)
            .filter(|tile| !around.map().ground(*tile).terrain.is_wet())
            .map(|tile| at - at.clamp(tile.rect().min, tile.rect().max));
        let posts = (around.things_with::<Obstacle>(near))
            .map(|post| (at - post.position).normalize_or_zero() * post.shape().distance(at));
        let nearest =
            (banks.chain(posts)).min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        if let Some(gap) = nearest.filter(|gap| gap.length() < LAPPING_REACH) {
            let normal = gap.normalize_or_zero();
            body.force += normal * LAPPING_PUSH;
            let closing = -ball.velocity.dot(normal);
            if gap.length() <= TOUCHING && closing > 0.0 {
                let outwards = body.velocity.dot(normal);
                body.velocity += normal * (closing * BOUNCINESS - outwards).max(0.0);
                if closing > AUDIBLE_SPEED {
                    outbox.effect(EffectKind::Bounced, at - gap, None);
                }
            }
        }
        ball.velocity = body.velocity;
    }
}

fn note_touches(
    now: Res<Now>,
    party: Res<PartyState>,
    rings: Res<Rings>,
    mut balls: Query<(&mut Ball, &Position)>,
) {
    for (mut ball, &Position(at)) in &mut balls {
        for ring in rings.iter() {
            if ring.is_passing(at, **now)
                && let Some(side) = party.status.member(ring.by).and_then(|member| member.side)
            {
                ball.touched_by[side.index()] = Some(ring.by);
            }
        }
    }
}

fn score_goals(
    mut commands: Commands,
    now: Res<Now>,
    mut kick_offs: ResMut<KickOffs>,
    mut outbox: ResMut<Outbox>,
    balls: Query<(Entity, &Ball, &Position, &Placed)>,
    things: Query<(&Replicated, &Position), With<Placed>>,
) {
    for (entity, ball, &Position(at), spot) in &balls {
        let conceding = things.iter().find_map(|(state, centre)| match state.0 {
            ThingState::Net { side, .. } if state.shape(centre.0).distance(at) < 0.0 => Some(side),
            _ => None,
        });
        let Some(side) = conceding.map(Side::other) else {
            continue;
        };
        commands.entity(entity).despawn();
        kick_offs.due.push((**now + KICK_OFF_DELAY, spot.clone()));
        outbox.splashes.push(Splash::plunge(at));
        commands.trigger(Award {
            scorers: ball.touched_by[side.index()].into_iter().collect(),
            side: Some(side),
            points: 1,
            at,
        });
    }
}

fn kick_off(
    mut commands: Commands,
    now: Res<Now>,
    party: Res<PartyState>,
    mut kick_offs: ResMut<KickOffs>,
    mut outbox: ResMut<Outbox>,
    balls: Query<&Ball>,
) {
    let KickOffs { spots, due } = &mut *kick_offs;
    let (elapsed, count) = (now.since(party.status.since), balls.count() + due.len());
    if party.status.stage == PartyStage::SuddenDeath
        && elapsed.0.is_multiple_of(EXTRA_BALL_INTERVAL.0)
        && count < MAX_BALLS
    {
        due.extend(
            spots
                .iter()
                .cycle()
                .nth(count)
                .map(|spot| (**now, spot.clone())),
        );
    }
    for (_, spot) in due.extract_if(.., |(when, _)| *when <= **now) {
        if let Some((position, state)) = spot.0.appearance() {
            let ball = spot.spawn(&mut commands, position, state);
            commands.entity(ball).insert(Ball::default());
            outbox.effect(EffectKind::Spawned, position, None);
        }
    }
}
