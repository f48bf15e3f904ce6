//! The shipped water against the reference table, the plain form and the promises of the model.

use bevy::math::{IRect, IVec2, Vec2};
use tugpond_shared::units::{Point, TILE, Tile};
use tugpond_shared::water::{Basin, CELL, Medium, Splash, Water};
use tugpond_tests::plain_water::PlainWater;
use tugpond_tests::ponds::{self, Pond, REEDS, read};

fn run(water: &mut Water, basin: &impl Basin, steps: usize) {
    (0..steps).for_each(|_| water.step(basin));
}

fn stomped(tile: Tile, basin: &impl Basin) -> Water {
    let mut water = Water::default();
    water.splash(Splash::stomp(tile.centre()), basin);
    water
}

fn highest(water: &Water, cells: IRect) -> f32 {
    let heights = read(water, cells)
        .into_iter()
        .map(|[height, _]| height.abs());
    heights.max_by(f32::total_cmp).unwrap()
}

/// The flux at each of `tiles`, summed over the life of the waves.
fn summed_flux<const N: usize>(
    mut water: Water,
    basin: &impl Basin,
    tiles: [Tile; N],
) -> [Vec2; N] {
    let mut sums = [Vec2::ZERO; N];
    for _ in 0..400 {
        water.step(basin);
        for (sum, tile) in sums.iter_mut().zip(tiles) {
            *sum += water.flux(tile.centre());
        }
    }
    sums
}

#[test]
fn both_forms_match_the_reference_table() {
    let probes = [(80, 142), (81, 142), (90, 142), (90, 152), (110, 142)];
    let table = [
        (1, [-0.674496, -0.070561, 0.0, 0.0, 0.0]),
        (30, [-0.012792, -0.013315, -0.042805, -0.001090, 0.0]),
        (120, [-0.004044, -0.004034, -0.002890, -0.001494, 0.009522]),
    ];
    let (mut water, pond) = (Water::default(), ponds::open(16, 29));
    let mut plain = PlainWater::new(160, 284, |_, _| Medium::POND);
    water.write(IRect::new(80, 142, 81, 143), &[[0.0, -1.0]], &pond);
    plain.velocities[142 * 160 + 80] = -1.0;
    let mut done = 0;
    for (steps, heights) in table {
        run(&mut water, &pond, steps - done);
        (done..steps).for_each(|_| plain.step());
        done = steps;
        for ((x, y), expected) in probes.into_iter().zip(heights) {
            let shipped = water.height((Vec2::new(x as f32, y as f32) + 0.5) * CELL);
            for height in [shipped, plain.heights[y * 160 + x]] {
                assert!(
                    (height - expected).abs() < 1e-5,
                    "{height} at ({x}, {y}) after {steps}"
                );
            }
        }
    }
}

#[test]
fn waves_cross_chunks_and_reeds_without_a_seam() {
    let medium = |x: i32, y: i32| {
        if (x + 2 * y) % 5 == 0 {
            REEDS
        } else {
            Medium::POND
        }
    };
    let pond = Pond(|tile: Tile| Some(medium(tile.x, tile.y)));
    let cells = IRect::new(0, 0, 200, 200);
    let mut water = stomped(Tile::new(10, 10), &pond);
    let mut plain = PlainWater::new(200, 200, |x, y| medium(x as i32 / 10, y as i32 / 10));
    plain.velocities = read(&water, cells).iter().map(|cell| cell[1]).collect();
    for step in 0..150 {
        water.step(&pond);
        plain.step();
        for ([height, _], expected) in read(&water, cells).into_iter().zip(&plain.heights) {
            assert!(
                (height - expected).abs() < 1e-4,
                "{height} for {expected} in step {step}"
            );
        }
    }
}

