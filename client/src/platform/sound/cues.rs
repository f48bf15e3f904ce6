//! Which sound marks which event.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::message::Announcement;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::Fate;

use super::clip::Clip;
use super::hearing::{Listeners, Placement};
use super::machines;
use super::voice::Play;
use crate::base::current_scene::{Announced, CurrentScene, Happened};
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
    listeners: Listeners,
) {
    let Some(scene) = current.scene() else {
        return happenings.clear();
    };
    for Happened(effect) in happenings.read() {
        let at = effect.at.vector();
        // These are news for the whole team, however far away.
        let is_news = matches!(effect.kind, EffectKind::BayFilled | EffectKind::Rewound);
        if let Some(placement) = listeners.hear(at).or(is_news.then_some(Placement::CENTRE)) {
            let clips = clips_for(effect.kind, scene, at).iter();
            let is_dazed =
                scene.mode.move_rules().harm_dazes && matches!(effect.kind, EffectKind::Died(_));
            let clips = clips.chain(is_dazed.then_some(&Clip::Dazed));
            sounds.write_batch(clips.map(|&clip| Play { clip, placement }));
        }
    }
}

fn clips_for(effect: EffectKind, scene: &GameScene, at: Vec2) -> &'static [Clip] {
    match effect {
        EffectKind::Switched { is_on, .. } => machines::switch_clips(scene, at, is_on),
        EffectKind::BarrierMoved { is_opening } => machines::barrier_clips(scene, at, is_opening),
        EffectKind::BellRang => &[Clip::Bell],
        EffectKind::RopePinched => &[Clip::Pinch],
        EffectKind::Launched => &[Clip::Launch],
        EffectKind::Rescued => &[Clip::Rescue],
        EffectKind::Rewound => &[Clip::Rewind],
        EffectKind::Hit => &[Clip::Hit],
        EffectKind::KnockedOut => &[Clip::KnockOut],
        EffectKind::Scored { side: Some(_), .. } => &[Clip::Goal],
        EffectKind::Scored { points: 1.., .. } => &[Clip::Bank],
        EffectKind::Scored { .. } => &[Clip::Miss],
        EffectKind::Bounced => &[Clip::Bump],
        EffectKind::OnTheBeat { .. } => &[],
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

fn sound_announcements(mut news: MessageReader<Announced>, mut sounds: MessageWriter<Play>) {
    for Announced(announcement) in news.read() {
        let clip = match announcement {
            Announcement::LoadedNewLevel(_) => Clip::LevelStart,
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
