//! `surefoot join`.

use crate::failure::{Exit, Failure, InFile, Outcome};
use crate::online::{self, GrantArguments, Recording, parse_seconds, register_signals};
use crate::output::Outputs;
use crate::terminal::{counted, note};
use signal_hook::consts::{SIGINT, SIGTERM};
use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use surefoot::math::Vec3;
use surefoot::net::{Client, ClientError, ClientEvent, Dismissal, Role, Token, UdpClient, UdpError};
use surefoot::rollback::{History, Movement};
use surefoot::{Action, Bot, Command, Simulation, replay};

/// The pause before each attempt to reconnect.
const RECONNECT_INTERVAL: Duration = Duration::from_millis(250);
/// Each dump holds the level, and a client that keeps desyncing would fill the disk.
const MAX_DUMPS: u32 = 5;

/// Play on a server as a predicting client, driven by a bot
#[derive(clap::Args)]
pub struct Arguments {
    /// The server, as HOST:PORT
    #[arg(value_parser = online::address)]
    address: SocketAddr,
    /// The bot's seed
    #[arg(long, value_name = "SEED", default_value_t = 0)]
    bot: u64,
    /// Make the bot's stick and yaw change smoothly on every tick
    #[arg(long, conflicts_with = "spectate")]
    analog: bool,
    #[command(flatten)]
    grant: GrantArguments,
    /// Write a replay of the confirmed ticks. Each later round, desync or reconnect starts another file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Where to write a dump on a desync
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    dumps: PathBuf,
    /// A connect token from `surefoot token`. Any address but loopback needs one
    #[arg(long, value_name = "FILE")]
    token: Option<PathBuf>,
    /// Who to play as; the same number gets its seat back after a lost connection [default: a random one]
    #[arg(long, value_name = "N", conflicts_with = "token")]
    player: Option<u64>,
    /// After losing the connection, start new attempts to reconnect for this long; 0 turns that off
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    reconnect_timeout: Duration,
    /// Rehearse a desync: corrupt this client's state once it has confirmed this tick
    #[arg(long, value_name = "TICK")]
    desync_at: Option<u32>,
}

/// Why [`UdpClient::run`] returned early.
enum RunError {
    Network(UdpError),
    Local(Failure),
}

impl From<UdpError> for RunError {
    fn from(error: UdpError) -> Self {
        Self::Network(error)
    }
}

/// Records and reports what the client sees, over all rounds and connections.
struct Reporter<'a> {
    arguments: &'a Arguments,
    outputs: Outputs,
    recording: Option<Recording>,
    /// From 1.
    round_number: u32,
    /// Whether the client has received a state in this round.
    has_joined_round: bool,
    /// In this round.
    desync_count: u32,
    dump_count: u32,
    /// When the connection was lost, until the client is synchronised again.
    disconnected_at: Option<Instant>,
}

pub fn execute(arguments: &Arguments) -> Outcome {
    let mut socket = connect(arguments)?;
    // `should_pause` also interrupts the client's loop for --desync-at. SIGHUP is left alone, so that `nohup` works.
    let (should_stop, should_pause) = (register_signals(&[SIGINT, SIGTERM])?, register_signals(&[SIGINT, SIGTERM])?);
    let (mut client, mut reporter) = (Client::new(Movement, None), Reporter::new(arguments));
    let (bot, tick_rate) = (Bot::new(arguments.bot), Cell::new(1));
    let get_input = if arguments.analog { Bot::analog_input } else { Bot::input };
    let (mut desync_tick, mut has_always_ended_in_sync) = (arguments.desync_at, true);
    loop {
        let mut has_ended = false;
        let result = socket.run(
            &mut client,
            &should_pause,
            |tick| get_input(&bot, tick, tick_rate.get()),
            |event| {
                match &event {
                    ClientEvent::Synchronised(history) => tick_rate.set(history.confirmed().movement.tick_rate()),
                    ClientEvent::Confirmed(frame)
                        if desync_tick.take_if(|tick| frame.tick() + 1 >= *tick).is_some() =>
                    {
                        should_pause.store(true, Ordering::Relaxed);
                    }
                    ClientEvent::Ended { .. } => has_ended = true,
                    _ => {}
                }
                reporter.handle_event(event).map_err(RunError::Local)
            },
        );
        should_pause.store(false, Ordering::Relaxed);
        let is_stopping = should_stop.load(Ordering::Relaxed);
        match result {
            Ok(_) if !has_ended && !is_stopping => corrupt_state(&mut client)?,
            Ok(is_in_sync) => {
                has_always_ended_in_sync &= is_in_sync;
                reporter.finish_round(&client)?;
                if is_stopping || !client.expects_next_match() {
                    break;
                }
            }
            Err(RunError::Network(UdpError::Client(ClientError::Dismissed(Dismissal::Over))))
                if reporter.is_between_rounds() =>
            {
                break;
            }
            Err(RunError::Network(error)) if !is_stopping && reporter.should_reconnect(&error) => {
                note!("warning: {error}; reconnecting");
                reporter.finish_recording()?;
                std::thread::sleep(RECONNECT_INTERVAL);
                socket.reconnect(&mut client)?;
            }
            Err(RunError::Network(error)) => return Err(error.into()),
            Err(RunError::Local(failure)) => return Err(failure),
        }
    }
    if has_always_ended_in_sync { Ok(()) } else { Err(Failure::new(Exit::Differ, "the match ended out of sync")) }
}

