//! Decides whether an overlapping character has a way out, so that it is not simply trapped.

use super::overlap::{Cause, Overlaps};
use super::record::{CharacterRecord, ColliderRecord, END, TickRecord};
use crate::harness::geometry::{Point, cross};
use crate::harness::solid::{FloatCapsule, Solid};
use std::iter::successors;
use surefoot::Obstacle;

/// Finds, at `instant`, a straight move along one of the character's own axes that ends clear of all its `overlaps` and
/// touches nothing else. Characters separate sideways, so up and down count only for leaving a collider.
///
/// Returns the length of the shortest such move, to within a factor of two.
pub fn find_escape_distance(
    record: &TickRecord,
    character: &CharacterRecord,
    overlaps: &Overlaps,
    instant: usize,
) -> Option<f64> {
    let up = character.states[instant].up();
    let (up, side) = (up.to_f64(), up.any_perpendicular().to_f64());
    let axis_count = if overlaps.keys().any(|obstacle| obstacle.collider().is_some()) { 3 } else { 2 };
    let axes = [side, cross(&up, &side), up].into_iter().take(axis_count);
    let directions = axes.flat_map(|axis| [axis, axis.map(|component| -component)]);
    directions
        .filter_map(|direction| find_escape_along(record, character, overlaps, instant, &direction))
        .reduce(f64::min)
}

fn find_escape_along(
    record: &TickRecord,
    character: &CharacterRecord,
    overlaps: &Overlaps,
    instant: usize,
    direction: &Point,
) -> Option<f64> {
    let (start, skin) = (character.capsules[instant], character.skin());
    let is_clear = |capsule: &FloatCapsule| {
        overlaps.keys().all(|obstacle| match *obstacle {
            // Recovery follows the movers' motion, so a position that a mover covers by then is no way out of it.
            Obstacle::Collider(id) => {
                (instant..=END).all(|instant| record.get_collider(id).compute_gap(capsule, instant) > 2.0 * skin)
            }
            Obstacle::Character(id) => record.get_character(id).capsules[instant].gap(capsule) > 2.0 * skin,
        })
    };
    let distances = successors(Some(start.radius), |distance| Some(distance * 2.0));
    let mut destinations = distances.map(|distance| (distance, start.moved(direction, distance)));
    let (distance, end) = destinations.find(|(_, end)| !end.is_inside_world() || is_clear(end)).unwrap();

    let is_blocking_collider = |collider: &ColliderRecord| {
        let [from, to] = [start, end].map(|capsule| capsule.to_local(&collider.poses[instant]));
        let solid = &collider.solid;
        match overlaps.get(&Obstacle::Collider(collider.id)) {
            None => solid.holds(&from.segment[0]) || solid.gap_between(&from, &to) < skin / 2.0,
            Some(Cause::Recovery) => solid.winding(&from.segment[0]) != solid.winding(&to.segment[0]),
            Some(_) => false,
        }
    };
    let is_blocking_character = |other: &CharacterRecord| {
        character.is_within(other, distance + skin, instant)
            && !overlaps.contains_key(&Obstacle::Character(other.id))
            && Solid::Round(other.capsules[instant]).gap_between(&start, &end) < skin / 2.0
    };
    let is_open = start.is_inside_world()
        && end.is_inside_world()
        && !record.list_obstacles(character).any(is_blocking_collider)
        && !record.characters.iter().any(is_blocking_character);
    is_open.then_some(distance)
}
