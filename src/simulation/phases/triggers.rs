//! Detects the sensors that a character enters and leaves along its path.

use crate::collision::Segment;
use crate::collision::tolerance::CULL_MARGIN;
use crate::math::I64Vec3;
use crate::simulation::character::Character;
use crate::simulation::context::TickContext;
use crate::simulation::event::EventKind;
use crate::simulation::slot::{CharacterSlot, TickScratch};
use crate::simulation::state::sensors_of;
use crate::world::{ColliderInstance, World};

#[inline(always)]
pub fn update_triggers(context: &TickContext, character: &Character, slot: &mut CharacterSlot) {
    if context.has_sensors {
        test_sensors(context, character, slot);
    }
}

fn test_sensors(context: &TickContext, character: &Character, slot: &mut CharacterSlot) {
    let (world, parameters) = (&context.world, &context.profile(character).body);
    let CharacterSlot { cache, scratch, events, .. } = slot;
    let was_unchecked = scratch.was_unchecked();
    let TickScratch { nearby_sensors, toggled_sensors, result, .. } = scratch;
    let (radius, segment) = (parameters.radius, character.body.segment(parameters.radius));
    let has_moved = scratch.start_position != character.body.position;
    let start = segment.start + (scratch.start_position - character.body.position);
    // An ejection is not swept, so only the final position counts.
    let is_swept = !scratch.was_ejected;
    let path = [start].into_iter().chain(result.waypoints.iter().copied()).filter(|_| is_swept).chain([segment.start]);

    nearby_sensors.clear();
    if character.active {
        let capsule = segment.translated(-segment.start).aabb(radius + CULL_MARGIN);
        let aabb =
            path.clone().fold(capsule.translated(segment.start), |aabb, point| aabb.union(&capsule.translated(point)));
        cache.collision.bind(world, parameters.mask).visit_sensors(&aabb, |id| nearby_sensors.push(id));
        nearby_sensors.sort_unstable();
    }

    let (previous_overlaps, first_event_index) = (sensors_of(context.in_sensors, character.id), events.len());
    for &(_, sensor) in previous_overlaps.iter().filter(|(_, sensor)| nearby_sensors.binary_search(sensor).is_err()) {
        events.push(EventKind::Left { sensor });
        toggled_sensors.push(sensor);
    }
    let is_unchanged = scratch.is_sleeping && !was_unchecked && !has_moved;
    for &sensor in nearby_sensors.iter().filter(|&&id| !is_unchanged || world.has_moved(id)) {
        let Some(instance) = world.instance(sensor) else { continue };
        let was_inside = previous_overlaps.binary_search(&(character.id, sensor)).is_ok();
        let is_inside = world.is_near_collider(&instance, &segment, radius - 1);
        let has_entered = !was_inside && (is_inside || path_hits(world, &instance, segment, radius, path.clone()));
        let has_left = !is_inside && (was_inside || has_entered);
        events.extend(has_entered.then_some(EventKind::Entered { sensor }));
        events.extend(has_left.then_some(EventKind::Left { sensor }));
        toggled_sensors.extend((is_inside != was_inside).then_some(sensor));
    }
    events[first_event_index..].sort_unstable_by_key(|kind| match *kind {
        EventKind::Entered { sensor } => (sensor, 0),
        EventKind::Left { sensor } => (sensor, 1),
        _ => unreachable!("only sensor events were appended"),
    });
}

/// Whether the capsule of `segment` and `radius` touches `sensor` along `path`, in the sensor's frame if it moved.
fn path_hits(
    world: &World,
    sensor: &ColliderInstance,
    segment: Segment,
    radius: i64,
    mut path: impl Iterator<Item = I64Vec3>,
) -> bool {
    let Some(first) = path.next() else { return false };
    let mut previous = first + world.mover(sensor.id).map_or(I64Vec3::ZERO, |mover| mover.displacement_at(first));
    path.any(|end| {
        let start = core::mem::replace(&mut previous, end);
        world.sweep_hits_collider(sensor, Segment { start, ..segment }, radius, end - start)
    })
}
