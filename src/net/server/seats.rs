//! The assignment of seats to players.

use super::output::ConnectionId;
use crate::net::PlayerId;
use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use core::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seat {
    Free,
    Taken(PlayerId, ConnectionId),
    /// Reserved for a player whose connection was lost at this time.
    Held(PlayerId, Duration),
}

pub(super) struct Seats {
    seats: Vec<Seat>,
    hold_timeout: Duration,
    /// The seats released since the last tick.
    released: BTreeSet<u16>,
}

impl Seats {
    pub fn new(count: usize, hold_timeout: Duration) -> Self {
        Self { seats: vec![Seat::Free; count], hold_timeout, released: BTreeSet::new() }
    }

    /// The connection through which `player` is seated now.
    pub fn connection_of(&self, player: PlayerId) -> Option<ConnectionId> {
        self.seats.iter().find_map(|seat| match *seat {
            Seat::Taken(owner, connection) if owner == player => Some(connection),
            _ => None,
        })
    }

    /// Assigns the seat that is held for `player`, or else the first free one.
    pub fn take(&mut self, player: PlayerId, connection: ConnectionId) -> Option<usize> {
        let index = self.find_held(player).or_else(|| self.seats.iter().position(|seat| *seat == Seat::Free))?;
        self.seats[index] = Seat::Taken(player, connection);
        Some(index)
    }

    /// Empties a seat. It is held for its player if `held_since` is given.
    pub fn leave(&mut self, index: usize, held_since: Option<Duration>) {
        self.seats[index] = match (self.seats[index], held_since) {
            (Seat::Taken(player, _), Some(now)) => Seat::Held(player, now),
            _ => Seat::Free,
        };
    }

    /// Holds every seat that is taken.
    pub fn hold_all(&mut self, now: Duration) {
        for seat in &mut self.seats {
            if let Seat::Taken(player, _) = *seat {
                *seat = Seat::Held(player, now);
            }
        }
    }

    /// Holds each free seat for the player for whom it is held in `previous`.
    pub fn inherit(&mut self, previous: &Self, now: Duration) {
        for (seat, previous) in self.seats.iter_mut().zip(&previous.seats) {
            if let (Seat::Free, Seat::Held(player, _)) = (*seat, *previous) {
                *seat = Seat::Held(player, now);
            }
        }
    }

    /// Releases the seat that is held for `player`, if any.
    pub fn release_held(&mut self, player: PlayerId) {
        self.find_held(player).into_iter().for_each(|index| self.release(index));
    }

    fn find_held(&self, player: PlayerId) -> Option<usize> {
        self.seats.iter().position(|seat| matches!(*seat, Seat::Held(owner, _) if owner == player))
    }

    /// Frees a seat, and queues its release for the next tick.
    fn release(&mut self, index: usize) {
        self.seats[index] = Seat::Free;
        self.released.insert(index as u16);
    }

    /// Releases the seats that have been held for `hold_timeout`.
    pub fn release_expired(&mut self, now: Duration) {
        for index in 0..self.seats.len() {
            if matches!(self.seats[index], Seat::Held(_, since) if now - since >= self.hold_timeout) {
                self.release(index);
            }
        }
    }

    /// The seats released since the last call, in ascending order.
    pub fn take_released(&mut self) -> Vec<u16> {
        mem::take(&mut self.released).into_iter().collect()
    }
}
