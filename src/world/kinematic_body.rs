//! A mover's transforms and bounding boxes for one tick, all derived from its [`MoverPose`].

use super::ColliderInstance;
use crate::collision::tolerance::{CULL_MARGIN, TILT_TOLERANCE};
use crate::level::{ColliderId, Level, Motion, lever};
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{Aabb, Direction, I64Vec3, METRE, Pose, Scalar, Transform, cold_path};
use serde::{Deserialize, Serialize};

/// The minimum number of ticks of constant motion that a mover's padded box covers.
const PADDED_TICKS: i64 = 64;

/// The largest coordinate, relative to its position, of a mover that gets a spin envelope. A larger envelope would pass
/// queries to the narrow phase from outside its input range.
const MAX_ENVELOPE_EXTENT: i64 = 512 * METRE;

/// A mover's pose at the start and at the end of the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoverPose {
    pub before: Pose,
    pub now: Pose,
}

/// A collider that follows a path or commands, and is unaffected by contact.
#[derive(Clone)]
pub struct KinematicBody {
    /// The collider at `pose.now`.
    pub instance: ColliderInstance,
    pub pose: MoverPose,
    /// The transform of `pose.before`.
    pub previous_transform: Transform,
    /// True if the two poses differ.
    pub moved: bool,
    /// Contains the shape at `pose.now`.
    pub aabb: Aabb,
    /// Contains the shape throughout the last tick.
    pub swept: Aabb,
    /// The bounding radius: an upper bound on the distance from the position to any point of the surface.
    pub lever: i64,
    pub is_convex: bool,
    /// For a constant spin, a box relative to the position that contains the shape at every angle.
    spin_envelope: Option<Aabb>,
}

impl KinematicBody {
    /// The mover `id` of `level`, at rest at its initial pose.
    pub(super) fn new(level: &Level, id: ColliderId) -> Self {
        let (instance, collider) = (ColliderInstance::from_level(level, id), &level.colliders()[id.0 as usize]);
        let (shape, origin) = (level.shape_of(instance.shape), instance.transform.origin);
        let tight_aabb = instance.transform.aabb_to_world(shape.aabb());
        let spin_envelope = compute_spin_envelope(&collider.motion, &tight_aabb.translated(-origin));
        let aabb = spin_envelope.map_or(tight_aabb, |envelope| envelope.translated(origin));
        Self {
            instance,
            pose: MoverPose { before: collider.pose, now: collider.pose },
            previous_transform: instance.transform,
            moved: false,
            aabb,
            swept: aabb,
            lever: lever(shape).to_bits(),
            is_convex: shape.is_convex(),
            spin_envelope,
        }
    }

    /// The displacement in the last tick of the body-fixed point that started at `point`, which may be anywhere in the
    /// world. It is clamped to [`MAX_DISPLACEMENT`].
    #[inline(always)]
    pub fn displacement_at(&self, point: I64Vec3) -> I64Vec3 {
        self.compute_displacement(point, &self.previous_transform)
    }

    /// As [`Self::displacement_at`], for the point that ended at `point`.
    pub fn displacement_to(&self, point: I64Vec3) -> I64Vec3 {
        self.compute_displacement(point, &self.instance.transform)
    }

    /// `point` is where `transform`, one of the two poses, puts the body-fixed point.
    #[inline(always)]
    fn compute_displacement(&self, point: I64Vec3, transform: &Transform) -> I64Vec3 {
        let (current, previous) = (&self.instance.transform, &self.previous_transform);
        let mut displacement = current.origin - previous.origin;
        if self.has_rotated() {
            // The round trip through the local frame is inexact. Subtracting `point` would add that error in every
            // tick.
            let local = transform.point_to_local(point);
            displacement = current.point_to_world(local) - previous.point_to_world(local);
        }
        if displacement.is_within(MAX_DISPLACEMENT.to_bits() / 2) {
            return displacement;
        }
        cold_path();
        displacement.clamp_length(MAX_DISPLACEMENT.to_bits())
    }

    /// The transform after `index` of `count` equal parts of the last tick.
    pub fn interpolate_transform(&self, index: i64, count: i64) -> Transform {
        Transform::new(&self.pose.before.lerp(&self.pose.now, Scalar::from_ratio(index, count)))
    }

    #[inline]
    pub fn has_rotated(&self) -> bool {
        self.pose.now.rotation != self.pose.before.rotation
    }

    /// Applies the last tick's rotation to `direction`.
    #[inline(always)]
    pub fn rotate_direction(&self, direction: Direction) -> Direction {
        self.instance.transform.direction_to_world(self.previous_transform.direction_to_local(direction))
    }

