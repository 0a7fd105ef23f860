//! A game's rules and the simulation, stepped together.

use super::encoding::{EncodingError, check_encoding};
use super::game::{Game, MatchEvent, Reaction, Tick};
use crate::simulation::count_early_commands;
use crate::{CharacterId, Command, DecodeError, Digest, Input, Settings, Simulation, State, StateError, codec};
use alloc::vec::Vec;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The first eight bytes of the hash of each half of a match's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksums {
    /// Of the simulation's [`State`].
    pub movement: u64,
    /// Of the encoding of the game's own state.
    pub game: u64,
}

impl Checksums {
    /// Hashes both halves, encoding each into `buffer`.
    pub(super) fn compute(movement: &State, game: &impl Serialize, buffer: &mut Vec<u8>) -> Self {
        let movement = movement.hash_in(buffer).short();
        buffer.clear();
        codec::encode_into(game, buffer);
        Self { movement, game: Digest::of_bytes(buffer).short() }
    }

    /// One number that differs if either half does.
    pub const fn combined(self) -> u64 {
        self.movement ^ self.game
    }
}

/// The whole state of a match between two ticks.
#[derive(Debug, PartialEq, Eq)]
pub struct Snapshot<S> {
    /// The simulation's half.
    pub movement: State,
    /// The game's half.
    pub game: S,
}

impl<S: Clone> Clone for Snapshot<S> {
    fn clone(&self) -> Self {
        Self { movement: self.movement.clone(), game: self.game.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.movement.clone_from(&source.movement);
        self.game.clone_from(&source.game);
    }
}

/// All that went into one tick and came out of it: what a replay records.
pub struct Frame<G: Game> {
    /// Each seat's input, or `None` if it was empty.
    pub players: Vec<Option<G::Input>>,
    /// The seats [released](Tick::released_seats) before this tick.
    pub released_seats: Vec<u16>,
    /// The inputs that the rules gave to [`Simulation::step`].
    pub inputs: Vec<(CharacterId, Input)>,
    /// The commands that the rules gave to [`Simulation::step`]. Those of [`Game::react`] follow a
    /// [`Command::AfterMovement`].
    pub commands: Vec<Command>,
    /// The simulation's events, then the game's.
    pub events: Vec<MatchEvent<G::Event>>,
    /// The state that it left.
    pub after: Snapshot<G::State>,
    /// The checksums of `after`.
    pub checksums: Checksums,
}

impl<G: Game> Frame<G> {
    /// The tick that it started from. The state after it is at the next one.
    pub fn tick(&self) -> u32 {
        self.after.movement.tick().saturating_sub(1)
    }

    /// Appends what the rules were given, as a replay stores it: `players`, then `released_seats` unless it is empty.
    pub fn encode_input(&self, bytes: &mut Vec<u8>) {
        codec::encode_into(&self.players, bytes);
        if !self.released_seats.is_empty() {
            codec::encode_into(&self.released_seats, bytes);
        }
    }

    /// Sets `players` and `released_seats` from the bytes of [`encode_input`](Self::encode_input).
    ///
    /// # Errors
    ///
    /// If `bytes` is not such an encoding. The frame is unchanged.
    pub fn decode_input(&mut self, bytes: &[u8]) -> Result<(), DecodeError> {
        (self.players, self.released_seats) = decode_tick_input(bytes)?;
        Ok(())
    }
}

fn decode_tick_input<P: DeserializeOwned>(mut bytes: &[u8]) -> Result<(Vec<P>, Vec<u16>), DecodeError> {
    let players = codec::decode_prefix(&mut bytes)?;
    Ok((players, if bytes.is_empty() { Vec::new() } else { codec::decode(bytes)? }))
}

/// A game's rules, their state and the simulation, with no memory of earlier ticks.
pub struct Match<G: Game> {
    game: G,
    state: G::State,
    simulation: Simulation,
    inputs: Vec<(CharacterId, Input)>,
    commands: Vec<Command>,
    events: Vec<G::Event>,
    encoded: Vec<u8>,
}

impl<G: Game> Match<G> {
    /// A match that goes on from the simulation's present state.
    ///
    /// # Panics
    ///
    /// If the game's types cannot be encoded without loss. See [`try_new`](Self::try_new).
    #[track_caller]
    pub fn new(game: G, state: G::State, simulation: Simulation) -> Self {
        match Self::try_new(game, state, simulation) {
            Ok(created) => created,
            Err(error) => panic!("{error}"),
        }
    }

    /// As [`new`](Self::new), with an error in place of the panic.
    ///
    /// # Errors
    ///
    /// If `G::State` or `G::Input` uses a serde attribute that loses data in replays and on the network.
    pub fn try_new(game: G, state: G::State, simulation: Simulation) -> Result<Self, EncodingError> {
        check_encoding(&state)?;
        check_encoding(&G::Input::default())?;
        let (inputs, commands, events, encoded) = Default::default();
        Ok(Self { game, state, simulation, inputs, commands, events, encoded })
    }

    /// The rules.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game's own state.
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// The simulation.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub(crate) fn simulation_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    /// The tick that will be simulated next.
    pub fn tick(&self) -> u32 {
        self.simulation.state().tick()
    }

