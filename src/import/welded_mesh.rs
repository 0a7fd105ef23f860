//! A mesh under construction, whose equal vertices are merged.

use crate::math::Vec3;
use crate::{Shape, ShapeError};
use alloc::vec::Vec;
use core::hash::BuildHasher;
use hashbrown::{DefaultHashBuilder, HashTable};

/// Triangles that share a vertex wherever they share a point, however the file numbered them.
#[derive(Default)]
pub struct WeldedMesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// Indices into `vertices`, by the hash of the point. It is only looked up, so its order reaches nothing.
    indices: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl WeldedMesh {
    pub fn push(&mut self, corners: [Vec3; 3]) {
        let triangle = corners.map(|corner| self.index_of(corner));
        self.triangles.push(triangle);
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    fn index_of(&mut self, point: Vec3) -> u32 {
        let Self { vertices, indices, hasher, .. } = self;
        let vertex = |index: &u32| vertices[*index as usize];
        let entry = indices.entry(
            hasher.hash_one(point),
            |index| vertex(index) == point,
            |index| hasher.hash_one(vertex(index)),
        );
        let add = || {
            vertices.push(point);
            vertices.len() as u32 - 1
        };
        *entry.or_insert_with(add).get()
    }

    pub fn into_arrays(self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        (self.vertices, self.triangles)
    }

    /// `None` if no triangle has an area.
    pub fn into_shape(self) -> Result<Option<Shape>, ShapeError> {
        let (vertices, triangles) = self.into_arrays();
        match Shape::mesh(vertices, triangles) {
            Err(ShapeError::EmptyMesh) => Ok(None),
            shape => shape.map(Some),
        }
    }
}
