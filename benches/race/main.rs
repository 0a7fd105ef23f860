//! Surefoot beside other controllers, on generated scenes: `cargo bench --bench race -- PEERS_BINARY`.

#[path = "../geometry/mod.rs"]
mod geometry;
mod scenes;

use clap::Parser;
use scenes::Scene;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Times each scene on Surefoot and on its peers, in ns per character per tick
#[derive(Parser)]
struct Arguments {
    /// The program built in benches/peers. Without it, Surefoot runs alone
    peers: Option<PathBuf>,
    /// The engines that it was built with
    #[arg(long, value_delimiter = ',', default_value = "box3d,jolt,physx,rapier")]
    engines: Vec<String>,
    /// Decides the obstacles and the inputs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this to every benchmark
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn time(program: &mut Command, scene: &Path) -> Result<f64, Box<dyn Error>> {
    let output = program.arg("bench").arg(scene).arg("--json").output();
    let output = output.map_err(|error| format!("{program:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program:?}: {}", String::from_utf8_lossy(&output.stderr).trim()).into());
    }
    let report: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    Ok(report["ns_per_character_tick"].as_f64().ok_or("the report has no time")?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { peers, engines, seed, .. } = Arguments::parse();
    let peers: Vec<_> = peers.iter().flat_map(|program| engines.iter().map(move |engine| (program, engine))).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("race");
    std::fs::create_dir_all(&folder)?;
    println!("ns per character per tick, on the scenes in {}", folder.display());
    print!("{:10} {:>9}", "scene", "surefoot");
    peers.iter().for_each(|(_, engine)| print!(" {engine:>9}"));
    println!();

    let mut leads = Vec::new();
    for (name, generate) in scenes::ALL {
        let scene = folder.join(name).with_extension("toml");
        std::fs::write(&scene, Scene::text(generate, seed))?;
        let ours = time(&mut Command::new(env!("CARGO_BIN_EXE_surefoot")), &scene)?;
        let theirs = peers.iter().map(|(program, engine)| time(Command::new(program).arg(engine), &scene));
        let theirs: Vec<_> = theirs.collect::<Result<_, _>>()?;
        print!("{name:10} {ours:>9.0}");
        theirs.iter().for_each(|time| print!(" {time:>9.0}"));
        if let Some(fastest) = theirs.into_iter().reduce(f64::min) {
            leads.push(fastest / ours);
            print!("   {:.1}× the fastest", fastest / ours);
        }
        println!();
    }
    if !leads.is_empty() {
        println!("geometric mean {:.1}×", leads.iter().product::<f64>().powf(1.0 / leads.len() as f64));
    }
    Ok(())
}
