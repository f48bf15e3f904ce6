//! The short forms of a frog's hop, and of its whole state: a byte that says which parts it has,
//! its hop, its player, and those parts.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{read_point, write_point};
use crate::codec::{DecodeError, Reader, Writer};
use crate::hop::{Gait, HOP_TICKS, Hop, Ride};
use crate::state::{Condition, FrogState};
use crate::units::{Direction, Point, TILE};

const RIDE: u8 = 1;
const QUEUED: u8 = 1 << 1;
const STRAIN: u8 = 1 << 2;
const NOT_AFOOT: u8 = 1 << 3;
const TONGUE: u8 = 1 << 4;
const PULLABLE: u8 = 1 << 5;

// A hop's byte holds the facing, whether the frog is braced, and one of these or the ticks flown.
const NO_HOP: u8 = HOP_TICKS;
/// The ticks flown and the stride follow, since that is not one tile straight ahead.
const ODD_HOP: u8 = HOP_TICKS + 1;

/// The short form cannot be skipped, so it must never hold a condition that is added later.
pub(super) fn has_short_form(frog: &FrogState) -> bool {
    use Condition::*;
    matches!(
        frog.condition,
        Afoot | Skidding | Swimming { .. } | Skimming
    )
}

pub(super) fn write(writer: &mut Writer, frog: &FrogState) {
    let (gait, condition) = (
        frog.gait,
        Some(frog.condition).filter(|it| *it != Condition::Afoot),
    );
    let parts = [
        (RIDE, gait.ride.is_some()),
        (QUEUED, gait.queued.is_some()),
        (STRAIN, gait.strain.is_some()),
        (NOT_AFOOT, condition.is_some()),
        (TONGUE, frog.tongue.is_some()),
        (PULLABLE, frog.pullable),
    ];
    writer.byte(
        parts
            .map(|(bit, is_there)| bit * u8::from(is_there))
            .iter()
            .sum(),
    );
    write_hop(writer, gait.facing, gait.hop, gait.braced);
    writer.put(&frog.player);
    if let Some(ride) = gait.ride {
        writer.put(&ride.carrier);
        write_point(writer, ride.offset);
    }
    gait.queued.iter().for_each(|it| writer.put(it));
    gait.strain.iter().for_each(|it| writer.put(it));
    condition.iter().for_each(|it| writer.put(it));
    frog.tongue.iter().for_each(|it| writer.put(it));
}

pub(super) fn read(reader: &mut Reader) -> Result<FrogState, DecodeError> {
    let parts = reader.byte()?;
    let has = |part| parts & part != 0;
    let (facing, hop, braced) = read_hop(reader)?;
    let player = reader.take()?;
    let ride = match take_if(reader, has(RIDE))? {
        Some(carrier) => Some(Ride {
            carrier,
            offset: read_point(reader)?,
        }),
        None => None,
    };
    let gait = Gait {
        facing,
        ride,
        hop,
        braced,
        queued: take_if(reader, has(QUEUED))?,
        strain: take_if(reader, has(STRAIN))?,
    };
    Ok(FrogState {
        player,
        gait,
        condition: take_if(reader, has(NOT_AFOOT))?.unwrap_or(Condition::Afoot),
        tongue: take_if(reader, has(TONGUE))?,
        pullable: has(PULLABLE),
    })
}

pub(super) fn write_hop(writer: &mut Writer, facing: Direction, hop: Option<Hop>, braced: bool) {
    let mut begin = |flight: u8| writer.byte(facing as u8 | u8::from(braced) << 2 | flight << 3);
    match hop {
        None => begin(NO_HOP),
        Some(hop) if hop.elapsed < HOP_TICKS && hop.stride == plain_stride(facing) => {
            begin(hop.elapsed);
        }
        Some(hop) => {
            begin(ODD_HOP);
            writer.byte(hop.elapsed);
            write_point(writer, hop.stride);
        }
    }
}

/// The facing, the hop, and whether the frog is braced.
pub(super) fn read_hop(reader: &mut Reader) -> Result<(Direction, Option<Hop>, bool), DecodeError> {
    let byte = reader.byte()?;
    let facing = Direction::ALL[usize::from(byte & 0b11)];
    let hop = match byte >> 3 {
        NO_HOP => None,
        ODD_HOP => Some((reader.byte()?, read_point(reader)?)),
        elapsed => Some((elapsed, plain_stride(facing))),
    };
    let hop = hop.map(|(elapsed, stride)| Hop { elapsed, stride });
    Ok((facing, hop, byte & 0b100 != 0))
}

fn plain_stride(facing: Direction) -> Point {
    Point::nearest(facing.vector() * TILE)
}

fn take_if<T: Serialize + DeserializeOwned>(
    reader: &mut Reader,
    is_there: bool,
) -> Result<Option<T>, DecodeError> {
    is_there.then(|| reader.take()).transpose()
}
