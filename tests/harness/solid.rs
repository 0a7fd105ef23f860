//! What a shape fills, worked out from its public description alone.

use super::geometry::*;
use std::collections::BTreeMap;
use surefoot::limits::WORLD_EXTENT;
use surefoot::math::{Pose, Rotation, Vec3};
use surefoot::{Capsule, Form, Heightfield, Shape};

/// The resolution of a `Scalar`, in metres.
pub const RESOLUTION: f64 = 1.0 / (1 << 20) as f64;
/// The deepest that a capsule may be in anything without overlapping it. It is less than the thinnest skin.
pub const MAX_PENETRATION: f64 = 128.0 * RESOLUTION;
/// A rotation is good to a few parts in 2³⁰, so a turned collider is placed to this share of the distance from its origin.
const LEVER_ERROR: f64 = 4e-9;
/// Further down than anything in the world can be.
const BOTTOM: f64 = -8e6;

/// Everything within `radius` of a segment.
#[derive(Clone, Copy, Debug)]
pub struct FloatCapsule {
    pub segment: Segment,
    pub radius: f64,
}

impl From<Capsule> for FloatCapsule {
    fn from(Capsule { position, up, radius, height }: Capsule) -> Self {
        let (radius, height) = (radius.to_f64(), height.to_f64());
        let at = |rise| along(&position.to_f64(), &up.to_f64(), rise);
        Self { segment: [at(radius), at(radius.max(height - radius))], radius }
    }
}

impl FloatCapsule {
    pub fn point(point: Vec3) -> Self {
        Self { segment: [point.to_f64(); 2], radius: 0.0 }
    }

    pub fn moved(&self, step: &Point, count: f64) -> Self {
        Self { segment: self.segment.map(|end| along(&end, step, count)), ..*self }
    }

    pub fn gap(&self, other: &Self) -> f64 {
        segment_to_segment(&self.segment, &other.segment).sqrt() - self.radius - other.radius
    }

    /// Transforms the capsule from world space into the frame of `pose`.
    pub fn to_local(self, pose: &Pose) -> Self {
        let transform = |point| rotate(pose.rotation.inverse(), minus(&point, &pose.position.to_f64()));
        Self { segment: self.segment.map(transform), ..self }
    }

    /// Transforms the capsule from the frame of `pose` into world space.
    pub fn to_world(self, pose: &Pose) -> Self {
        let transform = |point| along(&pose.position.to_f64(), &rotate(pose.rotation, point), 1.0);
        Self { segment: self.segment.map(transform), ..self }
    }

    /// True if no part of the capsule reaches the edge of the world.
    pub fn is_inside_world(&self) -> bool {
        self.segment.as_flattened().iter().all(|coordinate| coordinate.abs() + self.radius < WORLD_EXTENT.to_f64())
    }

    /// For a capsule in a collider's frame: how far out the collider may be there, by the rounding of its rotation.
    pub fn lever_error(&self) -> f64 {
        length(&self.segment[0]) * LEVER_ERROR
    }
}

fn rotate(rotation: Rotation, vector: Point) -> Point {
    let [x, y, z, w] = rotation.to_f64();
    let (axis, scale) = ([x, y, z], 2.0 / (x * x + y * y + z * z + w * w));
    along(&vector, &cross(&axis, &along(&cross(&axis, &vector), &vector, w)), scale)
}

pub enum Solid {
    Round(FloatCapsule),
    /// `closed` if the triangles part an inside from an outside, and `filled` if that inside is solid.
    Faceted {
        triangles: Vec<Triangle>,
        closed: bool,
        filled: bool,
        /// The bounding box of each triangle, and of them all.
        triangle_bounds: Vec<Aabb>,
        bounds: Aabb,
    },
}

impl Solid {
    pub fn new(shape: &Shape) -> Self {
        let round = |radius: f64, half: f64| {
            Self::Round(FloatCapsule { segment: [[0.0, -half, 0.0], [0.0, half, 0.0]], radius })
        };
        let corners = match shape.form() {
            Form::Sphere { radius } => return round(radius.to_f64(), 0.0),
            Form::Capsule { radius, height } => return round(radius.to_f64(), height.to_f64() / 2.0 - radius.to_f64()),
            _ => triangles_of(shape),
        };
        let mut triangles: Vec<Triangle> = corners.iter().map(|triangle| triangle.map(Vec3::to_f64)).collect();
        let filled = match shape.form() {
            Form::Heightfield(field) if field.is_solid() => {
                triangles.extend(walls(field));
                true
            }
            form => !matches!(form, Form::Heightfield(_) | Form::Mesh { .. }),
        };
        let triangle_bounds = triangles.iter().map(|triangle| Aabb::enclosing(triangle)).collect();
        let bounds = Aabb::enclosing(triangles.as_flattened());
        Self::Faceted { triangles, closed: filled || is_closed(&corners), filled, triangle_bounds, bounds }
    }

