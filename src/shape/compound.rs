//! Several hulls and an optional mesh in one shape, so that they move as one collider.

use super::mesh::Mesh;
use super::tiled_hull::TiledHull;
use super::{CleanUp, ConvexPrimitive, PrimitiveId, ShapeError};
use crate::limits::MAX_COLLIDERS;
use crate::math::{Aabb, Bvh, SweptAabb, Vec3};
use alloc::vec::Vec;

/// A primitive id below `hulls.len()` is an index into `hulls`. The ids of the mesh's primitives follow.
///
/// The traversals take `dyn` callbacks and are never inlined, which keeps them out of the other shapes' queries.
pub struct Compound {
    pub hulls: Vec<TiledHull>,
    /// Its items are indices into `hulls`.
    bvh: Bvh,
    pub mesh: Option<Mesh>,
}

impl Compound {
    /// Reduces each entry of `hulls` to its hull's vertices, and cleans up `triangles` as for a mesh.
    pub fn new(
        hulls: &mut [Vec<Vec3>],
        vertices: &[Vec3],
        triangles: &mut Vec<[u32; 3]>,
        clean_up: &mut CleanUp,
    ) -> Result<Self, ShapeError> {
        if hulls.is_empty() {
            return Err(ShapeError::EmptyCompound);
        }
        if hulls.len() > MAX_COLLIDERS {
            return Err(ShapeError::TooMany { what: "hulls in one compound", limit: MAX_COLLIDERS });
        }
        let hulls: Vec<TiledHull> = hulls.iter_mut().map(TiledHull::from_points).collect::<Result<_, _>>()?;
        let has_mesh = !vertices.is_empty() || !triangles.is_empty();
        let mesh = has_mesh.then(|| Mesh::new(vertices, triangles, clean_up)).transpose()?;
        Ok(Self { bvh: Bvh::new(hulls.iter().map(TiledHull::aabb)), hulls, mesh })
    }

    pub fn aabb(&self) -> Aabb {
        self.mesh.iter().fold(self.bvh.aabb(), |aabb, mesh| aabb.union(&mesh.bvh.aabb()))
    }

    fn get_triangle_id(&self, index: u32) -> PrimitiveId {
        self.hulls.len() as PrimitiveId + PrimitiveId::from(index)
    }

    #[inline(never)]
    pub fn visit_primitives(&self, region: &Aabb, visit: &mut dyn FnMut(PrimitiveId, Aabb)) {
        self.bvh.visit(region, |index, aabb| visit(index.into(), aabb));
        if let Some(mesh) = &self.mesh {
            mesh.bvh.visit(region, |index, aabb| visit(self.get_triangle_id(index), aabb));
        }
    }

    #[inline(never)]
    pub fn cast_primitives(&self, swept: &mut SweptAabb, visit: &mut dyn FnMut(PrimitiveId, &mut SweptAabb)) {
        self.bvh.cast(swept, |index, swept| visit(index.into(), swept));
        if let Some(mesh) = &self.mesh {
            mesh.bvh.cast(swept, |index, swept| visit(self.get_triangle_id(index), swept));
        }
    }

    #[inline]
    pub fn primitive(&self, id: PrimitiveId) -> ConvexPrimitive<'_> {
        match ((id as usize).checked_sub(self.hulls.len()), &self.mesh) {
            (Some(index), Some(mesh)) => ConvexPrimitive::Triangle(&mesh.primitives[index]),
            _ => self.hulls[id as usize].primitive(0),
        }
    }
}
