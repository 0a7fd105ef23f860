//! The size limits of a scenario.

/// The longest scenario. Geometry beyond this belongs in a level file.
pub const MAX_TEXT_BYTES: usize = 32 << 20;
/// The most values in a scenario's lists, counted by their commas. Each takes about 250 bytes while it is parsed.
pub const MAX_VALUES: usize = 3_000_000;
