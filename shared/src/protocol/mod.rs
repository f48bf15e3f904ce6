//! Turns messages into bytes and back, in whichever version a connection has agreed on.
//! `docs/wire-format.md` gives both formats.

mod snapshot_writer;
pub(crate) mod v1;
pub(crate) mod v2;

pub use self::snapshot_writer::SnapshotWriter;
use self::v1::ToV1;
use crate::codec::{self, DecodeError, Limit, Reader, Writer};
use crate::message::{Announcement, PlayerAction, Request, Sight, Snapshot};
use crate::physics::MotionUpdate;
use crate::state::ThingState;
use crate::status::Mode;
use crate::traffic::{LaneId, LaneItemId};

/// Stands in for a thing that the client cannot be shown. It is a gap in a lane that no map has,
/// which every version keeps track of, and none draws or runs into.
const UNSEEN: ThingState = ThingState::LaneGap(LaneItemId {
    lane: LaneId(u16::MAX),
    index: i32::MIN,
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// Frozen: the first release's messages, as [`codec::encode`] writes them.
    V1 = 1,
    /// Tagged fields, so that a receiver skips what it does not know.
    V2 = 2,
}

/// Why a message from the server was not read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnnouncementError {
    /// The game cannot go on without it.
    #[error("a level cannot be read: {0}")]
    Level(DecodeError),
    #[error(transparent)]
    Other(DecodeError),
}

impl Protocol {
    pub const NEWEST: Protocol = Protocol::V2;

    pub fn number(self) -> u16 {
        self as u16
    }

    /// The newest version that this build has in common with one that speaks up to `number`.
    pub fn up_to(number: u16) -> Protocol {
        match number {
            0 | 1 => Protocol::V1,
            2.. => Protocol::V2,
        }
    }

    /// A client that cannot is sent away when a level of that mode is loaded.
    pub fn can_play(self, mode: Mode) -> bool {
        self > Self::V1 || mode.to_v1().is_some()
    }

    /// `None` if this version has no way to say it.
    pub fn encode_request(self, request: &Request) -> Option<Vec<u8>> {
        match self {
            Self::V1 => Some(codec::encode(&request.clone().to_v1()?)),
            Self::V2 => Some(codec::encode(request)),
        }
    }

    pub fn decode_request(self, bytes: &[u8]) -> Result<Request, DecodeError> {
        match self {
            Self::V1 => codec::decode(bytes, Limit::Packet),
            Self::V2 => Reader::decode(bytes, Limit::Packet, |mut reader| reader.take()),
        }
    }

    pub fn encode_action(self, action: &PlayerAction) -> Vec<u8> {
        self.encode_action_with(action, None)
    }

    /// Protocol 1 leaves `sight` out.
    pub fn encode_action_with(self, action: &PlayerAction, sight: Option<&Sight>) -> Vec<u8> {
        match self {
            Self::V1 => codec::encode(action),
            Self::V2 => Writer::encode(|writer| {
                v2::action::write(writer, action);
                if let Some(sight) = sight {
                    v2::action::write_sight(writer, sight);
                }
            }),
        }
    }

    pub fn decode_action(self, bytes: &[u8]) -> Result<PlayerAction, DecodeError> {
        Ok(self.decode_action_with(bytes)?.0)
    }

    pub fn decode_action_with(
        self,
        bytes: &[u8],
    ) -> Result<(PlayerAction, Option<Sight>), DecodeError> {
        match self {
            Self::V1 => Ok((codec::decode(bytes, Limit::Packet)?, None)),
            Self::V2 => Reader::decode(bytes, Limit::Packet, v2::action::read),
        }
    }

    /// `None` if this version has no way to say it. If it is a level, the client cannot play on.
    pub fn encode_announcement(self, announcement: &Announcement) -> Option<Vec<u8>> {
        Some(match self {
            Self::V1 => codec::encode(&announcement.clone().to_v1()?),
            Self::V2 => Writer::encode(|writer| v2::announcement::write(writer, announcement)),
        })
    }

    pub fn decode_announcement(self, bytes: &[u8]) -> Result<Announcement, AnnouncementError> {
        let decoded = match self {
            Self::V1 => codec::decode(bytes, Limit::Message),
            Self::V2 => Reader::decode(bytes, Limit::Message, v2::announcement::read),
        };
        decoded.map_err(|error| {
            match Reader::decode(bytes, Limit::Message, |mut reader| reader.take()) {
                Ok(v2::announcement::LOADED_NEW_LEVEL) => AnnouncementError::Level(error),
                _ => AnnouncementError::Other(error),
            }
        })
    }

    /// What this version cannot say goes as a stand-in, or is left out.
    pub fn encode_snapshot(self, snapshot: Snapshot) -> Vec<u8> {
        self.encode_snapshot_with(snapshot, &[])
    }

    /// Protocol 1 leaves `motions` out.
    pub fn encode_snapshot_with(self, snapshot: Snapshot, motions: &[MotionUpdate]) -> Vec<u8> {
        match self {
            Self::V1 => codec::encode(&v1::snapshot(snapshot)),
            Self::V2 => Writer::encode(|writer| {
                v2::snapshot::write(writer, &snapshot);
                (motions.iter()).for_each(|motion| v2::snapshot::write_motion(writer, motion));
            }),
        }
    }

    pub fn decode_snapshot(self, bytes: &[u8]) -> Result<Snapshot, DecodeError> {
        Ok(self.decode_snapshot_with(bytes)?.0)
    }

    pub fn decode_snapshot_with(
        self,
        bytes: &[u8],
    ) -> Result<(Snapshot, Vec<MotionUpdate>), DecodeError> {
        match self {
            Self::V1 => Ok((codec::decode(bytes, Limit::Packet)?, Vec::new())),
            Self::V2 => Reader::decode(bytes, Limit::Packet, v2::snapshot::read),
        }
    }
}
