//! Heightmaps: PNG, TIFF, and raw 16-bit integers or 32-bit floats.

mod field;
mod png;
mod raw;
mod tiff;

pub use self::png::decode_png;
pub use self::tiff::decode_tiff;
pub use field::add_heightfield;
pub use raw::{decode_raw_floats, decode_raw_integers};
