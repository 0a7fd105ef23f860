//! The corners of a brush, which a map gives only as the planes that bound it.
//!
//! Each pair of planes meets in a line. What the other planes leave of that line is an edge, and its ends are corners.
//! Each corner comes straight from three planes, so no error builds up.

use crate::import::Cause;
use crate::import::limits::Budget;
use crate::import::vector::{Vector, add, cross, dot, length, sub, times};
use alloc::vec::Vec;

/// Directions whose angle has a sine below this are parallel. They would meet far outside the world.
const PARALLEL: f64 = 1e-9;

#[derive(Clone, Copy)]
pub struct Plane {
    /// Of length 1, pointing out of the brush.
    normal: Vector,
    point: Vector,
}

impl Plane {
    /// The plane through three points that run clockwise as seen from outside, or `None` if they are in line.
    pub fn through([a, b, c]: [Vector; 3]) -> Option<Self> {
        let normal = cross(sub(a, b), sub(c, b));
        let length = length(normal);
        (length > 0.0).then(|| Self { normal: normal.map(|component| component / length), point: b })
    }

    fn height(&self, point: Vector) -> f64 {
        dot(self.normal, sub(point, self.point))
    }
}

/// The corners of the space behind all the planes, or none if there is no such space.
///
/// Editors write rotated brushes to a few decimals, so planes that were meant to meet in a point miss it slightly.
/// `tolerance` mends that: a coordinate that close to a whole number becomes it, and corners that close become one.
pub fn corners(planes: &[Plane], tolerance: f64, steps: &mut Budget) -> Result<Vec<Vector>, Cause> {
    if planes.len() < 4 {
        return Err(Cause::OpenBrush);
    }
    let mut corners: Vec<Vector> = Vec::new();
    for (index, first) in planes.iter().enumerate() {
        for second in &planes[..index] {
            for end in edge(first, second, planes, tolerance, steps)?.into_iter().flatten() {
                let end =
                    end.map(|value| if (value - value.round()).abs() <= tolerance { value.round() } else { value });
                steps.spend(corners.len())?;
                if corners.iter().all(|&corner| sub(corner, end).iter().any(|gap| gap.abs() > tolerance)) {
                    corners.push(end);
                }
            }
        }
    }
    Ok(corners)
}

/// The ends of the edge where two of the planes meet, if the brush has one there.
fn edge(
    first: &Plane,
    second: &Plane,
    planes: &[Plane],
    tolerance: f64,
    steps: &mut Budget,
) -> Result<Option<[Vector; 2]>, Cause> {
    let along = cross(first.normal, second.normal);
    let sine = length(along);
    if sine < PARALLEL {
        return steps.spend(1).map(|()| None);
    }
    let along = along.map(|component| component / sine);
    // Within the first plane, this leads straight to the line.
    let across = cross(along, first.normal);
    let origin = sub(first.point, times(across, second.height(first.point) / dot(second.normal, across)));

    let (mut start, mut end) = (f64::NEG_INFINITY, f64::INFINITY);
    for (tested, plane) in planes.iter().enumerate() {
        let (height, climb) = (plane.height(origin), dot(plane.normal, along));
        let parallel = climb.abs() < PARALLEL || core::ptr::eq(plane, first) || core::ptr::eq(plane, second);
        match (parallel, climb > 0.0) {
            (true, _) if height > tolerance => end = f64::NEG_INFINITY,
            (true, _) => {}
            (false, true) => end = end.min(-height / climb),
            (false, false) => start = start.max(-height / climb),
        }
        if start >= end {
            return steps.spend(tested + 1).map(|()| None);
        }
    }
    steps.spend(planes.len())?;
    if start.is_infinite() || end.is_infinite() {
        return Err(Cause::OpenBrush);
    }
    Ok(Some([start, end].map(|distance| add(origin, times(along, distance)))))
}
