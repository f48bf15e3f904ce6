//! The sounds of switches and barriers. An effect does not say which kind of machine made it, so
//! that is looked up in the scene.

use bevy::math::Vec2;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::TILE;

use super::clip::Clip;

/// For the switch at `at` going on or off.
pub(super) fn switch_clips(scene: &GameScene, at: Vec2, is_on: bool) -> &'static [Clip] {
    let switch = things_at(scene, at).find(|state| state.switch().is_some());
    switch.map_or(&[], |state| clips(state, is_on))
}

/// For the barrier at `at` beginning to open or shut.
pub(super) fn barrier_clips(scene: &GameScene, at: Vec2, is_opening: bool) -> &'static [Clip] {
    let barrier = things_at(scene, at).find(|state| state.barrier().is_some());
    barrier.map_or(&[], |state| clips(state, is_opening))
}

fn things_at(scene: &GameScene, at: Vec2) -> impl Iterator<Item = ThingState> {
    (scene.props.iter())
        .filter(move |prop| prop.position.distance(at) < TILE / 2.0)
        .map(|prop| prop.state)
}

fn clips(state: ThingState, is_on: bool) -> &'static [Clip] {
    let [on, off]: [&[Clip]; 2] = match state {
        ThingState::Plate(_) => [&[Clip::PlateOn], &[Clip::PlateOff]],
        ThingState::PullRing(_) => [&[Clip::RingOn], &[Clip::RingOff]],
        // Its ringing is `EffectKind::BellRang`.
        ThingState::Bell(_) => [&[], &[Clip::RingOff]],
        ThingState::Gate(_) => [&[Clip::GateOpen], &[Clip::GateShut]],
        ThingState::Drawbridge(_) => [&[Clip::BridgeDown], &[Clip::BridgeUp]],
        ThingState::Sluice(_) => [&[Clip::SluiceOpen], &[Clip::SluiceShut]],
        ThingState::Frog(_)
        | ThingState::Rope(_)
        | ThingState::Lily(_)
        | ThingState::Ball
        | ThingState::Net { .. }
        | ThingState::TeamPond(_)
        | ThingState::Seam(_)
        | ThingState::Rock
        | ThingState::Pile
        | ThingState::Wheel(_)
        | ThingState::Ropeway(_)
        | ThingState::Pulley { .. }
        | ThingState::Bucket { .. }
        | ThingState::Vehicle { .. }
        | ThingState::Log { .. }
        | ThingState::Turtles { .. }
        | ThingState::Crocodile { .. }
        | ThingState::Snake { .. }
        | ThingState::Fly
        | ThingState::Pad { .. }
        | ThingState::Raft { .. }
        | ThingState::Post
        | ThingState::StoneBox
        | ThingState::SteppingStone
        | ThingState::Nugget { .. }
        | ThingState::Bay { .. }
        | ThingState::HomePond
        | ThingState::Checkpoint { .. }
        | ThingState::LaneGap(_)
        | ThingState::Deposit { .. }
        | ThingState::Bridge
        | ThingState::MotherLode => [&[], &[]],
    };
    if is_on { on } else { off }
}

#[cfg(test)]
mod tests {
    use tugpond_shared::machine::{Barrier, Link, Switch};
    use tugpond_shared::state::{PropId, ThingId};
    use tugpond_shared::surroundings::Prop;

    use super::*;

    const HERE: Vec2 = Vec2::splat(TILE);

    fn under_a_box(machine: ThingState) -> GameScene {
        let level = tugpond_shared::level::campaign().remove(0).level;
        let mut scene = tugpond_shared::draft::Draft::new(level, Default::default()).preview();
        let props = [ThingState::StoneBox, machine].map(|state| Prop {
            handle: PropId::Thing(ThingId(0)),
            position: HERE,
            state,
        });
        scene.props = props.into();
        scene
    }

    #[test]
    fn a_machine_is_heard_as_its_own_kind_whatever_else_is_on_its_tile() {
        let plate = under_a_box(ThingState::Plate(Switch::off(Link::Red)));
        assert_eq!(switch_clips(&plate, HERE, true), [Clip::PlateOn]);
        assert_eq!(switch_clips(&plate, HERE, false), [Clip::PlateOff]);
        assert_eq!(switch_clips(&plate, HERE + TILE, true), []);
        let sluice = under_a_box(ThingState::Sluice(Barrier::at_rest(Link::Red, false)));
        assert_eq!(barrier_clips(&sluice, HERE, true), [Clip::SluiceOpen]);
        assert_eq!(switch_clips(&sluice, HERE, true), []);
    }
}
