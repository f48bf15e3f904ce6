//! What a peer of protocol 1 gets in place of each thing that came later.
//!
//! Such a peer drops a whole message that holds one variant which it does not know. So everything
//! sent to it passes through here, and no match here has a catch-all arm: a new variant of any enum
//! on the wire does not compile until it is given a stand-in, or `None` to leave it out.

use crate::effect::{Effect, EffectKind};
use crate::hop::Gait;
use crate::message::{
    Announcement, Change, Delta, Emote, LoadedNewLevel, News, Request, Snapshot, Stage, StateDelta,
    Update,
};
use crate::state::{
    Condition, Density, Dive, Fate, FrogState, PropId, Seam, Thing, ThingState, VehicleKind,
};
use crate::status::{Mode, Phase};
use crate::text::Sentence;
use crate::units::{Angle, Direction, Tile};
use crate::wilds::{self, Building, Order};

pub(crate) trait ToV1: Sized {
    /// The value itself, a stand-in for it, or `None` if protocol 1 has nothing to say for it.
    fn to_v1(self) -> Option<Self>;
}

/// For enums whose every variant is in protocol 1, and holds no other enum.
macro_rules! all_in_v1 {
    ($($type:ty: $($variant:ident)|+;)*) => {$(
        impl ToV1 for $type {
            fn to_v1(self) -> Option<Self> {
                match self {
                    $(Self::$variant { .. })|+ => Some(self),
                }
            }
        }
    )*};
}

all_in_v1! {
    Direction: Up | Down | Left | Right;
    Dive: Up | Warning | Under;
    Emote: Hello | Help | Here | Yes | No | Love;
    Fate: RunOver | Drowned | Bitten | SweptAway | Crashed | OutOfTime;
    PropId: Thing | Lane;
    Stage: Level | Wilds;
    VehicleKind: Bike | Car | Lorry;
}

impl ToV1 for Phase {
    fn to_v1(self) -> Option<Phase> {
        match self {
            Self::Playing | Self::Complete | Self::GameOver => Some(self),
            Self::Waiting => None,
        }
    }
}

impl ToV1 for Request {
    fn to_v1(self) -> Option<Request> {
        match self {
            Self::TakeSeat { .. }
            | Self::LeaveSeat { .. }
            | Self::Chat { .. }
            | Self::AllowPulling { .. }
            | Self::Greet(_) => Some(self),
            Self::Emote { seat, emote } => emote.to_v1().map(|emote| Self::Emote { seat, emote }),
            Self::Wilds { seat, order } => order.to_v1().map(|order| Self::Wilds { seat, order }),
            Self::BackToCheckpoint { .. }
            | Self::Dress { .. }
            | Self::Party { .. }
            | Self::Rename { .. }
            | Self::Room(_) => None,
        }
    }
}

impl ToV1 for Building {
    fn to_v1(self) -> Option<Building> {
        match self {
            Self::Post | Self::Bridge | Self::StoneBox | Self::Raft | Self::HomePond => Some(self),
            Self::Wheel | Self::Ropeway | Self::Gate | Self::Plate => None,
        }
    }
}

impl ToV1 for Order {
    fn to_v1(self) -> Option<Order> {
        match self {
            Self::Build(building) => building.to_v1().map(Self::Build),
            Self::Travel(_) => Some(self),
            Self::TakeDown | Self::Call | Self::Answer(_) => None,
        }
    }
}

impl ToV1 for Announcement {
    fn to_v1(self) -> Option<Announcement> {
        match self {
            Self::AddPlayer { .. }
            | Self::RemovePlayer { .. }
            | Self::LevelComplete { .. }
            | Self::GameOver { .. }
            | Self::ChangeZoomLevel(_)
            | Self::Scores(_)
            | Self::Chat { .. }
            | Self::Notice(_)
            | Self::Roster(_)
            | Self::LodeWon => Some(self),
            Self::LoadedNewLevel(loaded) => Some(Self::LoadedNewLevel(LoadedNewLevel {
                mode: loaded.mode.to_v1()?,
                stage: loaded.stage.to_v1()?,
                ..loaded
            })),
            Self::Emote { player, emote } => {
                emote.to_v1().map(|emote| Self::Emote { player, emote })
            }
            Self::Wilds(news) => news.to_v1().map(Self::Wilds),
            // Such a client takes the name, and forgets the score until it is next announced.
            Self::Renamed { player, name } => Some(Self::AddPlayer { player, name }),
            Self::Room(news) => news.as_notice().map(Self::Notice),
            Self::Ranked(rank) => Some(Self::Notice(Sentence::new(&rank.to_string()))),
            Self::Dressed { .. } | Self::Summary(_) | Self::Party(_) => None,
        }
    }
}

