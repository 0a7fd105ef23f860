//! What comparing two recordings found.

use super::{Fields, ReplayError};
use crate::{CharacterId, Command, Digest, Input};
use core::fmt;
use std::boxed::Box;
use std::string::String;

/// What comparing two recordings found. In each pair, the first recording's value comes first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The first tick that both hold.
    pub first_tick: u32,
    /// The last tick that was compared.
    pub last_tick: u32,
    /// Where they part, if they do.
    pub parting: Option<Parting>,
    /// Whether each has ticks after `last_tick`, when they do not part.
    pub goes_on: [bool; 2],
    /// Whether each is cut short at `last_tick`, when they do not part.
    pub cut_short: [bool; 2],
}

/// Where two recordings part, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parting {
    /// The first tick that differs. An input or command that caused it was given at the tick before.
    pub tick: u32,
    /// Why.
    pub cause: Cause,
    /// The fields that differ, at the first tick from then on whose state both recordings hold or can reproduce.
    pub fields: Option<Fields>,
}

/// Why two recordings part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Their simulation versions differ. That is not a desync.
    Version([u32; 2]),
    /// Their levels differ.
    Level {
        /// The levels' fingerprints.
        fingerprints: [Digest; 2],
        /// The first part that differs, such as `collider 3`.
        part: String,
    },
    /// Their tick rates differ.
    TickRate([u32; 2]),
    /// They were played by different rules.
    Game([String; 2]),
    /// A setting differs, though no command does.
    Setting,
    /// The players gave a game's rules different input.
    GameInput,
    /// This is the first command of the step that differs. `None` if that side has no more.
    Command(Box<[Option<Command>; 2]>),
    /// A character was given different inputs.
    Input(CharacterId, [Input; 2]),
    /// The simulation's state differs, though nothing that went into the step does.
    State,
    /// The game's own state differs, though movement does not.
    GameState,
}

impl Cause {
    /// A word for it, for scripts.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Version(_) => "version",
            Self::Level { .. } => "level",
            Self::TickRate(_) => "tick_rate",
            Self::Game(_) => "game",
            Self::Setting => "setting",
            Self::GameInput => "game_input",
            Self::Command(_) => "command",
            Self::Input(..) => "input",
            Self::State => "state",
            Self::GameState => "game_state",
        }
    }
}

/// Why two recordings could not be compared.
#[derive(Debug, thiserror::Error)]
pub enum DiffError {
    /// One of them, 0 or 1, could not be read.
    #[error("{1}")]
    Replay(usize, ReplayError),
    /// They have no tick in common.
    #[error("the recordings have no tick in common: one ends at tick {end}, and the other starts at tick {start}")]
    NoOverlap {
        /// The last tick of the earlier.
        end: u32,
        /// The first tick of the later.
        start: u32,
    },
}

impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Parting { tick, cause, fields }) = &self.parting else {
            return write!(formatter, "The runs agree from tick {} to tick {}.", self.first_tick, self.last_tick);
        };
        let (from_the_start, before) = (*tick == self.first_tick, tick.saturating_sub(1));
        let place = if from_the_start { ", the first that both hold" } else { "" };
        write!(formatter, "The runs differ at tick {tick}{place}: ")?;
        match cause {
            Cause::Version([left, right]) => write!(formatter, "the simulation version is {left} against {right}."),
            Cause::Level { fingerprints: [left, right], part } => {
                write!(formatter, "the level is {left:.16} against {right:.16}. They differ first in {part}.")
            }
            Cause::TickRate([left, right]) => write!(formatter, "the tick rate is {left} against {right}."),
            Cause::Game([left, right]) => write!(formatter, "the game is `{left}` against `{right}`."),
            Cause::Setting => write!(formatter, "a setting differs."),
            Cause::GameInput => write!(formatter, "the game's own input differs at tick {before}."),
            Cause::Command(commands) => {
                write!(formatter, "a command differs at tick {before}.")?;
                ["first: ", "second:"].iter().zip(commands.iter()).try_for_each(|(side, command)| match command {
                    Some(command) => write!(formatter, "\n  {side} {command:?}"),
                    None => write!(formatter, "\n  {side} none"),
                })
            }
            Cause::Input(CharacterId(id), [left, right]) => {
                write!(formatter, "the input of character {id} differs at tick {before}.")?;
                write!(formatter, "\n  first:  {left:?}\n  second: {right:?}")
            }
            Cause::State if from_the_start => write!(formatter, "the state differs."),
            Cause::State => write!(formatter, "the state differs, after the same inputs and commands."),
            Cause::GameState => write!(formatter, "the game's own state differs, and movement does not."),
        }?;
        match fields {
            Some(fields) if !fields.is_empty() => write!(formatter, "\nAt tick {}:{fields}", fields.tick),
            _ => Ok(()),
        }
    }
}
