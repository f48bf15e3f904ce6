//! Explains text that is not TOML in terms of what its writer did, such as pasting curly quotes.
//!
//! A TOML parser's later errors mostly follow from its first. So to find every mistake, the first
//! is repaired in a copy of the text, with its lines kept in place, and the copy is parsed again.

use std::ops::Range;

use toml::de::DeTable;
use toml_edit::{Document, TomlError};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::{Fault, LevelError};
use crate::level::Layer;

const MAX_REPAIRS: usize = 200;
/// Bytes parsed over all repairs, which keeps a large file of rubbish quick to refuse.
const MAX_REPARSED: usize = 4 << 20;

const DOUBLE_QUOTES: [char; 5] = ['“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 5] = ['‘', '’', '‚', '`', '´'];
const DASHES: [char; 5] = ['–', '—', '−', '‐', '‑'];

pub(super) struct Repaired {
    pub(super) text: String,
    pub(super) errors: Vec<LevelError>,
    /// Some lines could only be repaired by emptying them.
    pub(super) lost_lines: bool,
}

pub(super) struct Diagnosis {
    pub(super) fault: Fault,
    repair: Option<Repair>,
}

enum Repair {
    Replace(Range<usize>, String),
    EmptyLine(Range<usize>),
}

/// The text is still not TOML if a mistake had no repair.
pub(super) fn repair(text: String) -> Repaired {
    let limit = MAX_REPAIRS.min(MAX_REPARSED / text.len().max(1));
    let mut repaired = Repaired {
        text,
        errors: Vec::new(),
        lost_lines: false,
    };
    while let Some(error) = Document::parse(repaired.text.as_str()).err() {
        let Diagnosis {
            mut fault,
            mut repair,
        } = diagnose(&repaired.text, &error);
        if repaired.errors.len() == limit {
            fault.cause = format!(
                "there are more mistakes from here on; mend the first {limit} and check again"
            );
            repair = None;
        }
        let error = fault.locate(repaired.text.as_bytes());
        // The same complaint again means that its repair did not help.
        if repaired.errors.last() == Some(&error) {
            break;
        }
        repaired.errors.push(error);
        match repair {
            Some(Repair::Replace(range, with)) => repaired.text.replace_range(range, &with),
            Some(Repair::EmptyLine(range)) => {
                repaired.text.replace_range(range, "");
                repaired.lost_lines = true;
            }
            None => break,
        }
    }
    repaired
}

/// The first mistake in `text`, which failed to parse with `error`.
pub(super) fn diagnose(text: &str, error: &TomlError) -> Diagnosis {
    // The parser reports bad structure before bad values, whichever comes first in the text.
    let (_, all) = DeTable::parse_recoverable(text);
    let (offset, message) = (all.iter())
        .filter_map(|error| Some((error.span()?.start, error.message())))
        .min_by_key(|(offset, _)| *offset)
        .unwrap_or((error.span().map_or(0, |span| span.start), error.message()));
    let site = Site::new(text, text.floor_char_boundary(offset));
    (site.unclosed_block())
        .or_else(|| site.code_fence())
        .or_else(|| site.curly_quotes())
        .or_else(|| site.block_in_plain_quotes())
        .or_else(|| site.dash())
        .or_else(|| site.odd_space())
        .or_else(|| site.decimal_comma())
        .or_else(|| site.unfinished_line_above())
        .unwrap_or_else(|| site.other(message))
}

#[derive(Clone, Copy)]
struct Token<'a> {
    kind: TokenKind,
    start: usize,
    text: &'a str,
}

impl Token<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn is_block(&self) -> bool {
        matches!(
            self.kind,
            TokenKind::MlBasicString | TokenKind::MlLiteralString
        )
    }

    fn is_unclosed_string(&self) -> bool {
        let quotes = match self.kind {
            TokenKind::BasicString | TokenKind::LiteralString => 1,
            _ if self.is_block() => 3,
            _ => return false,
        };
        let (opening, rest) = self.text.split_at(quotes);
        !rest.ends_with(opening)
    }
}

/// The line on which the parser gave up, and what leads up to it.
struct Site<'a> {
    text: &'a str,
    offset: usize,
    line: Range<usize>,
    /// The tokens that begin above the line, and those on it, without spaces and comments.
    above: Vec<Token<'a>>,
    tokens: Vec<Token<'a>>,
}

impl<'a> Site<'a> {
    fn new(text: &'a str, offset: usize) -> Site<'a> {
        let line = line_at(text, offset);
        let (above, tokens) = (Source::new(text).lex())
            .take_while(|token| token.span().start() < line.end)
            .filter(|token| {
                !matches!(
                    token.kind(),
                    TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment
                )
            })
            .map(|token| Token {
                kind: token.kind(),
                start: token.span().start(),
                text: &text[token.span().start()..token.span().end()],
            })
            .partition(|token| token.start < line.start);
        Site {
            text,
            offset,
            line,
            above,
            tokens,
        }
    }

    /// The first bare word on the line that has such a character.
    fn word_with(&self, is_odd: impl Fn(char) -> bool) -> Option<(Token<'a>, char)> {
        let mut words = self
            .tokens
            .iter()
            .filter(|token| token.kind == TokenKind::Atom);
        words.find_map(|token| Some((*token, token.text.chars().find(|symbol| is_odd(*symbol))?)))
    }

    fn replacing_in_line(
        &self,
        cause: String,
        is_odd: impl Fn(char) -> bool,
        with: &str,
    ) -> Diagnosis {
        let line = self.text[self.line.clone()].replace(is_odd, with);
        found(
            self.offset,
            cause,
            Some(Repair::Replace(self.line.clone(), line)),
        )
    }

    /// No map or solution has a `=` in it, so a block that does has run on into the next key.
    fn unclosed_block(&self) -> Option<Diagnosis> {
        let block = self
            .above
            .iter()
            .chain(&self.tokens)
            .rfind(|token| token.is_block())?;
        let runs_on = block.text.contains(" = ")
            && line_at(self.text, block.end()).end + 1 >= self.line.start;
        (block.is_unclosed_string() || runs_on).then(|| {
            let quotes = &block.text[..3];
            found(
                block.start,
                format!("the {quotes} here is never closed: end the rows with a line of {quotes}"),
                None,
            )
        })
    }

    /// What a forum or a chat puts round code.
    fn code_fence(&self) -> Option<Diagnosis> {
        self.tokens.first()?.text.starts_with("```").then(|| {
            let cause =
                "``` only marks code in a message, and is no part of the level: delete this line";
            let repair = Repair::Replace(self.line.clone(), String::new());
            found(self.line.start, cause.into(), Some(repair))
        })
    }

    fn curly_quotes(&self) -> Option<Diagnosis> {
        let mut suspects = (self.tokens.iter())
            .filter(|token| token.kind == TokenKind::Atom || token.is_unclosed_string());
        let quote = suspects.find_map(|token| {
            (token.text.chars())
                .find(|symbol| DOUBLE_QUOTES.contains(symbol) || SINGLE_QUOTES.contains(symbol))
        })?;
        let (curly, plain) = if DOUBLE_QUOTES.contains(&quote) {
            (DOUBLE_QUOTES, "\"")
        } else {
            (SINGLE_QUOTES, "'")
        };
        let cause =
            format!("curly quotes such as {quote} are not TOML: type straight ones, {plain}");
        let mut diagnosis = self.replacing_in_line(cause, |symbol| curly.contains(&symbol), plain);
        if self.opens_block() {
            diagnosis.repair = self.requote_block();
        }
        Some(diagnosis)
    }

    /// Whether the line is the key of a map, a layer or the solution, with no rows after it.
    fn opens_block(&self) -> bool {
        let [key, equals, ..] = self.tokens[..] else {
            return false;
        };
        let mut keys = Layer::ALL
            .map(Layer::key)
            .into_iter()
            .chain(["map", "solution"]);
        keys.any(|known| known == key.text)
            && equals.kind == TokenKind::Equals
            && self.text[equals.end()..self.line.end]
                .chars()
                .all(is_quote_or_space)
            && !self.tokens.iter().any(Token::is_block)
    }

    fn block_in_plain_quotes(&self) -> Option<Diagnosis> {
        self.opens_block().then(|| {
            let key = self.tokens[0].text;
            let cause = format!("`{key}` has several lines, so it goes between triple quotes: `{key} = '''`, the rows, and then `'''`");
            found(self.line.start, cause, self.requote_block())
        })
    }

    /// Puts `'''` at the end of this line, and on the next one that has nothing but quotes.
    fn requote_block(&self) -> Option<Repair> {
        let is_closing =
            |line: &str| !line.trim().is_empty() && line.chars().all(is_quote_or_space);
        let rows = self.text[self.line.end..].split_inclusive('\n');
        let length: usize = rows
            .take_while(|row| !is_closing(row) && !row.contains('='))
            .map(str::len)
            .sum();
        let closing = line_at(self.text, self.line.end + length);
        is_closing(&self.text[closing.clone()]).then(|| {
            let rows = &self.text[self.line.end..closing.start];
            Repair::Replace(self.tokens[1].end()..closing.end, format!("'''{rows}'''"))
        })
    }

    fn dash(&self) -> Option<Diagnosis> {
        let is_dash = |symbol| DASHES.contains(&symbol);
        let (_, dash) = self
            .word_with(is_dash)
            .filter(|(word, _)| word.text.starts_with(is_dash))?;
        let cause = format!("{dash} is a dash, not a minus sign: type a hyphen, -");
        Some(self.replacing_in_line(cause, is_dash, "-"))
    }

    fn odd_space(&self) -> Option<Diagnosis> {
        let is_odd = |symbol: char| {
            !symbol.is_ascii()
                && (symbol.is_whitespace() || matches!(symbol, '\u{200b}' | '\u{feff}'))
        };
        let (_, space) = self.word_with(is_odd)?;
        let cause = format!(
            "this line has a no-break or invisible space (U+{:04X}), as pasted text often does: type plain spaces",
            u32::from(space)
        );
        Some(self.replacing_in_line(cause, is_odd, " "))
    }

    fn decimal_comma(&self) -> Option<Diagnosis> {
        self.tokens
            .array_windows()
            .find_map(|[equals, whole, comma, fraction]| {
                let number = self.text[whole.start..fraction.end()].replace(',', ".");
                let is_number = equals.kind == TokenKind::Equals
                    && comma.kind == TokenKind::Comma
                    && number.parse::<f32>().is_ok();
                is_number.then(|| {
                    let cause =
                        format!("a number takes a decimal point, not a comma: write {number}");
                    found(
                        comma.start,
                        cause,
                        Some(Repair::Replace(comma.start..comma.end(), ".".into())),
                    )
                })
            })
    }

    /// The parser notices a missing comma or bracket only when something else begins.
    fn unfinished_line_above(&self) -> Option<Diagnosis> {
        use TokenKind::{
            Atom, Equals, LeftCurlyBracket, LeftSquareBracket, RightCurlyBracket,
            RightSquareBracket,
        };
        let last = self.above.last()?;
        let mut open = Vec::<&Token>::new();
        for token in &self.above {
            match token.kind {
                LeftSquareBracket | LeftCurlyBracket => open.push(token),
                RightSquareBracket | RightCurlyBracket => drop(open.pop()),
                _ => {}
            }
        }
        let append = |text: &str| Some(Repair::Replace(last.end()..last.end(), text.into()));
        let begins = Vec::from_iter(self.tokens.iter().take(2).map(|token| token.kind));
        match (&open[..], &begins[..]) {
            ([_], [LeftCurlyBracket, ..]) if last.kind == RightCurlyBracket => Some(found(
                last.start,
                "a comma is missing after this object".into(),
                append(","),
            )),
            ([list], [] | [Atom, Equals]) if list.kind == LeftSquareBracket => Some(found(
                list.start,
                "the [ here is never closed: end the list with ]".into(),
                append("]"),
            )),
            ([_, entry, ..], [] | [LeftCurlyBracket | RightSquareBracket, ..]) => {
                let line = line_at(self.text, entry.start);
                let repair = line
                    .contains(&last.start)
                    .then_some(Repair::EmptyLine(line));
                Some(found(
                    entry.start,
                    "this object is not closed: a ] or } is missing".into(),
                    repair,
                ))
            }
            _ => None,
        }
    }

    fn other(&self, message: &str) -> Diagnosis {
        let first = self.tokens.first();
        let key = self.tokens.iter().find(|token| token.start == self.offset);
        let cause = match key {
            _ if self.tokens.iter().any(Token::is_unclosed_string) => {
                "a quote is missing on this line: text goes between two, \"like this\"".into()
            }
            Some(key) if message.starts_with("duplicate key") => {
                format!("`{}` is given twice", key.text)
            }
            _ => format!("this is not TOML: {message}"),
        };
        let is_unbalanced = |opens: TokenKind, closes: TokenKind| {
            let count = |kind| {
                self.tokens
                    .iter()
                    .filter(|token| token.kind == kind)
                    .count()
            };
            count(opens) != count(closes)
        };
        let is_part_of_more =
            is_unbalanced(TokenKind::LeftSquareBracket, TokenKind::RightSquareBracket)
                || self.tokens.iter().any(Token::is_block)
                || self
                    .above
                    .last()
                    .is_some_and(|token| token.end() > self.line.start);
        let stands_alone = first
            .is_some_and(|first| first.kind == TokenKind::LeftCurlyBracket || !is_part_of_more);
        found(
            self.offset,
            cause,
            stands_alone.then(|| Repair::EmptyLine(self.line.clone())),
        )
    }
}

fn found(offset: usize, cause: String, repair: Option<Repair>) -> Diagnosis {
    Diagnosis {
        fault: Fault { offset, cause },
        repair,
    }
}

fn is_quote_or_space(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, '"' | '\'')
        || DOUBLE_QUOTES.contains(&symbol)
        || SINGLE_QUOTES.contains(&symbol)
}

/// The line that `offset` is in, without its line break.
fn line_at(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind('\n').map_or(0, |index| index + 1);
    let end = text[offset..]
        .find('\n')
        .map_or(text.len(), |index| offset + index);
    start..end
}
