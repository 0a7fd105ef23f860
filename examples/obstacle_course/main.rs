//! A character holds forward through a map with a door, a lift, a jump pad, a pool, a ladder and a teleporter.
//!
//! `cargo run --example obstacle_course`

mod rules;

use surefoot::import::{self, Options};
use surefoot::math::Vec3;
use surefoot::{CharacterId, Command, EventKind, Input, Simulation, Spawn};

const PLAYER: CharacterId = CharacterId(0);
const TICK_RATE: u32 = 60;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level = import::read_bytes("course.map", include_bytes!("course.map"), &Options::default())?.to_level()?;
    let mut simulation = Simulation::new(level.clone(), TICK_RATE)?;
    simulation.apply(&Command::Spawn(Spawn::new(PLAYER, level.spawn_points()[0].position)))?;
    for _ in 0..30 * TICK_RATE {
        let commands = rules::compute_commands(&simulation)?;
        for event in simulation.step(&[(PLAYER, Input::toward(Vec3::X))], &commands) {
            let EventKind::Entered { sensor } = event.kind else { continue };
            let class = level.owner(sensor).map_or("", |index| &level.entities()[index].class);
            println!("tick {:4}: entered {class}", event.tick);
            if class == "trigger_changelevel" {
                return Ok(());
            }
        }
    }
    Err("the player did not reach the exit in 30 seconds".into())
}
