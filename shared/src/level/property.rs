//! The fields of objects and settings, seen through reflection. Reading, writing, range checks
//! and the editor's panel all work from these, so each field is described just once.

use bevy::reflect::enums::{DynamicEnum, DynamicVariant, Enum};
use bevy::reflect::structs::{DynamicStruct, Struct};
use bevy::reflect::{FromReflect, NamedField, PartialReflect, Reflect, Typed};

use super::{Arena, Coop, Object, Place, Settings};
use crate::units::Tile;

/// The attribute of a quantity: its range, the value that it has if left out, and its unit.
#[derive(Clone, Copy, Debug, Reflect)]
pub struct Number {
    pub least: f32,
    pub most: f32,
    pub usual: f32,
    pub unit: &'static str,
}

impl Number {
    /// Room for objects that a draft has left beyond the edge of its map.
    pub const COORDINATE: Number = Number::new(-1000.0, 1000.0, 0.0, "");

    pub(super) const HEADING: Number = Number::new(-360.0, 360.0, 0.0, "°");

    pub(super) const fn new(least: f32, most: f32, usual: f32, unit: &'static str) -> Number {
        Number {
            least,
            most,
            usual,
            unit,
        }
    }
}

/// The attribute of a line of text.
#[derive(Clone, Copy, Debug, Reflect)]
pub struct Words {
    pub max_chars: usize,
    usual: &'static str,
}

impl Words {
    pub(super) const fn new(max_chars: usize, usual: &'static str) -> Words {
        Words { max_chars, usual }
    }
}

/// The attribute of a whole number that is one coordinate of a tile, and so moves with its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Axis {
    Column,
    Row,
}

impl Axis {
    /// The column or the row of `tile`.
    pub(crate) fn of(self, tile: Tile) -> i32 {
        match self {
            Self::Column => tile.x,
            Self::Row => tile.y,
        }
    }
}

/// What a property holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Tile(Tile),
    Place(Place),
    Whole(i32),
    Optional(Option<i32>),
    Real(f32),
    Text(String),
    Flag(bool),
    /// An index into [`Property::choices`].
    Choice(usize),
}

/// One field of an object or of the settings.
#[derive(Clone, Copy, Debug)]
pub struct Property(pub(super) &'static NamedField);

impl Property {
    pub(super) fn of_struct<T: Typed>() -> impl Iterator<Item = Property> {
        T::type_info()
            .as_struct()
            .into_iter()
            .flat_map(|info| info.iter().map(Property))
    }

    pub fn info(self) -> &'static NamedField {
        self.0
    }

    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The range of each number in it.
    pub fn number(self) -> Number {
        *self.0.get_attribute().unwrap_or(&Number::COORDINATE)
    }

    pub fn words(self) -> Words {
        *self
            .0
            .get_attribute()
            .unwrap_or(&const { Words::new(0, "") })
    }

    pub fn axis(self) -> Option<Axis> {
        self.0.get_attribute().copied()
    }

    /// The names in files of the values that it can take, if it is a choice among a few.
    pub fn choices(self) -> Vec<String> {
        self.variants().iter().copied().map(snake_case).collect()
    }

    fn variants(self) -> &'static [&'static str] {
        match self.0.type_info().and_then(|info| info.as_enum().ok()) {
            Some(info) if !self.0.is::<Option<i32>>() => info.variant_names(),
            _ => &[],
        }
    }

    pub(crate) fn is_heading(self) -> bool {
        self.number().unit == Number::HEADING.unit
    }

    /// Whether a file may leave it out.
    pub(super) fn is_optional(self) -> bool {
        self.0.has_attribute::<Number>()
            || matches!(
                self.usual(),
                Value::Optional(_) | Value::Flag(_) | Value::Choice(_)
            )
    }

    pub(super) fn usual(self) -> Value {
        match self.0 {
            field if field.is::<Tile>() => Value::Tile(Tile::default()),
            field if field.is::<Place>() => Value::Place(Place::default()),
            field if field.is::<Option<i32>>() => Value::Optional(None),
            field if field.is::<f32>() => Value::Real(self.number().usual),
            field if field.is::<String>() => Value::Text(self.words().usual.to_owned()),
            field if field.is::<bool>() => Value::Flag(false),
            _ if !self.variants().is_empty() => Value::Choice(0),
            _ => Value::Whole(self.number().usual as i32),
        }
    }

    /// `value` as the field's own type, brought within its range.
    pub(super) fn boxed(self, value: Value) -> Box<dyn PartialReflect> {
        let Number {
            least, most, usual, ..
        } = self.number();
        let real = |number: f32| {
            if number.is_nan() {
                usual
            } else {
                number.clamp(least, most)
            }
        };
        let whole = |number: i32| number.clamp(least as i32, most as i32);
        match value {
            Value::Tile(Tile { x, y }) => Box::new(Tile::new(whole(x), whole(y))),
            Value::Place(Place(x, y)) => Box::new(Place(real(x), real(y))),
            Value::Whole(number) if self.0.is::<u8>() => Box::new(whole(number) as u8),
            Value::Whole(number) if self.0.is::<u16>() => Box::new(whole(number) as u16),
            Value::Whole(number) => Box::new(whole(number)),
            Value::Optional(number) => Box::new(number.map(whole)),
            Value::Real(number) => Box::new(real(number)),
            Value::Text(text) => {
                Box::new(String::from_iter(text.chars().take(self.words().max_chars)))
            }
            Value::Flag(flag) => Box::new(flag),
            Value::Choice(index) => {
                let variants = self.variants();
                let name = variants.get(index).or(variants.last());
                Box::new(DynamicEnum::new(
                    name.copied().unwrap_or_default(),
                    DynamicVariant::Unit,
                ))
            }
        }
    }
}

