//! Sweeps a body against colliders that move in the same tick, each in that collider's own frame.

use super::cache::Scope;
use super::hit::{HitTarget, SweepHit};
use super::query::{BodyQuery, QueryFilter};
use super::reference_frame::ReferenceFrame;
use crate::collision::tolerance::{
    CONTACT_EPSILON, CULL_MARGIN, MAX_ROTATION_SUBSTEP, MAX_ROTATION_SUBSTEPS, max_drift,
};
use crate::collision::{Impact, Segment};
use crate::level::ColliderId;
use crate::limits::MAX_DISPLACEMENT;
use crate::math::{Aabb, I64Vec3, Scalar, UNIT};
use crate::world::KinematicBody;

/// How many surfaces one chord of a rotating path may slide along.
const MAX_GRAZES: u32 = 4;

/// A hit on the relative path of a body and a collider. Positions are where the collider's end pose puts them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RelativeHit {
    /// The Q30 fraction of the tick at which the two touch.
    time: i64,
    pub hit: SweepHit,
    /// The start of the body's segment when the two touch. The body must end on the outer side of the plane through it.
    pub position: I64Vec3,
    /// The displacement of the collider at the body's start position.
    pub collider_displacement: I64Vec3,
}

/// The first hit of a body that moves from `segment` by `displacement` during the tick. `frame` is the body's.
#[inline(always)]
pub fn find_relative_hit(
    query: &mut BodyQuery,
    segment: &Segment,
    displacement: I64Vec3,
    frame: &ReferenceFrame,
) -> Option<RelativeHit> {
    let (mut first_hit, mut previous_id): (Option<RelativeHit>, _) = (None, None);
    while let Some(mover) = find_next_mover(query, segment, displacement, frame, previous_id) {
        previous_id = Some(mover.instance.id);
        first_hit = first_hit.into_iter().chain(sweep_against_mover(query, segment, displacement, mover)).min();
    }
    // The search for movers has covered the whole path.
    let may_hit_static = query.colliders.may_have_static_primitives() || !query.filter.constraints.is_empty();
    if may_hit_static
        && !displacement.is_zero()
        && let Some(hit) = query.with_scope(Scope::Static).cast_capsule(segment, displacement, None)
    {
        let (time, position) = (hit.impact.fraction, segment.start + displacement * hit.fraction());
        let static_hit = RelativeHit { time, hit, position, collider_displacement: I64Vec3::ZERO };
        first_hit = Some(first_hit.map_or(static_hit, |first_hit| first_hit.min(static_hit)));
    }
    first_hit
}

/// The blocking mover with the least id above `previous_id` that is near the body's path and moves relative to it.
#[inline(always)]
pub fn find_next_mover<'a>(
    query: &mut BodyQuery<'a>,
    segment: &Segment,
    displacement: I64Vec3,
    frame: &ReferenceFrame,
    previous_id: Option<ColliderId>,
) -> Option<&'a KinematicBody> {
    let aabb = segment.aabb(query.parameters.clearance + CULL_MARGIN).swept(displacement);
    let (up, filter) = (*query.up, query.filter);
    let moves_with_body = |mover: &KinematicBody| match frame.carrier == Some(mover.instance.id) {
        true => displacement == frame.displacement && !mover.tilts(up),
        false => !mover.has_rotated() && displacement == mover.displacement_at(segment.start),
    };
    find_mover_after(query, &aabb, previous_id, |mover| !moves_with_body(mover) && filter.is_blocked_by(mover))
}

/// The mover with the least id above `previous_id` whose swept box overlaps `aabb` and that passes `predicate`.
#[inline(always)]
pub fn find_mover_after<'a>(
    query: &mut BodyQuery<'a>,
    aabb: &Aabb,
    previous_id: Option<ColliderId>,
    predicate: impl Fn(&KinematicBody) -> bool,
) -> Option<&'a KinematicBody> {
    let mut next: Option<&KinematicBody> = None;
    query.colliders.visit_movers(aabb, |mover| {
        let id = mover.instance.id;
        if Some(id) > previous_id && next.is_none_or(|next| id < next.instance.id) && predicate(mover) {
            next = Some(mover);
        }
    });
    next
}

