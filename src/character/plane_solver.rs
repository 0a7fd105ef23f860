//! Projects a displacement or a velocity onto the intersection of a few half-spaces.

use crate::collision::tolerance::{CONTACT_EPSILON, MAX_PLANES, PARALLEL_SINE, VERTICAL_TOLERANCE, max_drift};
use crate::math::{Direction, I64Vec3, METRE, UNIT, divide};

/// The violation that rounding leaves after a projection. It does not count as a violation.
const RESIDUAL: i64 = 1;
/// A longer correction is treated as infeasible, which keeps every product within 64 bits.
const MAX_CORRECTION: i64 = 2048 * METRE;

/// The vectors `v` with `normal · v >= min_projection`.
#[derive(Clone, Copy, Debug)]
struct HalfSpace {
    normal: Direction,
    min_projection: i64,
}

impl HalfSpace {
    #[inline(always)]
    fn measure_violation(&self, vector: I64Vec3) -> i64 {
        self.min_projection - self.normal.project(vector)
    }

    /// The point of the boundary plane that is nearest to `vector`.
    #[inline(always)]
    fn project_onto_boundary(&self, vector: I64Vec3) -> Option<I64Vec3> {
        Some(vector + self.normal.with_length(check_correction(self.measure_violation(vector))?))
    }
}

/// The most recent `MAX_PLANES` half-spaces that a move has hit.
#[derive(Clone, Copy)]
pub struct PlaneSolver {
    /// The extra entry is for [`Self::clip_without_climbing`].
    planes: [HalfSpace; MAX_PLANES + 1],
    len: usize,
}

impl PlaneSolver {
    #[inline(always)]
    pub fn new() -> Self {
        Self { planes: [HalfSpace { normal: Direction::Y, min_projection: 0 }; MAX_PLANES + 1], len: 0 }
    }

    #[inline(always)]
    fn planes(&self) -> &[HalfSpace] {
        &self.planes[..self.len]
    }

