//! Bikes, cars and lorries.

use tugpond_shared::state::VehicleKind;
use tugpond_shared::surroundings::Prop;

use crate::draw::canvas::{Canvas, Layer};
use crate::draw::palette;
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

const PUFFS_PER_SECOND: f32 = 1.5;

pub(super) fn draw(canvas: &mut Canvas, prop: &Prop, kind: VehicleKind) {
    let mut scatter = Scatter::of(prop.handle);
    let (sprite, height) = match kind {
        VehicleKind::Bike => ("bike", 5.0),
        VehicleKind::Car => (scatter.pick(["car_1", "car_2", "car_3"]), 6.0),
        VehicleKind::Lorry => (scatter.pick(["lorry_1", "lorry_2"]), 8.0),
    };
    let (shape, phase) = (prop.shape(), scatter.radians());
    let body = Stamp::new(sprite, prop.position).facing(shape.heading);
    // Towards the top of the sprite, which `facing` may have mirrored.
    let side = shape.heading.perp() * body.scale.y;
    canvas.shadow(Layer::Shadows, body, height);
    canvas.stamp(
        Layer::Traffic,
        body.moved(side * 0.35 * (canvas.seconds * 17.0 + phase).sin()),
    );
    for puff in [0.0, 0.5] {
        let age = (canvas.seconds * PUFFS_PER_SECOND + phase + puff).fract();
        let at = prop.position - shape.heading * (shape.half_size.x + 22.0 * age)
            + side * (4.0 * age - 0.4 * shape.half_size.y);
        let exhaust = Stamp::new("puff", at)
            .scaled(0.25 + 0.4 * age)
            .turned(phase + age);
        canvas.stamp(
            Layer::Shadows,
            exhaust.tinted(palette::CREAM).faded(0.45 * (1.0 - age)),
        );
    }
}
