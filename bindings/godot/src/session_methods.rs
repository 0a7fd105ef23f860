//! The methods of `SurefootWorld` for saved states, the rollback history and the network client.

use crate::convert::globalize_path;
use crate::error::{Failure, ScriptResult, log_error};
use crate::input::SurefootInput;
use crate::runtime::{ClientSession, RollbackSession, ScriptGame, Session, SurefootRules};
use crate::world::SurefootWorld;
use godot::prelude::*;
use surefoot::net::{MAX_SEATS, PlayerId, Token, UdpClient};
use surefoot::output_file::OutputFile;
use surefoot::rollback::{History, HistoryError, Match, limit_input};
use surefoot::{State, replay};

/// The largest rollback window, in ticks. The history holds a state for each.
const MAX_WINDOW: usize = 1000;
/// How many confirmed ticks a history keeps, for checksums and dumps.
const KEPT_TICKS: usize = 64;

/// A saved state of a `SurefootWorld`: every character, platform and switch, exactly.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct SurefootState {
    state: State,
}

#[godot_api]
impl SurefootState {
    /// The number of ticks simulated.
    #[func]
    fn get_tick(&self) -> u32 {
        self.state.tick()
    }

    /// The state's hash, in hexadecimal.
    #[func]
    fn get_hash(&self) -> String {
        self.state.hash().to_string()
    }

    /// A versioned snapshot, for a save file or another peer. `SurefootWorld.decode_state()` reads it.
    #[func]
    fn to_bytes(&self) -> PackedByteArray {
        self.state.to_snapshot().into()
    }
}

impl SurefootWorld {
    fn start_client(this: Gd<Self>, socket: UdpClient) -> ScriptResult {
        let session = ClientSession::new(socket, Some(Self::load_level(&this)?));
        this.bind().context.update_session(|current| {
            *current = Session::Client(session.into());
            Ok(())
        })
    }

    fn read_history<T>(&self, read: impl FnOnce(&History<ScriptGame>) -> T) -> ScriptResult<T> {
        self.context.update_rollback(|rollback| Ok(read(&rollback.history)))
    }
}

#[godot_api(secondary)]
impl SurefootWorld {
    /// A copy of the current state.
    #[func(gd_self)]
    fn save_state(this: Gd<Self>) -> ScriptResult<Option<Gd<SurefootState>>> {
        Self::ensure_started(this.clone())?;
        this.bind().context.require_simulation(|simulation| {
            Ok(Some(Gd::from_object(SurefootState { state: simulation.state().clone() })))
        })
    }

    /// Returns to `state`. The same inputs and commands then give the same future. Nodes move at the next step.
    #[func]
    fn restore_state(&self, state: Gd<SurefootState>) -> ScriptResult {
        self.context.update_local(|local| local.restore(&state.bind().state))
    }

    /// Reads `SurefootState.to_bytes()`. Logs an error and returns `null` if `bytes` is damaged or is of another level.
    #[func(gd_self)]
    fn decode_state(this: Gd<Self>, bytes: PackedByteArray) -> ScriptResult<Option<Gd<SurefootState>>> {
        Self::ensure_started(this.clone())?;
        let state = this
            .bind()
            .context
            .require_simulation(|simulation| Ok(State::from_snapshot(bytes.as_slice(), simulation.level())))?;
        Ok(state.inspect_err(|error| log_error(error)).ok().map(|state| Gd::from_object(SurefootState { state })))
    }

    /// Puts the current state under a rollback history, for your own networking. Seat *n* steers the character with id *n*.
    ///
    /// The history predicts missing inputs for up to `window` ticks. `rules` may be `null`. From now on only the rules can
    /// issue commands, and you call `advance()` in each physics frame.
    #[func(gd_self)]
    fn start_rollback(this: Gd<Self>, seat_count: u32, window: u32, rules: Option<Gd<SurefootRules>>) -> ScriptResult {
        let (seat_count, window) = (seat_count as usize, window as usize);
        if !(1..=MAX_SEATS).contains(&seat_count) || !(1..=MAX_WINDOW).contains(&window) {
            func_bail!("`seat_count` must be from 1 to {MAX_SEATS}, and `window` from 1 to {MAX_WINDOW}");
        }
        Self::ensure_started(this.clone())?;
        this.bind().warn_if_unbaked();
        let (context, node) = Self::split(this);
        context.update_local(|local| Ok(local.stop_recording()?))?;
        context.apply_pending_changes()?;
        let simulation = context.update_local(|local| Ok(local.simulation.clone()))?;
        let (game, state) = ScriptGame::new(rules, context.queue.clone());
        let history = History::new(Match::new(game, state, simulation), seat_count, window);
        *context.session.borrow_mut() = Session::Rollback(RollbackSession::new(history.keeping(KEPT_TICKS)).into());
        context.present(&node);
        Ok(())
    }

