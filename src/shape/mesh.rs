//! Triangle meshes: validated, deduplicated, subdivided and indexed by a BVH.

use super::validation::check_in_world;
use super::{ShapeError, Triangle};
use crate::limits::{MAX_GENERATED_FACES, MAX_PIECE_SPAN, MAX_TRIANGLES};
use crate::math::{Aabb, Bvh, I64Vec3, Vec3};
use alloc::vec::Vec;

/// The numbers of triangles that were removed from a mesh when it was built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CleanUp {
    /// Triangles with zero area.
    pub degenerate: usize,
    /// Triangles with the same vertex positions as an earlier one, in any order.
    pub repeated: usize,
}

pub struct Mesh {
    pub primitives: Vec<Triangle>,
    /// Its items are indices into `primitives`.
    pub bvh: Bvh,
}

impl Mesh {
    /// Removes the degenerate and duplicate entries of `triangles`, and counts them in `clean_up`.
    pub fn new(vertices: &[Vec3], triangles: &mut Vec<[u32; 3]>, clean_up: &mut CleanUp) -> Result<Self, ShapeError> {
        if triangles.len() > MAX_TRIANGLES {
            return Err(ShapeError::TooMany { what: "triangles", limit: MAX_TRIANGLES });
        }
        check_in_world(vertices)?;
        for (triangle, indices) in triangles.iter().enumerate() {
            if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
                return Err(ShapeError::IndexOutOfRange { triangle, index, vertices: vertices.len() });
            }
        }
        // Sorting the vertices makes a primitive independent of its triangle's winding.
        let positions = |indices: &[u32; 3]| {
            let mut positions = indices.map(|index| I64Vec3::from(vertices[index as usize]));
            positions.sort_unstable();
            positions
        };
        let input_count = triangles.len();
        triangles.retain(|indices| has_area(positions(indices)));
        let nondegenerate_count = triangles.len();
        remove_duplicates(triangles, positions);
        *clean_up =
            CleanUp { degenerate: input_count - nondegenerate_count, repeated: nondegenerate_count - triangles.len() };

        let mut primitives = Vec::with_capacity(triangles.len());
        let mut split_count = 0;
        for indices in triangles.iter() {
            subdivide_triangle(positions(indices), &mut primitives, &mut split_count)?;
        }
        if primitives.is_empty() {
            return Err(ShapeError::EmptyMesh);
        }
        primitives.shrink_to_fit();
        let aabb = |primitive: &Triangle| {
            Aabb::from_points(primitive.edges.iter().map(|edge| primitive.origin + edge.start.get()))
        };
        Ok(Self { bvh: Bvh::new(primitives.iter().map(aabb)), primitives })
    }
}

fn has_area([a, b, c]: [I64Vec3; 3]) -> bool {
    (b - a).cross_wide(c - a) != [0; 3]
}

/// Keeps the first of each set of triangles with the same vertex positions, and preserves their order.
fn remove_duplicates(triangles: &mut Vec<[u32; 3]>, positions: impl Fn(&[u32; 3]) -> [I64Vec3; 3]) {
    // Comparing hashes first avoids the vertex look-ups in nearly every comparison.
    let hash_positions = |indices| {
        let values = positions(indices).into_iter().flat_map(I64Vec3::to_array);
        values.fold(0_u64, |hash, value| (hash ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29))
    };
    let mut order: Vec<(u64, usize)> = triangles.iter().map(hash_positions).zip(0..).collect();
    let compare_positions = |a: usize, b: usize| positions(&triangles[a]).cmp(&positions(&triangles[b]));
    order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| compare_positions(a.1, b.1).then(a.1.cmp(&b.1))));
    let mut keep = alloc::vec![true; triangles.len()];
    for pair in order.windows(2) {
        keep[pair[1].1] = pair[0].0 != pair[1].0 || compare_positions(pair[0].1, pair[1].1).is_ne();
    }
    let mut keep = keep.into_iter();
    triangles.retain(|_| keep.next() == Some(true));
}

/// Bisects the widest edge recursively, until every triangle spans at most [`MAX_PIECE_SPAN`] on each axis.
fn subdivide_triangle(
    mut positions: [I64Vec3; 3],
    primitives: &mut Vec<Triangle>,
    split_count: &mut usize,
) -> Result<(), ShapeError> {
    let width = |edge: usize| (positions[(edge + 1) % 3] - positions[edge]).max_abs();
    let widest = (0..3).max_by_key(|&edge| width(edge)).unwrap_or(0);
    if width(widest) <= MAX_PIECE_SPAN.to_bits() {
        primitives.extend(Triangle::new(positions).or_else(|| perturb_collinear(positions)));
        return Ok(());
    }
    *split_count += 1;
    if *split_count > MAX_GENERATED_FACES {
        return Err(ShapeError::TooMany { what: "pieces after splitting huge triangles", limit: MAX_GENERATED_FACES });
    }
    positions.rotate_left(widest);
    let [a, b, c] = positions;
    let midpoint = Aabb::from_points([a, b]).centre();
    subdivide_triangle([a, midpoint, c], primitives, split_count)?;
    subdivide_triangle([midpoint, b, c], primitives, split_count)
}

/// Rounding a midpoint can make part of a sliver collinear. Moving one vertex by a length unit avoids a gap in the
/// mesh.
#[cold]
fn perturb_collinear(positions: [I64Vec3; 3]) -> Option<Triangle> {
    let offsets = [I64Vec3::new(1, 0, 0), I64Vec3::new(0, 1, 0)];
    (0..3).flat_map(|vertex| offsets.map(|offset| (vertex, offset))).find_map(|(vertex, offset)| {
        let mut positions = positions;
        positions[vertex] += offset;
        Triangle::new(positions)
    })
}
