//! One tick's `News`: its age, the number of splashes, the splashes, and effects up to the end.

use super::{read_point, write_point};
use crate::codec::{DecodeError, Reader, Writer};
use crate::effect::Effect;
use crate::message::News;
use crate::state::PlayerId;
use crate::units::Ticks;
use crate::water::Splash;

/// Fewer splashes are counted in two bits below the age.
const MANY: u64 = 3;

pub(super) fn write(writer: &mut Writer, news: &News) {
    let count = news.splashes.len() as u64;
    writer.varint(u64::from(news.age.0) << 2 | count.min(MANY));
    if count >= MANY {
        writer.varint(count);
    }
    for splash in &news.splashes {
        write_point(writer, splash.at);
        writer.byte(splash.radius);
        writer.signed(splash.strength);
    }
    for effect in &news.effects {
        writer.sized(|kind| kind.put(&effect.kind));
        write_point(writer, effect.at);
        writer.varint(effect.by.map_or(0, |player| u64::from(player.0) + 1));
    }
}

pub(super) fn read(mut reader: Reader) -> Result<News, DecodeError> {
    let first: u64 = reader.varint()?;
    let mut news = News {
        age: Ticks((first >> 2).try_into().or(Err(DecodeError::TooLarge))?),
        ..News::default()
    };
    let count = match first & MANY {
        MANY => reader.varint()?,
        few => few,
    };
    for _ in 0..count {
        news.splashes.push(Splash {
            at: read_point(&mut reader)?,
            radius: reader.byte()?,
            strength: reader.signed()?,
        });
    }
    while !reader.is_empty() {
        let (kind, at) = (reader.sized()?.known()?, read_point(&mut reader)?);
        let by = reader.varint::<u32>()?.checked_sub(1).map(u16::try_from);
        let by = by.transpose().or(Err(DecodeError::TooLarge))?.map(PlayerId);
        (news.effects).extend(kind.map(|kind| Effect { kind, at, by }));
    }
    Ok(news)
}