    /// How many times the surface wraps round a point, counted along a ray up from it.
    pub fn winding(&self, point: &Point) -> i32 {
        let triangles = match self {
            Self::Round(round) => return (point_to_segment(point, &round.segment).sqrt() < round.radius).into(),
            Self::Faceted { closed: false, .. } => return 0,
            Self::Faceted { bounds, .. } if bounds.distance_squared(&Aabb::enclosing(&[*point])) > 0.0 => return 0,
            Self::Faceted { triangles, .. } => triangles,
        };
        // Off the grid, so that the ray meets no side.
        let origin = along(point, &[core::f64::consts::PI, 0.0, core::f64::consts::E], RESOLUTION / 64.0);
        let crossings = triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.map(|corner| minus(&corner, &origin));
            let weights = [(b, c), (c, a), (a, b)].map(|(from, to)| from[2] * to[0] - from[0] * to[2]);
            let sign = weights[0].signum();
            let is_above = sign * dot(&weights, &[a[1], b[1], c[1]]) > 0.0;
            if is_above && weights.iter().all(|weight| weight * sign > 0.0) { sign as i32 } else { 0 }
        });
        crossings.sum()
    }

    pub fn holds(&self, point: &Point) -> bool {
        !matches!(self, Self::Faceted { filled: false, .. }) && self.winding(point) != 0
    }

    /// From the surface to the capsule's, from whichever side its segment is on.
    pub fn gap_to_surface(&self, capsule: &FloatCapsule) -> f64 {
        match self {
            Self::Round(round) => (round.gap(capsule) + capsule.radius).abs() - capsule.radius,
            Self::Faceted { .. } => {
                self.find_min_distance(&capsule.segment, |triangle| segment_to_triangle(&capsule.segment, triangle))
                    - capsule.radius
            }
        }
    }

    /// The gap to a capsule. It is minus the radius for a segment that is inside, however deep.
    pub fn gap(&self, capsule: &FloatCapsule) -> f64 {
        match self {
            Self::Round(round) => round.gap(capsule).max(-capsule.radius),
            _ if self.holds(&capsule.segment[0]) => -capsule.radius,
            _ => self.gap_to_surface(capsule),
        }
    }

    /// The least gap on a straight move between two places, for a capsule that starts outside.
    pub fn gap_between(&self, from: &FloatCapsule, to: &FloatCapsule) -> f64 {
        let ([a, b], [c, d]) = (from.segment, to.segment);
        let to_half = |half: Triangle| match self {
            Self::Round(round) => segment_to_triangle(&round.segment, &half).sqrt() - round.radius,
            Self::Faceted { .. } => self.find_min_distance(&half, |triangle| triangle_to_triangle(&half, triangle)),
        };
        // A segment that moves along itself sweeps no area, and such a triangle's normal would be all rounding.
        let flat = |half: Triangle| {
            let longest = sides(&half).into_iter().max_by(|a, b| span(a).total_cmp(&span(b))).unwrap();
            if length(&normal(&half)) < span(&longest) * RESOLUTION / 16.0 {
                [longest[0], longest[1], longest[1]]
            } else {
                half
            }
        };
        to_half(flat([a, b, c])).min(to_half(flat([b, d, c]))) - from.radius
    }

    /// False only if bounding boxes prove that the surface is further than `distance` from the convex hull of `points`.
    pub fn may_be_within(&self, points: &[Point], distance: f64) -> bool {
        let Self::Faceted { triangle_bounds, .. } = self else { return true };
        let query = Aabb::enclosing(points);
        triangle_bounds.iter().any(|bounds| bounds.distance_squared(&query) <= distance * distance)
    }

    /// The least distance from a shape within the convex hull of `points` to any triangle.
    fn find_min_distance(&self, points: &[Point], distance_squared: impl Fn(&Triangle) -> f64) -> f64 {
        let Self::Faceted { triangles, triangle_bounds, .. } = self else { return f64::INFINITY };
        let query = Aabb::enclosing(points);
        let lower_bounds = triangle_bounds.iter().map(|bounds| bounds.distance_squared(&query));
        let mut candidates: Vec<(f64, &Triangle)> = lower_bounds.zip(triangles).collect();
        candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let update = |min: f64, (bound, triangle)| if bound < min { min.min(distance_squared(triangle)) } else { min };
        candidates.into_iter().fold(f64::INFINITY, update).sqrt()
    }
}

pub fn triangles_of(shape: &Shape) -> Vec<[Vec3; 3]> {
    let mut triangles = Vec::new();
    shape.for_each_triangle(|triangle| triangles.push(triangle));
    triangles
}

fn span([start, end]: &Segment) -> f64 {
    length(&minus(end, start))
}

pub struct Aabb {
    min: Point,
    max: Point,
}

impl Aabb {
    fn enclosing(points: &[Point]) -> Self {
        let (mut min, mut max) = ([f64::INFINITY; 3], [f64::NEG_INFINITY; 3]);
        for &[x, y, z] in points {
            min = [min[0].min(x), min[1].min(y), min[2].min(z)];
            max = [max[0].max(x), max[1].max(y), max[2].max(z)];
        }
        Self { min, max }
    }

    fn distance_squared(&self, other: &Self) -> f64 {
        let gap = |axis: usize| (other.min[axis] - self.max[axis]).max(self.min[axis] - other.max[axis]).max(0.0);
        gap(0).powi(2) + gap(1).powi(2) + gap(2).powi(2)
    }
}

/// Whether every side is crossed as often one way as the other.
pub fn is_closed(triangles: &[[Vec3; 3]]) -> bool {
    let mut balance = BTreeMap::new();
    for (from, to) in triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
        *balance.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
    }
    balance.values().all(|&count| count == 0)
}

/// Upright triangles down from each side that has a cell on only one hand.
fn walls(field: &Heightfield) -> Vec<Triangle> {
    let mut walls = Vec::new();
    for (column, row) in (0..field.rows()).flat_map(|row| (0..field.columns()).map(move |column| (column, row))) {
        for (right, back) in [(1, 0), (0, 1)] {
            if field.has_cell(column, row) != field.has_cell(column.wrapping_sub(back), row.wrapping_sub(right)) {
                let top = [(column, row), (column + right, row + back)].map(|(column, row)| field.point(column, row));
                let [a, b] = top.map(|corner| corner.unwrap().to_f64());
                let [c, d] = [a, b].map(|[x, _, z]| [x, BOTTOM, z]);
                walls.extend([[a, b, c], [d, c, b]]);
            }
        }
    }
    walls
}
