//! Box queries, and queries against hitboxes, compared with a floating-point reference.
//!
//! The reference uses no separating axis. It clips triangles by the box's planes, and searches for the closest point of a
//! sphere or a capsule.

use crate::for_seeds;
use crate::harness::fuzz_input::{FuzzInput, Range};
use crate::harness::geometry::{Point, along, cross, dot, length, minus};
use crate::harness::queries::{DISTANCE_ERROR, Probe};
use crate::harness::solid::{FloatCapsule, RESOLUTION, Solid};
use surefoot::limits::{MAX_HEIGHT, MIN_SKIN};
use surefoot::math::{Bounds, Direction, Pose, Rotation, Scalar, Vec3};
use surefoot::{
    Capsule, CharacterId, Form, Hit, HitboxShape, Level, Occupant, Occupants, OrientedBox, PosedHitbox, Shape, World,
};

/// The depth that a query may ignore, and the further depth for each metre of a sweep.
const IGNORED_DEPTH: f64 = 96.0 * RESOLUTION;
const IGNORED_DEPTH_PER_METRE: f64 = 16.0 * RESOLUTION;
/// How far a contact point may be from the box.
const POINT_ERROR: f64 = 160.0 * RESOLUTION;
const SIZE_RANGE: Range = Range::new([10, 300], Scalar::from_bits(2 * MIN_SKIN.to_bits()), MAX_HEIGHT);

/// A box in an obstacle's frame.
#[derive(Clone, Copy)]
struct FloatBox {
    centre: Point,
    axes: [Point; 3],
    half_extents: [f64; 3],
}

/// Converts `vector` from the world's axes to those of `frame`.
fn rotate_to_local(vector: Point, frame: &Pose) -> Point {
    FloatCapsule { segment: [vector; 2], radius: 0.0 }.to_local(&Pose::new(Vec3::ZERO, frame.rotation)).segment[0]
}

/// The minimum of a convex `function` on `0..=1`, by ternary search.
fn minimize(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..60 {
        let (left, right) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
        if function(left) < function(right) { high = right } else { low = left }
    }
    function(low)
}

/// The part of `polygon` where `get_height` is not positive.
fn clip_polygon(polygon: &[Point], get_height: impl Fn(&Point) -> f64) -> Vec<Point> {
    let mut clipped = Vec::new();
    for (start, end) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start_height, end_height) = (get_height(start), get_height(end));
        clipped.extend((start_height <= 0.0).then_some(*start));
        if (start_height <= 0.0) != (end_height <= 0.0) {
            clipped.push(along(start, &minus(end, start), start_height / (start_height - end_height)));
        }
    }
    clipped
}

impl FloatBox {
    fn new(OrientedBox { pose, size }: &OrientedBox, frame: &Pose) -> Self {
        let inverse = Pose::new(Vec3::ZERO, pose.rotation.inverse());
        let get_axis = |axis: Direction| rotate_to_local(rotate_to_local(axis.to_f64(), &inverse), frame);
        Self {
            centre: FloatCapsule::point(pose.position).to_local(frame).segment[0],
            axes: [Direction::X, Direction::Y, Direction::Z].map(get_axis),
            half_extents: size.to_f64().map(|length| length / 2.0),
        }
    }

    fn translated(self, offset: &Point, factor: f64) -> Self {
        Self { centre: along(&self.centre, offset, factor), ..self }
    }

    fn measure_distance(&self, point: &Point) -> f64 {
        let offset = minus(point, &self.centre);
        length(&[0, 1, 2].map(|axis| (dot(&offset, &self.axes[axis]).abs() - self.half_extents[axis]).max(0.0)))
    }

    /// Whether the box, with each face moved outwards by `margin`, intersects `solid` anywhere along `motion`.
    fn intersects(&self, solid: &Solid, motion: &Point, margin: f64) -> bool {
        let resized = Self { half_extents: self.half_extents.map(|extent| extent + margin), ..*self };
        if resized.half_extents.iter().any(|&extent| extent <= 0.0) {
            return false;
        }
        match solid {
            Solid::Round(FloatCapsule { segment: [start, end], radius }) => {
                let measure_at = |fraction: f64| {
                    let moved = resized.translated(motion, fraction);
                    minimize(|parameter| moved.measure_distance(&along(start, &minus(end, start), parameter)))
                };
                *radius > if length(motion) == 0.0 { measure_at(0.0) } else { minimize(measure_at) }
            }
            Solid::Faceted { triangles, .. } => {
                let planes = resized.translated(motion, 0.5).list_swept_planes(motion);
                let clip = |polygon: Vec<Point>, (normal, distance): &(Point, f64)| {
                    clip_polygon(&polygon, |point| dot(point, normal) - distance)
                };
                solid.holds(&self.centre)
                    || triangles.iter().any(|triangle| !planes.iter().fold(triangle.to_vec(), clip).is_empty())
            }
        }
    }