    /// Whether the last tick's rotation was about an axis other than `up`. Such a rotation can push the body into a
    /// capsule that it carries, because the capsule stays aligned with `up`.
    #[inline(always)]
    pub fn tilts(&self, up: Direction) -> bool {
        let (current, previous) = (&self.instance.transform, &self.previous_transform);
        let local_up = |transform: &Transform| transform.direction_to_local(up).components();
        let is_pure_yaw = up == Direction::Y && current.preserves_y_axis() && previous.preserves_y_axis();
        !is_pure_yaw && self.has_rotated() && !(local_up(current) - local_up(previous)).is_within(TILT_TOLERANCE)
    }

    /// The angle of the last tick's rotation in 2⁻³⁰ radians, to within a factor of two and without a square root. It
    /// is twice the L1 distance between the quaternions, and is below 2³³.
    #[inline]
    pub fn rotation_angle_bound(&self) -> i64 {
        let (before, now) = (self.pose.before.rotation.to_bits(), self.pose.now.rotation.to_bits());
        let distance =
            |sign: i64| (0..4).map(|index| (i64::from(now[index]) - sign * i64::from(before[index])).abs()).sum();
        2 * i64::min(distance(1), distance(-1))
    }

    /// Updates the transforms and the boxes. If `pose` continues from the current pose, its `before` side is reused.
    #[inline(always)]
    pub(super) fn set_pose(&mut self, level: &Level, pose: &MoverPose) {
        if pose.before != self.pose.now {
            cold_path();
            self.instance.transform = Transform::new(&pose.before);
            self.aabb = self.compute_aabb(level, pose.before.position.into());
        }
        self.previous_transform = self.instance.transform;
        self.pose = *pose;
        self.moved = pose.now != pose.before;
        if !self.moved {
            self.swept = self.aabb;
            return;
        }
        self.instance.transform.origin = pose.now.position.into();
        if pose.now.rotation != pose.before.rotation {
            self.instance.transform.set_rotation(pose.now.rotation);
        }
        let aabb = self.compute_aabb(level, pose.now.position.into());
        self.swept = self.aabb.union(&aabb);
        self.aabb = aabb;
        if self.spin_envelope.is_none() && self.has_rotated() {
            // The sagitta of an arc is less than radius × angle² / 8. The shifts keep the product below 2⁶⁰.
            let angle = (self.rotation_angle_bound() >> 20) + 1;
            self.swept = self.swept.expanded(((self.lever >> 10) * angle * angle) >> 11);
        }
    }

    /// A box that contains `swept` for at least [`PADDED_TICKS`] more ticks of the same motion.
    pub(super) fn compute_padded_aabb(&self) -> Aabb {
        let translation = (self.instance.transform.origin - self.previous_transform.origin).mul_int(PADDED_TICKS);
        let arc_length = ((self.lever >> 10) * (self.rotation_angle_bound() >> 20) * PADDED_TICKS).min(self.lever);
        self.swept.swept(translation).expanded(METRE + if self.spin_envelope.is_some() { 0 } else { arc_length })
    }

    /// `origin` is that of the current transform.
    #[inline(always)]
    fn compute_aabb(&self, level: &Level, origin: I64Vec3) -> Aabb {
        match &self.spin_envelope {
            Some(envelope) => envelope.translated(origin),
            None => self.instance.transform.aabb_to_world(level.shape_of(self.instance.shape).aabb()),
        }
    }
}

/// The bounding box of the circles that the corners of `aabb` trace about the origin, if `motion` is a constant spin.
fn compute_spin_envelope(motion: &Motion, aabb: &Aabb) -> Option<Aabb> {
    let Motion::Constant { spin, .. } = motion else { return None };
    let is_in_range = aabb.min.is_within(MAX_ENVELOPE_EXTENT) && aabb.max.is_within(MAX_ENVELOPE_EXTENT);
    let spin_axis = spin.direction().filter(|_| is_in_range)?;
    let sines =
        I64Vec3::from([Direction::X, Direction::Y, Direction::Z].map(|axis| spin_axis.cross_components(axis).length()));
    let circle_aabb = |corner_index: usize| {
        let coordinate = |axis: usize| [aabb.min, aabb.max][corner_index >> axis & 1].to_array()[axis];
        let corner = I64Vec3::new(coordinate(0), coordinate(1), coordinate(2));
        let radius = corner.reject_from(spin_axis).length();
        Aabb::from_half_extents(spin_axis.with_length(spin_axis.project(corner)), sines.scaled(radius))
            .expanded(CULL_MARGIN + (corner.sum_abs() >> 16))
    };
    (0..8).map(circle_aabb).reduce(|envelope, circle| envelope.union(&circle))
}
