//! Parses the JSON, and checks its version and its required extensions.

use super::schema::{Document, Header};
use crate::import::Cause;
use crate::import::error::excerpt;
use crate::import::limits::{MAX_JSON_CONTAINERS, within};

/// The extensions that are read.
const KNOWN_EXTENSIONS: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_implicit_shapes",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_physics_rigid_bodies",
    "OMI_physics_body",
    "OMI_physics_shape",
];
/// An extension whose name contains one of these changes no geometry, so a file may require it too.
const IGNORED_TOPICS: &[&str] = &[
    "_animation",
    "_audio",
    "_image",
    "_interactivity",
    "_light",
    "_material",
    "_node_hoverability",
    "_node_selectability",
    "_node_visibility",
    "_technique",
    "_texture",
    "_xmp",
];

pub fn parse_document(json: &str) -> Result<Document<'_>, Cause> {
    // An empty object is two bytes in the file and a hundred in memory.
    let containers = json.bytes().filter(|byte| matches!(byte, b'{' | b'[')).count();
    within(containers, MAX_JSON_CONTAINERS, "objects and arrays in the JSON")?;
    // Some exporters pad the GLB's chunk with zeros in place of spaces.
    let json = json.trim_end_matches('\0');
    // The header goes first because another version, or an extension, may change what the rest looks like.
    let Header { asset, extensions_required } = serde_json::from_str(json)?;
    if asset.version.split('.').next() != Some("2") {
        return Err(Cause::GltfVersion(excerpt(&asset.version)));
    }
    let harmless =
        |name: &str| KNOWN_EXTENSIONS.contains(&name) || IGNORED_TOPICS.iter().any(|&word| name.contains(word));
    if let Some(name) = extensions_required.iter().find(|name| !harmless(name)) {
        return Err(Cause::UnsupportedExtension(excerpt(name)));
    }
    Ok(serde_json::from_str(json)?)
}