    /// The faces of the volume that the box sweeps from `-motion / 2` to `motion / 2`.
    fn list_swept_planes(&self, motion: &Point) -> Vec<(Point, f64)> {
        let normals = self.axes.into_iter().chain(self.axes.map(|axis| cross(&axis, motion)));
        let make_plane = |normal: Point| {
            let extent: f64 = (0..3).map(|axis| dot(&self.axes[axis], &normal).abs() * self.half_extents[axis]).sum();
            (normal, dot(&self.centre, &normal) + extent + dot(motion, &normal).abs() / 2.0)
        };
        normals.flat_map(|normal| [normal, normal.map(|component| -component)]).map(make_plane).collect()
    }
}

/// One obstacle, and a box that moves near it.
struct BoxCase {
    solid: Solid,
    is_convex: bool,
    frame: Pose,
    oriented_box: OrientedBox,
    motion: Vec3,
}

impl BoxCase {
    fn generate(fuzz: &mut FuzzInput, probe: &Probe) -> Self {
        // Parallel faces and edges are the degenerate cases.
        let rotation = if fuzz.one_in(3) { probe.pose.rotation } else { fuzz.rotation() };
        let size = [(); 3].map(|()| fuzz.amount(SIZE_RANGE)).into();
        Self {
            solid: Solid::new(&probe.shape),
            is_convex: !matches!(probe.shape.form(), Form::Mesh { .. } | Form::Heightfield(_) | Form::Compound { .. })
                && probe.shape.bounds().size().max_abs() < Scalar::from_int(2000),
            frame: probe.pose,
            oriented_box: OrientedBox { pose: Pose::new(probe.capsule.position, rotation), size },
            motion: probe.motion,
        }
    }

    fn get_box_and_error(&self) -> (FloatBox, f64) {
        let lever_error = FloatCapsule::point(self.oriented_box.pose.position).to_local(&self.frame).lever_error();
        (FloatBox::new(&self.oriented_box, &self.frame), DISTANCE_ERROR + lever_error)
    }

    /// Returns whether the box overlaps the obstacle.
    fn check_overlap(&self, world: &World) -> bool {
        let (float_box, error) = self.get_box_and_error();
        let Some(hit) = world.overlaps_box(&self.oriented_box).unwrap().first().copied() else {
            assert!(!float_box.intersects(&self.solid, &[0.0; 3], -IGNORED_DEPTH - error), "an overlap was missed");
            return false;
        };
        assert!(float_box.intersects(&self.solid, &[0.0; 3], error), "a separate box was reported: {hit:?}");
        if self.is_convex {
            let (normal, depth) = (rotate_to_local(hit.normal.to_f64(), &self.frame), -hit.distance.to_f64());
            let (separated, error) = (float_box.translated(&normal, depth), error + depth * 1e-8);
            assert!(!separated.intersects(&self.solid, &[0.0; 3], -2.0 * error), "too shallow: {hit:?}");
            self.check_point(&hit, &separated, error);
            for direction in float_box.axes.into_iter().chain([normal, [0.0, 1.0, 0.0], [0.6, 0.0, 0.8]]) {
                let is_still_inside = |sign: f64| {
                    float_box.translated(&direction, sign * depth).intersects(&self.solid, &[0.0; 3], error)
                };
                assert!(is_still_inside(1.0) && is_still_inside(-1.0), "too deep: {hit:?}");
            }
        }
        true
    }

