//! What an edit and its undo cost, preview included, in a small level and in the largest.

use std::hint::black_box;

use bevy::math::Vec2;
use tugpond_shared::draft::Draft;
use tugpond_shared::level::{Comments, Level, Object};
use tugpond_shared::map::Terrain;
use tugpond_shared::units::Tile;
use tugpond_tests::levels;

use crate::report::Report;
use crate::timing::{cpu_seconds, medians};

const ROUNDS: usize = 15;
const REPEATS: u32 = 20;

pub(crate) fn run(report: &mut Report) {
    let edits: [(&str, fn(&mut Draft)); 4] = [
        ("stroke", |draft| {
            draft.paint_line(
                Tile::new(0, 5).centre(),
                Tile::new(9, 5).centre(),
                1,
                Terrain::Water,
            )
        }),
        ("move", |draft| {
            shift_first(draft, |object| matches!(object, Object::Pad { .. }))
        }),
        ("lane", |draft| {
            shift_first(draft, |object| matches!(object, Object::Lane { .. }))
        }),
        ("fill", |draft| draft.fill(Tile::new(0, 0), Terrain::Water)),
    ];
    for (size, level) in [
        ("small", levels::meadow(16, 16)),
        ("largest", levels::largest()),
    ] {
        for (name, edit) in edits {
            report.figure(
                format!("editor_{name}_{size}_us"),
                edit_and_undo(&level, edit) * 1e6,
            );
        }
        let [check] = medians(
            ROUNDS,
            [&mut || cpu_seconds(|| drop(black_box(level.problems())))],
        );
        report.figure(format!("editor_problems_{size}_us"), check * 1e6);
    }
}

fn shift_first(draft: &mut Draft, is_wanted: fn(&Object) -> bool) {
    let (id, object) = draft
        .objects()
        .find(|(_, object)| is_wanted(object))
        .expect("the meadow has one");
    draft.replace(id, object.shifted(Vec2::Y));
}

fn edit_and_undo(level: &Level, edit: fn(&mut Draft)) -> f64 {
    let mut draft = Draft::new(level.clone(), Comments::default());
    let mut scene = draft.preview();
    let mut trial = || {
        cpu_seconds(|| {
            for _ in 0..REPEATS {
                edit(&mut draft);
                draft.end_step();
                draft.update_preview(&mut scene);
                assert!(draft.can_undo());
                draft.undo();
                draft.update_preview(&mut scene);
            }
        })
    };
    medians(ROUNDS, [&mut trial])[0] / f64::from(REPEATS)
}
