//! Tests whether a body can move rigidly with one collider for a whole tick. If it can, nothing closes on it.
//!
//! A push is a straight move. This path is an arc if the collider rotates, so it stays inside a room that turns over.

use super::cache::Scope;
use super::query::{BodyQuery, QueryFilter};
use super::relative_sweep::{find_mover_after, to_end_pose};
use crate::collision::Segment;
use crate::collision::tolerance::{CULL_MARGIN, MAX_ROTATION_SUBSTEP, MAX_ROTATION_SUBSTEPS};
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{I64Vec3, scale};
use crate::world::KinematicBody;

/// The path of a capsule of which one point is fixed to a collider. The capsule keeps its orientation.
#[derive(Clone, Copy)]
struct RigidPath<'a> {
    segment: Segment,
    /// `None` for a static collider.
    carrier: Option<&'a KinematicBody>,
    /// The point that is fixed to `carrier`, at the start of the tick.
    anchor: I64Vec3,
}

/// The displacement of a body that follows `carrier`, or the static colliders, from `segment`, if that path is clear.
#[cold]
pub fn try_follow(query: &mut BodyQuery, segment: &Segment, carrier: Option<&KinematicBody>) -> Option<I64Vec3> {
    let anchor_count = if carrier.is_some_and(|mover| mover.tilts(segment.axis)) { 2 } else { 1 };
    let paths = [segment.start, segment.end()].map(|anchor| RigidPath { segment: *segment, carrier, anchor });
    let path = paths[..anchor_count].iter().find(|path| path.is_clear(query))?;
    Some(path.sample(1, 1).start - segment.start)
}

fn get_angle_bound(mover: Option<&KinematicBody>) -> i64 {
    mover.map_or(0, KinematicBody::rotation_angle_bound)
}

/// The chords are shorter than those of a push, because no slide corrects them.
fn count_chords(angle: i64) -> i64 {
    (4 * angle / MAX_ROTATION_SUBSTEP + 1).min(MAX_ROTATION_SUBSTEPS)
}

impl RigidPath<'_> {
    /// The segment after `index` of `count` equal parts of the tick.
    fn sample(&self, index: i64, count: i64) -> Segment {
        let Some(carrier) = self.carrier else { return self.segment };
        if index == count {
            return self.segment.translated(carrier.displacement_at(self.anchor));
        }
        let local_anchor = carrier.previous_transform.point_to_local(self.anchor);
        let displacement = carrier.interpolate_transform(index, count).point_to_world(local_anchor) - self.anchor;
        self.segment.translated(displacement.clamp_length(MAX_DISPLACEMENT.to_bits()))
    }

    fn is_clear(&self, query: &mut BodyQuery) -> bool {
        let (radius, count) = (query.parameters.radius, count_chords(get_angle_bound(self.carrier)));
        if query.find_deepest_overlap(&self.sample(1, 1), radius).is_some() || !self.misses(query, None) {
            return false;
        }
        let get_aabb = |index| self.sample(index, count).aabb(radius + CULL_MARGIN);
        let aabb = (1..=count).fold(get_aabb(0), |aabb, index| aabb.union(&get_aabb(index)));
        let mut previous_id = None;
        while let Some(mover) = find_mover_after(query, &aabb, previous_id, |_| true) {
            if !self.misses(query, Some(mover)) {
                return false;
            }
            previous_id = Some(mover.instance.id);
        }
        true
    }

    /// Whether the path misses `obstacle` or, for `None`, the static colliders and the constraints.
    fn misses(&self, query: &mut BodyQuery, obstacle: Option<&KinematicBody>) -> bool {
        let count = count_chords(get_angle_bound(self.carrier) + get_angle_bound(obstacle));
        // A sweep does not rotate the capsule, so its radius allows for the tilt along one chord.
        let (radius, tilt) = (query.parameters.radius, scale(self.segment.length, get_angle_bound(obstacle) / count));
        let parameters = query.parameters.with_clearance((radius - tilt).max(radius / 2));
        let filter = obstacle.map_or(query.filter.static_only(), |mover| QueryFilter {
            scope: Scope::Mover(mover.instance.id),
            constraints: &[],
            ..query.filter
        });
        let mut query = query.with_parameters(&parameters);
        let mut query = query.with_filter(filter);
        let sample = |index| {
            let segment = self.sample(index, count);
            obstacle.map_or(segment, |mover| to_end_pose(mover, &segment, index, count))
        };
        (0..count).all(|index| {
            let start = sample(index);
            let motion = sample(index + 1).start - start.start;
            motion.is_within(2 * MAX_DISPLACEMENT.to_bits()) && query.cast_capsule(&start, motion, None).is_none()
        })
    }
}
