//! The map: water, ground and scenery, prepared a chunk at a time as they come into view.

mod currents;
mod field;
mod markings;
mod patches;
mod plants;
mod scenery;
mod tiles;
mod walls;
mod waves;

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::map::{CHUNK_TILES, Map};
use tugpond_shared::scene::{GameScene, SceneId};
use tugpond_shared::units::{TILE, Tile};
use tugpond_shared::water::CELL;

use self::patches::Patch;
use self::scenery::Decoration;
use self::tiles::ChunkTiles;
use super::canvas::{Canvas, Layer};
use super::draw_list::Upload;
use super::theme::ThemeStyle;
use crate::base::current_scene::theme;
use crate::draw::camera::View;
use crate::draw::material::AutoTexture;

/// World units along a chunk.
const CHUNK: f32 = CHUNK_TILES as f32 * TILE;
/// A chunk's terrain and waves have a texel for each water cell, and a border for filtering.
const SLOT_SIDE: u32 = (CHUNK / CELL) as u32 + 2;
/// Enough for the largest level all at once, or four of the widest views.
const SLOTS_PER_ROW: u32 = 12;
/// Texels along the terrain and wave textures.
pub(super) const SHEET_SIDE: u32 = SLOTS_PER_ROW * SLOT_SIDE;

#[derive(Resource, Default)]
pub(super) struct TerrainChunks {
    chunks: BTreeMap<ChunkKey, Chunk>,
    frame: u64,
}

/// Counts chunks from the map's bottom left. It sorts the top ones first, as they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct ChunkKey {
    down: i32,
    right: i32,
}

struct Chunk {
    /// Its top left texel in the terrain and wave textures.
    slot: UVec2,
    last_seen: u64,
    revisions: (SceneId, [u32; 9]),
    tiles: ChunkTiles,
    patches: Vec<Patch>,
    scenery: Vec<Decoration>,
    /// Whether its slot holds flat water.
    is_calm: bool,
}

impl TerrainChunks {
    /// Brings the chunks in view up to date, and gives the texels that have changed.
    pub(super) fn prepare(&mut self, scene: &GameScene, views: &[View]) -> Vec<Upload> {
        self.frame += 1;
        let mut wanted = BTreeMap::<ChunkKey, Rect>::new();
        for area in views.iter().map(View::area) {
            for key in ChunkKey::near(area, &scene.map) {
                let seen = area.intersect(key.area().inflate(TILE));
                wanted
                    .entry(key)
                    .and_modify(|all| *all = all.union(seen))
                    .or_insert(seen);
            }
        }
        for (_, chunk) in self
            .chunks
            .iter_mut()
            .filter(|(key, _)| wanted.contains_key(key))
        {
            chunk.last_seen = self.frame;
        }
        let (style, mut uploads) = (ThemeStyle::of(theme(scene)), Vec::new());
        for (key, seen) in wanted {
            uploads.extend(self.refresh(key, scene, style));
            uploads.extend(
                self.chunks
                    .get_mut(&key)
                    .and_then(|chunk| waves::upload(chunk, key, seen, &scene.water)),
            );
        }
        uploads
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, scene: &GameScene) {
        let chunks: Vec<_> = ChunkKey::near(canvas.area, &scene.map)
            .filter_map(|key| Some((key, self.chunks.get(&key)?)))
            .collect();
        for (key, chunk) in &chunks {
            let uv = |point: Vec2| {
                (chunk.slot.as_vec2() + 1.0 + (point - key.area().min) / CELL) / SHEET_SIDE as f32
            };
            for Patch { layer, area } in &chunk.patches {
                canvas.fill(
                    *layer,
                    *area,
                    Rect {
                        min: uv(area.min),
                        max: uv(area.max),
                    },
                );
            }
        }
        // Tier by tier, so that no chunk's rails cross its neighbour's trees.
        for tier in 0..walls::TIERS {
            for (_, chunk) in &chunks {
                scenery::draw(canvas, scenery::tier(&chunk.scenery, tier));
            }
        }
        markings::draw(canvas, scene);
        currents::draw(canvas, scene);
        draw_outskirts(canvas, drawn_area(&scene.map));
    }

