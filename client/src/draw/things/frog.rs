//! A frog, in each of its conditions.

use std::f32::consts::{PI, TAU};

use bevy::color::Mix;
use bevy::math::Vec2;
use bevy::math::curve::{Curve, EaseFunction};
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::outfit::Hat;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::{Condition, Fate, FrogState};
use tugpond_shared::surroundings::Prop;
use tugpond_shared::units::Tile;

use super::animals::blow_bubbles;
use super::animation::{Animation, FrogAnimations};
use super::ripple::radiate;
use super::{gauge, signs};
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::outfit::{self, Skin};
use crate::draw::palette;
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

/// A frog with its legs out just fills a tile.
const SIZE: f32 = 0.95;
/// World units, at the top of a hop.
const HOP_HEIGHT: f32 = 13.0;
/// Frogs that share a tile sit this many world units off its middle, and this much smaller.
const CROWDED_OFFSET: f32 = 12.0;
const CROWDED_SHRINK: f32 = 0.2;
const APPEAR_SECONDS: f32 = 0.3;
const DEATH_SECONDS: f32 = 0.9;

pub(super) fn draw(
    canvas: &mut Canvas,
    scene: &GameScene,
    prop: &Prop,
    state: FrogState,
    animations: &FrogAnimations,
) {
    let (animation, worn) = (
        animations.get_or_new(state),
        animations.outfit(state.player),
    );
    let frog = Frog {
        at: prop.position + animation.aside * CROWDED_OFFSET,
        state,
        animation,
        skin: Skin::of(worn.colour),
        hat: worn.hat,
    };
    match state.condition {
        Condition::Afoot => frog.draw_afoot(canvas, scene),
        Condition::Skidding => frog.draw_skidding(canvas),
        Condition::Skimming => frog.draw_skimming(canvas),
        Condition::Swimming { breath } => frog.draw_swimming(canvas, breath),
        Condition::Dazed { left } => frog.draw_dazed(canvas, scene, left),
        Condition::Dead(fate) => frog.draw_dead(canvas, fate),
        Condition::Away => return,
    }
    match animations.contestant(state.player) {
        _ if !animation.is_alive() => {}
        Some(contestant) => contestant.draw(canvas, scene, frog.at, frog.skin.fill),
        None if scene.players.len() > 1 => {
            signs::draw_number(canvas, frog.at, state.player, frog.skin.fill)
        }
        None => {}
    }
}

/// The hat stays upright, just behind the eyes, whichever way the frog in `body` faces.
pub(super) fn draw_hat(canvas: &mut Canvas, body: Stamp, hat: Hat) {
    if let Some(sprite) = outfit::hat(hat) {
        let size = body.scale.x.midpoint(body.scale.y);
        let offset = body.heading * Vec2::new(-3.5, -5.0) + Vec2::Y * 4.5;
        let hat = Stamp::new(sprite, body.at + offset * size).scaled(0.86 * size);
        canvas.stamp(Layer::Frogs, hat.turned(0.2 * body.heading.x));
    }
}

struct Frog {
    at: Vec2,
    state: FrogState,
    animation: Animation,
    skin: Skin,
    hat: Hat,
}

impl Frog {
    fn posed(&self, sprite: &'static str) -> Stamp {
        Stamp::new(sprite, self.at)
            .heading(self.animation.heading)
            .scaled(SIZE * (1.0 - CROWDED_SHRINK * self.animation.aside.length()))
    }

    fn draw_dressed(&self, canvas: &mut Canvas, body: Stamp) {
        canvas.stamp(Layer::Frogs, body);
        draw_hat(canvas, body, self.hat);
    }

    fn draw_afoot(&self, canvas: &mut Canvas, scene: &GameScene) {
        let (stamp, height) = match self.state.gait.hop {
            Some(hop) => {
                let flown =
                    ((f32::from(hop.elapsed) + scene.now.fraction) / f32::from(HOP_TICKS)).min(1.0);
                let arc = (flown * PI).sin();
                (
                    self.posed(self.skin.hop)
                        .stretched(1.0 + 0.34 * arc, 1.0 + 0.06 * arc),
                    HOP_HEIGHT * arc,
                )
            }
            None => (self.sitting(canvas.seconds), 0.0),
        };
        let appearing = (self.animation.since_change / APPEAR_SECONDS).min(1.0);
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
        self.draw_dressed(canvas, stamp);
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
        let squash = 0.2 * wobble(self.animation.since_landing)
            + 0.022 * (seconds * 3.2 + f32::from(self.state.player.0)).sin();
        let stomp = 1.0 + 0.35 * wobble(self.animation.since_stomp);
        let strain = if self.state.gait.strain.is_some() {
            0.05 * (seconds * 40.0).sin()
        } else {
            0.0
        };
        let brace = if self.state.gait.braced { 0.08 } else { 0.0 };
        self.posed(self.skin.sit)
            .stretched(1.0 - squash - brace, 1.0 + squash + brace)
            .scaled(stomp)
            .turned(strain)
    }

