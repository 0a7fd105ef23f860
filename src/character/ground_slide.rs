//! How a ground move responds to a hit: it follows a new slope, steps up, or slides along a wall.

use super::cache::Scope;
use super::hit::{HitTarget, SweepHit};
use super::move_result::MoveResult;
use super::move_state::MoveState;
use super::plane_solver::PlaneSolver;
use super::query::BodyQuery;
use super::slide::{SlideStep, record_deflection, slide};
use super::step_up::{record_crossed_step, try_step_up};
use crate::collision::tolerance::{CULL_MARGIN, HEIGHT_TOLERANCE, MAX_PLANES, VERTICAL_TOLERANCE, max_drift};
use crate::collision::{Impact, Segment, Separation, Sweep};
use crate::math::{Aabb, Direction, I64Vec3, UNIT, UpAxis, divide, scale};
use crate::world::Obstacle;

/// The ground that a substep is following.
#[derive(Clone, Copy)]
pub struct GroundPath {
    /// The normal of the plane that the body moves in.
    pub floor: Direction,
    /// The owner of `floor`, if that is the plane of a walkable surface.
    pub floor_obstacle: Option<Obstacle>,
    /// The normal of the contact that supports the body.
    pub contact_normal: Direction,
    /// The latest point of contact with the ground, and whether it is on an edge.
    pub contact_point: I64Vec3,
    pub is_on_edge: bool,
    pub has_stepped_up: bool,
    pub has_hit_wall: bool,
    /// True if one of the walls is the side of a one-way collider, which blocks only if it is a step.
    pub has_hit_one_way_wall: bool,
}

/// Adds to the horizontal `displacement` the height that keeps it in the plane with normal `floor`.
#[inline(always)]
pub fn project_onto_slope(up: UpAxis, floor: Direction, displacement: I64Vec3) -> I64Vec3 {
    if floor == *up {
        return displacement;
    }
    displacement + up.with_length(divide(-floor.project_unrounded(displacement), up.project(floor.components())))
}

/// The height, relative to the body's position, of a ground contact with `normal`.
#[inline(always)]
pub fn compute_contact_height(query: &BodyQuery, normal: Direction) -> i64 {
    -scale(query.parameters.clearance, query.up_cosine(normal))
}

/// Finds a vertical face that the body touches above step height and that `motion` goes into. Such a face cannot
/// be a step, so it replaces both a sweep and a step probe.
#[inline(always)]
pub fn find_touching_wall(
    query: &mut BodyQuery,
    segment: &Segment,
    ground_normal: Direction,
    motion: I64Vec3,
) -> Option<SweepHit> {
    let step_top = compute_contact_height(query, ground_normal) + query.parameters.step_height;
    let height = (step_top + 2 * HEIGHT_TOLERANCE).max(0);
    if height <= segment.length { find_wall_at_height(query, segment, height, motion) } else { None }
}

#[inline(never)]
fn find_wall_at_height(query: &mut BodyQuery, segment: &Segment, height: i64, motion: I64Vec3) -> Option<SweepHit> {
    let (up, radius) = (query.up, query.parameters.clearance);
    let (centre, sweep) = (segment.start + up.with_length(height), Sweep::new(*segment, radius, motion));
    // A sphere touches a vertical face within a thin horizontal disc.
    let thickness = CULL_MARGIN + scale(radius, 2 * VERTICAL_TOLERANCE);
    let half_extents = up.components().map(|part| thickness + if part.abs() == UNIT { 0 } else { radius });
    let mut nearest = None;
    query.colliders.visit_primitives(
        &Aabb::from_half_extents(centre, half_extents),
        Scope::All,
        |instance, primitive| {
            primitive.visit_touching_faces(instance.transform.point_to_local(centre), radius, |normal, gap| {
                let normal = instance.transform.direction_to_world(normal);
                if up.project(normal.components()).abs() <= VERTICAL_TOLERANCE
                    && !instance.one_way
                    && sweep.intersect_plane(0, gap, -normal.project(motion)).is_some()
                {
                    let wall = (gap, normal, instance.id);
                    nearest = Some(nearest.map_or(wall, |nearest| wall.min(nearest)));
                }
            });
        },
    );
    let (gap, normal, id) = nearest?;
    let impact = Impact::new(0, gap, Separation::on_face(0, normal, centre - normal.with_length(radius + gap)));
    Some(SweepHit::new(impact, HitTarget::Collider(id), &sweep, up))
}

/// The most recent steep faces that a substep has hit.
struct Walls {
    /// A ring of normals, each with the least speed along it that the body may keep.
    entries: [(Direction, Option<i64>); MAX_PLANES],
    hit_count: usize,
}

