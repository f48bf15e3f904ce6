//! The recordings, compiled in and decoded once.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use bevy::prelude::*;
use rodio::SampleRate;

use crate::platform::assets;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recordings>();
}

macro_rules! clips {
    ($($clip:ident $stem:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Clip {
            $($clip,)*
        }

        /// The name and contents of each clip's file, in the order of [`Clip`].
        const FILES: &[(&str, &[u8])] = &[$((
            concat!($stem, ".wav"),
            include_bytes!(concat!("../../../../assets/sounds/", $stem, ".wav")),
        ),)*];
    };
}

clips! {
    Ambience "ambience",
    AmbienceHarbour "ambience_harbour",
    AmbienceMarsh "ambience_marsh",
    Bank "bank",
    Bay "bay",
    Bell "bell",
    BridgeDown "bridge_down",
    BridgeUp "bridge_up",
    Build "build",
    Bump "bump",
    Chat "chat",
    Checkpoint "checkpoint",
    Chomp "chomp",
    Count "count",
    Dazed "dazed",
    Dig "dig",
    Drown "drown",
    Echo "echo",
    Fly "fly",
    GameOver "game_over",
    GateOpen "gate_open",
    GateShut "gate_shut",
    Go "go",
    Goal "goal",
    Hiss "hiss",
    Hit "hit",
    Hop "hop",
    Join "join",
    KnockOut "knock_out",
    Land "land",
    Launch "launch",
    LetGo "let_go",
    LevelComplete "level_complete",
    LevelStart "level_start",
    Miss "miss",
    Pinch "pinch",
    PlateOff "plate_off",
    PlateOn "plate_on",
    Podium "podium",
    Push "push",
    Reel "reel",
    Rescue "rescue",
    Rewind "rewind",
    RingOff "ring_off",
    RingOn "ring_on",
    RoundWon "round_won",
    Sink "sink",
    Skim "skim",
    SluiceOpen "sluice_open",
    SluiceShut "sluice_shut",
    Snap "snap",
    Spawn "spawn",
    Splash "splash",
    Squash "squash",
    Stick "stick",
    Stomp "stomp",
    SuddenDeath "sudden_death",
    Swamp "swamp",
    Tick "tick",
    Tongue "tongue",
    Tune "tune",
    TuneHarbour "tune_harbour",
    TuneMarsh "tune_marsh",
    TuneMillpond "tune_millpond",
    TuneParty "tune_party",
    UiBack "ui_back",
    UiConfirm "ui_confirm",
    UiMove "ui_move",
    Wheel "wheel",
    Wilt "wilt",
}

#[derive(Clone)]
pub(super) struct Recording {
    pub(super) samples: Arc<[i16]>,
    pub(super) rate: SampleRate,
}

impl Recording {
    fn decode(wav: &[u8]) -> anyhow::Result<Recording> {
        let reader = hound::WavReader::new(wav)?;
        let spec = reader.spec();
        ensure!(
            spec.channels == 1 && spec.bits_per_sample == 16,
            "a sound must be mono and 16-bit"
        );
        Ok(Recording {
            rate: SampleRate::new(spec.sample_rate).context("its sample rate is 0")?,
            samples: reader.into_samples().collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn length(&self) -> Duration {
        Duration::from_secs_f64(self.samples.len() as f64 / f64::from(self.rate.get()))
    }
}

#[derive(Resource)]
pub(super) struct Recordings(Vec<Recording>);

impl Recordings {
    pub(super) fn get(&self, clip: Clip) -> &Recording {
        &self.0[clip as usize]
    }
}

impl Default for Recordings {
    fn default() -> Recordings {
        let load = |(name, built_in): &(&str, &[u8])| {
            replacement(name).unwrap_or_else(|| Recording::decode(built_in).expect("tested"))
        };
        Recordings(FILES.iter().map(load).collect())
    }
}

/// The sound of this name in the `--assets` folder, if that has a good one.
fn replacement(name: &str) -> Option<Recording> {
    let path = format!("sounds/{name}");
    let wav = assets::read(&path).ok()?;
    Recording::decode(&wav)
        .inspect_err(|cause| warn!("{path}: {cause}"))
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_clip_decodes_and_is_audible() {
        for (name, wav) in FILES {
            let recording = Recording::decode(wav).unwrap();
            assert!(recording.samples.iter().any(|s| *s > 1000), "{name}");
        }
    }

    #[test]
    fn a_cut_off_file_is_an_error() {
        let (_, wav) = FILES[Clip::Hop as usize];
        assert!(Recording::decode(&wav[..wav.len() / 2]).is_err());
    }
}
