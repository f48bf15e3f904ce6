//! The open world, played through a real game.

mod building;
mod ground;
mod haulers;
mod machines;
mod metal;
mod quest;
mod residents;
mod rules;
mod seams;
mod waves;

use std::sync::Arc;

use tugpond_server::game::{Game, GameSetup, Party, Program};
use tugpond_server::save::{Lasting, Ledger, SavedWorld};
use tugpond_shared::effect::Effect;
use tugpond_shared::identity::Identity;
use tugpond_shared::input::Input;
use tugpond_shared::key::PublicKey;
use tugpond_shared::message::{Announcement, Seat};
use tugpond_shared::state::{FrogState, PlayerId, Thing, ThingState};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{Angle, Direction, Point, Tile};
use tugpond_shared::wilds::{Atlas, Journal, Order, START, Seed};

const SEED: Seed = Seed(1);

fn near(origin: Tile, x: i32, y: i32) -> Tile {
    Tile::new(origin.x + x, origin.y + y)
}

fn keyed(key: u8, seat: usize) -> Identity {
    Identity::Key(PublicKey::from_bytes([key; _]), Seat::ALL[seat])
}

/// The ground of [`SEED`] with only the first pond and these things on it.
pub(crate) fn world_with(
    stock: u64,
    things: impl IntoIterator<Item = (Tile, Lasting)>,
) -> SavedWorld {
    let things = [(START, Lasting::HomePond)].into_iter().chain(things);
    SavedWorld {
        seed: SEED,
        ledger: Ledger {
            mined: stock,
            banked: stock,
            ..Ledger::default()
        },
        lode_banked: 0,
        objects: things
            .map(|(tile, what)| (Point::nearest(tile.centre()), what))
            .collect(),
        explored: Default::default(),
        residents: Default::default(),
    }
}

/// A game, and what its players have been told.
struct Outing {
    game: Game,
    atlas: Atlas,
    journal: Journal,
    notices: String,
    wins: u32,
    effects: Vec<Effect>,
}

impl Outing {
    fn new(program: Program) -> Outing {
        Outing {
            game: Game::new(GameSetup::new(program)),
            atlas: Atlas::default(),
            journal: Journal::default(),
            notices: String::new(),
            wins: 0,
            effects: Vec::new(),
        }
    }

    fn of(world: SavedWorld) -> (Outing, PlayerId) {
        let mut outing = Outing::new(Program::Wilds(Arc::new(world)));
        let player = outing.join("Ada");
        (outing, player)
    }

    fn join(&mut self, name: &str) -> PlayerId {
        let player = self.game.add_player(PlayerName::new(name), Party(0));
        self.wait(2);
        player
    }

    fn join_as(&mut self, identity: Identity, name: &str) -> PlayerId {
        let player = self.game.add_player(PlayerName::new(name), Party(0));
        self.game.identify(player, identity, PlayerName::new(name));
        self.wait(2);
        player
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.game.step();
            self.effects.extend(self.game.effects());
            for (_, announcement) in self.game.take_announcements() {
                match announcement {
                    Announcement::Wilds(news) => {
                        self.atlas.apply(&news);
                        self.journal.apply(&news);
                    }
                    Announcement::Notice(words) => self.notices += words.as_str(),
                    Announcement::LodeWon => self.wins += 1,
                    _ => {}
                }
            }
        }
    }

    /// At three hops a second.
    fn hop(&mut self, player: PlayerId, way: Direction, times: u32) {
        for _ in 0..times {
            self.game.set_input(
                player,
                Input {
                    hop: Some(way),
                    ..Input::default()
                },
            );
            self.wait(20);
        }
    }

    fn hold_tongues(&mut self, players: &[PlayerId], ticks: u32) {
        for tongue in [true, false] {
            for player in players {
                self.game.set_input(
                    *player,
                    Input {
                        tongue,
                        ..Input::default()
                    },
                );
            }
            self.wait(if tongue { ticks } else { 1 });
        }
    }

    fn order(&mut self, player: PlayerId, order: Order) {
        self.notices.clear();
        self.game.order(player, order);
        self.wait(20);
    }

    fn tile(&self, player: PlayerId) -> Tile {
        Tile::containing(self.game.player(player).unwrap().position)
    }

    fn saved(&self) -> SavedWorld {
        self.game.saved_world().unwrap()
    }

    fn stomp(&mut self, player: PlayerId) {
        let stomp = Input {
            stomp: true,
            ..Input::default()
        };
        self.game.set_input(player, stomp);
        self.wait(1);
    }

    /// Holds the tongue button, aimed at `target`.
    fn reel_at(&mut self, player: PlayerId, target: Tile, ticks: u32) {
        let way = target.centre() - self.game.player(player).unwrap().position;
        let input = Input {
            tongue: true,
            aim: Some(Angle::of(way)),
            ..Input::default()
        };
        self.game.set_input(player, input);
        self.wait(ticks);
        self.game.set_input(player, Input::default());
        self.wait(1);
    }

    fn let_go(&mut self, player: PlayerId) {
        if self.frog(player).tongue.is_some() {
            self.hold_tongues(&[player], 2);
        }
        self.wait(1);
    }

    fn frog(&self, player: PlayerId) -> FrogState {
        match self.game.thing(self.game.player(player).unwrap().frog) {
            Some(Thing {
                state: ThingState::Frog(frog),
                ..
            }) => *frog,
            other => panic!("{other:?}"),
        }
    }

    /// Everything in the world for which `wanted` holds, with its tile.
    fn all(&self, wanted: impl Fn(ThingState) -> bool) -> Vec<(Tile, ThingState)> {
        (self.game.things_in(self.game.map().bounds()))
            .filter(|(_, thing)| wanted(thing.state))
            .map(|(_, thing)| (Tile::containing(thing.position.vector()), thing.state))
            .collect()
    }

    fn has(&self, state: ThingState, tile: Tile) -> bool {
        self.game
            .things_in(tile.rect().inflate(-1.0))
            .any(|(_, thing)| thing.state == state)
    }
}
