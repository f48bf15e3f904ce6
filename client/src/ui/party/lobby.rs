//! The lobby: a place for each of the eight frogs, and under them the way to bots and games.

use bevy::prelude::*;
use tugpond_shared::party::{MAX_FROGS, PartySettings, PartyStage, Strength};
use tugpond_shared::text::PlayerName;

use super::PartyScreen;
use super::motion::Motion;
use super::pieces::{backdrop, frog, name, pinned, spawn_deadline, spawn_prompt, strip, wash};
use super::presses::Presses;
use super::view::{Buttons, Entrant, PartyView};
use crate::base::action::Action;
use crate::draw::side::SideStyle;
use crate::ui::screens::party::{strength_name, team_name};
use crate::ui::widgets::{
    CREAM, DARK_LEAF, FADED_INK, INK, SHADE, card, centred, column, icon, key_cap, label, pill,
    ribbon, row, tinted,
};

const PLACE_SIZE: Vec2 = Vec2::new(214.0, 226.0);
const PLACES_IN_A_ROW: usize = 4;
const GAP: f32 = 12.0;

#[derive(PartialEq)]
pub(super) struct Lobby {
    entrants: Vec<Entrant>,
    /// The buttons with which somebody else here can join, if there is a seat left.
    join_buttons: Vec<String>,
    can_leave: bool,
    leader: Leader,
    settings: PartySettings,
    has_deadline: bool,
    directions: Option<String>,
}

#[derive(PartialEq)]
enum Leader {
    Here(Box<Buttons>),
    Elsewhere(Option<PlayerName>),
}

impl PartyScreen for Lobby {
    fn read(party: &PartyView) -> Option<Lobby> {
        let status = party.during(PartyStage::Lobby)?.status;
        Some(Lobby {
            entrants: party.entrants().collect(),
            join_buttons: party.seating.join_buttons(&party.settings.keys),
            can_leave: party.seating.seats().count() > 1,
            leader: match party.leader_buttons() {
                Some(buttons) => Leader::Here(Box::new(buttons)),
                None => Leader::Elsewhere(status.leader.map(|leader| party.name(leader))),
            },
            settings: status.settings.clone(),
            has_deadline: status.until.is_some(),
            directions: party.directions.map(String::from),
        })
    }

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        view.spawn(backdrop());
        let page = Node {
            margin: auto().vertical(),
            ..column(GAP)
        };
        let places = Node {
            width: px((PLACE_SIZE.x + GAP) * PLACES_IN_A_ROW as f32),
            flex_wrap: FlexWrap::Wrap,
            row_gap: px(GAP),
            ..row(GAP)
        };
        view.spawn(page).with_children(|page| {
            page.spawn(ribbon("Party".into(), Node::default()));
            page.spawn(places).with_children(|places| {
                for entrant in &self.entrants {
                    self.spawn_entrant(places, entrant);
                }
                for free in 0..MAX_FROGS.saturating_sub(self.entrants.len()) {
                    self.spawn_free_place(places, free);
                }
            });
            page.spawn(row(GAP))
                .with_children(|bar| self.spawn_choices(bar));
            page.spawn((
                pill(),
                BackgroundColor(SHADE),
                children![tinted(self.advice(), 15.0, CREAM)],
            ));
        });
    }
}

impl Lobby {
    fn spawn_entrant(&self, places: &mut ChildSpawnerCommands, entrant: &Entrant) {
        let member = entrant.member;
        let mut place = places.spawn(card(place(), 20.0, wash(member.choice)));
        place.with_children(|place| {
            let jump = Motion::Jump(member.player.0.into()).when(member.is_ready);
            place.spawn((frog(entrant.outfit, 96.0, member.is_ready), jump));
            place.spawn(name(entrant, 19.0, PLACE_SIZE.x - 20.0, INK));
            place
                .spawn(line())
                .with_children(|line| spawn_team(line, entrant));
            place
                .spawn(line())
                .with_children(|line| spawn_readiness(line, entrant));
            let device = entrant.buttons.as_ref().and_then(|buttons| buttons.device);
            let picture = match device {
                Some(device) if device.is_pad() => Some("icon_gamepad"),
                Some(_) => Some("icon_keyboard"),
                None => member.bot.map(|_| "icon_bot"),
            };
            if let Some(picture) = picture {
                place.spawn(pinned(13.0, 11.0, icon(picture, 36.0)));
            }
            if let Some((buttons, stomp)) =
                entrant.buttons.as_ref().zip(entrant.label(Action::Stomp))
                && self.can_leave
                && !member.is_ready
            {
                let corner = Node {
                    position_type: PositionType::Absolute,
                    top: px(6),
                    right: px(8),
                    align_items: AlignItems::End,
                    ..column(0.0)
                };
                place.spawn((
                    Presses(buttons.seat, Action::Stomp),
                    corner,
                    children![key_cap(stomp, 10.0), tinted("leave", 11.0, FADED_INK)],
                ));
            }
        });
    }

