//! Any direction is up: a lap of a small planet, and a walk inside a spinning station.
//!
//! `cargo run --example planet`

use std::error::Error;
use surefoot::math::{Angle, Direction, Pose, Rotation, Scalar, Vec3};
use surefoot::{Action, CharacterId, Collider, Command, Input, Level, Motion, Shape, Simulation, Spawn};

const WALKER: CharacterId = CharacterId(0);
const TICK_RATE: u32 = 60;

fn planet() -> Result<Level, Box<dyn Error>> {
    let mut level = Level::builder();
    level.add(Shape::sphere(Scalar::from_int(5))?, Pose::at(Vec3::ZERO))?;
    Ok(level.build())
}

/// An open drum of radius 12 m, which turns about the X axis once in 12 seconds.
fn station() -> Result<Level, Box<dyn Error>> {
    const CORNERS: u32 = 2 * 72;
    let corner = |index: u32| {
        let angle = Angle::from_degrees(Scalar::from_ratio(360 * i64::from(index & !1), CORNERS.into()));
        Rotation::from_axis_angle(Direction::X, angle) * Vec3::from_ints([-4, 4][index as usize % 2], -12, 0)
    };
    let strip = (0..CORNERS).map(|index| [index, index + 1, index + 2].map(|corner| corner % CORNERS));

    let mut level = Level::builder();
    let drum = level.add_shape(Shape::mesh((0..CORNERS).map(corner).collect(), strip.collect())?)?;
    let motion = Motion::Constant { velocity: Vec3::ZERO, spin: Vec3::from_ints(30, 0, 0) };
    level.add_collider(Collider { motion, ..Collider::new(drum, Pose::at(Vec3::ZERO)) })?;
    Ok(level.build())
}

/// Walks straight ahead for eight seconds, with one jump. Gravity follows up, and forward turns with it.
fn walk(level: Level, start: Vec3, up_at: impl Fn(Vec3) -> Vec3) -> Result<(), Box<dyn Error>> {
    let mut simulation = Simulation::new(level, TICK_RATE)?;
    simulation.apply(&Command::Spawn(Spawn { up: up_at(start), ..Spawn::new(WALKER, start) }))?;
    let mut feet = start;
    for tick in 1..=8 * TICK_RATE {
        let input = Input::local(Scalar::ONE, Scalar::ZERO, Angle::ZERO).with_jump(tick == 220);
        simulation.step(&[(WALKER, input)], &[Command::Act(WALKER, Action::SetUp(up_at(feet)))]);

        let walker = simulation.state().character(WALKER).ok_or("no walker")?;
        feet = walker.position();
        if tick.is_multiple_of(TICK_RATE) {
            println!(
                "{} s: {} at {feet:.2}, up {:.2}",
                tick / TICK_RATE,
                walker.footing().name(),
                walker.up().to_vec3()
            );
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Round a planet, where up is away from the centre");
    walk(planet()?, Vec3::from_ints(0, 5, 0), |feet| feet)?;
    println!("Inside a station, where up is towards the axis");
    walk(station()?, Vec3::from_ints(0, -1198, 0) / 100, |feet| -feet.reject_from(Direction::X))
}
