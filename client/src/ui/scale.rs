//! How large text and its panels are drawn: by the size of the window, and by the player's choice.

use bevy::prelude::*;
use bevy::ui::UiSystems;
use bevy::window::PrimaryWindow;

use crate::base::settings::Settings;
use crate::draw::camera::Views;

/// The smallest window that shows everything at full size. Any other scales it.
const DESIGN_SIZE: Vec2 = Vec2::new(960.0, 720.0);
/// The same for one view of a split screen, which its HUD would otherwise fill.
const VIEW_DESIGN_SIZE: Vec2 = Vec2::new(560.0, 470.0);
/// What a page leaves free, for the title that straddles its edge.
const PAGE_MARGINS: Vec2 = Vec2::new(16.0, 64.0);
const STEPS: f32 = 16.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, scale_to_window.before(UiSystems::Prepare));
}

/// While this node is shown, text grows no further than leaves all of it in the window.
#[derive(Component, Default)]
pub(crate) struct MustFit;

fn scale_to_window(
    window: Single<&Window, With<PrimaryWindow>>,
    views: Res<Views>,
    settings: Res<Settings>,
    pages: Query<&ComputedNode, With<MustFit>>,
    mut scale: ResMut<UiScale>,
) {
    let normal = (views.iter())
        .map(|view| view.viewport.size().as_vec2() / window.scale_factor() / VIEW_DESIGN_SIZE)
        .fold(window.size() / DESIGN_SIZE, Vec2::min)
        .min_element();
    let room = |page: &ComputedNode| match page.size() * page.inverse_scale_factor() {
        // It has yet to be laid out.
        Vec2::ZERO => scale.0,
        size => (window.size() / (size + PAGE_MARGINS)).min_element(),
    };
    let wanted = normal * settings.text_size.factor();
    let fit = (pages.iter())
        .map(|page| room(page).max(normal))
        .fold(wanted, f32::min);
    // In steps, since every new size of text fills another font atlas.
    let stepped = (fit * STEPS).floor().max(4.0) / STEPS;
    // Rounding changes a page's size a little with each step, which must not undo that step.
    let is_marginal = fit < wanted && stepped > scale.0 && fit < scale.0 + 1.25 / STEPS;
    if scale.0 != stepped && !is_marginal {
        scale.0 = stepped;
    }
}
