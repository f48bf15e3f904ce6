//! The editor's panels in the game's colours and font.

use bevy::color::ColorToPacked;
use bevy_egui::egui::{
    self, Color32, FontData, FontDefinitions, FontFamily, FontId, Frame, RichText, Stroke,
    TextStyle, Theme, Ui,
};
use tugpond_shared::machine::Link;

use super::diagnostics::Severity;
use crate::draw::link;

pub(super) const INK: Color32 = Color32::from_rgb(0x2b, 0x2d, 0x42);
pub(super) const CREAM: Color32 = Color32::from_rgb(0xff, 0xf8, 0xe3);
pub(super) const GOLD: Color32 = Color32::from_rgb(0xff, 0xd4, 0x47);
pub(super) const RED: Color32 = Color32::from_rgb(0xff, 0x80, 0x85);
pub(super) const AMBER: Color32 = Color32::from_rgb(0xff, 0xb3, 0x5c);
pub(super) const LIME: Color32 = Color32::from_rgb(0xd2, 0xf7, 0x3f);
const WELL: Color32 = Color32::from_rgb(0x1d, 0x1f, 0x2f);
const SLATE: Color32 = Color32::from_rgb(0x41, 0x45, 0x63);
const LIT_SLATE: Color32 = Color32::from_rgb(0x58, 0x5e, 0x85);

pub(super) fn apply(context: &egui::Context) {
    let mut fonts = FontDefinitions::empty();
    for (family, bytes) in [
        (FontFamily::Proportional, dejavu::sans::regular()),
        (FontFamily::Monospace, dejavu::sans_mono::regular()),
    ] {
        fonts
            .font_data
            .insert(family.to_string(), FontData::from_static(bytes).into());
        fonts
            .families
            .insert(family.clone(), vec![family.to_string()]);
    }
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    // Plus and minus zoom the map, not the panels.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        style
            .text_styles
            .insert(TextStyle::Small, FontId::proportional(11.0));
        style.spacing.button_padding = egui::vec2(6.0, 3.0);
        style.spacing.item_spacing = egui::vec2(4.0, 4.0);
        // Scroll bars are always shown, so that it is plain when a list is longer than its panel.
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (
            visuals.panel_fill,
            visuals.window_fill,
            visuals.extreme_bg_color,
        ) = (INK, INK, WELL);
        (visuals.selection.bg_fill, visuals.selection.stroke) = (GOLD, Stroke::new(1.0, INK));
        visuals.weak_text_alpha = 0.75;
        visuals.widgets.noninteractive.bg_stroke.color = SLATE;
        let widgets = &mut visuals.widgets;
        for (look, fill) in [
            (&mut widgets.noninteractive, INK),
            (&mut widgets.inactive, SLATE),
            (&mut widgets.hovered, LIT_SLATE),
            (&mut widgets.active, LIT_SLATE),
        ] {
            (look.bg_fill, look.weak_bg_fill, look.fg_stroke.color) = (fill, fill, CREAM);
            look.corner_radius = 5.into();
        }
    });
}

pub(super) fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(title).color(GOLD));
}

pub(super) fn dialog_frame(context: &egui::Context) -> Frame {
    Frame::popup(&context.global_style())
        .inner_margin(18)
        .corner_radius(12)
}

pub(super) fn severity_colour(severity: Severity) -> Color32 {
    match severity {
        Severity::Error => RED,
        Severity::Warning => AMBER,
    }
}

pub(super) fn link_colour(link: Link) -> Color32 {
    let [red, green, blue] = link::colour(link).to_u8_array_no_alpha();
    Color32::from_rgb(red, green, blue)
}

/// "1 frog", "2 frogs".
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `water_stiffness` as "Water stiffness".
pub(super) fn caption(name: &str) -> String {
    let mut letters = name
        .chars()
        .map(|letter| if letter == '_' { ' ' } else { letter });
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