    /// Redoes the chunk if any tile in it or near it has changed.
    fn refresh(
        &mut self,
        key: ChunkKey,
        scene: &GameScene,
        style: &'static ThemeStyle,
    ) -> Option<Upload> {
        let corner = key.first_tile();
        let revision = |index: usize| {
            let step = (IVec2::new(index as i32 % 3, index as i32 / 3) - 1) * CHUNK_TILES;
            scene
                .map
                .revision(Tile::new(corner.x + step.x, corner.y + step.y))
        };
        let revisions = (scene.id, std::array::from_fn(revision));
        if self
            .chunks
            .get(&key)
            .is_some_and(|chunk| chunk.revisions == revisions && chunk.tiles.style == style)
        {
            return None;
        }
        let tiles = ChunkTiles::read(&scene.map, style, corner);
        let slot = match self.chunks.get_mut(&key) {
            Some(chunk) if chunk.tiles == tiles => {
                chunk.revisions = revisions;
                return None;
            }
            Some(chunk) => chunk.slot,
            None => self.free_slot()?,
        };
        let upload = Upload {
            texture: AutoTexture::Terrain,
            area: URect::from_corners(slot, slot + SLOT_SIDE),
            texels: field::bake(&tiles),
        };
        let (patches, mut scenery) = (patches::cut(&tiles), Vec::new());
        walls::decorate(&tiles, &mut scenery);
        plants::decorate(&tiles, &mut scenery);
        scenery::sort(&mut scenery);
        self.chunks.insert(
            key,
            Chunk {
                slot,
                last_seen: self.frame,
                revisions,
                tiles,
                patches,
                scenery,
                is_calm: false,
            },
        );
        Some(upload)
    }

    /// An unused slot, or else that of the chunk which has been out of view longest.
    fn free_slot(&mut self) -> Option<UVec2> {
        let used = self.chunks.len() as u32;
        if used < SLOTS_PER_ROW * SLOTS_PER_ROW {
            return Some(UVec2::new(used % SLOTS_PER_ROW, used / SLOTS_PER_ROW) * SLOT_SIDE);
        }
        let unseen = self
            .chunks
            .iter()
            .filter(|(_, chunk)| chunk.last_seen < self.frame);
        let key = *unseen.min_by_key(|(_, chunk)| chunk.last_seen)?.0;
        self.chunks.remove(&key).map(|chunk| chunk.slot)
    }
}

impl ChunkKey {
    /// The chunks whose ground or scenery may show in `area`, in drawing order.
    fn near(area: Rect, map: &Map) -> impl Iterator<Item = ChunkKey> + use<> {
        let area = area.inflate(scenery::REACH).intersect(drawn_area(map));
        let (low, high) = (
            (area.min / CHUNK).floor().as_ivec2(),
            (area.max / CHUNK).ceil().as_ivec2(),
        );
        let rows = if area.is_empty() { 0..0 } else { low.y..high.y };
        let keys = rows
            .rev()
            .flat_map(move |y| (low.x..high.x).map(move |right| ChunkKey { down: -y, right }));
        keys.take((SLOTS_PER_ROW * SLOTS_PER_ROW) as usize)
    }

    fn first_tile(self) -> Tile {
        Tile::new(self.right * CHUNK_TILES, -self.down * CHUNK_TILES)
    }

    fn area(self) -> Rect {
        let corner = self.first_tile().rect().min;
        Rect::from_corners(corner, corner + CHUNK)
    }
}

/// The map and the hedge round it.
fn drawn_area(map: &Map) -> Rect {
    map.bounds().inflate(TILE)
}

fn draw_outskirts(canvas: &mut Canvas, Rect { min, max }: Rect) {
    let outer = canvas.area.union(Rect { min, max }).inflate(TILE);
    let sides = [
        Rect::new(outer.min.x, outer.min.y, outer.max.x, min.y),
        Rect::new(outer.min.x, max.y, outer.max.x, outer.max.y),
        Rect::new(outer.min.x, min.y, min.x, max.y),
        Rect::new(max.x, min.y, outer.max.x, max.y),
    ];
    for side in sides {
        canvas.fill(
            Layer::Thicket,
            side.intersect(canvas.area.inflate(TILE)),
            Rect::default(),
        );
    }
}
