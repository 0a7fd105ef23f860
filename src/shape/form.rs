//! The source description of a shape.

use super::Heightfield;
use crate::math::{Scalar, Vec3};
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

/// The exact description of a shape, in its local frame and in metres. This is what is stored and fingerprinted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// A box, centred on the origin.
    Cuboid {
        /// The full edge lengths.
        size: Vec3,
    },
    /// A sphere, centred on the origin.
    Sphere {
        /// The radius.
        radius: Scalar,
    },
    /// A capsule along Y, centred on the origin.
    Capsule {
        /// The radius of the cylinder and of both caps.
        radius: Scalar,
        /// The total height, caps included.
        height: Scalar,
    },
    /// A cylinder along Y, centred on the origin. It collides as a prism of 16 to 256 sides, which is within 2 mm of
    /// the cylinder up to a radius of 26 m.
    Cylinder {
        /// The radius.
        radius: Scalar,
        /// The total height.
        height: Scalar,
    },
    /// The convex hull of some points. A built shape keeps only the hull's vertices, sorted.
    Hull {
        /// The points.
        points: Vec<Vec3>,
    },
    /// Two-sided triangles. A built shape has no degenerate or duplicate triangles.
    Mesh {
        /// The vertex positions.
        vertices: Vec<Vec3>,
        /// Indices into `vertices`.
        triangles: Vec<[u32; 3]>,
    },
    /// A grid of heights.
    Heightfield(Heightfield),
    /// The union of convex hulls and an optional mesh, such as the brushes of one door. The members may overlap.
    Compound {
        /// The points of each hull, as in [`Form::Hull`]. There is at least one hull.
        hulls: Vec<Vec<Vec3>>,
        /// The mesh's vertex positions. It is empty if there is no mesh.
        vertices: Vec<Vec3>,
        /// Indices into `vertices`, as in [`Form::Mesh`].
        triangles: Vec<[u32; 3]>,
    },
}

impl Form {
    /// The number of hulls that the form lists by their points.
    pub(crate) fn hull_count(&self) -> usize {
        match self {
            Self::Hull { .. } => 1,
            Self::Compound { hulls, .. } => hulls.len(),
            _ => 0,
        }
    }

    /// The number of triangles that the form lists by their vertices.
    pub(crate) fn triangle_count(&self) -> usize {
        match self {
            Self::Mesh { triangles, .. } | Self::Compound { triangles, .. } => triangles.len(),
            _ => 0,
        }
    }
}
