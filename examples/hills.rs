//! A walker that chases a point round rolling hills.
//!
//! `cargo run --example hills`

use std::error::Error;
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::{CharacterId, Command, Heightfield, Input, Level, Shape, Simulation, Spawn};

const WALKER: CharacterId = CharacterId(0);
const TICK_RATE: u32 = 60;
const SAMPLES: usize = 65;
const CENTRE: Vec3 = Vec3::from_ints(32, 0, 32);

fn sin_cos(degrees: Scalar) -> (Scalar, Scalar) {
    Angle::from_degrees(degrees).sin_cos()
}

/// Fixed-point trigonometry makes the same hills on every machine, which `f32::sin` would not.
fn hill_height(column: usize, row: usize) -> Scalar {
    let wave = |index: usize, degrees_a_cell: i32| sin_cos(Scalar::from_int(index as i32 * degrees_a_cell)).0;
    wave(column, 17) * wave(row, 13) * 2
}

/// Goes round a circle of 18 m once in 36 seconds.
fn quarry(tick: u32) -> Vec3 {
    let (sine, cosine) = sin_cos(Scalar::from_ratio(10 * i64::from(tick), TICK_RATE.into()));
    CENTRE + Vec3::new(cosine, Scalar::ZERO, sine) * 18
}

fn main() -> Result<(), Box<dyn Error>> {
    let hills = Heightfield::from_fn(SAMPLES, SAMPLES, [Scalar::ONE; 2], hill_height)?;
    let ground = hills.height_at(CENTRE.x, CENTRE.z).ok_or("the start is off the hills")?;
    let mut level = Level::builder();
    level.add(Shape::heightfield(hills), Pose::at(Vec3::ZERO))?;

    let mut simulation = Simulation::new(level.build(), TICK_RATE)?;
    simulation.apply(&Command::Spawn(Spawn::new(WALKER, Vec3 { y: ground, ..CENTRE })))?;
    for tick in 0..=36 * TICK_RATE {
        let walker = simulation.state().character(WALKER).ok_or("no walker")?;
        let gap = (quarry(tick) - walker.position()).reject_from(walker.up());
        if tick.is_multiple_of(4 * TICK_RATE) {
            let (seconds, footing) = (tick / TICK_RATE, walker.footing().name());
            println!("{seconds:2} s: {footing} at {:.2}, {:.2} m behind", walker.position(), gap.length());
        }
        // A wish longer than 1 is no faster, so this is full speed until the last metre.
        simulation.step(&[(WALKER, Input::toward(gap))], &[]);
    }
    println!("hash {:.16}", simulation.hash());
    Ok(())
}
