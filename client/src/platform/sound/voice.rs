//! Plays a clip once, somewhere between the left and right speakers.

use std::time::Duration;

use bevy::prelude::*;
use rodio::{ChannelCount, Sample, SampleRate, Source};

use super::clip::{Clip, Recording, Recordings};
use super::hearing::Placement;
use super::speakers::Speakers;
use crate::base::schedule::ClientSystems;
use crate::base::settings::Settings;

/// A crowd is noise, not sound, beyond this many voices at once.
const MAX_VOICES: usize = 24;
/// Copies of a clip that start closer together than this are heard as one, only too loud.
const MIN_REPEAT: Duration = Duration::from_millis(40);
/// Lets the sound device drain its buffer before a voice is cut.
const TAIL: Duration = Duration::from_millis(250);
/// Sounds of the world vary this much in pitch either way, so that repeats do not grate.
const PITCH_SPREAD: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Play>().add_systems(
        Update,
        (end_voices, start_voices).chain().after(ClientSystems::Ui),
    );
}

#[derive(Message, Clone, Copy, Debug)]
pub(super) struct Play {
    pub(super) clip: Clip,
    pub(super) placement: Placement,
}

impl From<Clip> for Play {
    fn from(clip: Clip) -> Play {
        Play {
            clip,
            placement: Placement::CENTRE,
        }
    }
}

#[derive(Component, Clone, Copy)]
struct Voice {
    clip: Clip,
    began: Duration,
}

/// A mono recording with a gain for each speaker, as stereo samples.
pub(super) struct Panned {
    recording: Recording,
    gains: [f32; 2],
    is_looped: bool,
    next: usize,
}

impl Panned {
    fn new(recording: &Recording, placement: Placement) -> Panned {
        Panned {
            recording: recording.clone(),
            gains: placement.gains(),
            is_looped: false,
            next: 0,
        }
    }

    pub(super) fn looped(recording: &Recording) -> Panned {
        Panned {
            is_looped: true,
            ..Panned::new(recording, Placement::CENTRE)
        }
    }
}

impl Iterator for Panned {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        if self.is_looped && self.next / 2 == self.recording.samples.len() {
            self.next = 0;
        }
        let sample = *self.recording.samples.get(self.next / 2)?;
        let gain = self.gains[self.next % 2];
        self.next += 1;
        Some(f32::from(sample) / f32::from(i16::MAX) * gain)
    }
}

impl Source for Panned {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        self.recording.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        (!self.is_looped).then(|| self.recording.length())
    }
}

fn start_voices(
    mut commands: Commands,
    mut requests: MessageReader<Play>,
    speakers: Res<Speakers>,
    voices: Query<&Voice>,
    recordings: Res<Recordings>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
) {
    let mut requests: Vec<Play> = requests.read().copied().collect();
    requests.sort_by(|a, b| b.placement.loudness.total_cmp(&a.placement.loudness));
    let mut sounding: Vec<Voice> = voices.iter().copied().collect();
    let volume = settings.volumes.master.fraction() * settings.volumes.effects.fraction();
    let began = time.elapsed();
    for Play { clip, placement } in requests {
        let is_repeat = |voice: &Voice| voice.clip == clip && began - voice.began < MIN_REPEAT;
        let is_crowded_out = sounding.len() >= MAX_VOICES && placement != Placement::CENTRE;
        if is_crowded_out || sounding.iter().any(is_repeat) {
            continue;
        }
        let voice = Voice { clip, began };
        sounding.push(voice);
        let sound = Panned::new(recordings.get(clip), placement);
        let mut voice = commands.spawn(voice);
        if let Some(playing) = speakers.play(sound, volume, pitch(clip)) {
            voice.insert(playing);
        }
    }
}

/// Melodies stay in tune with the music.
fn pitch(clip: Clip) -> f32 {
    use Clip::{Bump, Hop, Land, Miss, Push, Splash, Stick, Stomp, Tongue};
    match clip {
        Bump | Hop | Land | Miss | Push | Splash | Stick | Stomp | Tongue => {
            1.0 + PITCH_SPREAD * (2.0 * fastrand::f32() - 1.0)
        }
        _ => 1.0,
    }
}

/// By the clock, since without a sound device no voice would ever finish.
fn end_voices(
    mut commands: Commands,
    voices: Query<(Entity, &Voice)>,
    recordings: Res<Recordings>,
    time: Res<Time<Real>>,
) {
    for (entity, voice) in &voices {
        if time.elapsed() > voice.began + recordings.get(voice.clip).length() + TAIL {
            commands.entity(entity).try_despawn();
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    #[test]
    fn a_sound_on_the_left_is_louder_in_the_left_speaker() {
        let placement = Placement {
            loudness: 1.0,
            pan: -0.5,
        };
        let sound = Panned::new(Recordings::default().get(Clip::Hop), placement);
        let mut energy = [0.0; 2];
        for (index, sample) in sound.enumerate() {
            energy[index % 2] += sample * sample;
        }
        assert!(energy[1] > 0.0 && energy[0] > 2.0 * energy[1], "{energy:?}");
    }

    #[test]
    fn a_crowd_makes_one_voice_which_ends_without_a_sound_device() {
        let mut world = World::new();
        world.init_resource::<Messages<Play>>();
        world.init_resource::<Speakers>();
        world.init_resource::<Recordings>();
        world.init_resource::<Settings>();
        world.init_resource::<Time<Real>>();
        let voices = |world: &mut World| world.query::<&Voice>().iter(world).count();

        world.write_message_batch([Play::from(Clip::Hop); 100]);
        world.run_system_once(start_voices).unwrap();
        assert_eq!(voices(&mut world), 1);

        let mut time = world.resource_mut::<Time<Real>>();
        time.advance_by(Duration::from_secs(1));
        world.run_system_once(end_voices).unwrap();
        assert_eq!(voices(&mut world), 0);
    }
}
