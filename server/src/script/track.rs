//! One track of a run as text: what one player pressed, and how many ticks passed in between.

use std::fmt;
use std::str::FromStr;

use tugpond_shared::input::Input;
use tugpond_shared::units::{Angle, Direction, Ticks};

const LINE_WIDTH: usize = 96;
/// How much of a bad word an error repeats, in characters.
const QUOTED_CHARS: usize = 24;

/// One player's input for each tick of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script(Vec<Input>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScriptError {
    #[error(
        "{word:?}, on its line {line}, is none of: a number of ticks, up, down, left, right, stomp, tongue, release, aim=0 to aim=255, aim=ahead"
    )]
    UnknownWord { line: usize, word: String },
    #[error("it lasts more than {} minutes", Script::LONGEST_MINUTES)]
    TooLong,
    #[error(
        "on its line {line}, a track is out of order: they begin with frog=1 to frog=4, in turn"
    )]
    FrogOutOfOrder { line: usize },
}

impl Script {
    pub(crate) const LONGEST_MINUTES: u32 = 20;
    const LONGEST: Ticks = Ticks::from_seconds(Self::LONGEST_MINUTES as f32 * 60.0);

    pub(super) fn idle(time: Ticks) -> Script {
        Script(vec![Input::default(); time.0 as usize])
    }

    pub(super) fn from_words<'a>(
        words: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<Script, ScriptError> {
        let mut script = Script::default();
        let mut input = Input::default();
        let mut is_pending = false;
        for (line, word) in words {
            if word.bytes().all(|byte| byte.is_ascii_digit()) {
                let ticks: u32 = word.parse().map_err(|_| ScriptError::TooLong)?;
                for _ in 0..ticks {
                    script.push(input)?;
                    (input, is_pending) = (input.held(), false);
                }
            } else {
                input = press(input, word).ok_or_else(|| ScriptError::UnknownWord {
                    line,
                    word: word.chars().take(QUOTED_CHARS).collect(),
                })?;
                is_pending = true;
            }
        }
        if is_pending {
            script.push(input)?;
        }
        Ok(script)
    }

    pub fn inputs(&self) -> &[Input] {
        &self.0
    }

    /// Adds one tick.
    pub fn push(&mut self, input: Input) -> Result<(), ScriptError> {
        if self.0.len() >= Self::LONGEST.0 as usize {
            return Err(ScriptError::TooLong);
        }
        self.0.push(input);
        Ok(())
    }

    /// Each moment of the run: its presses, then the ticks until the next.
    fn phrases(&self) -> Vec<(Vec<String>, u32)> {
        let mut phrases: Vec<(Vec<String>, u32)> = Vec::new();
        let mut before = Input::default();
        for &input in &self.0 {
            match phrases.last_mut() {
                Some((_, ticks)) if input == before.held() => *ticks += 1,
                _ => phrases.push((words_for(before, input), 1)),
            }
            before = input;
        }
        phrases
    }
}

fn direction_word(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "up",
        Direction::Down => "down",
        Direction::Left => "left",
        Direction::Right => "right",
    }
}

fn words_for(before: Input, now: Input) -> Vec<String> {
    let aim = (now.aim != before.aim).then(|| match now.aim {
        Some(Angle(steps)) => format!("aim={steps}"),
        None => "aim=ahead".to_owned(),
    });
    let tongue = if now.tongue { "tongue" } else { "release" };
    let buttons = [
        now.hop.map(direction_word),
        now.stomp.then_some("stomp"),
        (now.tongue != before.tongue).then_some(tongue),
    ];
    let buttons = buttons.into_iter().flatten().map(str::to_owned);
    aim.into_iter().chain(buttons).collect()
}

/// `input` with `word` applied, or `None` if that names no press.
fn press(mut input: Input, word: &str) -> Option<Input> {
    match word {
        "stomp" => input.stomp = true,
        "tongue" => input.tongue = true,
        "release" => input.tongue = false,
        "aim=ahead" => input.aim = None,
        _ => match word.strip_prefix("aim=") {
            Some(steps) => input.aim = Some(Angle(steps.parse().ok()?)),
            None => {
                let mut directions = Direction::ALL.into_iter();
                input.hop = Some(directions.find(|way| direction_word(*way) == word)?);
            }
        },
    }
    Some(input)
}

/// Each word with its line, from 1.
pub(super) fn words_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.lines());
    lines.flat_map(|(line, words)| words.split_whitespace().map(move |word| (line, word)))
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(text: &str) -> Result<Script, ScriptError> {
        Script::from_words(words_of(text))
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut column = 0;
        for (mut words, ticks) in self.phrases() {
            words.push(ticks.to_string());
            let phrase = words.join(" ");
            let gap = match column {
                0 => "",
                _ if column + 2 + phrase.len() > LINE_WIDTH => {
                    column = 0;
                    writeln!(f)?;
                    ""
                }
                _ => "  ",
            };
            write!(f, "{gap}{phrase}")?;
            column += gap.len() + phrase.len();
        }
        writeln!(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored in level files, so it must keep this meaning.
    #[test]
    fn presses_last_one_tick_and_holds_last_until_changed() {
        let script: Script = "1 up stomp 2\r\naim=64 tongue 2 release aim=ahead left"
            .parse()
            .unwrap();
        let idle = Input::default();
        let hop = |direction| Input {
            hop: Some(direction),
            ..idle
        };
        let both = Input {
            stomp: true,
            ..hop(Direction::Up)
        };
        let reeling = Input {
            tongue: true,
            aim: Some(Angle(64)),
            ..idle
        };
        assert_eq!(
            script.inputs(),
            [idle, both, idle, reeling, reeling, hop(Direction::Left)]
        );
    }

    #[test]
    fn any_run_reads_back_as_it_was_written() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut script = Script::default();
        let mut input = Input::default();
        for _ in 0..5000 {
            input = input.held();
            match rng.u8(..20) {
                0 | 1 => input.hop = rng.choice(Direction::ALL),
                2 => input.stomp = true,
                3 => input.tongue = rng.bool(),
                4 => input.aim = rng.bool().then(|| Angle(rng.u8(..))),
                _ => {}
            }
            script.push(input).unwrap();
        }
        let text = script.to_string();
        assert!(text.lines().all(|line| line.len() <= LINE_WIDTH));
        assert_eq!(text.parse(), Ok(script));
    }

    #[test]
    fn bad_text_names_its_cause() {
        for word in ["jump", "aim=256", "-3", "1.5"] {
            assert_eq!(
                format!("up 8\n{word} 8").parse::<Script>(),
                Err(ScriptError::UnknownWord {
                    line: 2,
                    word: word.to_owned()
                })
            );
        }
        for endless in ["4000000000", "99999999999999999999", "70000 up 70000"] {
            assert_eq!(endless.parse::<Script>(), Err(ScriptError::TooLong));
        }
    }
}
