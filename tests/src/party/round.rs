//! One round, played straight on a game with no network.

use std::collections::HashMap;

use tugpond_server::game::{Game, GameSetup, Party, PartyPlan, Program};
use tugpond_shared::level::NamedLevel;
use tugpond_shared::party::{PartyRequest, PartyStage, PartyStatus, Side};
use tugpond_shared::state::{PlayerId, ThingState};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Ticks, Tile};

use super::contestant::{Contestant, Player};

pub struct Round<'a> {
    pub arena: &'a NamedLevel,
    /// In a game with sides, they are Sun and Moon in turn.
    pub contestants: &'a [Contestant],
    pub seed: u64,
}

pub struct Outcome {
    /// In the order of the contestants.
    pub placings: Vec<Placing>,
    /// How long sudden death lasted.
    pub overtime: Ticks,
}

pub struct Placing {
    /// Its place in the arena's list of starts.
    pub start: usize,
    pub has_won: bool,
    /// Its side's, in a game with sides.
    pub score: u16,
}

impl Round<'_> {
    pub fn play(&self) -> Outcome {
        self.watch(|_| {})
    }

    /// `watcher` is shown each tick in which the frogs could move.
    pub fn watch(&self, mut watcher: impl FnMut(&Game)) -> Outcome {
        let mut game = Game::new(setup(self.arena, self.seed));
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut players =
            Vec::from_iter((0..).zip(self.contestants).map(|(machine, contestant)| {
                let id = game.add_player(PlayerName::new(contestant.name()), Party(machine));
                Player::new(id, *contestant, random.u64(..))
            }));
        game.step();
        let ids = Vec::from_iter(players.iter().map(|player| player.id));
        choose_sides(&mut game, &ids);

        let mut referee = Referee::default();
        loop {
            if let Some(outcome) = referee.look(&game, self.arena, &ids) {
                return outcome;
            }
            let seen = game.perceive_party().expect("a party is on");
            let inputs = Vec::from_iter(players.iter_mut().filter_map(|player| {
                let ThingState::Frog(frog) = game.thing(game.player(player.id)?.frog)?.state else {
                    return None;
                };
                Some((player.id, player.play(&seen, frog, game.tick())))
            }));
            let is_live = status(&game).stage.is_live();
            for (player, input) in inputs {
                game.set_input(player, input);
                if !is_live {
                    (game.ask_party(Some(player), PartyRequest::Ready(true)))
                        .expect("it is a member");
                }
            }
            game.step();
            game.take_announcements();
            if is_live {
                watcher(&game);
            }
        }
    }
}

pub(super) fn setup(arena: &NamedLevel, seed: u64) -> GameSetup {
    let mut plan = PartyPlan::new(vec![arena.clone()]);
    plan.rounds = 1;
    GameSetup {
        seed,
        ..GameSetup::new(Program::Party(plan))
    }
}

pub(super) fn choose_sides(game: &mut Game, players: &[PlayerId]) {
    for (player, side) in players.iter().zip(Side::ALL.into_iter().cycle()) {
        (game.ask_party(Some(*player), PartyRequest::ChooseSide(Some(side))))
            .expect("the lobby is open");
    }
}

fn status(game: &Game) -> &PartyStatus {
    game.party().expect("a party is on")
}

#[derive(Default)]
pub(super) struct Referee {
    starts: HashMap<PlayerId, Tile>,
    overtime: Ticks,
}

impl Referee {
    /// Call it once in every tick. `Some` once the round is over.
    pub(super) fn look(
        &mut self,
        game: &Game,
        arena: &NamedLevel,
        players: &[PlayerId],
    ) -> Option<Outcome> {
        let status = status(game);
        if status.stage == PartyStage::Countdown {
            let start = |player: &PlayerId| {
                Some((*player, Tile::containing(game.player(*player)?.position)))
            };
            self.starts.extend(players.iter().filter_map(start));
        }
        self.overtime.0 += u32::from(status.stage == PartyStage::SuddenDeath);

        let result = status.result.as_ref()?;
        let placings = players.iter().map(|player| {
            let member = status.member(*player).expect("nobody has left");
            Placing {
                start: (arena.level.starts_by_side().iter())
                    .position(|(tile, _)| *tile == self.starts[player])
                    .expect("it began on a start"),
                has_won: result.winners.contains(player),
                score: member
                    .side
                    .map_or(member.score, |side| status.side_scores[side.index()]),
            }
        });
        Some(Outcome {
            placings: placings.collect(),
            overtime: self.overtime,
        })
    }
}
