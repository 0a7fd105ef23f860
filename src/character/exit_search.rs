//! Finds a way out for a body that is buried, or between solids that each push it into the next.

use super::body::MAX_COORDINATE;
use super::query::BodyQuery;
use crate::collision::tolerance::{CONTACT_EPSILON, CULL_MARGIN, MAX_CAST_LENGTH, MAX_DETOUR, PENETRATION_TOLERANCE};
use crate::collision::{Segment, Separation};
use crate::level::ColliderId;
use crate::math::{Direction, I64Vec3};
use crate::world::ColliderInstance;

/// How many of the colliders that a body is in its exit may pass through. Any others count as obstacles.
const MAX_OVERLAPPED_COLLIDERS: usize = 16;

/// The solid heightfield that `segment` is deepest under, and the translation to its surface.
pub fn find_burial(query: &mut BodyQuery, segment: &Segment) -> Option<(I64Vec3, ColliderId)> {
    let mut deepest = None;
    visit_burials(query, segment, |burial| deepest = Some(deepest.map_or(burial, |deepest| burial.min(deepest))));
    deepest.map(|(distance, normal, id)| (normal.with_length_wide(query.parameters.clearance - distance), id))
}

/// Calls `visit` with the signed distance, the world normal and the id of each heightfield that `segment` is under.
fn visit_burials(query: &mut BodyQuery, segment: &Segment, mut visit: impl FnMut((i64, Direction, ColliderId))) {
    let (level, aabb) = (query.world().level, segment.aabb(CULL_MARGIN));
    let mut test = |instance: &ColliderInstance| {
        if let Some(field) = level.shape_of(instance.shape).as_heightfield().filter(|_| !instance.one_way)
            && let Some(exit) = Separation::below_heightfield(field, &segment.to_local(&instance.transform))
        {
            visit((exit.distance, instance.transform.direction_to_world(exit.normal), instance.id));
        }
    };
    let scope = query.filter.scope;
    if scope.includes_any_static() {
        query.colliders.visit_static_colliders(&aabb, &mut test);
    }
    query.colliders.visit_movers(&aabb, |mover| {
        if scope.includes_mover(mover.instance.id) {
            test(&mover.instance);
        }
    });
}

/// The colliders that a capsule is in.
pub struct OverlapSet {
    /// The least ids, in ascending order, so that the set does not depend on the order of traversal.
    ids: [ColliderId; MAX_OVERLAPPED_COLLIDERS],
    count: usize,
}

impl OverlapSet {
    pub fn find(query: &mut BodyQuery, segment: &Segment, radius: i64) -> Self {
        let mut set = Self { ids: [ColliderId(0); MAX_OVERLAPPED_COLLIDERS], count: 0 };
        visit_burials(query, segment, |(_, _, id)| set.insert(id));
        query.visit_overlaps(segment, radius, |_, id| set.insert(id));
        set
    }

    pub fn ids(&self) -> &[ColliderId] {
        &self.ids[..self.count]
    }

    fn insert(&mut self, id: ColliderId) {
        if let Err(index @ ..MAX_OVERLAPPED_COLLIDERS) = self.ids().binary_search(&id) {
            self.count = (self.count + 1).min(MAX_OVERLAPPED_COLLIDERS);
            self.ids[index..self.count].rotate_right(1);
            self.ids[index] = id;
        }
    }
}

/// A translation that takes a body out of the colliders that it is in.
#[derive(Clone, Copy)]
pub struct Exit {
    pub translation: I64Vec3,
    /// Whether its path crosses another collider.
    pub is_obstructed: bool,
}

/// The translation out of one collider along its normal.
#[derive(Clone, Copy)]
pub struct DirectExit {
    pub translation: I64Vec3,
    /// Whether the body can be moved clear of every collider from where `translation` ends.
    pub has_room: bool,
}

/// Finds an exit for `segment` that ends inside the world.
///
/// It is `direct` if that has room and is known to be unobstructed, and otherwise the nearest unobstructed exit within
/// [`MAX_DETOUR`] along the body's six axes. If there is none, it is `direct`, or else the nearest free position. Only
/// the first [`MAX_CAST_LENGTH`] of a path is tested.
pub fn search_for_exit(query: &mut BodyQuery, segment: &Segment, direct: Option<DirectExit>) -> Option<Exit> {
    let radius = query.parameters.radius;
    let overlaps = OverlapSet::find(query, segment, radius);
    let test_path = |query: &mut BodyQuery, translation: I64Vec3| {
        let motion = translation.clamp_length(MAX_CAST_LENGTH);
        let is_obstructed = query.is_path_blocked(segment, radius - PENETRATION_TOLERANCE, motion, overlaps.ids());
        Exit { translation, is_obstructed }
    };
    let direct = direct.filter(|direct| is_in_world(query, &segment.translated(direct.translation)));
    let mut fallback = direct.map(|direct| test_path(query, direct.translation));
    if direct.is_some_and(|direct| direct.has_room && direct.translation.length() <= MAX_CAST_LENGTH)
        && fallback.is_some_and(|exit| !exit.is_obstructed)
    {
        return fallback;
    }
    let (up, [side, front]) = (*query.up, query.up.compute_perpendicular_axes());
    let mut directions = [up, side, -side, front, -front, -up].map(Some);
    let distances = (0..).flat_map(|exponent| [2, 3].map(|factor| ((factor * radius) << exponent) / 4));
    let mut previous_distance = 0;
    for distance in distances.take_while(|&distance| distance <= 2 * MAX_COORDINATE) {
        if distance > MAX_DETOUR && fallback.is_some() {
            break;
        }
        for entry in &mut directions {
            let is_exit = |direction: &mut Direction| is_free(query, segment, direction.with_length_wide(distance));
            let Some(direction) = entry.take_if(is_exit) else { continue };
            let translation = bisect_exit(query, segment, direction, previous_distance, distance);
            let exit = test_path(query, translation);
            if !exit.is_obstructed {
                return Some(exit);
            }
            fallback = fallback.or(Some(exit));
        }
        previous_distance = distance;
    }
    fallback
}

/// Whether the feet of a body at `segment` are inside the world.
pub fn is_in_world(query: &BodyQuery, segment: &Segment) -> bool {
    (segment.start - query.up.with_length(query.parameters.radius)).max_abs() <= MAX_COORDINATE
}

/// Whether `segment`, moved by `offset`, is inside the world and clear of every collider.
fn is_free(query: &mut BodyQuery, segment: &Segment, offset: I64Vec3) -> bool {
    let segment = segment.translated(offset);
    is_in_world(query, &segment)
        && query.find_deepest_overlap(&segment, query.parameters.min_clearance()).is_none()
        && find_burial(query, &segment).is_none()
}

/// A free offset along `direction` that touches a collider, between one distance that is not free and one that is.
fn bisect_exit(query: &mut BodyQuery, segment: &Segment, direction: Direction, mut low: i64, mut high: i64) -> I64Vec3 {
    while high - low > CONTACT_EPSILON {
        let middle = low.midpoint(high);
        *if is_free(query, segment, direction.with_length_wide(middle)) { &mut high } else { &mut low } = middle;
    }
    direction.with_length_wide(high)
}
