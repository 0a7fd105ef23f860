//! A character on stairs, a ramp, a turntable and a lift, drawn with gizmos. WASD moves, Space jumps and Shift sprints.
//!
//! `cargo run --release --example windowed --features window`

use bevy::color::palettes::tailwind;
use bevy::prelude::*;
use bevy_surefoot::ColliderShape;
use bevy_surefoot::prelude::*;
use std::f32::consts::FRAC_PI_2;
use surefoot::Waypoint;
use surefoot::math::{Pose, Scalar};

const CAMERA_OFFSET: Vec3 = Vec3::new(0.0, 5.0, 10.0);
const FLOOR_SIZE: u32 = 40;

fn main() -> AppExit {
    if !cfg!(feature = "window") {
        eprintln!("this example needs `--features window`");
        return AppExit::error();
    }
    let plugin = SurefootPlugin { default_settings: Preset::Parkour.settings(60), ..default() };
    App::new()
        .add_plugins((DefaultPlugins, plugin))
        .add_systems(Startup, spawn_scene)
        .add_systems(FixedUpdate, read_keyboard)
        .add_systems(Update, (follow_player, draw_level, draw_player, log_landings))
        .run()
}

fn spawn_scene(mut commands: Commands) -> Result {
    commands.spawn((Character::new(0), Transform::from_xyz(0.0, 1.0, 2.0)));
    commands.spawn(Camera3d::default());

    let create_box = |x, y, z| Collider::new(Cuboid::new(x, y, z));
    commands.spawn((create_box(FLOOR_SIZE as f32, 1.0, FLOOR_SIZE as f32), Transform::from_xyz(0.0, -0.5, 0.0)));
    commands.spawn((create_box(9.0, 2.0, 4.0), Transform::from_xyz(2.0, 1.0, -9.1)));
    for step in (1..=8_u8).map(f32::from) {
        commands.spawn((create_box(3.0, 0.25, 0.6), Transform::from_xyz(0.0, 0.25 * step - 0.125, -2.0 - 0.6 * step)));
    }
    let ramp = Transform::from_xyz(4.5, 0.8, -4.5).with_rotation(Quat::from_rotation_x(0.37));
    commands.spawn((create_box(3.0, 0.3, 5.8), ramp));

    let spin = Motion::Constant { velocity: Vec3::ZERO.try_into()?, spin: Vec3::new(0.0, 40.0, 0.0).try_into()? };
    commands.spawn((create_box(4.0, 0.3, 4.0).with_motion(spin), Transform::from_xyz(-5.5, 0.15, -1.0)));

    let (bottom, top) = (Vec3::new(-4.2, 0.15, -9.0), Vec3::new(-4.2, 3.0, -9.0));
    let seconds = Scalar::from_int(3);
    let path = [top.try_into()?, bottom.try_into()?].map(|position| Waypoint { pose: Pose::at(position), seconds });
    let lift = create_box(3.0, 0.3, 3.0).with_motion(Motion::Waypoints(path.into()));
    commands.spawn((lift, Transform::from_translation(bottom)));
    Ok(())
}

fn read_keyboard(keys: Res<ButtonInput<KeyCode>>, mut input: Single<&mut CharacterInput>) -> Result {
    let read_axis = |negative, positive| f32::from(keys.pressed(positive)) - f32::from(keys.pressed(negative));
    let direction = Vec3::new(read_axis(KeyCode::KeyA, KeyCode::KeyD), 0.0, read_axis(KeyCode::KeyW, KeyCode::KeyS));
    let (is_jumping, is_sprinting) = (keys.pressed(KeyCode::Space), keys.pressed(KeyCode::ShiftLeft));
    input.0 = Input::toward(direction.try_into()?).with_jump(is_jumping).with_sprint(is_sprinting);
    Ok(())
}

fn follow_player(player: Single<&CharacterPose>, mut camera: Single<&mut Transform, With<Camera3d>>) {
    if let Some(pose) = player.get() {
        let target = Vec3::from(pose.camera_position) + Vec3::Y;
        **camera = Transform::from_translation(target + CAMERA_OFFSET).looking_at(target, Vec3::Y);
    }
}

fn draw_level(mut gizmos: Gizmos, colliders: Query<(&Collider, &Transform)>) {
    gizmos.grid(Quat::from_rotation_x(FRAC_PI_2), UVec2::splat(FLOOR_SIZE), Vec2::ONE, tailwind::SLATE_600);
    for (collider, transform) in &colliders {
        if let ColliderShape::Cuboid(cuboid) = &collider.shape {
            let color = if collider.motion == Motion::Fixed { tailwind::SLATE_100 } else { tailwind::AMBER_400 };
            gizmos.primitive_3d(cuboid, transform.to_isometry(), color);
        }
    }
}

fn draw_player(mut gizmos: Gizmos, player: Single<&Transform, With<Character>>) {
    // A character's origin is its feet, and a primitive's is its centre.
    gizmos.primitive_3d(&Capsule3d::new(0.3, 1.2), player.translation + 0.9 * Vec3::Y, tailwind::SKY_400);
}

fn log_landings(mut messages: MessageReader<MovementMessage>) {
    for message in messages.read() {
        if let EventKind::Landed { speed, .. } = message.event.kind {
            println!("landed at {:.1} m/s", speed.to_f64());
        }
    }
}
