//! A typed view of parsed TOML, in which every value knows where it was written.
//!
//! Numbers are read from their text, so each is rounded once and none passes through a float.

use super::error::{Cause, Mistake, Unknown};
use crate::import::normalize_name;
use crate::math::{Angle, Direction, Rotation, Scalar, Vec3, divide_wide};
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use fixed::types::I64F64;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) type Read<T> = Result<T, Mistake>;
pub(super) type Keys = &'static [&'static str];

/// A value, and the key that it is under.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// What a [`Node`] can be read as.
pub(super) trait FromNode<'a>: Sized {
    fn from_node(node: Node<'a>) -> Read<Self>;
}

impl<'a> Node<'a> {
    pub fn read<T: FromNode<'a>>(self) -> Read<T> {
        T::from_node(self)
    }

    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn mistake(self, cause: impl Into<Cause>) -> Mistake {
        Mistake::at(self.value.span().start, cause)
    }

    pub fn expected(self, expected: &'static str) -> Mistake {
        self.mistake(Cause::Expected { key: self.key.into(), expected })
    }

    pub fn items(self) -> Read<impl ExactSizeIterator<Item = Node<'a>>> {
        let DeValue::Array(items) = self.value() else { return Err(self.expected("a list")) };
        Ok(items.iter().map(move |value| Node { key: self.key, value }))
    }

    /// A whole number, which may be written as a decimal.
    pub fn whole(self, range: RangeInclusive<u64>) -> Read<u64> {
        let value = match self.value() {
            DeValue::Integer(integer) => u64::from_str_radix(integer.as_str(), integer.radix()).ok(),
            _ => self.precise().ok().filter(|value| value.frac() == 0).and_then(I64F64::checked_to_num),
        };
        let refusal = || Cause::ExpectedWhole { key: self.key.into(), min: *range.start(), max: *range.end() };
        value.filter(|value| range.contains(value)).ok_or_else(|| self.mistake(refusal()))
    }

    /// The entry that this value names.
    pub fn look_up<'m, T>(self, what: &'static str, named: &'m BTreeMap<String, T>) -> Read<&'m T> {
        let name = self.read()?;
        let unknown = || Cause::UnknownName { what, name: Unknown::new(name, named.keys().map(String::as_str)) };
        named.get(name).or_else(|| named.get(&*normalize_name(name))).ok_or_else(|| self.mistake(unknown()))
    }

    /// The index of the first of `names` that this value names or counts to.
    pub fn index_among<'n>(self, what: &'static str, names: impl Iterator<Item = &'n str> + Clone) -> Read<usize> {
        if let DeValue::String(name) = self.value() {
            let found = names.clone().position(|known| !known.is_empty() && known == name);
            return found.ok_or_else(|| self.mistake(Cause::UnknownName { what, name: Unknown::new(name, names) }));
        }
        let (index, count) = (self.read::<u32>()? as usize, names.count());
        if index < count { Ok(index) } else { Err(self.mistake(Cause::UnknownIndex { what, index, count })) }
    }

    fn number<T: core::str::FromStr>(self, from_integer: fn(i64) -> T) -> Read<T> {
        let value = match self.value() {
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(from_integer),
            DeValue::Float(decimal) => decimal.as_str().parse().ok(),
            _ => return Err(self.expected("a number")),
        };
        value.ok_or_else(|| self.expected("a finite number within ±8e12"))
    }

    /// For directions and angles, which are finer than a [`Scalar`].
    fn precise(self) -> Read<I64F64> {
        self.number(I64F64::from_num)
    }
}

impl<'a> FromNode<'a> for Node<'a> {
    fn from_node(node: Node<'a>) -> Read<Self> {
        Ok(node)
    }
}

impl FromNode<'_> for bool {
    fn from_node(node: Node<'_>) -> Read<Self> {
        node.value().as_bool().ok_or_else(|| node.expected("`true` or `false`"))
    }
}

impl<'a> FromNode<'a> for &'a str {
    fn from_node(node: Node<'a>) -> Read<Self> {
        node.value().as_str().ok_or_else(|| node.expected("text in quotes"))
    }
}

macro_rules! whole_numbers {
    ($($type:ty),+) => {$(
        impl FromNode<'_> for $type {
            fn from_node(node: Node<'_>) -> Read<Self> {
                node.whole(0..=Self::MAX.into()).map(|value| value as Self)
            }
        }
    )+};
}

whole_numbers!(u16, u32, u64);

impl FromNode<'_> for Scalar {
    fn from_node(node: Node<'_>) -> Read<Self> {
        node.number(|integer| Scalar::from_ratio(integer, 1))
    }
}

impl FromNode<'_> for Angle {
    fn from_node(node: Node<'_>) -> Read<Self> {
        let degrees = node.precise()? % I64F64::from_num(360);
        Ok(Angle::from_bits(divide_wide(degrees.to_bits(), 360 << 32) as u32))
    }
}

impl FromNode<'_> for Vec3 {
    fn from_node(node: Node<'_>) -> Read<Self> {
        node.read::<[Scalar; 3]>().map(Vec3::from)
    }
}

impl FromNode<'_> for Direction {
    fn from_node(node: Node<'_>) -> Read<Self> {
        let [x, y, z] = node.read::<[Node<'_>; 3]>()?.map(|part| part.precise().map(|value| value.to_bits() / 2));
        Direction::from_wide([x?, y?, z?]).ok_or_else(|| node.expected("a vector that is not zero"))
    }
}

