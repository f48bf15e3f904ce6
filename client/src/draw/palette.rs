//! The colours of `docs/art.md` that the code needs.

use bevy::color::Color;
use tugpond_shared::state::PlayerId;

const PLAYERS: [Color; 4] = [
    Color::srgb_u8(0xd2, 0xf7, 0x3f),
    Color::srgb_u8(0xff, 0x9d, 0x2e),
    Color::srgb_u8(0x62, 0xcd, 0xfa),
    Color::srgb_u8(0xf5, 0x7f, 0xd0),
];

pub(crate) fn player_colour(player: PlayerId) -> Color {
    PLAYERS[usize::from(player.0) % PLAYERS.len()]
}
