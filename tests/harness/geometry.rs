//! Distances between points, segments and triangles, by brute force and in any kind of number.
//!
//! Nothing here takes a root, so in rationals it is exact. It shares no code and no method with the crate.

use num_traits::Signed;
use std::array::from_fn;

pub trait Number: Signed + Clone + PartialOrd {}
impl<T: Signed + Clone + PartialOrd> Number for T {}

pub type Point<T = f64> = [T; 3];
pub type Segment<T = f64> = [Point<T>; 2];
pub type Triangle<T = f64> = [Point<T>; 3];

pub fn minus<T: Number>(a: &Point<T>, b: &Point<T>) -> Point<T> {
    from_fn(|axis| a[axis].clone() - b[axis].clone())
}

/// `start + step × count`.
pub fn along<T: Number>(start: &Point<T>, step: &Point<T>, count: T) -> Point<T> {
    from_fn(|axis| start[axis].clone() + step[axis].clone() * count.clone())
}

pub fn dot<T: Number>(a: &Point<T>, b: &Point<T>) -> T {
    a[0].clone() * b[0].clone() + a[1].clone() * b[1].clone() + a[2].clone() * b[2].clone()
}

pub fn cross<T: Number>(a: &Point<T>, b: &Point<T>) -> Point<T> {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i].clone() * b[j].clone() - a[j].clone() * b[i].clone())
}

pub fn length(vector: &Point) -> f64 {
    dot(vector, vector).sqrt()
}

fn lesser<T: Number>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

pub fn sides<T: Number>([a, b, c]: &Triangle<T>) -> [Segment<T>; 3] {
    [[a.clone(), b.clone()], [b.clone(), c.clone()], [c.clone(), a.clone()]]
}

pub fn normal<T: Number>([a, b, c]: &Triangle<T>) -> Point<T> {
    cross(&minus(b, a), &minus(c, a))
}

/// The squared distance, as all of these give.
pub fn point_to_segment<T: Number>(point: &Point<T>, [start, end]: &Segment<T>) -> T {
    let (span, offset) = (minus(end, start), minus(point, start));
    let (reached, whole) = (dot(&offset, &span), dot(&span, &span));
    let rest = match reached {
        _ if reached <= T::zero() => offset,
        _ if reached >= whole => minus(point, end),
        _ => along(&offset, &span, -reached / whole),
    };
    dot(&rest, &rest)
}

/// The nearest pair of points holds an end of one segment, or else is where the two lines are nearest.
pub fn segment_to_segment<T: Number>(one: &Segment<T>, other: &Segment<T>) -> T {
    let ends = [(&one[0], other), (&one[1], other), (&other[0], one), (&other[1], one)];
    let by_ends = ends.map(|(end, segment)| point_to_segment(end, segment)).into_iter().reduce(lesser).unwrap();
    let (span, other_span) = (minus(&one[1], &one[0]), minus(&other[1], &other[0]));
    let across = cross(&span, &other_span);
    let (part, whole) = (dot(&cross(&minus(&other[0], &one[0]), &other_span), &across), dot(&across, &across));
    if part > T::zero() && part < whole {
        lesser(by_ends, point_to_segment(&along(&one[0], &span, part / whole), other))
    } else {
        by_ends
    }
}

/// Whether a point is over or under a triangle, and not over its rim.
fn is_over<T: Number>(point: &Point<T>, triangle: &Triangle<T>, normal: &Point<T>) -> bool {
    sides(triangle).iter().all(|[from, to]| dot(&cross(&minus(to, from), &minus(point, from)), normal) > T::zero())
}

/// Where a segment goes through the inside of a triangle.
pub fn crossing<T: Number>([start, end]: &Segment<T>, triangle: &Triangle<T>) -> Option<Point<T>> {
    let normal = normal(triangle);
    let [from, to] = [start, end].map(|point| dot(&minus(point, &triangle[0]), &normal));
    let crosses = from.clone() * to.clone() < T::zero();
    let point = crosses.then(|| along(start, &minus(end, start), from.clone() / (from - to)))?;
    is_over(&point, triangle, &normal).then_some(point)
}

pub fn segment_to_triangle<T: Number>(segment: &Segment<T>, triangle: &Triangle<T>) -> T {
    if crossing(segment, triangle).is_some() {
        return T::zero();
    }
    let normal = normal(triangle);
    let to_face = segment.iter().filter(|end| is_over(end, triangle, &normal)).map(|end| {
        let height = dot(&minus(end, &triangle[0]), &normal);
        height.clone() * height / dot(&normal, &normal)
    });
    sides(triangle).iter().map(|side| segment_to_segment(segment, side)).chain(to_face).reduce(lesser).unwrap()
}

/// Between two triangles, the nearest pair of points holds a point of a side.
pub fn triangle_to_triangle<T: Number>(one: &Triangle<T>, other: &Triangle<T>) -> T {
    let from_sides = |one, other| sides(one).map(|side| segment_to_triangle(&side, other));
    from_sides(one, other).into_iter().chain(from_sides(other, one)).reduce(lesser).unwrap()
}
