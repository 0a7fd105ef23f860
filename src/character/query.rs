//! The collision queries that the solver makes for one body.

use super::body::{Body, PenetrationState};
use super::cache::{CachedWorld, CollisionCache, Scope};
use super::constraint::ConstraintPlane;
use super::hit::{HitCollector, HitTarget, SweepHit};
use super::parameters::BodyParameters;
use super::reference_frame::ReferenceFrame;
use crate::collision::tolerance::{
    CULL_MARGIN, HEIGHT_TOLERANCE, MAX_SWEEP_LENGTH, ONE_WAY_COSINE, PENETRATION_TOLERANCE, VERTICAL_TOLERANCE,
};
use crate::collision::{Impact, InitialOverlapPolicy, Segment, Separation, Sweep};
use crate::level::ColliderId;
use crate::math::{Direction, I64Vec3, UNIT, UpAxis};
use crate::world::{ColliderInstance, KinematicBody, Obstacle, World};

/// What blocks a body.
#[derive(Clone, Copy)]
pub struct QueryFilter<'a> {
    pub scope: Scope,
    /// Planes that block the capsule in addition to the colliders.
    pub constraints: &'a [ConstraintPlane],
    /// True if the body is at least its skin away from every surface. Otherwise it may slide along one that is nearer.
    pub is_clear: bool,
    /// True while the body drops through one-way surfaces.
    pub ignores_one_way: bool,
    /// True to pass through whatever the capsule itself, not only its skin, is in at the start of a sweep.
    pub ignores_initial_overlaps: bool,
    /// True if the side of a one-way collider blocks the capsule where it may be a step.
    pub steps_onto_one_way: bool,
    /// If set, only the movers that are at rest in this frame block.
    pub blocking_frame: Option<&'a ReferenceFrame>,
}

impl<'a> QueryFilter<'a> {
    /// Every solid collider, and `constraints`.
    #[inline(always)]
    pub fn new(body: &Body, constraints: &'a [ConstraintPlane]) -> Self {
        let is_clear = body.penetration == PenetrationState::Clear;
        Self {
            scope: Scope::All,
            constraints,
            is_clear,
            ignores_one_way: false,
            ignores_initial_overlaps: false,
            steps_onto_one_way: false,
            blocking_frame: None,
        }
    }

    pub fn static_only(self) -> Self {
        Self { scope: Scope::Static, ..self }
    }

    #[inline(always)]
    pub fn is_blocked_by(&self, mover: &KinematicBody) -> bool {
        self.scope != Scope::Static && self.blocking_frame.is_none_or(|frame| frame.includes(mover))
    }
}

/// A world, as one body collides with it. Queries change only the cache; another filter makes another `BodyQuery`.
pub struct BodyQuery<'a> {
    pub colliders: CachedWorld<'a>,
    pub parameters: &'a BodyParameters,
    pub up: UpAxis,
    pub filter: QueryFilter<'a>,
}

impl<'a> BodyQuery<'a> {
    #[inline(always)]
    pub fn new(
        world: &'a World<'a>,
        cache: &'a mut CollisionCache,
        parameters: &'a BodyParameters,
        up: Direction,
        filter: QueryFilter<'a>,
    ) -> Self {
        Self { colliders: cache.bind(world, parameters.mask), parameters, up: UpAxis::new(up), filter }
    }

    #[inline(always)]
    pub fn with_filter<'b>(&'b mut self, filter: QueryFilter<'b>) -> BodyQuery<'b> {
        BodyQuery { colliders: self.colliders.reborrow(), parameters: self.parameters, up: self.up, filter }
    }

    #[inline(always)]
    pub fn with_parameters<'b>(&'b mut self, parameters: &'b BodyParameters) -> BodyQuery<'b> {
        BodyQuery { parameters, ..self.with_filter(self.filter) }
    }

