//! What the golden files are made from. Changing a scene changes its file, so regenerate afterwards.

mod actions;
mod imports;
mod modes;
mod movers;
mod shapes;

use surefoot::math::{Pose, Rotation, Vec3};
use surefoot::replay::{GameRecorder, Recorder};
use surefoot::rollback::{Match, Movement, SpawnPoints};
use surefoot::{Bot, CharacterId, Command, Input, Level, Simulation, Spawn};

/// A vector in centimetres.
fn cm(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::from_ints(x, y, z) / 100
}

fn turned(position: Vec3, [x, y, z]: [i32; 3]) -> Pose {
    Pose::new(position, Rotation::from_euler_degrees(Vec3::from_ints(x, y, z)))
}

/// A level, and what happens in it.
struct Scene {
    simulation: Simulation,
    ticks: u32,
    inputs: Vec<(u32, (CharacterId, Input))>,
    commands: Vec<(u32, Command)>,
}

impl Scene {
    fn new(level: Level, tick_rate: u32, ticks: u32) -> Self {
        Self { simulation: Simulation::new(level, tick_rate).unwrap(), ticks, inputs: Vec::new(), commands: Vec::new() }
    }

    /// Adds a character to the starting state.
    fn spawn(&mut self, position: Vec3, input: Input) -> CharacterId {
        let id = CharacterId(self.simulation.state().characters().len() as u32);
        self.simulation.apply(&Command::Spawn(Spawn::new(id, position))).unwrap();
        self.steer(0, id, input);
        id
    }

    fn steer(&mut self, tick: u32, id: CharacterId, input: Input) {
        self.inputs.push((tick, (id, input)));
    }

    fn command(&mut self, tick: u32, command: Command) {
        self.commands.push((tick, command));
    }

    /// Gives the replay, and the simulation at its end.
    fn record(mut self) -> (Vec<u8>, Simulation) {
        fn due<T: Clone>(timed: &[(u32, T)], tick: u32) -> Vec<T> {
            timed.iter().filter(|(at, _)| *at == tick).map(|(_, item)| item.clone()).collect()
        }
        let mut recorder = Recorder::new(Vec::new(), self.simulation.level(), self.simulation.state()).unwrap();
        for tick in 0..self.ticks {
            let commands = due(&self.commands, tick);
            self.simulation.step(&due(&self.inputs, tick), &commands);
            let hash = self.simulation.hash();
            recorder.record(self.simulation.state(), hash, &commands).unwrap();
        }
        (recorder.finish().unwrap(), self.simulation)
    }
}

/// A dump with a game's own data: two players join, and one leaves.
fn seats() -> Vec<u8> {
    let points = SpawnPoints(vec![Spawn::new(CharacterId(0), cm(0, 1, 0))]);
    let mut playing = Match::new(Movement, points, Simulation::new(Level::builder().build(), 2).unwrap());
    let mut frame = playing.blank_frame();
    let mut recorder = GameRecorder::dump(Vec::new(), playing.simulation().level(), "movement", &frame.after).unwrap();
    for tick in 0..4 {
        frame.players =
            vec![(tick < 3).then(|| Bot::new(1).input(tick, 2)), (tick > 0).then(|| Bot::new(2).input(tick, 2))];
        playing.advance_into(&mut frame);
        recorder.record(&frame).unwrap();
    }
    recorder.finish().unwrap()
}

/// Each golden file's name, and its bytes as this build makes them.
pub fn files() -> [(&'static str, Vec<u8>); 9] {
    let [shapes, movers, actions, imports, modes] =
        [shapes::scene, movers::scene, actions::scene, imports::scene, modes::scene].map(|scene| scene().record());
    [
        ("shapes.replay", shapes.0),
        ("movers.replay", movers.0),
        ("actions.replay", actions.0),
        ("imports.replay", imports.0),
        ("modes.replay", modes.0),
        ("modes.snapshot", modes.1.state().to_snapshot()),
        ("seats.dump", seats()),
        ("shapes.level", shapes.1.level().to_bytes()),
        ("movers.snapshot", movers.1.state().to_snapshot()),
    ]
}
