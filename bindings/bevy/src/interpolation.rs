//! Writes transforms between the last two ticks.

use crate::character::{Character, CharacterInput};
use crate::collider::ColliderLink;
use crate::pose::CharacterPose;
use crate::simulation::ActiveSimulation;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use surefoot::math::{Pose, Rotation, Scalar};
use surefoot::{Action, Command, Smoother};

#[derive(Resource, Default)]
pub(crate) struct Interpolation {
    /// How much of the next tick has passed, from 0 to 1.
    pub fraction: f64,
    /// The movers' poses at the last two observed ticks, in the order of `Level::movers`.
    mover_poses: Vec<[Pose; 2]>,
}

/// Discards the poses of an earlier simulation.
pub(crate) fn reset_interpolation(mut interpolation: ResMut<Interpolation>, mut poses: Query<&mut CharacterPose>) {
    interpolation.mover_poses.clear();
    poses.iter_mut().for_each(|mut pose| *pose = CharacterPose::default());
}

/// Records the latest tick as the end point of interpolation.
pub(crate) fn observe_tick(
    active: Res<ActiveSimulation>,
    mut interpolation: ResMut<Interpolation>,
    mut characters: Query<(&Character, &mut CharacterPose)>,
) {
    let mut teleported_ids: Vec<_> = (active.commands.iter())
        .filter_map(|command| match command {
            Command::Act(id, Action::Teleport(_) | Action::Translate(_)) => Some(*id),
            _ => None,
        })
        .collect();
    teleported_ids.sort_unstable();
    for (character, mut pose) in &mut characters {
        pose.smoother.take_if(|_| teleported_ids.binary_search(&character.id).is_ok());
        pose.smoother.get_or_insert(Smoother::new(character.id)).observe(&active.simulation);
    }
    for (index, current) in active.simulation.state().mover_poses().enumerate() {
        match interpolation.mover_poses.get_mut(index) {
            Some(poses) => *poses = [poses[1], current],
            None => interpolation.mover_poses.push([current; 2]),
        }
    }
}

/// Eases away the error of a rollback. Run it after each re-simulated tick.
#[cfg(feature = "ggrs")]
pub(crate) fn correct_poses(active: Res<ActiveSimulation>, mut poses: Query<&mut CharacterPose>) {
    for mut pose in &mut poses {
        pose.smoother.iter_mut().for_each(|smoother| smoother.correct(active.simulation.state()));
    }
}

pub(crate) fn write_transforms(
    active: Res<ActiveSimulation>,
    interpolation: Res<Interpolation>,
    mut characters: Query<(&Character, &CharacterInput, &mut CharacterPose, &mut Transform)>,
    mut colliders: Query<(&ColliderLink, &mut Transform), Without<Character>>,
) {
    let fraction = Scalar::from_f64(interpolation.fraction).unwrap_or(Scalar::ONE);
    for (character, input, mut rendered, mut transform) in &mut characters {
        rendered.pose = rendered.smoother.and_then(|smoother| smoother.pose(fraction));
        let Some(pose) = rendered.pose else { continue };
        transform.translation = pose.position.into();
        if character.follows_facing {
            transform.look_to(
                Vec3::from(Rotation::from_axis_angle(pose.up, input.0.yaw()) * pose.forward),
                Vec3::from(pose.up),
            );
        }
    }
    let movers = active.simulation.level().movers();
    for (link, mut transform) in &mut colliders {
        let poses = movers.binary_search(&link.0).ok().and_then(|index| interpolation.mover_poses.get(index));
        let pose = match poses {
            Some([previous, current]) => Some(previous.lerp(current, fraction)),
            None => link.0.is_placed().then(|| active.simulation.world().pose(link.0)).flatten(),
        };
        if let Some(pose) = pose {
            (transform.translation, transform.rotation) = (pose.position.into(), pose.rotation.into());
        }
    }
}