    #[inline(always)]
    pub fn with_scope(&mut self, scope: Scope) -> BodyQuery<'_> {
        self.with_filter(QueryFilter { scope, ..self.filter })
    }

    /// The query for a move that may climb steps.
    #[inline(always)]
    pub fn with_one_way_steps(&mut self) -> BodyQuery<'_> {
        self.with_filter(QueryFilter { steps_onto_one_way: self.parameters.step_height > 0, ..self.filter })
    }

    /// The query for the same body after its penetration state has changed.
    #[inline(always)]
    pub fn with_penetration(&mut self, penetration: PenetrationState) -> BodyQuery<'_> {
        self.with_filter(QueryFilter { is_clear: penetration == PenetrationState::Clear, ..self.filter })
    }

    #[inline(always)]
    pub fn world(&self) -> &'a World<'a> {
        self.colliders.world
    }

    /// The cosine of the angle between `normal` and up.
    #[inline(always)]
    pub fn up_cosine(&self, normal: Direction) -> i64 {
        self.up.project(normal.components())
    }

    #[inline(always)]
    pub fn is_walkable(&self, normal: Direction) -> bool {
        self.up_cosine(normal) >= self.parameters.min_walkable_cosine
    }

    /// The height of `point` above `origin`. They must be less than 8 km apart.
    #[inline(always)]
    pub fn height_above(&self, origin: I64Vec3, point: I64Vec3) -> i64 {
        self.up.project(point - origin)
    }

    /// The sweep of the body's capsule, skin included, from `segment`. `floor` is the normal of a plane that the
    /// body stands on and `motion` lies in.
    #[inline(always)]
    pub fn make_sweep(&self, segment: Segment, motion: I64Vec3, floor: Option<Direction>) -> Sweep {
        let overlap_policy = match self.filter.is_clear {
            true => InitialOverlapPolicy::RequireSeparation,
            false => InitialOverlapPolicy::AllowRounding,
        };
        Sweep { segment, radius: self.parameters.clearance, motion, overlap_policy, floor }
    }

    #[inline(always)]
    fn collect_collider_hits(&mut self, sweep: &Sweep, is_capsule: bool, collector: &mut impl HitCollector) {
        let (world, up, parameters, filter) = (self.world(), self.up, self.parameters, &self.filter);
        self.colliders.sweep(sweep, filter.scope, &mut |instance, impact| {
            let is_one_way_step = || {
                is_capsule && filter.steps_onto_one_way && may_be_one_way_step(parameters, up, sweep, instance, impact)
            };
            let is_ignored = instance.one_way
                && (filter.ignores_one_way || !instance.blocks(impact, parameters.skin) && !is_one_way_step())
                || filter.ignores_initial_overlaps && impact.gap < parameters.radius - sweep.radius
                || filter.blocking_frame.is_some()
                    && world.mover(instance.id).is_some_and(|mover| !filter.is_blocked_by(mover));
            if !is_ignored {
                let impact = impact.to_world(&instance.transform);
                collector.add(SweepHit::new(impact, HitTarget::Collider(instance.id), sweep, up));
            }
            collector.max_fraction()
        });
    }

    /// Whether `hit` is on a one-way collider that blocks only because of [`QueryFilter::steps_onto_one_way`].
    #[inline]
    pub fn is_one_way_side(&self, hit: &SweepHit) -> bool {
        let (world, Some(Obstacle::Collider(id))) = (self.world(), hit.obstacle()) else { return false };
        let is_side = |instance: ColliderInstance| {
            instance.transform.direction_to_local(hit.normal()).components().y < ONE_WAY_COSINE
        };
        self.filter.steps_onto_one_way
            && world.surface(id).is_some_and(|surface| surface.one_way)
            && world.instance(id).is_some_and(is_side)
    }

    /// Adds the hits of `sweep`, whose motion is within `MAX_SWEEP_LENGTH`, with colliders and constraints.
    #[inline(always)]
    pub fn collect_hits(&mut self, sweep: &Sweep, collector: &mut impl HitCollector) {
        self.collect_collider_hits(sweep, true, collector);
        for (constraint, index) in self.filter.constraints.iter().zip(0..) {
            if let Some(impact) = constraint.sweep(sweep) {
                collector.add(SweepHit::new(impact, HitTarget::Constraint(constraint.source, index), sweep, self.up));
            }
        }
    }

    #[inline(always)]
    pub fn hits_constraint(&self, sweep: &Sweep) -> bool {
        let constraints = self.filter.constraints;
        !constraints.is_empty() && constraints.iter().any(|constraint| constraint.sweep(sweep).is_some())
    }

    /// The first hit of the capsule from `segment` along `motion`. See [`Self::make_sweep`] for `floor`.
    #[inline(always)]
    pub fn cast_capsule(&mut self, segment: &Segment, motion: I64Vec3, floor: Option<Direction>) -> Option<SweepHit> {
        cast_in_spans(
            motion,
            #[inline(always)]
            |offset, span| self.cast_span(&self.make_sweep(segment.translated(offset), span, floor)),
        )
    }

    #[inline(never)]
    fn cast_span(&mut self, sweep: &Sweep) -> Option<SweepHit> {
        let mut first_hit = None;
        self.collect_hits(sweep, &mut first_hit);
        first_hit
    }

    /// The first hit of a sphere with a collider. Constraints do not block it.
    pub fn cast_sphere(&mut self, centre: I64Vec3, radius: i64, motion: I64Vec3) -> Option<SweepHit> {
        cast_in_spans(motion, |offset, span| {
            let mut first_hit = None;
            let sweep = Sweep::new(Segment::from_point(centre + offset), radius, span);
            self.collect_collider_hits(&sweep, false, &mut first_hit);
            first_hit
        })
    }

    /// Whether a capsule of `radius` around `segment` hits a solid collider outside `ignored_ids` along `motion`.
    pub fn is_path_blocked(
        &mut self,
        segment: &Segment,
        radius: i64,
        motion: I64Vec3,
        ignored_ids: &[ColliderId],
    ) -> bool {
        let hit = cast_in_spans(motion, |offset, span| {
            let (sweep, mut any_hit) = (Sweep::new(segment.translated(offset), radius, span), None);
            self.colliders.sweep(&sweep, self.filter.scope, &mut |instance, impact| {
                if !instance.one_way && !ignored_ids.contains(&instance.id) {
                    any_hit = Some(SweepHit::new(
                        impact.to_world(&instance.transform),
                        HitTarget::Collider(instance.id),
                        &sweep,
                        self.up,
                    ));
                }
                UNIT
            });
            any_hit
        });
        hit.is_some()
    }

    /// Visits each primitive that the capsule of `radius` around `segment` overlaps. One-way colliders never overlap.
    #[inline(always)]
    pub fn visit_overlaps(&mut self, segment: &Segment, radius: i64, mut visit: impl FnMut(Separation, ColliderId)) {
        let aabb = segment.aabb(radius + CULL_MARGIN);
        self.colliders.visit_primitives(&aabb, self.filter.scope, |instance, primitive| {
            let separation = primitive.separation(&segment.to_local(&instance.transform));
            if separation.distance < radius - PENETRATION_TOLERANCE && !instance.one_way {
                visit(separation.to_world(&instance.transform), instance.id);
            }
        });
    }

    /// The deepest of the overlaps that [`Self::visit_overlaps`] finds.
    pub fn find_deepest_overlap(&mut self, segment: &Segment, radius: i64) -> Option<(Separation, ColliderId)> {
        let mut deepest = None;
        self.visit_overlaps(segment, radius, |separation, id| {
            deepest = Some(deepest.map_or((separation, id), |deepest| (separation, id).min(deepest)));
        });
        deepest
    }
}

