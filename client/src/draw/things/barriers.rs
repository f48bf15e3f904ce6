//! Gates, drawbridges and sluices. Each tile draws its own share of its [`Span`].

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::color::Srgba;
use bevy::math::curve::{Curve, EaseFunction};
use bevy::math::{FloatExt, Vec2};
use tugpond_shared::machine::Barrier;
use tugpond_shared::units::TILE;

use super::gauge;
use super::span::{Span, Support};
use super::switches::{emblem, painted};
use crate::draw::canvas::{Canvas, Layer};
use crate::draw::stamp::Stamp;
use crate::draw::{link, palette};

/// World units of a raised drawbridge that show from above.
const RAISED_DEPTH: f32 = 20.0;

/// Its two leaves slide apart into the posts at the ends of the span.
pub(super) fn draw_gate(canvas: &mut Canvas, at: Vec2, gate: Barrier, span: Span) {
    const PIECE: f32 = TILE / 2.0;
    let open = EaseFunction::SmoothStep.sample_clamped(gate.openness());
    canvas.stamp(
        Layer::Floors,
        Stamp::new("gate_sill", at).heading(span.axis),
    );
    let (back, front) = (span.edge(0), span.edge(1));
    let middle = back.midpoint(front);
    for home in [-PIECE / 2.0, PIECE / 2.0] {
        // A stub stays out, to show the colour.
        let along = home + open * (front - middle - 0.4 * PIECE).copysign(home - middle);
        let shown = [back, front].map(|edge| ((edge - along) / PIECE + 0.5).clamp(0.0, 1.0));
        let piece = painted("gate_leaf", at + span.axis * along, gate.link)
            .heading(span.axis)
            .stretched(1.0, 1.15)
            .cropped(shown);
        canvas.shadow(Layer::Shadows, piece, 8.0);
        canvas.stamp(Layer::Things, piece);
    }
    draw_posts(canvas, at, span);
    let layer = if open < 0.2 {
        Layer::Fittings
    } else {
        Layer::Floors
    };
    draw_status(canvas, layer, at, open, gate);
}

/// It swings up about the bank, and from both banks if it is long enough to part in the middle.
pub(super) fn draw_drawbridge(canvas: &mut Canvas, at: Vec2, bridge: Barrier, span: Span) {
    let (end, leaf_tiles) = hinge(span);
    let (inwards, hinge) = (
        span.axis * [1.0, -1.0][end],
        at + span.axis * span.edge(end),
    );
    let (raised, down) = (
        1.0 - bridge.openness(),
        (bridge.openness() * FRAC_PI_2).sin(),
    );
    let foreshortening = (RAISED_DEPTH / (TILE * f32::from(leaf_tiles))).lerp(1.0, down);
    let centre = hinge.lerp(at, foreshortening);
    let is_down = bridge.is_open && !bridge.is_moving();
    let layer = if is_down {
        Layer::Floors
    } else {
        Layer::Things
    };
    let shade = 1.0 - 0.3 * raised;
    let deck = Stamp::new("drawbridge_deck", centre).tinted(Srgba::rgb(shade, shade, shade));
    let [deck, rails] = [deck, painted("drawbridge_rails", centre, bridge.link)].map(|part| {
        part.heading(span.axis)
            .stretched(1.005 * foreshortening, 1.0)
    });
    let mark = painted("drawbridge_mark", at, bridge.link).heading(span.axis);
    canvas.stamp(Layer::Collars, mark.bleached(0.35).faded(raised));
    canvas.shadow(Layer::Decals, deck, 9.0 + 10.0 * raised);
    canvas.stamp(layer, deck);
    canvas.stamp(layer, rails);
    if span.ends[end].tiles == 0 {
        let piers = Stamp::new("drawbridge_hinge", hinge - inwards).heading(span.axis);
        canvas.shadow(Layer::Decals, piers, 4.0);
        // Raised, the other tiles of the leaf are drawn over this one.
        let layer = if is_down { layer } else { Layer::Fittings };
        canvas.stamp(layer, piers);
        let spot = hinge + inwards * f32::lerp(-2.0, TILE / 2.0, down);
        draw_status(canvas, layer, spot, 0.0, bridge);
    }
}

/// The end of the span at which this tile's leaf is hinged, and the length of that leaf.
fn hinge(span: Span) -> (usize, u8) {
    let ([back, front], tiles) = (span.ends, span.tiles());
    if back.support != front.support || back.support == Support::None {
        (usize::from(front.support > back.support), tiles)
    } else if back.tiles <= front.tiles {
        (0, tiles.div_ceil(2))
    } else {
        (1, tiles / 2)
    }
}

/// A wheel winds its board down under the water.
pub(super) fn draw_sluice(canvas: &mut Canvas, at: Vec2, sluice: Barrier, span: Span) {
    let open = sluice.openness();
    let board = Stamp::new("sluice_board", at).heading(span.axis);
    let board = board.stretched(1.005, 1.1);
    let foam = board.stretched(1.0, 1.2 + 0.6 * (open * PI).sin());
    canvas.silhouette(
        Layer::Collars,
        foam.tinted(palette::SPRAY).faded(1.0 - open * open),
    );
    canvas.shadow(Layer::Decals, board.faded(1.0 - open), 9.0);
    // Once it is well under, whatever floats passes over it.
    let layer = if open < 0.5 {
        Layer::Things
    } else {
        Layer::Collars
    };
    canvas.stamp(layer, board.sunk(open).faded(1.0 - 0.35 * open));
    draw_posts(canvas, at, span);
    for edge in span.own_edges() {
        let wheel = painted("sluice_wheel", at + edge, sluice.link).scaled(0.72);
        canvas.stamp(Layer::Fittings, wheel.turned(TAU / 2.0 * open));
    }
    draw_status(canvas, layer, at, open, sluice);
}

fn draw_posts(canvas: &mut Canvas, at: Vec2, span: Span) {
    for edge in span.own_edges() {
        let post = Stamp::new("gate_post", at + edge).heading(span.axis);
        canvas.shadow(Layer::Shadows, post, 8.0);
        canvas.stamp(Layer::Fittings, post);
    }
}

/// Its link's emblem, ringed by a gauge while its switches are part of the way to moving it.
/// The emblem shrinks and fades as `cleared` goes from 0 to 1, or an open way would look blocked.
fn draw_status(canvas: &mut Canvas, layer: Layer, at: Vec2, cleared: f32, barrier: Barrier) {
    let fullness = barrier.gauge.fraction();
    if 0.0 < fullness && fullness < 1.0 {
        gauge::draw(
            canvas,
            layer,
            at,
            13.0,
            fullness,
            link::colour(barrier.link),
        );
    }
    for part in emblem(at, barrier.link) {
        canvas.stamp(
            layer,
            part.scaled(0.85 - 0.25 * cleared)
                .faded(1.0 - 0.5 * cleared),
        );
    }
}
