//! Number fields that take a decimal comma, and say why they refuse what was typed.

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{Context, DragValue, Id};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum NumberError {
    #[error("“{0}” is not a number, so the value stays as it was.")]
    NotANumber(String),
    #[error("“{0}” is not a whole number, so the value stays as it was.")]
    NotWhole(String),
    #[error("“{0}” could be a fraction or thousands. Use a point, or leave the comma out.")]
    Ambiguous(String),
}

/// A value to drag or type.
pub(super) fn field<'a, N: Numeric>(context: &Context, value: &'a mut N) -> DragValue<'a> {
    DragValue::new(value)
        .custom_parser(parser::<N>(context))
        .update_while_editing(false)
}

/// An egui parser can only say "no", so this one leaves its reason for [`take_error`].
pub(super) fn parser<N: Numeric>(context: &Context) -> impl Fn(&str) -> Option<f64> + use<N> {
    let context = context.clone();
    move |text| {
        let report = |error| context.data_mut(|data| data.insert_temp(Id::NULL, Some(error)));
        parse(text, N::INTEGRAL).map_err(report).ok()
    }
}

pub(super) fn take_error(context: &Context) -> Option<NumberError> {
    context.data_mut(|data| data.remove_temp(Id::NULL).flatten())
}

fn parse(typed: &str, is_whole: bool) -> Result<f64, NumberError> {
    let typed = typed.trim();
    let text = typed
        .replace(['−', '–'], "-")
        .replace(char::is_whitespace, "");
    let may_be_thousands = text.split_once(',').is_some_and(|(before, after)| {
        after.len() == 3 && before.parse::<i32>().is_ok_and(|number| number != 0)
    });
    match text.replace(',', ".").parse::<f64>() {
        Ok(_) if may_be_thousands => Err(NumberError::Ambiguous(typed.into())),
        Ok(number) if !number.is_finite() => Err(NumberError::NotANumber(typed.into())),
        Ok(number) if is_whole && number.fract() != 0.0 => Err(NumberError::NotWhole(typed.into())),
        Ok(number) => Ok(number),
        Err(_) => Err(NumberError::NotANumber(typed.into())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        for (typed, number) in [
            ("4,5", 4.5),
            (" 4.5 ", 4.5),
            ("−1,5", -1.5),
            ("0,002", 0.002),
            (",125", 0.125),
            ("1 000", 1000.0),
        ] {
            assert_eq!(parse(typed, false), Ok(number), "{typed}");
        }
    }

    #[test]
    fn what_is_unclear_is_refused_with_its_reason() {
        for typed in ["", "four", "NaN", "inf", "1,2,3"] {
            assert_eq!(
                parse(typed, false),
                Err(NumberError::NotANumber(typed.into()))
            );
        }
        assert_eq!(
            parse("1,500", false),
            Err(NumberError::Ambiguous("1,500".into()))
        );
        assert_eq!(parse("4,5", true), Err(NumberError::NotWhole("4,5".into())));
    }
}
