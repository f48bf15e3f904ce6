//! What marks a frog in a party: its side, whose it is, its wind, and that it cannot be hit yet.

use std::collections::BTreeMap;

use bevy::color::Srgba;
use bevy::math::Vec2;
use tugpond_shared::message::Seat;
use tugpond_shared::party::{PartyStage, PartyStatus, Side};
use tugpond_shared::physics::Wind;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::PlayerId;

use super::gauge;
use super::ripple::radiate;
use super::signs::{DIGITS, sign_scale};
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette;
use crate::draw::side::SideStyle;
use crate::draw::stamp::Stamp;

/// World units from the middle of a frog to the tip of its marker, and on to the marker's middle.
const MARKER_GAP: f32 = 13.0;
const MARKER_REACH: f32 = 14.6;
/// From the middle of the `marker` sprite up to the middle of its head.
const MARKER_HEAD: f32 = 3.0;
const WIND_GAUGE_RADIUS: f32 = 27.0;

#[derive(Clone, Copy)]
pub(super) struct Contestant {
    side: Option<Side>,
    /// The seat of this machine that plays it.
    seat: Option<Seat>,
    is_safe: bool,
    /// From 0 to 1: how much it has left for waves.
    wind: f32,
    /// Its player is looking for it: the round has yet to begin, or it has just come back.
    is_sought: bool,
}

impl Contestant {
    pub(super) fn all(
        party: &PartyStatus,
        scene: &GameScene,
        winds: &BTreeMap<PlayerId, Wind>,
    ) -> BTreeMap<PlayerId, Contestant> {
        let contestants = party.members.iter().map(|member| {
            let own = scene.seats.iter().find(|own| own.player == member.player);
            let is_safe = party.stage.is_live() && member.safe_until > scene.now.tick;
            let contestant = Contestant {
                side: member.side,
                seat: own.map(|own| own.seat),
                is_safe,
                wind: (winds.get(&member.player)).map_or(1.0, |wind| {
                    wind.left(scene.now.tick, scene.mode.move_rules())
                }),
                is_sought: is_safe || party.stage == PartyStage::Countdown,
            };
            (member.player, contestant)
        });
        contestants.collect()
    }

    /// `colour` is the frog's own.
    pub(super) fn draw(self, canvas: &mut Canvas, scene: &GameScene, at: Vec2, colour: Srgba) {
        if let Some(side) = self.side {
            let collar = Stamp::new(SideStyle::of(side).collar, at).bright();
            canvas.stamp(Layer::Shadows, collar.turned(0.5 * canvas.seconds));
        }
        if self.is_safe {
            let wobble = 0.05 * (canvas.seconds * 9.0).sin();
            let shield = Stamp::new("shield", at).stretched(1.0 + wobble, 1.0 - wobble);
            canvas.stamp(Layer::Air, shield);
        }
        let Some(seat) = self.seat else {
            return;
        };
        if self.wind < 1.0 {
            gauge::draw(
                canvas,
                Layer::Air,
                at,
                WIND_GAUGE_RADIUS,
                self.wind,
                palette::CREAM,
            );
        }
        let (size, bounce) = match self.is_sought {
            true => (1.5, 7.0 * (canvas.seconds * 6.0).sin().abs()),
            false => (0.95, 0.0),
        };
        if self.is_sought {
            let ring = Stamp::new("ring", at).tinted(palette::CREAM);
            radiate(canvas, Layer::Air, ring.scaled(1.1));
        }
        let size = size * sign_scale(canvas);
        let middle = at + Vec2::Y * (MARKER_GAP + bounce + MARKER_REACH * size);
        let marker = Stamp::new("marker", middle).scaled(size);
        canvas.silhouette(Layer::Air, marker.scaled(1.15));
        canvas.stamp(Layer::Air, marker.tinted(colour));
        let (word, word_size) = match scene.seats.len() {
            1 => ("marker_you", 1.0),
            _ => (DIGITS[seat.index() + 1], 1.45),
        };
        let word = Stamp::new(word, middle + Vec2::Y * MARKER_HEAD * size);
        canvas.stamp(Layer::Air, word.scaled(size * word_size));
    }
}
