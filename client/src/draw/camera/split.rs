//! Shares the window between the seats, equally.

use bevy::math::{URect, UVec2};

/// The dark line between two views is the window's shorter side over this.
const GUTTERS_PER_SIDE: u32 = 180;

/// One rectangle for each of `count` views, in reading order. In a tiny window some are empty.
pub(super) fn viewports(window: UVec2, count: usize) -> impl Iterator<Item = URect> {
    let count = count.max(1) as u32;
    let grids = (1..=count)
        .filter(|columns| count.is_multiple_of(*columns))
        .map(|columns| UVec2::new(columns, count / columns));
    // Zoom is measured along a view's shorter side, so this grid draws the frogs largest.
    let grid = grids
        .max_by_key(|grid| (window / *grid).min_element())
        .unwrap_or(UVec2::ONE);
    let gutter = window.min_element() / GUTTERS_PER_SIDE;
    let edge = move |cell: UVec2| (window + gutter) * cell / grid;
    (0..count).map(move |index| {
        let cell = UVec2::new(index % grid.x, index / grid.x);
        let min = edge(cell).min(window);
        URect {
            min,
            max: edge(cell + 1).saturating_sub(UVec2::splat(gutter)).max(min),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_window_splits_into_columns_and_then_quarters() {
        let first = |count| {
            viewports(UVec2::new(1280, 720), count)
                .next()
                .unwrap()
                .size()
                .to_array()
        };
        assert_eq!(
            [1, 2, 3, 4].map(first),
            [[1280, 720], [638, 720], [424, 720], [638, 358]]
        );
    }

    #[test]
    fn views_stay_apart_and_inside_any_window() {
        let sides = [0, 1, 2, 3, 5, 179, 180, 181, 719, 1281, 16_384];
        for window in sides.iter().flat_map(|x| sides.map(|y| UVec2::new(*x, y))) {
            for count in 1..=4 {
                let views: Vec<_> = viewports(window, count).collect();
                assert_eq!(views.len(), count);
                for (index, view) in views.iter().enumerate() {
                    assert!(view.max.cmple(window).all(), "{view:?} in {window}");
                    assert!(
                        views[..index]
                            .iter()
                            .all(|other| other.intersect(*view).is_empty())
                    );
                }
            }
        }
    }
}
