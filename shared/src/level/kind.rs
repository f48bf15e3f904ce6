//! The variants of [`Object`] as values, read through reflection.

use bevy::reflect::enums::{DynamicEnum, Enum, StructVariantInfo};
use bevy::reflect::{FromReflect, Reflect, Typed};

use super::Object;
use super::property::{self, Property};
use crate::party::PartyGame;

/// Attribute: how many objects of a kind a level may have.
#[derive(Reflect)]
pub(super) struct AtMost(pub(super) usize);

/// Attribute: the one format that has this kind.
#[derive(Reflect)]
pub(super) struct OnlyInFormat(pub(super) u8);

/// Attribute: only arenas have this kind, and with `Some` only those of one game.
#[derive(Reflect)]
pub(super) struct OnlyInArenas(pub(super) Option<PartyGame>);

/// Attribute: no arena has this kind.
#[derive(Reflect)]
pub(super) struct NotInArenas;

/// Attribute: the variant holds settings, and is neither on the map nor in a file's `objects`.
#[derive(Reflect)]
pub(super) struct Unplaced;

/// One variant of [`Object`].
#[derive(Clone, Copy, Debug)]
pub struct Kind(&'static StructVariantInfo);

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.0.name() == other.0.name()
    }
}

impl Kind {
    /// Every kind that can be placed on a map.
    pub fn all() -> impl Iterator<Item = Kind> {
        Kind::variants().filter(|kind| kind.is_placed())
    }

    pub(crate) fn variants() -> impl Iterator<Item = Kind> {
        let variants = Object::type_info().as_enum().into_iter();
        variants
            .flat_map(|info| info.iter())
            .filter_map(|variant| variant.as_struct_variant().ok().map(Kind))
    }

    pub fn info(self) -> &'static StructVariantInfo {
        self.0
    }

    /// Its name in files, such as `stone_box`.
    pub fn key(self) -> String {
        property::snake_case(self.0.name())
    }

    /// Its name in sentences, such as `stone box`.
    pub fn noun(self) -> String {
        self.key().replace('_', " ")
    }

    /// One of this kind at the origin, with the default value for each property.
    pub fn usual(self) -> Object {
        let fields = property::default_fields(self.0.iter().map(Property));
        Object::from_reflect(&DynamicEnum::new(self.0.name(), fields))
            .expect("every field has a type that `Value` can hold")
    }

    /// Whether a level of `format` that is not an arena may have it.
    pub fn is_in_format(self, format: u8) -> bool {
        (self.0.get_attribute::<OnlyInFormat>()).is_none_or(|only| only.0 == format)
            && !self.is_only_in_arenas()
    }

    /// Whether an arena of `game` may have it.
    pub fn is_in_arena(self, game: PartyGame) -> bool {
        let only = (self.0.get_attribute::<OnlyInArenas>()).and_then(|only| only.0);
        only.is_none_or(|only| only == game) && !self.0.has_attribute::<NotInArenas>()
    }

    pub(super) fn is_only_in_arenas(self) -> bool {
        self.0.has_attribute::<OnlyInArenas>()
    }

    pub(super) fn is_placed(self) -> bool {
        !self.0.has_attribute::<Unplaced>()
    }

    pub(super) fn limit(self) -> Option<usize> {
        self.0.get_attribute::<AtMost>().map(|most| most.0)
    }
}

impl Object {
    pub fn kind(&self) -> Kind {
        Kind::variants()
            .nth(self.variant_index())
            .expect("every variant has named fields")
    }
}
