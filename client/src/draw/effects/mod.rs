//! The particles that mark each effect.

mod party;

use std::f32::consts::TAU;

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::machine::Link;
use tugpond_shared::outfit::Colour;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::Fate;
use tugpond_shared::units::TILE;

use super::DrawSystems;
use super::canvas::Layer;
use super::link;
use super::outfit::Skin;
use super::palette::{self, CREAM, DUST, GOLD, SOIL, SPRAY, TONGUE};
use super::particles::{Particle, Particles};
use super::scatter::Scatter;
use super::stamp::Stamp;
use crate::base::current_scene::{CurrentScene, Happened};
use crate::draw::camera::Views;

/// World units. No effect throws anything farther.
const REACH: f32 = 5.0 * TILE;
/// The radius of the `ring` sprite, in world units.
const RING_RADIUS: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        mark_effects
            .after(DrawSystems::Animate)
            .before(DrawSystems::Paint),
    );
}

fn mark_effects(
    mut happened: MessageReader<Happened>,
    current: CurrentScene,
    views: Res<Views>,
    mut particles: ResMut<Particles>,
    mut count: Local<u64>,
) {
    let Some(scene) = current.scene() else {
        return happened.clear();
    };
    for Happened(effect) in happened.read() {
        let at = effect.at.vector();
        if views
            .iter()
            .any(|view| view.area().inflate(REACH).contains(at))
        {
            *count += 1;
            let skin = |player| Skin::of(current.outfit(player).colour);
            Burst {
                at,
                scene,
                scatter: Scatter::of(*count),
                particles: &mut particles,
            }
            .mark(effect.kind, effect.by.map_or(CREAM, |by| skin(by).fill));
        }
    }
}

/// One effect being marked. Its distances are in world units.
struct Burst<'a> {
    at: Vec2,
    scene: &'a GameScene,
    scatter: Scatter,
    particles: &'a mut Particles,
}

