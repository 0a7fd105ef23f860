//! Finding the first tick at which two recordings part, and the cause.

use super::chunk::{Chunks, Opening};
use super::rerun::{KnownState, Rerun};
use super::rules::Rules;
use super::simulator::Simulator;
use super::{Cause, Comparison, DiffError, Fields, Header, Parting, Reader, ReplayError, TickRecord};
use crate::rollback::Game;
use crate::{CharacterId, Input, Level};
use core::fmt::Debug;
use core::num::NonZero;
use std::boxed::Box;
use std::format;
use std::io::Read;
use std::string::String;

/// Compares two replays or desync dumps over the ticks that both hold.
///
/// It compares what was recorded, so a run that went wrong is shown as it was, not as it should have been.
pub fn diff<R: Read>(left: R, right: R) -> Result<Comparison, DiffError> {
    compare([left, right], None)
}

/// Like [`diff`], and also names the fields that differ in a game's own state.
pub fn diff_game<G: Game<State: Debug> + Sync, R: Read>(game: &G, left: R, right: R) -> Result<Comparison, DiffError> {
    compare([left, right], Some(game))
}

/// Does something to each of a pair, and blames the one that fails.
fn each<T, U>(pair: [T; 2], action: impl FnMut(T) -> Result<U, ReplayError>) -> Result<[U; 2], DiffError> {
    let [left, right] = pair.map(action);
    Ok([left.map_err(|error| DiffError::Replay(0, error))?, right.map_err(|error| DiffError::Replay(1, error))?])
}

fn compare<R: Read>(sources: [R; 2], rules: Option<&dyn Rules>) -> Result<Comparison, DiffError> {
    let opened = each(sources, Chunks::open)?;
    let first_tick = opened[0].1.start.tick.max(opened[1].1.start.tick);
    let parted = |tick, cause, fields| {
        let parting = Some(Parting { tick, cause, fields });
        Ok(Comparison { first_tick, last_tick: tick, parting, goes_on: [false; 2], cut_short: [false; 2] })
    };
    let versions = opened.each_ref().map(|(_, opening)| opening.header.simulation_version);
    if versions[0] != versions[1] {
        return parted(first_tick, Cause::Version(versions), None);
    }
    let mut sides = each(opened, |opened| Side::new(opened, rules))?;
    if let Some(cause) = different_match(sides.each_ref().map(|side| (side.reader.header(), side.reader.level()))) {
        return parted(first_tick, cause, None);
    }

    let reached = each(sides.each_mut(), |side| {
        while side.record().tick < first_tick && side.advance()? {}
        Ok(side.record().tick)
    })?;
    if let Some(end) = reached.into_iter().find(|&tick| tick < first_tick) {
        return Err(DiffError::NoOverlap { end, start: first_tick });
    }
    loop {
        let tick = sides[0].record().tick;
        let step_cause = (tick > first_tick).then(|| different_step(&mut sides)).flatten();
        if let Some(cause) = step_cause.or_else(|| different_state(&mut sides)) {
            let fields = next_fields(&mut sides, cause == Cause::GameState);
            return parted(tick, cause, fields);
        }
        let goes_on = each(sides.each_mut(), Side::advance)?;
        if goes_on != [true; 2] {
            let cut_short = sides.map(|side| side.cut_short);
            return Ok(Comparison { first_tick, last_tick: tick, parting: None, goes_on, cut_short });
        }
    }
}

/// A recording, and a simulation that follows it to supply the states between its keyframes.
struct Side<'a, R> {
    reader: Reader<R>,
    simulator: Simulator<'a>,
    /// `None` after a state or an input that cannot be simulated, which a dump may well hold, or past a limit.
    rerun: Option<Box<dyn Rerun + 'a>>,
    cut_short: bool,
}

impl<'a, R: Read> Side<'a, R> {
    fn new((chunks, opening): (Chunks<R>, Opening), rules: Option<&'a dyn Rules>) -> Result<Self, ReplayError> {
        let simulator = Simulator::new(&opening, rules, NonZero::<u32>::MIN)?;
        let reader = Reader::from_opening(simulator.level.clone(), opening, chunks);
        Ok(Self { reader, simulator, rerun: None, cut_short: false })
    }

    fn record(&self) -> &TickRecord {
        self.reader.record()
    }

    fn advance(&mut self) -> Result<bool, ReplayError> {
        if let Some(keyframe) = self.reader.keyframe() {
            // Dropping the old one first lets an archived module's instance be reused.
            self.rerun = None;
            self.rerun = self.simulator.start(keyframe).ok();
        }
        let advanced = self.reader.advance();
        self.cut_short = matches!(advanced, Err(ReplayError::CutShort { .. }));
        if self.cut_short || !advanced? {
            return Ok(false);
        }
        self.rerun.take_if(|rerun| rerun.step(&self.reader.ticks).is_err());
        Ok(true)
    }

