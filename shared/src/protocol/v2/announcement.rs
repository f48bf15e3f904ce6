//! `Announcement`: one value, read or skipped as a whole. A level cannot be skipped, so its mode
//! and its stage are fields.

use crate::codec::{DecodeError, Reader, Writer};
use crate::message::{Announcement, LoadedNewLevel};
use crate::status::Mode;

/// The number of `Announcement::LoadedNewLevel`, in every version.
pub(in crate::protocol) const LOADED_NEW_LEVEL: u32 = 0;

// The fields of a level.
const MODE: u32 = 0;
const STAGE: u32 = 1;

pub(crate) fn write(writer: &mut Writer, announcement: &Announcement) {
    let Announcement::LoadedNewLevel(loaded) = announcement else {
        return writer.put(announcement);
    };
    writer.put(&LOADED_NEW_LEVEL);
    writer.put(&(loaded.clock, loaded.zoom, loaded.round));
    writer.put_field(MODE, &loaded.mode);
    writer.put_field(STAGE, &loaded.stage);
}

pub(crate) fn read(mut whole: Reader) -> Result<Announcement, DecodeError> {
    let mut reader = whole;
    if reader.take::<u32>()? != LOADED_NEW_LEVEL {
        return whole.take();
    }
    let (clock, zoom, round) = reader.take()?;
    // An unknown mode is shown as the campaign. The server still applies its real rules.
    let (mut mode, mut stage) = (Mode::Campaign, None);
    while let Some((tag, body)) = reader.field()? {
        match tag {
            MODE => mode = body.known()?.unwrap_or(mode),
            STAGE => stage = body.known()?.or(stage),
            _ => {}
        }
    }
    Ok(Announcement::LoadedNewLevel(LoadedNewLevel {
        mode,
        stage: stage.ok_or(DecodeError::Unknown)?,
        clock,
        zoom,
        round,
    }))
}
