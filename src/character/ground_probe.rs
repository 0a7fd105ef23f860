//! Finds the ground that supports a body. Heights are measured from the start of the body's segment.

use super::body::{Flags, Ground, GroundState};
use super::hit::{HitCollector, HitTarget, SweepHit};
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::plane_solver::PlaneSolver;
use super::query::{BodyQuery, cast_in_spans};
use super::step_up::find_step_top;
use crate::collision::Segment;
use crate::collision::tolerance::{
    HEIGHT_TOLERANCE, HOLD_SLOPE_COSINE, MAX_BEVELS, MAX_CAST_LENGTH, SHORT_GROUND_PROBE, SLOP, VERTICAL_TOLERANCE,
};
use crate::math::{Direction, Fraction, I64Vec3, UNIT, UpAxis, divide, scale};
use crate::world::Obstacle;

/// The parameters of [`probe_ground`].
#[derive(Clone, Copy)]
pub struct GroundProbe {
    /// How far the body may move down.
    pub max_distance: i64,
    /// A contact below this height is out of reach.
    pub min_contact_height: i64,
    /// The tallest step whose edge may support the body.
    pub max_perch_height: i64,
    /// True directly after a step-up, when an edge is known to have a walkable top.
    pub follows_step_up: bool,
    /// What the current substep requested, and what it has moved so far. They limit sliding past a steep face.
    pub requested_displacement: I64Vec3,
    pub completed_displacement: I64Vec3,
}

/// Ground that a body can be placed on.
#[derive(Clone, Copy)]
pub struct GroundHit {
    /// The start of the body's segment when it stands there.
    pub position: I64Vec3,
    pub ground: Ground,
    pub hit: SweepHit,
    /// True if the body is wedged between different obstacles, of which `ground` names only one.
    pub has_other_support: bool,
}

/// Why a probe found no support.
#[derive(Clone, Copy)]
pub enum NoGround {
    OutOfReach,
    /// The first surface below is too steep.
    AboveSteepFace,
    /// The body touches a face that it will slide down.
    OnSteepFace(Ground),
}

/// Selects the first hit, unless a walkable one is within `SLOP` of it. At a seam, rounding decides which of two hits
/// comes first, and that must not decide whether the body stands.
struct GroundCollector {
    steep: Option<SweepHit>,
    walkable: Option<SweepHit>,
    up: UpAxis,
    min_walkable_cosine: i64,
    sweep_length: i64,
}

impl GroundCollector {
    /// `SLOP` as a Q30 fraction of the sweep.
    #[inline(always)]
    fn tie_window(&self) -> i64 {
        SLOP * UNIT / self.sweep_length.max(1)
    }

    #[inline(always)]
    fn into_hit(self) -> Option<SweepHit> {
        match (self.steep, self.walkable) {
            (Some(steep), Some(mut walkable))
                if walkable.impact.fraction <= steep.impact.fraction + self.tie_window() =>
            {
                walkable.impact.fraction = walkable.impact.fraction.min(steep.impact.fraction);
                Some(walkable)
            }
            (None, walkable) => walkable,
            (steep, _) => steep,
        }
    }
}

impl HitCollector for GroundCollector {
    #[inline(always)]
    fn max_fraction(&self) -> i64 {
        let steep_limit = self.steep.as_ref().map_or(UNIT, |steep| steep.impact.fraction + self.tie_window());
        self.walkable.max_fraction().min(steep_limit)
    }

    #[inline(always)]
    fn add(&mut self, hit: SweepHit) {
        let is_walkable = self.up.project(hit.normal().components()) >= self.min_walkable_cosine;
        (if is_walkable { &mut self.walkable } else { &mut self.steep }).add(hit);
    }
}

#[inline(never)]
fn cast_down(query: &mut BodyQuery, segment: &Segment, motion: I64Vec3) -> Option<SweepHit> {
    let (up, min_walkable_cosine) = (query.up, query.parameters.min_walkable_cosine);
    cast_in_spans(motion, |offset, span| {
        let mut collector =
            GroundCollector { steep: None, walkable: None, up, min_walkable_cosine, sweep_length: span.max_abs() };
        query.collect_hits(&query.make_sweep(segment.translated(offset), span, None), &mut collector);
        collector.into_hit()
    })
}

