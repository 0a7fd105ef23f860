//! Recording a [`Game`]: its players' inputs, its checksums and its state, beside the movement.

use super::recorder::GameFields;
use super::signature::Signer;
use super::{GameStart, Options, Recorder, ReplayError};
use crate::delta::Record;
use crate::rollback::{Frame, Game, History, Match, Snapshot};
use crate::{Digest, Level, codec};
use serde::Serialize;
use std::boxed::Box;
use std::io::Write;
use std::vec::Vec;

/// A game's name and tuning fingerprint.
type RulesIdentity<'a> = (&'a str, Option<Digest>);

fn identify_rules<G: Game>(playing: &Match<G>) -> RulesIdentity<'_> {
    (playing.game().name(), playing.game().tuning_fingerprint())
}

/// Sets `input` to the bytes of [`Frame::encode_input`], with a part for each seat.
fn divide_input<G: Game>(frame: &Frame<G>, input: &mut Record) {
    input.clear();
    input.push(&(frame.players.len() as u64));
    frame.players.iter().for_each(|player| input.push(player));
    if !frame.released_seats.is_empty() {
        input.push(&frame.released_seats);
    }
}

/// A [`Recorder`] for the confirmed frames of a [`Game`].
pub struct GameRecorder<W: Write> {
    recorder: Recorder<W>,
    input: Record,
    state: Vec<u8>,
}

impl<W: Write> GameRecorder<W> {
    /// Starts a replay of the game called `name`, which is its [`Game::name`]. It has no access to the rules, so
    /// it records no [tuning fingerprint](Game::tuning_fingerprint), and a verifier with other tuning reports a mismatch
    /// instead of [`ReplayError::OtherTuning`]. Prefer [`of_match`](Self::of_match) or [`of_history`](Self::of_history).
    pub fn new<S: Serialize>(sink: W, level: &Level, name: &str, start: &Snapshot<S>) -> Result<Self, ReplayError> {
        Self::start(sink, level, (name, None), start, false, None)
    }

    /// Starts a replay from the present state of a match.
    pub fn of_match<G: Game>(sink: W, playing: &Match<G>) -> Result<Self, ReplayError> {
        Self::start(sink, playing.simulation().level(), identify_rules(playing), &playing.snapshot(), false, None)
    }

    /// Starts a replay from the confirmed state of a history.
    pub fn of_history<G: Game>(sink: W, history: &History<G>) -> Result<Self, ReplayError> {
        let playing = history.present();
        Self::start(sink, playing.simulation().level(), identify_rules(playing), history.confirmed(), false, None)
    }

    /// As [`of_match`](Self::of_match), and signs each keyframe and the end marker with `key`.
    #[cfg(feature = "signing")]
    pub fn of_match_signed<G: Game>(sink: W, playing: &Match<G>, key: &super::SigningKey) -> Result<Self, ReplayError> {
        let (level, rules) = (playing.simulation().level(), identify_rules(playing));
        Self::start(sink, level, rules, &playing.snapshot(), false, Some(Box::new(key.clone())))
    }

    /// Starts a desync dump, in which every frame's state is kept.
    pub fn dump<S: Serialize>(sink: W, level: &Level, name: &str, start: &Snapshot<S>) -> Result<Self, ReplayError> {
        Self::start(sink, level, (name, None), start, true, None)
    }

    fn start<S: Serialize>(
        sink: W,
        level: &Level,
        (name, tuning): RulesIdentity<'_>,
        start: &Snapshot<S>,
        dump: bool,
        signer: Option<Box<dyn Signer>>,
    ) -> Result<Self, ReplayError> {
        let state = codec::encode(&start.game);
        let game = Some(GameStart { name: name.into(), checksum: Digest::of_bytes(&state).short(), state });
        let recorder =
            Recorder::start_with_signer(sink, level, &start.movement, Options { game, dump }, tuning, signer)?;
        Ok(Self { recorder, input: Record::default(), state: Vec::new() })
    }

    /// Records the next frame, once it can no longer be rolled back.
    pub fn record<G: Game>(&mut self, frame: &Frame<G>) -> Result<(), ReplayError> {
        self.state.clear();
        divide_input(frame, &mut self.input);
        codec::encode_into(&frame.after.game, &mut self.state);
        let game = Some(GameFields { input: &self.input, checksum: frame.checksums.game, state: &self.state });
        self.recorder.record_tick(&frame.after.movement, frame.checksums.movement, &frame.commands, game)
    }

    /// See [`Recorder::history_hash`].
    pub fn history_hash(&self) -> Digest {
        self.recorder.history_hash()
    }

    /// See [`Recorder::flush`].
    pub fn flush(&mut self) -> Result<(), ReplayError> {
        self.recorder.flush()
    }

    /// See [`Recorder::sink`].
    pub fn sink(&self) -> Option<&W> {
        self.recorder.sink()
    }

    /// See [`Recorder::finish`].
    pub fn finish(self) -> Result<W, ReplayError> {
        self.recorder.finish()
    }
}

/// Writes the confirmed frames that a history has kept as a desync dump, and gives back the sink.
///
/// Have it [keep](History::keeping) more frames than it takes to hear of a desync, so that the dump starts before it.
pub fn write_dump<G: Game, W: Write>(sink: W, history: &History<G>) -> Result<W, ReplayError> {
    let mut frames = history.confirmed_frames();
    let start = frames.next().map_or(history.confirmed(), |oldest| &oldest.after);
    let playing = history.present();
    let mut recorder =
        GameRecorder::start(sink, playing.simulation().level(), identify_rules(playing), start, true, None)?;
    frames.try_for_each(|frame| recorder.record(frame))?;
    recorder.finish()
}
