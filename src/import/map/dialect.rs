//! The conventions that differ between games, and the detection of the game that a map is for.

use super::parser::{MapEntity, Primitive};
use crate::import::GameMode;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Quake, Quake II and any game that is not recognised.
    Quake,
    Quake3,
    HalfLife,
}

impl Dialect {
    /// Uses TrenchBroom's `// Game:` header if it names a known game. Other editors write no header, so the
    /// textures and primitives that only one game has decide.
    pub fn detect(text: &str, entities: &[MapEntity<'_>]) -> Self {
        let header = text.trim_start().strip_prefix("// Game:").and_then(|rest| rest.split(['\n', '\r']).next());
        let primitives = || entities.iter().flat_map(|entity| &entity.primitives);
        let has_texture_prefix = |prefix: &str| {
            let mut prefixes = primitives().flat_map(Primitive::materials).map(|face| face.texture.get(..prefix.len()));
            prefixes.any(|found| found.is_some_and(|found| found.eq_ignore_ascii_case(prefix)))
        };
        let wads = entities.first().and_then(|world| world.get("wad")).unwrap_or_default().to_ascii_lowercase();
        match header.map(str::trim) {
            Some("Quake" | "Quake 2") => Self::Quake,
            Some("Quake 3") => Self::Quake3,
            Some("Half-Life") => Self::HalfLife,
            _ if has_texture_prefix("common/") || primitives().any(|found| matches!(found, Primitive::Patch(_))) => {
                Self::Quake3
            }
            _ if wads.contains("halflife.wad") || has_texture_prefix("aaatrigger") || has_texture_prefix("!") => {
                Self::HalfLife
            }
            _ => Self::Quake,
        }
    }

    /// The height of a player's origin above its feet, in map units: `VEC_HULL_MIN` in Quake's `defs.qc` and in
    /// Half-Life's `util.h`.
    pub fn player_origin_height(self) -> f64 {
        if self == Self::HalfLife { 36.0 } else { 24.0 }
    }

    /// Whether an entity with these `spawnflags` is absent in `mode`, as in `ED_LoadFromFile` of each engine. Half-Life
    /// gives the three skill bits other meanings, and Quake III uses none of the bits.
    pub fn is_excluded(self, spawn_flags: u32, mode: GameMode) -> bool {
        let exclusion_flag = match (self, mode) {
            (Self::Quake, GameMode::Easy) => 256,
            (Self::Quake, GameMode::Normal) => 512,
            (Self::Quake, GameMode::Hard) => 1024,
            (Self::Quake | Self::HalfLife, GameMode::Deathmatch) => 2048,
            _ => 0,
        };
        spawn_flags & exclusion_flag != 0
    }
}
