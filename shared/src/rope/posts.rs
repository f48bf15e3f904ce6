//! Bending round posts. Whole segments collide, not just their points, so a rope cannot slip
//! through however far it is stretched.

use std::cell::LazyCell;

use bevy::math::{Vec2, Vec3};

use super::POST_RADIUS;
use super::chain::Chain;
use super::spec::SUB_STEP_SECONDS;
use crate::units::{TICK_SECONDS, TILE};

const RADIUS: f32 = POST_RADIUS / TILE;
/// Metres that a segment might travel in a tick beyond what its speed foretells.
const SURPRISE: f32 = 0.4;
/// A rope found inside a post is eased out over this many sub-steps, and no faster than this many
/// metres a second. Throwing it out at once would stretch it, and so give it energy.
const EASE_STEPS: f32 = 4.0;
const EASE_SPEED: f32 = 2.0;
/// Segments on opposite sides of a post undo some of each other's corrections, so they take turns,
/// until none is off by this many metres a second.
const MAX_PASSES: usize = 8;
const TOLERANCE: f32 = 0.1;

/// The segments that may touch a post during this tick.
pub(super) struct Contacts(Vec<Contact>);

struct Contact {
    segment: usize,
    /// The post's place in the caller's list.
    post: usize,
    centre: Vec2,
    /// The velocity that the post has taken from points so far, added up.
    taken: Vec2,
}

impl Contacts {
    pub(super) fn find(chain: &Chain, posts: impl Iterator<Item = (usize, Vec2)>) -> Contacts {
        let reach = |segment| {
            let speed = chain.velocity(segment).truncate().abs().element_sum();
            RADIUS + SURPRISE + speed * TICK_SECONDS
        };
        let sections: LazyCell<Vec<_>, _> = LazyCell::new(|| {
            (chain.sections())
                .map(|(segments, bounds)| {
                    let farthest = segments.clone().map(reach).fold(0.0, f32::max);
                    (segments, bounds.inflate(farthest))
                })
                .collect()
        });
        let mut contacts = Vec::new();
        for (post, centre) in posts {
            let near = sections
                .iter()
                .filter(|(_, bounds)| bounds.contains(centre));
            for segment in near.flat_map(|(segments, _)| segments.clone()) {
                let points = [chain.position(segment), chain.position(segment + 1)];
                let reach = reach(segment);
                if nearest(points, centre).1.length_squared() < reach * reach {
                    contacts.push(Contact {
                        segment,
                        post,
                        centre,
                        taken: Vec2::ZERO,
                    });
                }
            }
        }
        Contacts(contacts)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Amends the sub-step that was just taken.
    #[inline]
    pub(super) fn resolve(&mut self, chain: &mut Chain) {
        for _ in 0..MAX_PASSES {
            let corrections = self.0.iter_mut().map(|contact| keep_out(chain, contact));
            if corrections.fold(0.0, f32::max) < TOLERANCE {
                break;
            }
        }
    }

    /// For each contact, its post and the velocity that this has taken from the rope's points.
    pub(super) fn reactions(&self) -> impl Iterator<Item = (usize, Vec2)> {
        self.0.iter().map(|contact| (contact.post, contact.taken))
    }
}

/// How far along a segment it comes nearest to `post`, and the way from the post to there.
fn nearest([from, to]: [Vec3; 2], post: Vec2) -> (f32, Vec2) {
    let (from, span) = (from.truncate() - post, (to - from).truncate());
    let along = (-from.dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0);
    (along, from + span * along)
}

/// Takes back what would carry a segment into a post, without bounce or friction, and returns the
/// speed that it took. It judges from where the segment was before the sub-step, since a hard pull
/// can take it past the centre in one.
fn keep_out(chain: &mut Chain, contact: &mut Contact) -> f32 {
    let (segment, post) = (contact.segment, contact.centre);
    let points = [segment, segment + 1];
    let before =
        points.map(|index| chain.position(index) - chain.velocity(index) * SUB_STEP_SECONDS);
    let (along, outwards) = nearest(before, post);
    let sideways = || {
        (before[1] - before[0])
            .truncate()
            .perp()
            .normalize_or(Vec2::X)
    };
    let normal = outwards
        .try_normalize()
        .unwrap_or_else(sideways)
        .extend(0.0);

    let to_touch = (RADIUS - outwards.length()) / SUB_STEP_SECONDS;
    let least_speed = to_touch.min(to_touch / EASE_STEPS).min(EASE_SPEED);
    let velocity = chain
        .velocity(segment)
        .lerp(chain.velocity(segment + 1), along);
    let lacking = least_speed - velocity.dot(normal);
    if lacking <= 0.0 {
        return 0.0;
    }

    // Bodies do their own colliding. Next to one, the loose point alone would need unbounded
    // leverage, which the lower limit denies it.
    let loose = points.map(|index| f32::from(chain.is_loose(index)));
    let shares = Vec2::new(1.0 - along, along) * Vec2::from(loose);
    let leverage = shares.length_squared().max(0.1);
    for (index, share) in points.into_iter().zip(shares.to_array()) {
        let change = normal * (lacking * share / leverage);
        contact.taken -= change.truncate();
        chain.set_velocity(index, chain.velocity(index) + change);
        chain.set_position(index, chain.position(index) + change * SUB_STEP_SECONDS);
    }
    lacking
}
