//! The matches of a `serve` process: their levels, their rounds and their replays.

use super::arguments::Arguments;
use super::log::Log;
use super::metrics::Metrics;
use crate::failure::{Failure, InFile, Outcome};
use crate::online::{self, Recording};
use crate::output::Outputs;
use crate::replay_sink::ReplaySink;
use crate::signing::read_signing_key;
use crate::source::load_scenario;
use crate::terminal::counted;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use surefoot::net::{
    Access, Host, HostConfig, HostError, HostEvent, MatchFailure, MatchId, ObserverError, Served, Server, ServerEvent,
};
use surefoot::replay::SigningKey;
use surefoot::rollback::Movement;
use surefoot::scenario::Scenario;
use surefoot::{Digest, State};

/// The longest that the main thread takes to notice a signal.
const EVENT_TIMEOUT: Duration = Duration::from_millis(20);

struct Round {
    /// From 1.
    number: u32,
    /// Set by the match's thread when it finishes the replay.
    history_hash: Arc<OnceLock<Digest>>,
}

struct Progress {
    outputs: Outputs,
    /// The current round of each match that is not closed.
    rounds: BTreeMap<MatchId, Round>,
    next_match_id: u32,
    failure_count: usize,
}

pub struct Service {
    pub host: Host<Movement>,
    pub metrics: Arc<Metrics>,
    pub log: Log,
    arguments: Arguments,
    /// Rounds take these in turn. Their matches share each baked level.
    scenarios: Vec<(PathBuf, Scenario)>,
    signing_key: Option<SigningKey>,
    progress: Mutex<Progress>,
}

impl Service {
    pub fn bind(arguments: &Arguments) -> Outcome<Self> {
        let (log, mut scenarios) = (Log::new(arguments.log_format), Vec::new());
        for path in [&arguments.source.path].into_iter().chain(&arguments.next) {
            let mut scenario = load_scenario(path)?;
            arguments.source.ticks.into_iter().for_each(|ticks| scenario.set_ticks(ticks));
            if let command_count @ 1.. = scenario.script().command_count() {
                let (path, commands) = (path.display(), counted(command_count, "scripted command"));
                let message = format_args!("{path}: `serve` ignores {commands} ([[command]] and `spawn_tick`)");
                log.write_warning("commands_ignored", message, json!({}));
            }
            scenarios.push((path.clone(), scenario));
        }
        let access = match &arguments.key {
            Some(path) => Access::Tokens { key: online::read_key(path)?, public: arguments.public },
            None => Access::Loopback,
        };
        let signing_key = arguments.sign.as_deref().map(read_signing_key).transpose()?;
        let metrics = Arc::new(Metrics::new());
        let sink = Arc::clone(&metrics);
        let measure = Arc::new(move |_, measurement| sink.record_measurement(measurement));
        let host = Host::bind(arguments.listen, access, HostConfig { measure, ..HostConfig::default() })?;
        let scenario_files = scenarios.iter().flat_map(|(_, scenario)| scenario.files());
        let outputs = Outputs::for_live_match(scenario_files.chain(&arguments.key).chain(&arguments.sign));
        let progress = Mutex::new(Progress { outputs, rounds: BTreeMap::new(), next_match_id: 0, failure_count: 0 });
        Ok(Self { host, metrics, log, arguments: arguments.clone(), scenarios, signing_key, progress })
    }

    pub fn announce_address(&self) -> Outcome {
        self.lock_progress().outputs.summarise(format_args!("listening on {}", self.host.address()))
    }

    pub fn has_matches(&self) -> bool {
        !self.lock_progress().rounds.is_empty()
    }

    /// Starts a match with the next unused id.
    pub fn create_match(&self) -> Outcome<MatchId> {
        let mut progress = self.lock_progress();
        let id = MatchId(progress.next_match_id);
        if self.host.is_draining() {
            return Err(Failure::invalid(HostError::Draining));
        } else if id != MatchId(0) && self.arguments.has_single_replay() {
            return Err(Failure::invalid("the server has one match; start it with --matches or --keep-running"));
        }
        let (server, round, observer) = self.prepare_round(&mut progress.outputs, id, 1)?;
        let player_count = server.config().players;
        self.host.create_match(id, server, observer).map_err(Failure::invalid)?;
        progress.rounds.insert(id, round);
        progress.next_match_id += 1;
        let message = format_args!("waiting for {}", counted(player_count, "player"));
        self.get_match_log(id, 1).write_info("match_created", message, json!({ "players": player_count }));
        Ok(id)
    }

    pub fn drain(&self) {
        if !self.host.is_draining() {
            self.host.drain();
            self.log.write_info("draining", "draining: running matches finish, and no new one starts", json!({}));
        }
    }

    pub fn close_all_matches(&self) {
        let progress = self.lock_progress();
        self.host.drain();
        // A match that has just closed by itself is the only error.
        progress.rounds.keys().for_each(|&id| _ = self.host.close_match(id));
    }

