//! What a vote or a moderator may choose to play.

use std::sync::Arc;

use tugpond_shared::level::{self, Level, NamedLevel};
use tugpond_shared::room::{Choice, ChoiceId};
use tugpond_shared::status::Mode;
use tugpond_shared::text::Line;

use crate::game::{Game, PartyPlan, Program};

/// Every client is sent the list. Later ones are left out.
const MAX_CHOICES: usize = 256;

/// The levels and modes on offer, in the order in which menus list them.
#[derive(Clone, Debug, Default)]
pub struct LevelPool(Vec<Entry>);

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub choice: Choice,
    pub mode: Mode,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    /// The rest of the rotation follows it.
    Level {
        rotation: Arc<[NamedLevel]>,
        index: usize,
    },
    Whole(Program),
    /// The game keeps the open world while something else is played.
    Wilds,
}

impl LevelPool {
    /// All that the game comes with, but for the Wilds, which need a folder.
    pub fn built_in() -> LevelPool {
        let mut pool = LevelPool::default();
        for levels in [level::campaign(), level::together()] {
            pool.add(Program::Levels { levels, first: 0 });
        }
        pool.add(Program::Party(PartyPlan::new(level::arenas())));
        pool.add(Program::Arcade);
        pool
    }

    /// Each level of a rotation is a choice. One whose id is taken is left out.
    pub fn add(&mut self, program: Program) {
        match program {
            Program::Levels { levels, .. } => {
                let rotation: Arc<[NamedLevel]> = levels.into();
                for (index, NamedLevel { id, level }) in rotation.iter().enumerate() {
                    let rotation = Arc::clone(&rotation);
                    let source = Source::Level { rotation, index };
                    self.push(id, &level.settings.name, mode_of(level), source);
                }
            }
            Program::Arcade => self.push_mode("Arcade", Mode::Arcade, Source::Whole(program)),
            Program::Party(_) => self.push_mode("Party", Mode::Party, Source::Whole(program)),
            Program::Wilds(_) => self.add_wilds(),
        }
    }

    /// Each is followed only by those of its own mode, so that no change of mode comes unasked.
    pub fn add_by_mode(&mut self, mut levels: Vec<NamedLevel>) {
        while let Some(mode) = levels.first().map(|named| mode_of(&named.level)) {
            let same = levels.extract_if(.., |named| mode_of(&named.level) == mode);
            self.add(Program::Levels {
                levels: same.collect(),
                first: 0,
            });
        }
    }

    /// The open world that the game was started on, as it was last left.
    pub fn add_wilds(&mut self) {
        self.push_mode("The Wilds", Mode::Wilds, Source::Wilds);
    }

    pub fn append(&mut self, other: LevelPool) {
        other.0.into_iter().for_each(|entry| self.offer(entry));
    }

    pub fn retain_mode(&mut self, mode: Mode) {
        self.0.retain(|entry| entry.mode == mode);
    }

    pub fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.0.iter().map(|entry| &entry.choice)
    }

    pub(super) fn get(&self, id: &ChoiceId) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.choice.id == *id)
    }

    /// By id or title, by the short names that `--level` takes, or the first of a mode or a world.
    pub(super) fn find(&self, typed: &str) -> Option<&Choice> {
        let is_typed = |name: &str| name.to_lowercase() == typed.to_lowercase();
        let tests: [&dyn Fn(&Choice) -> bool; 4] = [
            &|choice| is_typed(choice.id.as_str()) || is_typed(choice.title.as_str()),
            &|choice| is_typed(choice.mode.as_str()),
            &|choice| level::answers_to(choice.id.as_str(), typed),
            &|choice| choice.id.as_str().split('-').next().is_some_and(is_typed),
        ];
        (tests.iter()).find_map(|test| self.choices().find(|choice| test(choice)))
    }

    /// The level that is being played, or else the first of its mode.
    pub(super) fn nearest_to(&self, game: &Game) -> Option<&Entry> {
        let of_mode = || self.0.iter().filter(|entry| entry.mode == game.mode());
        (of_mode().find(|entry| entry.choice.id.as_str() == game.level_id())).or(of_mode().next())
    }

    /// The one after that level in its rotation.
    pub(super) fn after(&self, level_id: &str) -> Option<ChoiceId> {
        let Source::Level { rotation, index } = &self.get(&ChoiceId::new(level_id))?.source else {
            return None;
        };
        Some(ChoiceId::new(&rotation[(index + 1) % rotation.len()].id))
    }

    fn push_mode(&mut self, title: &str, mode: Mode, source: Source) {
        self.push(mode.name(), title, mode, source);
    }

    fn push(&mut self, id: &str, title: &str, mode: Mode, source: Source) {
        let mut choice = Choice::default();
        choice.id = ChoiceId::new(id);
        choice.title = Line::new(if title.is_empty() { id } else { title });
        choice.mode = Line::new(mode.name());
        self.offer(Entry {
            choice,
            mode,
            source,
        });
    }

    fn offer(&mut self, entry: Entry) {
        if self.0.len() < MAX_CHOICES && self.get(&entry.choice.id).is_none() {
            self.0.push(entry);
        }
    }
}

impl Entry {
    pub(super) fn play(&self, game: &mut Game) {
        match &self.source {
            Source::Level { rotation, index } => game.play(Program::Levels {
                levels: rotation.to_vec(),
                first: *index,
            }),
            Source::Whole(program) => game.play(program.clone()),
            Source::Wilds => game.return_to_wilds(),
        }
    }
}

fn mode_of(level: &Level) -> Mode {
    match (level.arena(), level.coop()) {
        (Some(_), _) => Mode::Party,
        (None, Some(_)) => Mode::Together,
        (None, None) => Mode::Campaign,
    }
}
