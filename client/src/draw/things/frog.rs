//! A frog, in each of its conditions.

use std::f32::consts::PI;

use bevy::color::Mix;
use bevy::math::Vec2;
use bevy::math::curve::{Curve, EaseFunction};
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Condition, Fate, FrogState, PlayerId};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::Tile;

use super::animals::blow_bubbles;
use super::badge;
use super::frogs::Bearing;
use super::ripple::radiate;
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette::{self, player_colour};
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

/// A frog with its legs out just fills a tile.
const SIZE: f32 = 0.95;
/// World units, at the top of a hop.
const HOP_HEIGHT: f32 = 13.0;
const APPEAR_SECONDS: f32 = 0.3;
const DEATH_SECONDS: f32 = 0.9;

#[derive(Clone, Copy)]
pub(super) enum Pose {
    Sit,
    Hop,
    Swim,
}

impl Pose {
    pub(super) fn sprite(self, player: PlayerId) -> &'static str {
        let sprites = match self {
            Self::Sit => ["frog_1_sit", "frog_2_sit", "frog_3_sit", "frog_4_sit"],
            Self::Hop => ["frog_1_hop", "frog_2_hop", "frog_3_hop", "frog_4_hop"],
            Self::Swim => ["frog_1_swim", "frog_2_swim", "frog_3_swim", "frog_4_swim"],
        };
        sprites[palette::livery(player)]
    }
}

pub(super) fn draw(
    canvas: &mut Canvas,
    scene: &GameScene,
    prop: &Prop,
    state: FrogState,
    bearing: &Bearing,
) {
    let frog = Frog {
        at: prop.position,
        state,
        bearing,
    };
    match state.condition {
        Condition::Afoot => frog.draw_afoot(canvas, scene),
        Condition::Skidding => frog.draw_skidding(canvas),
        Condition::Swimming { breath } => frog.draw_swimming(canvas, breath),
        Condition::Dead(fate) => frog.draw_dead(canvas, fate),
        Condition::Away | Condition::Dazed { .. } | Condition::Skimming => return,
    }
    if scene.players.len() > 1 && bearing.is_alive() {
        badge::draw_number(canvas, prop.position, state.player);
    }
}

struct Frog<'a> {
    at: Vec2,
    state: FrogState,
    bearing: &'a Bearing,
}

