//! Triangulation of any shape, so that a game can draw its collision geometry.

use super::baked::{Geometry, expect_heightfield};
use super::{CapsuleShape, Form, Hull, Shape};
use crate::math::{Aabb, Angle, Direction, I64Vec3, Vec3, scale};

/// The number of segments around the equator of a sphere or a capsule. A quarter as many run from there to each pole.
const SEGMENT_COUNT: u32 = 32;

impl Shape {
    /// Calls `visit` with each triangle of the surface, in the local frame and anticlockwise from outside.
    ///
    /// They are exactly the collision geometry, except that spheres and capsules are approximated and a heightfield's
    /// walls are omitted.
    pub fn for_each_triangle(&self, mut visit: impl FnMut([Vec3; 3])) {
        let mut emit = |vertices: [I64Vec3; 3]| visit(vertices.map(Vec3::from));
        match (self.geometry(), self.form()) {
            (Geometry::Hull(tiled), _) => {
                // A tiled box is drawn as one box, by moving each vertex to the matching corner of the bounding box.
                let (centre, Aabb { min, max }) = (tiled.tile_centre(0), tiled.aabb());
                let is_cuboid = matches!(self.form(), Form::Cuboid { .. });
                let stretch = |vertex: I64Vec3| {
                    let select_bound = |coordinate: i64, min: i64, max: i64| if coordinate > 0 { max } else { min };
                    I64Vec3::new(
                        select_bound(vertex.x, min.x, max.x),
                        select_bound(vertex.y, min.y, max.y),
                        select_bound(vertex.z, min.z, max.z),
                    )
                };
                tessellate_hull(&tiled.hull, |vertices| {
                    emit(vertices.map(|vertex| if is_cuboid { stretch(vertex) } else { centre + vertex }));
                });
            }
            (Geometry::Capsule(capsule), _) => tessellate_capsule(capsule, emit),
            (geometry, Form::Mesh { vertices, triangles } | Form::Compound { vertices, triangles, .. }) => {
                if let Geometry::Compound(compound) = geometry {
                    for tiled in &compound.hulls {
                        let centre = tiled.tile_centre(0);
                        tessellate_hull(&tiled.hull, |vertices| emit(vertices.map(|vertex| centre + vertex)));
                    }
                }
                triangles.iter().for_each(|indices| emit(indices.map(|index| vertices[index as usize].into())));
            }
            (_, form) => {
                let field = expect_heightfield(form);
                for row in 0..field.rows() {
                    for column in (0..field.columns()).filter(|&column| field.has_cell(column, row)) {
                        (0..2).for_each(|triangle_index| emit(field.triangle_vertices(column, row, triangle_index)));
                    }
                }
            }
        }
    }
}

/// Emits a fan for each face, relative to the hull's centre.
fn tessellate_hull(hull: &Hull, mut emit: impl FnMut([I64Vec3; 3])) {
    for edges in hull.faces.iter().map(|face| hull.edges(face)) {
        edges[1..].windows(2).for_each(|pair| emit([&edges[0], &pair[0], &pair[1]].map(|edge| edge.start.get())));
    }
}

fn tessellate_capsule(capsule: &CapsuleShape, mut emit: impl FnMut([I64Vec3; 3])) {
    let sin_cos =
        |segments: u32| Angle::from_bits(segments.wrapping_mul(u32::MAX / SEGMENT_COUNT + 1)).sin_cos_fractions();
    // There are two equator rings, one for each cap.
    let point = |ring: u32, segment: u32| {
        let is_lower_cap = ring > SEGMENT_COUNT / 4;
        let ((ring_radius, ring_height), (sine, cosine)) = (sin_cos(ring - u32::from(is_lower_cap)), sin_cos(segment));
        let centre = I64Vec3::new(0, if is_lower_cap { -capsule.half_length } else { capsule.half_length }, 0);
        let outward =
            Direction::from_components(I64Vec3::new(scale(ring_radius, cosine), ring_height, scale(ring_radius, sine)));
        centre + outward.with_length_wide(capsule.radius)
    };
    for ring in 0..=SEGMENT_COUNT / 2 {
        for segment in 0..SEGMENT_COUNT {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(ring_offset, segment_offset)| point(ring + ring_offset, segment + segment_offset));
            [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c && c != a).for_each(&mut emit);
        }
    }
}