    /// Waits briefly for an event of the host, and acts on it. An error is a reason to stop the process.
    pub fn handle_next_event(&self) -> Outcome {
        match self.host.next_event(EVENT_TIMEOUT) {
            Some(HostEvent::Ended(id, result)) => self.finish_round(id, result.map(|snapshot| snapshot.movement)),
            Some(HostEvent::Closed(id)) => Ok(_ = self.lock_progress().rounds.remove(&id)),
            _ => Ok(()),
        }
    }

    /// Fails if any match has.
    pub fn get_outcome(&self) -> Outcome {
        match self.lock_progress().failure_count {
            0 => Ok(()),
            count => Err(Failure::invalid(format_args!("{} failed", counted(count, "round")))),
        }
    }

    fn lock_progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get_match_log(&self, id: MatchId, round_number: u32) -> Log {
        self.log.for_round(id, round_number, !self.arguments.has_single_replay())
    }

    fn finish_round(&self, id: MatchId, result: Result<State, MatchFailure>) -> Outcome {
        let Progress { outputs, rounds, failure_count, .. } = &mut *self.lock_progress();
        let Some(round) = rounds.get_mut(&id) else { return Ok(()) };
        let log = self.get_match_log(id, round.number);
        self.metrics.count_ended_round(result.is_ok());
        let mut report_failure = |message: String| {
            *failure_count += 1;
            log.write_error("match_failed", message, json!({}));
            let _ = self.host.close_match(id);
        };
        let state = match result {
            Ok(state) => state,
            Err(failure) if self.arguments.has_single_replay() => return Err(Failure::invalid(failure)),
            Err(failure) => {
                report_failure(failure.to_string());
                return Ok(());
            }
        };
        let (ticks, final_hash) = (counted(state.tick(), "tick"), state.hash().to_string());
        let history_hash = round.history_hash.get().copied().unwrap_or_default().to_string();
        let fields = json!({ "ticks": state.tick(), "history_hash": history_hash, "final_hash": final_hash });
        log.write_info("match_ended", ServerEvent::Ended, fields);
        let separator = if self.arguments.has_single_replay() { "\n" } else { ", " };
        let prefix = log.format_prefix();
        outputs.summarise(format_args!(
            "{prefix}{ticks}{separator}history hash {history_hash}{separator}final hash {final_hash}"
        ))?;

        let is_open = self.host.list_matches().get(&id).is_some_and(|status| status.expects_next_match);
        if is_open && !self.host.is_draining() {
            match self.prepare_round(outputs, id, round.number + 1) {
                // If the match has been closed meanwhile, its `Closed` event follows.
                Ok((server, next_round, observer)) => {
                    _ = self.host.start_next_match(id, server, observer).map(|()| *round = next_round)
                }
                Err(failure) => report_failure(failure.message.unwrap_or_default()),
            }
        }
        Ok(())
    }

    fn prepare_round(
        &self,
        outputs: &mut Outputs,
        id: MatchId,
        number: u32,
    ) -> Outcome<(Server<Movement>, Round, Observer)> {
        let (scenario_path, scenario) = &self.scenarios[(number - 1) as usize % self.scenarios.len()];
        let config = self.arguments.create_config(scenario, number);
        // Too many seats are refused just below.
        let play = scenario.open_match(config.seats.min(surefoot::net::MAX_SEATS)).in_file(scenario_path)?;
        let server = Server::new(play, config).map_err(Failure::invalid)?;
        let replay_path = self.arguments.get_replay_path(id, number);
        if let Some(directory) = self.arguments.record.as_ref().filter(|_| !self.arguments.has_single_replay()) {
            std::fs::create_dir_all(directory).in_file(directory)?;
        }
        let sink = ReplaySink(replay_path.as_deref().map(|path| outputs.create_in_place(path)).transpose()?);
        let replay_path = replay_path.as_ref().unwrap_or(scenario_path);
        let mut recording = Some(Recording::from_sink(sink, replay_path, server.present(), self.signing_key.as_ref())?);

        let round = Round { number, history_hash: Arc::default() };
        let (history_hash, log, metrics) =
            (round.history_hash.clone(), self.get_match_log(id, number), self.metrics.clone());
        let observer = move |served: Served<'_, Movement>| {
            let outcome = match served {
                Served::Tick(frame) => recording.as_mut().map_or(Ok(()), |recording| recording.record(frame)),
                Served::Event(ServerEvent::Ended) => recording.take().map_or(Ok(()), |recording| {
                    history_hash.get_or_init(|| recording.history_hash());
                    recording.finish()
                }),
                Served::Event(event) => {
                    metrics.count_event(event);
                    log.write_server_event(event);
                    Ok(())
                }
            };
            outcome.map_err(|failure| failure.message.unwrap_or_default().into())
        };
        Ok((server, round, Box::new(observer)))
    }
}

type Observer = Box<dyn FnMut(Served<'_, Movement>) -> Result<(), ObserverError> + Send>;