impl ToV1 for Mode {
    /// `None` sends the client away, with a request to update.
    fn to_v1(self) -> Option<Mode> {
        match self {
            Self::Campaign | Self::Arcade | Self::Wilds => Some(self),
            Self::Together | Self::Party => None,
        }
    }
}

impl ToV1 for wilds::News {
    fn to_v1(self) -> Option<wilds::News> {
        match self {
            Self::Charted(_)
            | Self::Explored(_)
            | Self::Ponds(_)
            | Self::Deposits(_)
            | Self::Standing(_)
            | Self::Whereabouts(_) => Some(self),
            // Such a client keeps the pond on its map, but out of the chain.
            Self::PondRemoved(tile) => Some(Self::Ponds(vec![wilds::Pond {
                tile,
                linked_to: None,
            }])),
            Self::Seams(seams) => {
                let as_deposit = |(tile, seam): (Tile, Seam)| (tile, ore_of(seam));
                Some(Self::Deposits(seams.into_iter().map(as_deposit).collect()))
            }
            // Its star stays on the first lode, so a later one is the richest deposit on its map.
            Self::Lode(lode) if lode.number > 0 => {
                Some(Self::Deposits(vec![(lode.tile, Density(u8::MAX))]))
            }
            Self::Lode(_) | Self::Quota(_) | Self::Calls(_) => None,
        }
    }
}

fn ore_of(seam: Seam) -> Density {
    Density(if seam.left > 0 { seam.worth.0 } else { 0 })
}

impl ToV1 for ThingState {
    /// A stand-in is as solid, or as dry, as what it stands for, so that hops are predicted right.
    /// A thing has one in all its states or in none: such a client keeps predicting the last it saw.
    fn to_v1(self) -> Option<ThingState> {
        match self {
            Self::Log { .. }
            | Self::Crocodile { .. }
            | Self::Snake { .. }
            | Self::Fly
            | Self::Pad { .. }
            | Self::Raft { .. }
            | Self::Post
            | Self::StoneBox
            | Self::SteppingStone
            | Self::Nugget { .. }
            | Self::Bay { .. }
            | Self::HomePond
            | Self::Checkpoint { .. }
            | Self::LaneGap(_)
            | Self::Deposit { .. }
            | Self::Bridge
            | Self::MotherLode => Some(self),
            Self::Frog(frog) => frog.to_v1().map(Self::Frog),
            Self::Rope(mut rope) => {
                rope.ends = rope.ends.map(|end| end?.to_v1());
                Some(Self::Rope(rope))
            }
            Self::Vehicle { kind, heading } => {
                kind.to_v1().map(|kind| Self::Vehicle { kind, heading })
            }
            Self::Turtles {
                count,
                heading,
                dive,
            } => dive.to_v1().map(|dive| Self::Turtles {
                count,
                heading,
                dive,
            }),
            Self::Plate(switch) => Some(Self::Checkpoint {
                reached: switch.is_on,
            }),
            Self::Bell(_) => None,
            // No such client is ever in an arena.
            Self::Lily(_) | Self::Ball | Self::Net { .. } | Self::TeamPond(_) => None,
            Self::PullRing(_) | Self::Pile | Self::Wheel(_) => Some(Self::Post),
            Self::Seam(seam) => Some(Self::Deposit {
                density: ore_of(seam),
            }),
            Self::Rock => Some(Self::SteppingStone),
            Self::Bucket { density, .. } => Some(Self::Nugget {
                density,
                afloat: false,
            }),
            // It sees the posts and the cable.
            Self::Ropeway(_) | Self::Pulley { .. } => None,
            Self::Gate(barrier) | Self::Sluice(barrier) if !barrier.is_open => Some(Self::Post),
            Self::Gate(_) | Self::Sluice(_) => Some(Self::Checkpoint { reached: true }),
            Self::Drawbridge(barrier) if barrier.is_open => Some(Self::Bridge),
            Self::Drawbridge(_) => Some(Self::Pad {
                heading: Angle(0),
                load: Self::SWAMPED,
            }),
        }
    }
}

