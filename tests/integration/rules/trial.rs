//! A game with a level drawn in the test, and a player's verbs.

use bevy::math::Vec2;
use tugpond_server::game::{Game, GameSetup, Party, Program};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::input::Input;
use tugpond_shared::level::{Level, NamedLevel};
use tugpond_shared::state::{Condition, Fate, FrogState, PlayerId, ThingState};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Angle, Direction, TILE, Ticks, Tile};

pub(super) const ONE: PlayerId = PlayerId(0);
pub(super) const TWO: PlayerId = PlayerId(1);

pub(super) struct Trial {
    pub(super) game: Game,
    /// Every effect so far.
    pub(super) seen: Vec<EffectKind>,
}

/// `map` has its rows from the top, parted by spaces. `objects` are parted by semicolons, and each
/// is a kind and then its keys.
pub(super) fn level(settings: &str, map: &str, objects: &str) -> NamedLevel {
    level_in_format(1, settings, map, objects)
}

pub(super) fn level_in_format(format: u8, settings: &str, map: &str, objects: &str) -> NamedLevel {
    let map = map.split_whitespace().collect::<Vec<_>>().join("\n");
    let objects: Vec<_> = (objects
        .split(';')
        .filter_map(|object| object.trim().split_once(' ')))
    .map(|(kind, keys)| format!("{{ kind = '{kind}', {keys} }}"))
    .collect();
    let text = format!(
        "version = {format}\n{settings}\nmap = '''\n{map}\n'''\nobjects = [{}]",
        objects.join(",\n")
    );
    NamedLevel {
        id: "trial".into(),
        level: Level::parse(&text).unwrap(),
    }
}

impl Trial {
    /// One player for each start, and a bay out of reach so that the level never ends.
    pub(super) fn new(map: &str, objects: &str) -> Trial {
        Trial::with("", map, objects)
    }

    pub(super) fn with(settings: &str, map: &str, objects: &str) -> Trial {
        let rows: Vec<_> = map.split_whitespace().collect();
        let wall = "#".repeat(rows[0].len());
        let map = format!(".{} {wall} {map}", &wall[1..]);
        let objects = format!("{objects}; bay at = [0, {}]", rows.len() + 1);
        let levels = vec![level(&format!("nuggets = 0\n{settings}"), &map, &objects)];
        Trial::of(
            GameSetup::new(Program::Levels { levels, first: 0 }),
            objects.matches("start ").count(),
        )
    }

    pub(super) fn of(setup: GameSetup, players: usize) -> Trial {
        let mut trial = Trial {
            game: Game::new(setup),
            seen: Vec::new(),
        };
        for _ in 0..players {
            trial.game.add_player(PlayerName::new("Frog"), Party(0));
        }
        trial.step();
        trial
    }

    pub(super) fn step(&mut self) {
        self.game.step();
        self.seen
            .extend(self.game.effects().iter().map(|effect| effect.kind));
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        (0..Ticks::from_seconds(seconds).0).for_each(|_| self.step());
    }

    /// The seconds until `done`, which must come within a minute.
    #[track_caller]
    pub(super) fn wait_until(&mut self, done: impl Fn(&Trial) -> bool) -> f32 {
        for ticks in 0..Ticks::from_seconds(60.0).0 {
            if done(self) {
                return Ticks(ticks).seconds();
            }
            self.step();
        }
        panic!(
            "it never happened; the frog is {:?} at {}",
            self.frog(ONE),
            self.place(ONE)
        );
    }

    pub(super) fn press(&mut self, player: PlayerId, input: Input) {
        self.game.set_input(player, input);
        self.step();
    }

    pub(super) fn hop(&mut self, player: PlayerId, direction: Direction, times: usize) {
        for _ in 0..times {
            self.press(
                player,
                Input {
                    hop: Some(direction),
                    ..Input::default()
                },
            );
            (1..HOP_TICKS).for_each(|_| self.step());
        }
    }

    pub(super) fn stomp(&mut self, player: PlayerId) {
        self.press(
            player,
            Input {
                stomp: true,
                ..Input::default()
            },
        );
    }

    /// Presses the tongue button, and keeps it down.
    pub(super) fn hold_tongue(&mut self, player: PlayerId, aim: Direction) {
        self.press(
            player,
            Input {
                tongue: true,
                aim: Some(Angle::of(aim.vector())),
                ..Input::default()
            },
        );
    }

    pub(super) fn tap_tongue(&mut self, player: PlayerId, aim: Direction) {
        self.hold_tongue(player, aim);
        self.press(player, Input::default());
    }

    pub(super) fn frog(&self, player: PlayerId) -> FrogState {
        match self
            .game
            .thing(self.game.player(player).unwrap().frog)
            .unwrap()
            .state
        {
            ThingState::Frog(frog) => frog,
            other => panic!("a player is a {other:?}"),
        }
    }

    /// In tiles, as levels give places.
    pub(super) fn place(&self, player: PlayerId) -> Vec2 {
        self.game.player(player).unwrap().position / TILE - 0.5
    }

    pub(super) fn tile(&self, player: PlayerId) -> [i32; 2] {
        Tile::containing(self.game.player(player).unwrap().position).into()
    }

    pub(super) fn is_swimming(&self, player: PlayerId) -> bool {
        matches!(self.frog(player).condition, Condition::Swimming { .. })
    }

    pub(super) fn is_standing(&self, player: PlayerId) -> bool {
        let frog = self.frog(player);
        frog.condition == Condition::Afoot && frog.gait.hop.is_none()
    }

    pub(super) fn deaths(&self) -> Vec<Fate> {
        self.seen
            .iter()
            .filter_map(|effect| {
                if let EffectKind::Died(fate) = effect {
                    Some(*fate)
                } else {
                    None
                }
            })
            .collect()
    }

    /// The places, in tiles, of the things that are `wanted`.
    pub(super) fn all(&self, wanted: fn(ThingState) -> bool) -> Vec<Vec2> {
        let things = self.game.things_in(self.game.map().bounds());
        things
            .filter(|(_, thing)| wanted(thing.state))
            .map(|(_, thing)| thing.position.vector() / TILE - 0.5)
            .collect()
    }

    #[track_caller]
    pub(super) fn the(&self, wanted: fn(ThingState) -> bool) -> Vec2 {
        let found = self.all(wanted);
        assert_eq!(found.len(), 1, "{found:?}");
        found[0]
    }
}

pub(super) fn pad(state: ThingState) -> bool {
    matches!(state, ThingState::Pad { .. })
}

pub(super) fn nugget(state: ThingState) -> bool {
    matches!(state, ThingState::Nugget { .. })
}

pub(super) fn stone_box(state: ThingState) -> bool {
    state == ThingState::StoneBox
}

/// A map of one terrain.
pub(super) fn field(terrain: &str, width: usize, height: usize) -> String {
    format!("{} ", terrain.repeat(width)).repeat(height)
}

#[track_caller]
pub(super) fn assert_near(place: Vec2, expected: [f32; 2], tiles: f32) {
    assert!(
        place.distance(expected.into()) <= tiles,
        "{place} is not within {tiles} of {expected:?}"
    );
}