    fn get_input(&mut self, id: CharacterId) -> Input {
        let given = self.record().inputs.iter().find(|(character, _)| *character == id).map(|(_, input)| *input);
        let get_held_input = || {
            let state = KnownState::from(self.rerun.as_mut()?.encode_state().ok()?).movement?;
            Some(state.character(id)?.input())
        };
        given.or_else(get_held_input).unwrap_or_default()
    }

    /// What the recorder held at this tick: a keyframe, or a simulated state that has the recorded hash.
    fn get_known_state(&mut self) -> KnownState {
        let record = self.reader.record();
        match (self.reader.keyframe(), &mut self.rerun) {
            (Some(keyframe), _) => keyframe.into(),
            (None, Some(rerun)) => {
                let KnownState { movement, game } = rerun.encode_state().map(Into::into).unwrap_or_default();
                let hashes = rerun.compute_hashes();
                KnownState {
                    movement: movement.filter(|_| hashes.state.short() == record.hash),
                    game: game.filter(|_| hashes.rules.is_some_and(|rules| rules.game == record.game_checksum)),
                }
            }
            (None, None) => KnownState::default(),
        }
    }
}

fn different_match([(left, left_level), (right, right_level)]: [(&Header, &Level); 2]) -> Option<Cause> {
    if left.level != right.level {
        return Some(Cause::Level {
            fingerprints: [left.level, right.level],
            part: first_part(left_level, right_level),
        });
    }
    if left.tick_rate != right.tick_rate {
        return Some(Cause::TickRate([left.tick_rate, right.tick_rate]));
    }
    let names = [left.game.clone()?, right.game.clone()?];
    (names[0] != names[1]).then_some(Cause::Game(names))
}

/// The first index at which two lists differ, which may be the end of the shorter.
fn first_difference<T: PartialEq>(left: &[T], right: &[T]) -> Option<usize> {
    (left != right).then(|| left.iter().zip(right).take_while(|(left, right)| left == right).count())
}

fn first_part(left: &Level, right: &Level) -> String {
    let parts = [
        ("collider", first_difference(left.colliders(), right.colliders())),
        ("shape", first_difference(left.shapes(), right.shapes())),
        ("spawn point", first_difference(left.spawn_points(), right.spawn_points())),
    ];
    let first = parts.into_iter().find_map(|(part, index)| Some(format!("{part} {}", index?)));
    first.unwrap_or_else(|| "their fingerprints".into())
}

/// A recording of movement alone can be compared with one of the whole game.
fn both_have_game<R: Read>(sides: &[Side<'_, R>; 2]) -> bool {
    sides.iter().all(|side| side.reader.header().game.is_some())
}

fn different_step<R: Read>(sides: &mut [Side<'_, R>; 2]) -> Option<Cause> {
    let [left, right] = sides.each_ref().map(Side::record);
    // Commands come first, because spawning a character also gives it an input.
    if let Some(index) = first_difference(&left.commands, &right.commands) {
        return Some(Cause::Command(Box::new([left, right].map(|record| record.commands.get(index).cloned()))));
    }
    if let Some(index) = first_difference(&left.inputs, &right.inputs) {
        let id = [left, right].into_iter().filter_map(|record| Some(record.inputs.get(index)?.0)).min()?;
        return Some(Cause::Input(id, sides.each_mut().map(|side| side.get_input(id))));
    }
    (both_have_game(sides) && left.game_input != right.game_input).then_some(Cause::GameInput)
}

fn different_state<R: Read>(sides: &mut [Side<'_, R>; 2]) -> Option<Cause> {
    let has_game = both_have_game(sides);
    let [left, right] = sides.each_ref().map(Side::record);
    let mut movement = left.hash != right.hash;
    let mut game = has_game && left.game_checksum != right.game_checksum;
    // An edited keyframe differs where no hash does.
    if movement || sides.iter().any(|side| side.reader.keyframe().is_some()) {
        let [left, right] = sides.each_mut().map(Side::get_known_state);
        if let Some((left, right)) = left.movement.zip(right.movement) {
            if left.settings() != right.settings() {
                return Some(Cause::Setting);
            }
            movement |= left != right;
        }
        game |= has_game && left.game.zip(right.game).is_some_and(|(left, right)| left != right);
    }
    movement.then_some(Cause::State).or(game.then_some(Cause::GameState))
}

/// Goes on until both sides know their state. A replay that went wrong between keyframes knows it again at the next.
fn next_fields<R: Read>(sides: &mut [Side<'_, R>; 2], of_game: bool) -> Option<Fields> {
    let rules = sides[0].simulator.rules.and(sides[1].simulator.rules);
    loop {
        let held = sides.each_mut().map(Side::get_known_state);
        if held.iter().all(|held| held.movement.is_some() && (held.game.is_some() || !of_game || rules.is_none())) {
            return Some(held[0].compare(&held[1], sides[0].record().tick, rules));
        }
        if each(sides.each_mut(), Side::advance).ok()? != [true; 2] {
            return None;
        }
    }
}
