//! Makes any value that a message's type allows, favouring small numbers and extreme ones. It works
//! through `Deserialize`, so it covers every field and variant, including those added later.

use fastrand::Rng;
use serde::de::value::{Error, SeqAccessDeserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, IntoDeserializer, SeqAccess,
    VariantAccess, Visitor,
};

const TEXTS: [&str; 4] = ["", "Frog", "\x1b[2J\n\u{202e}", "Жабка 🐸"];

pub fn arbitrary<T: DeserializeOwned>(random: &mut Rng) -> T {
    // Some types refuse some values.
    std::iter::repeat_with(|| T::deserialize(Chaos(random)))
        .flatten()
        .next()
        .expect("it repeats for ever")
}

struct Chaos<'a>(&'a mut Rng);

struct Items<'a> {
    random: &'a mut Rng,
    left: usize,
}

impl Chaos<'_> {
    fn items<'de, V: Visitor<'de>>(self, left: usize, visitor: V) -> Result<V::Value, Error> {
        SeqAccessDeserializer::new(Items {
            random: self.0,
            left,
        })
        .deserialize_any(visitor)
    }
}

macro_rules! integers {
    ($($deserialize:ident $visit:ident $type:ident,)*) => {$(
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(match self.0.u8(..10) {
                0 => $type::MIN,
                1 => $type::MAX,
                2 => self.0.$type(..),
                3 | 4 => self.0.u16(..8000) as $type,
                _ => self.0.$type(0..4),
            })
        }
    )*};
}

impl<'de> Deserializer<'de> for Chaos<'_> {
    type Error = Error;

    integers! {
        deserialize_u8 visit_u8 u8,
        deserialize_u16 visit_u16 u16,
        deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64,
        deserialize_u128 visit_u128 u128,
        deserialize_i8 visit_i8 i8,
        deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64,
    }

    serde::forward_to_deserialize_any! { i128 f32 f64 char bytes byte_buf unit unit_struct map identifier ignored_any }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        panic!(
            "{} holds a kind of value that cannot be made up",
            std::any::type_name::<V::Value>()
        )
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_bool(self.0.bool())
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(&TEXTS[self.0.usize(..TEXTS.len())].repeat(self.0.usize(1..20)))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.bool() {
            visitor.visit_some(self)
        } else {
            visitor.visit_none()
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let length = self.0.usize(..5);
        self.items(length, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.items(length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.items(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.items(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        // The first variant tends to be the one that most code depends on.
        let index = if self.0.u8(..4) == 0 {
            0
        } else {
            self.0.u32(..variants.len() as u32)
        };
        visitor.visit_enum(Variant(index, self))
    }
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(left) = self.left.checked_sub(1) else {
            return Ok(None);
        };
        self.left = left;
        seed.deserialize(Chaos(self.random)).map(Some)
    }
}

struct Variant<'a>(u32, Chaos<'a>);

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Chaos<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Chaos<'a>), Error> {
        Ok((seed.deserialize(self.0.into_deserializer())?, self.1))
    }
}

impl<'de> VariantAccess<'de> for Chaos<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.items(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.items(fields.len(), visitor)
    }
}
