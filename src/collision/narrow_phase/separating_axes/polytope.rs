//! The features of triangles, hulls and boxes that the separating axis tests need.

use crate::collision::tolerance::KNIFE_EDGE_COSINE;
use crate::collision::{CuboidGeometry, Segment};
use crate::math::{Direction, I64Vec3};
use crate::shape::{ConvexPrimitive, Edge, Hull, Triangle};

/// The boundary of the half-space `normal · point ≤ distance`.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: Direction,
    pub distance: i64,
}

impl Plane {
    /// The signed distance from the plane to `point`.
    #[inline]
    pub fn compute_height(&self, point: I64Vec3) -> i64 {
        self.normal.project(point) - self.distance
    }
}

/// A convex polygon or polyhedron. Its points and planes are relative to [`Self::origin`].
pub trait Polytope {
    fn origin(&self) -> I64Vec3;

    /// The greatest projection of any vertex onto `normal`.
    fn compute_support(&self, normal: Direction) -> i64;

    /// The signed distance from the surface to `point`.
    fn measure_distance(&self, point: I64Vec3) -> i64;

    fn faces(&self) -> impl Iterator<Item = Plane>;

    /// Planes whose half-spaces intersect in the polytope.
    fn bounding_planes(&self) -> impl Iterator<Item = Plane> {
        self.faces()
    }

    /// The start of each edge, and the offset to its end. An edge may be repeated.
    fn edges(&self) -> impl Iterator<Item = (I64Vec3, I64Vec3)>;

    /// Supporting planes parallel to `axis`, including each that contains an edge.
    fn silhouette_planes(&self, axis: Direction) -> impl Iterator<Item = Plane>;

    /// The two supporting planes that are perpendicular to `axis`.
    fn compute_slab(&self, axis: Direction) -> [Plane; 2] {
        [axis, -axis].map(|normal| Plane { normal, distance: self.compute_support(normal) })
    }
}

fn get_start_and_span(edge: &Edge) -> (I64Vec3, I64Vec3) {
    (edge.start.get(), edge.direction.with_length(edge.length.into()))
}

fn find_max_projection<'a>(edges: impl Iterator<Item = &'a Edge>, normal: Direction) -> i64 {
    edges.map(|edge| normal.project(edge.start.get())).fold(i64::MIN, i64::max)
}

impl Polytope for Triangle {
    fn origin(&self) -> I64Vec3 {
        self.origin
    }

    fn compute_support(&self, normal: Direction) -> i64 {
        find_max_projection(self.edges.iter(), normal)
    }

    fn measure_distance(&self, point: I64Vec3) -> i64 {
        ConvexPrimitive::Triangle(self).separation(&Segment::from_point(self.origin + point)).distance
    }

    fn faces(&self) -> impl Iterator<Item = Plane> {
        [self.normal, -self.normal].into_iter().map(|normal| Plane { normal, distance: 0 })
    }

    fn bounding_planes(&self) -> impl Iterator<Item = Plane> {
        let get_border = |edge: &Edge| Plane { normal: edge.outward, distance: edge.outward.project(edge.start.get()) };
        self.faces().chain(self.edges.iter().map(get_border))
    }

    fn edges(&self) -> impl Iterator<Item = (I64Vec3, I64Vec3)> {
        self.edges.iter().map(get_start_and_span)
    }

    fn silhouette_planes(&self, axis: Direction) -> impl Iterator<Item = Plane> {
        self.edges.iter().filter_map(move |edge| edge.direction.cross(axis)).flat_map(|axis| self.compute_slab(axis))
    }
}

impl Polytope for CuboidGeometry {
    fn origin(&self) -> I64Vec3 {
        self.centre
    }

    fn compute_support(&self, normal: Direction) -> i64 {
        self.compute_extent(normal)
    }

    fn measure_distance(&self, point: I64Vec3) -> i64 {
        self.separation(&Segment::from_point(self.centre + point)).distance
    }

    fn faces(&self) -> impl Iterator<Item = Plane> {
        let slabs = self.axes.into_iter().zip(self.half_extents.to_array());
        slabs.flat_map(|(axis, distance)| [axis, -axis].map(|normal| Plane { normal, distance }))
    }

    fn edges(&self) -> impl Iterator<Item = (I64Vec3, I64Vec3)> {
        let half_extents = self.half_extents.to_array();
        (0..3).flat_map(move |axis| {
            let span = self.axes[axis].with_length(2 * half_extents[axis]);
            [[-1, -1, -1], [-1, -1, 1], [-1, 1, -1], [-1, 1, 1]].map(|mut signs: [i64; 3]| {
                signs.rotate_right(axis);
                (self.combine_axes(self.half_extents.zip(signs.into(), |extent, sign| extent * sign)), span)
            })
        })
    }

    fn silhouette_planes(&self, axis: Direction) -> impl Iterator<Item = Plane> {
        self.axes.into_iter().filter_map(move |edge| edge.cross(axis)).flat_map(|axis| self.compute_slab(axis))
    }
}

/// A hull, and the position of its centre.
pub struct PositionedHull<'a>(pub &'a Hull, pub I64Vec3);

impl PositionedHull<'_> {
    fn iter_edges(&self) -> impl Iterator<Item = &Edge> {
        self.0.faces.iter().flat_map(|face| self.0.edges(face))
    }

    /// The supporting plane through `edge` that is parallel to `axis`, if there is one. `normals` are those of the edge's
    /// own face and of the adjacent one. Of the two copies of an edge, only one gives the plane.
    fn find_silhouette_plane(&self, edge: &Edge, normals: [Direction; 2], axis: Direction) -> Option<Plane> {
        let [front, back] = normals.map(|normal| i128::from(normal.components().dot(axis.components())));
        if front <= 0 || back >= 0 {
            return None;
        }
        if normals[0].cosine(normals[1]) < KNIFE_EDGE_COSINE {
            let normal = edge.direction.cross(axis)?;
            return Some(Plane { normal, distance: self.compute_support(normal) });
        }
        // A positive combination of the two normals is supported by the edge, so no other vertex needs a test.
        let [first, second] = normals.map(|normal| normal.to_bits().map(i128::from));
        let normal = Direction::from_wide([0, 1, 2].map(|index| second[index] * front - first[index] * back))?;
        Some(Plane { normal, distance: normal.project(edge.start.get()) })
    }
}

impl Polytope for PositionedHull<'_> {
    fn origin(&self) -> I64Vec3 {
        self.1
    }

    fn compute_support(&self, normal: Direction) -> i64 {
        find_max_projection(self.iter_edges(), normal)
    }

    fn measure_distance(&self, point: I64Vec3) -> i64 {
        ConvexPrimitive::Hull(self.0, I64Vec3::ZERO).separation(&Segment::from_point(point)).distance
    }

    fn faces(&self) -> impl Iterator<Item = Plane> {
        self.0.faces.iter().map(|face| Plane { normal: face.normal, distance: face.distance })
    }

    fn edges(&self) -> impl Iterator<Item = (I64Vec3, I64Vec3)> {
        self.iter_edges().map(get_start_and_span)
    }

    fn silhouette_planes(&self, axis: Direction) -> impl Iterator<Item = Plane> {
        self.0.faces.iter().flat_map(move |face| {
            self.0.edges(face).iter().enumerate().filter_map(move |(index, edge)| {
                self.find_silhouette_plane(edge, [face.normal, self.0.adjacent_face(face, index).normal], axis)
            })
        })
    }
}
