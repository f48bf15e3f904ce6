//! A setting's value as the host wrote it, and the ways to read one.

use std::fmt::Display;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use tugpond_shared::text::Line;

use crate::hosting::nearest;

/// Ends each item of a list that came from the file, where names may hold commas.
pub(super) const END_OF_ITEM: char = '\n';

/// The error says what is wrong with a value, and what would be right.
pub(super) type Parsed<T> = Result<T, String>;

#[derive(Clone, Copy)]
pub(super) struct Given<'a> {
    pub(super) text: &'a str,
    /// What a relative path is relative to.
    pub(super) folder: &'a Path,
}

impl<'a> Given<'a> {
    pub(super) fn number<T: FromStr + PartialOrd + Display>(
        self,
        range: RangeInclusive<T>,
    ) -> Parsed<T> {
        let number = self
            .text
            .trim()
            .parse()
            .ok()
            .filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.expected(format_args!(
                "a number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    pub(super) fn seconds(self, range: RangeInclusive<f64>) -> Parsed<Duration> {
        self.number(range).map(Duration::from_secs_f64)
    }

    pub(super) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Parsed<T> {
        let typed = self.text.trim();
        if let Some((_, value)) = choices
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(typed))
        {
            return Ok(*value);
        }
        let names: Vec<_> = choices.iter().map(|(name, _)| *name).collect();
        let complaint = self.expected(format_args!("one of {}", names.join(", ")));
        Err(match nearest(typed, names) {
            Some(meant) => format!("{complaint}; did you mean \"{meant}\"?"),
            None => complaint,
        })
    }

    pub(super) fn switch(self) -> Parsed<bool> {
        let words = [("true", "false"), ("yes", "no"), ("on", "off"), ("1", "0")];
        self.choice(
            words
                .map(|(on, off)| [(on, true), (off, false)])
                .as_flattened(),
        )
    }

    pub(super) fn line<const MAX: usize>(self) -> Parsed<Line<MAX>> {
        match self.text.trim().chars().count() {
            length if length > MAX => {
                Err(format!("it has {length} characters; shorten it to {MAX}"))
            }
            _ => Ok(Line::new(self.text)),
        }
    }

    /// The address or the port may be left out.
    pub(super) fn address(self, default_ip: IpAddr, default_port: u16) -> Parsed<SocketAddr> {
        let text = self.text.trim();
        let only_port = text
            .trim_start_matches(':')
            .parse()
            .ok()
            .filter(|_| !text.starts_with("::"));
        let only_ip = text.trim_matches(['[', ']']).parse().ok();
        (only_port.map(|port| SocketAddr::new(default_ip, port)))
            .or(only_ip.map(|ip| SocketAddr::new(ip, default_port)))
            .or_else(|| text.to_socket_addrs().ok()?.next())
            .ok_or_else(|| {
                self.expected(format_args!("an address such as 127.0.0.1:{default_port}"))
            })
    }

    pub(super) fn path(self) -> Parsed<PathBuf> {
        match self.text {
            "" => Err(self.expected("a path")),
            path if path.contains(char::is_control) => Err(format!(
                "{path:?} holds a tab or a line break; put a path with backslashes in 'single quotes'"
            )),
            path => Ok(self.folder.join(path)),
        }
    }

    /// The file, if there is one of that name, and otherwise the name.
    pub(super) fn level(self) -> PathBuf {
        let file = self.folder.join(self.text);
        if file.is_file() {
            file
        } else {
            self.text.trim().into()
        }
    }

    pub(super) fn levels(self) -> Vec<PathBuf> {
        (self.items().map(|text| Given { text, ..self }.level())).collect()
    }

    /// Those of a list in the file, or of a flag or a variable with commas.
    pub(super) fn items(self) -> impl Iterator<Item = &'a str> {
        let separator = if self.text.ends_with(END_OF_ITEM) {
            END_OF_ITEM
        } else {
            ','
        };
        self.text
            .split(separator)
            .map(str::trim)
            .filter(|text| !text.is_empty())
    }

    fn expected(self, what: impl Display) -> String {
        format!("expected {what}, not {:?}", self.text)
    }
}
