//! Which mode's rules the level is played by.

use tugpond_shared::draft::Draft;
use tugpond_shared::level::{Arena, Coop};

use super::Editor;
use super::tool::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rules {
    Classic,
    Together,
    Party,
}

impl Rules {
    pub(super) const ALL: [Rules; 3] = [Self::Classic, Self::Together, Self::Party];

    pub(super) fn of(draft: &Draft) -> Rules {
        match (draft.coop(), draft.arena()) {
            (Some(_), _) => Self::Together,
            (_, Some(_)) => Self::Party,
            (None, None) => Self::Classic,
        }
    }

    /// Its name, and a line about it.
    pub(super) fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Classic => ("Classic", "Lives and bays, as in the lessons."),
            Self::Together => ("Together", "Every frog must get home. It has machines."),
            Self::Party => ("Party", "An arena for pad sumo, heist or wave polo."),
        }
    }
}

impl Editor {
    pub(super) fn set_rules(&mut self, rules: Rules) {
        let draft = &mut self.document.draft;
        match rules {
            _ if rules == Rules::of(draft) => {}
            Rules::Classic => draft.set_coop(None),
            Rules::Together => draft.set_coop(Some(Coop::default())),
            Rules::Party => draft.set_arena(Some(Arena::default())),
        }
        self.drop_forbidden_tool();
    }

    pub(super) fn drop_forbidden_tool(&mut self) {
        if matches!(self.toolbox.tool, Tool::Place(kind) if !self.document.draft.allows(kind)) {
            self.set_tool(Tool::Select);
        }
    }
}
