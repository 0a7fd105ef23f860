//! Plays the match of `bindings/c/examples/reference.rs` with no window, records it, and prints what that prints.
//!
//! `cargo run --example headless -- FILE`

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_surefoot::ActiveSimulation;
use bevy_surefoot::prelude::*;
use surefoot::math::{Angle, Pose, Rotation, Scalar, Vec3 as FixedVec3};
use surefoot::{Level, Shape};

const PLAYER_COUNT: u32 = 4;
const TICK_COUNT: u32 = 600;

#[derive(Resource, Default)]
struct LandingCount(usize);

fn main() -> Result {
    let path = std::env::args_os().nth(1).ok_or("usage: headless FILE")?;
    let mut plugin = SurefootPlugin::default();
    plugin.default_settings.motor.max_speed = Scalar::from_ratio(13, 2);

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, plugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .insert_resource(LevelSource::Level(build_level()?))
        .insert_resource(Recording::new(path))
        .init_resource::<LandingCount>()
        .add_systems(Startup, spawn_players)
        .add_systems(FixedUpdate, steer_players)
        .add_systems(Update, count_landings);
    while app.world().get_resource::<ActiveSimulation>().is_none_or(|active| active.tick() < TICK_COUNT) {
        app.update();
    }
    app.world_mut().resource_mut::<Recording>().finish()?;

    let active = app.world().resource::<ActiveSimulation>();
    let x = active.simulation().state().characters()[0].position().x.to_f64();
    println!("version {}", surefoot::SIMULATION_VERSION);
    println!("{} landings\nx {x:.3}\nhash {}", app.world().resource::<LandingCount>().0, active.hash());
    Ok(())
}

/// Built from integers, so it is the same on every machine. A game would load a `LevelAsset`.
fn build_level() -> Result<Level> {
    let (mut builder, vector) = (Level::builder(), FixedVec3::from_ints);
    builder.add(Shape::cuboid(vector(80, 2, 80))?, Pose::at(vector(0, -1, 0)))?;
    let ramp_pose = Pose::new(vector(3, 0, -6), Rotation::from_euler_degrees(vector(20, 0, 0)));
    builder.add(Shape::cuboid(vector(12, 1, 8))?, ramp_pose)?;
    let turntable = builder.add_shape(Shape::cuboid(FixedVec3 { y: Scalar::from_ratio(4, 10), ..vector(6, 0, 6) })?)?;
    let motion = Motion::Constant { velocity: FixedVec3::ZERO, spin: vector(0, 30, 0) };
    builder.add_collider(surefoot::Collider {
        motion,
        ..surefoot::Collider::new(turntable, Pose::at(vector(-4, 0, 0)))
    })?;
    Ok(builder.build())
}

fn spawn_players(mut commands: Commands) {
    for player in 0..PLAYER_COUNT {
        commands.spawn((Character::new(player), Transform::from_xyz(2.0 * player as f32, 1.0, 0.0)));
    }
}

fn steer_players(
    query: SurefootQuery,
    mut commands: SurefootCommands,
    mut players: Query<(Entity, &Character, &mut CharacterInput)>,
) -> Result {
    let tick = query.simulation().state().tick() as i32;
    for (entity, character, mut input) in &mut players {
        let player = character.id().0 as i32;
        let yaw = Angle::from_degrees(Scalar::from_int(tick * (player + 1)));
        input.0 = Input::local(Scalar::ONE, Scalar::ZERO, yaw).with_jump((tick + 20 * player) % 90 < 10);
        if player == 0 && tick % 120 == 60 {
            commands.act(entity, Action::Impulse(FixedVec3::from_ints(-3, 6, 0)))?;
        }
    }
    Ok(())
}

fn count_landings(mut messages: MessageReader<MovementMessage>, mut count: ResMut<LandingCount>) {
    count.0 += messages.read().filter(|message| matches!(message.event.kind, EventKind::Landed { .. })).count();
}