impl Burst<'_> {
    /// `own` is the colour of the frog that caused it.
    fn mark(&mut self, effect: EffectKind, own: Srgba) {
        match effect {
            EffectKind::Hop => self.kick_up(3, 12.0),
            EffectKind::Land => self.kick_up(5, 22.0),
            EffectKind::Push => self.puffs(6, 26.0, DUST),
            EffectKind::Bump => self.sparkles(3, 20.0, CREAM),
            EffectKind::Stomp => {
                self.ring(62.0, 0.0, CREAM);
                self.kick_up(10, 40.0);
            }
            EffectKind::FellIn
            | EffectKind::Swamped
            | EffectKind::Died(Fate::Drowned | Fate::SweptAway) => self.splash(12, 38.0),
            EffectKind::Sank => self.splash(18, 52.0),
            EffectKind::Died(Fate::RunOver | Fate::Bitten | Fate::Crashed | Fate::OutOfTime) => {
                self.puffs(8, 32.0, CREAM);
                self.sparkles(6, 42.0, own);
            }
            EffectKind::Spawned => {
                self.ring(44.0, 0.0, own);
                self.sparkles(7, 36.0, own);
            }
            EffectKind::TongueStuck => {
                self.ring(24.0, 0.0, TONGUE);
                self.droplets(5, 20.0, TONGUE);
            }
            EffectKind::TongueMissed(towards) => self.flick(towards.vector()),
            EffectKind::TongueLetGo => self.droplets(3, 14.0, TONGUE),
            EffectKind::RopeCut => self.droplets(9, 34.0, TONGUE),
            EffectKind::FlyEaten => self.sparkles(8, 32.0, GOLD),
            EffectKind::BayFilled | EffectKind::CheckpointReached => self.celebrate(own),
            EffectKind::Banked(density) => self.celebrate(palette::metal_colour(density)),
            EffectKind::Dug => {
                self.puffs(6, 24.0, DUST);
                self.droplets(8, 32.0, SOIL);
            }
            EffectKind::Echo { towards, .. } => self.echo(towards.vector(), own),
            EffectKind::Built => {
                self.puffs(10, 36.0, DUST);
                self.sparkles(5, 38.0, GOLD);
            }
            EffectKind::Switched { link, is_on: true } => {
                self.ring(48.0, 0.0, link::colour(link));
                self.sparkles(6, 38.0, link::colour(link));
                self.signal(link);
            }
            EffectKind::Switched { link, is_on: false } => self.puffs(5, 30.0, link::colour(link)),
            EffectKind::BellRang => {
                for delay in [0.0, 0.13, 0.26] {
                    self.ring(72.0, delay, GOLD);
                }
            }
            EffectKind::BarrierMoved { .. } => self.kick_up(9, 36.0),
            EffectKind::RopePinched => {
                self.ring(22.0, 0.0, CREAM);
                self.sparkles(5, 24.0, GOLD);
            }
            EffectKind::Launched => self.splash(8, 30.0),
            EffectKind::Rescued => {
                self.ring(56.0, 0.0, own);
                let heart = self.stamp("symbol_heart", TONGUE).scaled(0.8);
                self.float_up(5, heart);
            }
            EffectKind::Rewound => self.converge(),
            EffectKind::Hit => self.hit(own),
            EffectKind::KnockedOut => self.knock_out(own),
            EffectKind::Scored { side, points } => self.score(side, points, own),
            EffectKind::Bounced => self.ring(30.0, 0.0, CREAM),
            EffectKind::OnTheBeat { .. } => {}
        }
    }

    /// Throws `count` copies of `model` outwards, evenly but not exactly so.
    fn spray(&mut self, count: u8, reach: f32, model: Particle) {
        let turn = self.scatter.radians();
        for index in (0..count).map(f32::from) {
            let heading = Vec2::from_angle(
                turn + (index + self.scatter.between(0.0, 0.7)) / f32::from(count) * TAU,
            );
            self.particles.add(Particle {
                stamp: model
                    .stamp
                    .moved(heading * 0.3 * reach)
                    .heading(heading)
                    .scaled(self.scatter.between(0.7, 1.15)),
                seconds: model.seconds * self.scatter.between(0.75, 1.2),
                travel: heading * reach * self.scatter.between(0.4, 0.9),
                leap: model.leap * self.scatter.between(0.5, 1.3),
                ..model
            });
        }
    }

    fn stamp(&self, sprite: &'static str, colour: Srgba) -> Stamp {
        Stamp::new(sprite, self.at).tinted(colour)
    }

    fn kick_up(&mut self, count: u8, reach: f32) {
        if self.scene.map.terrain_at(self.at).is_wet() {
            self.spray(
                count,
                1.2 * reach,
                Particle {
                    layer: Layer::Shadows,
                    growth: 0.5,
                    ..Particle::new(self.stamp("droplet", SPRAY).scaled(0.7), 0.35)
                },
            );
        } else {
            self.puffs(count, reach, DUST);
        }
    }

    fn puffs(&mut self, count: u8, reach: f32, colour: Srgba) {
        let stamp = self
            .stamp("puff", colour)
            .scaled(0.2 + reach / 100.0)
            .faded(0.75);
        self.spray(
            count,
            reach,
            Particle {
                layer: Layer::Ropes,
                growth: 1.7,
                spin: 1.0,
                ..Particle::new(stamp, 0.42)
            },
        );
    }

    fn droplets(&mut self, count: u8, reach: f32, colour: Srgba) {
        self.spray(
            count,
            reach,
            Particle {
                leap: 0.35 * reach,
                growth: 0.6,
                ..Particle::new(self.stamp("droplet", colour), 0.5)
            },
        );
    }

    fn sparkles(&mut self, count: u8, reach: f32, colour: Srgba) {
        self.spray(
            count,
            reach,
            Particle {
                growth: 0.7,
                spin: 2.5,
                ..Particle::new(self.stamp("sparkle", colour).scaled(1.2), 0.6)
            },
        );
    }

    fn ring(&mut self, radius: f32, delay_seconds: f32, colour: Srgba) {
        let stamp = self
            .stamp("ring", colour)
            .scaled(0.25 * radius / RING_RADIUS)
            .faded(0.85);
        self.particles.add(Particle {
            layer: Layer::Ropes,
            growth: 4.0,
            age: -delay_seconds,
            ..Particle::new(stamp, 0.3 + radius / 300.0)
        });
    }

    fn splash(&mut self, count: u8, reach: f32) {
        self.ring(reach, 0.0, SPRAY);
        self.puffs(count / 2, 0.7 * reach, SPRAY);
        self.droplets(count, reach, SPRAY);
    }

    fn celebrate(&mut self, colour: Srgba) {
        self.ring(70.0, 0.0, colour);
        self.sparkles(12, 70.0, colour);
        for frog in &Colour::ALL[..4] {
            let confetto = self.stamp("dot", Skin::of(*frog).fill).stretched(0.7, 0.4);
            self.spray(
                6,
                85.0,
                Particle {
                    leap: 30.0,
                    spin: 9.0,
                    ..Particle::new(confetto, 1.0)
                },
            );
        }
    }

    /// The link's symbol flies to each barrier that the switch drives, to show what it is for.
    fn signal(&mut self, link: Link) {
        const MOST_BARRIERS: usize = 12;
        let barriers = (self.scene.props.iter()).filter(|prop| {
            prop.state
                .barrier()
                .is_some_and(|barrier| barrier.link == link)
        });
        let symbol = self.stamp(link::symbol(link), link::colour(link));
        for barrier in barriers.take(MOST_BARRIERS) {
            for place in (0..4u8).map(f32::from) {
                self.particles.add(Particle {
                    travel: barrier.position - self.at,
                    age: -0.04 * place,
                    ..Particle::new(symbol.scaled(0.9 - 0.17 * place), 0.7)
                });
            }
        }
    }

    /// Copies of `stamp` rise one after another, and stay upright.
    fn float_up(&mut self, count: u8, stamp: Stamp) {
        for index in (0..count).map(f32::from) {
            self.particles.add(Particle {
                travel: Vec2::Y * 40.0 + self.scatter.offset(22.0),
                age: -0.07 * index,
                ..Particle::new(stamp.moved(self.scatter.offset(8.0)), 0.9)
            });
        }
    }

    /// Rings close in, like a splash played backwards.
    fn converge(&mut self) {
        let ring = self.stamp("ring", CREAM).scaled(130.0 / RING_RADIUS);
        for delay in [0.2, 0.35, 0.5] {
            self.particles.add(Particle {
                growth: 0.1,
                age: -delay,
                ..Particle::new(ring, 0.6)
            });
        }
    }

    /// A tongue that shoots out and finds nothing.
    fn flick(&mut self, towards: Vec2) {
        const LENGTH: f32 = 1.7 * TILE;
        const SPRITE_LENGTH: f32 = 8.0;
        let tongue = Stamp::new("tongue", self.at + towards * LENGTH / 2.0)
            .heading(towards)
            .stretched(LENGTH / SPRITE_LENGTH, 0.9);
        let tip = Stamp::new("tongue_tip", self.at + towards * LENGTH);
        let back = -towards * LENGTH * 0.6;
        self.particles.add(Particle {
            layer: Layer::Ropes,
            travel: back / 2.0,
            growth: 0.4,
            ..Particle::new(tongue, 0.3)
        });
        self.particles.add(Particle {
            layer: Layer::Ropes,
            travel: back,
            ..Particle::new(tip, 0.3)
        });
    }

    /// Rings go out, and a trail of glitter runs off towards the deposit.
    fn echo(&mut self, towards: Vec2, colour: Srgba) {
        for delay in [0.0, 0.2] {
            self.ring(130.0, delay, colour);
        }
        for step in (0..7u8).map(f32::from) {
            let glitter = self
                .stamp("sparkle", GOLD)
                .moved(towards * (30.0 + 18.0 * step));
            self.particles.add(Particle {
                travel: towards * 16.0,
                spin: 2.0,
                age: -0.25 - 0.06 * step,
                ..Particle::new(glitter, 0.7)
            });
        }
    }
}
