//! How long scenarios take to load, and their traces and plots to write.

use std::hint::black_box;
use std::time::{Duration, Instant};
use surefoot::scenario::{Plot, Scenario, Trace};

fn fastest<T>(mut work: impl FnMut() -> T) -> Duration {
    let time = |_| {
        let started = Instant::now();
        black_box(work());
        started.elapsed()
    };
    (0..3).map(time).min().unwrap_or_default()
}

fn heightfield(side: usize) -> String {
    let height = |column: usize, row: usize| format!("{:.6}", (column as f64 / 9.0).sin() * (row as f64 / 7.0).cos());
    let row = |row| format!("[{}],\n", (0..side).map(|column| height(column, row)).collect::<Vec<_>>().join(", "));
    format!(
        "[[collider]]\nshape = 'heightfield'\ncell_size = 1\nheights = [\n{}]\n",
        String::from_iter((0..side).map(row))
    )
}

fn hulls(count: usize) -> String {
    let hull = |index: usize| {
        let (x, z) = (index % 100 * 3, index / 100 * 3);
        let corner = |bits: usize| format!("[{}.125, {}.5, {}.25]", x + (bits & 1), bits & 2, z + bits / 4);
        format!("[[collider]]\nshape = 'hull'\npoints = [{}]\n", (0..8).map(corner).collect::<Vec<_>>().join(", "))
    };
    (0..count).map(hull).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let texts = [
        ("playground", include_str!("../examples/playground.toml").to_owned()),
        ("257² heights", heightfield(257)),
        ("1025² heights", heightfield(1025)),
        ("2,000 hulls", hulls(2000)),
        ("20,000 hulls", hulls(20_000)),
    ];
    for (name, text) in &texts {
        Scenario::parse(text)?;
        println!("load {name:14} {:>6} KB {:>9.1?}", text.len() / 1000, fastest(|| Scenario::parse(text)));
    }

    let scenario = Scenario::parse(&texts[0].1)?;
    let (mut simulation, mut plot, mut states) = (scenario.simulation(), Plot::new(&scenario), Vec::new());
    for cues in scenario.rehearse() {
        simulation.step(&cues.inputs, &cues.commands);
        plot.record(simulation.state());
        states.push(simulation.state().clone());
    }
    let mut trace = Trace::new(std::io::sink())?;
    let rows = (states.len() * scenario.cast().len()) as u32;
    println!("trace row {:>28.1?}", fastest(|| states.iter().try_for_each(|state| trace.write(state))) / rows);
    println!("plot playground {:>22.1?}", fastest(|| plot.to_svg("playground")));
    Ok(())
}
