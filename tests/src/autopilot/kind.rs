//! The words for kinds of things, in plans, traces and pictures.

use tugpond_shared::state::ThingState;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) name: &'static str,
    pub(super) glyph: char,
}

/// Each kind's name, its character in a picture, and what tells its things.
const KINDS: &[(&str, char, fn(ThingState) -> bool)] = {
    use ThingState::*;
    &[
        ("bay", 'U', |it| matches!(it, Bay { .. })),
        ("bell", 'b', |it| matches!(it, Bell(_))),
        ("box", 'X', |it| it == StoneBox),
        ("checkpoint", 'k', |it| matches!(it, Checkpoint { .. })),
        ("crocodile", 'C', |it| matches!(it, Crocodile { .. })),
        ("drawbridge", 'D', |it| matches!(it, Drawbridge(_))),
        ("fly", 'f', |it| it == Fly),
        ("frog", '@', |it| matches!(it, Frog(_))),
        ("gate", 'G', |it| matches!(it, Gate(_))),
        ("home", 'H', |it| it == HomePond),
        ("log", 'L', |it| matches!(it, Log { .. })),
        ("nugget", '$', |it| matches!(it, Nugget { .. })),
        ("pad", 'p', |it| matches!(it, Pad { .. })),
        ("plate", '_', |it| matches!(it, Plate(_))),
        ("post", 'I', |it| it == Post),
        ("raft", 'R', |it| matches!(it, Raft { .. })),
        ("ring", 'O', |it| matches!(it, PullRing(_))),
        ("rope", '*', |it| matches!(it, Rope(_))),
        ("sluice", 'S', |it| matches!(it, Sluice(_))),
        ("snake", 'z', |it| matches!(it, Snake { .. })),
        ("stone", 'x', |it| it == SteppingStone),
        ("turtles", 't', |it| matches!(it, Turtles { .. })),
        ("vehicle", 'V', |it| matches!(it, Vehicle { .. })),
    ]
};

impl Kind {
    pub(super) fn named(word: &str) -> Option<Kind> {
        let found = KINDS.iter().find(|(name, ..)| *name == word);
        found.map(|&(name, glyph, _)| Kind { name, glyph })
    }

    pub(super) fn of(state: ThingState) -> Option<Kind> {
        let found = KINDS.iter().find(|(.., is_kind)| is_kind(state));
        found.map(|&(name, glyph, _)| Kind { name, glyph })
    }
}
