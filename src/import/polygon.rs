//! Cutting a face into triangles.

use super::Cause;
use super::limits::Budget;
use super::vector::{Vector, add, cross, dot, sub};
use crate::math::Vec3;
use alloc::vec::Vec;
use earcut::Earcut;

/// Triangles whose area differs from their outline's by more than this share come from an outline that crosses itself.
const AREA_TOLERANCE: f64 = 1e-6;

/// Keeps its buffers from one face to the next.
#[derive(Default)]
pub struct Triangulator {
    points: Vec<Vector>,
    indices: Vec<usize>,
    earcut: Earcut<f64>,
}

pub struct Triangulation<'a> {
    /// Indices of corners. Triangles with no area may be left out, so there can be fewer than n − 2.
    pub triangles: &'a [[usize; 3]],
    pub crosses_itself: bool,
}

impl Triangulator {
    /// Cuts an outline of three corners or more. It may be concave, bent, or meet itself to reach round a hole.
    pub fn cut(&mut self, corners: &[Vec3], steps: &mut Budget) -> Result<Triangulation<'_>, Cause> {
        let count = corners.len();
        if count == 3 {
            return Ok(Triangulation { triangles: &[[0, 1, 2]], crosses_itself: false });
        }
        self.points.clear();
        self.points.extend(corners.iter().map(|&corner| (corner - corners[0]).to_f64()));
        let fan = || self.points[1..].windows(2).map(|pair| cross(pair[0], pair[1]));
        let normal = fan().fold([0.0; 3], add);
        // An outline with no area on balance has no plane to be cut in.
        let balanced = normal == [0.0; 3];
        let crosses_itself = if balanced || self.is_convex(normal) {
            self.indices.clear();
            self.indices.extend((2..count).flat_map(|corner| [0, corner - 1, corner]));
            balanced && fan().any(|area| area != [0.0; 3])
        } else {
            steps.spend(count * count)?;
            let [right, up] = plane_axes(normal);
            let outline = self.points.iter().map(|&point| [dot(point, right), dot(point, up)]);
            self.earcut.earcut(outline, &[], &mut self.indices);
            let crosses_itself = self.earcut.last_deviation() > AREA_TOLERANCE;
            // A tangle takes many passes.
            steps.spend(if crosses_itself { 16 * count * count } else { 0 })?;
            crosses_itself
        };
        Ok(Triangulation { triangles: self.indices.as_chunks().0, crosses_itself })
    }

    /// Whether it turns one way at every corner, and every triangle of a fan from the first corner faces that way too.
    fn is_convex(&self, normal: Vector) -> bool {
        let point = |index: usize| self.points[index % self.points.len()];
        let turns_left = |a: Vector, b, c| dot(cross(sub(b, a), sub(c, a)), normal) > 0.0;
        (0..self.points.len()).all(|index| turns_left(point(index), point(index + 1), point(index + 2)))
            && (2..self.points.len()).all(|index| turns_left(point(0), point(index - 1), point(index)))
    }
}

/// Two directions across a normal. Cutting needs only that lines stay lines, so their lengths do not matter.
fn plane_axes(normal: Vector) -> [Vector; 2] {
    let [x, y, z] = normal.map(f64::abs);
    let largest = x.max(y).max(z);
    let normal = normal.map(|component| component / largest);
    let right = cross(normal, if x < largest { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] });
    [right, cross(normal, right)]
}
