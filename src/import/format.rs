//! The kinds of level file.

use core::fmt;

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Wavefront `.obj`.
    Obj,
    /// glTF 2.0, as `.gltf` or `.glb`.
    Gltf,
    /// The `.map` of Quake, Quake II, Quake III or Half-Life.
    Map,
    /// A `.png` heightmap.
    Png,
    /// A `.r16` or `.raw` heightmap of little-endian 16-bit samples.
    Raw,
    /// What [`Level::to_bytes`](crate::Level::to_bytes) writes, usually as `.level`.
    Baked,
    /// A `.tif` or `.tiff` heightmap.
    Tiff,
    /// An `.r32` heightmap of little-endian 32-bit floats.
    RawFloat,
}

impl Format {
    /// The format that a file name's extension stands for, in upper or lower case.
    pub fn of_name(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "obj" => Some(Self::Obj),
            "gltf" | "glb" => Some(Self::Gltf),
            "map" => Some(Self::Map),
            "png" => Some(Self::Png),
            "r16" | "raw" => Some(Self::Raw),
            "r32" => Some(Self::RawFloat),
            "tif" | "tiff" => Some(Self::Tiff),
            "level" => Some(Self::Baked),
            _ => None,
        }
    }

    /// Whether it takes the options `cell_size` and `max_height`.
    pub fn is_heightmap(self) -> bool {
        matches!(self, Self::Png | Self::Tiff | Self::Raw | Self::RawFloat)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Obj => "OBJ mesh",
            Self::Gltf => "glTF scene",
            Self::Map => "Quake map",
            Self::Png => "PNG heightmap",
            Self::Raw => "raw heightmap",
            Self::RawFloat => "raw float heightmap",
            Self::Tiff => "TIFF heightmap",
            Self::Baked => "baked level",
        })
    }
}
