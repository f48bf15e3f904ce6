//! Lists the enum variants that a value holds, at any depth.

use std::collections::BTreeSet;

use serde::de::value::Error;
use serde::ser::{self, Serialize};

/// The names of each enum and its variant.
#[derive(Default)]
pub(super) struct Variants(pub BTreeSet<(&'static str, &'static str)>);

impl Variants {
    pub(super) fn add(&mut self, value: &impl Serialize) {
        value.serialize(self).expect("the walk cannot fail");
    }
}

type Name = &'static str;

/// Methods with nothing to note, which return `$result`.
macro_rules! pass {
    ($self:ident => $result:tt: $type:ty: $($method:ident($($argument:ty),*))*) => {$(
        fn $method($self, $(_: $argument),*) -> Result<$type, Error> {
            Ok($result)
        }
    )*};
}

macro_rules! compound {
    ($($kind:ident { $($method:ident($($argument:ty)?))* })*) => {$(
        impl ser::$kind for &mut Variants {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $argument,)? value: &T) -> Result<(), Error> {
                value.serialize(&mut **self)
            })*
            pass!(self => (): (): end());
        }
    )*};
}

impl ser::Serializer for &mut Variants {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_unit_variant(self, name: Name, _: u32, variant: Name) -> Result<(), Error> {
        self.0.insert((name, variant));
        Ok(())
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: Name,
        _: u32,
        variant: Name,
        value: &T,
    ) -> Result<(), Error> {
        self.0.insert((name, variant));
        value.serialize(self)
    }

    fn serialize_tuple_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Self, Error> {
        self.0.insert((name, variant));
        Ok(self)
    }

    fn serialize_struct_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Self, Error> {
        self.0.insert((name, variant));
        Ok(self)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: Name,
        value: &T,
    ) -> Result<(), Error> {
        value.serialize(self)
    }

    pass!(self => (): ():
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_u128(u128) serialize_f32(f32) serialize_f64(f64)
        serialize_none() serialize_unit() serialize_unit_struct(Name)
    );
    pass!(self => self: Self:
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(Name, usize) serialize_struct(Name, usize)
    );
}

compound! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(Name) }
    SerializeStructVariant { serialize_field(Name) }
}
