//! Recording an old replay's inputs again, under today's simulation.

use super::{GameRecorder, Header, Reader, Recorder, ReplayError, TickRecord};
use crate::rollback::{Game, Match};
use crate::{Digest, Simulation, State, codec};
use std::io::{Read, Write};

/// What re-recording a replay came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rerecording {
    /// The header of the old replay.
    pub old: Header,
    /// How many ticks were recorded.
    pub ticks: u32,
    /// The tick of the first old keyframe that the same inputs no longer lead to. Hashes cannot tell, because each
    /// takes in the simulation version.
    pub first_changed_keyframe: Option<u32>,
    /// The hash of the last state.
    pub final_hash: Digest,
    /// Whether the old replay was cut short. The new one is complete either way.
    pub cut_short: bool,
}

/// Plays a replay's inputs and commands from its starting state, and records the movement that they give today.
///
/// A game's own data is left out, because it was made with the old movement. [`rerecord_game`] makes it afresh.
pub fn rerecord(source: impl Read, sink: impl Write) -> Result<Rerecording, ReplayError> {
    let mut old = Old::open(source)?;
    let mut simulation = old.start()?;
    let mut recorder = Recorder::new(sink, simulation.level(), simulation.state())?;
    while let Some(record) = old.next(simulation.state())? {
        simulation.step(&record.inputs, &record.commands);
        let hash = simulation.hash();
        recorder.record(simulation.state(), hash, &record.commands)?;
    }
    recorder.finish().map(|_| old.ending_in(simulation.state()))
}

/// Plays the players' inputs in a replay through today's rules, and records what they give.
///
/// The rules may have another name now, as long as their input and state still decode.
pub fn rerecord_game<G: Game>(game: G, source: impl Read, sink: impl Write) -> Result<Rerecording, ReplayError> {
    let mut old = Old::open(source)?;
    if old.reader.header().game.is_none() {
        return Err(ReplayError::OtherGame { expected: game.name().into(), found: None });
    }
    let unreadable = |tick| move |cause| ReplayError::GameData { tick, cause };
    let start = old.reader.start();
    let state = codec::decode(&start.game_state).map_err(unreadable(start.tick))?;
    let mut playing = Match::new(game, state, old.start()?);
    let mut recorder = GameRecorder::of_match(sink, &playing)?;
    let mut frame = playing.blank_frame();
    while let Some(record) = old.next(&frame.after.movement)? {
        frame.decode_input(&record.game_input).map_err(unreadable(record.tick))?;
        playing.advance_into(&mut frame);
        recorder.record(&frame)?;
    }
    recorder.finish().map(|_| old.ending_in(&frame.after.movement))
}

/// The old replay, and how it compares with the new run so far.
struct Old<R> {
    reader: Reader<R>,
    first_changed_keyframe: Option<u32>,
    cut_short: bool,
}

impl<R: Read> Old<R> {
    fn open(source: R) -> Result<Self, ReplayError> {
        Ok(Self { reader: Reader::open(source)?, first_changed_keyframe: None, cut_short: false })
    }

    fn start(&self) -> Result<Simulation, ReplayError> {
        self.reader.start().simulation(self.reader.level())
    }

    /// The next step, given the state that the new run has reached.
    fn next(&mut self, reached: &State) -> Result<Option<&TickRecord>, ReplayError> {
        let changed = self.reader.keyframe().filter(|keyframe| keyframe.decode_state().ok().as_ref() != Some(reached));
        self.first_changed_keyframe = self.first_changed_keyframe.or(changed.map(|keyframe| keyframe.tick));
        let advanced = self.reader.advance();
        self.cut_short = matches!(advanced, Err(ReplayError::CutShort { .. }));
        Ok((!self.cut_short && advanced?).then(|| self.reader.record()))
    }

    fn ending_in(self, last: &State) -> Rerecording {
        let Self { reader, first_changed_keyframe, cut_short } = self;
        let ticks = reader.record().tick - reader.start().tick;
        Rerecording { old: reader.header().clone(), ticks, first_changed_keyframe, final_hash: last.hash(), cut_short }
    }
}