/// The step has a shorter way for chunks whose shores all run along x.
#[test]
fn a_channel_carries_the_same_waves_whichever_way_it_runs() {
    const SIDE: usize = 160;
    for (low, high) in [(3, 3), (3, 6), (6, 9), (4, 12)] {
        let along_x = Pond(|tile: Tile| (low..=high).contains(&tile.y).then_some(Medium::POND));
        let along_y = Pond(|tile: Tile| (low..=high).contains(&tile.x).then_some(Medium::POND));
        let mut lying = stomped(Tile::new(8, high), &along_x);
        let mut standing = stomped(Tile::new(high, 8), &along_y);
        run(&mut lying, &along_x, 120);
        run(&mut standing, &along_y, 120);
        let cells = IRect::new(0, 0, SIDE as i32, SIDE as i32);
        assert!(highest(&lying, cells) > 0.1);
        let (lying, standing) = (read(&lying, cells), read(&standing, cells));
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            let difference = lying[y * SIDE + x][0] - standing[x * SIDE + y][0];
            assert!(
                difference.abs() < 1e-4,
                "{difference} at {x}, {y} in {low}..={high}"
            );
        }
    }
}

#[test]
fn nothing_passes_a_shore_or_a_dam_even_at_corners() {
    let diagonal = Pond(|tile: Tile| (tile.x + tile.y != 0).then_some(Medium::POND));
    let sea = ponds::sea();
    let huge = Splash {
        at: Point::nearest(Tile::new(0, 1).centre()),
        radius: 255,
        strength: 900,
    };
    let (mut shored, mut dammed) = (Water::default(), stomped(Tile::new(2, 2), &sea));
    (-40..40).for_each(|x| dammed.set_dam(Tile::new(x, -x), true));
    shored.splash(huge, &diagonal);
    dammed.splash(huge, &sea);
    run(&mut shored, &diagonal, 100);
    run(&mut dammed, &sea, 100);
    for water in [shored, dammed] {
        assert_eq!(highest(&water, IRect::new(-100, -100, 10, 10)), 0.0);
        assert!(highest(&water, IRect::new(10, 10, 100, 100)) > 1.0);
    }
}

#[test]
fn a_shore_sends_waves_back() {
    let bank = Pond(|tile: Tile| (tile.x < 2).then_some(Medium::POND));
    let mut water = stomped(Tile::new(0, 0), &bank);
    run(&mut water, &bank, 80);
    let [echo] = summed_flux(water, &bank, [Tile::new(0, 0)]);
    assert!(echo.x < -0.05, "{echo}");
}

#[test]
fn a_dam_is_remembered_in_sleep_and_can_be_taken_away() {
    let (mut water, sea, dam) = (Water::default(), ponds::sea(), Tile::new(1, 0));
    water.set_dam(dam, true);
    water.splash(Splash::stomp(Tile::new(0, 0).centre()), &sea);
    run(&mut water, &sea, 30);
    assert_eq!(water.roughness(dam.centre()), 0.0);
    water.set_dam(dam, false);
    run(&mut water, &sea, 30);
    assert!(water.roughness(dam.centre()) > 0.1);
    water.reshape(dam, &Pond(|tile| (tile != dam).then_some(Medium::POND)));
    assert_eq!(water.roughness(dam.centre()), 0.0);
}

#[test]
fn waves_enter_land_that_is_flooded_beside_them() {
    let (bank, sea) = (
        Pond(|tile: Tile| (tile.x < 0).then_some(Medium::POND)),
        ponds::sea(),
    );
    let mut water = stomped(Tile::new(-1, 1), &bank);
    run(&mut water, &bank, 16);
    let flooded = Tile::new(0, 1);
    water.reshape(flooded, &sea);
    run(&mut water, &sea, 30);
    assert!(water.roughness(flooded.centre()) > 0.1);
}

#[test]
fn a_stomp_pushes_outwards_from_the_water_or_the_bank() {
    let tiles = [1, 2, 3, 4].map(|x| Tile::new(x, 0));
    let (sea, bank) = (
        ponds::sea(),
        Pond(|tile: Tile| (tile.x > 0).then_some(Medium::POND)),
    );
    for pushes in [
        summed_flux(stomped(Tile::new(0, 0), &sea), &sea, tiles),
        summed_flux(stomped(Tile::new(0, 0), &bank), &bank, tiles),
    ] {
        assert!(
            pushes.is_sorted_by(|near, far| near.x > far.x),
            "{pushes:?}"
        );
        assert!(
            pushes
                .iter()
                .all(|push| push.x > 0.05 && push.y.abs() < 0.01),
            "{pushes:?}"
        );
    }
}

