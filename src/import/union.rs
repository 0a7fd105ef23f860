//! Merging several shapes into one, so that they move as one collider.

use super::welded_mesh::WeldedMesh;
use crate::math::{Pose, Vec3};
use crate::{Form, Shape};
use alloc::vec::Vec;

/// The union of `members`, which must not be heightfields or compounds, relative to `origin` and unrotated. A round
/// member is replaced by the hull of its tessellation. Each member is freed once it is read, which halves the peak memory.
pub fn compute_union(members: Vec<(Shape, Pose)>, origin: Vec3) -> Form {
    let (mut hulls, mut mesh) = (Vec::new(), WeldedMesh::default());
    for (shape, pose) in members {
        let transform = |point| pose.transform_point(point) - origin;
        match shape.form() {
            Form::Mesh { .. } => shape.for_each_triangle(|corners| mesh.push(corners.map(transform))),
            _ => hulls.push(list_vertices(&shape).into_iter().map(transform).collect()),
        }
    }
    let (vertices, triangles) = mesh.into_arrays();
    match hulls.len() {
        0 => Form::Mesh { vertices, triangles },
        1 if triangles.is_empty() => Form::Hull { points: hulls.remove(0) },
        _ => Form::Compound { hulls, vertices, triangles },
    }
}

/// The distinct vertices of the tessellation of `shape`, sorted.
pub fn list_vertices(shape: &Shape) -> Vec<Vec3> {
    let mut vertices = Vec::new();
    shape.for_each_triangle(|corners| vertices.extend(corners));
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}