/// Whether `impact`, in the frame of the one-way `instance`, is from outside, not from below, and low enough for a step.
#[cold]
fn may_be_one_way_step(
    parameters: &BodyParameters,
    up: UpAxis,
    sweep: &Sweep,
    instance: &ColliderInstance,
    impact: &Impact,
) -> bool {
    let height = up.project(instance.transform.point_to_world(impact.point) - sweep.segment.start);
    impact.normal.components().y >= -VERTICAL_TOLERANCE
        && impact.gap >= -parameters.skin - HEIGHT_TOLERANCE
        && height <= parameters.step_height
}

/// Splits `motion` into equal spans within `MAX_SWEEP_LENGTH`, and calls `cast` with the start offset and the motion of
/// each. Returns the first hit, with its fraction relative to the whole of `motion`.
#[inline(always)]
pub fn cast_in_spans(motion: I64Vec3, mut cast: impl FnMut(I64Vec3, I64Vec3) -> Option<SweepHit>) -> Option<SweepHit> {
    if motion.is_within(MAX_SWEEP_LENGTH) { cast(I64Vec3::ZERO, motion) } else { cast_in_many_spans(motion, &mut cast) }
}

#[cold]
fn cast_in_many_spans(motion: I64Vec3, cast: &mut dyn FnMut(I64Vec3, I64Vec3) -> Option<SweepHit>) -> Option<SweepHit> {
    let span_count = motion.max_abs() / MAX_SWEEP_LENGTH + 1;
    let mut start = I64Vec3::ZERO;
    for index in 0..span_count {
        let end = motion.mul_int(index + 1).div_int(span_count);
        if let Some(mut hit) = cast(start, end - start) {
            hit.impact.fraction = (index * UNIT + hit.impact.fraction) / span_count;
            return Some(hit);
        }
        start = end;
    }
    None
}
