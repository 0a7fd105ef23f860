//! The integers of a glTF's JSON, and references by index.

use crate::import::Cause;
use serde::Deserialize;

/// A non-negative integer. Section 2.7 of the specification allows it to be written as `3.0` or `3e0`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Integer(pub usize);

impl TryFrom<f64> for Integer {
    type Error = &'static str;

    /// A value above `usize::MAX` saturates, and then fails a range check.
    fn try_from(value: f64) -> Result<Self, Self::Error> {
        if value >= 0.0 && value.fract() == 0.0 {
            Ok(Self(value as usize))
        } else {
            Err("expected a non-negative integer")
        }
    }
}

/// Follows an index from one part of the document to another.
pub fn get_entry<'a, T>(list: &'a [T], kind: &'static str, Integer(index): Integer) -> Result<&'a T, Cause> {
    list.get(index).ok_or(Cause::Missing { kind, index })
}
