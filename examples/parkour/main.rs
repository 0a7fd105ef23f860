//! A parkour course that uses every movement mode, one of them the game's own.
//!
//! `cargo run --example parkour -- parkour.svg` prints each change of mode, and plots the height and the speed.

mod autopilot;
mod ledge_hang;

use std::error::Error;
use surefoot::EventKind;
use surefoot::scenario::{Plot, Scenario};

fn main() -> Result<(), Box<dyn Error>> {
    let scenario = Scenario::parse(include_str!("course.toml"))?;
    let mut simulation = scenario.simulation();
    let mut plot = Plot::new(&scenario);
    plot.record(simulation.state());
    for _ in 0..scenario.ticks() {
        autopilot::step(&mut simulation);
        plot.record(simulation.state());
        for event in simulation.events() {
            if let EventKind::ModeChanged { mode, .. } = event.kind {
                println!("tick {:4}: {mode:?} at {:.1}", event.tick, simulation.state().characters()[0].position());
            }
        }
    }
    if let Some(output_path) = std::env::args_os().nth(1) {
        std::fs::write(output_path, plot.to_svg("Parkour"))?;
    }
    Ok(())
}
