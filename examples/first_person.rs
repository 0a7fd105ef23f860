//! First-person movement: keys and a mouse go in at a fixed tick rate, and a smooth camera comes out at any frame rate.
//!
//! `cargo run --example first_person`

use std::error::Error;
use surefoot::math::{Angle, Pose, Rotation, Scalar, Vec3};
use surefoot::{CharacterId, Command, Filter, Input, Level, ProfileId, Settings, Shape, Simulation, Smoother, Spawn};

const PLAYER: CharacterId = CharacterId(0);
const TICK_RATE: u32 = 60;
const FRAME_RATE: u32 = 144;
const EYE_BELOW_CROWN: Scalar = Scalar::from_ratio(15, 100);

/// What a window's event loop would keep up to date.
struct Controls {
    forward: i32,
    right: i32,
    yaw: Angle,
    jump: bool,
    crouch: bool,
}

/// A script stands in for the player: run up the stairs, turn left, jump off, and crouch.
fn read_controls(frame: u32) -> Controls {
    let tenths = frame * 10 / FRAME_RATE;
    let yaw = if tenths < 15 { Angle::ZERO } else { Angle::QUARTER_TURN };
    Controls { forward: i32::from(tenths < 32), right: 0, yaw, jump: (17..20).contains(&tenths), crouch: tenths >= 30 }
}

/// A walled yard, with stairs that climb towards −Z.
fn yard() -> Result<Level, Box<dyn Error>> {
    let mut level = Level::builder();
    level.add(Shape::cuboid(Vec3::from_ints(40, 2, 40))?, Pose::at(-Vec3::Y))?;
    level.add(Shape::cuboid(Vec3::from_ints(40, 10, 2))?, Pose::at(Vec3::from_ints(0, 0, -12)))?;
    level.add(Shape::cuboid(Vec3::from_ints(2, 10, 40))?, Pose::at(Vec3::from_ints(-12, 0, 0)))?;
    for step in 1..=5 {
        let centre = Vec3::from_ints(0, step, -35 - 2 * step) / 5 - Vec3::Y;
        level.add(Shape::cuboid(Vec3::from_ints(4, 2, 10))?, Pose::at(centre))?;
    }
    Ok(level.build())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut settings = Settings::default();
    settings.motor.max_speed = Scalar::from_int(5);
    settings.motor.coyote_ticks = 6;
    settings.motor.jump_buffer_ticks = 6;

    let mut simulation = Simulation::new(yard()?, TICK_RATE)?;
    simulation.apply(&Command::SetSettings(ProfileId(0), Box::new(settings)))?;
    simulation.apply(&Command::Spawn(Spawn::new(PLAYER, Vec3::ZERO)))?;
    let mut smoother = Smoother::new(PLAYER);
    smoother.observe(&simulation);

    // Time that no tick has covered yet, in units of which a frame is TICK_RATE and a tick is FRAME_RATE.
    let mut pending = 0;
    for frame in 0..4 * FRAME_RATE {
        let Controls { forward, right, yaw, jump, crouch } = read_controls(frame);
        pending += TICK_RATE;
        while pending >= FRAME_RATE {
            pending -= FRAME_RATE;
            let input = Input::local(forward.into(), right.into(), yaw).with_jump(jump).with_crouch(crouch);
            for event in simulation.step(&[(PLAYER, input)], &[]) {
                println!("tick {:3}: {:?}", event.tick, event.kind);
            }
            smoother.observe(&simulation);
        }

        let pose = smoother.pose(Scalar::from_ratio(pending.into(), FRAME_RATE.into())).ok_or("no player")?;
        let eye = pose.camera_position + pose.up * (pose.height - EYE_BELOW_CROWN);
        // This frame's yaw, not the last tick's, so that the mouse never lags.
        let gaze = Rotation::from_axis_angle(pose.up, yaw) * pose.forward;

        let world = simulation.world().with_filter(Filter { skip_characters: &[PLAYER], ..Filter::default() });
        if let Some(hit) = world.cast_ray(eye, gaze, Scalar::from_int(50))?
            && frame.is_multiple_of(FRAME_RATE / 2)
        {
            println!("eye at {eye:.2}, {:.2} m from {:?}", hit.distance, hit.obstacle);
        }
    }
    Ok(())
}
