//! What a player who sits out for a while gets back.

use bevy::ecs::change_detection::Tick as ChangeTick;
use bevy::prelude::DetectChanges;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::{Condition, PlayerId, ThingState};
use tugpond_shared::status::Score;
use tugpond_shared::units::{Tick, Tile};

use super::Game;
use super::frog::{Life, Starts};
use super::team::Points;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bookmark {
    level: Tick,
    score: Score,
    /// Where the frog stood, if that was safe.
    place: Option<Tile>,
    /// The place holds only until the team reaches a checkpoint or goes back to one.
    starts_changed: ChangeTick,
}

impl Game {
    pub(crate) fn bookmark(&self, player: PlayerId) -> Option<Bookmark> {
        let view = self.player(player)?;
        let tile = Tile::containing(view.position);
        let is_afoot = matches!(self.thing(view.frog)?.state,
            ThingState::Frog(frog) if frog.condition == Condition::Afoot && frog.gait.hop.is_none());
        Some(Bookmark {
            level: self.level_began(),
            score: view.status.score,
            place: (is_afoot && self.map().ground(tile).terrain == Terrain::Grass).then_some(tile),
            starts_changed: self.world.resource_ref::<Starts>().last_changed(),
        })
    }

    /// For a player who has just been added. In a later level it does nothing.
    pub(crate) fn resume(&mut self, player: PlayerId, bookmark: Bookmark) {
        let starts_changed = self.world.resource_ref::<Starts>().last_changed();
        let place = (bookmark.place).filter(|_| starts_changed == bookmark.starts_changed);
        if self.level_began() == bookmark.level
            && let Some(mut frog) = self.frog_mut(player)
            && let Ok((mut points, mut life)) =
                frog.get_components_mut::<(&mut Points, &mut Life)>()
        {
            (points.0, life.comeback) = (bookmark.score, place);
        }
    }
}