    /// Runs one tick, with an input for each seat that has a player. At tick `u32::MAX` the match is over, and this
    /// changes nothing.
    pub fn advance(&mut self, players: &[Option<G::Input>]) {
        self.advance_releasing(players, &[]);
    }

    /// As [`advance`](Self::advance), and tells the rules of [released seats](Tick::released_seats).
    pub fn advance_releasing(&mut self, players: &[Option<G::Input>], released_seats: &[u16]) {
        self.clear_tick_output();
        let Self { game, state, simulation, inputs, commands, events, .. } = self;
        if simulation.state().tick() == u32::MAX {
            return;
        }
        game.tick(state, players, &mut Tick { simulation, released_seats, inputs, commands, events });
        for (id, input) in inputs.iter_mut() {
            let (is_crouching, is_sprinting) = (input.crouch(), input.sprint());
            let find_motor = || Some(find_settings(simulation.state(), commands, *id)?.motor);
            input.resolve_speed(|| Some(find_motor()?.select_max_speed(is_crouching, is_sprinting)));
        }
        // The rules react between the two groups of commands, even if `tick` has already issued some of the second.
        let early_count = count_early_commands(commands);
        simulation.step(inputs, &commands[..early_count]);
        if commands.len() == early_count {
            commands.push(Command::AfterMovement);
        }
        game.react(state, &mut Reaction { simulation, commands, events });
        if commands.len() == early_count + 1 {
            commands.pop();
        }
        simulation.execute_late_commands(commands, early_count);
        game.after_tick(state, simulation, events);
    }

    /// Runs one tick from the bytes of [`Frame::encode_input`].
    ///
    /// # Errors
    ///
    /// If `bytes` is not such an encoding. The match is unchanged.
    pub fn advance_encoded(&mut self, bytes: &[u8]) -> Result<(), DecodeError> {
        decode_tick_input(bytes).map(|(players, released_seats)| self.advance_releasing(&players, &released_seats))
    }

    /// The inputs that the last tick gave to [`Simulation::step`].
    pub fn inputs(&self) -> &[(CharacterId, Input)] {
        &self.inputs
    }

    /// The commands that the last tick gave to [`Simulation::step`].
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The last tick's events: the simulation's, then the game's.
    pub fn events(&self) -> impl Iterator<Item = MatchEvent<G::Event>> {
        let movement = self.simulation.events().iter().copied().map(MatchEvent::Movement);
        movement.chain(self.events.iter().cloned().map(MatchEvent::Game))
    }

    /// Hashes the present state.
    pub fn checksums(&mut self) -> Checksums {
        Checksums::compute(self.simulation.state(), &self.state, &mut self.encoded)
    }

    /// A copy of the present state.
    pub fn snapshot(&self) -> Snapshot<G::State> {
        Snapshot { movement: self.simulation.state().clone(), game: self.state.clone() }
    }

    /// Copies the present state over an earlier copy, reusing its memory.
    pub fn save(&self, snapshot: &mut Snapshot<G::State>) {
        snapshot.movement.clone_from(self.simulation.state());
        snapshot.game.clone_from(&self.state);
    }

    /// Goes back, or forward, to a saved state.
    ///
    /// # Errors
    ///
    /// If it was saved in another level. Nothing changes then.
    pub fn restore(&mut self, snapshot: &Snapshot<G::State>) -> Result<(), StateError> {
        self.simulation.restore(&snapshot.movement)?;
        self.state.clone_from(&snapshot.game);
        Ok(())
    }

    /// Forgets the last tick's inputs, commands and game events, which [`Self::restore`] leaves.
    pub(crate) fn clear_tick_output(&mut self) {
        self.inputs.clear();
        self.commands.clear();
        self.events.clear();
    }

    /// A frame that holds the present state and no inputs, to pass to [`advance_into`](Self::advance_into).
    pub fn blank_frame(&mut self) -> Frame<G> {
        let (players, released_seats, inputs, commands, events) = Default::default();
        Frame { players, released_seats, inputs, commands, events, after: self.snapshot(), checksums: self.checksums() }
    }

    /// Runs one tick with `frame.players` and `frame.released_seats`, and fills in the rest of the frame.
    pub fn advance_into(&mut self, frame: &mut Frame<G>) {
        self.advance_without_checksums(frame);
        frame.checksums = self.checksums();
    }

    /// As [`advance_into`](Self::advance_into), but leaves `frame.checksums` as it was.
    pub(super) fn advance_without_checksums(&mut self, frame: &mut Frame<G>) {
        self.advance_releasing(&frame.players, &frame.released_seats);
        frame.inputs.clone_from(&self.inputs);
        frame.commands.clone_from(&self.commands);
        frame.events.clear();
        frame.events.extend(self.events());
        self.save(&mut frame.after);
    }
}

/// The settings of character `id`, which is in `state` or is spawned by `commands`.
fn find_settings<'a>(state: &'a State, commands: &[Command], id: CharacterId) -> Option<&'a Settings> {
    let find_spawn = || {
        commands.iter().find_map(|command| match command {
            Command::Spawn(spawn) if spawn.id == id => Some(spawn.profile),
            _ => None,
        })
    };
    state.settings_of(id).or_else(|| state.profile(find_spawn()?))
}
