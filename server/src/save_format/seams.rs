//! Rich ore, which a world gains when it is made or when it is read from format 1.

use std::collections::BTreeSet;

use tugpond_shared::units::{Point, Tile};
use tugpond_shared::wilds::{Land, survey_seams};

use super::{Lasting, SavedWorld};

impl SavedWorld {
    /// Nothing that the world holds is moved or covered.
    pub(super) fn add_seams(&mut self, land: &Land) {
        let places =
            || (self.objects.iter()).map(|(at, what)| (Tile::containing(at.vector()), *what));
        let taken: BTreeSet<Tile> = places().map(|(tile, _)| tile).collect();
        let ponds = places().filter_map(|(tile, what)| (what == Lasting::HomePond).then_some(tile));
        let seams = survey_seams(land, &Vec::from_iter(ponds), &taken);
        let lasting =
            |(tile, seam): (Tile, _)| (Point::nearest(tile.centre()), Lasting::Seam(seam));
        self.objects.extend(seams.into_iter().map(lasting));
    }
}