impl Frog<'_> {
    fn posed(&self, pose: Pose) -> Stamp {
        Stamp::new(pose.sprite(self.state.player), self.at)
            .heading(self.bearing.heading)
            .scaled(SIZE)
    }

    fn draw_afoot(&self, canvas: &mut Canvas, scene: &GameScene) {
        let (stamp, height) = match self.state.gait.hop {
            Some(hop) => {
                let flown =
                    ((f32::from(hop.elapsed) + scene.now.fraction) / f32::from(HOP_TICKS)).min(1.0);
                let arc = (flown * PI).sin();
                (
                    self.posed(Pose::Hop)
                        .stretched(1.0 + 0.34 * arc, 1.0 + 0.06 * arc),
                    HOP_HEIGHT * arc,
                )
            }
            None => (self.sitting(canvas.seconds), 0.0),
        };
        let appearing = (self.bearing.since_change / APPEAR_SECONDS).min(1.0);
        let stamp = stamp
            .scaled(EaseFunction::BackOut.sample_clamped(appearing))
            .bleached(1.0 - appearing);
        canvas.shadow(
            Layer::Shadows,
            stamp.faded(1.0 - 0.02 * height),
            3.5 + height,
        );
        let stamp = stamp.moved(Vec2::Y * 0.3 * height);
        if scene
            .seats
            .iter()
            .any(|seat| canvas.view.seats.contains(seat.seat) && seat.player == self.state.player)
        {
            // A halo, so that a green frog is not lost on the grass.
            for size in [1.1, 1.22] {
                canvas.silhouette(Layer::Frogs, stamp.scaled(size).tinted(palette::CREAM));
            }
        }
        canvas.stamp(Layer::Frogs, stamp);
        if height == 0.0 && scene.map.ground(Tile::containing(self.at)).has_tall_grass() {
            for (sprite, x) in [("tall_grass_1", -10.0), ("tall_grass_2", 10.0)] {
                canvas.stamp(
                    Layer::Cover,
                    Stamp::new(sprite, self.at + Vec2::new(x, -8.0))
                        .scaled(0.9)
                        .swaying(1.0),
                );
            }
        }
    }

    /// It breathes, wobbles after a landing or a stomp, and spreads its feet while braced.
    fn sitting(&self, seconds: f32) -> Stamp {
        let wobble = |since: f32| (-11.0 * since).exp() * (26.0 * since).cos();
        let squash = 0.2 * wobble(self.bearing.since_landing)
            + 0.022 * (seconds * 3.2 + f32::from(self.state.player.0)).sin();
        let stomp = 1.0 + 0.35 * wobble(self.bearing.since_stomp);
        let strain = if self.state.gait.strain.is_some() {
            0.05 * (seconds * 40.0).sin()
        } else {
            0.0
        };
        let brace = if self.state.gait.braced { 0.08 } else { 0.0 };
        self.posed(Pose::Sit)
            .stretched(1.0 - squash - brace, 1.0 + squash + brace)
            .scaled(stomp)
            .turned(strain)
    }

    fn draw_skidding(&self, canvas: &mut Canvas) {
        let judder = (canvas.seconds * 45.0).sin();
        let stamp = self
            .posed(Pose::Hop)
            .stretched(1.14, 0.92)
            .turned(0.05 * judder);
        for side in [-9.0, 9.0] {
            let skid = Stamp::new(
                "skid",
                self.at
                    + stamp
                        .heading
                        .rotate(Vec2::new(-30.0 + judder * side / 4.0, side)),
            );
            canvas.stamp(
                Layer::Shadows,
                skid.heading(stamp.heading).tinted(palette::DUST).faded(0.8),
            );
        }
        canvas.shadow(Layer::Shadows, stamp, 4.0);
        canvas.stamp(Layer::Frogs, stamp);
    }

    fn draw_swimming(&self, canvas: &mut Canvas, breath: u8) {
        let air = f32::from(breath) / f32::from(u8::MAX);
        let kick = (canvas.seconds * 17.0).sin();
        let stamp = self
            .posed(if kick > 0.0 { Pose::Swim } else { Pose::Hop })
            .turned(0.1 * (canvas.seconds * 8.5).sin());
        canvas.silhouette(
            Layer::Collars,
            stamp.scaled(1.1).tinted(palette::SPRAY).faded(0.7 * air),
        );
        canvas.stamp(Layer::Frogs, stamp.sunk(0.55 - 0.35 * air));
        radiate(
            canvas,
            Layer::Collars,
            Stamp::new("ring", self.at).scaled(0.6),
        );
        badge::draw_breath(canvas, self.at, air);
    }

    fn draw_dead(&self, canvas: &mut Canvas, fate: Fate) {
        let gone = (self.bearing.since_change / DEATH_SECONDS).min(1.0);
        let opacity = 1.0 - gone.powi(4);
        match fate {
            Fate::Drowned | Fate::SweptAway => {
                canvas.stamp(
                    Layer::Collars,
                    self.posed(Pose::Swim)
                        .turned(2.5 * gone)
                        .sunk(0.5 + 0.5 * gone)
                        .scaled(1.0 - 0.4 * gone)
                        .faded(opacity),
                );
                if gone < 1.0 {
                    blow_bubbles(canvas, self.at, Scatter::of(self.state.player));
                }
            }
            Fate::Bitten => canvas.stamp(
                Layer::Frogs,
                self.posed(Pose::Swim)
                    .turned(9.0 * gone)
                    .scaled((1.0 - 2.5 * gone).max(0.0)),
            ),
            Fate::RunOver | Fate::Crashed | Fate::OutOfTime => {
                let splat = 1.0 + 0.2 * EaseFunction::BackOut.sample_clamped(gone * 6.0);
                let colour = player_colour(self.state.player)
                    .to_srgba()
                    .mix(&palette::WHITE, 0.15);
                let flat = Stamp {
                    sprite: "frog_flat",
                    ..self.posed(Pose::Sit)
                };
                canvas.stamp(
                    Layer::Things,
                    flat.scaled(splat).tinted(colour).faded(opacity),
                );
            }
        }
    }
}
