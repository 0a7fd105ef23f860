//! A scenario as a match: played by its script, or opened to players.

use super::{Role, Scenario, Script};
use crate::math::Vec3;
use crate::rollback::{Game, Match, Movement, SpawnPoints, Tick};
use crate::{CharacterId, Command, Refusal};
use alloc::vec::Vec;
use core::convert::Infallible;

/// Props are renumbered from here, since seat `n` steers character `n`.
const FIRST_PROP: u32 = 1 << 16;

/// Why a scenario cannot be opened to players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpenError {
    /// There is nowhere to put a player.
    #[error("the scenario has no [[character]] or [[bots]] to use as spawn points")]
    NoSpawnPoints,
    /// A prop cannot be put in.
    #[error("a prop cannot be spawned: {0}")]
    Prop(Refusal),
    /// The character or bot with this id has a `frame_velocity`, which a spawn point cannot hold.
    #[error("character {} has a `frame_velocity`, which a player's spawn point cannot have: start it on the ground", .0.0)]
    FrameVelocity(CharacterId),
}

/// A script is a game with no players and no state of its own.
impl Game for Script {
    type Input = ();
    type State = ();
    type Event = Infallible;

    fn name(&self) -> &str {
        "scenario"
    }

    fn tick(&self, (): &mut (), _: &[Option<()>], tick: &mut Tick<'_, Infallible>) {
        let mut script = self.clone();
        let cues = script.cues(tick.simulation().state());
        cues.inputs.iter().for_each(|&(character, input)| tick.steer(character, input));
        cues.commands.iter().for_each(|command| tick.command(command.clone()));
    }
}

impl Scenario {
    /// A match of plain movement in the scenario's level, with its props there from the start and its characters and
    /// bots as spawn points for `seats`. Its inputs and commands are not played.
    ///
    /// # Errors
    ///
    /// If it has no characters or bots, or one of them has a `frame_velocity`.
    pub fn open_match(&self, seats: usize) -> Result<Match<Movement>, OpenError> {
        let (props, players): (Vec<_>, Vec<_>) = self.cast().iter().partition(|member| member.role == Role::Prop);
        if players.is_empty() {
            return Err(OpenError::NoSpawnPoints);
        }
        if let Some(player) = players.iter().find(|player| player.frame_velocity != Vec3::ZERO) {
            return Err(OpenError::FrameVelocity(player.spawn.id));
        }
        let mut simulation = self.simulation();
        let clearing = self.start().characters().iter().map(|character| Command::Despawn(character.id()));
        let props = (FIRST_PROP..).zip(props).flat_map(|(id, prop)| prop.make_spawn_commands(CharacterId(id)));
        clearing.chain(props).try_for_each(|command| simulation.apply(&command)).map_err(OpenError::Prop)?;
        let points: Vec<_> = players.iter().map(|player| player.spawn).collect();
        Ok(Match::new(Movement, SpawnPoints::shared(&points, seats), simulation))
    }
}
