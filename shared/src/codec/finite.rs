//! Walks any value in search of NaN and infinity, so that no message type has to remember to.

use std::fmt::Display;

use serde::ser::{self, Serialize};

#[derive(Debug, thiserror::Error)]
#[error("a number is not finite")]
pub(super) struct NotFinite;

impl ser::Error for NotFinite {
    fn custom<T: Display>(_: T) -> NotFinite {
        NotFinite
    }
}

type Verdict = Result<(), NotFinite>;

pub(super) fn check<T: Serialize + ?Sized>(value: &T) -> Verdict {
    value.serialize(Walker)
}

struct Walker;

/// Methods with no float in their arguments.
macro_rules! pass {
    ($result:expr => $type:ty: $($method:ident($($argument:ty),*))*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<$type, NotFinite> {
            Ok($result)
        }
    )*};
}

/// Methods whose last argument is a value to walk.
macro_rules! descend {
    ($receiver:ty: $($method:ident($($argument:ty),*))*) => {$(
        fn $method<T: Serialize + ?Sized>(self: $receiver, $(_: $argument,)* value: &T) -> Verdict {
            check(value)
        }
    )*};
}

macro_rules! compound {
    ($($kind:ident { $($methods:tt)* })*) => {$(
        impl ser::$kind for Walker {
            type Ok = ();
            type Error = NotFinite;

            descend!(&mut Self: $($methods)*);
            pass!(() => (): end());
        }
    )*};
}

impl ser::Serializer for Walker {
    type Ok = ();
    type Error = NotFinite;
    type SerializeSeq = Walker;
    type SerializeTuple = Walker;
    type SerializeTupleStruct = Walker;
    type SerializeTupleVariant = Walker;
    type SerializeMap = Walker;
    type SerializeStruct = Walker;
    type SerializeStructVariant = Walker;

    fn serialize_f32(self, number: f32) -> Verdict {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Verdict {
        number.is_finite().then_some(()).ok_or(NotFinite)
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    pass!(() => ():
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128)
        serialize_none() serialize_unit() serialize_unit_struct(&'static str)
        serialize_unit_variant(&'static str, u32, &'static str)
    );
    pass!(Walker => Walker:
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_tuple_struct(&'static str, usize) serialize_struct(&'static str, usize)
        serialize_tuple_variant(&'static str, u32, &'static str, usize)
        serialize_struct_variant(&'static str, u32, &'static str, usize)
    );
    descend!(Self:
        serialize_some() serialize_newtype_struct(&'static str)
        serialize_newtype_variant(&'static str, u32, &'static str)
    );
}

compound! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}
