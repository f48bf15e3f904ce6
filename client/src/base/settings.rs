//! What the player has chosen.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tugpond_server::game;
use tugpond_shared::link::Relay;
use tugpond_shared::message::Seat;
use tugpond_shared::outfit::{Colour, Hat, Outfit};
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::PlayerName;

use super::bindings::KeyBindings;
use super::folders::Folders;
use super::store::Stored;

const RECENT_SERVERS_KEPT: usize = 5;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) name: PlayerName,
    /// Whether the player has typed it, even if that left it as it was.
    pub(crate) name_is_chosen: bool,
    pub(crate) quality: Quality,
    /// Dither the picture down to four colours.
    pub(crate) retro: bool,
    pub(crate) fullscreen: bool,
    /// Width and height in logical pixels, as the player last left it.
    pub(crate) window: Option<[u16; 2]>,
    pub(crate) vsync: bool,
    pub(crate) text_size: TextSize,
    /// Give each player a view of their own, even while the frogs would fit in one.
    pub(crate) always_split: bool,
    /// Whether hits and goals shake the picture.
    pub(crate) shake: bool,
    pub(crate) ghost: GhostChoice,
    /// Whether frogs from other machines may pull ours.
    pub(crate) allow_pulling: bool,
    /// The latest first.
    pub(crate) recent_servers: Vec<String>,
    /// The one that our invitations name. With `None`, the nearest public one.
    pub(crate) relay: Option<Relay>,
    pub(crate) volumes: Volumes,
    pub(crate) assists: Assists,
    pub(crate) keys: KeyBindings,
    /// By seat. Those who have chosen nothing may be left out.
    players: Vec<Profile>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            name: PlayerName::new("Frog"),
            name_is_chosen: false,
            quality: Quality::Auto,
            retro: false,
            fullscreen: false,
            window: None,
            vsync: true,
            text_size: TextSize::Normal,
            always_split: false,
            shake: true,
            ghost: GhostChoice::Off,
            allow_pulling: false,
            recent_servers: Vec::new(),
            relay: None,
            volumes: default(),
            assists: default(),
            keys: default(),
            players: Vec::new(),
        }
    }
}

impl Stored for Settings {
    const VERSION: i64 = 2;

    fn path(folders: &Folders) -> PathBuf {
        folders.config().join("settings.toml")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TextSize {
    Small,
    Normal,
    Large,
    Largest,
}

impl TextSize {
    pub(crate) const ALL: [TextSize; 4] = [Self::Small, Self::Normal, Self::Large, Self::Largest];

    pub(crate) fn factor(self) -> f32 {
        match self {
            Self::Small => 0.85,
            Self::Normal => 1.0,
            Self::Large => 1.2,
            Self::Largest => 1.4,
        }
    }
}

/// Whose ghost is raced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GhostChoice {
    Off,
    BestRun,
    Solution,
}

/// What the player in one seat has chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Profile {
    /// Without one, a player goes by [`Settings::name`] and the number of the seat.
    pub(crate) name: Option<PlayerName>,
    /// Without one, a player gets a colour by the order of joining.
    pub(crate) colour: Option<Colour>,
    pub(crate) hat: Hat,
}

impl Settings {
    pub(crate) fn has_own_name(&self) -> bool {
        self.name_is_chosen || self.name != Settings::default().name
    }

    pub(crate) fn profile(&self, seat: Seat) -> Profile {
        self.players.get(seat.index()).cloned().unwrap_or_default()
    }

    pub(crate) fn profile_mut(&mut self, seat: Seat) -> &mut Profile {
        self.players
            .resize_with(self.players.len().max(seat.index() + 1), default);
        &mut self.players[seat.index()]
    }

    /// The others on the couch are "Ada 2" to "Ada 4" until they choose names.
    pub(crate) fn seat_name(&self, seat: Seat, own_name: &PlayerName) -> PlayerName {
        if seat.index() == 0 {
            return own_name.clone();
        }
        self.profile(seat).name.unwrap_or_else(|| {
            let stem: String = own_name
                .as_str()
                .chars()
                .take(PlayerName::MAX_CHARS - 2)
                .collect();
            PlayerName::new(&format!("{stem} {}", seat.index() + 1))
        })
    }

    /// What the seat wears as `player`. With no colour of its own, it avoids those that the other
    /// seats have chosen.
    pub(crate) fn outfit(&self, seat: Seat, player: PlayerId) -> Outfit {
        let Profile { colour, hat, .. } = self.profile(seat);
        let usual = Outfit::default_for(player).colour;
        // The second four colours are nobody's by default, so each stands in for one of the first.
        let rest = Colour::ALL.iter().cycle().skip(usual.index());
        let free = (rest
            .clone()
            .step_by(Seat::ALL.len())
            .take(2)
            .chain(rest.take(Colour::ALL.len())))
        .find(|colour| !self.is_colour_chosen(**colour));
        Outfit {
            colour: colour.or(free.copied()).unwrap_or(usual),
            hat,
        }
    }

    pub(crate) fn is_colour_chosen(&self, colour: Colour) -> bool {
        self.players
            .iter()
            .any(|profile| profile.colour == Some(colour))
    }

    pub(crate) fn remember_server(&mut self, address: &str) {
        self.recent_servers.retain(|recent| recent != address);
        self.recent_servers.insert(0, address.to_owned());
        self.recent_servers.truncate(RECENT_SERVERS_KEPT);
    }
}

/// They apply to games that run on this machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Assists {
    pub(crate) unlimited_lives: bool,
    pub(crate) no_timer: bool,
    pub(crate) slow_motion: bool,
}

impl Assists {
    /// Those that change the rules. Slow motion only changes the clock.
    pub(crate) fn rules(self) -> game::Assists {
        game::Assists {
            unlimited_lives: self.unlimited_lives,
            no_timer: self.no_timer,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quality {
    /// Low on a software renderer, else high.
    Auto,
    High,
    Low,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Volumes {
    pub(crate) master: Percent,
    pub(crate) effects: Percent,
    pub(crate) music: Percent,
    pub(crate) ambience: Percent,
}

impl Default for Volumes {
    fn default() -> Volumes {
        Volumes {
            master: Percent(80),
            effects: Percent(100),
            music: Percent(60),
            ambience: Percent(60),
        }
    }
}

/// From 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u8")]
pub(crate) struct Percent(u8);

impl Percent {
    pub(crate) fn plus(self, points: i32) -> Percent {
        Percent((i32::from(self.0) + points).clamp(0, 100) as u8)
    }

    pub(crate) fn fraction(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl From<u8> for Percent {
    fn from(value: u8) -> Percent {
        Percent(value.min(100))
    }
}
