//! Convex polyhedra, stored as face planes and edges.

use super::quickhull::Polygons;
use super::{Edge, FaceIndex};
use crate::math::{Aabb, Direction, I32Vec3, I64Vec3, UNIT};
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::cmp::Reverse;

/// A query tests every face of a hull with no more than this many, which is as fast as a search.
const MAX_UNINDEXED_FACES: usize = 64;
/// Nor is a hull searched if a face has more edges than this, as a cylinder's caps do. A step from it would test them all.
const MAX_INDEXED_FACE_EDGES: usize = 16;

/// A convex polyhedron, relative to the centre of its bounding box.
pub struct Hull {
    /// In descending order of area, because a large face is the most likely to end a query early.
    pub faces: Vec<HullFace>,
    edges: Vec<Edge>,
    /// For each edge, the face on its other side.
    adjacent_faces: Vec<u32>,
    /// The hull as a box, if it is an axis-aligned one.
    pub cuboid: Option<Aabb>,
    /// Present if queries search from face to adjacent face.
    pub face_index: Option<FaceIndex>,
}

pub struct HullFace {
    pub normal: Direction,
    /// The signed distance from the hull's centre to the plane, along `normal`.
    pub distance: i64,
    /// Indices into the hull's edges.
    edges: core::ops::Range<u32>,
}

impl Hull {
    /// `polygons` index `vertices`, which are relative to the centre and span at most `MAX_PIECE_SPAN` on each axis.
    pub(super) fn new(vertices: &[I64Vec3], mut polygons: Polygons) -> Self {
        let area_vector = |polygon: &[usize]| {
            let from_first = |vertex: usize| vertices[vertex] - vertices[polygon[0]];
            let fan = polygon.windows(2).map(|pair| from_first(pair[0]).cross_wide(from_first(pair[1])));
            fan.fold([0; 3], |sum, term| [0, 1, 2].map(|axis| sum[axis] + term[axis]))
        };
        // The order of faces and edges breaks ties in queries, so it must depend only on the vertex positions.
        for polygon in &mut polygons {
            let min_index = (0..polygon.len()).min_by_key(|&index| vertices[polygon[index]]).unwrap_or(0);
            polygon.rotate_left(min_index);
        }
        polygons.sort_by_cached_key(|polygon| {
            let [x, y, z] = area_vector(polygon);
            Reverse((x.abs() + y.abs() + z.abs(), y, x, z))
        });

        let directed_edges = |polygon: &'_ [usize]| -> Vec<(usize, usize)> {
            polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1)).collect()
        };
        let edge_faces: BTreeMap<(usize, usize), u32> = polygons
            .iter()
            .zip(0..)
            .flat_map(|(polygon, face)| directed_edges(polygon).into_iter().map(move |edge| (edge, face)))
            .collect();
        let mut hull =
            Self { faces: Vec::new(), edges: Vec::new(), adjacent_faces: Vec::new(), cuboid: None, face_index: None };
        for polygon in &polygons {
            let normal = Direction::from_wide(area_vector(polygon)).expect("a hull's faces have an area");
            let first_edge = hull.edges.len() as u32;
            for (from, to) in directed_edges(polygon) {
                hull.edges.push(Edge::new(vertices[from], vertices[to], normal));
                hull.adjacent_faces.push(edge_faces[&(to, from)]);
            }
            let distance = normal.project(vertices[polygon[0]]);
            hull.faces.push(HullFace { normal, distance, edges: first_edge..hull.edges.len() as u32 });
        }
        let aabb = Aabb::from_points(hull.edges.iter().map(|edge| edge.start.get()));
        let is_axis_aligned = |edge: &Edge| edge.direction.components().sum_abs() == UNIT;
        if hull.faces.len() == 6 && hull.edges.iter().all(is_axis_aligned) {
            hull.cuboid = Some(aabb);
        }
        if polygons.len() > MAX_UNINDEXED_FACES && polygons.iter().all(|it| it.len() <= MAX_INDEXED_FACE_EDGES) {
            let compute_centre = |polygon: &Vec<usize>| {
                polygon.iter().fold(I64Vec3::ZERO, |sum, &vertex| sum + vertices[vertex]).div_int(polygon.len() as i64)
            };
            hull.face_index =
                Some(FaceIndex::new(&polygons.iter().map(compute_centre).collect::<Vec<_>>(), aabb.size()));
        }
        hull
    }

    #[inline(always)]
    pub fn edges(&self, face: &HullFace) -> &[Edge] {
        &self.edges[face.edges.start as usize..face.edges.end as usize]
    }

    /// The faces that share an edge with `face`, in the order of its edges.
    #[inline]
    pub fn adjacent_faces(&self, face: &HullFace) -> impl Iterator<Item = &HullFace> {
        let indices = &self.adjacent_faces[face.edges.start as usize..face.edges.end as usize];
        indices.iter().map(|&index| &self.faces[index as usize])
    }

    /// Each face that has the vertex at `position`, starting with `face`, and the index of its edge that starts there.
    pub fn find_incident_edges<'a>(
        &'a self,
        face: &'a HullFace,
        position: I32Vec3,
    ) -> impl Iterator<Item = (&'a HullFace, usize)> {
        let find_edge =
            move |face: &'a HullFace| Some((face, self.edges(face).iter().position(|edge| edge.start == position)?));
        core::iter::successors(find_edge(face), move |&(previous, edge_index)| {
            Some(self.adjacent_face(previous, edge_index))
                .filter(|&next| !core::ptr::eq(next, face))
                .and_then(find_edge)
        })
    }

    /// The face that shares the edge `edge_index` of `face`.
    #[inline]
    pub fn adjacent_face(&self, face: &HullFace, edge_index: usize) -> &HullFace {
        &self.faces[self.adjacent_faces[face.edges.start as usize + edge_index] as usize]
    }
}
