//! Doors, lifts, teleporters and jump pads with Quake's keys. Water and ladders need no rules.
//!
//! The rules read only the level and the state, so they need nothing else to be saved, rolled back or downloaded.

use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::{Action, Command, Entity, PropertyError, Simulation};

/// The commands for the next tick.
pub fn compute_commands(simulation: &Simulation) -> Result<Vec<Command>, PropertyError> {
    let (level, state, mut commands) = (simulation.level(), simulation.state(), Vec::new());
    let mut active_targets = Vec::new();
    for id in state.characters().iter().map(|character| character.id()) {
        for trigger in state.sensors_of(id).filter_map(|sensor| level.entities().get(level.owner(sensor)?)) {
            match (trigger.class.as_str(), trigger.text("target")) {
                ("trigger_multiple", target) => active_targets.extend(target),
                ("trigger_teleport", Some(target)) => {
                    let destination = level.find_entities(target).next();
                    commands.extend(destination.map(|found| Command::Act(id, Action::Teleport(found.pose.position))));
                }
                ("trigger_push", _) => {
                    let velocity = get_forward(trigger) * read_length(trigger, "speed", 1000)? * 10;
                    commands.push(Command::Act(id, Action::SetVelocity(velocity)));
                }
                _ => {}
            }
        }
    }
    for &id in level.movers() {
        let (Some(owner), Some(pose)) = (level.owner(id), simulation.world().pose(id)) else { continue };
        let (entity, collider) = (&level.entities()[owner], &level.colliders()[id.0 as usize]);
        let size = level.shapes()[collider.shape.0 as usize].bounds().size();
        let offset = match (entity.class.as_str(), active_targets.contains(&entity.name.as_str())) {
            // A door is drawn closed, and opens by its own size. A lift is drawn raised, and rests lowered.
            ("func_door", true) => {
                let forward = get_forward(entity);
                forward * (forward.map(Scalar::abs).dot(size) - read_length(entity, "lip", 8)?)
            }
            ("func_plat", false) => -Vec3::Y * read_length(entity, "height", 0)?,
            _ => Vec3::ZERO,
        };
        let max_distance = read_length(entity, "speed", 100)? / state.tick_rate() as i32;
        let position = pose.position.move_towards(collider.pose.position + offset, max_distance);
        commands.extend((position != pose.position).then_some(Command::SetMoverPose(id, Pose { position, ..pose })));
    }
    Ok(commands)
}

fn get_forward(entity: &Entity) -> Vec3 {
    entity.pose.rotation * -Vec3::Z
}

/// A property in map units, converted to metres.
fn read_length(entity: &Entity, key: &str, default: i32) -> Result<Scalar, PropertyError> {
    Ok(entity.number(key)?.unwrap_or(Scalar::from_int(default)) * entity.unit_length)
}
