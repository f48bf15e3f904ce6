//! Where a ropeway runs. A client shows the same plan that the server would build.

use super::tiles_between;
use crate::state::{Ropeway, ThingState};
use crate::surroundings::Prop;
use crate::units::{Direction, Tile};

// These are in tiles.
/// The longest span.
pub const SPAN_TILES: f32 = 12.0;
const SHORTEST_SPAN_TILES: f32 = 3.0;
/// It takes up a nugget that is this near to its first post.
pub const LOADING_TILES: f32 = 1.6;
/// It tips its nuggets into a pond whose middle is this near to its last post.
pub const TIPPING_TILES: f32 = 3.7;
/// A wheel drives a whole line of spans if it is this near to one of their posts.
pub const DRIVE_TILES: f32 = 8.0;

/// In world units. The richest nugget drags on the ground in the middle of the longest span.
pub const MAST_HEIGHT: f32 = 64.0;

/// The cosine of the widest angle that counts as ahead.
const AHEAD: f32 = 0.7;

/// The ropeway from the post on `head` to the farthest of the posts among `props` that are most
/// nearly ahead. The error is the rest of a sentence that begins with "A ropeway".
pub fn plan_ropeway(
    head: Tile,
    facing: Direction,
    props: impl IntoIterator<Item = Prop>,
) -> Result<Ropeway, &'static str> {
    let mut posts = Vec::new();
    for prop in props {
        match (prop.state, Tile::containing(prop.position)) {
            (ThingState::Post | ThingState::Pile, tile) => posts.push(tile),
            (ThingState::Ropeway(_), tile) if tile == head => {
                return Err("leaves from this post already");
            }
            _ => {}
        }
    }
    if !posts.contains(&head) {
        return Err("starts at a post in front of you");
    }
    let alignment = |post: &Tile| {
        (post.centre() - head.centre())
            .normalize()
            .dot(facing.vector())
    };
    let length = |post: &Tile| tiles_between(head, *post);
    let tail = (posts.into_iter())
        .filter(|post| (SHORTEST_SPAN_TILES..=SPAN_TILES).contains(&length(post)))
        .filter(|post| alignment(post) >= AHEAD)
        .max_by(|a, b| {
            (alignment(a).total_cmp(&alignment(b)))
                .then(length(a).total_cmp(&length(b)))
                .then(a.cmp(b))
        })
        .ok_or("needs a second post, 3 to 12 m ahead")?;
    let span = [tail.x - head.x, tail.y - head.y];
    Ok(Ropeway::spanning(span.map(|tiles| tiles as i8)))
}
