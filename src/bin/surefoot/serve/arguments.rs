//! The arguments of `serve`, and what they mean for each round.

use super::log::LogFormat;
use crate::online::{self, parse_seconds};
use crate::source::Source;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;
use surefoot::net::{MAX_SEATS, MatchId, Mode, ServerConfig};
use surefoot::scenario::{Role, Scenario};

/// Each match is a thread and an open file.
const MAX_MATCH_COUNT: i64 = 10_000;

/// Run an authoritative server for a scenario's level, with its characters as spawn points
///
/// The match lasts --ticks, or else the scenario's `ticks`, or else until a signal. Every client knows the whole world.
#[derive(clap::Args, Clone)]
pub struct Arguments {
    #[command(flatten)]
    pub source: Source,
    /// Where to listen; port 0 picks a free one. Any address but loopback needs --key
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7777", value_parser = online::address)]
    pub listen: SocketAddr,
    /// Start once this many have joined [default: one for each spawn point]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// The most that can play at once, counting those who join late [default: twice --players]
    #[arg(long, value_name = "N")]
    seats: Option<usize>,
    /// Wait for every input, instead of predicting those that are late
    #[arg(long)]
    lockstep: bool,
    /// How long a lockstep match waits for a silent player before it goes on without them [default: 2]
    #[arg(long, value_name = "SECONDS", requires = "lockstep", value_parser = parse_seconds)]
    silence_timeout: Option<Duration>,
    /// The most spectators in each match [default: 64]
    #[arg(long, value_name = "N")]
    spectators: Option<usize>,
    /// Keep spectators this far behind the match
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    spectator_delay: Option<Duration>,
    /// Host this many matches on the one port, numbered from 0
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_MATCH_COUNT))]
    pub matches: Option<u32>,
    /// Play this many rounds on the same connections; 0 means no limit [default: one for each scenario]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// The scenario of the next round. Repeat it for a rotation
    #[arg(long, value_name = "SCENARIO")]
    pub next: Vec<PathBuf>,
    /// Write a replay as the match goes. With --matches, --keep-running or several rounds, this names a directory
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Sign the replay with this key, from `surefoot keygen --signing`
    #[arg(long, value_name = "FILE", requires = "record")]
    pub sign: Option<PathBuf>,
    /// Admit only holders of connect tokens made with this key
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    /// The address in the tokens, if it is not the one to listen on
    #[arg(long, value_name = "ADDRESS", requires = "key", value_parser = online::address)]
    pub public: Option<SocketAddr>,
    /// Serve metrics, health checks and control of matches over HTTP [default address: 127.0.0.1:9777]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "127.0.0.1:9777", value_parser = online::address)]
    pub admin: Option<SocketAddr>,
    /// Do not exit when no match is left, so that `POST /matches` can create more
    #[arg(long, requires = "admin")]
    pub keep_running: bool,
    /// On SIGTERM, let running matches finish instead of ending them
    #[arg(long)]
    pub drain_on_sigterm: bool,
    /// The format of the log on standard error
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
}

impl Arguments {
    /// Whether the process plays one round of one match.
    pub fn has_single_replay(&self) -> bool {
        self.matches.is_none() && !self.keep_running && self.get_round_count() == 1
    }

    pub fn get_replay_path(&self, MatchId(id): MatchId, round_number: u32) -> Option<PathBuf> {
        let path = self.record.as_ref()?;
        Some(match self.get_round_count() {
            _ if self.has_single_replay() => path.clone(),
            1 => path.join(format!("match-{id}.replay")),
            _ => path.join(format!("match-{id}-round-{round_number}.replay")),
        })
    }

    pub fn create_config(&self, scenario: &Scenario, round_number: u32) -> ServerConfig {
        let players = self.players.unwrap_or(scenario.cast().iter().filter(|member| member.role != Role::Prop).count());
        let defaults = ServerConfig::new(players);
        ServerConfig {
            mode: if self.lockstep { Mode::Lockstep } else { Mode::Rollback },
            seats: self.seats.unwrap_or(players.saturating_mul(2).min(MAX_SEATS)),
            ticks: self.source.ticks.or(scenario.stated_ticks()),
            silence_timeout: self.silence_timeout.unwrap_or(defaults.silence_timeout),
            max_spectators: self.spectators.unwrap_or(defaults.max_spectators),
            spectator_delay: self.spectator_delay.unwrap_or(defaults.spectator_delay),
            keep_connections: round_number != self.get_round_count(),
            ..defaults
        }
    }

    fn get_round_count(&self) -> u32 {
        self.rounds.unwrap_or(1 + self.next.len() as u32)
    }
}
