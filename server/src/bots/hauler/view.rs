//! All that a hauler knows: its screen, the team's map, and what it remembers having seen.

use std::collections::BTreeMap;
use std::rc::Rc;

use bevy::math::{Rect, Vec2};
use bevy::platform::collections::HashMap;
use tugpond_shared::component::{Floor, Solid};
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::map::{Map, Terrain};
use tugpond_shared::session::{Frog, Turn};
use tugpond_shared::state::{Density, FrogState, PropId, Seam, SeamKind, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{TILE, Tick, Tile};
use tugpond_shared::wilds::{Atlas, Journal, News, pace, tiles_between};

use super::country::Country;

/// Tiles within which a client is surely told of everything, at any zoom.
const SURE_SIGHT: i32 = 8;

/// What a tile is to a frog on foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    Firm,
    Water,
    Blocked,
}

pub(super) struct View {
    pub(super) country: Rc<Country>,
    pub(super) atlas: Atlas,
    pub(super) journal: Journal,
    /// The tick that the next input is for.
    pub(super) now: Tick,
    /// Its own frog, with its hops predicted up to now.
    pub(super) frog: Frog,
    /// The tick of the newest snapshot.
    pub(super) confirmed: Tick,
    /// As they were then.
    pub(super) things: Vec<Prop>,
    /// Where the last echo of its own pointed.
    pub(super) echo: Option<Tile>,
    /// Those that nobody had hold of when it last saw them, with their places and worth.
    pub(super) loose_nuggets: BTreeMap<PropId, (Tile, Density)>,
    /// The tiles that were seen to differ from what the seed makes.
    works: HashMap<Tile, Footing>,
}

impl View {
    pub(super) fn new(country: Rc<Country>, turn: &Turn) -> View {
        let mut view = View {
            country,
            atlas: Atlas::default(),
            journal: Journal::default(),
            loose_nuggets: BTreeMap::new(),
            now: turn.tick,
            frog: turn.frog,
            confirmed: Tick(0),
            things: Vec::new(),
            echo: None,
            works: HashMap::default(),
        };
        view.look(turn);
        view
    }

    pub(super) fn look(&mut self, turn: &Turn) {
        (self.now, self.frog) = (turn.tick, turn.frog);
        (self.confirmed, self.things) = turn.outlook.last_seen();
    }

    pub(super) fn learn(&mut self, news: &News) {
        self.atlas.apply(news);
        self.journal.apply(news);
    }

    pub(super) fn hear(&mut self, effect: Effect) {
        if let EffectKind::Echo { towards, tiles } = effect.kind
            && effect.by == Some(self.frog.state.player)
        {
            let way = towards.vector() * f32::from(tiles) * TILE;
            self.echo = Some(Tile::containing(effect.at.vector() + way));
        }
    }

    /// Remembers the bridges, obstacles and loose nuggets in sight, and forgets those that have gone.
    pub(super) fn memorise(&mut self) {
        let here = self.tile();
        let is_near =
            |tile: Tile| (tile.x - here.x).abs().max((tile.y - here.y).abs()) <= SURE_SIGHT;
        self.works.retain(|tile, _| !is_near(*tile));
        let rows = (here.y - SURE_SIGHT..=here.y + SURE_SIGHT)
            .filter(|row| self.country.has_lane(Tile::new(0, *row)));
        let footbridges = rows
            .flat_map(|y| (here.x - SURE_SIGHT..=here.x + SURE_SIGHT).map(move |x| Tile::new(x, y)))
            .filter(|tile| self.country.has_footbridge(*tile));
        self.works
            .extend(footbridges.map(|tile| (tile, Footing::Water)));
        let tile_of = |thing: &Prop| Tile::containing(thing.position);
        let floors = self.things.iter().filter(|thing| thing.has::<Floor>());
        self.works
            .extend(floors.map(|thing| (tile_of(thing), Footing::Firm)));
        let solids = self.things.iter().filter(|thing| thing.has::<Solid>());
        self.works
            .extend(solids.map(|thing| (tile_of(thing), Footing::Blocked)));

        let mut loose = std::mem::take(&mut self.loose_nuggets);
        loose.retain(|nugget, (tile, _)| !is_near(*tile) && self.prop(*nugget).is_none());
        loose.extend(self.things.iter().filter_map(|thing| match thing.state {
            ThingState::Nugget { density, .. } if self.is_loose(thing) => {
                Some((thing.handle, (tile_of(thing), density)))
            }
            _ => None,
        }));
        self.loose_nuggets = loose;
    }

