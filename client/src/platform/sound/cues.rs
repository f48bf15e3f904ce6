//! Which sound marks which event.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::message::Announcement;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::Fate;
use tugpond_shared::status::Mode;
use tugpond_shared::units::{TILE, Tick};

use super::clip::Clip;
use super::hearing::Placement;
use super::voice::Play;
use crate::base::current_scene::{Announced, CurrentScene, Happened};
use crate::base::machine::MachineKind;
use crate::base::messages::UiSound;
use crate::base::schedule::ClientSystems;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (sound_effects, sound_announcements, sound_menus).in_set(ClientSystems::Draw),
    );
}

fn sound_effects(
    mut happenings: MessageReader<Happened>,
    mut sounds: MessageWriter<Play>,
    current: CurrentScene,
) {
    let Some(scene) = current.scene() else {
        return happenings.clear();
    };
    for Happened(effect) in happenings.read() {
        let at = effect.at.vector();
        // These are news for the whole team, however far away.
        let is_news = matches!(effect.kind, EffectKind::BayFilled | EffectKind::Rewound);
        if let Some(placement) = Placement::of(at, scene).or(is_news.then_some(Placement::CENTRE)) {
            let clips = clips_for(effect.kind, scene, at).iter();
            let is_dazed =
                scene.mode.move_rules().harm_dazes && matches!(effect.kind, EffectKind::Died(_));
            let clips = clips.chain(is_dazed.then_some(&Clip::Dazed));
            sounds.write_batch(clips.map(|&clip| Play { clip, placement }));
        }
    }
}

fn clips_for(effect: EffectKind, scene: &GameScene, at: Vec2) -> &'static [Clip] {
    // An effect does not say which kind of machine made it.
    let machine_here = |is_barrier: bool, is_on: bool| {
        (scene.props.iter())
            .filter(|prop| prop.position.distance(at) < TILE / 2.0)
            .filter_map(|prop| MachineKind::of(prop.state))
            .find(|(kind, _)| kind.is_barrier() == is_barrier)
            .map(|(kind, _)| machine_clips(kind, is_on))
            .unwrap_or_default()
    };
    match effect {
        EffectKind::Switched { is_on, .. } => machine_here(false, is_on),
        EffectKind::BarrierMoved { is_opening } => machine_here(true, is_opening),
        EffectKind::BellRang => &[Clip::Bell],
        EffectKind::RopePinched => &[Clip::Pinch],
        EffectKind::Launched => &[Clip::Launch],
        EffectKind::Rescued => &[Clip::Rescue],
        EffectKind::Rewound => &[Clip::Rewind],
        EffectKind::Hop => &[Clip::Hop],
        EffectKind::Land => &[Clip::Land],
        EffectKind::Bump => &[Clip::Bump],
        EffectKind::Push => &[Clip::Push],
        EffectKind::Stomp => &[Clip::Stomp],
        EffectKind::FellIn => &[Clip::Splash],
        EffectKind::Died(Fate::RunOver | Fate::Crashed | Fate::OutOfTime) => &[Clip::Squash],
        EffectKind::Died(Fate::Drowned | Fate::SweptAway) => &[Clip::Drown],
        EffectKind::Died(Fate::Bitten) => &[Clip::Chomp],
        EffectKind::Spawned => &[Clip::Spawn],
        EffectKind::TongueStuck => &[Clip::Tongue, Clip::Stick],
        EffectKind::TongueMissed(_) => &[Clip::Tongue, Clip::Miss],
        EffectKind::TongueLetGo => &[Clip::LetGo],
        EffectKind::RopeCut => &[Clip::Snap],
        EffectKind::Sank => &[Clip::Sink],
        EffectKind::Swamped => &[Clip::Swamp],
        EffectKind::BayFilled => &[Clip::Bay],
        EffectKind::FlyEaten => &[Clip::Fly],
        EffectKind::CheckpointReached => &[Clip::Checkpoint],
        EffectKind::Banked(_) => &[Clip::Bank],
        EffectKind::Dug => &[Clip::Dig],
        EffectKind::Echo { .. } => &[Clip::Echo],
        EffectKind::Built => &[Clip::Build],
    }
}

