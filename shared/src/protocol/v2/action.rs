//! `PlayerAction`: the stamp, the receipt and the tick, then a field for each seat and those of a `Sight`.

use crate::codec::{DecodeError, Reader, Writer};
use crate::highlight::Highlight;
use crate::message::{PlayerAction, RecentInputs, Seat, Sight};
use crate::units::Tick;

const SEAT_INPUTS: u32 = 0;
const LAG: u32 = 1;
const SHOT: u32 = 2;

pub(in crate::protocol) fn write(writer: &mut Writer, action: &PlayerAction) {
    writer.put(&(action.stamp, action.receipt, action.tick));
    for inputs in &action.seats {
        writer.put_field(SEAT_INPUTS, inputs);
    }
}

pub(in crate::protocol) fn read(
    mut reader: Reader,
) -> Result<(PlayerAction, Option<Sight>), DecodeError> {
    let (stamp, receipt, tick) = reader.take()?;
    let (mut seats, mut lag, mut shots) = (Vec::new(), None, Vec::new());
    while let Some((tag, mut body)) = reader.field()? {
        match tag {
            SEAT_INPUTS => seats.extend(body.known::<(Seat, RecentInputs)>()?),
            LAG => lag = Some(body.take()?),
            SHOT => shots.extend(body.known::<(Seat, Tick, Highlight)>()?),
            _ => {}
        }
    }
    let action = PlayerAction {
        stamp,
        receipt,
        tick,
        seats,
    };
    Ok((action, lag.map(|lag| Sight { lag, shots })))
}

pub(in crate::protocol) fn write_sight(writer: &mut Writer, sight: &Sight) {
    writer.put_field(LAG, &sight.lag);
    for shot in &sight.shots {
        writer.put_field(SHOT, shot);
    }
}
