//! One row for each property, made from its type and its attributes.

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    AsIdSalt, ComboBox, Context, DragValue, Grid, Key, Response, RichText, Stroke, TextEdit,
    TextStyle, Ui,
};
use tugpond_shared::level::{Number, Place, Properties, Property, Value};
use tugpond_shared::text::Sentence;
use tugpond_shared::units::Tile;

use crate::editor::{number, theme};

pub(super) const LABEL_WIDTH: f32 = 100.0;
/// A drag of this many points runs through a property's range.
const DRAG_POINTS: f32 = 400.0;
const TILES_PER_POINT: f32 = 0.05;

/// Gives the property that has been changed, with its new value.
pub(super) fn show(
    ui: &mut Ui,
    id: impl AsIdSalt,
    properties: impl Iterator<Item = (Property, Value)>,
    flagged: Option<&str>,
) -> Option<(Property, Value)> {
    let mut change = None;
    Grid::new(id)
        .num_columns(2)
        .min_col_width(LABEL_WIDTH)
        .show(ui, |ui| {
            for (property, old) in properties {
                let is_flagged = flagged == Some(property.name());
                let colour = if is_flagged { theme::RED } else { theme::CREAM };
                let tip = tip(property, &old);
                ui.label(RichText::new(theme::caption(property.name())).color(colour))
                    .on_hover_text(&tip);
                let mut new = old.clone();
                ui.horizontal(|ui| edit(ui, property, &mut new).on_hover_text(&tip));
                if new != old {
                    change = Some((property, new));
                }
                ui.end_row();
            }
        });
    change
}

/// Shows the help for texts and choices in the panel, since a tooltip goes away while they are used.
pub(super) fn explain(ui: &mut Ui, subject: &impl Properties) {
    for (property, _) in subject
        .properties()
        .filter(|(_, value)| matches!(value, Value::Text(_) | Value::Choice(_)))
    {
        ui.label(RichText::new(about(property.info().docs())).small().weak());
    }
}

/// A doc comment on one line.
pub(super) fn about(docs: Option<&str>) -> String {
    Vec::from_iter(docs.unwrap_or_default().split_whitespace()).join(" ")
}

fn tip(property: Property, value: &Value) -> String {
    let Number {
        least, most, unit, ..
    } = property.number();
    let range = match value {
        Value::Tile(_) | Value::Place(_) => "Column and row, from the bottom left.".into(),
        Value::Text(_) => format!("Up to {} characters.", property.words().max_chars),
        Value::Flag(_) | Value::Choice(_) => String::new(),
        _ if property.axis().is_some() => "Counted from 0 at the bottom left.".into(),
        _ => format!("From {least} to {most} {unit}"),
    };
    format!("{}\n{range}", about(property.info().docs()))
        .trim()
        .into()
}

fn edit(ui: &mut Ui, property: Property, value: &mut Value) -> Response {
    let (number, context) = (property.number(), &ui.ctx().clone());
    match value {
        Value::Tile(Tile { x, y }) => {
            ui.add(coordinate(context, x)) | ui.add(coordinate(context, y))
        }
        Value::Place(Place(x, y)) => {
            ui.add(coordinate(context, x)) | ui.add(coordinate(context, y))
        }
        Value::Whole(whole) if property.axis().is_some() => ui.add(coordinate(context, whole)),
        Value::Whole(whole) => ui.add(quantity(context, whole, number)),
        Value::Real(real) => ui.add(quantity(context, real, number)),
        Value::Optional(optional) => {
            let (mut is_set, mut whole) = (optional.is_some(), optional.unwrap_or_default());
            let response = checkbox(ui, &mut is_set);
            if is_set {
                ui.add(coordinate(context, &mut whole));
            }
            *optional = is_set.then_some(whole);
            response
        }
        Value::Flag(flag) => checkbox(ui, flag),
        Value::Choice(index) => {
            let choices = property.choices();
            ComboBox::from_id_salt(property.name()).show_index(ui, index, choices.len(), |index| {
                theme::caption(&choices[index])
            })
        }
        Value::Text(text) => {
            let field = TextEdit::multiline(text)
                .return_key(None)
                .desired_rows(1)
                .font(TextStyle::Monospace);
            let response = ui.add(field.char_limit(property.words().max_chars));
            if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
                response.surrender_focus();
            }
            if response.lost_focus() {
                *text = Sentence::new(text).to_string();
            }
            response
        }
    }
}

/// With the theme's rounded corners, an empty one would look like a radio button.
fn checkbox(ui: &mut Ui, is_on: &mut bool) -> Response {
    let square = ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for look in [
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
        ] {
            look.corner_radius = 2.into();
            look.bg_stroke = Stroke::new(1.0, theme::CREAM.gamma_multiply(0.6));
        }
        ui.checkbox(is_on, "")
    });
    square.inner
}

fn coordinate<'a>(context: &Context, value: &'a mut impl Numeric) -> DragValue<'a> {
    quantity(context, value, Number::COORDINATE).speed(TILES_PER_POINT)
}

fn quantity<'a>(
    context: &Context,
    value: &'a mut impl Numeric,
    Number {
        least,
        most,
        usual,
        unit,
    }: Number,
) -> DragValue<'a> {
    let by_range = (most - least) / DRAG_POINTS;
    // Constants that are far smaller than their range need finer steps.
    let speed = if usual > 0.0 {
        by_range.min(usual / 20.0)
    } else {
        by_range.min(0.5)
    };
    let suffix = if unit.starts_with(char::is_alphabetic) {
        format!(" {unit}")
    } else {
        unit.into()
    };
    number::field(context, value)
        .range(least..=most)
        .speed(speed)
        .suffix(suffix)
}
