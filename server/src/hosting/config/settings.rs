//! The one table of settings, which gives the flags, the variables and the keys of the file.

use std::net::{Ipv4Addr, Ipv6Addr};

use tracing::level_filters::LevelFilter;
use tugpond_server::AllowedVotes;
use tugpond_shared::link::{DEFAULT_PORT, Password, Relay};
use tugpond_shared::party::{MAX_FROGS, PartySettings, Strength};
use tugpond_shared::room::MAX_SPECTATORS;
use tugpond_shared::status::Mode;
use tugpond_shared::wilds::Seed;

use super::access::parse_key;
use super::given::{Given, Parsed};
use super::{Config, Secret};
use crate::hosting::logs::LogFormat;

const DEFAULT_METRICS_PORT: u16 = 9667;
/// The value of a setting that is on or off, whose flag turns it on by itself.
pub(super) const SWITCH: &str = "true|false";

pub(super) struct Setting {
    pub(super) key: &'static str,
    pub(super) value_name: &'static str,
    pub(super) help: &'static str,
    pub(super) sample: Sample,
    pub(super) apply: fn(&mut Config, Given) -> Parsed<()>,
}

/// A value as it is written in TOML.
#[derive(Clone, Copy)]
pub(super) enum Sample {
    Default(&'static str),
    Example(&'static str),
}

/// Applied in this order, so that `mode` overrules the mode that its neighbours imply.
pub(super) const SETTINGS: &[Setting] = &[
    Setting {
        key: "bind",
        value_name: "ADDR:PORT",
        help: "Where to listen, over UDP; [::] is every IPv4 and IPv6 address",
        sample: Sample::Default("\"[::]:7667\""),
        apply: |config, given| {
            given
                .address(Ipv6Addr::UNSPECIFIED.into(), DEFAULT_PORT)
                .map(|address| config.bind = address)
        },
    },
    Setting {
        key: "invite",
        value_name: SWITCH,
        help: "Also let friends in by an invitation, which needs no port forwarding",
        sample: Sample::Default("false"),
        apply: |config, given| given.switch().map(|invites| config.invites = invites),
    },
    Setting {
        key: "relay",
        value_name: "URL",
        help: "The iroh relay that the invitation names; the nearest public one if unset",
        sample: Sample::Example("\"https://relay.example\""),
        apply: |config, given| {
            config.relay = Some(given.text.parse::<Relay>().map_err(|it| it.to_string())?);
            Ok(())
        },
    },
    Setting {
        key: "name",
        value_name: "TEXT",
        help: "The name shown in lists of servers",
        sample: Sample::Default("\"Tugpond\""),
        apply: |config, given| given.line().map(|name| config.name = name),
    },
    Setting {
        key: "motd",
        value_name: "TEXT",
        help: "A message of the day, shown to players as they join",
        sample: Sample::Example("\"Welcome! Mind the lorries.\""),
        apply: |config, given| {
            given
                .line()
                .map(|motd| config.motd = (!given.text.is_empty()).then_some(motd))
        },
    },
    Setting {
        key: "levels",
        value_name: "LIST",
        help: "The levels to play round and round, by name, file or set (together, millpond, sumo); the campaign if unset",
        sample: Sample::Example("[\"1\", \"2\", \"3\"]"),
        apply: |config, given| {
            (config.mode, config.rotation, config.first_level) =
                (Mode::Campaign, given.levels(), None);
            Ok(())
        },
    },
    Setting {
        key: "level",
        value_name: "NAME|FILE",
        help: "The level to start on; one that is not in the rotation is played by itself",
        sample: Sample::Example("\"2\""),
        apply: |config, given| {
            (config.mode, config.first_level) = (Mode::Campaign, Some(given.level()));
            Ok(())
        },
    },
    Setting {
        key: "level_dir",
        value_name: "DIR",
        help: "A folder of extra levels, which can then be given by name",
        sample: Sample::Example("\"levels\""),
        apply: |config, given| given.path().map(|path| config.level_dir = Some(path)),
    },
    Setting {
        key: "wilds",
        value_name: "DIR",
        help: "Play the open world that is kept in this folder, which is created or resumed",
        sample: Sample::Example("\"world\""),
        apply: |config, given| {
            given
                .path()
                .map(|path| (config.mode, config.world.dir) = (Mode::Wilds, path))
        },
    },
    Setting {
        key: "mode",
        value_name: "MODE",
        help: "campaign, together, party, arcade or wilds; naming a level or a world sets it too",
        sample: Sample::Default("\"campaign\""),
        apply: |config, given| {
            let modes = [
                Mode::Campaign,
                Mode::Arcade,
                Mode::Wilds,
                Mode::Together,
                Mode::Party,
            ]
            .map(|mode| (mode.name(), mode));
            given.choice(&modes).map(|mode| config.mode = mode)
        },
    },
    Setting {
        key: "party_rounds",
        value_name: "N",
        help: "How many rounds a party has",
        sample: Sample::Default("6"),
        apply: |config, given| {
            (given.number(1..=PartySettings::MAX_ROUNDS)).map(|rounds| config.party.rounds = rounds)
        },
    },
    Setting {
        key: "party_order",
        value_name: "ORDER",
        help: "shuffled, or listed for the order of `levels`",
        sample: Sample::Default("\"shuffled\""),
        apply: |config, given| {
            (given.choice(&[("shuffled", true), ("listed", false)]))
                .map(|is_shuffled| config.party.is_shuffled = is_shuffled)
        },
    },
    Setting {
        key: "party_fill",
        value_name: "N",
        help: "How many frogs bots make up a lone player's party to",
        sample: Sample::Default("4"),
        apply: |config, given| {
            (given.number(2..=MAX_FROGS as u8)).map(|frogs| config.party.fill = frogs)
        },
    },
    Setting {
        key: "party_bots",
        value_name: "STRENGTH",
        help: "How well the bots play that fill in: easy, medium or hard",
        sample: Sample::Default("\"medium\""),
        apply: |config, given| {
            let strengths = Strength::ALL.map(|strength| (strength.name(), strength));
            (given.choice(&strengths)).map(|strength| config.party.strength = strength)
        },
    },
    Setting {
        key: "seed",
        value_name: "N",
        help: "The seed of a new world; random if unset",
        sample: Sample::Example("42"),
        apply: |config, given| {
            given
                .number(0..=u64::MAX)
                .map(|seed| config.world.seed = Some(Seed(seed)))
        },
    },
    Setting {
        key: "deposits",
        value_name: "N",
        help: "How many deposits of metal a new world has",
        sample: Sample::Default("1024"),
        apply: |config, given| {
            config.world.deposits = given
                .text
                .trim()
                .parse()
                .map_err(|error| format!("{error}, not {:?}", given.text))?;
            Ok(())
        },
    },
    Setting {
        key: "autosave_seconds",
        value_name: "N",
        help: "How often the world is saved",
        sample: Sample::Default("30"),
        apply: |config, given| {
            given
                .seconds(0.1..=86_400.0)
                .map(|span| config.world.autosave = span)
        },
    },
    Setting {
        key: "max_players",
        value_name: "N",
        help: "The most players at once",
        sample: Sample::Default("256"),
        apply: |config, given| given.number(1..=1024).map(|most| config.max_players = most),
    },
    Setting {
        key: "max_spectators",
        value_name: "N",
        help: "The most people who watch with no seat",
        sample: Sample::Default("32"),
        apply: |config, given| {
            given
                .number(0..=MAX_SPECTATORS)
                .map(|most| config.max_spectators = most)
        },
    },
    Setting {
        key: "max_per_address",
        value_name: "N",
        help: "The most connections from one address; loopback is exempt",
        sample: Sample::Default("16"),
        apply: |config, given| {
            given
                .number(1..=2048)
                .map(|most| config.max_per_address = most)
        },
    },
    Setting {
        key: "join_seconds",
        value_name: "N",
        help: "How long a connection may go without taking a seat",
        sample: Sample::Default("10"),
        apply: |config, given| {
            given
                .seconds(1.0..=600.0)
                .map(|span| config.join_time_limit = span)
        },
    },
    Setting {
        key: "idle_seconds",
        value_name: "N",
        help: "How long a player may press nothing before becoming a spectator; 0 is for ever",
        sample: Sample::Default("60"),
        apply: |config, given| {
            let limit = given.seconds(0.0..=86_400.0)?;
            config.idle_limit = (!limit.is_zero()).then_some(limit);
            Ok(())
        },
    },
    Setting {
        key: "votes",
        value_name: "LIST",
        help: "What players may vote on, or none; going back to the checkpoint always may be",
        sample: Sample::Default("\"restart,level,kick\""),
        apply: |config, given| allowed_votes(given).map(|votes| config.votes = votes),
    },
    Setting {
        key: "vote_levels",
        value_name: "LIST",
        help: "The levels, sets and modes that votes may choose besides the server's own, or none; if unset, all that are built in unless `levels` or `wilds` is set",
        sample: Sample::Example("[\"millpond\", \"arcade\"]"),
        apply: |config, given| {
            let is_none = given.items().eq(["none"]);
            config.vote_levels = Some(if is_none { Vec::new() } else { given.levels() });
            Ok(())
        },
    },
    Setting {
        key: "password",
        value_name: "TEXT",
        help: "The password that players need; it has no flag, which other users could read",
        sample: Sample::Example("\"three green newts\""),
        apply: |config, given| {
            config.password =
                (!given.text.is_empty()).then(|| Secret::Typed(Password::new(given.text)));
            Ok(())
        },
    },
    Setting {
        key: "password_file",
        value_name: "FILE",
        help: "A file whose one line is the password that players need",
        sample: Sample::Example("\"password.txt\""),
        apply: |config, given| {
            given
                .path()
                .map(|path| config.password = Some(Secret::InFile(path)))
        },
    },
    Setting {
        key: "moderators",
        value_name: "LIST",
        help: "The keys of the players who may kick, ban, mute and change level in the game",
        sample: Sample::Example("[\"kdmfryeyl3gh6ycbrkxqzrnllb7ufqsxbkeebfnj5dgkzuhwkropqdaf\"]"),
        apply: |config, given| {
            config.moderators = given.items().map(parse_key).collect::<Parsed<_>>()?;
            Ok(())
        },
    },
    Setting {
        key: "allow",
        value_name: "LIST",
        help: "Let in only moderators and these keys, addresses and ranges; anyone if unset",
        sample: Sample::Example("[\"192.168.1.0/24\"]"),
        apply: |config, given| {
            config.allowed = Some(given.items().map(str::parse).collect::<Parsed<_>>()?);
            Ok(())
        },
    },
    Setting {
        key: "state_dir",
        value_name: "DIR",
        help: "Where the server's key, bans and the admin socket are kept; tugpond/server in your data folder if unset",
        sample: Sample::Example("\"/var/lib/tugpond\""),
        apply: |config, given| given.path().map(|path| config.state_dir = path),
    },
    Setting {
        key: "record",
        value_name: "DIR",
        help: "Record every game into this folder, as replays for `tugpond --replay`",
        sample: Sample::Example("\"replays\""),
        apply: |config, given| given.path().map(|path| config.record = Some(path)),
    },
    Setting {
        key: "record_megabytes",
        value_name: "N",
        help: "The most that those replays may take; the oldest are deleted to stay within it",
        sample: Sample::Default("500"),
        apply: |config, given| {
            given
                .number(1..=1_000_000)
                .map(|most| config.record_megabytes = most)
        },
    },
    Setting {
        key: "metrics",
        value_name: "ADDR:PORT",
        help: "Serve Prometheus metrics over HTTP at this address, which should be a private one",
        sample: Sample::Example("\"127.0.0.1:9667\""),
        apply: |config, given| {
            given
                .address(Ipv4Addr::LOCALHOST.into(), DEFAULT_METRICS_PORT)
                .map(|address| config.metrics = Some(address))
        },
    },
    Setting {
        key: "log_format",
        value_name: "FORMAT",
        help: "text or json",
        sample: Sample::Default("\"text\""),
        apply: |config, given| {
            let formats = [("text", LogFormat::Text), ("json", LogFormat::Json)];
            given
                .choice(&formats)
                .map(|format| config.log_format = format)
        },
    },
    Setting {
        key: "log_level",
        value_name: "LEVEL",
        help: "error, warn, info or debug",
        sample: Sample::Default("\"info\""),
        apply: |config, given| {
            let levels = [
                ("error", LevelFilter::ERROR),
                ("warn", LevelFilter::WARN),
                ("info", LevelFilter::INFO),
                ("debug", LevelFilter::DEBUG),
            ];
            given.choice(&levels).map(|level| config.log_level = level)
        },
    },
];

fn allowed_votes(given: Given) -> Parsed<AllowedVotes> {
    let kinds: [(&str, fn(&mut AllowedVotes)); 4] = [
        ("restart", |votes| votes.restart = true),
        ("level", |votes| votes.level = true),
        ("kick", |votes| votes.kick = true),
        ("none", |_| {}),
    ];
    let mut votes = AllowedVotes::NONE;
    for text in given.items() {
        Given { text, ..given }.choice(&kinds)?(&mut votes);
    }
    Ok(votes)
}

impl Setting {
    pub(super) fn has_flag(&self) -> bool {
        self.key != "password"
    }

    pub(super) fn flag(&self) -> String {
        self.key.replace('_', "-")
    }

    pub(super) fn help_with_default(&self) -> String {
        match self.sample {
            Sample::Default(value) => {
                format!("{} [default: {}]", self.help, value.trim_matches('"'))
            }
            Sample::Example(_) => self.help.to_owned(),
        }
    }
}