impl<'a> Reporter<'a> {
    fn new(arguments: &'a Arguments) -> Self {
        let outputs = Outputs::for_live_match(&arguments.token);
        let (recording, has_joined_round, desync_count, dump_count, disconnected_at) = Default::default();
        Self {
            arguments,
            outputs,
            recording,
            round_number: 1,
            has_joined_round,
            desync_count,
            dump_count,
            disconnected_at,
        }
    }

    fn is_between_rounds(&self) -> bool {
        self.round_number > 1 && !self.has_joined_round
    }

    /// A client that has never been in the match does not reconnect, so that a wrong address fails promptly.
    fn should_reconnect(&mut self, error: &UdpError) -> bool {
        let disconnected_for = self.disconnected_at.get_or_insert_with(Instant::now).elapsed();
        (self.has_joined_round || self.is_between_rounds())
            && error.allows_reconnect()
            && disconnected_for < self.arguments.reconnect_timeout
    }

    fn handle_event(&mut self, event: ClientEvent<'_, Movement>) -> Outcome {
        match event {
            ClientEvent::Synchronised(history) => {
                note!("playing from tick {}", history.confirmed_tick());
                if let Some(path) = self.get_replay_path(history.confirmed_tick()) {
                    self.recording = Some(Recording::start(&mut self.outputs, &path, history.present())?);
                }
                (self.has_joined_round, self.disconnected_at) = (true, None);
            }
            ClientEvent::Confirmed(frame) => {
                self.recording.iter_mut().try_for_each(|recording| recording.record(frame))?
            }
            ClientEvent::Desynced(history) => {
                note!("warning: desync at tick {}", history.confirmed_tick());
                self.finish_recording()?;
                self.desync_count += 1;
                self.dump_count += 1;
                if self.dump_count <= MAX_DUMPS
                    && let Err(failure) = dump(&mut self.outputs, &self.arguments.dumps, history)
                {
                    // The player can go on without it.
                    failure.report();
                }
            }
            ClientEvent::Ended { .. } => {}
        }
        Ok(())
    }

    /// `a.replay` is followed by `a.from-1234.replay` within a round, and by `a.round-2.replay`.
    fn get_replay_path(&self, first_tick: u32) -> Option<PathBuf> {
        let path = self.arguments.record.as_ref()?;
        let round = (self.round_number > 1).then(|| format!("round-{}", self.round_number));
        let part = self.has_joined_round.then(|| format!("from-{first_tick}"));
        let suffix = [round, part].into_iter().flatten().collect::<Vec<_>>().join(".");
        let extension = path.extension().unwrap_or_default();
        Some(if suffix.is_empty() { path.clone() } else { path.with_extension(suffix).with_added_extension(extension) })
    }

    fn finish_recording(&mut self) -> Outcome {
        self.recording.take().map_or(Ok(()), Recording::finish)
    }

    fn finish_round(&mut self, client: &Client<Movement>) -> Outcome {
        self.finish_recording()?;
        if self.is_between_rounds() {
            return Ok(());
        }
        let cause =
            if self.has_joined_round { "stopped while reconnecting" } else { "stopped before the match started" };
        let state = &client.history().ok_or_else(|| Failure::invalid(cause))?.confirmed().movement;
        let (ticks, desyncs) = (counted(state.tick(), "tick"), counted(self.desync_count, "desync"));
        (self.round_number, self.has_joined_round, self.desync_count) = (self.round_number + 1, false, 0);
        self.outputs.summarise(format_args!("{ticks}, {desyncs}\nfinal hash {}", state.hash()))
    }
}

fn connect(arguments: &Arguments) -> Outcome<UdpClient> {
    let Some(path) = &arguments.token else {
        let player = arguments.player.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16);
        return Ok(UdpClient::loopback_with(arguments.address, arguments.grant.create_grant(player))?);
    };
    let token = Token::from_bytes(&online::read_secret(path).in_file(path)?).in_file(path)?;
    let (match_index, role) = (token.grant().match_id.0, token.grant().role);
    if token.server() != arguments.address {
        Err(format!("the token is for {}, not {}", token.server(), arguments.address)).in_file(path)
    } else if let Some(requested) = arguments.grant.match_index.filter(|&index| index != match_index) {
        Err(format!("the token is for match {match_index}, not {requested}")).in_file(path)
    } else if arguments.grant.spectate && role != Role::Spectator {
        Err("the token is for a player; issue one with `token --spectate`").in_file(path)
    } else {
        Ok(UdpClient::connect(token)?)
    }
}

/// Adds (1, 1, 0) m/s to the first character's confirmed velocity.
fn corrupt_state(client: &mut Client<Movement>) -> Outcome {
    let Some((level, history)) = client.level().zip(client.history()) else { return Ok(()) };
    let state = &history.confirmed().movement;
    let Some(character) = state.characters().first() else { return Ok(()) };
    let command = Command::Act(character.id(), Action::SetVelocity(character.velocity() + Vec3::X + Vec3::Y));
    let mut editor = Simulation::from_state(level.clone(), state).map_err(Failure::invalid)?;
    editor.apply(&command).map_err(Failure::invalid)?;
    client.corrupt(|snapshot| snapshot.movement.clone_from(editor.state())).map_err(Failure::invalid)
}

fn dump(outputs: &mut Outputs, folder: &Path, history: &History<Movement>) -> Outcome {
    // Named for the state, so that it replaces no dump of another desync.
    let state = &history.confirmed().movement;
    let path = folder.join(format!("desync-{}-{:.8}.dump", state.tick(), state.hash()));
    std::fs::create_dir_all(folder).in_file(folder)?;
    replay::write_dump(outputs.create(&path, crate::output::REPLAY)?, history).in_file(&path)?.finish()?;
    note!("wrote {}; `surefoot diff` it with the server's replay", path.display());
    Ok(())
}
