//! The map and its layers: one character a tile, with the top row first.

use bevy::math::UVec2;
use toml_edit::Item;

use super::Fault;
use crate::level::{Grid, Layer};
use crate::map::{Amount, Ground, Terrain};
use crate::units::{Direction, Tile};

const LEGEND: [(char, Terrain); 8] = [
    ('.', Terrain::Grass),
    ('-', Terrain::Road),
    ('~', Terrain::Water),
    ('<', Terrain::River(Direction::Left)),
    ('>', Terrain::River(Direction::Right)),
    ('^', Terrain::River(Direction::Up)),
    ('v', Terrain::River(Direction::Down)),
    ('#', Terrain::Wall),
];

struct Picture<'a> {
    key: &'a str,
    item: &'a Item,
    /// The whole file.
    source: &'a str,
    /// Each with its line in the string, counting from 0.
    rows: Vec<(usize, &'a str)>,
}

/// Bad rows are added to `faults`. The error is for a map that cannot be used at all.
pub(super) fn read_map(item: &Item, source: &str, faults: &mut Vec<Fault>) -> Result<Grid, Fault> {
    let picture = Picture::new("map", item, source)?;
    let size = picture.size();
    if size.min_element() == 0 || size.max_element() > Grid::MAX_SIDE {
        let (most, UVec2 { x, y }) = (Grid::MAX_SIDE, size);
        let cause = format!("a map is from 1 x 1 to {most} x {most} tiles, not {x} x {y}");
        return Err(Fault::new(item.span(), cause));
    }
    let mut grid = Grid::from_fn(size, |_| Ground::default());
    faults.extend(picture.paint(
        &mut grid,
        ". grass, - road, ~ water, < > ^ v river, # wall",
        |symbol, ground| {
            ground.terrain = LEGEND.iter().find(|(known, _)| *known == symbol)?.1;
            Some(())
        },
    ));
    Ok(grid)
}

pub(super) fn read_layer(layer: Layer, item: &Item, source: &str, grid: &mut Grid) -> Vec<Fault> {
    let picture = match Picture::new(layer.key(), item, source) {
        Ok(picture) => picture,
        Err(fault) => return vec![fault],
    };
    let (rows, wanted) = (picture.size().y, grid.size().y);
    if rows != wanted {
        let cause = format!(
            "`{}` has {rows} rows, but the map has {wanted}",
            layer.key()
        );
        return vec![Fault::new(item.span(), cause)];
    }
    picture.paint(grid, "the digits 0 to 9, or . for 0", |symbol, ground| {
        let digit = if symbol == '.' {
            0
        } else {
            symbol.to_digit(10)?
        };
        *layer.of_mut(ground) = Amount::new(digit as u8);
        Some(())
    })
}

impl<'a> Picture<'a> {
    fn new(key: &'a str, item: &'a Item, source: &'a str) -> Result<Picture<'a>, Fault> {
        let Some(text) = item.as_str() else {
            let cause = format!("`{key}` must be rows of characters between ''' and '''");
            return Err(Fault::new(item.span(), cause));
        };
        let rows = text
            .lines()
            .map(str::trim)
            .enumerate()
            .filter(|(_, row)| !row.is_empty());
        Ok(Picture {
            key,
            item,
            source,
            rows: rows.collect(),
        })
    }

    /// The width is that of the middling row, so that the odd one out gets the blame.
    fn size(&self) -> UVec2 {
        let mut widths: Vec<usize> = self
            .rows
            .iter()
            .map(|(_, row)| row.chars().count())
            .collect();
        widths.sort_unstable();
        let width = widths.get(widths.len() / 2).copied().unwrap_or(0);
        UVec2::new(width as u32, self.rows.len() as u32)
    }

    /// Gives one fault for each bad row.
    fn paint(
        &self,
        grid: &mut Grid,
        alphabet: &str,
        put: impl Fn(char, &mut Ground) -> Option<()>,
    ) -> Vec<Fault> {
        let (key, size) = (self.key, grid.size());
        let mut faults = Vec::new();
        for ((line, row), y) in self.rows.iter().zip((0..size.y as i32).rev()) {
            let mut unknown = None;
            for (symbol, x) in row.chars().zip(0..) {
                if grid
                    .get_mut(Tile { x, y })
                    .is_some_and(|ground| put(symbol, ground).is_none())
                {
                    unknown.get_or_insert((symbol, x));
                }
            }
            let width = row.chars().count();
            let cause = match unknown {
                Some((symbol @ ('…' | '–' | '—'), x)) => format!(
                    "{symbol:?} in column {x} of `{key}` is what a word processor makes of several dots or hyphens; type them again"
                ),
                Some((symbol, x)) => format!(
                    "{symbol:?} in column {x} is not in the alphabet of `{key}`: {alphabet}"
                ),
                None if width != size.x as usize => format!(
                    "this row of `{key}` is {width} tiles wide, but the map is {}",
                    size.x
                ),
                None => continue,
            };
            faults.push(self.fault(*line, cause));
        }
        faults
    }

    fn fault(&self, line: usize, cause: String) -> Fault {
        let span = self.item.span().unwrap_or_default();
        let quoted = self.source.get(span.clone()).unwrap_or_default();
        // TOML drops a line break straight after the opening quotes.
        let dropped = usize::from(quoted.get(3..4) == Some("\n"));
        let before: usize = quoted
            .split_inclusive('\n')
            .take(line + dropped)
            .map(str::len)
            .sum();
        Fault {
            offset: span.start + before,
            cause,
        }
    }
}

pub(super) fn write_map(grid: &Grid) -> String {
    write(grid, |ground| {
        let entry = LEGEND
            .iter()
            .find(|(_, terrain)| *terrain == ground.terrain);
        entry.expect("the legend has every terrain").0
    })
}

/// `None` if the layer is empty.
pub(super) fn write_layer(layer: Layer, grid: &Grid) -> Option<String> {
    let is_used = grid
        .rows_from_top()
        .flatten()
        .any(|ground| layer.of(*ground) != Amount::NONE);
    is_used.then(|| {
        write(grid, |ground| match layer.of(ground).digit() {
            0 => '.',
            digit => char::from(b'0' + digit),
        })
    })
}

fn write(grid: &Grid, symbol: impl Fn(Ground) -> char) -> String {
    let mut text = String::from("'''\n");
    for row in grid.rows_from_top() {
        text.extend(row.iter().copied().map(&symbol));
        text.push('\n');
    }
    text + "'''"
}