/// Moves `segment` rigidly with `mover`, from `index` of `count` equal parts of the tick to the end of the tick.
pub fn to_end_pose(mover: &KinematicBody, segment: &Segment, index: i64, count: i64) -> Segment {
    let (local, end) = (segment.to_local(&mover.interpolate_transform(index, count)), &mover.instance.transform);
    Segment::new(end.point_to_world(local.start), end.direction_to_world(local.axis), local.length)
}

/// As [`find_relative_hit`], for one mover. The arc that a rotation makes of the path is split into chords.
#[inline(never)]
pub fn sweep_against_mover(
    query: &mut BodyQuery,
    segment: &Segment,
    displacement: I64Vec3,
    mover: &KinematicBody,
) -> Option<RelativeHit> {
    let (start, end, id) = (segment.start, segment.start + displacement, mover.instance.id);
    let query = &mut query.with_filter(QueryFilter { scope: Scope::Mover(id), constraints: &[], ..query.filter });
    let collider_displacement = mover.displacement_at(start);
    let mut moving = Segment { start: start + collider_displacement, ..*segment };
    let tilts = mover.tilts(*query.up);
    if tilts && query.find_deepest_overlap(&moving, query.parameters.radius / 2).is_some() {
        // The capsule has not tilted with the mover, so only its lower cap is known to start on the correct side.
        moving = Segment::new(moving.start, *query.up, 0);
    }
    let chord_count = (mover.rotation_angle_bound() / MAX_ROTATION_SUBSTEP + 1).min(MAX_ROTATION_SUBSTEPS);
    for index in 1..=chord_count {
        let chord_end = if index == chord_count {
            end
        } else {
            let displaced = segment.translated(displacement.scaled_wide(UNIT * index / chord_count));
            to_end_pose(mover, &displaced, index, chord_count).start
        };
        let mut motion = (chord_end - moving.start).clamp_length(2 * MAX_DISPLACEMENT.to_bits() - 1);
        for graze_count in 0.. {
            let Some(hit) = query.cast_capsule(&moving, motion, None) else { break };
            let (normal, position) = (hit.normal(), moving.start + motion * hit.fraction());
            if chord_count == 1 || graze_count == MAX_GRAZES || normal.dot((end - position).into()) < Scalar::ZERO {
                let time = ((index - 1) * UNIT + hit.impact.fraction) / chord_count;
                // A tilt may have moved the surface into the capsule, which must then end further out.
                let position = position - normal.with_length(if tilts { hit.impact.gap.min(0) } else { 0 });
                return Some(RelativeHit { time, hit, position, collider_displacement });
            }
            // The arc grazes a surface that the body ends in front of, so the path slides along it.
            let remaining = motion * hit.fraction().complement();
            moving.start = position;
            motion = remaining.reject_from(normal) + normal.with_length(2 * max_drift(remaining.sum_abs()));
        }
        moving.start += motion;
    }
    // A sweep translates the capsule, so it misses what the rotation itself does to it.
    let (hit, depth) = mover.has_rotated().then(|| find_end_overlap(query, &segment.translated(displacement)))??;
    Some(RelativeHit { time: UNIT, hit, position: end + hit.normal().with_length(depth), collider_displacement })
}

/// The surface that a rotation has moved into the capsule at `segment`, and how far along its normal the capsule must
/// move to leave it. The lower cap is on the correct side of every surface.
fn find_end_overlap(query: &mut BodyQuery, segment: &Segment) -> Option<(SweepHit, i64)> {
    let clearance = query.parameters.clearance;
    let (overlap, id) = query.find_deepest_overlap(segment, clearance)?;
    // The shortest way off a thin surface that cuts the segment may lead to its far side.
    if overlap.distance <= CONTACT_EPSILON
        && let Some(hit) = query.cast_sphere(segment.start, clearance, segment.span)
    {
        return Some((hit, -hit.normal().project(segment.span * hit.fraction().complement())));
    }
    let depth = (clearance - overlap.distance).min(MAX_DISPLACEMENT.to_bits());
    let sweep = query.make_sweep(*segment, I64Vec3::ZERO, None);
    Some((SweepHit::new(Impact::new(UNIT, -depth, overlap), HitTarget::Collider(id), &sweep, query.up), depth))
}