/// Finds the ground below `segment`.
#[inline]
pub fn probe_ground(query: &mut BodyQuery, segment: &Segment, probe: &GroundProbe) -> Result<GroundHit, NoGround> {
    let mut motion = query.up.with_length(-probe.max_distance.min(SHORT_GROUND_PROBE));
    let mut hit = cast_down(query, segment, motion);
    if hit.is_none() && probe.max_distance > SHORT_GROUND_PROBE {
        motion = query.up.with_length(-probe.max_distance);
        hit = cast_down(query, segment, motion);
    }
    let hit = hit.ok_or(NoGround::OutOfReach)?;
    let obstacle = hit.obstacle().ok_or(NoGround::OutOfReach)?;
    if query.height_above(segment.start, hit.impact.point) < probe.min_contact_height {
        return Err(NoGround::OutOfReach);
    }
    let is_touching = hit.fraction() == Fraction::ZERO;
    let position = if is_touching { segment.start } else { segment.start + motion * hit.fraction() };
    let ground = hit.to_ground(GroundState::Standing, obstacle);
    let ground_hit = GroundHit { position, ground, hit, has_other_support: false };
    if query.is_walkable(ground.normal) {
        return Ok(ground_hit);
    }
    resolve_steep_hit(query, segment, &ground_hit, probe).ok_or(match is_touching {
        true => NoGround::OnSteepFace(Ground { state: GroundState::Sliding, ..ground }),
        false => NoGround::AboveSteepFace,
    })
}

/// Moves the body to `ground_hit`, records the contact, and returns the ground.
#[inline(always)]
pub fn snap_to_ground(up: UpAxis, state: &mut MoveState, result: &mut MoveResult, ground_hit: &GroundHit) -> Ground {
    if ground_hit.position != state.position() {
        result.report.snap_height += up.project(ground_hit.position - state.position());
        state.segment.start = ground_hit.position;
    }
    if ground_hit.has_other_support {
        // Nothing else would wake the body when that support moves away.
        state.mark_unchecked();
    }
    result.add_hit(&ground_hit.hit, Flags::DOWN, 0);
    ground_hit.ground
}

/// Finds ground within `max_distance` for a body that is not grounded.
pub fn probe_for_landing(query: &mut BodyQuery, segment: &Segment, max_distance: i64) -> Option<GroundHit> {
    let probe = GroundProbe {
        max_distance,
        min_contact_height: -query.parameters.clearance - max_distance - HEIGHT_TOLERANCE,
        max_perch_height: query.parameters.step_height,
        follows_step_up: false,
        requested_displacement: I64Vec3::ZERO,
        completed_displacement: I64Vec3::ZERO,
    };
    probe_ground(query, segment, &probe).ok()
}

/// A steep contact supports the body if it is wedged there, or if the contact is the edge of a step. Otherwise the body
/// may slide past it to ground nearby.
#[inline(never)]
fn resolve_steep_hit(
    query: &mut BodyQuery,
    segment: &Segment,
    steep: &GroundHit,
    probe: &GroundProbe,
) -> Option<GroundHit> {
    let origin = segment.start;
    let contact_height = query.height_above(origin, steep.hit.impact.point);
    let with_state = |state| GroundHit { ground: Ground { state, ..steep.ground }, ..*steep };
    let min_height = probe.min_contact_height.min(contact_height - probe.max_perch_height - HEIGHT_TOLERANCE);
    if let Some(base) = trace_down_steep_faces(query, segment, steep, min_height) {
        let (slip, base_height) = (base.position - steep.position, query.height_above(origin, base.hit.impact.point));
        if slip.max_abs() <= HEIGHT_TOLERANCE {
            return Some(GroundHit { position: steep.position, ..base });
        }
        let top_height = match probe.follows_step_up {
            true => Some(contact_height),
            false => find_step_top(query, origin, steep.position, &steep.hit, contact_height + probe.max_perch_height)
                .map(|top| top.min_height),
        };
        if top_height.is_some_and(|height| height - base_height <= probe.max_perch_height + HEIGHT_TOLERANCE) {
            return Some(with_state(GroundState::Perched));
        }
        // The slip counts as part of the substep, and may lengthen it by a quarter.
        let unused_distance =
            probe.requested_displacement.length() * 5 / 4 - query.up.reject(probe.completed_displacement).length();
        let max_slip = unused_distance.max(0) + query.parameters.skin;
        if base_height >= probe.min_contact_height && query.up.reject(slip).length() <= max_slip {
            return Some(base);
        }
    }
    (!probe.follows_step_up && can_hold(query, &steep.hit)).then(|| with_state(GroundState::Holding))
}