    /// Gives the history the `input` of `seat` for `tick`, early or late. `null` is an empty seat. Returns false if the
    /// tick is already confirmed, or is more than `window` ticks past the confirmed one.
    #[func]
    fn set_input(&self, tick: u32, seat: u32, input: Option<Gd<SurefootInput>>) -> ScriptResult<bool> {
        // Peers decode a limited input, so this machine must predict with the same one.
        let input = input.map(|input| limit_input(&input.bind().value));
        self.context.update_rollback(|rollback| match rollback.history.set_input(tick, seat as usize, input) {
            Err(error @ HistoryError::NoSuchSeat { .. }) => Err(error.into()),
            result => Ok(result.is_ok()),
        })
    }

    /// Re-simulates what late inputs have changed, simulates one more tick, and confirms each tick that has all its inputs.
    /// Returns false, with no new tick, while the window is full.
    #[func(gd_self)]
    fn advance(this: Gd<Self>) -> ScriptResult<bool> {
        let (context, node) = Self::split(this);
        context.settle(&node, true)
    }

    /// As `advance()`, with no new tick: for the last inputs of a match.
    #[func(gd_self)]
    fn settle(this: Gd<Self>) -> ScriptResult {
        let (context, node) = Self::split(this);
        context.settle(&node, false).map(drop)
    }

    /// The oldest tick of the rollback history that is not confirmed.
    #[func]
    fn get_confirmed_tick(&self) -> ScriptResult<u32> {
        self.read_history(History::confirmed_tick)
    }

    /// The checksum of the world and the rules' state before `tick`, or `null` if the history does not hold it. It holds the
    /// last 64 confirmed ticks. Compare those with your peers to detect a desync.
    #[func]
    fn get_checksum(&self, tick: u32) -> ScriptResult<Variant> {
        let checksums = self.context.update_rollback(|rollback| Ok(rollback.history.checksums_at(tick)))?;
        Ok(checksums.map(|checksums| checksums.combined().cast_signed().to_variant()).unwrap_or_default())
    }

    /// Writes the history's confirmed ticks as a dump, which `surefoot diff` compares with another peer's.
    #[func]
    fn write_dump(&self, path: GString) -> Result<(), Failure> {
        let file =
            OutputFile::create(globalize_path(&path), replay::FILE_KIND).map_err(|error| format!("{path}: {error}"))?;
        Ok(self
            .read_history(|history| replay::write_dump(file, history))?
            .map_err(|error| format!("{path}: {error}"))?
            .sync()?)
    }

    /// A copy of the rules' `state` at the current tick.
    #[func]
    fn get_rules_state(&self) -> ScriptResult<PackedInt64Array> {
        self.read_history(|history| history.present().state().as_slice().into())
    }

    /// Raises an event of the type `custom` with this `value`. Only rules can call it.
    #[func]
    fn raise_event(&self, value: i64) -> ScriptResult {
        if !self.context.is_running_rules() {
            func_bail!("only the SurefootRules can raise an event");
        }
        self.context.queue.borrow_mut().events.push(value);
        Ok(())
    }

    /// Joins `surefoot serve` on this machine, at an `address` such as `127.0.0.1:7777`. The same `player_id` gets its seat
    /// back after a lost connection. `synchronized` or `connection_failed` follows, and `start()` leaves.
    #[func(gd_self)]
    fn connect_to_loopback(this: Gd<Self>, address: String, player_id: i64) -> Result<(), Failure> {
        let server = address.parse().map_err(|error| format!("`address` is `{address}`: {error}"))?;
        Ok(Self::start_client(this, UdpClient::loopback(server, PlayerId(player_id.cast_unsigned()))?)?)
    }

    /// As `connect_to_loopback()`, for the server and the player that a `token` from `surefoot token` names.
    #[func(gd_self)]
    fn connect_with_token(this: Gd<Self>, token: PackedByteArray) -> Result<(), Failure> {
        Ok(Self::start_client(this, UdpClient::connect(Token::from_bytes(token.as_slice())?)?)?)
    }
}
