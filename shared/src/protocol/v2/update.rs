//! A list of `Update`s. Each is the step from the id before it, and then its change: a byte that
//! holds its form and its baseline's age, a position or a movement, and what the form has besides.
//!
//! The short forms are frozen. Whatever a later version adds goes in the two that have components.
//! A change's bytes depend on nothing else in the snapshot, so they are the same for every client
//! that has the same baseline.

use serde::{Deserialize, Serialize};

use super::{frog, read_point, rope, write_point};
use crate::codec::{DecodeError, Reader, Writer};
use crate::hop::Gait;
use crate::message::{Change, Delta, StateDelta, Update};
use crate::protocol::UNSEEN;
use crate::state::{Condition, FrogState, PlayerId, Thing, ThingId, ThingState};
use crate::units::Ticks;

// The forms.
const GONE: u8 = 0;
const WHOLE: u8 = 1;
const CHANGED: u8 = 2;
const MOVED: u8 = 3;
const HOPPED: u8 = 4;
const ROPE: u8 = 5;
const FROG: u8 = 6;
const WHOLE_ROPE: u8 = 7;

const FORM_BITS: u32 = 3;
/// In place of an age that is too great for the first byte, and follows it.
const LONG_AGE: u8 = u8::MAX >> FORM_BITS;

// The components.
const STATE: u32 = 0;

/// How the state of a frog begins.
#[derive(Serialize, Deserialize)]
enum StatePrefix {
    Frog { player: PlayerId, gait: Gait },
}

pub(super) fn write_all(writer: &mut Writer, updates: &[Update]) {
    let mut before = ThingId(0);
    for update in updates {
        write_id(writer, std::mem::replace(&mut before, update.id), update.id);
        write_change(writer, &update.change);
    }
}

pub(super) fn read_all(mut reader: Reader, updates: &mut Vec<Update>) -> Result<(), DecodeError> {
    let mut id = ThingId(0);
    while !reader.is_empty() {
        id.0 = id.0.wrapping_add_signed(reader.signed()?);
        let change = read_change(&mut reader)?;
        updates.push(Update { id, change });
    }
    Ok(())
}

#[inline]
pub(in crate::protocol) fn write_id(writer: &mut Writer, before: ThingId, id: ThingId) {
    writer.signed(id.0.wrapping_sub(before.0).cast_signed());
}

pub(in crate::protocol) fn write_change(writer: &mut Writer, change: &Change) {
    let (age, Delta { moved, state }) = match change {
        Change::Gone => return writer.byte(GONE),
        Change::Whole(Thing {
            position,
            state: ThingState::Rope(state),
        }) => {
            writer.byte(WHOLE_ROPE);
            write_point(writer, *position);
            return rope::write(writer, state);
        }
        Change::Whole(thing) => {
            writer.byte(WHOLE);
            write_point(writer, thing.position);
            return writer.sized(|body| body.put_field(STATE, &thing.state));
        }
        Change::Delta { age, delta } => (age.0, delta),
    };
    let mut begin = |form: u8| {
        let short_age = age.min(LONG_AGE.into()) as u8;
        writer.byte(form | short_age << FORM_BITS);
        if short_age == LONG_AGE {
            writer.varint(age.into());
        }
        write_point(writer, *moved);
    };
    match state {
        StateDelta::Same => begin(MOVED),
        &StateDelta::Hopped {
            facing,
            hop,
            braced,
        } => {
            begin(HOPPED);
            frog::write_hop(writer, facing, hop, braced);
        }
        StateDelta::Replaced(ThingState::Rope(state)) => {
            begin(ROPE);
            rope::write(writer, state);
        }
        StateDelta::Replaced(ThingState::Frog(state)) if frog::has_short_form(state) => {
            begin(FROG);
            frog::write(writer, state);
        }
        StateDelta::Replaced(state) => {
            begin(CHANGED);
            writer.sized(|body| body.put_field(STATE, state));
        }
    }
}

fn read_change(reader: &mut Reader) -> Result<Change, DecodeError> {
    let first = reader.byte()?;
    let form = first & ((1 << FORM_BITS) - 1);
    if form == GONE {
        return Ok(Change::Gone);
    }
    let age = Ticks(match first >> FORM_BITS {
        LONG_AGE => reader.varint()?,
        age => age.into(),
    });
    let point = read_point(reader)?;
    let whole = |state| {
        Ok(Change::Whole(Thing {
            position: point,
            state,
        }))
    };
    let state = match form {
        WHOLE => return whole(read_components(reader.sized()?)?.unwrap_or(UNSEEN)),
        WHOLE_ROPE => return whole(ThingState::Rope(rope::read(reader)?)),
        CHANGED => read_components(reader.sized()?)?.map_or(StateDelta::Same, StateDelta::Replaced),
        HOPPED => {
            let (facing, hop, braced) = frog::read_hop(reader)?;
            StateDelta::Hopped {
                facing,
                hop,
                braced,
            }
        }
        ROPE => StateDelta::Replaced(ThingState::Rope(rope::read(reader)?)),
        FROG => StateDelta::Replaced(ThingState::Frog(frog::read(reader)?)),
        _ => StateDelta::Same,
    };
    let delta = Delta {
        moved: point,
        state,
    };
    Ok(Change::Delta { age, delta })
}

/// Of several states the last known one counts, so a server may send a stand-in ahead of a new one.
fn read_components(mut reader: Reader) -> Result<Option<ThingState>, DecodeError> {
    let mut state = None;
    while let Some((tag, body)) = reader.field()? {
        if tag == STATE {
            state = Some(match body.known()?.or(state) {
                Some(state) => state,
                None => stand_in(body)?,
            });
        }
    }
    Ok(state)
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
