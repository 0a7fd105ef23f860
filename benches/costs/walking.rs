//! What a character costs on each kind of ground, with steady input and with input that changes on every tick.

use crate::geometry::{Mesh, Random, grid};
use crate::run::Run;
use crate::scenes::{self, Characters, populate, yard};
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::{Input, Level, Simulation, Wish};

const WARM_UP: usize = 120;
const TICKS: u32 = 600;

fn on_terrain(cell_size: f64) -> Simulation {
    let (mut level, side) = (Level::builder(), (128.0 / cell_size) as usize + 1);
    level.add(scenes::terrain(side, cell_size), Pose::at(Vec3::from_ints(-64, 0, -64))).unwrap();
    populate(level.build(), Characters::PassThrough, grid(64, 6.0), 8.0)
}

fn on_scan(cell_size: f64) -> Simulation {
    let mut level = yard(12.0);
    level.add(scenes::mesh(Mesh::scan(12.0, cell_size, &mut Random(1))), Pose::default()).unwrap();
    populate(level.build(), Characters::PassThrough, grid(64, 1.2), 0.6)
}

/// The same bots, with input that changes on every tick.
fn add_analog_input(mut run: Run) -> Run {
    let mut held: Vec<_> = run.start.state().characters().iter().map(|one| (one.id(), one.input())).collect();
    for (cues, tick) in run.cues.iter_mut().zip(0..) {
        cues.inputs.iter().for_each(|&(id, input)| held[id.0 as usize].1 = input);
        let (sine, cosine) = Angle::from_degrees(Scalar::from_int(tick * 17)).sin_cos();
        let [sine, cosine] = [sine, cosine].map(|part| part / 20);
        let shaken = |input: Input| {
            input.with_wish(match input.wish() {
                Wish::Toward(way) => Wish::Toward(way + Vec3::new(sine, Scalar::ZERO, cosine)),
                Wish::Local { right, forward } => Wish::Local { right: right + sine, forward: forward + cosine },
                other => panic!("a bot does not ask for {other:?}"),
            })
        };
        cues.inputs = held.iter().map(|&(id, input)| (id, shaken(input))).collect();
    }
    run
}

pub fn report() {
    let levels = [
        ("a floor", populate(yard(140.0).build(), Characters::PassThrough, grid(64, 6.0), 0.01)),
        ("rooms", scenes::rooms(8)),
        ("terrain, 4 m cells", on_terrain(4.0)),
        ("terrain, 1 m cells", on_terrain(1.0)),
        ("terrain, 0.5 m cells", on_terrain(0.5)),
        ("terrain, 0.125 m cells", on_terrain(0.125)),
        ("a scan, 10 cm cells", on_scan(0.1)),
        ("a scan, 2 cm cells", on_scan(0.02)),
    ];
    println!("{:24} {:>8} {:>8}", "ns a character", "steady", "analog");
    for (name, start) in levels {
        let steady = || Run::of_bots(start.clone(), WARM_UP as u32 + TICKS);
        let [steady, analog] =
            [steady(), add_analog_input(steady())].map(|run| run.after(WARM_UP).mean_tick().as_nanos() / 64);
        println!("{name:24} {steady:>8} {analog:>8}");
    }
}
