//! A chunk's part of the `waves` texture: slope in red and green, foam in blue, height in alpha.

use bevy::math::{IRect, IVec2, Rect, URect};
use tugpond_shared::water::{CELL, Water};

use super::{Chunk, ChunkKey, SLOT_SIDE};
use crate::draw::draw_list::Upload;
use crate::draw::material::AutoTexture;

const FLAT: [u8; 4] = [128, 128, 0, 128];
/// The rise across two cells, and the height, that show at half strength. Greater ones level off,
/// so that a log's wake and a stomp can both be seen.
const HALF_SLOPE: f32 = 0.3;
const HALF_HEIGHT: f32 = 1.2;
/// Foam for each unit of the square of the velocity.
const FOAM: f32 = 6.0;

/// Updates the visible part of awake water. Water that falls asleep is flattened once.
pub(super) fn upload(
    chunk: &mut Chunk,
    key: ChunkKey,
    seen: Rect,
    water: &Water,
) -> Option<Upload> {
    let first = (key.area().min / CELL).as_ivec2() - 1;
    let all = IRect::from_corners(first, first + SLOT_SIDE as i32);
    let was_calm = std::mem::replace(&mut chunk.is_calm, !water.is_awake(all));
    let (cells, texels) = match (was_calm, chunk.is_calm) {
        (true, true) => return None,
        (false, true) => (all, vec![FLAT; all.size().element_product() as usize]),
        (_, false) => {
            let seen =
                IRect::from_corners((seen.min / CELL).as_ivec2(), (seen.max / CELL).as_ivec2());
            let cells = Some(seen.inflate(2).intersect(all)).filter(|cells| !cells.is_empty())?;
            (cells, shade(water, cells))
        }
    };
    let texel = |cell: IVec2| chunk.slot + (cell - first).as_uvec2();
    Some(Upload {
        texture: AutoTexture::Waves,
        area: URect::from_corners(texel(cells.min), texel(cells.max)),
        texels,
    })
}

fn shade(water: &Water, cells: IRect) -> Vec<[u8; 4]> {
    let (width, bordered) = (cells.width() as usize, cells.inflate(1));
    let mut surface = vec![[0.0; 2]; bordered.size().element_product() as usize];
    water.read(bordered, &mut surface);
    let mut texels = vec![FLAT; width * cells.height() as usize];
    let rows: Vec<_> = surface.chunks(width + 2).collect();
    for (out, [below, row, above]) in texels.chunks_mut(width).zip(rows.array_windows()) {
        for x in 0..width {
            let [height, velocity] = row[x + 1];
            // Land and sleeping water are exactly level.
            if height != 0.0 {
                let (east, north) = (row[x + 2][0] - row[x][0], above[x + 1][0] - below[x + 1][0]);
                let gain = 127.0 / (HALF_SLOPE + (east * east + north * north).sqrt());
                let foam = FOAM * velocity * velocity;
                out[x] = [
                    (128.5 + east * gain) as u8,
                    (128.5 + north * gain) as u8,
                    (255.0 * foam / (1.0 + foam)) as u8,
                    (128.5 + 127.0 * height / (HALF_HEIGHT + height.abs())) as u8,
                ];
            }
        }
    }
    texels
}
