//! The server leaves out waves that nothing can feel.

use std::sync::Arc;

use bevy::math::Vec2;
use tugpond_server::save::{Lasting, Resident};
use tugpond_shared::input::Input;
use tugpond_shared::map::{GroundSource, Terrain};
use tugpond_shared::state::PlayerId;
use tugpond_shared::status::Score;
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{TILE, Ticks, Tile};
use tugpond_shared::water::{Splash, Water};
use tugpond_shared::wilds::{self, Land, START};

use super::{Outing, SEED, near, world_with};

/// A pond whose first frog comes up with open water to its right.
fn lakeside() -> Tile {
    let land = Land::new(SEED);
    let is = |terrain, tile| land.ground(tile).terrain == terrain;
    let mut tiles = (40..200).flat_map(|y| (-200..200).map(move |x| near(START, x, y)));
    let is_lakeside = |pond: &Tile| {
        (-1..=1).all(|y| {
            (-1..7).all(|x| {
                is(
                    [Terrain::Grass, Terrain::Water][usize::from(x > 1)],
                    near(*pond, x, y),
                )
            })
        })
    };
    tiles.find(is_lakeside).unwrap()
}

/// Ada and Bo live by the lake, with `things` that lie so many tiles to the right.
fn by_the_lake(things: &[(i32, Lasting)]) -> (Outing, PlayerId) {
    let home = lakeside();
    let things = things.iter().map(|&(x, what)| (near(home, x, 0), what));
    let mut world = world_with(0, things.chain([(home, Lasting::HomePond)]));
    for name in ["Ada", "Bo"].map(PlayerName::new) {
        let haul = Score(1);
        world.residents.insert(name, Resident { haul, home });
    }
    Outing::of(world)
}

fn stomp(outing: &mut Outing, player: PlayerId) {
    let input = Input {
        stomp: true,
        ..Input::default()
    };
    outing.game.set_input(player, input);
}

#[test]
fn a_lone_stomp_is_simulated_only_if_something_floats_near() {
    for (things, is_simulated) in [(&[][..], false), (&[(5, Lasting::Pad)], true)] {
        let (mut outing, ada) = by_the_lake(things);
        stomp(&mut outing, ada);
        outing.wait(30);
        assert_eq!(outing.game.water().awake_cells() > 0, is_simulated);
    }
}

#[test]
fn a_deferred_ring_is_made_at_its_true_age_when_a_friend_comes() {
    let [early, late] = [true, false].map(|is_early| {
        let (mut outing, ada) = by_the_lake(&[]);
        if is_early {
            outing.join("Bo");
        }
        stomp(&mut outing, ada);
        outing.wait(30);
        match is_early {
            true => outing.wait(2),
            false => _ = outing.join("Bo"),
        }
        outing.wait(20);
        let from = outing.tile(ada).centre();
        let height = |step| {
            outing
                .game
                .water()
                .height(from + Vec2::X * TILE * step as f32 / 4.0)
        };
        Vec::from_iter((0..16).map(height))
    });
    assert!(early.iter().any(|height| height.abs() > 1.0), "{early:?}");
    let mut errors = early.iter().zip(&late).map(|(a, b)| (a - b).abs());
    assert!(errors.all(|error| error < 0.01), "{early:?} {late:?}");
}

#[test]
fn a_ripple_pushes_too_little_to_be_missed() {
    let map = wilds::map(Arc::new(Land::new(SEED)));
    let at = near(lakeside(), 3, 0).centre();
    let [ripple, stomp] = [Splash::ripple(at), Splash::stomp(at)].map(|splash| {
        let mut water = Water::default();
        water.splash(splash, &map);
        let push = |_| {
            water.step(&map);
            water.flux(at + Vec2::X * TILE).x
        };
        (0..240).map(push).sum::<f32>()
    });
    assert!(ripple.abs() < stomp / 20.0, "{ripple} {stomp}");
}

#[test]
fn a_rough_ring_is_gone_sooner_however_old_it_is_made() {
    let map = wilds::map(Arc::new(Land::new(SEED)));
    let splash = Splash::stomp(near(lakeside(), 3, 0).centre());
    for age in [Ticks(0), Ticks(24)] {
        let (mut rough, mut fine) = (Water::default(), Water::default());
        rough.splash_roughly(splash, age, &map);
        fine.splash_aged(splash, age, &map, |_| {});
        let [rough, fine] = [rough, fine].map(|mut water| {
            water.set_thrifty(true);
            let awake = |_| {
                water.step(&map);
                water.awake_cells()
            };
            (0..600).map(awake).sum::<usize>()
        });
        assert!(0 < rough && rough < fine / 2, "{rough} {fine}");
    }
}