impl Value {
    fn of(field: &dyn PartialReflect) -> Option<Value> {
        fn read<T: Reflect + Clone>(field: &dyn PartialReflect) -> Option<T> {
            field.try_downcast_ref().cloned()
        }
        let whole = || {
            read(field)
                .or_else(|| read::<u8>(field).map(i32::from))
                .or_else(|| read::<u16>(field).map(i32::from))
        };
        (read(field).map(Value::Tile))
            .or_else(|| read(field).map(Value::Place))
            .or_else(|| read(field).map(Value::Real))
            .or_else(|| read(field).map(Value::Optional))
            .or_else(|| read(field).map(Value::Text))
            .or_else(|| read(field).map(Value::Flag))
            .or_else(|| whole().map(Value::Whole))
            .or_else(|| {
                Some(Value::Choice(
                    field.reflect_ref().as_enum().ok()?.variant_index(),
                ))
            })
    }
}

/// Something that is described by its properties.
pub trait Properties {
    fn properties(&self) -> impl Iterator<Item = (Property, Value)>;

    /// Brings `value` within range. A property of something else, or a value of another type,
    /// changes nothing.
    fn set(&mut self, property: Property, value: Value);
}

impl Properties for Object {
    fn properties(&self) -> impl Iterator<Item = (Property, Value)> {
        let fields = self.kind().info().iter().enumerate();
        fields.filter_map(|(index, info)| Some((Property(info), Value::of(self.field_at(index)?)?)))
    }

    fn set(&mut self, property: Property, value: Value) {
        assign(self.field_mut(property.name()), property.boxed(value));
    }
}

impl Properties for Settings {
    fn properties(&self) -> impl Iterator<Item = (Property, Value)> {
        fields_of(self)
    }

    fn set(&mut self, property: Property, value: Value) {
        assign(self.field_mut(property.name()), property.boxed(value));
    }
}

impl Properties for Coop {
    fn properties(&self) -> impl Iterator<Item = (Property, Value)> {
        fields_of(self)
    }

    fn set(&mut self, property: Property, value: Value) {
        assign(self.field_mut(property.name()), property.boxed(value));
    }
}

impl Properties for Arena {
    fn properties(&self) -> impl Iterator<Item = (Property, Value)> {
        fields_of(self)
    }

    fn set(&mut self, property: Property, value: Value) {
        assign(self.field_mut(property.name()), property.boxed(value));
    }
}

fn fields_of<T: Struct + Typed>(target: &T) -> impl Iterator<Item = (Property, Value)> {
    Property::of_struct::<T>()
        .filter_map(|property| Some((property, Value::of(target.field(property.name())?)?)))
}

fn assign(field: Option<&mut dyn PartialReflect>, value: Box<dyn PartialReflect>) {
    if let Some(field) = field {
        // It fails only for a value of another type, which is meant to change nothing.
        field.try_apply(&*value).ok();
    }
}

/// A struct whose every field has the default that its attributes give.
pub(super) fn with_defaults<T: FromReflect + Typed>() -> T {
    T::from_reflect(&default_fields(Property::of_struct::<T>()))
        .expect("every field has a type that `Value` can hold")
}

pub(super) fn default_fields(properties: impl Iterator<Item = Property>) -> DynamicStruct {
    let mut fields = DynamicStruct::default();
    for property in properties {
        fields.insert_boxed(property.name(), property.boxed(property.usual()));
    }
    fields
}

/// `StoneBox` as `stone_box`.
pub(super) fn snake_case(name: &str) -> String {
    let mut key = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !key.is_empty() {
            key.push('_');
        }
        key.push(letter.to_ascii_lowercase());
    }
    key
}