    /// Returns whether the box starts clear and hits the obstacle.
    fn check_sweep(&self, world: &World) -> bool {
        let ((start, error), motion) = (self.get_box_and_error(), rotate_to_local(self.motion.to_f64(), &self.frame));
        let hit = world.sweep_box(&self.oriented_box, self.motion).unwrap();
        if start.intersects(&self.solid, &[0.0; 3], 0.0) {
            return false;
        }
        let fraction = hit.map_or(1.0, |hit| hit.distance.to_f64() / length(&motion).max(RESOLUTION));
        let ignored_depth = IGNORED_DEPTH + IGNORED_DEPTH_PER_METRE * length(&motion) + error;
        let travel = motion.map(|component| component * fraction);
        assert!(!start.intersects(&self.solid, &travel, -ignored_depth), "the sweep went in: {hit:?}");
        let Some(hit) = hit else { return false };
        let (end, error) = (start.translated(&motion, fraction), error + length(&travel) * 1e-8);
        assert!(end.intersects(&self.solid, &[0.0; 3], error), "the sweep stopped short: {hit:?}");
        assert!(hit.normal.dot(self.motion) <= Scalar::ZERO, "the normal is along the motion: {hit:?}");
        self.check_point(&hit, &end, error);
        true
    }

    fn check_point(&self, hit: &Hit, touching_box: &FloatBox, error: f64) {
        let point = FloatCapsule::point(hit.point).to_local(&self.frame);
        let (to_box, to_surface) =
            (touching_box.measure_distance(&point.segment[0]), self.solid.gap_to_surface(&point));
        assert!(
            to_box.max(to_surface) <= POINT_ERROR + error,
            "the point is off by {to_box} and {to_surface}: {hit:?}"
        );
    }
}

#[test]
fn box_overlaps_agree_with_the_reference_on_every_shape() {
    let percentage = for_seeds(1500, |mut fuzz| {
        let probe = Probe::random(&mut fuzz);
        BoxCase::generate(&mut fuzz, &probe).check_overlap(&World::new(&probe.level()))
    });
    assert!(percentage >= 15, "only {percentage}% overlapped");
}

#[test]
fn box_sweeps_agree_with_the_reference_on_every_shape() {
    let percentage = for_seeds(1500, |mut fuzz| {
        let probe = Probe::random(&mut fuzz);
        BoxCase::generate(&mut fuzz, &probe).check_sweep(&World::new(&probe.level()))
    });
    assert!(percentage >= 10, "only {percentage}% hit");
}

/// A character whose only part is one hitbox.
struct SingleHitbox(PosedHitbox);

impl Occupants for SingleHitbox {
    fn for_each(&self, visit: &mut dyn FnMut(Occupant)) {
        visit(Occupant { id: CharacterId(0), capsule: Capsule::sphere(self.0.pose.position, Scalar::ONE), layers: 1 });
    }

    fn get_hitbox_bounds(&self, _: CharacterId) -> Option<Bounds> {
        Some(Bounds { min: Vec3::splat(Scalar::MIN), max: Vec3::splat(Scalar::MAX) })
    }

    fn for_each_hitbox(&self, _: CharacterId, visit: &mut dyn FnMut(PosedHitbox)) {
        visit(self.0);
    }
}

/// A hitbox, and a probe whose shape and pose are the same as the hitbox's.
fn generate_hitbox_probe(fuzz: &mut FuzzInput) -> (SingleHitbox, Probe) {
    let probe = Probe::random(fuzz);
    let size @ Vec3 { x, y, .. } = [(); 3].map(|()| fuzz.amount(SIZE_RANGE)).into();
    let (radius, height) = (x / 2, x + y);
    let (hitbox_shape, shape) = match fuzz.below(4) {
        0 => (HitboxShape::Sphere { radius }, Shape::sphere(radius)),
        1 => (HitboxShape::Capsule { radius, height }, Shape::capsule(radius, height)),
        _ => (HitboxShape::Cuboid { size }, Shape::cuboid(size)),
    };
    let position = probe.capsule.position + probe.motion / 2 + fuzz.vector(Scalar::ONE, MAX_HEIGHT);
    let rotation = if fuzz.one_in(3) { Rotation::from_arc(Direction::Y, probe.capsule.up) } else { fuzz.rotation() };
    let pose = Pose::new(position, rotation);
    (SingleHitbox(PosedHitbox { tag: 7, shape: hitbox_shape, pose }), Probe { shape: shape.unwrap(), pose, ..probe })
}

#[test]
fn every_query_agrees_with_the_reference_on_hitboxes() {
    let level = Level::builder().build();
    let percentage = for_seeds(500, |mut fuzz| {
        let (hitbox, probe) = generate_hitbox_probe(&mut fuzz);
        let (world, case) = (World::new(&level).with_occupants(&hitbox), BoxCase::generate(&mut fuzz, &probe));
        probe.check_in(&world);
        case.check_overlap(&world) | case.check_sweep(&world)
    });
    assert!(percentage >= 40, "only {percentage}% hit");
}
