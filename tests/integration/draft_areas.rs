//! Edits of many things at once: flips, resizes, ropes that follow, and starting elsewhere.

use bevy::math::{IVec2, UVec2, Vec2};
use tugpond_shared::draft::{Draft, Flip, TileRect};
use tugpond_shared::level::{Coop, Level, Object, Place};
use tugpond_shared::units::{Direction, TILE, Tile};

use crate::level_files::{SAMPLE, SAMPLE_2, draft_of};

fn flip_all(draft: &mut Draft, flip: Flip) {
    let extent = draft.extent();
    draft.flip_terrain(extent, flip);
    let flipped = (draft.objects()).map(|(id, object)| {
        (
            id,
            object.flipped(flip, extent.rect().center(), extent.size()),
        )
    });
    draft.replace_with_ropes(Vec::from_iter(flipped));
}

#[test]
fn a_flipped_level_is_as_sound_as_it_was_and_a_second_flip_restores_it() {
    for sample in [SAMPLE, SAMPLE_2] {
        for flip in [Flip::Horizontal, Flip::Vertical] {
            let mut draft = draft_of(sample);
            // The first round trip brings headings within 0 to 360, and gives lanes both ends.
            (0..2).for_each(|_| flip_all(&mut draft, flip));
            let level = draft.level();
            assert_eq!(level.grid, draft_of(sample).level().grid);
            flip_all(&mut draft, flip);
            let flipped = draft.level();
            assert!(flipped.grid != level.grid && flipped.problems().is_empty());
            assert_eq!(flipped.warnings().len(), level.warnings().len());
            flip_all(&mut draft, flip);
            assert_eq!(draft.level(), level);
        }
    }
}

#[test]
fn a_flip_turns_headings_and_the_lanes_that_run_through_the_mirror() {
    let size = UVec2::splat(10);
    let flipped = |object: Object, flip| object.flipped(flip, Vec2::splat(5.0 * TILE), size);
    let log = |x, y, degrees| Object::Log {
        at: Place(x, y),
        tiles: 3,
        degrees,
    };
    assert_eq!(
        flipped(log(1.5, 2.0, 30.0), Flip::Horizontal),
        log(7.5, 2.0, 150.0)
    );
    assert_eq!(
        flipped(log(1.5, 2.0, 30.0), Flip::Vertical),
        log(1.5, 7.0, 330.0)
    );
    let lane = |row, from, to, speed, pattern: &str| Object::Lane {
        row,
        from,
        to,
        speed,
        pattern: pattern.into(),
    };
    let original = lane(1, None, Some(3), 2.0, "cc.b");
    assert_eq!(
        flipped(original.clone(), Flip::Horizontal),
        lane(1, Some(6), Some(9), -2.0, "b.cc")
    );
    assert_eq!(
        flipped(original, Flip::Vertical),
        lane(8, Some(0), Some(3), 2.0, "cc.b")
    );
}

#[test]
fn growing_the_map_on_every_side_and_cropping_it_again_changes_nothing() {
    for sample in [SAMPLE, SAMPLE_2] {
        let mut draft = draft_of(sample);
        let size = draft.grid().size();
        draft.set_extent(TileRect::new(IVec2::new(-2, -3), size + 5));
        assert_eq!(draft.problems(), []);
        draft.set_extent(TileRect::new(IVec2::new(2, 3), size));
        assert_eq!(draft.to_toml(), sample);
    }
}

#[test]
fn a_side_is_dragged_only_as_far_as_a_map_may_go() {
    let extent = TileRect::new(IVec2::ZERO, UVec2::new(8, 5));
    for side in Direction::ALL {
        let along = |distance: f32| {
            let size = extent.with_side_at(side, side.vector() * distance).size();
            size.as_vec2().dot(side.vector().abs())
        };
        assert_eq!([along(1e12), along(-1e12)], [128.0, 1.0], "{side:?}");
    }
}

#[test]
fn a_rope_end_goes_with_the_nearest_object_under_it_and_turns_with_it() {
    let mut draft = draft_of(
        "version = 1
        map = '~'
        objects = [
            { kind = 'log', at = [5, 5], tiles = 5 },
            { kind = 'nugget', at = [3, 5] },
            { kind = 'rope', from = [3, 5], to = [7, 5] },
        ]",
    );
    let (id, log) = draft.objects().next().unwrap();
    draft.replace_with_ropes([(id, log.turned(90.0))]);
    let rope = Object::Rope {
        from: Place(3.0, 5.0),
        to: Place(5.0, 7.0),
        slack: 0.0,
    };
    assert_eq!(draft.level().objects[2], rope);
}

#[test]
fn frogs_that_start_elsewhere_stand_on_free_land_on_one_side_of_a_gate() {
    let draft = draft_of(
        "version = 2
        map = '''
        .....
        ##.##
        ~....
        '''
        objects = [
            { kind = 'start', at = [0, 2] },
            { kind = 'home_pond', at = [4, 2] },
            { kind = 'gate', at = [2, 1], opens = 'none' },
            { kind = 'post', at = [4, 0] },
        ]",
    );
    let level = draft.level_starting_at(Tile::new(2, 0)).unwrap();
    let starts = level.objects.iter().filter_map(|object| match object {
        Object::Start { at } => Some([at.x, at.y]),
        _ => None,
    });
    assert_eq!(Vec::from_iter(starts), [[2, 0], [3, 0], [1, 0]]);
    assert_eq!(Level::parse(&level.to_toml()), Ok(level));
    for tile in [[0, 0], [0, 1], [2, 1], [4, 0], [-1, 0]] {
        assert_eq!(draft.level_starting_at(tile.into()), None, "{tile:?}");
    }
}

#[test]
fn a_change_of_format_resets_the_settings_that_only_format_1_has() {
    let mut draft = draft_of(SAMPLE);
    draft.set_coop(Some(Coop::default()));
    assert_eq!((draft.settings().timer, draft.settings().bays), (0, 0));
    draft.set_coop(None);
    assert!(draft.settings().bays > 0 && draft.problems().is_empty());
}
