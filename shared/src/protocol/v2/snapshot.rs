//! `Snapshot`: the tick, the level serial and whether it is complete, then a field for each part.

use super::{news, update};
use crate::codec::{DecodeError, Reader, Writer};
use crate::message::{Hud, News, Patch, SeatStatus, Snapshot};
use crate::physics::MotionUpdate;
use crate::status::TeamStatus;

// The fields of a snapshot.
const ECHO: u32 = 0;
const HUD: u32 = 1;
const UPDATES: u32 = 2;
const NEWS: u32 = 3;
const PATCH: u32 = 4;
const MOTION: u32 = 5;

// The fields of the HUD.
const PHASE: u32 = 0;
const SEAT: u32 = 1;

pub(crate) fn write(writer: &mut Writer, snapshot: &Snapshot) {
    writer.put(&(snapshot.tick, snapshot.level, snapshot.complete));
    if let Some(echo) = &snapshot.echo {
        writer.put_field(ECHO, echo);
    }
    if let Some(hud) = &snapshot.hud {
        writer.field(HUD, |body| write_hud(body, hud));
    }
    if !snapshot.updates.is_empty() {
        writer.field(UPDATES, |body| update::write_all(body, &snapshot.updates));
    }
    (snapshot.news.iter()).for_each(|news| write_news(writer, news));
    (snapshot.patches.iter()).for_each(|patch| write_patch(writer, patch));
}

pub(crate) fn read(mut reader: Reader) -> Result<(Snapshot, Vec<MotionUpdate>), DecodeError> {
    let (mut snapshot, mut motions) = (Snapshot::default(), Vec::new());
    (snapshot.tick, snapshot.level, snapshot.complete) = reader.take()?;
    while let Some((tag, mut body)) = reader.field()? {
        match tag {
            ECHO => snapshot.echo = Some(body.take()?),
            HUD => snapshot.hud = Some(read_hud(body)?),
            UPDATES => update::read_all(body, &mut snapshot.updates)?,
            NEWS => snapshot.news.push(news::read(body)?),
            PATCH => snapshot.patches.push(body.take()?),
            MOTION => motions.extend(body.known::<MotionUpdate>()?),
            _ => {}
        }
    }
    Ok((snapshot, motions))
}

fn write_hud(writer: &mut Writer, Hud { team, seats }: &Hud) {
    writer.put(&(team.lives, team.score, team.bays, team.nuggets));
    writer.put_field(PHASE, &team.phase);
    for seat in seats {
        writer.put_field(SEAT, seat);
    }
}

fn read_hud(mut reader: Reader) -> Result<Hud, DecodeError> {
    let (mut team, mut seats) = (TeamStatus::default(), Vec::new());
    (team.lives, team.score, team.bays, team.nuggets) = reader.take()?;
    while let Some((tag, body)) = reader.field()? {
        match tag {
            PHASE => team.phase = body.known()?.unwrap_or(team.phase),
            SEAT => seats.extend(body.known::<SeatStatus>()?),
            _ => {}
        }
    }
    Ok(Hud { team, seats })
}

pub(in crate::protocol) fn write_encoded_updates(writer: &mut Writer, updates: &[u8]) {
    if !updates.is_empty() {
        writer.put(&(UPDATES, updates.len()));
        writer.bytes(updates);
    }
}

pub(in crate::protocol) fn write_news(writer: &mut Writer, news: &News) {
    writer.field(NEWS, |body| news::write(body, news));
}

pub(in crate::protocol) fn write_patch(writer: &mut Writer, patch: &Patch) {
    writer.put_field(PATCH, patch);
}

pub(in crate::protocol) fn write_motion(writer: &mut Writer, motion: &MotionUpdate) {
    writer.put_field(MOTION, motion);
}