    fn draw_skidding(&self, canvas: &mut Canvas) {
        let judder = (canvas.seconds * 45.0).sin();
        let stamp = self
            .posed(self.skin.hop)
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
        self.draw_dressed(canvas, stamp);
    }

    fn draw_skimming(&self, canvas: &mut Canvas) {
        let flutter = (canvas.seconds * 38.0).sin();
        let spray = self.posed("spray").moved(self.animation.heading * -4.0);
        let spray = spray.bright().stretched(1.35, 1.0 + 0.1 * flutter);
        canvas.stamp(Layer::Collars, spray);
        let body = self.posed(self.skin.hop).stretched(1.2, 0.9);
        canvas.shadow(Layer::Shadows, body, 6.0);
        self.draw_dressed(canvas, body.turned(0.03 * flutter));
    }

    /// It lies sprawled under a wheel of stars, inside a gauge of the time left to rescue it.
    fn draw_dazed(&self, canvas: &mut Canvas, scene: &GameScene, left: u8) {
        let seconds = canvas.seconds;
        let body = (self.posed(self.skin.swim)).turned(0.5 + 0.15 * (seconds * 2.5).sin());
        if scene.map.terrain_at(self.at).is_wet() {
            canvas.silhouette(Layer::Collars, body.scaled(1.15).tinted(palette::SPRAY));
        }
        let time_left = f32::from(left) / f32::from(u8::MAX);
        gauge::draw(
            canvas,
            Layer::Shadows,
            self.at,
            27.0,
            time_left,
            self.skin.fill,
        );
        self.draw_dressed(canvas, body);
        for side in [-1.0, 1.0] {
            let place = body
                .heading
                .rotate(Vec2::new(10.2, 6.4 * side) * body.scale);
            let eye = Stamp::new("dazed_eye", self.at + place);
            canvas.stamp(Layer::Frogs, eye.turned(8.0 * seconds * side));
        }
        for third in [0.0, 1.0, 2.0] {
            let orbit = Vec2::from_angle(4.0 * seconds + third * TAU / 3.0);
            let place = Vec2::Y * 19.0 + orbit * Vec2::new(16.0, 6.0);
            let star = Stamp::new("dazed_star", self.at + place).scaled(0.9 - 0.2 * orbit.y);
            canvas.stamp(Layer::Air, star.turned(3.0 * seconds));
        }
    }

    fn draw_swimming(&self, canvas: &mut Canvas, breath: u8) {
        let air = f32::from(breath) / f32::from(u8::MAX);
        let kick = (canvas.seconds * 17.0).sin();
        let stamp = self
            .posed(if kick > 0.0 {
                self.skin.swim
            } else {
                self.skin.hop
            })
            .turned(0.1 * (canvas.seconds * 8.5).sin());
        canvas.silhouette(
            Layer::Collars,
            stamp.scaled(1.1).tinted(palette::SPRAY).faded(0.7 * air),
        );
        self.draw_dressed(canvas, stamp.sunk(0.55 - 0.35 * air));
        radiate(
            canvas,
            Layer::Collars,
            Stamp::new("ring", self.at).scaled(0.6),
        );
        signs::draw_breath(canvas, self.at, air);
    }

    fn draw_dead(&self, canvas: &mut Canvas, fate: Fate) {
        let gone = (self.animation.since_change / DEATH_SECONDS).min(1.0);
        let opacity = 1.0 - gone.powi(4);
        match fate {
            Fate::Drowned | Fate::SweptAway => {
                canvas.stamp(
                    Layer::Collars,
                    self.posed(self.skin.swim)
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
                self.posed(self.skin.swim)
                    .turned(9.0 * gone)
                    .scaled((1.0 - 2.5 * gone).max(0.0)),
            ),
            Fate::RunOver | Fate::Crashed | Fate::OutOfTime => {
                let splat = 1.0 + 0.2 * EaseFunction::BackOut.sample_clamped(gone * 6.0);
                let colour = self.skin.fill.mix(&palette::WHITE, 0.15);
                let flat = self.posed("frog_flat");
                canvas.stamp(
                    Layer::Things,
                    flat.scaled(splat).tinted(colour).faded(opacity),
                );
            }
        }
    }
}