impl FromNode<'_> for Rotation {
    /// Degrees about the fixed X axis, then Y, then Z.
    fn from_node(node: Node<'_>) -> Read<Self> {
        let ([x, y, z], about) = (node.read::<[Angle; 3]>()?, Rotation::from_axis_angle);
        Ok(about(Direction::Z, z) * about(Direction::Y, y) * about(Direction::X, x))
    }
}

impl<'a, T: FromNode<'a>> FromNode<'a> for [T; 2] {
    fn from_node(node: Node<'a>) -> Read<Self> {
        let Some([a, b]) = node.value().as_array().map(AsRef::as_ref) else {
            return Err(node.expected("a list of two numbers"));
        };
        let read = |value| Node { key: node.key, value }.read();
        Ok([read(a)?, read(b)?])
    }
}

impl<'a, T: FromNode<'a>> FromNode<'a> for [T; 3] {
    fn from_node(node: Node<'a>) -> Read<Self> {
        let Some([a, b, c]) = node.value().as_array().map(AsRef::as_ref) else {
            return Err(node.expected("a list of three numbers"));
        };
        let read = |value| Node { key: node.key, value }.read();
        Ok([read(a)?, read(b)?, read(c)?])
    }
}

impl<'a, T: FromNode<'a>> FromNode<'a> for Vec<T> {
    fn from_node(node: Node<'a>) -> Read<Self> {
        node.items()?.map(Node::read).collect()
    }
}

/// A table of keys. Check them with [`Table::allow`] or [`Table::kind`] first, so that a misspelt key is reported as
/// unknown and not as missing.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    entries: &'a DeTable<'a>,
    offset: usize,
}

impl<'a> FromNode<'a> for Table<'a> {
    fn from_node(node: Node<'a>) -> Read<Self> {
        let entries = node.value().as_table().ok_or_else(|| node.expected("a table of keys"))?;
        Ok(Self { entries, offset: node.value.span().start })
    }
}

impl<'a> Table<'a> {
    pub fn root(entries: &'a DeTable<'a>) -> Self {
        Self { entries, offset: 0 }
    }

    pub fn nodes(self) -> impl Iterator<Item = Node<'a>> {
        self.entries.iter().map(|(key, value)| Node { key: key.get_ref(), value })
    }

    pub fn node(self, key: &'static str) -> Option<Node<'a>> {
        self.entries.get(key).map(|value| Node { key, value })
    }

    pub fn get<T: FromNode<'a>>(self, key: &'static str) -> Read<Option<T>> {
        self.node(key).map(Node::read).transpose()
    }

    pub fn get_or<T: FromNode<'a>>(self, key: &'static str, default: T) -> Read<T> {
        Ok(self.get(key)?.unwrap_or(default))
    }

    pub fn need<T: FromNode<'a>>(self, key: &'static str) -> Read<T> {
        self.get(key)?.ok_or_else(|| self.mistake(Cause::Missing(key)))
    }

    /// The tables listed under `key`, if any.
    pub fn tables(self, key: &'static str) -> Read<Vec<Self>> {
        match self.node(key) {
            Some(node) if node.value().is_table() => Err(node.expected("a list of tables (use double brackets)")),
            node => node.map_or(Ok(Vec::new()), Node::read),
        }
    }

    /// Points at the key that the cause names, or else at the table.
    pub fn mistake(self, cause: impl Into<Cause>) -> Mistake {
        let cause = cause.into();
        match cause.key().and_then(|key| self.node(key)) {
            Some(node) => node.mistake(cause),
            None => Mistake::at(self.offset, cause),
        }
    }

    /// Refuses the first key that is in none of the groups.
    pub fn allow(self, groups: &[&[&str]]) -> Read<()> {
        let known = || groups.iter().flat_map(|keys| keys.iter().copied());
        let unknown = self.entries.keys().filter(|key| !known().any(|known| known == key.get_ref()));
        unknown.min_by_key(|key| key.span().start).map_or(Ok(()), |key| {
            Err(Mistake::at(key.span().start, Cause::UnknownKey(Unknown::new(key.get_ref(), known()))))
        })
    }

    /// Reads the word under `key` that says what kind of table this is, and allows that kind's keys and the `common` ones.
    pub fn kind<'k, T, K>(self, key: &'static str, kinds: &'k [Kind<T, K>], common: &[Keys]) -> Read<&'k T>
    where
        K: AsRef<[&'static str]>,
    {
        let Some(node) = self.node(key) else {
            let own = [key];
            self.allow(
                &kinds
                    .iter()
                    .map(|kind| kind.1.as_ref())
                    .chain(common.iter().copied())
                    .chain([&own[..]])
                    .collect::<Vec<_>>(),
            )?;
            return Err(self.mistake(Cause::Missing(key)));
        };
        node.read::<&str>()?;
        let (_, keys, meaning) = &kinds[node.index_among(key, kinds.iter().map(|kind| kind.0))?];
        self.allow(&[common, &[keys.as_ref(), &[key]]].concat())?;
        Ok(meaning)
    }

    /// Refuses keys from more than one of the groups.
    pub fn exclusive(self, groups: &[Keys]) -> Read<()> {
        let mut used = groups.iter().filter_map(|keys| keys.iter().find_map(|&key| Some((key, self.node(key)?))));
        match (used.next(), used.next()) {
            (Some((first, _)), Some((second, node))) => Err(node.mistake(Cause::Conflict(first, second))),
            _ => Ok(()),
        }
    }
}

/// One kind of table: its word, its own keys, and what it means.
pub(super) type Kind<T, K = Keys> = (&'static str, K, T);
