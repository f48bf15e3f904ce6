//! What a player might try next, for the hint card.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::aim::TONGUE_REACH;
use tugpond_shared::component::Cargo;
use tugpond_shared::message::Seat;
use tugpond_shared::scene::GameScene;
use tugpond_shared::state::ThingState;
use tugpond_shared::surroundings::Prop;

use super::{KnownWorld, Owner};

#[derive(SystemParam)]
pub(crate) struct Advice<'w> {
    known: Option<Res<'w, KnownWorld>>,
}

impl Advice<'_> {
    /// Buttons are in braces, as in a level's hints. There is none outside the open world.
    pub(crate) fn for_seat(&self, seat: Seat, scene: &GameScene) -> Option<&'static str> {
        let standing = self.known.as_ref()?.atlas.standing;
        let view = Owner(seat).view(scene)?;
        let is_newcomer = view.status.score.0 == 0;
        let subject = scene
            .held(view)
            .copied()
            .or(view.target)
            .map(|prop| prop.state);
        let is_aboard = scene.frog(view)?.gait.ride.is_some();
        let is_loose_nugget = |prop: &Prop| {
            prop.has::<Cargo>() && prop.position.distance(view.position) < TONGUE_REACH
        };
        Some(match subject {
            _ if is_aboard && scene.is_towing(view) => {
                "Hold {tongue} to reel the nugget aboard, then tap to let go"
            }
            Some(ThingState::Pile) if is_aboard => {
                "Hold {tongue} to reel the raft along. Tap to let go"
            }
            Some(ThingState::Seam(_)) if is_aboard => {
                "Hold {tongue} to dig. To turn for home, hop on to the rock and back"
            }
            _ if is_newcomer && scene.is_towing(view) => {
                "Hop off and tow the nugget into a home pond"
            }
            Some(ThingState::MotherLode) if standing.lode.done == 0 => {
                "Hold {tongue} with a friend, or alone beside a post"
            }
            Some(ThingState::Seam(seam)) if seam.left == seam.kind.nuggets() => {
                "Hold {tongue} to dig. Rich ore is heavy, and sinks in water"
            }
            Some(ThingState::Deposit { .. }) if is_newcomer => {
                "Hold {tongue} to pull a nugget loose"
            }
            Some(ThingState::Nugget { .. }) if is_newcomer => {
                "Tap {tongue} to take hold of the nugget"
            }
            _ if is_newcomer && scene.props.iter().any(is_loose_nugget) => {
                "Face the nugget, and tap {tongue} to take hold of it"
            }
            _ if is_newcomer => "Hop with {hop} to some ore. Stomp {stomp} to hear where it is",
            _ => "{stomp} prospect {build} build {map} map",
        })
    }
}
