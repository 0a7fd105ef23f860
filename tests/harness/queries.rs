//! Distance, sweep and ray against the reference, within the bounds that docs/determinism.md states.

use super::fuzz_input::{FuzzInput, Range};
use super::geometry::*;
use super::levels::{self, NEAR};
use super::solid::{FloatCapsule, RESOLUTION, Solid};
use surefoot::limits::*;
use surefoot::math::{Direction, Pose, Scalar, Vec3};
use surefoot::{Capsule, Hit, Level, Shape, World};

/// How far out a distance, or the place where a sweep or a ray stops, may be.
pub const DISTANCE_ERROR: f64 = 16.0 * RESOLUTION;
/// How far into something a sweep may go and not hit it, and how much further for each metre that it moves.
/// The first is how deep in a face's plane a capsule may slide, which keeps seams from snagging.
const GRAZE: f64 = 96.0 * RESOLUTION;
const GRAZE_PER_METRE: f64 = 16.0 * RESOLUTION;

/// One collider, and a capsule on the move near it.
#[derive(Clone, Debug)]
pub struct Probe {
    pub shape: Shape,
    pub pose: Pose,
    pub capsule: Capsule,
    pub motion: Vec3,
}

impl Probe {
    pub fn random(fuzz: &mut FuzzInput) -> Self {
        let shape = levels::shape(fuzz);
        let target: Vec3 = [(); 3].map(|()| fuzz.signed(Scalar::ZERO, WORLD_EXTENT)).into();
        let mut pose = levels::pose_through(fuzz, &shape, target);
        pose.position = pose.position.map(|coordinate| coordinate.clamp(-WORLD_EXTENT, WORLD_EXTENT));
        let from = fuzz.vector(NEAR, MAX_DISPLACEMENT * 3);
        let capsule = Capsule {
            position: target + from,
            up: fuzz.direction(),
            radius: fuzz.amount(Range::new([10, 90], MIN_SKIN, MAX_HEIGHT)),
            height: fuzz.amount(Range::new([0, 320], Scalar::ZERO, MAX_HEIGHT * 2)),
        };
        let motion = fuzz.vector(NEAR, MAX_DISPLACEMENT * 3) - from * fuzz.pick(&[0, 1, 2]);
        Self { shape, pose, capsule, motion }
    }

    pub fn level(&self) -> Level {
        let mut builder = Level::builder();
        builder.add(self.shape.clone(), self.pose).unwrap();
        builder.build()
    }

    /// Checks all three queries, and says which of them hit.
    pub fn check(&self) -> [bool; 3] {
        self.check_in(&World::new(&self.level()))
    }

    /// As [`Self::check`], in a `world` whose only obstacle has the probe's shape and pose.
    pub fn check_in(&self, world: &World) -> [bool; 3] {
        let solid = Solid::new(&self.shape);
        [self.check_distance(world, &solid), self.check_sweep(world, &solid), self.check_ray(world, &solid)]
    }

    fn check_distance(&self, world: &World, solid: &Solid) -> bool {
        let (point, reach) = (self.capsule.position, Scalar::from_int(8));
        let nearest = world.closest_point(point, reach).unwrap();
        self.compare_gap(solid, FloatCapsule::point(point), nearest, reach.to_f64());
        let overlap = world.overlaps(&self.capsule).unwrap().first().copied();
        self.compare_gap(solid, self.capsule.into(), overlap, 0.0);
        overlap.is_some()
    }

    fn compare_gap(&self, solid: &Solid, capsule: FloatCapsule, hit: Option<Hit>, reach: f64) {
        let capsule = capsule.to_local(&self.pose);
        let (gap, error) = (solid.gap(&capsule), DISTANCE_ERROR + capsule.lever_error());
        let found = hit.map_or(reach, |hit| hit.distance.to_f64().max(-capsule.radius));
        assert!((found - gap.min(reach)).abs() <= error, "wrong distance: {found}, not {gap}");
        if let Some(hit) = hit.filter(|_| gap + capsule.radius > error) {
            self.check_point(solid, &hit, &capsule, gap + error);
        }
    }

    /// The point of a hit is on the surface, and no further than `gap` from the capsule.
    fn check_point(&self, solid: &Solid, hit: &Hit, capsule: &FloatCapsule, gap: f64) {
        let point = FloatCapsule::point(hit.point).to_local(&self.pose);
        let (off, error) = (solid.gap_to_surface(&point), DISTANCE_ERROR + point.lever_error());
        assert!(off <= error, "the point is off the surface: by {off}");
        assert!(point.gap(capsule) <= gap + error, "the point is not the nearest: {}, not {gap}", point.gap(capsule));
    }

    fn check_sweep(&self, world: &World, solid: &Solid) -> bool {
        let hit = world.sweep(&self.capsule, self.motion).unwrap();
        let (start, whole) = (FloatCapsule::from(self.capsule), length(&self.motion.to_f64()));
        let share = hit.map_or(1.0, |hit| hit.distance.to_f64() / whole.max(RESOLUTION));
        let [from, to] = [start, start.moved(&self.motion.to_f64(), share)].map(|capsule| capsule.to_local(&self.pose));
        if solid.gap(&from) < 0.0 {
            return false;
        }
        let error = DISTANCE_ERROR + from.lever_error().max(to.lever_error());
        let deepest = solid.gap_between(&from, &to);
        assert!(deepest >= -GRAZE - GRAZE_PER_METRE * whole - error, "the sweep went in: by {deepest} in {whole} m");
        if let Some(hit) = hit {
            assert!(solid.gap(&to) <= error, "the sweep stopped short: by {}", solid.gap(&to));
            // A capsule that is thinner than the bound may stop with its segment in the surface, at no one point.
            if solid.gap(&to) + to.radius > error {
                self.check_point(solid, &hit, &to, error);
            }
        }
        hit.is_some()
    }

    fn check_ray(&self, world: &World, solid: &Solid) -> bool {
        let (direction, reach) = (self.motion.direction().unwrap_or(Direction::Y), self.motion.length());
        let hit = world.cast_ray(self.capsule.position, direction, reach).unwrap();
        let (start, distance) =
            (FloatCapsule::point(self.capsule.position), hit.map_or(reach, |hit| hit.distance).to_f64());
        let [from, to] =
            [start, start.moved(&direction.to_f64(), distance)].map(|capsule| capsule.to_local(&self.pose));
        let error = DISTANCE_ERROR + from.lever_error().max(to.lever_error());
        if solid.holds(&from.segment[0]) {
            assert!(distance == 0.0 || solid.gap_to_surface(&from) <= error, "the ray started inside and went on");
            return false;
        }
        let went_in = match solid {
            Solid::Round(_) => solid.gap_between(&from, &to) < -GRAZE - GRAZE_PER_METRE * reach.to_f64() - error,
            Solid::Faceted { triangles, .. } => {
                triangles.iter().any(|triangle| pierces([from.segment[0], to.segment[0]], triangle, error))
            }
        };
        assert!(!went_in, "the ray went in");
        if let Some(hit) = hit {
            self.check_point(solid, &hit, &to, error);
        }
        hit.is_some()
    }
}

/// Whether a segment goes through a triangle by more than an error in either could explain.
fn pierces(segment: Segment, triangle: &Triangle, error: f64) -> bool {
    let normal = normal(triangle);
    crossing(&segment, triangle).is_some()
        && segment.iter().all(|end| dot(&minus(end, &triangle[0]), &normal).abs() > error * length(&normal))
        && sides(triangle).iter().all(|side| segment_to_segment(&segment, side).sqrt() > error)
}