    /// The first free places say how to fill them.
    fn spawn_free_place(&self, places: &mut ChildSpawnerCommands, index: usize) {
        let mut place = places.spawn((
            Node {
                border: px(3).all(),
                border_radius: BorderRadius::all(px(20)),
                ..place()
            },
            BackgroundColor(INK.with_alpha(0.45)),
            BorderColor::all(CREAM.with_alpha(0.3)),
        ));
        let invites_friend = !self.join_buttons.is_empty();
        let (picture, buttons, words) = match &self.leader {
            _ if index == 0 && invites_friend => {
                ("pad_flower", self.join_buttons.clone(), "to join")
            }
            Leader::Here(leader) if index == usize::from(invites_friend) => {
                place.insert(Presses(leader.seat, Action::Up));
                (
                    "icon_bot",
                    vec![leader.label(Action::Up).into()],
                    "to add bots",
                )
            }
            _ => {
                let faint = ImageNode::default().with_color(Color::WHITE.with_alpha(0.25));
                place.with_child((icon("pad", 84.0), faint));
                return;
            }
        };
        place.with_children(|place| {
            place.spawn(icon(picture, 84.0));
            place.spawn(line()).with_children(|line| {
                for (index, button) in buttons.iter().enumerate() {
                    if index > 0 {
                        line.spawn(tinted("or", 15.0, CREAM));
                    }
                    line.spawn(key_cap(button, 15.0));
                }
            });
            place.spawn((tinted(words, 19.0, CREAM), centred()));
        });
    }

    fn spawn_choices(&self, bar: &mut ChildSpawnerCommands) {
        let count = |count: usize, noun| match count {
            1 => format!("1 {noun}"),
            _ => format!("{count} {noun}s"),
        };
        let settings = &self.settings;
        let games = format!(
            "{} · {}, {}",
            count(settings.rounds.into(), "round"),
            count(settings.arenas.len(), "arena"),
            if settings.is_shuffled {
                "shuffled"
            } else {
                "in order"
            },
        );
        match &self.leader {
            Leader::Here(leader) => {
                for (action, words) in [
                    (Action::Up, "Bots".into()),
                    (Action::Down, format!("Games: {games}")),
                ] {
                    bar.spawn((strip(), Presses(leader.seat, action)))
                        .with_children(|it| {
                            spawn_prompt(it, &[leader.label(action)], &words, 17.0)
                        });
                }
            }
            Leader::Elsewhere(leader) => {
                let chooser = leader.as_ref().map(|name| format!(" · {name} chooses"));
                bar.spawn(strip())
                    .with_child(label(games + &chooser.unwrap_or_default(), 17.0));
            }
        }
        if self.has_deadline {
            bar.spawn(strip())
                .with_children(|strip| spawn_deadline(strip, "Starts in"));
        }
    }

    fn advice(&self) -> String {
        let start = match self.entrants.len() {
            1 => "Alone? Get ready, and bots will join you.",
            _ => "The party starts when everyone is ready.",
        };
        match &self.directions {
            Some(directions) => format!("{start} {directions}"),
            None => start.into(),
        }
    }
}

fn place() -> Node {
    Node {
        width: px(PLACE_SIZE.x),
        height: px(PLACE_SIZE.y),
        ..column(3.0)
    }
}

fn line() -> Node {
    Node {
        height: px(33),
        ..row(5.0)
    }
}

fn spawn_team(line: &mut ChildSpawnerCommands, entrant: &Entrant) {
    let arrow = |line: &mut ChildSpawnerCommands, action| {
        if let Some((buttons, cap)) = entrant.buttons.as_ref().zip(entrant.label(action)) {
            line.spawn((Presses(buttons.seat, action), key_cap(cap, 13.0)));
        }
    };
    let choice = entrant.member.choice;
    let team = Node {
        min_width: px(112),
        ..row(4.0)
    };
    arrow(line, Action::Left);
    line.spawn(team).with_children(|team| {
        if let Some(side) = choice {
            team.spawn(icon(SideStyle::of(side).badge, 30.0));
        }
        team.spawn(label(team_name(choice), 17.0));
    });
    arrow(line, Action::Right);
}

fn spawn_readiness(line: &mut ChildSpawnerCommands, entrant: &Entrant) {
    let seat = entrant.buttons.as_ref().map(|buttons| buttons.seat);
    let mut inside = line.spawn(row(4.0));
    if let Some(seat) = seat {
        inside.insert(Presses(seat, Action::Tongue));
    }
    inside.with_children(
        |line| match (entrant.member.bot, entrant.label(Action::Tongue)) {
            (Some(strength), _) => {
                for _ in Strength::ALL.iter().filter(|it| **it <= strength) {
                    line.spawn(icon("icon_star", 22.0));
                }
                line.spawn(tinted(strength_name(strength), 17.0, DARK_LEAF));
            }
            _ if entrant.member.is_ready => {
                line.spawn(icon("icon_check", 28.0));
                line.spawn(tinted("Ready!", 19.0, DARK_LEAF));
            }
            (None, Some(tongue)) => spawn_prompt(line, &[tongue], "when ready", 15.0),
            (None, None) => {
                let why = if seat.is_some() {
                    "needs a gamepad"
                } else {
                    "not ready yet"
                };
                line.spawn(tinted(why, 15.0, FADED_INK));
            }
        },
    );
}
