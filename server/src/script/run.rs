//! The presses of all who played: one track for each frog.

use std::fmt;
use std::str::FromStr;

use tugpond_shared::units::Ticks;

use super::track::{Script, ScriptError, words_of};

/// Begins a frog's track, followed by its number from 1.
const TRACK_MARK: &str = "frog=";

/// One to [`Run::MAX_FROGS`] tracks, in the order of the players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run(Vec<Script>);

impl Run {
    pub const MAX_FROGS: usize = 4;

    pub fn tracks(&self) -> &[Script] {
        &self.0
    }

    /// The length of the longest track.
    pub fn duration(&self) -> Ticks {
        let lengths = self.0.iter().map(|track| track.inputs().len() as u32);
        Ticks(lengths.max().unwrap_or(0))
    }

    /// Adds idle tracks until there are `frogs`, and gives all of them.
    pub(crate) fn tracks_for(&mut self, frogs: usize) -> &mut [Script] {
        if frogs > self.0.len() {
            self.0.resize(frogs, Script::idle(self.duration()));
        }
        &mut self.0
    }
}

impl From<Script> for Run {
    fn from(track: Script) -> Run {
        Run(vec![track])
    }
}

impl FromStr for Run {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Run, ScriptError> {
        let words: Vec<_> = words_of(text).collect();
        let mut tracks = Vec::new();
        for mut words in words.chunk_by(|_, (_, next)| !next.starts_with(TRACK_MARK)) {
            let (line, first) = words[0];
            if let Some(number) = first.strip_prefix(TRACK_MARK) {
                if tracks.len() == Run::MAX_FROGS || number.parse() != Ok(tracks.len() + 1) {
                    return Err(ScriptError::FrogOutOfOrder { line });
                }
                words = &words[1..];
            }
            tracks.push(Script::from_words(words.iter().copied())?);
        }
        if tracks.is_empty() {
            tracks.push(Script::default());
        }
        Ok(Run(tracks))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0[..] {
            [only] => only.fmt(f),
            tracks => (1..)
                .zip(tracks)
                .try_for_each(|(number, track)| write!(f, "{TRACK_MARK}{number}\n{track}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_frog_needs_no_mark() {
        for text in ["\n", "3  up 8\n"] {
            let run: Run = text.parse().unwrap();
            assert_eq!(run, text.parse::<Script>().unwrap().into());
            assert_eq!(run.to_string(), text);
        }
    }

    /// Stored in level files, so it must keep this meaning.
    #[test]
    fn each_frog_has_its_own_track_and_holds_nothing_over_from_the_last() {
        let text = "frog=1\ntongue 3\nfrog=2\n1  up 8\n";
        let run: Run = text.parse().unwrap();
        let tracks = ["tongue 3", "1 up 8"].map(|track| track.parse::<Script>().unwrap());
        assert_eq!((run.tracks(), run.duration()), (&tracks[..], Ticks(9)));
        assert_eq!(run.to_string(), text);
    }

    #[test]
    fn frogs_are_numbered_in_order_up_to_four() {
        for text in [
            "\nfrog=2 up",
            "up\nfrog=1",
            "frog=1\nfrog=two",
            "frog=1 frog=2 frog=3 frog=4\nfrog=5",
        ] {
            let error = ScriptError::FrogOutOfOrder { line: 2 };
            assert_eq!(text.parse::<Run>(), Err(error), "{text}");
        }
    }
}