    /// Whether it is a nugget that is not adrift, and that nobody else is towing or ferrying.
    pub(super) fn is_loose(&self, thing: &Prop) -> bool {
        let is_claimed = |(other, frog): (&Prop, FrogState)| {
            frog.tongue == Some(thing.handle)
                || (frog.gait.ride.is_some()
                    && other.position.distance(thing.position) < 2.0 * TILE)
        };
        matches!(thing.state, ThingState::Nugget { afloat: false, .. })
            && !self.other_frogs().any(is_claimed)
    }

    /// The one that the team is after. A server of the first release has only the one.
    pub(super) fn lode(&self) -> Tile {
        (self.journal.lode).map_or(self.country.land.lode(), |lode| lode.tile)
    }

    /// As far as it remembers.
    pub(super) fn footing(&self, tile: Tile) -> Footing {
        let terrain = self.country.map.ground(tile).terrain;
        match (terrain, self.works.get(&tile)) {
            (Terrain::Wall, _) => Footing::Blocked,
            (_, Some(footing)) => *footing,
            (Terrain::River(_), _) if self.country.has_footbridge(tile) => Footing::Firm,
            (Terrain::Water | Terrain::River(_), _) => Footing::Water,
            (Terrain::Grass | Terrain::Road, _) => Footing::Firm,
        }
    }

    pub(super) fn position(&self) -> Vec2 {
        self.frog.position.vector()
    }

    pub(super) fn tile(&self) -> Tile {
        Tile::containing(self.position())
    }

    pub(super) fn can_bridge(&self, tile: Tile) -> bool {
        (self.seams_within(pace::ISLAND_DEEPS, tile)).all(|seam| seam.kind != SeamKind::Island)
    }

    /// Those on the map that are less than `tiles` from `place`.
    pub(super) fn seams_within(&self, tiles: f32, place: Tile) -> impl Iterator<Item = Seam> {
        let reach = tiles as i32;
        let columns = Tile::new(place.x - reach, i32::MIN)..=Tile::new(place.x + reach, i32::MAX);
        (self.journal.seams.range(columns))
            .filter_map(move |(tile, seam)| (tiles_between(*tile, place) < tiles).then_some(*seam))
    }

    /// What its tongue is stuck to.
    pub(super) fn held(&self) -> Option<Prop> {
        self.prop(self.frog.state.tongue?)
    }

    pub(super) fn other_frogs(&self) -> impl Iterator<Item = (&Prop, FrogState)> {
        self.things.iter().filter_map(|thing| match thing.state {
            ThingState::Frog(frog) if frog.player != self.frog.state.player => Some((thing, frog)),
            _ => None,
        })
    }

    /// How many other frogs have their tongues on `thing`.
    pub(super) fn holders(&self, thing: PropId) -> usize {
        (self.other_frogs())
            .filter(|(_, frog)| frog.tongue == Some(thing))
            .count()
    }
}

impl Surroundings for View {
    fn map(&self) -> &Map {
        &self.country.map
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        match handle {
            PropId::Thing(_) => (self.things.iter().find(|thing| thing.handle == handle)).copied(),
            PropId::Lane(item) => self.country.traffic.item(item, self.now),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let reach = area.inflate(ThingState::MAX_REACH);
        let things = (self.things.iter()).filter(move |thing| reach.contains(thing.position));
        (self.country.traffic.items_in(area, self.now)).chain(things.copied())
    }
}
