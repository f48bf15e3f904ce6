//! The sprites, light and weather of each theme. Its ground and water are in the material files.

use bevy::color::Srgba;
use tugpond_shared::level::Theme;

use super::palette::{WHITE, rgb};

#[derive(Debug, PartialEq)]
pub(super) struct ThemeStyle {
    /// Multiplies the colours of scenery, traffic and floaters.
    pub(super) light: Srgba,
    pub(super) walls: Walls,
    /// What stands on a wall here and there, each with its chance for one tile.
    pub(super) ornaments: &'static [(Ornament, f32)],
    pub(super) has_mills: bool,
    /// Paved ground has straight shores, and puddles in place of flowers.
    pub(super) is_paved: bool,
    pub(super) weather: Weather,
    /// The left end, the middle and the right end.
    pub(super) log: [&'static str; 3],
    /// Whether the right end is a bow, which must lead in a lane.
    pub(super) has_bows: bool,
    pub(super) raft: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Walls {
    /// One of these bushes stands on each tile at a wall's edge.
    Grown([&'static str; 6]),
    /// The wall's texture fills its tiles, and a rail runs round them.
    Built {
        rail: &'static str,
        post: &'static str,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ornament {
    pub(super) sprite: &'static str,
    /// The colour of the light that it gives.
    pub(super) glow: Option<Srgba>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Weather {
    Clear,
    Seeds,
    Fireflies,
    Rain,
}

const MEADOW: ThemeStyle = ThemeStyle {
    light: WHITE,
    walls: Walls::Grown([
        "hedge_1", "hedge_1", "hedge_1", "hedge_1", "hedge_2", "hedge_3",
    ]),
    ornaments: &[],
    has_mills: false,
    is_paved: false,
    weather: Weather::Clear,
    log: ["log_left", "log_middle", "log_right"],
    has_bows: false,
    raft: "raft",
};

const MILLPOND: ThemeStyle = ThemeStyle {
    light: rgb(0xfffcec),
    walls: Walls::Built {
        rail: "fence",
        post: "fence_post",
    },
    ornaments: &[
        (dull("apple_tree"), 0.09),
        (dull("haystack"), 0.04),
        (dull("sunflower"), 0.14),
    ],
    has_mills: true,
    weather: Weather::Seeds,
    ..MEADOW
};

const MARSH: ThemeStyle = ThemeStyle {
    light: rgb(0xc2c6f0),
    walls: Walls::Grown([
        "willow_1", "willow_1", "willow_1", "willow_1", "willow_2", "willow_2",
    ]),
    ornaments: &[
        (glowing("lantern", 0xffc861), 0.06),
        (glowing("toadstools", 0x3fb8b8), 0.1),
    ],
    weather: Weather::Fireflies,
    ..MEADOW
};

const HARBOUR: ThemeStyle = ThemeStyle {
    light: rgb(0xe4ecf8),
    walls: Walls::Built {
        rail: "parapet",
        post: "parapet_post",
    },
    ornaments: &[
        (dull("chimney"), 0.07),
        (dull("gull"), 0.035),
        (glowing("lantern", 0xc9a052), 0.035),
    ],
    is_paved: true,
    weather: Weather::Rain,
    log: ["barge_left", "barge_middle", "barge_right"],
    has_bows: true,
    raft: "pontoon",
    ..MEADOW
};

impl ThemeStyle {
    pub(super) fn of(theme: Theme) -> &'static ThemeStyle {
        static STYLES: [ThemeStyle; Theme::ALL.len()] = [MEADOW, MILLPOND, MARSH, HARBOUR];
        &STYLES[theme as usize]
    }
}

const fn dull(sprite: &'static str) -> Ornament {
    Ornament { sprite, glow: None }
}

const fn glowing(sprite: &'static str, colour: u32) -> Ornament {
    Ornament {
        sprite,
        glow: Some(rgb(colour)),
    }
}
