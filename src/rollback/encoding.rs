//! Checks that a game's types survive [`codec`], which stores fields by position and stores no names.

use super::sampler::generate_samples;
use crate::codec;
use core::any::type_name;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A game's `State` or `Input` type would lose data in a replay or on the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodingError {
    /// The named type can be decoded only from a format that stores field names.
    #[error("`{0}` requires a self-describing format: remove serde's `tag`, `untagged` and `flatten` from it")]
    NeedsFieldNames(&'static str),
    /// A value of the named type does not decode to what was encoded.
    #[error(
        "a value of `{0}` does not decode to what was encoded: remove serde's `skip_serializing_if`, \
         `skip_serializing`, `skip_deserializing` and `tag` from it and from the types in it"
    )]
    Lossy(&'static str),
}

/// Round-trips `value` and generated values of its type, which reach the variants and elements that `value` lacks.
pub(super) fn check_encoding<T: Serialize + DeserializeOwned>(value: &T) -> Result<(), EncodingError> {
    let samples = generate_samples::<T>().map_err(EncodingError::NeedsFieldNames)?;
    let is_lossless = samples.iter().chain([value]).all(|sample| {
        let bytes = codec::encode(sample);
        codec::decode::<T>(&bytes).is_ok_and(|decoded| codec::encode(&decoded) == bytes)
    });
    if is_lossless { Ok(()) } else { Err(EncodingError::Lossy(type_name::<T>())) }
}
