//! The sound device, which may be missing, go away and come back at any time.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use bevy::prelude::*;
use rodio::cpal::StreamError;
use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Player, Source};

use crate::base::schedule::ClientSystems;

/// How often a missing device is looked for.
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    let speakers = Speakers::default();
    let mixer = speakers.mixer.clone();
    // Opening a device can take a second, which no frame should wait for.
    let keeper = thread::Builder::new().name("speakers".into());
    if let Err(error) = keeper.spawn(move || keep_open(&mixer)) {
        warn!("There will be no sound: {error}");
    }
    app.insert_resource(speakers)
        .add_systems(Update, drop_cut_off_sounds.before(ClientSystems::Draw));
}

/// The mixer of the device that is open, if any is.
type CurrentMixer = Mutex<Option<Arc<Mixer>>>;

#[derive(Resource, Default)]
pub(super) struct Speakers {
    mixer: Arc<CurrentMixer>,
}

/// A sound that plays for as long as this is kept. Its entity goes when its device does.
#[derive(Component, Deref)]
pub(super) struct Playing {
    #[deref]
    player: Player,
    mixer: Arc<Mixer>,
}

impl Speakers {
    /// `None` while there is no device.
    pub(super) fn play(
        &self,
        sound: impl Source + Send + 'static,
        volume: f32,
        speed: f32,
    ) -> Option<Playing> {
        let mixer = self.mixer()?;
        let player = Player::connect_new(&mixer);
        player.set_volume(volume);
        player.set_speed(speed);
        player.append(sound);
        Some(Playing { player, mixer })
    }

    fn mixer(&self) -> Option<Arc<Mixer>> {
        (self.mixer.lock().unwrap_or_else(PoisonError::into_inner)).clone()
    }
}

fn drop_cut_off_sounds(
    mut commands: Commands,
    speakers: Res<Speakers>,
    sounds: Query<(Entity, &Playing)>,
) {
    let current = speakers.mixer();
    for (entity, sound) in &sounds {
        if !(current.as_ref()).is_some_and(|mixer| Arc::ptr_eq(mixer, &sound.mixer)) {
            commands.entity(entity).try_despawn();
        }
    }
}

fn keep_open(current: &CurrentMixer) {
    // Without a sound card, ALSA would fill the terminal with errors about what is no error to us.
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
    let set = |mixer| *current.lock().unwrap_or_else(PoisonError::into_inner) = mixer;
    let mut has_warned = false;
    loop {
        if let Some((device, failures)) = open_device() {
            set(Some(Arc::new(device.mixer().clone())));
            let failure = failures.recv();
            set(None);
            // A stream that has failed reports it again without pause, until it is dropped.
            drop(device);
            if let (Ok(failure), false) = (failure, has_warned) {
                warn!("The sound device was lost, and sound will come back with it: {failure}");
                has_warned = true;
            }
        }
        thread::sleep(RETRY_INTERVAL);
    }
}

fn open_device() -> Option<(MixerDeviceSink, Receiver<StreamError>)> {
    let (failed, failures) = mpsc::sync_channel(1);
    let mut device = (DeviceSinkBuilder::from_default_device().ok()?)
        .with_error_callback(move |error| report(error, &failed))
        .open_sink_or_fallback()
        .ok()?;
    device.log_on_drop(false);
    Some((device, failures))
}

/// A buffer that ran dry is only a click.
fn report(error: StreamError, failed: &SyncSender<StreamError>) {
    if error != StreamError::BufferUnderrun {
        failed.try_send(error).ok();
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use rodio::source::SineWave;

    use super::*;

    fn plug_in(world: &World) {
        let sound = SineWave::new(440.0);
        let (mixer, _) = rodio::mixer::mixer(sound.channels(), sound.sample_rate());
        *world.resource::<Speakers>().mixer.lock().unwrap() = Some(Arc::new(mixer));
    }

    #[test]
    fn a_sound_lasts_only_as_long_as_its_device() {
        let mut world = World::new();
        world.init_resource::<Speakers>();
        let play =
            |world: &World| (world.resource::<Speakers>()).play(SineWave::new(440.0), 1.0, 1.0);
        assert!(play(&world).is_none());

        plug_in(&world);
        let sound = world.spawn(play(&world).unwrap()).id();
        world.run_system_once(drop_cut_off_sounds).unwrap();
        assert!(world.get_entity(sound).is_ok());

        plug_in(&world);
        world.run_system_once(drop_cut_off_sounds).unwrap();
        assert!(world.get_entity(sound).is_err());
    }
}
