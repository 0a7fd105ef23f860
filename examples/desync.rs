//! Causes a desync, and explains it. `cargo run --example desync -- FOLDER` leaves the two files there.

use std::error::Error;
use std::fs::File;
use std::path::PathBuf;
use surefoot::math::{Pose, Vec3};
use surefoot::replay::{self, RecentTicks, Recorder};
use surefoot::{Action, Bot, CharacterId, Command, Level, Shape, Simulation, Spawn};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map_or_else(std::env::temp_dir, PathBuf::from);
    let (replay_path, dump_path) = (folder.join("server.replay"), folder.join("client.dump"));

    let mut level = Level::builder();
    level.add(Shape::cuboid(Vec3::from_ints(200, 2, 200))?, Pose::at(-Vec3::Y))?;
    let level = level.build();
    let mut server = Simulation::new(level.clone(), 60)?;
    for id in 0..4 {
        server.apply(&Command::Spawn(Spawn::new(CharacterId(id), Vec3::from_ints(5 * id as i32, 1, 0))))?;
    }
    let mut client = Simulation::from_state(level.clone(), server.state())?;

    let mut recorder = Recorder::create(&replay_path, &level, server.state())?;
    let mut recent = RecentTicks::new(120);
    for tick in 0..1200 {
        let inputs = [0, 1, 2, 3].map(|id| (CharacterId(id), Bot::new(id.into()).input(tick, 60)));
        server.step(&inputs, &[]);
        let hash = server.hash();
        recorder.record(server.state(), hash, &[])?;

        client.step(&inputs, &[]);
        if client.state().tick() == 737 {
            // The bug: an effect that only this machine plays reaches into the simulation.
            client.apply(&Command::Act(CharacterId(2), Action::Impulse(Vec3::X * 3)))?;
        }
        recent.push(client.state(), &[]);

        // The two compare hashes once a second.
        if tick % 60 == 59 && client.hash() != hash {
            recent.write_dump(File::create(&dump_path)?, &level)?;
            break;
        }
    }
    recorder.finish()?;

    println!("{}", replay::diff(File::open(dump_path)?, File::open(replay_path)?)?);
    Ok(())
}
