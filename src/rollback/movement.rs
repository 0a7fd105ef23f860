//! The game that has no rules but movement.

use super::game::{Game, Tick};
use crate::math::Scalar;
use crate::{Action, Character, CharacterId, Command, Input, Spawn};
use alloc::vec::Vec;
use core::convert::Infallible;
use serde::{Deserialize, Serialize};

/// Plain movement: the player in seat `n` steers `CharacterId(n)`.
///
/// While its seat is empty a character is [inactive](Action::SetActive), so it blocks nobody. When the seat is
/// [released](Tick::released_seats) the character is removed, and the seat's next player starts at its spawn point.
#[derive(Clone, Copy, Debug, Default)]
pub struct Movement;

/// Where each seat's character is spawned, whenever the seat has a player and no character. A character that is already
/// in the simulation needs no entry: if it is removed, its last position becomes its spawn point.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpawnPoints(pub Vec<Spawn>);

impl SpawnPoints {
    /// A character for each of `seats`, which take the `points` in turn.
    pub fn shared(points: &[Spawn], seats: usize) -> Self {
        let spawns = (0..).map(CharacterId).zip(points.iter().cycle()).map(|(id, point)| Spawn { id, ..*point });
        Self(spawns.take(seats).collect())
    }

    fn find(&self, id: CharacterId) -> Option<Spawn> {
        self.0.iter().find(|spawn| spawn.id == id).copied()
    }

    fn insert_if_missing(&mut self, character: &Character) {
        if self.find(character.id()).is_none() {
            let (up, profile) = (character.up() * Scalar::ONE, character.profile());
            self.0.push(Spawn { up, profile, ..Spawn::new(character.id(), character.position()) });
        }
    }
}

impl Clone for SpawnPoints {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Game for Movement {
    type Input = Input;
    type State = SpawnPoints;
    type Event = Infallible;

    fn name(&self) -> &str {
        "movement"
    }

    fn tick(&self, points: &mut SpawnPoints, players: &[Option<Input>], tick: &mut Tick<'_, Infallible>) {
        let state = tick.simulation().state();
        for ((seat, id), player) in (0..=u16::MAX).map(|seat| (seat, CharacterId(seat.into()))).zip(players) {
            let mut character = state.character(id);
            if let Some(released) = character.take_if(|_| tick.released_seats().contains(&seat)) {
                points.insert_if_missing(released);
                tick.command(Command::Despawn(id));
            }
            match character {
                Some(character) if character.is_active() != player.is_some() => {
                    tick.act(id, Action::SetActive(player.is_some()));
                }
                None if player.is_some() => {
                    points.find(id).into_iter().for_each(|spawn| tick.command(Command::Spawn(spawn)))
                }
                _ => {}
            }
            let input = player.unwrap_or_default();
            if character.map(Character::input).unwrap_or_default() != input {
                tick.steer(id, input);
            }
        }
    }
}
