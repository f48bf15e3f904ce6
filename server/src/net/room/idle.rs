//! Machines at which nobody presses anything: they are warned, and then make way.

use std::time::Duration;

use tugpond_shared::link::{ConnectionId, Farewell};
use tugpond_shared::message::PlayerAction;
use tugpond_shared::room::{RoomNews, WhyWatching};
use tugpond_shared::text::Sentence;
use tugpond_shared::units::Ticks;

use crate::game::Game;
use crate::net::lobby::Lobby;
use crate::net::seats::SeatGroup;

/// The last part of the limit, but no more than half of it.
const WARNING_TIME: Duration = Duration::from_secs(15);
/// How many times the limit a machine gets if its frog is likely to be waiting for a friend.
const PATIENCE_WHEN_POSTED: u32 = 3;
pub(super) const SEAT_NEEDED: &str = "you were idle, and your seat was needed.";

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::net) struct Activity {
    /// When the machine last showed life.
    since: Duration,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Awake,
    WarnedAt(Duration),
    /// A released client cannot watch, so its frogs are put away until it presses something.
    DozingSince(Duration),
}

impl Activity {
    pub(in crate::net) fn as_of(now: Duration) -> Activity {
        Activity {
            since: now,
            stage: Stage::Awake,
        }
    }

    pub(in crate::net) fn note_life(&mut self, now: Duration) {
        self.since = now;
    }

    /// A button that stays down may have something lying on it, so only a change counts.
    pub(in crate::net) fn note_action(&mut self, action: &PlayerAction, now: Duration) {
        let has_press = action.seats.iter().any(|(_, inputs)| {
            let mut tongue = None;
            inputs.dated(action.tick).any(|(_, input)| {
                input.hop.is_some()
                    || input.stomp
                    || tongue.replace(input.tongue) == Some(!input.tongue)
            })
        });
        if has_press {
            self.note_life(now);
        }
    }

    pub(in crate::net) fn is_dozing(&self) -> bool {
        matches!(self.stage, Stage::DozingSince(_))
    }
}

impl Lobby {
    pub(super) fn review_idlers(&mut self, game: &mut Game) {
        for group in self.clients.values_mut().map(|client| &mut client.group) {
            if group.players().any(|player| game.is_queued(player)) {
                group.activity.note_life(self.now);
            }
        }
        let limit = self.room.settings.idle_limit;
        let warning_time = WARNING_TIME.min(limit.unwrap_or_default() / 2);
        let seated = || (self.clients.iter()).filter(|(_, client)| !client.group.is_empty());
        let latest = seated()
            .map(|(_, client)| client.group.activity.since)
            .max();
        let is_full = self.roster.len() >= self.max_players.into();
        // Friends who all pause at once, and a lone player, are in nobody's way.
        let is_in_the_way = |since| is_full || latest > Some(since + warning_time);
        let is_due = |group: &SeatGroup, limit: Duration| {
            let quiet = self.now.saturating_sub(group.activity.since) + warning_time;
            let is_posted = || group.players().any(|player| game.is_posted(player));
            quiet >= limit
                && is_in_the_way(group.activity.since)
                && (quiet >= limit * PATIENCE_WHEN_POSTED || !is_posted())
        };
        let changes: Vec<(ConnectionId, Stage)> = seated()
            .filter_map(|(id, client)| {
                let Activity { since, stage } = client.group.activity;
                let next = match stage {
                    Stage::Awake if is_due(&client.group, limit?) => Stage::WarnedAt(self.now),
                    Stage::WarnedAt(at) | Stage::DozingSince(at)
                        if since > at || limit.is_none() =>
                    {
                        Stage::Awake
                    }
                    Stage::WarnedAt(at) if self.now >= at + warning_time => {
                        Stage::DozingSince(self.now)
                    }
                    _ => return None,
                };
                Some((*id, next))
            })
            .collect();
        for (id, stage) in changes {
            self.enter_stage(game, id, stage, warning_time);
        }
    }

    /// Sends away the released client that has dozed the longest, and says whether there was one.
    pub(in crate::net) fn take_dozers_seats(&mut self, game: &mut Game) -> bool {
        let dozer = (self.clients.iter())
            .filter(|(_, client)| client.group.activity.is_dozing() && !client.group.is_empty())
            .min_by_key(|(_, client)| client.group.activity.since)
            .map(|(id, _)| *id);
        dozer
            .inspect(|id| self.dismiss(game, *id, Farewell::Kicked(Sentence::new(SEAT_NEEDED))))
            .is_some()
    }

    fn enter_stage(&mut self, game: &mut Game, id: ConnectionId, stage: Stage, warning: Duration) {
        let name = self.name_of(id);
        let Some(client) = self.clients.get_mut(&id) else {
            return;
        };
        let was_dozing = client.group.activity.is_dozing();
        client.group.activity.stage = stage;
        match stage {
            Stage::Awake if was_dozing => {
                (client.group.players()).for_each(|player| game.set_away(player, false));
            }
            Stage::Awake => self.tell_news(id, RoomNews::IdleWarning(None)),
            Stage::WarnedAt(_) => {
                let time_left = Ticks::from_seconds(warning.as_secs_f32());
                self.tell_news(id, RoomNews::IdleWarning(Some(time_left)));
            }
            Stage::DozingSince(_) if client.can_watch() => {
                tracing::info!("{name} is idle");
                self.begin_watching(game, id, name, WhyWatching::Idle);
            }
            Stage::DozingSince(_) => {
                tracing::info!("{name} is idle");
                (client.group.players()).for_each(|player| game.set_away(player, true));
                self.notify(
                    id,
                    "You were idle, so your frog sits out. Hop to get back in.",
                );
            }
        }
    }
}
