//! What a level file cannot say for itself.

use super::limits::DEFAULT_MAX_TRIANGLES;
use super::{Cause, Format};
use crate::declare::declare_choice;
use crate::limits::MAX_TRIANGLES;

declare_choice! {
    /// A mode of play, from which the `spawnflags` of a `.map` can exclude an entity.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum GameMode {
        /// Single-player or cooperative play at the lowest skill.
        Easy,
        /// Single-player or cooperative play at the middle skill.
        Normal,
        /// Single-player or cooperative play at the highest skills.
        Hard,
        /// Competitive play.
        Deathmatch,
    }
}

/// How to read a file. An option that means nothing for the file's format is an error.
///
/// These are floats so that a scale such as 0.01 is not rounded before it is applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// Metres to one of the file's units. Default: 1/32 for a `.map`, and 1 for the rest.
    pub scale: Option<f64>,
    /// The distance between a heightmap's samples along X and Z. Default: 1, with a warning.
    pub cell_size: Option<[f64; 2]>,
    /// The height of full white, or of a float sample of 1, in a heightmap. Default: 32, with a warning.
    pub max_height: Option<f64>,
    /// The samples in each row of a raw heightmap. Default: it is square.
    pub columns: Option<usize>,
    /// The most triangles to accept from meshes and patches, up to [`MAX_TRIANGLES`]. Default: [`DEFAULT_MAX_TRIANGLES`].
    pub max_triangles: Option<usize>,
    /// The mode whose entities to import from a `.map`. Default: every entity, with a warning if the modes' brushes differ.
    pub game_mode: Option<GameMode>,
    /// Whether every mesh of a glTF collides, even if the file marks its collision geometry. Default: false.
    pub all_meshes: bool,
}

impl Options {
    pub(super) fn validate(&self, format: Format) -> Result<(), Cause> {
        let misplaced = [
            ("scale", self.scale.is_some_and(|scale| scale != 1.0) && format == Format::Baked),
            ("cell_size", self.cell_size.is_some() && !format.is_heightmap()),
            ("max_height", self.max_height.is_some() && !format.is_heightmap()),
            ("columns", self.columns.is_some() && !matches!(format, Format::Raw | Format::RawFloat)),
            ("game_mode", self.game_mode.is_some() && format != Format::Map),
            ("all_meshes", self.all_meshes && format != Format::Gltf),
        ];
        if let Some((option, _)) = misplaced.into_iter().find(|&(_, misplaced)| misplaced) {
            return Err(Cause::MisplacedOption { option, format });
        }
        let [x, z] = [0, 1].map(|axis| ("cell_size", self.cell_size.map(|size| size[axis])));
        let columns = ("columns", self.columns.map(|columns| columns as f64));
        for (option, value) in [("scale", self.scale), ("max_height", self.max_height), x, z, columns] {
            if let Some(value) = value.filter(|value| !(value.is_finite() && *value > 0.0)) {
                return Err(Cause::OptionNotPositive { option, value });
            }
        }
        Ok(())
    }

    pub(super) fn scale_for(&self, format: Format) -> f64 {
        self.scale.unwrap_or(if format == Format::Map { 1.0 / 32.0 } else { 1.0 })
    }

    pub(super) fn triangle_limit(&self) -> usize {
        self.max_triangles.unwrap_or(DEFAULT_MAX_TRIANGLES).min(MAX_TRIANGLES)
    }
}