    #[inline(always)]
    pub fn plane_count(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Requires `normal · v >= min_projection`. At capacity, the oldest plane is dropped.
    #[inline]
    pub fn push(&mut self, normal: Direction, min_projection: i64) {
        if self.len == MAX_PLANES {
            self.planes.rotate_left(1);
            self.len -= 1;
        }
        self.planes[self.len] = HalfSpace { normal, min_projection };
        self.len += 1;
    }

    /// The feasible vector that is nearest to `target`, or `None` if there is none.
    #[inline(always)]
    pub fn solve(&self, target: I64Vec3) -> Option<I64Vec3> {
        match self.planes() {
            [plane] if plane.measure_violation(target) <= RESIDUAL => Some(target),
            [plane] => plane.project_onto_boundary(target),
            planes => solve(planes, target),
        }
    }

    /// As [`Self::solve`], with zero if there is no solution.
    #[inline(always)]
    pub fn clip(&self, target: I64Vec3) -> I64Vec3 {
        self.solve(target).unwrap_or(I64Vec3::ZERO)
    }

    /// As [`Self::clip`], but no slope converts horizontal motion into height.
    #[inline]
    pub fn clip_without_climbing(&self, target: I64Vec3, up: Direction) -> I64Vec3 {
        let clipped = self.clip(target);
        if !self.planes().iter().any(|plane| plane.normal.cosine(up) > VERTICAL_TOLERANCE) {
            return clipped;
        }
        let rise = up.project(target);
        let clip_vertical_part = || self.clip(up.with_length(rise));
        let max_rise = if rise >= 0 { rise } else { up.project(clip_vertical_part()) };
        if up.project(clipped) <= max_rise + CONTACT_EPSILON {
            return clipped;
        }
        let mut planes = self.planes;
        planes[self.len] = HalfSpace { normal: -up, min_projection: -max_rise - RESIDUAL };
        solve(&planes[..=self.len], target).unwrap_or_else(clip_vertical_part)
    }

    /// Prepares a clipped displacement for a sweep. A negligible one becomes zero, so that rest is exact. Any other is
    /// biased away from the planes that it grazes, so that rounding cannot sink the body into them.
    #[inline]
    pub fn add_separation_bias(&self, displacement: I64Vec3) -> I64Vec3 {
        if displacement.max_abs() <= CONTACT_EPSILON {
            return I64Vec3::ZERO;
        }
        let bias = max_drift(displacement.sum_abs());
        let grazed = self.planes().iter().filter(|plane| plane.normal.project(displacement) < bias);
        grazed.fold(displacement, |biased, plane| biased + plane.normal.with_length(bias))
    }
}

/// Adds the planes one at a time. When one is violated the solution lies on it, which leaves a problem with one dimension
/// fewer (Seidel, "Small-dimensional linear programming and convex hulls made easy", 1991).
fn solve(planes: &[HalfSpace], target: I64Vec3) -> Option<I64Vec3> {
    let mut solution = target;
    for (index, plane) in planes.iter().enumerate() {
        if plane.measure_violation(solution) <= RESIDUAL {
            continue;
        }
        let on_plane = plane.project_onto_boundary(target)?;
        solution = on_plane;
        for (other_index, other) in planes[..index].iter().enumerate() {
            if other.measure_violation(solution) > RESIDUAL
                && let Crease::Point(point) = solve_on_crease(plane, other, on_plane, &planes[..other_index])?
            {
                solution = point;
            }
        }
    }
    Some(solution)
}

#[inline(always)]
fn check_correction(length: i64) -> Option<i64> {
    (length.abs() <= MAX_CORRECTION).then_some(length)
}

enum Crease {
    Point(I64Vec3),
    /// The two planes are parallel to within rounding, and compatible.
    Degenerate,
}

/// The point on the boundaries of `first` and `second` that satisfies `others` and is nearest to `on_first`.
fn solve_on_crease(first: &HalfSpace, second: &HalfSpace, on_first: I64Vec3, others: &[HalfSpace]) -> Option<Crease> {
    let violation = check_correction(second.measure_violation(on_first))?;
    let tangent = second.normal.reject_normalized(first.normal).map(|tangent| (tangent, tangent.cosine(second.normal)));
    let Some((tangent, sine)) = tangent.filter(|&(_, sine)| sine >= PARALLEL_SINE) else {
        let is_compatible = first.normal.cosine(second.normal) > 0 || violation <= CONTACT_EPSILON;
        return is_compatible.then_some(Crease::Degenerate);
    };
    let on_both = on_first + tangent.with_length(check_correction(divide(violation * UNIT, sine))?);
    let crease = Direction::from_components(first.normal.cross_components(tangent));
    let (mut min_distance, mut max_distance) = (-MAX_CORRECTION, MAX_CORRECTION);
    for plane in others {
        let slope = plane.normal.cosine(crease);
        let violation = (plane.measure_violation(on_both) - RESIDUAL).max(-MAX_CORRECTION);
        if slope >= PARALLEL_SINE {
            min_distance = min_distance.max(divide(check_correction(violation)? * UNIT, slope));
        } else if slope <= -PARALLEL_SINE {
            max_distance = max_distance.min(divide(check_correction(violation)? * UNIT, slope));
        } else if violation > CONTACT_EPSILON {
            return None;
        }
    }
    if min_distance > max_distance + CONTACT_EPSILON {
        return None;
    }
    let point = on_both + crease.with_length(max_distance.min(0).max(min_distance));
    (point.max_abs() <= MAX_CORRECTION).then_some(Crease::Point(point))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn metres(x: i64, y: i64, z: i64) -> I64Vec3 {
        I64Vec3::new(x, y, z).mul_int(METRE)
    }

    /// A solver with a plane through the origin for each of `normals`.
    fn build_solver(normals: &[[i64; 3]]) -> PlaneSolver {
        let mut solver = PlaneSolver::new();
        normals.iter().for_each(|&[x, y, z]| solver.push(metres(x, y, z).direction().unwrap(), 0));
        solver
    }

    #[track_caller]
    fn assert_near(actual: I64Vec3, expected: I64Vec3) {
        assert!((actual - expected).max_abs() <= CONTACT_EPSILON, "got {actual:?}, expected {expected:?}");
    }

    #[test]
    fn keeps_a_feasible_target() {
        assert_eq!(build_solver(&[[1, 0, 0], [0, 1, 0]]).solve(metres(1, 2, -3)), Some(metres(1, 2, -3)));
    }

    #[test]
    fn removes_the_component_into_one_plane() {
        assert_eq!(build_solver(&[[1, 0, 0]]).clip(metres(-1, 2, 3)), metres(0, 2, 3));
    }

    #[test]
    fn follows_the_crease_of_two_planes_in_either_order() {
        for normals in [[[1, 0, 2], [1, 0, -2]], [[1, 0, -2], [1, 0, 2]]] {
            assert_near(build_solver(&normals).clip(metres(-3, 5, 1)), metres(0, 5, 0));
        }
    }

    #[test]
    fn releases_a_plane_that_the_solution_leaves() {
        assert_near(build_solver(&[[1, 0, 0], [1, 0, 1]]).clip(metres(-1, 0, -5)), metres(2, 0, -2));
    }

    #[test]
    fn stops_exactly_in_a_corner() {
        let solver = build_solver(&[[1, 1, 0], [-1, 1, 1], [0, 1, -2]]);
        assert_eq!(solver.add_separation_bias(solver.clip(metres(0, -7, 0))), I64Vec3::ZERO);
    }

    #[test]
    fn solves_offset_planes_and_detects_infeasible_ones() {
        let mut solver = PlaneSolver::new();
        solver.push(Direction::X, METRE);
        solver.push(Direction::Y, 2 * METRE);
        assert_eq!(solver.solve(I64Vec3::ZERO), Some(metres(1, 2, 0)));
        solver.push(-Direction::X, 0);
        assert_eq!(solver.solve(I64Vec3::ZERO), None);
    }

    #[test]
    fn a_steep_slope_does_not_turn_horizontal_motion_into_height() {
        let solver = build_solver(&[[-2, 1, 0]]);
        assert!(solver.clip(metres(5, 0, 1)).y > METRE);
        assert_near(solver.clip_without_climbing(metres(5, 0, 1), Direction::Y), metres(0, 0, 1));
    }

    #[test]
    fn the_bias_points_away_from_a_grazed_plane() {
        let solver = build_solver(&[[3, 1, 0]]);
        let biased = solver.add_separation_bias(solver.clip(metres(-1, 0, 1)));
        assert!((1..=2 * max_drift(2 * METRE)).contains(&solver.planes[0].normal.project(biased)));
    }

    #[test]
    fn drops_the_oldest_plane_at_capacity() {
        let mut solver = build_solver(&[[1, 0, 0]]);
        (0..MAX_PLANES).for_each(|_| solver.push(Direction::Y, 0));
        assert_eq!((solver.plane_count(), solver.clip(metres(-1, -1, 0))), (MAX_PLANES, metres(-1, 0, 0)));
    }
}
