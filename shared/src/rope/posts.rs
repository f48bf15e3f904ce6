//! Bending round posts. Whole segments collide, not just their points, so a rope cannot slip
//! through however far it is stretched.

use bevy::math::Vec2;

use super::POST_RADIUS;
use super::chain::Chain;
use super::spec::SUB_STEP_SECONDS;
use crate::units::{TICK_SECONDS, TILE};

const RADIUS: f32 = POST_RADIUS / TILE;
/// Metres that a segment might travel in a tick beyond what its speed foretells.
const SURPRISE: f32 = 0.4;
/// Metres in each sub-step by which a rope found inside a post is eased out. Throwing it out at
/// once would stretch it, and so give it energy.
const EASE_OUT: f32 = 0.001;

/// The segments that may touch a post during this tick, each with the centre of that post.
pub(super) struct Contacts(Vec<(usize, Vec2)>);

impl Contacts {
    pub(super) fn find(chain: &Chain, posts: impl Iterator<Item = Vec2>) -> Contacts {
        let mut contacts = Vec::new();
        for post in posts {
            for segment in 0..chain.last() {
                let speed = chain.velocity(segment).truncate().abs().element_sum();
                let reach = RADIUS + SURPRISE + speed * TICK_SECONDS;
                if nearest(chain, segment, post).1.length_squared() < reach * reach {
                    contacts.push((segment, post));
                }
            }
        }
        Contacts(contacts)
    }

    #[inline]
    pub(super) fn resolve(&self, chain: &mut Chain) {
        for &(segment, post) in &self.0 {
            keep_out(chain, segment, post);
        }
    }
}

/// How far along a segment it comes nearest to `post`, and the way from the post to there.
fn nearest(chain: &Chain, segment: usize, post: Vec2) -> (f32, Vec2) {
    let from = chain.position(segment).truncate() - post;
    let span = chain.position(segment + 1).truncate() - post - from;
    let along = (-from.dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0);
    (along, from + span * along)
}

/// Takes back a segment's motion into a post, without bounce or friction.
fn keep_out(chain: &mut Chain, segment: usize, post: Vec2) {
    let (along, outwards) = nearest(chain, segment, post);
    if outwards.length_squared() >= RADIUS * RADIUS {
        return;
    }
    let span = chain.position(segment + 1) - chain.position(segment);
    let sideways = || span.truncate().perp().normalize_or(Vec2::X);
    let normal = outwards
        .try_normalize()
        .unwrap_or_else(sideways)
        .extend(0.0);
    let velocity = chain
        .velocity(segment)
        .lerp(chain.velocity(segment + 1), along);
    let speed = (-velocity.dot(normal)).max(0.0);
    let depth = (RADIUS - outwards.length()).min(speed * SUB_STEP_SECONDS + EASE_OUT);

    // Bodies do their own colliding. Next to one, the loose point alone would need unbounded
    // leverage, which the lower limit denies it.
    let shares = [(segment, 1.0 - along), (segment + 1, along)]
        .map(|(index, share)| (index, share * f32::from(chain.is_loose(index))));
    let leverage = (shares[0].1 * shares[0].1 + shares[1].1 * shares[1].1).max(0.1);
    for (index, share) in shares {
        let push = normal * (share / leverage);
        chain.set_position(index, chain.position(index) + push * depth);
        chain.set_velocity(index, chain.velocity(index) + push * speed);
    }
}
