//! Finds state that a rollback does not restore, with no second machine.

use super::{Frame, Game, Match, Snapshot};
use crate::{DecodeError, Difference, Simulation, State, StateError, codec};
use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt;

/// How a state was put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restored {
    /// From a clone, as in a rollback.
    FromCopy,
    /// From its encoding, as in a late join or a replay's keyframe.
    FromBytes,
}

/// A tick that came out differently the second time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HiddenState {
    /// The first tick whose state differs.
    pub tick: u32,
    /// The tick that the second run started from.
    pub rolled_back_to: u32,
    /// How it was put back there.
    pub restored: Restored,
    /// The simulation's fields that differ, with the first run on the left.
    pub movement: Vec<Difference>,
    /// Whether the game's own state differs.
    pub game: bool,
    /// Whether the events differ.
    pub events: bool,
}

impl fmt::Display for HiddenState {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let source = match self.restored {
            Restored::FromCopy => "a copy",
            Restored::FromBytes => "the bytes",
        };
        write!(
            formatter,
            "tick {} differs when re-simulated from {source} of tick {}",
            self.tick, self.rolled_back_to
        )?;
        self.movement.iter().try_for_each(|difference| write!(formatter, "\n  {difference}"))?;
        if self.game {
            formatter.write_str("\n  the game's own state differs")?;
        }
        if self.events {
            formatter.write_str("\n  the events differ")?;
        }
        Ok(())
    }
}

/// Why a game is not fit for rollback.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyncTestError {
    /// Something outside the saved state changed the result.
    #[error("{0}")]
    Hidden(Box<HiddenState>),
    /// The simulation's state cannot be read back.
    #[error("the simulation's state at tick {0} cannot be restored: {1}")]
    Movement(u32, StateError),
    /// The game's state cannot be read back.
    #[error("the game's state at tick {0} cannot be decoded: {1}")]
    Game(u32, DecodeError),
}

/// Plays `ticks` ticks. After each, a second match goes back `depth` ticks (at least one), re-simulates them and must
/// get the same checksums and events: once from a copy of the state, and once from its bytes.
///
/// `players` is asked once a tick to update the list of inputs, which starts empty. Returns the final state.
///
/// # Errors
///
/// At the first tick that differs.
pub fn synctest<G: Game>(
    game: &G,
    state: G::State,
    simulation: Simulation,
    ticks: u32,
    depth: usize,
    mut players: impl FnMut(&Match<&G>, &mut Vec<Option<G::Input>>),
) -> Result<Snapshot<G::State>, SyncTestError> {
    let mut second = Match::new(game, state.clone(), simulation.clone());
    // The first match is never restored, so whatever hides in it lives as long as it would in play.
    let mut first = Match::new(game, state, simulation);
    let mut start = first.snapshot();
    let mut frames = VecDeque::<Frame<&G>>::new();
    let mut inputs = Vec::new();
    for _ in 0..ticks {
        let mut frame = if frames.len() >= depth.max(1)
            && let Some(oldest) = frames.pop_front()
        {
            start.clone_from(&oldest.after);
            oldest
        } else {
            first.blank_frame()
        };
        players(&first, &mut inputs);
        frame.players.clone_from(&inputs);
        first.advance_into(&mut frame);
        frames.push_back(frame);
        repeat(&mut second, &start, &frames, Restored::FromCopy)?;
        repeat(&mut second, &through_bytes(&first, &start)?, &frames, Restored::FromBytes)?;
    }
    Ok(first.snapshot())
}

fn through_bytes<G: Game>(play: &Match<G>, saved: &Snapshot<G::State>) -> Result<Snapshot<G::State>, SyncTestError> {
    let tick = saved.movement.tick();
    Ok(Snapshot {
        movement: State::from_snapshot(&saved.movement.to_snapshot(), play.simulation().level())
            .map_err(|error| SyncTestError::Movement(tick, error))?,
        game: codec::decode(&codec::encode(&saved.game)).map_err(|error| SyncTestError::Game(tick, error))?,
    })
}

fn repeat<G: Game>(
    play: &mut Match<G>,
    start: &Snapshot<G::State>,
    frames: &VecDeque<Frame<G>>,
    restored: Restored,
) -> Result<(), SyncTestError> {
    let rolled_back_to = start.movement.tick();
    play.restore(start).map_err(|error| SyncTestError::Movement(rolled_back_to, error))?;
    for frame in frames {
        play.advance(&frame.players);
        let checksums = play.checksums();
        let events = !play.events().eq(frame.events.iter().cloned());
        if checksums != frame.checksums || events {
            return Err(SyncTestError::Hidden(Box::new(HiddenState {
                tick: play.tick(),
                rolled_back_to,
                restored,
                movement: frame.after.movement.differences(play.simulation().state()),
                game: checksums.game != frame.checksums.game,
                events,
            })));
        }
    }
    Ok(())
}
