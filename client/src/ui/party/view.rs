//! What the screens know of a party: its status, with names, outfits and this machine's buttons.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::message::Seat;
use tugpond_shared::outfit::Outfit;
use tugpond_shared::party::{Member, PartyStage, PartyStatus, Side};
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::PlayerName;

use crate::base::action::Action;
use crate::base::current_scene::{CurrentScene, Happened};
use crate::base::party::StageClock;
use crate::base::schedule::ClientSystems;
use crate::base::settings::Settings;
use crate::platform::input::{Controls, Device, Seating};
use crate::play::{CurrentGame, directions};

/// How long a score is news.
const FRESH: Duration = Duration::from_millis(1200);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FreshScore>()
        .init_resource::<Directions>()
        .add_systems(
            Update,
            (note_scores, note_directions).in_set(ClientSystems::Draw),
        );
}

/// The latest points to be won, while they are news, and when they came.
#[derive(Resource, Default)]
struct FreshScore(Option<(Scorer, Duration)>);

#[derive(Clone, Copy)]
pub(super) struct Scorer {
    pub(super) player: Option<PlayerId>,
    pub(super) side: Option<Side>,
}

/// Where friends can join. It is kept, since finding the address asks the system.
#[derive(Resource, Default)]
struct Directions(Option<String>);

#[derive(SystemParam)]
pub(super) struct PartySource<'w> {
    current: CurrentScene<'w>,
    clock: Res<'w, StageClock>,
    controls: Res<'w, Controls>,
    seating: Res<'w, Seating>,
    settings: Res<'w, Settings>,
    fresh: Res<'w, FreshScore>,
    directions: Res<'w, Directions>,
}

pub(super) struct PartyView<'a> {
    pub(super) status: &'a PartyStatus,
    pub(super) scene: &'a GameScene,
    pub(super) clock: &'a StageClock,
    pub(super) seating: &'a Seating,
    pub(super) settings: &'a Settings,
    pub(super) fresh_score: Option<Scorer>,
    pub(super) directions: Option<&'a str>,
    source: &'a PartySource<'a>,
}

/// A member as the screens show it.
#[derive(Clone, PartialEq)]
pub(super) struct Entrant {
    pub(super) member: Member,
    pub(super) name: PlayerName,
    pub(super) outfit: Outfit,
    /// `Some` if it is played on this machine.
    pub(super) buttons: Option<Buttons>,
}

/// What is printed on one seat's buttons.
#[derive(Clone, PartialEq)]
pub(super) struct Buttons {
    pub(super) seat: Seat,
    pub(super) device: Option<Device>,
    labels: [String; Action::ALL.len()],
}

impl PartySource<'_> {
    pub(super) fn view(&self) -> Option<PartyView<'_>> {
        Some(PartyView {
            status: self.current.party()?,
            scene: self.current.scene()?,
            clock: &self.clock,
            seating: &self.seating,
            settings: &self.settings,
            fresh_score: self.fresh.0.map(|(scorer, _)| scorer),
            directions: self.directions.0.as_deref(),
            source: self,
        })
    }
}

impl PartyView<'_> {
    /// Itself, while `stage` is on.
    pub(super) fn during(&self, stage: PartyStage) -> Option<&Self> {
        (self.status.stage == stage).then_some(self)
    }

    pub(super) fn entrant(&self, member: &Member) -> Entrant {
        let own = (self.scene.seats.iter()).find(|own| own.player == member.player);
        Entrant {
            member: *member,
            name: self.name(member.player),
            outfit: self.source.current.outfit(member.player),
            buttons: own.map(|own| self.buttons(own.seat)),
        }
    }

    pub(super) fn entrants(&self) -> impl Iterator<Item = Entrant> {
        (self.status.members.iter()).map(|member| self.entrant(member))
    }

    /// Those who are played on this machine.
    pub(super) fn own_entrants(&self) -> Vec<Entrant> {
        self.entrants().filter(|it| it.buttons.is_some()).collect()
    }

    pub(super) fn standings(&self) -> Vec<(usize, Entrant)> {
        let standings = self.status.standings().into_iter();
        (standings.map(|(place, member)| (place, self.entrant(member)))).collect()
    }

    pub(super) fn name(&self, player: PlayerId) -> PlayerName {
        let entry = self.scene.players.get(&player);
        entry.map(|entry| entry.name.clone()).unwrap_or_default()
    }

    /// The leader's, if the leader is on this machine.
    pub(super) fn leader_buttons(&self) -> Option<Buttons> {
        (self.source.current.leader_seat()).map(|seat| self.buttons(seat))
    }

    /// The buttons with which those here who are not ready yet move the party on.
    pub(super) fn ready_buttons(&self) -> Vec<String> {
        let mut labels = Vec::new();
        for entrant in self.own_entrants().iter().filter(|it| !it.member.is_ready) {
            let label = entrant.label(Action::Tongue).map(String::from);
            labels.extend(label.filter(|label| !labels.contains(label)));
        }
        labels
    }

    fn buttons(&self, seat: Seat) -> Buttons {
        let controls = self.source.controls.seat(seat);
        Buttons {
            seat,
            device: self.seating.device(seat),
            labels: Action::ALL.map(|action| controls.label(action).into()),
        }
    }
}

impl Entrant {
    /// `None` unless it is played here, with a device.
    pub(super) fn label(&self, action: Action) -> Option<&str> {
        let buttons = self.buttons.as_ref().filter(|it| it.device.is_some())?;
        Some(buttons.label(action))
    }
}

impl Buttons {
    pub(super) fn label(&self, action: Action) -> &str {
        &self.labels[action as usize]
    }
}

fn note_scores(
    time: Res<Time<Real>>,
    mut happened: MessageReader<Happened>,
    mut fresh: ResMut<FreshScore>,
) {
    fresh.0.take_if(|(_, at)| time.elapsed() >= *at + FRESH);
    for Happened(effect) in happened.read() {
        if let EffectKind::Scored { side, points: 1.. } = effect.kind {
            let player = effect.by;
            fresh.0 = Some((Scorer { player, side }, time.elapsed()));
        }
    }
}

fn note_directions(game: Option<Res<CurrentGame>>, mut kept: ResMut<Directions>) {
    let is_new = game.as_ref().is_some_and(|game| game.is_added());
    let listening = game.and_then(|game| game.listening);
    if is_new || listening.is_some() != kept.0.is_some() {
        kept.0 = listening.map(directions);
    }
}