/// `is_on` says whether a switch went on, or a barrier began to open.
fn machine_clips(kind: MachineKind, is_on: bool) -> &'static [Clip] {
    match (kind, is_on) {
        (MachineKind::Plate, true) => &[Clip::PlateOn],
        (MachineKind::Plate, false) => &[Clip::PlateOff],
        (MachineKind::PullRing, true) => &[Clip::RingOn],
        (MachineKind::PullRing | MachineKind::Bell, false) => &[Clip::RingOff],
        // It is heard through `EffectKind::BellRang`.
        (MachineKind::Bell, true) => &[],
        (MachineKind::Gate, true) => &[Clip::GateOpen],
        (MachineKind::Gate, false) => &[Clip::GateShut],
        (MachineKind::Drawbridge, true) => &[Clip::BridgeDown],
        (MachineKind::Drawbridge, false) => &[Clip::BridgeUp],
        (MachineKind::Sluice, true) => &[Clip::SluiceOpen],
        (MachineKind::Sluice, false) => &[Clip::SluiceShut],
    }
}

fn sound_announcements(
    mut news: MessageReader<Announced>,
    mut sounds: MessageWriter<Play>,
    current: CurrentScene,
    mut last_epoch: Local<Option<Tick>>,
) {
    if current
        .scene()
        .is_none_or(|scene| scene.seats.is_empty() && scene.players.is_empty())
    {
        *last_epoch = None;
    }
    for Announced(announcement) in news.read() {
        let clip = match announcement {
            Announcement::LoadedNewLevel(level) => {
                // Going back to a checkpoint loads the level again with the same epoch.
                let epoch = Some(level.clock.epoch);
                if std::mem::replace(&mut *last_epoch, epoch) == epoch
                    && level.mode == Mode::Together
                {
                    continue;
                }
                Clip::LevelStart
            }
            Announcement::LevelComplete { .. } | Announcement::LodeWon => Clip::LevelComplete,
            Announcement::GameOver { .. } => Clip::GameOver,
            Announcement::AddPlayer { .. } => Clip::Join,
            Announcement::Chat { .. } | Announcement::Emote { .. } | Announcement::Notice(_) => {
                Clip::Chat
            }
            _ => continue,
        };
        sounds.write(clip.into());
    }
}

fn sound_menus(mut cues: MessageReader<UiSound>, mut sounds: MessageWriter<Play>) {
    sounds.write_batch(cues.read().map(|cue| match cue {
        UiSound::Move => Play::from(Clip::UiMove),
        UiSound::Confirm => Play::from(Clip::UiConfirm),
        UiSound::Back => Play::from(Clip::UiBack),
    }));
}

#[cfg(test)]
mod tests {
    use tugpond_shared::machine::{Barrier, Link, Switch};
    use tugpond_shared::state::{PropId, ThingId, ThingState};
    use tugpond_shared::surroundings::Prop;

    use super::*;

    #[test]
    fn a_machine_is_heard_as_its_own_kind_whatever_else_is_on_its_tile() {
        let level = tugpond_shared::level::campaign().remove(0).level;
        let mut scene = tugpond_shared::draft::Draft::new(level, default()).preview();
        let (link, at) = (Link::Red, Vec2::splat(TILE));
        let mut heard = |machine, effect| {
            let props = [ThingState::StoneBox, machine].map(|state| Prop {
                handle: PropId::Thing(ThingId(0)),
                position: at,
                state,
            });
            scene.props = props.into();
            clips_for(effect, &scene, at)
        };
        let (switch, on) = (
            Switch::off(link),
            EffectKind::Switched { link, is_on: true },
        );
        assert_eq!(heard(ThingState::Plate(switch), on), [Clip::PlateOn]);
        assert_eq!(heard(ThingState::PullRing(switch), on), [Clip::RingOn]);
        let barrier = Barrier::at_rest(link, false);
        let opening = EffectKind::BarrierMoved { is_opening: true };
        assert_eq!(
            heard(ThingState::Sluice(barrier), opening),
            [Clip::SluiceOpen]
        );
        assert_eq!(
            heard(ThingState::Drawbridge(barrier), opening),
            [Clip::BridgeDown]
        );
    }
}
