//! Locomotion of your own on the bare controller: a runner with a double jump and a glide.
//!
//! `cargo run --example own_locomotion`

use std::error::Error;
use surefoot::limits::OutOfRange;
use surefoot::math::{Direction, Pose, Scalar, Vec3};
use surefoot::{Body, BodySettings, Controller, Flags, Level, Shape, World};

const TICK_RATE: i32 = 60;
const RUN_SPEED: Scalar = Scalar::from_int(6);
const JUMP_SPEED: Scalar = Scalar::from_int(8);
const GLIDE_SINK: Scalar = Scalar::from_int(2);
const GRAVITY: Scalar = Scalar::from_int(25);

/// All of a runner's state. The controller holds none, so a copy of this is a save to roll back to.
#[derive(Clone, Copy)]
struct Runner {
    body: Body,
    rise: Scalar,
    jumps_left: u8,
}

impl Runner {
    fn tick(&mut self, controller: &mut Controller, world: &World, jump: bool) -> Result<(), OutOfRange> {
        if self.body.is_grounded() {
            (self.rise, self.jumps_left) = (Scalar::ZERO, 2);
        }
        if jump && self.jumps_left > 0 {
            (self.rise, self.jumps_left) = (JUMP_SPEED, self.jumps_left - 1);
        }
        self.rise -= GRAVITY / TICK_RATE;
        if self.jumps_left == 0 {
            self.rise = self.rise.max(-GLIDE_SINK);
        }

        let velocity = Vec3::new(RUN_SPEED, self.rise, Scalar::ZERO);
        let report = controller.move_by(world, &mut self.body, velocity / TICK_RATE)?;
        if report.flags().contains(Flags::UP) {
            self.rise = self.rise.min(Scalar::ZERO);
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // Two islands with 7 m between them, and a wall at the far end.
    let mut level = Level::builder();
    level.add(Shape::cuboid(Vec3::from_ints(8, 2, 4))?, Pose::at(Vec3::from_ints(0, -1, 0)))?;
    level.add(Shape::cuboid(Vec3::from_ints(8, 2, 4))?, Pose::at(Vec3::from_ints(15, -1, 0)))?;
    level.add(Shape::cuboid(Vec3::from_ints(2, 8, 4))?, Pose::at(Vec3::from_ints(19, 0, 0)))?;
    let level = level.build();

    let settings = BodySettings::default();
    let (world, mut controller) = (World::new(&level), Controller::new(settings)?);
    let mut runner = Runner { body: Body::new(Vec3::ZERO, Direction::Y, &settings), rise: Scalar::ZERO, jumps_left: 0 };
    for tick in 1..=200 {
        runner.tick(&mut controller, &world, matches!(tick, 38 | 60))?;
        if tick % 20 == 0 {
            let body = &runner.body;
            println!("tick {tick:3}: {:.2}, {}, flags {}", body.position(), body.footing().name(), body.flags().bits());
        }
    }
    Ok(())
}
