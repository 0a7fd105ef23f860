//! Random scenes in which a character's reference frame changes: up centres, forward directions, frame velocities and
//! teleported movers.

use super::fuzz_input::FuzzInput;
use super::levels::{self, NEAR};
use super::scene::Scene;
use super::script::{self, IDS};
use super::steady::generate_steady_scene;
use surefoot::limits::{MAX_ACCELERATION, MAX_SPEED, WORLD_EXTENT};
use surefoot::math::{Scalar, Vec3};
use surefoot::*;

/// A random or steady scene, with those settings and commands added.
pub fn generate_frame_scene(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = if fuzz.one_in(4) { generate_steady_scene(fuzz) } else { Scene::random(fuzz) };
    scene.setup.insert(0, Command::SetSettings(ProfileId(0), Box::default()));
    for command in scene.setup.iter_mut().chain(scene.ticks.iter_mut().flat_map(|tick| &mut tick.commands)) {
        if let Command::SetSettings(_, settings) = command {
            randomize_frame_settings(fuzz, scene.middle, &mut settings.motor);
        }
    }
    for _ in 0..fuzz.below(8) {
        let (index, commands) = (fuzz.below(scene.ticks.len()), generate_commands(fuzz, &scene));
        scene.ticks[index].commands.extend(commands);
    }
    scene
}

fn randomize_frame_settings(fuzz: &mut FuzzInput, middle: Vec3, motor: &mut MotorSettings) {
    motor.air_deceleration = script::up_to(fuzz, [0, 2000], MAX_ACCELERATION);
    motor.slope_momentum = fuzz.between(Scalar::ZERO, Scalar::ONE);
    motor.up_mode = fuzz.pick(&[UpMode::Fixed, UpMode::AwayFromCentre, UpMode::TowardsCentre]);
    // Half of the centres are far enough along Y for the scene's floor to stay walkable.
    let height = fuzz.pick(&[0, 40]) * if motor.up_mode == UpMode::TowardsCentre { 1 } else { -1 };
    let centre = middle + Vec3::Y * height + fuzz.vector(NEAR, WORLD_EXTENT);
    let axis = if fuzz.one_in(2) { fuzz.vector(Scalar::ONE, WORLD_EXTENT) } else { Vec3::ZERO };
    (motor.up_centre_x, motor.up_centre_y, motor.up_centre_z) = (centre.x, centre.y, centre.z);
    (motor.up_axis_x, motor.up_axis_y, motor.up_axis_z) = (axis.x, axis.y, axis.z);
}

fn generate_commands(fuzz: &mut FuzzInput, scene: &Scene) -> Vec<Command> {
    let driven_index = scene.parts.iter().position(|(_, collider)| collider.motion == Motion::Driven);
    if let Some(index) = driven_index.filter(|_| fuzz.one_in(2)) {
        let (id, point) = (ColliderId(index as u32), script::place(fuzz, scene));
        let pose = levels::pose_through(fuzz, &scene.parts[index].0, point);
        let next_pose = levels::onward(fuzz, &pose, Scalar::from_ratio(1, scene.tick_rate.into()));
        let drive = fuzz.one_in(2).then_some(Command::SetMoverPose(id, next_pose));
        return [Command::TeleportMover(id, pose)].into_iter().chain(drive).collect();
    }
    let action = match fuzz.one_in(2) {
        true => Action::SetForward(script::vector(fuzz, Scalar::ONE, WORLD_EXTENT)),
        false => Action::SetFrameVelocity(script::vector(fuzz, Scalar::from_int(12), MAX_SPEED)),
    };
    vec![Command::Act(fuzz.pick(&IDS), action)]
}
