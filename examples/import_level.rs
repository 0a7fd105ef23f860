//! Reads a level file, adjusts its parts by name, and prints the fingerprint that peers compare.
//!
//! `cargo run --example import_level -- arena.glb`

use surefoot::Motion;
use surefoot::import::{self, Options};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: import_level FILE")?;

    let mut arena = import::read_file(path, &Options::default())?;
    for warning in arena.warnings() {
        eprintln!("warning: {warning}");
    }
    arena.leave_out("foliage");
    arena.make_hull("boulder")?;
    for lift in arena.find_mut("lift") {
        lift.motion = Motion::Driven;
    }
    let level = arena.to_level()?;

    println!("{} colliders, {} movers, {}", level.colliders().len(), level.movers().len(), level.fingerprint());
    Ok(())
}
