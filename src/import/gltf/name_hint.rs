//! The naming conventions by which engines mark a mesh as collision geometry.

/// Unreal's "FBX Static Mesh Pipeline": a convex hull, a box, a sphere and a capsule. Each mesh becomes one hull.
const UNREAL_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];
/// Godot's "Node type customization using name suffixes", and Decentraland's "Colliders".
const SUFFIXES: [(&str, Hint); 7] = [
    ("col", Hint::Mesh),
    ("colonly", Hint::Mesh),
    ("collider", Hint::Mesh),
    ("convcol", Hint::Hull),
    ("convcolonly", Hint::Hull),
    ("rigid", Hint::Hull),
    ("noimp", Hint::NoImport),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Hint {
    /// The triangles collide.
    Mesh,
    /// The convex hull collides.
    Hull,
    /// The node and its descendants are not imported.
    NoImport,
}

/// The hint in `name`, and the name without it.
///
/// As in `_teststr` in Godot's `resource_importer_scene.cpp`, a suffix may be in any letter case, follows `-`, `_` or
/// `$`, and may be followed by the number that an editor gives to a duplicate.
pub fn parse_hint(name: &str) -> Option<(Hint, &str)> {
    if let Some(base) = UNREAL_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix)) {
        return Some((Hint::Hull, base));
    }
    let unnumbered = name.trim_end_matches(|character| matches!(character, '0'..='9' | '.' | '_' | ' '));
    let (base, suffix) = unnumbered.rsplit_once(['-', '_', '$'])?;
    SUFFIXES.iter().find(|(known, _)| suffix.eq_ignore_ascii_case(known)).map(|&(_, hint)| (hint, base))
}
