//! A level's solution in words: who does what, line by line. `docs/solutions.md` is the manual.

mod cue;
mod step;
mod words;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{fmt, fs};

pub(super) use self::cue::{Cue, Subject, Test};
pub(super) use self::step::{Action, Step};
use super::mishap::Mishap;

#[derive(Clone, Debug, Default)]
pub struct Plan {
    lines: Vec<Line>,
    pub(super) unhelped: Vec<Unhelped>,
}

/// A way that leaves out the other frog's help, and must fail on its last line.
#[derive(Clone, Debug)]
pub(super) struct Unhelped {
    pub(super) plan: Plan,
    pub(super) mishap: Mishap,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    /// From 1.
    pub(super) number: usize,
    casts: Vec<Cast>,
    pub(super) roles: Vec<Role>,
    pub(super) steps: Vec<Step>,
}

/// Who is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cast {
    /// One player who swaps between two frogs.
    Solo,
    Duo,
    /// Only a `[three]` section is for them.
    Three,
    Four,
}

/// A frog's part in a plan, from 0. Plans number them from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Role(pub(super) u8);

impl Role {
    pub(super) const ALL: [Role; 4] = [Role(0), Role(1), Role(2), Role(3)];

    fn parse(number: &str) -> Option<Role> {
        (Role::ALL.into_iter()).find(|role| number.parse() == Ok(role.0 + 1))
    }

    /// The other of its pair, as a tether joins them.
    pub(super) fn friend(self) -> Role {
        Role(self.0 ^ 1)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frog {}", self.0 + 1)
    }
}

impl Plan {
    /// The plan of a built-in level.
    pub fn for_level(id: &str) -> Result<Plan, String> {
        let file = Plan::find(id, Path::new(env!("CARGO_MANIFEST_DIR")));
        Plan::read(&file.ok_or_else(|| format!("there is no {id}.plan under tests/plans"))?)
    }

    /// The file `ID.plan` under the `plans` folder of `tests`.
    pub fn find(id: &str, tests: &Path) -> Option<PathBuf> {
        let files = ["plans", "plans/together"].map(|it| tests.join(it).join(format!("{id}.plan")));
        files.into_iter().find(|file| file.is_file())
    }

    pub fn read(file: &Path) -> Result<Plan, String> {
        let text = fs::read_to_string(file).map_err(|error| error.to_string());
        text.and_then(|text| text.parse())
            .map_err(|cause| format!("{}: {cause}", file.display()))
    }

    pub(super) fn lines_for(&self, role: Role, cast: Cast) -> Vec<&Line> {
        let is_mine = |line: &&Line| line.roles.contains(&role) && line.casts.contains(&cast);
        self.lines.iter().filter(is_mine).collect()
    }

    pub(super) fn last_line(&self) -> usize {
        self.lines.last().map_or(0, |line| line.number)
    }

    /// Whether it has steps for a third frog among `cast`.
    pub(super) fn has_third(&self, cast: Cast) -> bool {
        !self.lines_for(Role(2), cast).is_empty()
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    #[default]
    Main,
    /// A whole plan for one cast.
    Only(Cast),
    Unhelped,
}

#[derive(Default)]
struct Parser {
    plan: Plan,
    section: Section,
    /// Each `mark`, and how many lines of the plan come before it.
    marks: Vec<(String, usize)>,
    /// The words before the latest colon, which hold until the next.
    prefix: String,
}

impl FromStr for Plan {
    type Err = String;

    fn from_str(text: &str) -> Result<Plan, String> {
        let mut parser = Parser::default();
        for (number, line) in (1..).zip(text.lines()) {
            let code = line.split_once('#').map_or(line, |(code, _)| code).trim();
            (parser.read(number, code)).map_err(|cause| format!("line {number}: {cause}"))?;
        }
        Ok(parser.plan)
    }
}

impl Parser {
    fn read(&mut self, number: usize, code: &str) -> Result<(), String> {
        if let Some(heading) = code.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
            self.prefix.clear();
            return self.begin_section(number, heading);
        }
        if let Some(name) = code.strip_prefix("mark ") {
            (self.marks).push((name.trim().to_owned(), self.plan.lines.len()));
            return Ok(());
        }
        let steps = match code.split_once(':') {
            Some((prefix, steps)) => {
                prefix.clone_into(&mut self.prefix);
                steps
            }
            None => code,
        };
        let mut line = Line::parse(number, &self.prefix, steps)?;
        match (self.section, self.plan.unhelped.last_mut()) {
            _ if line.steps.is_empty() => {}
            (Section::Unhelped, Some(unhelped)) => unhelped.plan.lines.push(line),
            (Section::Only(cast), _) => {
                line.casts = vec![cast];
                self.plan.lines.push(line);
            }
            _ => self.plan.lines.push(line),
        }
        Ok(())
    }

    fn begin_section(&mut self, number: usize, heading: &str) -> Result<(), String> {
        let (title, reason) = heading.split_once(':').unwrap_or((heading, ""));
        let words: Vec<&str> = title.split_whitespace().collect();
        let lines = match words[..] {
            ["solo"] => {
                for line in &mut self.plan.lines {
                    line.casts.retain(|cast| *cast != Cast::Solo);
                }
                self.section = Section::Only(Cast::Solo);
                return Ok(());
            }
            ["three"] => {
                self.section = Section::Only(Cast::Three);
                return Ok(());
            }
            ["unhelped"] => Vec::new(),
            ["unhelped", "after", name] => {
                let mark = self.marks.iter().find(|(mark, _)| mark == name);
                let (_, count) = mark.ok_or_else(|| format!("there is no `mark {name}` above"))?;
                let mut lines = self.plan.lines[..*count].to_vec();
                lines.push(Line::parse(number, "both", "meet")?);
                lines
            }
            _ => {
                return Err(
                    "a section is [solo], [three], [unhelped: REASON] or [unhelped after MARK: REASON]"
                        .into(),
                );
            }
        };
        self.section = Section::Unhelped;
        self.plan.unhelped.push(Unhelped {
            plan: Plan {
                lines,
                unhelped: Vec::new(),
            },
            mishap: reason.trim().parse()?,
        });
        Ok(())
    }
}

impl Line {
    fn parse(number: usize, prefix: &str, steps: &str) -> Result<Line, String> {
        let (mut casts, mut roles) = (Vec::new(), Vec::new());
        for word in prefix.split_whitespace() {
            match word {
                "solo" => casts.push(Cast::Solo),
                "duo" => casts.push(Cast::Duo),
                "four" => casts.push(Cast::Four),
                "both" => roles.extend([Role(0), Role(1)]),
                "all" => roles.extend(Role::ALL),
                _ => roles.push(Role::parse(word).ok_or_else(|| {
                    format!("{word:?} is none of 1, 2, 3, 4, both, all, solo, duo, four")
                })?),
            }
        }
        if casts.is_empty() {
            casts = vec![Cast::Solo, Cast::Duo, Cast::Four];
        }
        if roles.is_empty() {
            roles = vec![Role(0)];
        }
        roles.sort();
        roles.dedup();
        Ok(Line {
            number,
            casts,
            roles,
            steps: Step::parse_all(steps)?,
        })
    }
}
