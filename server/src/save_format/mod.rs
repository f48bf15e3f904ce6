//! What a save holds. Format 1 is a [`SavedWorld`], and format 2 is a [`Save`]. A change to these
//! types is a new format, with a conversion from the last. So is a new variant of an enum.

mod builders;
mod frame;
mod seams;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tugpond_shared::codec::{self, Limit};
use tugpond_shared::key::PublicKey;
use tugpond_shared::message::Seat;
use tugpond_shared::state::{Density, Seam};
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Point, Tile};
use tugpond_shared::wilds::{DepositCount, Explored, Land, Quota, Seed, Sites, is_in_world};

pub use self::builders::Builder;
pub(crate) use self::builders::Builders;
pub(crate) use self::frame::Flaw;

pub(crate) const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Save {
    pub(crate) world: SavedWorld,
    pub(crate) owners: Owners,
}

/// Whose things and hauls are whose, which is what format 2 adds to format 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Owners {
    pub(crate) builders: Builders,
    pub(crate) residents: Claimed,
}

/// The residents that are known by key.
pub(crate) type Claimed = BTreeMap<(PublicKey, Seat), Resident>;

impl Owners {
    /// Adds what `other` has. A resident that both have stays as it is here.
    pub(crate) fn absorb(&mut self, other: &Owners) {
        for (builder, things) in &other.builders.0 {
            (self.builders.0.entry(builder.clone()).or_default()).extend(things);
        }
        for (seat, resident) in &other.residents {
            self.residents.entry(*seat).or_insert(*resident);
        }
    }
}

/// All of an open world that outlasts its server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedWorld {
    pub seed: Seed,
    pub ledger: Ledger,
    /// Nuggets from the mother lode that have been banked.
    pub lode_banked: u16,
    pub objects: Vec<(Point, Lasting)>,
    pub explored: Explored,
    /// Those whom no key has claimed.
    pub residents: BTreeMap<PlayerName, Resident>,
}

/// Where the metal has gone. Whatever was mined and is in no other column is in loose nuggets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ledger {
    pub mined: u64,
    /// The stock: what is not yet spent.
    pub banked: u64,
    /// Less what taking things down has given back.
    pub spent: u64,
    pub lost: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lasting {
    Deposit(Density),
    Nugget(Density),
    HomePond,
    Post,
    Bridge,
    StoneBox,
    SteppingStone,
    Raft,
    Pad,
    // Format 1 has none of the rest.
    Seam(Seam),
    /// The mother lode that the team is after, once `number` others have been won.
    Lode {
        number: u16,
        quota: Quota,
        /// How many of its nuggets.
        banked: u16,
    },
    Wheel,
    /// With the tiles from its head to its tail.
    Ropeway([i8; 2]),
    Gate,
    Plate,
}

/// Someone who has played here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resident {
    pub haul: Score,
    /// The pond at which they come back.
    pub home: Tile,
}

impl SavedWorld {
    /// A world in which nobody has played yet.
    pub fn generate(seed: Seed, deposits: DepositCount) -> SavedWorld {
        let land = Land::new(seed);
        let sites = Sites::survey(&land, deposits);
        let objects = (sites
            .ponds
            .into_iter()
            .map(|tile| (tile, Lasting::HomePond)))
        .chain((sites.deposits.into_iter()).map(|(tile, ore)| (tile, Lasting::Deposit(ore))))
        .chain(land.footbridges().map(|tile| (tile, Lasting::Bridge)))
        .chain(sites.pads.into_iter().map(|tile| (tile, Lasting::Pad)));
        let mut world = SavedWorld {
            seed,
            ledger: Ledger::default(),
            lode_banked: 0,
            objects: (objects.map(|(tile, what)| (Point::nearest(tile.centre()), what))).collect(),
            explored: Explored::default(),
            residents: BTreeMap::new(),
        };
        world.add_seams(&land);
        world
    }

    /// The metal in nuggets that are on a tongue, on a raft, on a ropeway or lying where they were dropped.
    pub fn carried(&self) -> u64 {
        let worth = |(_, what): &(Point, Lasting)| match what {
            Lasting::Nugget(density) => u64::from(density.0),
            _ => 0,
        };
        self.objects.iter().map(worth).sum()
    }
}

impl Save {
    pub(crate) fn to_file(&self) -> Vec<u8> {
        frame::wrap(VERSION, &codec::encode(self))
    }

    pub(crate) fn from_file(file: &[u8]) -> Result<Save, Flaw> {
        let (version, contents) = frame::unwrap(file, VERSION)?;
        let save = match version {
            1 => codec::decode(contents, Limit::File).map(|world| Save {
                owners: Owners {
                    builders: Builders::of_format_1(&world),
                    residents: Claimed::new(),
                },
                world,
            }),
            _ => codec::decode(contents, Limit::File),
        };
        let mut save: Save = save.map_err(Flaw::damaged)?;
        let world = &save.world;
        let residents = (world.residents.values()).chain(save.owners.residents.values());
        let mut places = (world
            .objects
            .iter()
            .map(|(at, _)| Tile::containing(at.vector())))
        .chain(residents.map(|resident| resident.home));
        if !places.all(is_in_world) {
            return Err(Flaw::damaged(
                "it has something beyond the edge of the world",
            ));
        }
        if version == 1 {
            save.world.add_seams(&Land::new(save.world.seed));
        }
        Ok(save)
    }
}
