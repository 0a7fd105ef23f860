//! Decides whether a character passed through a collider.
//!
//! Only the two ends of a tick's path are known, and the path between them may bend. So each test covers a case in
//! which no path could have gone round.

use super::record::{CharacterRecord, ColliderRecord, END, START, TickRecord};
use crate::harness::geometry::{Point, Segment, along, cross, crossing, length, minus};
use crate::harness::solid::{MAX_PENETRATION, Solid};
use std::f64::consts::TAU;
use surefoot::Footing;

/// `is_depenetrating` is true if recovery may have bent the path without a trace in the report.
pub fn has_tunnelled(
    record: &TickRecord,
    character: &CharacterRecord,
    collider: &ColliderRecord,
    is_depenetrating: bool,
) -> bool {
    let solid = &*collider.solid;
    let [from, to] = [START, END].map(|instant| character.capsules[instant].to_local(&collider.poses[instant]));
    let centres = [from.segment[0], to.segment[0]];
    let is_near_surface = solid.may_be_within([from.segment, to.segment].as_flattened(), from.radius);
    let is_swept_through = || {
        // A mode may select another frame in any tick, so only the end state names the frame that carried the character.
        let frame_displacement = (character.states[END].frame_velocity() / record.tick_rate as i32).to_f64();
        let carried = character.capsules[START].moved(&frame_displacement, 1.0).to_local(&collider.poses[END]);
        let is_blocked = |from, to| solid.gap_between(from, to) + carried.lever_error() < -MAX_PENETRATION;
        is_blocked(&from, &to) && is_blocked(&carried, &to)
    };
    if centres[0] == centres[1] || !is_near_surface {
        return false;
    }
    solid.winding(&centres[0]) != solid.winding(&centres[1])
        || collider.is_convex_polyhedron() && pierces_wall(solid, &centres, bound_detour(record, character, &centres))
        || !is_depenetrating && is_free_flight(record, character) && is_swept_through()
}

/// True if the character was airborne and touched nothing, so that its path lay between a straight line and a
/// move with its reference frame followed by a straight line.
fn is_free_flight(record: &TickRecord, character: &CharacterRecord) -> bool {
    let [start, end] = &character.states;
    [start, end].iter().all(|state| state.footing() == Footing::Airborne)
        && (start.up(), start.height()) == (end.up(), end.height())
        && character.has_empty_report
        && !record.has_mover_within(character, length(&character.displacement()))
        && !record.characters.iter().any(|other| may_be_carried_into(record, other, character))
}

/// True if the difference between their reference frames could bring `other` into contact with `character`. The push
/// that follows is not in either one's report.
fn may_be_carried_into(record: &TickRecord, other: &CharacterRecord, character: &CharacterRecord) -> bool {
    [START, END].into_iter().any(|instant| {
        let velocity = other.states[instant].frame_velocity() - character.states[instant].frame_velocity();
        let distance = velocity.length().to_f64() / f64::from(record.tick_rate);
        distance > 0.0 && character.is_within(other, distance + character.skin().max(other.skin()), START)
    })
}

/// An upper bound on how far the path strays from the straight line between its ends, `centres`.
fn bound_detour(record: &TickRecord, character: &CharacterRecord, [from, to]: &Segment) -> f64 {
    let body = &character.settings.body;
    let speed: f64 = character.states.iter().map(|state| state.velocity().length().to_f64()).sum();
    let vertical_range = (character.states[START].height() + body.step_height + body.snap_distance).to_f64();
    2.0 * length(&minus(to, from)) + speed / f64::from(record.tick_rate) + vertical_range
}

/// True if `path` pierces the convex `solid` where every way round it is further than `detour` from that line.
fn pierces_wall(solid: &Solid, path: &Segment, detour: f64) -> bool {
    const RAY_COUNT: u32 = 8;
    let Solid::Faceted { triangles, .. } = solid else { return false };
    let pierces = |segment: &Segment| triangles.iter().any(|triangle| crossing(segment, triangle).is_some());
    if !pierces(path) {
        return false;
    }
    let normalize = |vector: Point| vector.map(|component| component / length(&vector));
    let direction = normalize(minus(&path[1], &path[0]));
    let side = normalize(cross(&direction, &if direction[0].abs() < 0.5 { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] }));
    let axes = [side, cross(&direction, &side)];
    // If a convex solid blocks the parallel lines through a polygon's vertices, it blocks the whole polygon.
    let circumradius = detour / (TAU / f64::from(2 * RAY_COUNT)).cos();
    (0..RAY_COUNT).all(|index| {
        let (sine, cosine) = (TAU * f64::from(index) / f64::from(RAY_COUNT)).sin_cos();
        let vertex = along(&along(&path[0], &axes[0], circumradius * cosine), &axes[1], circumradius * sine);
        pierces(&[-8.0, 8.0].map(|scale| along(&vertex, &direction, scale * detour)))
    })
}
