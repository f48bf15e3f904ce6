//! The levels that come with the game.

use bevy::prelude::*;
use tugpond_shared::level::{self, Level, NamedLevel};

use crate::base::progress::Progress;

/// The worlds of Together: how the ids of their levels begin, and their names.
pub(crate) const WORLDS: [(&str, &str); 3] = [
    ("millpond", "Millpond"),
    ("marsh", "Roped"),
    ("harbour", "Harbour"),
];

#[derive(Resource)]
pub(crate) struct BuiltInLevels {
    pub(crate) campaign: Vec<NamedLevel>,
    pub(crate) together: Vec<NamedLevel>,
}

impl Default for BuiltInLevels {
    fn default() -> BuiltInLevels {
        BuiltInLevels {
            campaign: level::campaign(),
            together: level::together(),
        }
    }
}

impl BuiltInLevels {
    /// The series that `level` is in, and its index there. It goes by content, since a server
    /// sends no id, and a file may borrow one.
    pub(crate) fn find(&self, level: &Level) -> Option<(&[NamedLevel], usize)> {
        let is_same = |NamedLevel { level: own, .. }: &NamedLevel| {
            own.settings == level.settings && own.grid == level.grid && own.objects == level.objects
        };
        [&self.campaign, &self.together]
            .into_iter()
            .find_map(|series| Some((&series[..], series.iter().position(is_same)?)))
    }

    /// How many have been won in all the levels of Together.
    pub(crate) fn medal_count(&self, progress: &Progress) -> usize {
        let medals = (self.together.iter())
            .filter_map(|named| Some(progress.medals(&named.id, &named.level.coop()?)));
        medals.map(|medals| medals.count()).sum()
    }
}

/// Where a level of Together is on the map.
#[derive(Clone, Copy)]
pub(crate) struct MapPlace {
    /// An index into [`WORLDS`].
    pub(crate) world: usize,
    /// From 1.
    pub(crate) number: usize,
}

impl MapPlace {
    /// From an id such as `marsh-3-leapfrog`.
    pub(crate) fn of(id: &str) -> Option<MapPlace> {
        let mut parts = id.split('-');
        let prefix = parts.next()?;
        Some(MapPlace {
            world: WORLDS.iter().position(|(own, _)| *own == prefix)?,
            number: parts.next()?.parse().ok()?,
        })
    }

    pub(crate) fn name(self) -> String {
        format!("{} {}", WORLDS[self.world].1, self.number)
    }
}

/// Keeps the times of a player's own level apart from those of a campaign level of the same name.
pub(crate) fn own_level_key(id: &str) -> String {
    format!("own/{id}")
}
