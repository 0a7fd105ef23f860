//! The cost of a tick, and of a frame with a rollback, through the shared library from C, against the same in Rust.
//!
//! Run `cargo build --release && cargo bench`. Characters run in circles and jump over rolling terrain, and each is
//! given an input on every tick. Nothing is hashed until the end, so that the binding's share is as large as can be.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command as Process;
use std::time::Instant;
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::rollback::{Game, History, Match, Tick};
use surefoot::{CharacterId, Command, Heightfield, Input, Level, Shape, Simulation, Spawn};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const HEADINGS: u32 = 8;
const TICKS_ON_HEADING: u32 = 30;
const LATENESS: u32 = 8;
const ROUNDS: usize = 25;

fn start(characters: u32) -> Result<Simulation> {
    let wave = |index: usize| Angle::from_degrees(Scalar::from_int(20 * index as i32)).sin_cos().0;
    let terrain = Heightfield::from_fn(257, 257, [Scalar::ONE; 2], |column, row| wave(column) * wave(row))?;
    let mut level = Level::builder();
    level.add(Shape::heightfield(terrain), Pose::default())?;
    let mut simulation = Simulation::new(level.build(), 60)?;
    for id in 0..characters {
        let position = Vec3::from_ints(64 + 4 * (id % 32) as i32, 2, 64 + 4 * (id / 32) as i32);
        simulation.apply(&Command::Spawn(Spawn::new(CharacterId(id), position)))?;
    }
    Ok(simulation)
}

/// For each leg, an input for each character. Each seat's input selects the leg for its character.
struct Script(Vec<Vec<(CharacterId, Input)>>);

impl Game for Script {
    type Input = u8;
    type State = ();
    type Event = ();

    fn name(&self) -> &str {
        "script"
    }

    fn tick(&self, _: &mut (), players: &[Option<u8>], tick: &mut Tick<'_, ()>) {
        for (seat, leg) in players.iter().enumerate() {
            let (id, input) = self.0[usize::from(leg.unwrap_or(0))][seat];
            tick.steer(id, input);
        }
    }
}

/// The first seat's input changes on every tick, and arrives [`LATENESS`] ticks late.
fn run_history(simulation: Simulation, script: Script, ticks: u32) -> Result<History<Script>> {
    let seat_count = simulation.state().characters().len();
    let mut history = History::new(Match::new(script, (), simulation), seat_count, LATENESS as usize + 2);
    for tick in 0..ticks {
        for seat in 1..seat_count {
            history.set_input(tick, seat, Some((tick / TICKS_ON_HEADING % HEADINGS) as u8))?;
        }
        if let Some(late_tick) = tick.checked_sub(LATENESS) {
            history.set_input(late_tick, 0, Some((tick % HEADINGS) as u8))?;
        }
        history.advance()?;
        while history.confirm().is_some() {}
        history.settle();
    }
    Ok(history)
}

/// The seconds that the ticks took, and the final hash.
fn in_rust(start: &Simulation, ticks: u32, work: &str) -> Result<(f64, String)> {
    let mut simulation = Simulation::from_state(start.level().clone(), start.state())?;
    let input = |leg: u32, id: u32| {
        let heading = (leg + id) % HEADINGS;
        let (sine, cosine) = Angle::from_bits(heading << 29).sin_cos();
        (CharacterId(id), Input::toward(Vec3::new(sine, Scalar::ZERO, cosine)).with_jump(heading == 0))
    };
    let ids = 0..start.state().characters().len() as u32;
    let inputs: Vec<Vec<_>> = (0..HEADINGS).map(|leg| ids.clone().map(|id| input(leg, id)).collect()).collect();
    let clock = Instant::now();
    if work == "rollback" {
        let history = run_history(simulation, Script(inputs), ticks)?;
        return Ok((clock.elapsed().as_secs_f64(), history.present().simulation().state().hash().to_string()));
    }
    for tick in 0..ticks {
        simulation.step(&inputs[(tick / TICKS_ON_HEADING % HEADINGS) as usize], &[]);
    }
    Ok((clock.elapsed().as_secs_f64(), simulation.hash().to_string()))
}

fn output(process: &mut Process) -> Result<String> {
    let output = process.output()?;
    assert!(output.status.success(), "{process:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn main() -> Result<()> {
    let (source, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let (program, libraries) = (scratch.join("tick"), scratch.with_file_name("release"));
    let mut compiler = Process::new("cc");
    compiler.args(["-O2", "-I"]).args([source.join("include"), source.join("benches/tick.c")]).arg("-o").arg(&program);
    output(compiler.arg("-L").arg(&libraries).arg(format!("-Wl,-rpath,{}", libraries.display())).arg("-lsurefoot_c"))?;

    println!("work      characters  Rust µs/tick  C µs/tick  C/Rust   (best of {ROUNDS} alternating runs)");
    let cases = [("step", 4, 24_000), ("step", 1000, 240), ("rollback", 4, 2400), ("rollback", 200, 240)];
    for (work, characters, ticks) in cases {
        let start = start(characters)?;
        let files = [scratch.join("tick.level"), scratch.join("tick.snapshot")];
        fs::write(&files[0], start.level().to_bytes())?;
        fs::write(&files[1], start.state().to_snapshot())?;
        let (mut rust, mut c) = (f64::MAX, f64::MAX);
        for _ in 0..ROUNDS {
            let (seconds, hash) = in_rust(&start, ticks, work)?;
            let printed = output(Process::new(&program).args(&files).args([&ticks.to_string(), work]))?;
            let (c_seconds, c_hash) = printed.split_once(' ').ok_or("the C program printed no hash")?;
            assert_eq!(c_hash, hash, "C and Rust did different work: is the release library up to date?");
            (rust, c) = (rust.min(seconds), c.min(c_seconds.parse()?));
        }
        let each = 1e6 / f64::from(ticks);
        println!("{work:8}  {characters:>10}  {:>12.3}  {:>9.3}  {:>6.3}", rust * each, c * each, c / rust);
    }
    Ok(())
}
