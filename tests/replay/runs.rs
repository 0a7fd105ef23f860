//! Small matches to record.

use surefoot::math::{Pose, Vec3};
use surefoot::replay::{self, Mismatch, Outcome, RecentTicks, Recorder};
use surefoot::{Action, Bot, CharacterId, Command, Input, Level, Shape, Simulation, Spawn, State};

pub fn floor(width: i32) -> Level {
    let mut builder = Level::builder();
    builder.add(Shape::cuboid(Vec3::from_ints(width, 2, width)).unwrap(), Pose::at(-Vec3::Y)).unwrap();
    builder.build()
}

/// Too hard to be braked away within the tick.
pub fn push(character: u32) -> Command {
    Command::Act(CharacterId(character), Action::Impulse(Vec3::X * 20))
}

/// Bots on a floor. At the default 10 Hz there is a chunk every 5 ticks and a keyframe every 100.
#[derive(Clone)]
pub struct Run {
    pub level: Level,
    pub tick_rate: u32,
    pub characters: u32,
    pub ticks: u32,
    pub input: fn(character: u32, tick: u32, tick_rate: u32) -> Input,
    /// Commands, each with the tick of the step that takes it.
    pub commands: Vec<(u32, Command)>,
    /// A command applied to the state of a tick behind the recorder's back, as a game's bug would.
    pub corruption: Option<(u32, Command)>,
}

pub struct Recorded {
    pub replay: Vec<u8>,
    /// The last 40 ticks.
    pub dump: Vec<u8>,
}

pub fn bot(character: u32, tick: u32, tick_rate: u32) -> Input {
    Bot::new(character.into()).input(tick, tick_rate)
}

impl Run {
    pub fn of(ticks: u32) -> Self {
        Self {
            level: floor(2000),
            tick_rate: 10,
            characters: 3,
            ticks,
            input: bot,
            commands: vec![(3, push(0))],
            corruption: None,
        }
    }

    pub fn start(&self) -> Simulation {
        let mut simulation = Simulation::new(self.level.clone(), self.tick_rate).unwrap();
        for id in 0..self.characters {
            let spawn = Spawn::new(CharacterId(id), Vec3::from_ints(9 * id as i32, 1, 0));
            simulation.apply(&Command::Spawn(spawn)).unwrap();
        }
        simulation
    }

    /// Calls `after_step` with each state after the first, and the commands that led to it.
    pub fn play(&self, mut after_step: impl FnMut(&State, &[Command])) {
        let mut simulation = self.start();
        for tick in 0..self.ticks {
            let ids = 0..self.characters;
            let inputs: Vec<_> = ids.map(|id| (CharacterId(id), (self.input)(id, tick, self.tick_rate))).collect();
            let due = self.commands.iter().filter(|(at, _)| *at == tick);
            let commands: Vec<_> = due.map(|(_, command)| command.clone()).collect();
            simulation.step(&inputs, &commands);
            if let Some((_, command)) = self.corruption.as_ref().filter(|(at, _)| *at == tick + 1) {
                simulation.apply(command).unwrap();
            }
            after_step(simulation.state(), &commands);
        }
    }

    /// The state at each tick, from 0.
    pub fn states(&self) -> Vec<State> {
        let mut states = vec![self.start().state().clone()];
        self.play(|state, _| states.push(state.clone()));
        states
    }

    pub fn record(&self) -> Recorded {
        let start = self.start().state().clone();
        let (mut recorder, mut recent) =
            (Recorder::new(Vec::new(), &self.level, &start).unwrap(), RecentTicks::new(40));
        recent.push(&start, &[]);
        self.play(|state, commands| {
            recorder.record(state, state.hash(), commands).unwrap();
            recent.push(state, commands);
        });
        Recorded { replay: recorder.finish().unwrap(), dump: recent.write_dump(Vec::new(), &self.level).unwrap() }
    }

    pub fn replay(&self) -> Vec<u8> {
        self.record().replay
    }
}

#[track_caller]
pub fn mismatch(replay: &[u8]) -> Mismatch {
    match replay::verify(replay).unwrap().outcome {
        Outcome::Mismatch(mismatch) => mismatch,
        other => panic!("expected a mismatch, found {other:?}"),
    }
}
