//! The repeating picture of a lane, such as `cc....LLL.....`: one character a tile.

use crate::state::{ThingState, VehicleKind};

pub(super) const MAX_PATTERN_TILES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    Vehicle(VehicleKind),
    Log,
    Turtles { dives: bool },
    Crocodile,
    Snake,
}

/// One item of a pattern. Lengths are in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slot {
    pub(super) kind: ItemKind,
    pub(super) start: u16,
    pub(super) length: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub(super) slots: Vec<Slot>,
    pub(super) period: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    #[error("a lane's pattern has 1 to {MAX_PATTERN_TILES} characters")]
    Length,
    #[error(
        "{0:?} is not in a lane's alphabet: . gap, b bike, cc car, LLL lorry, = log, t turtle, d diving turtle, CCC crocodile, ss snake"
    )]
    Unknown(char),
    #[error("{symbol:?} comes in runs of {tiles}, its length in tiles")]
    Partial { symbol: char, tiles: usize },
    #[error("a run of {0:?} is at most {max} tiles long", max = ThingState::MAX_TILES)]
    TooLong(char),
}

impl std::str::FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Pattern, PatternError> {
        let symbols: Vec<char> = text.chars().take(MAX_PATTERN_TILES + 1).collect();
        if !(1..=MAX_PATTERN_TILES).contains(&symbols.len()) {
            return Err(PatternError::Length);
        }
        let mut slots = Vec::new();
        let mut start = 0;
        for run in symbols.chunk_by(|a, b| a == b) {
            let symbol = run[0];
            if symbol != '.' {
                let (kind, tiles) = item_for(symbol, run.len())?;
                if run.len() % tiles != 0 {
                    return Err(PatternError::Partial { symbol, tiles });
                }
                let starts = (start..start + run.len()).step_by(tiles);
                slots.extend(starts.map(|start| Slot {
                    kind,
                    start: start as u16,
                    length: tiles as u8,
                }));
            }
            start += run.len();
        }
        Ok(Pattern {
            slots,
            period: start as u16,
        })
    }
}

fn item_for(symbol: char, run: usize) -> Result<(ItemKind, usize), PatternError> {
    Ok(match symbol {
        'b' => (ItemKind::Vehicle(VehicleKind::Bike), 1),
        'c' => (ItemKind::Vehicle(VehicleKind::Car), 2),
        'L' => (ItemKind::Vehicle(VehicleKind::Lorry), 3),
        'C' => (ItemKind::Crocodile, 3),
        's' => (ItemKind::Snake, 2),
        '=' | 't' | 'd' if run > ThingState::MAX_TILES.into() => {
            return Err(PatternError::TooLong(symbol));
        }
        '=' => (ItemKind::Log, run),
        't' | 'd' => (
            ItemKind::Turtles {
                dives: symbol == 'd',
            },
            run,
        ),
        _ => return Err(PatternError::Unknown(symbol)),
    })
}