impl Walls {
    #[inline(always)]
    fn push(&mut self, normal: Direction, min_speed: Option<i64>) {
        self.entries[self.hit_count % MAX_PLANES] = (normal, min_speed);
        self.hit_count += 1;
    }

    #[inline(always)]
    fn entries(&self) -> &[(Direction, Option<i64>)] {
        &self.entries[..self.hit_count.min(MAX_PLANES)]
    }

    /// Fills `planes` with a vertical plane through each wall's crease with `floor`, so that sliding gains no height.
    /// `get_offset` maps a wall's least speed to its plane's offset, or to `None` to omit the wall.
    #[inline(always)]
    fn build_vertical_planes(
        &self,
        query: &BodyQuery,
        floor: Direction,
        get_offset: impl Fn(Option<i64>) -> Option<i64>,
        planes: &mut PlaneSolver,
    ) {
        planes.clear();
        for &(normal, min_speed) in self.entries() {
            let horizontal_normal = match query.up_cosine(normal) {
                0 => Some(normal),
                up_cosine => Some(normal.with_length(query.up_cosine(floor)) - floor.with_length(up_cosine))
                    .filter(|horizontal| horizontal.max_abs() > VERTICAL_TOLERANCE >> 6)
                    .and_then(I64Vec3::direction),
            };
            if let Some((normal, offset)) = horizontal_normal.zip(get_offset(min_speed)) {
                planes.push(normal, offset);
            }
        }
    }
}

/// Continues a horizontal move from its first hit, updating `path`, and clips the velocity against the walls.
#[inline(always)]
pub fn slide_along_ground(
    query: &mut BodyQuery,
    state: &mut MoveState,
    result: &mut MoveResult,
    blocked_move: (I64Vec3, SweepHit),
    path: &mut GroundPath,
    may_step_up: bool,
) {
    let (up, budget) = (query.up, query.parameters.slide_budget);
    let (mut walls, mut planes) = (Walls { entries: [(*up, None); MAX_PLANES], hit_count: 0 }, PlaneSolver::new());
    let mut has_followed_ceiling = false;
    slide(query, state, result, blocked_move, budget, |query, state, result, hit, remaining| {
        let mut separation_bias = I64Vec3::ZERO;
        if query.is_walkable(hit.normal()) && hit.obstacle().is_some() {
            (path.floor, path.contact_normal, path.floor_obstacle) = (hit.normal(), hit.normal(), hit.obstacle());
            separation_bias = up.with_length(2 * max_drift(remaining.sum_abs()));
            result.record_deflection();
            if hit.impact.on_edge {
                let rise = query.height_above(path.contact_point, hit.impact.point);
                record_crossed_step(query, result, hit, remaining, rise);
            }
            (path.contact_point, path.is_on_edge) = (hit.impact.point, hit.impact.on_edge);
        } else if path.is_on_edge && !has_followed_ceiling && query.is_walkable(-hit.normal()) {
            // A lift and an edge's tangent both pass above the ground, so there may be room under this ceiling.
            (path.floor, path.floor_obstacle, has_followed_ceiling) = (-hit.normal(), None, true);
            separation_bias = up.with_length(-2 * max_drift(remaining.sum_abs()));
            result.record_deflection();
        } else if may_step_up
            && try_step_up(query, state, result, hit, compute_contact_height(query, path.contact_normal))
        {
            (path.floor, path.contact_normal, path.floor_obstacle, path.has_stepped_up) = (*up, *up, None, true);
            if let Some(step) = result.steps.pop() {
                // The tangent plane that the body follows from an edge rises above that edge's step.
                let rise = if path.is_on_edge { query.height_above(path.contact_point, step.top) } else { step.rise };
                result.record_step(step.top, rise);
                path.contact_point = step.top;
            }
            (path.is_on_edge, has_followed_ceiling) = (true, false);
        } else {
            path.has_hit_one_way_wall |= query.is_one_way_side(hit);
            walls.push(hit.normal(), record_deflection(query, state, result, hit));
        }
        let mut horizontal = remaining;
        if walls.hit_count > 0 {
            walls.build_vertical_planes(query, path.floor, |_| Some(0), &mut planes);
            horizontal = planes.add_separation_bias(planes.clip(remaining));
        }
        (!horizontal.is_zero()).then(|| SlideStep {
            displacement: project_onto_slope(up, path.floor, horizontal) + separation_bias,
            floor: Some(path.floor),
        })
    });
    if walls.hit_count > 0 {
        path.has_hit_wall = true;
        if walls.entries().iter().any(|&(_, min_speed)| min_speed != Some(0)) {
            walls.build_vertical_planes(query, path.floor, |min_speed| min_speed, &mut planes);
        }
        state.velocity = planes.clip(state.velocity);
    }
}
