//! The match of `match.c` and `Match.cs`, in Rust with no binding. All three print the same.

use std::error::Error;
use surefoot::math::{Angle, Pose, Rotation, Scalar, Vec3};
use surefoot::{
    Action, CharacterId, Collider, Command, EventKind, Input, Level, Motion, ProfileId, Settings, Shape, Simulation,
    Spawn,
};

const PLAYERS: i32 = 4;
const TICKS: i32 = 600;

fn build_level() -> Result<Level, Box<dyn Error>> {
    let (mut builder, whole) = (Level::builder(), Vec3::from_ints);
    builder.add(Shape::cuboid(whole(80, 2, 80))?, Pose::at(whole(0, -1, 0)))?;
    builder.add(
        Shape::cuboid(whole(12, 1, 8))?,
        Pose::new(whole(3, 0, -6), Rotation::from_euler_degrees(whole(20, 0, 0))),
    )?;
    let turntable = builder.add_shape(Shape::cuboid(Vec3 { y: Scalar::from_ratio(4, 10), ..whole(6, 0, 6) })?)?;
    let motion = Motion::Constant { velocity: Vec3::ZERO, spin: whole(0, 30, 0) };
    builder.add_collider(Collider { motion, ..Collider::new(turntable, Pose::at(whole(-4, 0, 0))) })?;
    Ok(builder.build())
}

fn main() -> Result<(), Box<dyn Error>> {
    let id = |player| CharacterId(player as u32);
    let mut simulation = Simulation::new(build_level()?, 60)?;
    let mut settings = Settings::default();
    settings.motor.max_speed = Scalar::from_ratio(13, 2);
    simulation.apply(&Command::SetSettings(ProfileId(0), settings.into()))?;
    for player in 0..PLAYERS {
        simulation.apply(&Command::Spawn(Spawn::new(id(player), Vec3::from_ints(2 * player, 1, 0))))?;
    }

    let mut landings = 0;
    for tick in 0..TICKS {
        let input = |player| {
            let yaw = Angle::from_degrees(Scalar::from_int(tick * (player + 1)));
            (id(player), Input::local(Scalar::ONE, Scalar::ZERO, yaw).with_jump((tick + 20 * player) % 90 < 10))
        };
        let inputs: Vec<_> = (0..PLAYERS).map(input).collect();
        let blast = (tick % 120 == 60).then(|| Command::Act(id(0), Action::Impulse(Vec3::from_ints(-3, 6, 0))));
        let events = simulation.step(&inputs, blast.as_slice());
        landings += events.iter().filter(|event| matches!(event.kind, EventKind::Landed { .. })).count();
    }
    let x = simulation.state().characters()[0].position().x.to_f64();
    println!("version {}", surefoot::SIMULATION_VERSION);
    println!("{landings} landings\nx {x:.3}\nhash {}", simulation.hash());
    Ok(())
}