impl ToV1 for FrogState {
    fn to_v1(self) -> Option<FrogState> {
        let Gait {
            facing,
            ride,
            queued,
            ..
        } = self.gait;
        Some(FrogState {
            gait: Gait {
                facing: facing.to_v1()?,
                ride: ride.filter(|ride| ride.carrier.to_v1().is_some()),
                queued: queued.and_then(ToV1::to_v1),
                ..self.gait
            },
            condition: self.condition.to_v1()?,
            tongue: self.tongue.and_then(ToV1::to_v1),
            ..self
        })
    }
}

impl ToV1 for Condition {
    fn to_v1(self) -> Option<Condition> {
        match self {
            Self::Afoot | Self::Skidding | Self::Swimming { .. } | Self::Away => Some(self),
            Self::Dead(fate) => fate.to_v1().map(Self::Dead),
            Self::Dazed { .. } | Self::Skimming => Some(Self::Skidding),
        }
    }
}

impl ToV1 for EffectKind {
    fn to_v1(self) -> Option<EffectKind> {
        match self {
            Self::Hop
            | Self::Land
            | Self::Bump
            | Self::Push
            | Self::Stomp
            | Self::FellIn
            | Self::Spawned
            | Self::TongueStuck
            | Self::TongueMissed(_)
            | Self::TongueLetGo
            | Self::RopeCut
            | Self::Sank
            | Self::Swamped
            | Self::BayFilled
            | Self::FlyEaten
            | Self::CheckpointReached
            | Self::Banked(_)
            | Self::Dug
            | Self::Echo { .. }
            | Self::Built => Some(self),
            Self::Died(fate) => fate.to_v1().map(Self::Died),
            Self::Switched { .. }
            | Self::BellRang
            | Self::BarrierMoved { .. }
            | Self::RopePinched
            | Self::Launched
            | Self::Rescued
            | Self::Rewound
            | Self::Hit
            | Self::KnockedOut
            | Self::Scored { .. }
            | Self::Bounced
            | Self::OnTheBeat { .. } => None,
        }
    }
}

pub(super) fn snapshot(mut snapshot: Snapshot) -> Snapshot {
    if let Some(hud) = &mut snapshot.hud {
        hud.team.phase = hud.team.phase.to_v1().unwrap_or_default();
    }
    Snapshot {
        updates: (snapshot.updates.into_iter())
            .map(|update| Update {
                change: change(update.change),
                ..update
            })
            .collect(),
        news: snapshot.news.into_iter().map(news).collect(),
        ..snapshot
    }
}

/// A thing with no stand-in is still sent, unseen, since later deltas build on it.
pub(super) fn change(change: Change) -> Change {
    let stand_in = |state: ThingState| state.to_v1().unwrap_or(super::UNSEEN);
    match change {
        Change::Whole(Thing { position, state }) => Change::Whole(Thing {
            position,
            state: stand_in(state),
        }),
        Change::Gone => Change::Gone,
        Change::Delta { age, delta } => {
            let state = match delta.state {
                StateDelta::Same | StateDelta::Hopped { .. } => delta.state,
                StateDelta::Replaced(state) => StateDelta::Replaced(stand_in(state)),
            };
            let delta = Delta { state, ..delta };
            Change::Delta { age, delta }
        }
    }
}

pub(super) fn news(news: News) -> News {
    let stand_in = |effect: Effect| {
        let kind = effect.kind.to_v1()?;
        Some(Effect { kind, ..effect })
    };
    News {
        effects: news.effects.into_iter().filter_map(stand_in).collect(),
        ..news
    }
}
