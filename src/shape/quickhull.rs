//! The exact convex hull of integer points.
//!
//! This is Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Every test is an exact 128-bit determinant, so there are no
//! tolerances, and duplicate or coplanar points need no special handling.

use super::ShapeError;
use crate::limits::MAX_HULL_CORNERS;
use crate::math::I64Vec3;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

/// The faces of a hull, each a convex polygon of indices into the points, anticlockwise from outside.
pub type Polygons = Vec<Vec<usize>>;

struct Facet {
    vertices: [usize; 3],
    normal: [i128; 3],
    /// The conflict list: points above this facet that are not yet inside the hull.
    outside_points: Vec<usize>,
    is_active: bool,
}

struct HullBuilder<'a> {
    points: &'a [I64Vec3],
    facets: Vec<Facet>,
    /// The facet to the left of each directed edge.
    edge_facets: BTreeMap<(usize, usize), usize>,
}

/// The hull of `points`, which span at most 2³¹ on each axis, so that every determinant is below 2⁹⁷.
pub fn compute_convex_hull(points: &[I64Vec3]) -> Result<Polygons, ShapeError> {
    let [a, b, c, d] = find_initial_tetrahedron(points).ok_or(ShapeError::FlatHull)?;
    let mut builder = HullBuilder { points, facets: Vec::new(), edge_facets: BTreeMap::new() };
    builder.add_facets([[a, b, c], [b, a, d], [c, b, d], [a, c, d]].into_iter(), 0..points.len());
    // Processing facets in order of creation refines the hull evenly, so few vertices later become interior.
    let (mut next, mut added_count) = (0, 4);
    while let Some(facet) = builder.facets.get(next) {
        if let Some(&apex) = facet.outside_points.iter().max_by_key(|&&point| builder.height(facet, point)) {
            added_count += 1;
            if added_count > 4 * MAX_HULL_CORNERS {
                return Err(TOO_MANY_VERTICES);
            }
            builder.add_point(apex, next);
        }
        next += 1;
    }
    Ok(builder.merge_coplanar())
}

pub const TOO_MANY_VERTICES: ShapeError = ShapeError::TooMany { what: "corners on the hull", limit: MAX_HULL_CORNERS };

fn compute_normal(points: &[I64Vec3], [a, b, c]: [usize; 3]) -> [i128; 3] {
    (points[b] - points[a]).cross_wide(points[c] - points[a])
}

fn dot(normal: [i128; 3], offset: I64Vec3) -> i128 {
    normal.into_iter().zip(offset.to_array()).map(|(a, b)| a * i128::from(b)).sum()
}

/// Four points that enclose a volume, with the last below the plane of the first three.
fn find_initial_tetrahedron(points: &[I64Vec3]) -> Option<[usize; 4]> {
    let farthest = |distance: &dyn Fn(usize) -> i128| (0..points.len()).max_by_key(|&point| distance(point));
    let a = (0..points.len()).min_by_key(|&point| points[point])?;
    let b = farthest(&|point| (points[point] - points[a]).sum_abs().into())?;
    let c = farthest(&|point| compute_normal(points, [a, b, point]).iter().map(|component| component.abs()).sum())?;
    let height = |point: usize| dot(compute_normal(points, [a, b, c]), points[point] - points[a]);
    let d = farthest(&|point| height(point).abs())?;
    (height(d) != 0).then_some(if height(d) < 0 { [a, b, c, d] } else { [a, c, b, d] })
}

fn directed_edges([a, b, c]: [usize; 3]) -> [(usize, usize); 3] {
    [(a, b), (b, c), (c, a)]
}

impl HullBuilder<'_> {
    /// The signed distance from the plane of `facet` to `point`, times twice the facet's area.
    fn height(&self, facet: &Facet, point: usize) -> i128 {
        dot(facet.normal, self.points[point] - self.points[facet.vertices[0]])
    }

    /// Adds a facet for each of `triples`, and assigns each of `points` to the first new facet that it is above.
    fn add_facets(&mut self, triples: impl Iterator<Item = [usize; 3]>, points: impl IntoIterator<Item = usize>) {
        let first = self.facets.len();
        for vertices in triples {
            self.edge_facets.extend(directed_edges(vertices).map(|edge| (edge, self.facets.len())));
            let normal = compute_normal(self.points, vertices);
            self.facets.push(Facet { vertices, normal, outside_points: Vec::new(), is_active: true });
        }
        for point in points {
            if let Some(facet) = (first..self.facets.len()).find(|&facet| self.height(&self.facets[facet], point) > 0) {
                self.facets[facet].outside_points.push(point);
            }
        }
    }

    /// Removes the connected set of facets that contains `seed` and satisfies `predicate`. Returns its directed
    /// boundary edges, and the points of its conflict lists.
    fn remove_patch(
        &mut self,
        seed: usize,
        predicate: impl Fn(&Self, &Facet) -> bool,
    ) -> (Vec<(usize, usize)>, Vec<usize>) {
        let (mut boundary, mut unassigned, mut stack) = (Vec::new(), Vec::new(), alloc::vec![seed]);
        self.facets[seed].is_active = false;
        while let Some(facet) = stack.pop() {
            unassigned.extend(core::mem::take(&mut self.facets[facet].outside_points));
            for (from, to) in directed_edges(self.facets[facet].vertices) {
                let neighbour = self.edge_facets[&(to, from)];
                if !predicate(self, &self.facets[neighbour]) {
                    boundary.push((from, to));
                } else if core::mem::take(&mut self.facets[neighbour].is_active) {
                    stack.push(neighbour);
                }
            }
        }
        (boundary, unassigned)
    }

    fn add_point(&mut self, apex: usize, visible_facet: usize) {
        let (horizon, unassigned) = self.remove_patch(visible_facet, |builder, facet| builder.height(facet, apex) > 0);
        self.add_facets(horizon.into_iter().map(|(from, to)| [from, to, apex]), unassigned);
    }

    /// Merges the facets of each plane into one polygon, and omits collinear vertices.
    fn merge_coplanar(mut self) -> Polygons {
        let mut polygons = Vec::new();
        for seed in 0..self.facets.len() {
            if !self.facets[seed].is_active {
                continue;
            }
            let (boundary, _) = self.remove_patch(seed, |builder, facet| {
                facet.vertices.iter().all(|&vertex| builder.height(&builder.facets[seed], vertex) == 0)
            });
            let successors: BTreeMap<usize, usize> = boundary.iter().copied().collect();
            let ring: Vec<usize> =
                core::iter::successors(Some(boundary[0].0), |vertex| successors.get(vertex).copied())
                    .take(boundary.len())
                    .collect();
            let vertex_at = |index: usize| ring[index % ring.len()];
            let is_corner = |&index: &usize| {
                compute_normal(self.points, [vertex_at(index - 1), vertex_at(index), vertex_at(index + 1)]) != [0; 3]
            };
            polygons.push((1..=ring.len()).filter(is_corner).map(vertex_at).collect());
        }
        polygons
    }
}
