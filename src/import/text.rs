//! The one place where a file's bytes become text.

use alloc::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The result of [`decode_text`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodedText<'a> {
    /// The text, without a byte-order mark.
    pub text: Cow<'a, str>,
    /// Whether malformed bytes were replaced by U+FFFD.
    pub is_lossy: bool,
}

/// Decodes the contents of a text file: UTF-16 if a byte-order mark says so, and otherwise UTF-8.
pub fn decode_text(bytes: &[u8]) -> DecodedText<'_> {
    let (text, _, is_lossy) = encoding_rs::UTF_8.decode(bytes);
    DecodedText { text, is_lossy }
}

/// `name` in Unicode Normalization Form C, so that its composed and decomposed spellings give one fingerprint.
pub fn normalize_name(name: &str) -> Cow<'_, str> {
    if name.is_ascii() || is_nfc(name) { name.into() } else { Cow::Owned(name.nfc().collect()) }
}
