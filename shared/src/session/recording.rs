//! A session's replay. It has what the server said, and nothing that was predicted.

use super::Session;
use crate::message::Snapshot;
use crate::replay::{Recorder, Vantage};

impl Session {
    /// To be called before the first update.
    pub fn start_recording(&mut self) {
        self.recorder = Some(Recorder::new(Vantage::Seats));
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.recorder.as_mut()
    }

    /// `is_newest` says that the replica has just taken `snapshot` in.
    pub(super) fn record(&mut self, snapshot: &Snapshot, is_newest: bool) {
        let (Some(recorder), Some(level)) = (&mut self.recorder, &self.level) else {
            return;
        };
        if !is_newest {
            return recorder.record_news(snapshot);
        }
        recorder.record(snapshot, || {
            let tracks = level.knowledge.replica.tracks();
            (tracks.filter(|(_, track)| track.gone.is_none()))
                .map(|(id, track)| (id, *track.newest()))
                .collect()
        });
    }
}
