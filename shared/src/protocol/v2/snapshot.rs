//! `Snapshot`: the tick, the level serial and whether it is complete, then a field for each part.

use super::update;
use crate::codec::{DecodeError, Reader, Sink};
use crate::effect::Effect;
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

// The fields of one tick's news.
const EFFECT: u32 = 0;

pub(crate) fn write(sink: &mut impl Sink, snapshot: &Snapshot) {
    sink.put(&(snapshot.tick, snapshot.level, snapshot.complete));
    if let Some(echo) = &snapshot.echo {
        sink.put_field(ECHO, echo);
    }
    if let Some(hud) = &snapshot.hud {
        sink.field(HUD, |body| write_hud(body, hud));
    }
    if !snapshot.updates.is_empty() {
        sink.field(UPDATES, |body| {
            (snapshot.updates.iter()).for_each(|update| update::write(body, update));
        });
    }
    (snapshot.news.iter()).for_each(|news| write_news(sink, news));
    (snapshot.patches.iter()).for_each(|patch| write_patch(sink, patch));
}

pub(crate) fn read(mut reader: Reader) -> Result<(Snapshot, Vec<MotionUpdate>), DecodeError> {
    let (mut snapshot, mut motions) = (Snapshot::default(), Vec::new());
    (snapshot.tick, snapshot.level, snapshot.complete) = reader.take()?;
    while let Some((tag, mut body)) = reader.field()? {
        match tag {
            ECHO => snapshot.echo = Some(body.take()?),
            HUD => snapshot.hud = Some(read_hud(body)?),
            UPDATES => {
                while let Some((id, change)) = body.field()? {
                    snapshot.updates.push(update::read(id, change)?);
                }
            }
            NEWS => snapshot.news.push(read_news(body)?),
            PATCH => snapshot.patches.push(body.take()?),
            MOTION => motions.extend(body.known::<MotionUpdate>()?),
            _ => {}
        }
    }
    Ok((snapshot, motions))
}

fn write_hud(sink: &mut impl Sink, Hud { team, seats }: &Hud) {
    sink.put(&(team.lives, team.score, team.bays, team.nuggets));
    sink.put_field(PHASE, &team.phase);
    for seat in seats {
        sink.put_field(SEAT, seat);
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

pub(in crate::protocol) fn write_news(sink: &mut impl Sink, news: &News) {
    sink.field(NEWS, |body| {
        body.put(&(news.age, &news.splashes));
        for effect in &news.effects {
            body.put_field(EFFECT, effect);
        }
    });
}

fn read_news(mut reader: Reader) -> Result<News, DecodeError> {
    let mut news = News::default();
    (news.age, news.splashes) = reader.take()?;
    while let Some((tag, body)) = reader.field()? {
        if tag == EFFECT {
            news.effects.extend(body.known::<Effect>()?);
        }
    }
    Ok(news)
}

pub(in crate::protocol) fn write_patch(sink: &mut impl Sink, patch: &Patch) {
    sink.put_field(PATCH, patch);
}

pub(in crate::protocol) fn write_motion(sink: &mut impl Sink, motion: &MotionUpdate) {
    sink.put_field(MOTION, motion);
}
