//! The roads and rivers. Lanes run east and west, so these do too, from one edge to the other.
//! They grow wider, faster and fiercer with their distance from the start.

use std::ops::Range;

use super::dice::{Dice, Purpose};
use super::{CURRENT, START, Seed, WORLD_TILES};
use crate::traffic::Lane;
use crate::units::Direction;

/// Rows on each side of a river in which its bank wanders.
pub(super) const BANK_ROWS: i32 = 3;
/// Open rows between two corridors.
const GAP: Range<i32> = 16..58;
/// Rows from the start to the first road, and to the first river: both are just in sight.
const FIRST_ROAD: i32 = 6;
const FIRST_RIVER: i32 = 7;
/// No corridor is taller, with its verges or banks.
const TALLEST: i32 = 12;
/// Rows from the start at which corridors are at their worst.
const WILDEST: f32 = 600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Row {
    #[default]
    Open,
    Road,
    /// Short grass beside a road, or down its middle.
    Verge,
    River(Direction),
    /// So many rows from a river, from 1.
    Bank(i32),
}

pub(super) struct Corridors {
    pub(super) rows: Vec<Row>,
    pub(super) lanes: Vec<Lane>,
    /// The rows of each river.
    pub(super) rivers: Vec<Range<i32>>,
    dice: Dice,
}

impl Corridors {
    /// None of them touches the rows of `spared`.
    pub(super) fn new(seed: Seed, spared: Range<i32>) -> Corridors {
        let mut all = Corridors {
            rows: vec![Row::Open; WORLD_TILES as usize],
            lanes: Vec::new(),
            rivers: Vec::new(),
            dice: Dice::new(seed, Purpose::Corridors),
        };
        all.lay_road(START.y + FIRST_ROAD);
        all.lay_river(START.y - FIRST_RIVER - 2);
        for outwards in [1, -1] {
            let mut row = START.y + outwards * FIRST_RIVER;
            let mut is_road = outwards > 0;
            loop {
                row += outwards * (TALLEST + all.dice.whole(GAP));
                if !(TALLEST..WORLD_TILES - TALLEST).contains(&row) {
                    break;
                }
                if (spared.start - TALLEST..spared.end + TALLEST).contains(&row) {
                    continue;
                }
                is_road ^= all.dice.chance(0.75);
                if is_road {
                    all.lay_road(row);
                } else {
                    all.lay_river(row);
                }
            }
        }
        all
    }

    fn lay_road(&mut self, bottom: i32) {
        let danger = danger_at(bottom);
        let each_way = if self.dice.chance(danger * 1.2) { 2 } else { 1 };
        let median = (each_way > 1).then_some(bottom + each_way);
        let top = bottom + 2 * each_way + i32::from(median.is_some());
        self.rows[bottom as usize - 1..=top as usize].fill(Row::Verge);
        for row in (bottom..top).filter(|row| Some(*row) != median) {
            self.rows[row as usize] = Row::Road;
            let way = if row < bottom + each_way { 1.0 } else { -1.0 };
            let speed = way * (self.dice.real(1.6..2.4) + 2.0 * danger);
            let gap = 9 - (5.0 * danger) as i32;
            self.add_lane(row, speed, &["cc", "cc", "b", "LLL"], gap..2 * gap + 3);
        }
        if let Some(row) = median.filter(|_| self.dice.chance(danger)) {
            self.add_lane(row, 0.9, &["ss"], 14..24);
        }
    }

    fn lay_river(&mut self, bottom: i32) {
        let danger = danger_at(bottom);
        let top = bottom + 2 + (danger * self.dice.real(1.0..3.9)) as i32;
        let flow = self.dice.pick(&[Direction::Left, Direction::Right]);
        for out in 1..=BANK_ROWS {
            self.rows[(bottom - out) as usize] = Row::Bank(out);
            self.rows[(top - 1 + out) as usize] = Row::Bank(out);
        }
        for row in bottom..top {
            self.rows[row as usize] = Row::River(flow);
            // Neighbouring lanes differ in speed, so that a way across always comes round.
            let haste = ((row - bottom) % 2) as f32 * (0.5 + danger * 0.5);
            let speed = flow.vector().x * (CURRENT + haste + self.dice.real(0.0..0.2));
            let floaters: &[&str] = match self.dice.real(0.0..1.0) * danger {
                ..0.15 => &["====", "=====", "======"],
                ..0.3 => &["ttt", "====", "ttt", "ddd"],
                _ => &["===", "====", "=====", "CCC"],
            };
            self.add_lane(row, speed, floaters, 2..5);
        }
        self.rivers.push(bottom..top);
    }

    fn add_lane(&mut self, row: i32, speed: f32, items: &[&str], gap: Range<i32>) {
        let picture: String = (0..7)
            .map(|_| {
                self.dice.pick(items).to_owned()
                    + &".".repeat(self.dice.whole(gap.clone()) as usize)
            })
            .collect();
        self.lanes.push(Lane {
            row,
            columns: 0..WORLD_TILES,
            speed,
            pattern: (picture.parse()).expect("seven whole items and their gaps fit in a pattern"),
        });
    }
}

/// From 0 at the start to 1 far out.
fn danger_at(row: i32) -> f32 {
    (((row - START.y).abs() - TALLEST).max(0) as f32 / WILDEST).min(1.0)
}