/// Whether `SteepSlopes::Hold` keeps the body on the face of `hit`.
pub fn can_hold(query: &BodyQuery, hit: &SweepHit) -> bool {
    query.parameters.holds_steep_slopes
        && matches!(hit.target, HitTarget::Collider(_))
        && query.up_cosine(hit.normal()) >= HOLD_SLOPE_COSINE
}

/// The direction in which two or more `planes` together resist a fall, if it is walkable.
pub fn find_wedge_normal(query: &BodyQuery, planes: &PlaneSolver) -> Option<Direction> {
    if planes.plane_count() < 2 {
        return None;
    }
    let up = query.up.components();
    (planes.clip(-up) + up).direction().filter(|&normal| query.is_walkable(normal))
}

/// Follows steep contacts down from `steep` to the first support whose contact is at `min_height` or above.
fn trace_down_steep_faces(
    query: &mut BodyQuery,
    segment: &Segment,
    steep: &GroundHit,
    min_height: i64,
) -> Option<GroundHit> {
    let origin = segment.start;
    let GroundHit { mut position, mut hit, ground, mut has_other_support } = *steep;
    let mut support = rank_support(query, ground.obstacle, hit.normal());
    let mut planes = PlaneSolver::new();
    planes.push(hit.normal(), 0);
    for _ in 0..MAX_BEVELS {
        let depth = query.height_above(origin, position) - min_height;
        let (downhill, sine) = planes.clip(-query.up.components()).normalize_and_length()?;
        if depth <= 0 || sine <= VERTICAL_TOLERANCE {
            return None;
        }
        let full_length = divide(depth * UNIT, sine).min(8 * depth).min(MAX_CAST_LENGTH);
        let is_on_single_edge = hit.impact.on_edge && planes.plane_count() == 1;
        let length = if is_on_single_edge { full_length.min(compute_edge_run(query, &hit, sine)) } else { full_length };
        let motion = planes.add_separation_bias(downhill.with_length(length));
        let Some(next_hit) = cast_down(query, &Segment { start: position, ..*segment }, motion) else {
            if length == full_length {
                return None;
            }
            position += motion;
            planes.clear();
            continue;
        };
        (hit, position) = (next_hit, position + motion * next_hit.fraction());
        planes.push(hit.normal(), 0);
        support = support.max(rank_support(query, hit.obstacle()?, hit.normal()));
        has_other_support |= hit.obstacle() != Some(ground.obstacle);
        let mut obstacle = support.3;
        let contact_height = query.height_above(origin, hit.impact.point);
        let (state, normal) = if query.is_walkable(hit.normal()) {
            (obstacle, has_other_support) = (hit.obstacle()?, false);
            (GroundState::Standing, hit.normal())
        } else if let Some(normal) = find_wedge_normal(query, &planes) {
            (GroundState::Standing, normal)
        } else if hit.impact.on_edge && find_step_top(query, origin, position, &hit, contact_height).is_some() {
            (GroundState::Perched, hit.normal())
        } else {
            continue;
        };
        let ground = Ground { state, normal, obstacle, is_on_edge: hit.impact.on_edge };
        return (contact_height >= min_height).then_some(GroundHit { position, ground, hit, has_other_support });
    }
    None
}

/// How far the body must move along the tangent at an edge `hit` before it can fall straight past the edge. `sine` is
/// that of the angle between the hit's normal and up.
fn compute_edge_run(query: &BodyQuery, hit: &SweepHit, sine: i64) -> i64 {
    let overhang = scale(query.parameters.clearance, UNIT - sine) + HEIGHT_TOLERANCE;
    divide(overhang * UNIT, query.up_cosine(hit.normal()).max(VERTICAL_TOLERANCE))
}

/// Of the obstacles that wedge a body, the greatest by this key is its ground: a character, which may leave at any time,
/// or else the flattest contact. Whether a collider moves plays no part, since that depends on the frame.
fn rank_support(query: &BodyQuery, obstacle: Obstacle, normal: Direction) -> (bool, i64, Direction, Obstacle) {
    (obstacle.character().is_some(), query.up_cosine(normal) / VERTICAL_TOLERANCE, normal, obstacle)
}
