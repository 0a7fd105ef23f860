//! A serde `Deserializer` that generates sample values of any type, to inspect how the type is encoded.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::any::type_name;
use core::marker::PhantomData;
use core::mem;
use serde::de::value::{Error, U32Deserializer};
use serde::de::{
    DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, Error as _, MapAccess, SeqAccess, VariantAccess,
    Visitor,
};

const MAX_SAMPLE_COUNT: u32 = 256;
/// Bounds the work for a large or recursive type, over all samples.
const MAX_VALUE_COUNT: u32 = 200_000;
/// Bounds the recursion for a recursive type.
const MAX_DEPTH: u32 = 32;
/// The raw value of 1 in a component of a `Direction` or a `Rotation`.
const UNIT_COMPONENT: u32 = 1 << 30;

/// Generates values of `T` that cover its enum variants, and both empty and non-empty options and collections.
///
/// Fails with the name of the innermost type that requires a self-describing format.
pub(super) fn generate_samples<T: DeserializeOwned>() -> Result<Vec<T>, &'static str> {
    let mut sampler = Sampler::default();
    let samples = (0..MAX_SAMPLE_COUNT).filter_map(|index| {
        sampler.fill_quarters = 1 + index % 3;
        sampler.is_unwinding = false;
        sampler.generate(PhantomData::<T>).ok()
    });
    let samples = samples.collect();
    sampler.unsupported_type.map_or(Ok(samples), Err)
}

/// Which numbers are generated. A type that rejects a sample is given the next pattern.
#[derive(Clone, Copy, Default)]
enum NumberPattern {
    #[default]
    ZerosAndOnes,
    Ones,
    /// `UNIT_COMPONENT`, followed by `Zeros`.
    UnitVector,
    Zeros,
}

#[derive(Default)]
struct Sampler {
    random_state: u64,
    /// The probability, in quarters, that an option, collection, string, number or flag is not empty or zero.
    fill_quarters: u32,
    number_pattern: NumberPattern,
    patterns_by_type: BTreeMap<&'static str, NumberPattern>,
    next_variant_by_enum: BTreeMap<&'static str, usize>,
    current_type: &'static str,
    depth: u32,
    value_count: u32,
    /// True once an error has been attributed to a type, so that the enclosing types keep their patterns.
    is_unwinding: bool,
    unsupported_type: Option<&'static str>,
}

impl Sampler {
    fn generate<'de, S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let name = type_name::<S::Value>();
        let own_pattern = self.patterns_by_type.get(name).copied();
        let outer_pattern = own_pattern.map(|pattern| mem::replace(&mut self.number_pattern, pattern));
        let outer_type = mem::replace(&mut self.current_type, name);
        let result = self.descend(|sampler| seed.deserialize(sampler));
        self.current_type = outer_type;
        self.number_pattern = outer_pattern.unwrap_or(self.number_pattern);
        if result.is_err() && !mem::replace(&mut self.is_unwinding, true) {
            let next_pattern = match own_pattern.unwrap_or_default() {
                NumberPattern::ZerosAndOnes => NumberPattern::Ones,
                NumberPattern::Ones => NumberPattern::UnitVector,
                NumberPattern::UnitVector => NumberPattern::Zeros,
                NumberPattern::Zeros => NumberPattern::ZerosAndOnes,
            };
            self.patterns_by_type.insert(name, next_pattern);
        }
        result
    }

    fn descend<T>(&mut self, visit: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.value_count += 1;
        if self.depth == MAX_DEPTH || self.value_count > MAX_VALUE_COUNT {
            self.is_unwinding = true;
            return Err(Error::custom("the sample is too large"));
        }
        self.depth += 1;
        let result = visit(self);
        self.depth -= 1;
        result
    }

    /// Uses the top two bits of Knuth's MMIX linear congruential generator.
    fn should_fill(&mut self) -> bool {
        self.random_state = self.random_state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        self.random_state >> 62 < u64::from(self.fill_quarters)
    }

    fn generate_number(&mut self) -> u32 {
        match self.number_pattern {
            NumberPattern::ZerosAndOnes => self.should_fill().into(),
            NumberPattern::Ones => 1,
            NumberPattern::UnitVector => {
                self.number_pattern = NumberPattern::Zeros;
                UNIT_COMPONENT
            }
            NumberPattern::Zeros => 0,
        }
    }

    fn generate_text(&mut self) -> &'static str {
        if self.should_fill() { "1" } else { "" }
    }

    fn generate_collection(&mut self) -> Elements<'_> {
        Elements { remaining_count: self.should_fill().into(), sampler: self }
    }

    fn reject_type<T>(&mut self) -> Result<T, Error> {
        self.unsupported_type.get_or_insert(self.current_type);
        Err(Error::custom("the type requires a self-describing format"))
    }
}

/// Defines methods of `Deserializer` whose only argument is the visitor, several to each body.
macro_rules! define_methods {
    ($sampler:ident, $visitor:ident; $($($method:ident)+ => $body:expr,)+) => {$($(
        fn $method<V: Visitor<'de>>($sampler, $visitor: V) -> Result<V::Value, Error> {
            $body
        }
    )+)+};
}

impl<'de> Deserializer<'de> for &mut Sampler {
    type Error = Error;

    define_methods! {
        self, _visitor;
        deserialize_any deserialize_identifier deserialize_ignored_any => self.reject_type(),
    }

    define_methods! {
        self, visitor;
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_f32 deserialize_f64 => visitor.visit_u32(self.generate_number()),
        deserialize_bool => visitor.visit_bool(self.should_fill()),
        deserialize_char => visitor.visit_char('1'),
        deserialize_str deserialize_string => visitor.visit_borrowed_str(self.generate_text()),
        deserialize_bytes deserialize_byte_buf => visitor.visit_borrowed_bytes(self.generate_text().as_bytes()),
        deserialize_unit => visitor.visit_unit(),
        deserialize_seq => visitor.visit_seq(self.generate_collection()),
        deserialize_map => visitor.visit_map(self.generate_collection()),
        deserialize_option =>
            if self.should_fill() { self.descend(|sampler| visitor.visit_some(sampler)) } else { visitor.visit_none() },
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Elements { sampler: self, remaining_count: length })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, fields: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, variants: &[&str], visitor: V) -> Result<V::Value, Error> {
        let next_variant = self.next_variant_by_enum.entry(type_name::<V::Value>()).or_default();
        let index = *next_variant % variants.len().max(1);
        *next_variant += 1;
        visitor.visit_enum(Variant { sampler: self, index: index as u32 })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct Elements<'a> {
    sampler: &'a mut Sampler,
    remaining_count: usize,
}

impl<'de> SeqAccess<'de> for Elements<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(remaining_count) = self.remaining_count.checked_sub(1) else { return Ok(None) };
        self.remaining_count = remaining_count;
        self.sampler.generate(seed).map(Some)
    }
}

impl<'de> MapAccess<'de> for Elements<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.sampler.generate(seed)
    }
}

struct Variant<'a> {
    sampler: &'a mut Sampler,
    index: u32,
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        Ok((seed.deserialize(U32Deserializer::new(self.index))?, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        self.sampler.generate(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Error> {
        self.sampler.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.sampler.deserialize_tuple(fields.len(), visitor)
    }
}
