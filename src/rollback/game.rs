//! The place for a game's own rules.

use crate::{Action, CharacterId, Command, Digest, Event, Input, Simulation};
use alloc::vec::Vec;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A game's rules. History, GGRS, the server, the client, `synctest`, `verify` and `diff` all run them.
///
/// A tick is [`tick`](Self::tick), one step of the simulation, [`react`](Self::react), and then
/// [`after_tick`](Self::after_tick). It is run again whenever an input turns out to have been mispredicted, so it must
/// depend on its arguments alone, and change nothing but them. The value that implements this trait holds only what is
/// constant for the whole match.
pub trait Game {
    /// What one player does in one tick. The default is to do nothing.
    ///
    /// An [`Input`] in it that arrives from the network is [limited](Input::limited), so the rules can forward it.
    type Input: Clone + Default + PartialEq + Serialize + DeserializeOwned;

    /// Everything that the rules remember. Its encoding is its checksum, so it must hold no float, `usize` or hash map.
    ///
    /// It is saved with `clone_from`. A derived `Clone` allocates there for each `Vec`; one written by hand need not.
    type State: Clone + Serialize + DeserializeOwned;

    /// What the rules tell the rest of the program, such as a hit to play a sound for.
    type Event: Clone + PartialEq;

    /// Names these rules in handshakes and replays. Change it when they change, as in `"brawler 2"`.
    fn name(&self) -> &str;

    /// A hash of the constants that the rules read, such as `Some(Digest::of(&self.tuning))`. Handshakes and replays
    /// check it, so a machine with other values is refused before it can desync.
    fn tuning_fingerprint(&self) -> Option<Digest> {
        None
    }

    /// Whether `new`, from a re-simulation, is the occurrence that `old` reported. Override it to ignore fields that a
    /// small correction changes, such as a position.
    fn is_same_event(old: &Self::Event, new: &Self::Event) -> bool {
        old == new
    }

    /// Guesses an input that has not arrived from the one before it. Clear what should not repeat, such as a shot.
    fn predict(previous: &Self::Input) -> Self::Input {
        previous.clone()
    }

    /// Turns the players' inputs into movement. `players` has an entry for each seat: `None` while nobody is in it.
    fn tick(&self, state: &mut Self::State, players: &[Option<Self::Input>], tick: &mut Tick<'_, Self::Event>);

    /// Responds to the step's events and contacts with commands, which take effect before the tick ends.
    fn react(&self, state: &mut Self::State, reaction: &mut Reaction<'_, Self::Event>) {
        let _ = (state, reaction);
    }

    /// Reads the result of the tick, including that of [`react`](Self::react). Its events are `simulation.events()`.
    fn after_tick(&self, state: &mut Self::State, simulation: &Simulation, events: &mut Vec<Self::Event>) {
        let _ = (state, simulation, events);
    }
}

/// What a game's rules can see and do before the step.
///
/// They cannot reach the simulation in any other way, so a replay holds all that moved it, and the stock `verify` can
/// check the movement of a game whose rules it has never seen.
pub struct Tick<'a, E> {
    pub(super) simulation: &'a Simulation,
    pub(super) released_seats: &'a [u16],
    pub(super) inputs: &'a mut Vec<(CharacterId, Input)>,
    pub(super) commands: &'a mut Vec<Command>,
    pub(super) events: &'a mut Vec<E>,
}

impl<'a, E> Tick<'a, E> {
    /// The simulation as the last tick left it. Its `events` and `report` are not part of the state and do not survive
    /// a rollback: read those in [`Game::react`].
    pub fn simulation(&self) -> &'a Simulation {
        self.simulation
    }

    /// The seats whose players have left for good since the last tick: they quit, or their seat is no longer held for
    /// them. Whoever is in such a seat on this tick or later is a new player.
    pub fn released_seats(&self) -> &'a [u16] {
        self.released_seats
    }

    /// Sets a character's input, which holds until it is set again.
    pub fn steer(&mut self, character: CharacterId, input: Input) {
        self.inputs.push((character, input));
    }

    /// Issues a command for this step.
    pub fn command(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Issues a command to one character.
    pub fn act(&mut self, character: CharacterId, action: Action) {
        self.command(Command::Act(character, action));
    }

    /// Raises one of the game's own events.
    pub fn emit(&mut self, event: E) {
        self.events.push(event);
    }
}

/// What a game's rules can see and do after the characters have moved.
pub struct Reaction<'a, E> {
    pub(super) simulation: &'a Simulation,
    pub(super) commands: &'a mut Vec<Command>,
    pub(super) events: &'a mut Vec<E>,
}

impl<'a, E> Reaction<'a, E> {
    /// The simulation after the step, with its `events` and each character's `report`.
    pub fn simulation(&self) -> &'a Simulation {
        self.simulation
    }

    /// Issues a command, which runs when [`Game::react`] returns. See [`Command::AfterMovement`] for those that cannot.
    pub fn command(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Issues a command to one character.
    pub fn act(&mut self, character: CharacterId, action: Action) {
        self.command(Command::Act(character, action));
    }

    /// Raises one of the game's own events.
    pub fn emit(&mut self, event: E) {
        self.events.push(event);
    }
}

/// An event of the simulation or of the game's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchEvent<E> {
    /// A landing, a hit against a wall, and so on.
    Movement(Event),
    /// One that the rules raised.
    Game(E),
}

impl<G: Game + ?Sized> Game for &G {
    type Input = G::Input;
    type State = G::State;
    type Event = G::Event;

    fn name(&self) -> &str {
        (**self).name()
    }

    fn tuning_fingerprint(&self) -> Option<Digest> {
        (**self).tuning_fingerprint()
    }

    fn is_same_event(old: &Self::Event, new: &Self::Event) -> bool {
        G::is_same_event(old, new)
    }

    fn predict(previous: &Self::Input) -> Self::Input {
        G::predict(previous)
    }

    fn tick(&self, state: &mut Self::State, players: &[Option<Self::Input>], tick: &mut Tick<'_, Self::Event>) {
        (**self).tick(state, players, tick);
    }

    fn react(&self, state: &mut Self::State, reaction: &mut Reaction<'_, Self::Event>) {
        (**self).react(state, reaction);
    }

    fn after_tick(&self, state: &mut Self::State, simulation: &Simulation, events: &mut Vec<Self::Event>) {
        (**self).after_tick(state, simulation, events);
    }
}
