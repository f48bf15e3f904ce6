//! `PlayerAction`: the stamp, the receipt and the tick, then a field for each seat.

use crate::codec::{DecodeError, Reader, Sink};
use crate::message::{PlayerAction, RecentInputs, Seat};

const SEAT_INPUTS: u32 = 0;

pub(in crate::protocol) fn write(sink: &mut impl Sink, action: &PlayerAction) {
    sink.put(&(action.stamp, action.receipt, action.tick));
    for inputs in &action.seats {
        sink.put_field(SEAT_INPUTS, inputs);
    }
}

pub(in crate::protocol) fn read(mut reader: Reader) -> Result<PlayerAction, DecodeError> {
    let (stamp, receipt, tick) = reader.take()?;
    let mut seats = Vec::new();
    while let Some((tag, body)) = reader.field()? {
        if tag == SEAT_INPUTS {
            seats.extend(body.known::<(Seat, RecentInputs)>()?);
        }
    }
    Ok(PlayerAction {
        stamp,
        receipt,
        tick,
        seats,
    })
}
