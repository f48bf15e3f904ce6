//! The latest chat, and who has come and gone.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::message::Announcement;
use tugpond_shared::room::{RoomNews, SpectatorId};
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::PlayerName;

use super::overlays::Overlay;
use super::{FOOT_OF_VIEW, Readout, over_the_window};
use crate::base::current_scene::{Announced, CurrentScene};
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::base::spectator::Spectator;
use crate::draw::outfit;
use crate::ui::bidi::isolated;
use crate::ui::menu::Menus;
use crate::ui::widgets::{CREAM, SAND, SHADE, column, pill, tinted};

const LINES_KEPT: usize = 7;
const LINGER: Duration = Duration::from_secs(12);
const TEXT_SIZE: f32 = 15.0;
const LEFT: &str = " left";

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<ChatLog>)
        .add_systems(Update, (listen, fade).chain().in_set(ClientSystems::Ui))
        .add_systems(OnExit(Screen::Playing), |mut log: Single<&mut ChatLog>| {
            **log = ChatLog::default()
        });
}

#[derive(Component, Default)]
struct ChatLog {
    /// The latest first.
    lines: VecDeque<ChatEntry>,
    shown: usize,
    /// Kept here, since the scene has forgotten a player by the time it is said that they left.
    names: BTreeMap<PlayerId, PlayerName>,
    /// A spectator with a new name is announced again, which is not news.
    newest_spectator: SpectatorId,
}

struct ChatEntry {
    colour: Color,
    name: PlayerName,
    rest: String,
    at: Duration,
}

impl ChatLog {
    fn note_spectator(&mut self, news: &RoomNews, at: Duration) {
        let (name, rest) = match news {
            RoomNews::SpectatorChat { name, text, .. } => {
                (name, format!(" (watching): {}", isolated(text.as_str())))
            }
            RoomNews::SpectatorJoined { spectator, name } if *spectator > self.newest_spectator => {
                self.newest_spectator = *spectator;
                self.lines
                    .retain(|line| line.name != *name || line.rest != LEFT);
                (name, " is watching".into())
            }
            _ => return,
        };
        let (colour, name) = (SAND, name.clone());
        self.lines.push_front(ChatEntry {
            colour,
            name,
            rest,
            at,
        });
        self.lines.truncate(LINES_KEPT);
    }
}

fn listen(
    time: Res<Time<Real>>,
    mut announced: MessageReader<Announced>,
    current: CurrentScene,
    mut log: Single<&mut ChatLog>,
    spectator: Option<Res<Spectator>>,
    mut had_arrived: Local<bool>,
) {
    let seats = current.scene().map_or(&[][..], |scene| &scene.seats);
    let is_bot = |player: &PlayerId| {
        (current.party().and_then(|party| party.member(*player))).is_some_and(|it| it.bot.is_some())
    };
    for Announced(announcement) in announced.read() {
        let (player, rest) = match announcement {
            Announcement::Chat { player, text } => {
                (*player, format!(": {}", isolated(text.as_str())))
            }
            Announcement::Roster(everyone) => {
                log.names = (everyone.iter().filter(|(player, ..)| !is_bot(player)))
                    .map(|(player, name, _)| (*player, name.clone()))
                    .collect();
                continue;
            }
            // Bots come and go with every round, and are news only when they take over a frog.
            Announcement::AddPlayer { player, .. } if is_bot(player) => {
                match log.names.contains_key(player) {
                    true => (*player, " left, and a bot plays on".into()),
                    false => continue,
                }
            }
            Announcement::RemovePlayer { player } if !log.names.contains_key(player) => continue,
            Announcement::RemovePlayer { player } => (*player, LEFT.into()),
            Announcement::AddPlayer { player, name } => {
                // Those who arrive with this client, or are on this couch, are not news.
                if log.names.insert(*player, name.clone()).as_ref() == Some(name)
                    || !*had_arrived
                    || seats.iter().any(|view| view.player == *player)
                {
                    continue;
                }
                (*player, " joined".into())
            }
            Announcement::Renamed { player, name } => (*player, format!(" is now {name}")),
            Announcement::Room(news) => {
                log.note_spectator(news, time.elapsed());
                continue;
            }
            _ => continue,
        };
        let name = match announcement {
            Announcement::RemovePlayer { .. } => log.names.remove(&player),
            Announcement::AddPlayer { .. } if is_bot(&player) => log.names.remove(&player),
            Announcement::Renamed { name, .. } => log.names.insert(player, name.clone()),
            _ => log.names.get(&player).cloned(),
        };
        log.lines.push_front(ChatEntry {
            colour: outfit::colour(current.outfit(player).colour),
            name: name.unwrap_or_default(),
            rest,
            at: time.elapsed(),
        });
        log.lines.truncate(LINES_KEPT);
    }
    *had_arrived = !seats.is_empty() || spectator.is_some();
}

/// Old lines come back while the player types.
fn fade(time: Res<Time<Real>>, menus: Res<Menus>, mut log: Single<&mut ChatLog>) {
    let shown = log
        .lines
        .iter()
        .filter(|line| menus.is_typing() || time.elapsed() < line.at + LINGER)
        .count();
    if log.shown != shown {
        log.shown = shown;
    }
}

impl Readout for ChatLog {
    const LAYER: i32 = 15;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let corner = Node {
            align_self: AlignSelf::End,
            align_items: AlignItems::End,
            margin: auto().top().with_bottom(px(FOOT_OF_VIEW)),
            width: px(330),
            ..column(3.0)
        };
        view.spawn(corner).with_children(|list| {
            for line in self.lines.iter().take(self.shown).rev() {
                let rest = (
                    TextSpan::new(&line.rest),
                    TextFont::from_font_size(TEXT_SIZE),
                    TextColor(CREAM),
                );
                let wrapping = TextLayout::new(Justify::Left, LineBreak::WordOrCharacter);
                let text = (
                    tinted(line.name.to_string(), TEXT_SIZE, line.colour),
                    wrapping,
                    children![rest],
                );
                list.spawn((
                    Overlay,
                    Node {
                        max_width: percent(100),
                        ..pill()
                    },
                    BackgroundColor(SHADE),
                    children![text],
                ));
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use tugpond_shared::status::Score;
    use tugpond_shared::text::ChatLine;

    use super::*;

    #[test]
    fn those_who_were_here_first_go_by_the_names_of_the_latest_roster() {
        let (mut world, player) = (World::new(), PlayerId(0));
        world.init_resource::<Time<Real>>();
        world.init_resource::<Messages<Announced>>();
        let log = world.spawn(ChatLog::default()).id();
        let roster = |name| Announcement::Roster(vec![(player, PlayerName::new(name), Score(0))]);
        let text = ChatLine::new("hello");
        let heard = [
            roster("Ada"),
            Announcement::Chat { player, text },
            roster("Bo"),
            Announcement::RemovePlayer { player },
        ];
        world.write_message_batch(heard.map(Announced));
        world.run_system_once(listen).unwrap();
        let lines = &world.get::<ChatLog>(log).unwrap().lines;
        let said = Vec::from_iter(
            lines
                .iter()
                .map(|line| format!("{}{}", line.name, line.rest)),
        );
        assert_eq!(said, ["Bo left", "Ada: hello"]);
    }
}
