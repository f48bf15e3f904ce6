//! How a place in the world sounds to the frogs of this machine, or to its spectator.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::units::TILE;

use crate::base::current_scene::{CurrentScene, arena};
use crate::base::spectator::Spectator;

/// Sounds are at full strength within this many world units.
const NEAR: f32 = 3.0 * TILE;
/// They fade to nothing at this many, a little beyond the edge of a view.
const EARSHOT: f32 = 18.0 * TILE;
/// A sound this many world units to one side is panned as far as it goes.
const FULL_PAN_DISTANCE: f32 = 10.0 * TILE;
/// Nothing plays in one ear alone, which is unpleasant in headphones.
const WIDEST_PAN: f32 = 0.75;
const FAINTEST_IN_ARENA: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    /// From 0 to 1.
    pub(super) loudness: f32,
    /// From -1, left, to 1, right.
    pub(super) pan: f32,
}

#[derive(SystemParam)]
pub(super) struct Listeners<'w> {
    current: CurrentScene<'w>,
    spectator: Option<Res<'w, Spectator>>,
}

impl Listeners<'_> {
    /// As the nearest of them hears it, or `None` if none of them does.
    pub(super) fn hear(&self, source: Vec2) -> Option<Placement> {
        let scene = self.current.scene()?;
        let frogs = scene.seats.iter().map(|seat| seat.position);
        let spectator = self.spectator.as_deref().map(Spectator::centre);
        let heard = Placement::heard_by(source, frogs.chain(spectator));
        if arena(scene).is_none() {
            return heard;
        }
        // All of an arena is on the screen, so all of it is heard, from its side of the screen.
        Some(Placement {
            loudness: heard.map_or(0.0, |it| it.loudness).max(FAINTEST_IN_ARENA),
            pan: pan(source - scene.map.bounds().center()),
        })
    }
}

impl Placement {
    pub(super) const CENTRE: Placement = Placement {
        loudness: 1.0,
        pan: 0.0,
    };

    fn heard_by(source: Vec2, listeners: impl Iterator<Item = Vec2>) -> Option<Placement> {
        let offset = listeners
            .map(|listener| source - listener)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
        let nearness = ((EARSHOT - offset.length()) / (EARSHOT - NEAR)).min(1.0);
        (nearness > 0.0).then(|| Placement {
            loudness: nearness * nearness,
            pan: pan(offset),
        })
    }

    /// Left and right, with the same total power at any pan.
    pub(super) fn gains(self) -> [f32; 2] {
        [1.0 - self.pan, 1.0 + self.pan].map(|share| share.sqrt() * self.loudness)
    }
}

fn pan(offset: Vec2) -> f32 {
    (offset.x / FULL_PAN_DISTANCE).clamp(-1.0, 1.0) * WIDEST_PAN
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard_at(tiles: f32, listeners: &[f32]) -> Option<Placement> {
        let place = |tiles: &f32| Vec2::X * tiles * TILE;
        Placement::heard_by(place(&tiles), listeners.iter().map(place))
    }

    #[test]
    fn sounds_fade_with_distance_and_come_from_their_side() {
        let (near, far) = (heard_at(-5.0, &[0.0]), heard_at(12.0, &[0.0]));
        let (near, far) = (near.unwrap(), far.unwrap());
        assert!(near.loudness > far.loudness);
        assert!(near.pan < 0.0 && far.pan > 0.0);
        assert_eq!(heard_at(30.0, &[0.0]), None);
    }

    #[test]
    fn the_nearest_frog_of_a_split_screen_listens() {
        assert_eq!(heard_at(30.0, &[0.0, 30.0]), Some(Placement::CENTRE));
        assert_eq!(heard_at(0.0, &[]), None);
    }
}