#[test]
fn thrifty_water_pushes_just_as_hard_with_fewer_cells_awake() {
    let (sea, tiles) = (ponds::sea(), [1, 2, 4].map(|x| Tile::new(x, 0)));
    let [mut exact, mut thrifty] = [false, true].map(|thrifty| {
        let mut water = stomped(Tile::new(0, 0), &sea);
        water.set_thrifty(thrifty);
        water
    });
    let pushes = [&exact, &thrifty].map(|water| summed_flux(water.clone(), &sea, tiles));
    for (exact, thrifty) in pushes[0].into_iter().zip(pushes[1]) {
        assert!(
            thrifty.distance(exact) < 0.03 * exact.length(),
            "{thrifty} for {exact}"
        );
    }
    run(&mut exact, &sea, 150);
    run(&mut thrifty, &sea, 150);
    assert!(thrifty.awake_cells() < exact.awake_cells());
}

#[test]
fn any_storm_stays_bounded_and_then_sleeps() {
    for seed in 0..8 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut water, marsh) = (Water::default(), ponds::marsh(10, 10, seed));
        for _ in 0..600 {
            let at = Vec2::new(random.f32(), random.f32()) * 10.0 * TILE;
            water.splash(Splash::stomp(at), &marsh);
            water.set_dam(Tile::containing(at), random.u8(..8) == 0);
            water.step(&marsh);
        }
        assert!(
            (0.1..100.0).contains(&highest(&water, IRect::new(0, 0, 100, 100))),
            "seed {seed}"
        );
        run(&mut water, &marsh, 1500);
        assert_eq!(water.awake_cells(), 0, "seed {seed}");
    }
}

#[test]
fn wild_numbers_do_no_harm() {
    let (mut water, sea) = (Water::default(), ponds::sea());
    for extreme in [i32::MIN, 0, i32::MAX] {
        let at = Point {
            x: extreme,
            y: extreme,
        };
        water.splash(
            Splash {
                at,
                radius: extreme as u8,
                strength: i16::MIN,
            },
            &sea,
        );
        water.set_dam(Tile::new(extreme, extreme), true);
        let cells = IRect {
            min: IVec2::splat(extreme),
            max: IVec2::MAX,
        };
        water.write(cells, &[[1.0; 2]], &sea);
        water.read(cells, &mut [[0.0; 2]]);
    }
    water.write(
        IRect::new(20, 0, 22, 1),
        &[[f32::NAN; 2], [f32::INFINITY; 2]],
        &sea,
    );
    run(&mut water, &sea, 20);
    assert!(
        water
            .awake_areas()
            .all(|area| highest(&water, area).is_finite())
    );
    for place in [Vec2::NAN, Vec2::MAX, Vec2::NEG_INFINITY] {
        assert_eq!((water.height(place), water.flux(place)), (0.0, Vec2::ZERO));
    }
}

#[test]
fn a_written_patch_reads_back_and_can_be_dropped() {
    let (mut water, cells) = (Water::default(), IRect::new(-40, -3, 45, 50));
    water.write(cells, &vec![[0.0; 2]; 85 * 53], &ponds::sea());
    assert_eq!(water.awake_cells(), 0);
    let values: Vec<_> = (0..85 * 53).map(|cell| [cell as f32, 0.5]).collect();
    water.write(cells, &values, &ponds::sea());
    assert_eq!(read(&water, cells), values);
    water.retain(|area| area.min.x >= 0.0);
    assert_eq!(water.awake_areas().map(|area| area.min.x).min(), Some(0));
}

#[test]
fn unstable_media_are_refused_with_the_reason() {
    assert_eq!((Medium::POND.check(), REEDS.check()), (Ok(()), Ok(())));
    for (stiffness, viscosity, reason) in [
        (0.025, 0.0, "ring on or grow"),
        (0.01, 0.01, "ring on or grow"),
        (0.0, 0.01, "never return to rest"),
        (f32::NAN, 0.01, "stiffness NaN"),
        (0.002, 1.5, "viscosity 1.5"),
    ] {
        let error = Medium {
            stiffness,
            viscosity,
        }
        .check()
        .unwrap_err()
        .to_string();
        assert!(error.contains(reason), "{error}");
    }
}
