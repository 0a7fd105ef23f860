//! A built hull against its points, in exact integers.

use super::solid::{is_closed, triangles_of};
use surefoot::math::Vec3;
use surefoot::{Form, Shape, ShapeError};

/// Six times the volume of a tetrahedron, which is positive if `point` is above the triangle. Exact within 2 km.
fn height([a, b, c]: [Vec3; 3], point: Vec3) -> i128 {
    let [u, v, w] = [b, c, point].map(|corner| (corner - a).to_bits().map(i128::from));
    u[0] * (v[1] * w[2] - v[2] * w[1]) + u[1] * (v[2] * w[0] - v[0] * w[2]) + u[2] * (v[0] * w[1] - v[1] * w[0])
}

/// The hull is closed, holds every point and has no corner of its own, whatever the order of the points.
/// Gives whether they had a hull.
pub fn check_hull(points: &[Vec3]) -> bool {
    let hull = match Shape::hull(points.to_vec()) {
        Ok(hull) => hull,
        Err(ShapeError::FlatHull) => {
            let pairs = || points.iter().flat_map(|&b| points.iter().map(move |&c| [points[0], b, c]));
            assert!(
                pairs().all(|base| points.iter().all(|&point| height(base, point) == 0)),
                "a solid was called flat"
            );
            return false;
        }
        Err(_) => return false,
    };
    let triangles = triangles_of(&hull);
    assert!(triangles.len() >= 4 && is_closed(&triangles), "the hull is open");
    for &triangle in &triangles {
        assert!(triangle.iter().all(|corner| points.contains(corner)), "a corner is none of the points");
        assert!(points.iter().all(|&point| height(triangle, point) <= 0), "a point is outside the hull");
        assert!(points.iter().any(|&point| height(triangle, point) < 0), "a face has no area");
    }
    let Form::Hull { points: corners } = hull.form() else { panic!("a hull changed its kind") };
    for same in [points.iter().rev().copied().collect(), corners.clone()] {
        let other = Shape::hull(same).unwrap();
        assert!(other == hull && triangles_of(&other) == triangles, "the hull depends on more than its corners");
    }
    true
}
