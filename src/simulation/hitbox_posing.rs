//! Converts hitboxes from their character's frame to the world frame.

use super::character::Character;
use crate::collision::tolerance::CULL_MARGIN;
use crate::limits::{MAX_HEIGHT, MIN_SKIN};
use crate::math::{Aabb, Angle, Direction, I64Vec3, Pose, Rotation, Scalar, Vec3};
use crate::world::{Hitbox, HitboxAttachment, HitboxShape, PosedHitbox};

/// The limit on a scaled length, which keeps it in the range of the narrow phase.
const MAX_SCALED_LENGTH: Scalar = Scalar::from_bits(2 * MAX_HEIGHT.to_bits());

/// What one character's hitboxes follow.
pub struct HitboxFrame<'a> {
    character: &'a Character,
    /// The character's height divided by its `height` setting.
    height_ratio: Scalar,
}

impl<'a> HitboxFrame<'a> {
    pub fn new(character: &'a Character, height_setting: Scalar) -> Self {
        let height = character.height();
        Self { character, height_ratio: if height == height_setting { Scalar::ONE } else { height / height_setting } }
    }

    /// A box that contains `hitboxes` at any facing, found without posing them. There must be at least one.
    pub fn compute_aabb(&self, hitboxes: &[Hitbox]) -> Aabb {
        // The result bounds a capsule around the character's axis.
        let (mut min_height, mut max_height, mut radius) = (Scalar::MAX, Scalar::MIN, 0);
        for hitbox in hitboxes {
            let (position, extent) = (hitbox.pose.position, hitbox.shape.compute_bounding_radius());
            let (height, lateral_offset, extent) = match hitbox.attachment {
                HitboxAttachment::YawAndHeight if self.height_ratio != Scalar::ONE => {
                    let position = self.scale_position(position);
                    (position.y, Vec3 { y: Scalar::ZERO, ..position }, extent * self.height_ratio.max(Scalar::ONE))
                }
                HitboxAttachment::YawAndHeight | HitboxAttachment::Yaw => {
                    (position.y, Vec3 { y: Scalar::ZERO, ..position }, extent)
                }
                HitboxAttachment::Position => (Scalar::ZERO, position, extent),
            };
            (min_height, max_height) = (min_height.min(height), max_height.max(height));
            radius = radius.max(I64Vec3::from(lateral_offset).sum_abs() + extent.to_bits());
        }
        let (feet, up) = (self.character.body.position, self.character.up());
        let ends = [min_height, max_height].map(|height| feet + up.with_length(height.to_bits()));
        Aabb::from_points(ends).expanded(radius + CULL_MARGIN)
    }

    pub fn pose_hitboxes(self, hitboxes: &'a [Hitbox]) -> impl Iterator<Item = PosedHitbox> {
        let (feet, facing) = (self.character.position(), self.compute_facing_rotation());
        hitboxes.iter().map(move |hitbox| {
            let (shape, position, rotation) = match hitbox.attachment {
                HitboxAttachment::YawAndHeight if self.height_ratio != Scalar::ONE => {
                    (self.scale_shape(hitbox), self.scale_position(hitbox.pose.position), facing)
                }
                HitboxAttachment::YawAndHeight | HitboxAttachment::Yaw => (hitbox.shape, hitbox.pose.position, facing),
                HitboxAttachment::Position => (hitbox.shape, hitbox.pose.position, Rotation::IDENTITY),
            };
            let pose = Pose::new(feet + rotation * position, rotation * hitbox.pose.rotation);
            PosedHitbox { tag: hitbox.tag, shape, pose }
        })
    }

    /// The rotation that takes +Y to the character's up, and −Z to its facing.
    fn compute_facing_rotation(&self) -> Rotation {
        let (up, forward) = (self.character.up(), self.character.forward());
        let tilt = Rotation::from_arc(Direction::Y, up);
        let tilted_forward = tilt * -Direction::Z;
        let sine = up.project(tilted_forward.cross_components(forward));
        let yaw = Angle::from_coordinates(sine, tilted_forward.cosine(forward)) + self.character.input().yaw();
        Rotation::from_axis_angle(up, yaw) * tilt
    }

    fn scale_position(&self, position: Vec3) -> Vec3 {
        Vec3 { y: (position.y * self.height_ratio).clamp(-MAX_SCALED_LENGTH, MAX_SCALED_LENGTH), ..position }
    }

    /// Scales each of the shape's lengths as a vector along its axis is scaled. The rotation is kept.
    fn scale_shape(&self, hitbox: &Hitbox) -> HitboxShape {
        let scale_length = |length: Scalar, axis: Direction| {
            let vector = hitbox.pose.rotation * axis * length;
            Vec3 { y: vector.y * self.height_ratio, ..vector }.length().clamp(MIN_SKIN * 2, MAX_SCALED_LENGTH)
        };
        match hitbox.shape {
            HitboxShape::Sphere { .. } => hitbox.shape,
            HitboxShape::Capsule { radius, height } => {
                HitboxShape::Capsule { radius, height: scale_length(height, Direction::Y) }
            }
            HitboxShape::Cuboid { size: Vec3 { x, y, z } } => {
                let lengths = [(x, Direction::X), (y, Direction::Y), (z, Direction::Z)];
                HitboxShape::Cuboid { size: lengths.map(|(length, axis)| scale_length(length, axis)).into() }
            }
        }
    }
}
