//! The most that a level file may hold. They keep a small, hostile file from taking much time or memory.

use super::Cause;

/// The largest file, and the most in all of a glTF's external buffers, in bytes.
pub const MAX_FILE_BYTES: usize = crate::codec::MAX_BYTES;
/// The most triangles, with every instance counted, unless [`Options::max_triangles`](super::Options) says otherwise.
/// However they are arranged, this many load within 1 GB.
pub const DEFAULT_MAX_TRIANGLES: usize = 2_000_000;
/// The most parts, which are named meshes and brushes, the most spawn points, and the most entities.
pub const MAX_PARTS: usize = 1 << 17;
/// The most bytes in all the names of parts, groups, spawn points and entities.
pub const MAX_NAME_BYTES: usize = 1 << 26;
/// The most bytes in all the keys and values of entities, where each key counts 64 bytes more than its length.
pub const MAX_PROPERTY_BYTES: usize = 1 << 26;
/// The most bytes of JSON in the `extras` of one glTF node.
pub const MAX_EXTRAS_BYTES: usize = 1 << 22;
/// The most bytes that all of a glTF's Draco and meshopt data decode to.
pub const MAX_DECODED_BYTES: usize = 1 << 28;
/// The most groups that one OBJ `g` statement names.
pub const MAX_OBJ_GROUPS: usize = 1024;
/// The most TrenchBroom groups and layers around one entity.
pub const MAX_GROUP_DEPTH: usize = 64;
/// The most corners of one OBJ face.
pub const MAX_FACE_CORNERS: usize = 4096;
/// The most faces of one brush.
pub const MAX_BRUSH_FACES: usize = 1280;
/// The most faces of all the brushes in a `.map`, the most control points of all its patches, and the most keys of all its entities.
pub const MAX_MAP_FACES: usize = 1 << 19;
/// The most objects and arrays in a glTF's JSON.
pub const MAX_JSON_CONTAINERS: usize = 1 << 21;
/// The most morph targets that one glTF mesh blends.
pub const MAX_MORPH_TARGETS: usize = 64;
/// The most steps spent on work that grows faster than the file: cutting concave faces, finding the corners of brushes,
/// and reading sparse accessors and morph targets. A step takes a few nanoseconds.
pub const MAX_STEPS: usize = 1 << 29;

pub(super) fn within(count: usize, limit: usize, what: &'static str) -> Result<(), Cause> {
    if count <= limit { Ok(()) } else { Err(Cause::TooMany { what, limit }) }
}

/// A running total with a limit.
pub(super) struct Budget {
    spent: usize,
    limit: usize,
    what: &'static str,
}

impl Budget {
    pub fn new(limit: usize, what: &'static str) -> Self {
        Self { spent: 0, limit, what }
    }

    pub fn remaining(&self) -> usize {
        self.limit.saturating_sub(self.spent)
    }

    pub fn spend(&mut self, amount: usize) -> Result<(), Cause> {
        self.spent = self.spent.saturating_add(amount);
        within(self.spent, self.limit, self.what)
    }
}
