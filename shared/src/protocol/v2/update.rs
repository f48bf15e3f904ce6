//! `Update`: a field whose tag is the thing's id. An empty body says that the thing is gone.
//! Otherwise it holds the baseline's age and a position, then a field for each component.
//!
//! These bytes depend on nothing else in the snapshot, so they are the same for every client that
//! has the same baseline.

use serde::{Deserialize, Serialize};

use crate::codec::{DecodeError, Reader, Sink};
use crate::hop::Gait;
use crate::message::{Change, Delta, StateDelta, Update};
use crate::protocol::UNSEEN;
use crate::state::{Condition, FrogState, PlayerId, Thing, ThingId, ThingState};
use crate::units::{Point, Ticks};

/// In place of a baseline's age, which goes as one more than it is.
const NO_BASELINE: u64 = 0;

// The components.
const STATE: u32 = 0;
const HOPPED: u32 = 1;

/// How the state of a frog begins.
#[derive(Serialize, Deserialize)]
enum StatePrefix {
    Frog { player: PlayerId, gait: Gait },
}

pub(in crate::protocol) fn write(sink: &mut impl Sink, update: &Update) {
    sink.field(update.id.0, |body| match &update.change {
        Change::Gone => {}
        Change::Whole(thing) => {
            body.put(&(NO_BASELINE, thing.position));
            body.put_field(STATE, &thing.state);
        }
        Change::Delta { age, delta } => {
            body.put(&(u64::from(age.0) + 1, delta.moved));
            match &delta.state {
                StateDelta::Same => {}
                StateDelta::Hopped {
                    facing,
                    hop,
                    braced,
                } => body.put_field(HOPPED, &(facing, hop, braced)),
                StateDelta::Replaced(state) => body.put_field(STATE, state),
            }
        }
    });
}

pub(super) fn read(id: u32, body: Reader) -> Result<Update, DecodeError> {
    Ok(Update {
        id: ThingId(id),
        change: read_change(body)?,
    })
}

fn read_change(mut reader: Reader) -> Result<Change, DecodeError> {
    if reader.is_empty() {
        return Ok(Change::Gone);
    }
    let (baseline, position): (u64, Point) = reader.take()?;
    let state = read_components(reader)?;
    let Some(age) = baseline.checked_sub(1) else {
        let state = match state {
            StateDelta::Replaced(state) => state,
            StateDelta::Same | StateDelta::Hopped { .. } => UNSEEN,
        };
        return Ok(Change::Whole(Thing { position, state }));
    };
    Ok(Change::Delta {
        age: Ticks(age.try_into().map_err(|_| DecodeError::TooLarge)?),
        delta: Delta {
            moved: position,
            state,
        },
    })
}

/// Of several states the last known one counts, so a server may send a stand-in ahead of a new one.
fn read_components(mut reader: Reader) -> Result<StateDelta, DecodeError> {
    let mut change = StateDelta::Same;
    while let Some((tag, body)) = reader.field()? {
        match tag {
            STATE => match body.known()? {
                Some(state) => change = StateDelta::Replaced(state),
                None if matches!(change, StateDelta::Replaced(_)) => {}
                None => change = StateDelta::Replaced(stand_in(body)?),
            },
            HOPPED => {
                if let Some((facing, hop, braced)) = body.known()? {
                    change = StateDelta::Hopped {
                        facing,
                        hop,
                        braced,
                    };
                }
            }
            _ => {}
        }
    }
    Ok(change)
}

/// For a state that this version cannot read. A frog stays in view, and the server moves it.
fn stand_in(state: Reader) -> Result<ThingState, DecodeError> {
    Ok(match state.known()? {
        Some(StatePrefix::Frog { player, gait }) => ThingState::Frog(FrogState {
            player,
            gait,
            condition: Condition::Skidding,
            tongue: None,
            pullable: false,
        }),
        None => UNSEEN,
    })
}
