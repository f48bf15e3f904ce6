//! What a client makes from the announcement of a level, and which part of it a seat sees.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::math::{Rect, Vec2};

use crate::level::Level;
use crate::map::Map;
use crate::message::{LoadedNewLevel, Stage};
use crate::status::Zoom;
use crate::text::Sentence;
use crate::traffic::{LaneClock, Traffic};
use crate::units::TILE;
use crate::wilds;

/// Covers a camera that leads its frog, and waves on their way in. In world units.
const VIEW_MARGIN: f32 = 3.0 * TILE;

/// What is replicated round a seat's frog: all that a view of any shape can show, and a margin.
pub fn view_area(centre: Vec2, zoom: Zoom, map: &Map) -> Rect {
    let half = f32::from(zoom.tiles()) * TILE * Zoom::MAX_ASPECT / 2.0;
    let bounds = map.bounds();
    // A camera stops at the edge of the map, and then shows more of the other side.
    let centre = centre.min(bounds.max - half).max(bounds.min + half);
    let area = Rect::from_center_half_size(centre, Vec2::splat(half + VIEW_MARGIN));
    area.intersect(bounds.inflate(VIEW_MARGIN))
}

/// The parts of a level that never change.
pub(super) struct Landscape {
    pub level: Option<Arc<Level>>,
    pub map: Map,
    pub traffic: Traffic,
}

impl Landscape {
    fn of(loaded: &LoadedNewLevel) -> Result<Landscape, Sentence> {
        match &loaded.stage {
            Stage::Level { toml } => {
                let level =
                    Level::parse(toml).map_err(|error| Sentence::new(&error.to_string()))?;
                Ok(Landscape {
                    map: level.map(),
                    traffic: level.traffic(loaded.clock),
                    level: Some(Arc::new(level)),
                })
            }
            Stage::Wilds { seed } => {
                let land = Arc::new(wilds::Land::new(*seed));
                Ok(Landscape {
                    level: None,
                    traffic: land.traffic(loaded.clock),
                    map: wilds::map(land),
                })
            }
        }
    }
}

/// Remembers the last landscape made. Its clones share it, so a thousand bots need only one.
#[derive(Clone, Default)]
pub struct LandscapeCache(Arc<Mutex<Option<(Stage, LaneClock, Arc<Landscape>)>>>);

impl LandscapeCache {
    pub(super) fn get(&self, loaded: &LoadedNewLevel) -> Result<Arc<Landscape>, Sentence> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((stage, clock, landscape)) = &*last
            && (stage, clock) == (&loaded.stage, &loaded.clock)
        {
            return Ok(landscape.clone());
        }
        let landscape = Arc::new(Landscape::of(loaded)?);
        *last = Some((loaded.stage.clone(), loaded.clock, landscape.clone()));
        Ok(landscape)
    }
}
