//! The ring that spreads round things in the water, and round goals.

use crate::draw::canvas::{Canvas, Layer};
use crate::draw::stamp::Stamp;

/// A ring that spreads and fades, again and again.
pub(super) fn radiate(canvas: &mut Canvas, layer: Layer, ring: Stamp) {
    let age = (canvas.seconds / 2.0).fract();
    canvas.stamp(
        layer,
        ring.scaled(1.0 + 0.6 * age)
            .faded(3.0 * age * (1.0 - age) * (1.0 - age) + 0.5 * age * (1.0 - age)),
    );
}
