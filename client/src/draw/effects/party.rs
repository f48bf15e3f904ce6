//! The particles of a party's hits, knock-outs and points.

use bevy::prelude::*;
use tugpond_shared::outfit::Colour;
use tugpond_shared::party::Side;

use super::Burst;
use crate::draw::outfit::Skin;
use crate::draw::palette::{CREAM, GOLD};
use crate::draw::particles::Particle;
use crate::draw::side::SideStyle;
use crate::draw::stamp::Stamp;
use crate::draw::things::DIGITS;

/// Of the number that rises from a score.
const NUMBER_SIZE: f32 = 2.1;
/// World units from one of its signs to the next.
const NUMBER_PITCH: f32 = 6.6 * NUMBER_SIZE;

impl Burst<'_> {
    pub(super) fn hit(&mut self, attacker: Srgba) {
        let pow = Stamp::new("pow", self.at).turned(self.scatter.radians());
        self.particles.add(Particle {
            growth: 2.2,
            ..Particle::new(pow.scaled(0.5), 0.3)
        });
        self.sparkles(5, 38.0, attacker);
    }

    pub(super) fn knock_out(&mut self, colour: Srgba) {
        self.ring(70.0, 0.0, colour);
        let star = Particle {
            leap: 22.0,
            spin: 6.0,
            ..Particle::new(Stamp::new("dazed_star", self.at).scaled(1.2), 0.8)
        };
        self.spray(7, 62.0, star);
    }

    /// The points rise in the colour of whoever won or lost them. A side's also get confetti.
    pub(super) fn score(&mut self, side: Option<Side>, points: i8, scorer: Srgba) {
        if let Some(side) = side.filter(|_| points > 0) {
            let style = SideStyle::of(side);
            self.ring(130.0, 0.0, style.fill);
            self.ring(130.0, 0.12, CREAM);
            self.sparkles(10, 110.0, GOLD);
            self.confetti();
        }
        self.raise_number(points, side.map_or(scorer, |side| SideStyle::of(side).wash));
    }

    fn confetti(&mut self) {
        for colour in Colour::ALL {
            let confetto = Particle {
                leap: 50.0,
                spin: 11.0,
                ..Particle::new(self.stamp("confetto", Skin::of(*colour).fill), 1.4)
            };
            self.spray(4, 90.0, confetto);
            self.spray(5, 180.0, confetto);
        }
    }

    fn raise_number(&mut self, number: i8, colour: Srgba) {
        let sign = if number < 0 {
            "digit_minus"
        } else {
            "digit_plus"
        };
        let digits = number.unsigned_abs().to_string().into_bytes();
        let glyphs = digits.iter().map(|digit| DIGITS[usize::from(digit - b'0')]);
        let extra = digits.len() as f32;
        let disc = self
            .stamp("badge", colour)
            .stretched(1.0 + 0.33 * extra, 1.0);
        let stamps = ([sign].into_iter().chain(glyphs).zip(0u8..)).map(|(glyph, place)| {
            let across = (f32::from(place) - extra / 2.0) * NUMBER_PITCH;
            Stamp::new(glyph, self.at + Vec2::X * across)
        });
        for stamp in [disc].into_iter().chain(stamps) {
            self.particles.add(Particle {
                travel: Vec2::Y * 46.0,
                ..Particle::new(stamp.scaled(NUMBER_SIZE), 1.5)
            });
        }
    }
}
