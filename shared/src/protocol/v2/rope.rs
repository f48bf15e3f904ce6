//! The short form of a rope's state. Its points lie on a smooth curve, so each is sent as its
//! difference from where the two before it point, which is nothing along a taut rope.

use crate::codec::{DecodeError, Reader, Writer};
use crate::state::{PropId, ROPE_POINTS, RopePoint, RopeState, ThingId};

// What an end is tied to.
const LOOSE: u8 = 0;
const ON_THING: u8 = 1;
const ON_LANE_ITEM: u8 = 2;

pub(super) fn write(writer: &mut Writer, rope: &RopeState) {
    let [first, second] = rope.ends.map(|end| match end {
        None => LOOSE,
        Some(PropId::Thing(_)) => ON_THING,
        Some(PropId::Lane(_)) => ON_LANE_ITEM,
    });
    writer.byte(u8::from(rope.is_tongue) | first << 1 | second << 3);
    for end in rope.ends.iter().flatten() {
        match end {
            PropId::Thing(id) => writer.varint(id.0.into()),
            PropId::Lane(item) => writer.put(item),
        }
    }
    writer.byte(rope.tension);
    let errors: [_; ROPE_POINTS] = std::array::from_fn(|index| {
        let (point, guess) = (rope.points[index], guess_after(&rope.points[..index]));
        [
            point.x.wrapping_sub(guess.x).into(),
            point.y.wrapping_sub(guess.y).into(),
            point.height.wrapping_sub(guess.height).cast_signed().into(),
        ]
    });
    writer.small_numbers(errors.as_flattened());
}

pub(super) fn read(reader: &mut Reader) -> Result<RopeState, DecodeError> {
    let (kinds, mut ends) = (reader.byte()?, [None; 2]);
    for (end, shift) in ends.iter_mut().zip([1, 3]) {
        *end = match kinds >> shift & 0b11 {
            ON_THING => Some(PropId::Thing(ThingId(reader.varint()?))),
            ON_LANE_ITEM => Some(PropId::Lane(reader.take()?)),
            _ => None,
        };
    }
    let (is_tongue, tension) = (kinds & 1 == 1, reader.byte()?);
    let mut errors = [[0; 3]; ROPE_POINTS];
    reader.small_numbers(errors.as_flattened_mut())?;
    let mut points = [RopePoint::default(); ROPE_POINTS];
    for (index, [x, y, height]) in errors.into_iter().enumerate() {
        let guess = guess_after(&points[..index]);
        points[index] = RopePoint {
            x: guess.x.wrapping_add(x as i16),
            y: guess.y.wrapping_add(y as i16),
            height: guess.height.wrapping_add(height as u8),
        };
    }
    Ok(RopeState {
        is_tongue,
        ends,
        points,
        tension,
    })
}

/// Straight on, and level.
fn guess_after(points: &[RopePoint]) -> RopePoint {
    match *points {
        [] => RopePoint::default(),
        [only] => only,
        [.., before, last] => RopePoint {
            x: last.x.wrapping_mul(2).wrapping_sub(before.x),
            y: last.y.wrapping_mul(2).wrapping_sub(before.y),
            height: last.height,
        },
    }
}
