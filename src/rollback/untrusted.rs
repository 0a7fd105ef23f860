//! Inputs from players, who may run modified clients.

use crate::{DecodeError, Input, codec};
use serde::Serialize;
use serde::de::{Deserialize, DeserializeOwned};

/// Decodes a value that a player sent. Every [`Input`] in it, at any depth, is [limited](Input::limited).
///
/// The server, the client and the GGRS peer do this themselves. Use it in your own networking.
///
/// # Errors
///
/// If `bytes` is not exactly one value.
pub fn decode_untrusted<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, DecodeError> {
    Input::limit_while_decoding(|| codec::decode(bytes))
}

/// A player's input as [`decode_untrusted`] gives it to other machines. Predict with this value, so that they agree.
/// An input that its own type refuses to decode becomes the default.
pub fn limit_input<I: Default + Serialize + DeserializeOwned>(input: &I) -> I {
    decode_untrusted(&codec::encode(input)).unwrap_or_default()
}
