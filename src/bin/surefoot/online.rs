//! What `serve`, `join` and `token` share.

use crate::failure::{Exit, Failure, InFile, Outcome};
use crate::output::Outputs;
use crate::replay_sink::ReplaySink;
use std::ffi::c_int;
use std::fs::File;
use std::io::{self, Read};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use surefoot::Digest;
use surefoot::net::{ClientError, Dismissal, Grant, Key, MatchId, PlayerId, Role, UdpError};
use surefoot::replay::{GameRecorder, SigningKey};
use surefoot::rollback::{Frame, Match, Movement};

/// Several times the size of a key or a token.
const MAX_SECRET_BYTES: u64 = 8 << 10;

/// Reads `HOST:PORT`. A name with addresses of both kinds means its IPv4 one, so that `localhost` is one address.
pub fn address(text: &str) -> io::Result<SocketAddr> {
    text.to_socket_addrs()?.min_by_key(SocketAddr::is_ipv6).ok_or(io::ErrorKind::NotFound.into())
}

pub fn read_secret(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SECRET_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_key(path: &Path) -> Outcome<Key> {
    surefoot::import::decode_text(&read_secret(path).in_file(path)?).text.parse().in_file(path)
}

/// Reads a duration such as `2` or `0.5`, of at most a day.
pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0 to 86400")
}

/// The match and the role that `token` grants and `join` asks for.
#[derive(clap::Args)]
pub struct GrantArguments {
    /// The match, from 0, on a server with several [default: 0]
    #[arg(long = "match", value_name = "INDEX")]
    pub match_index: Option<u32>,
    /// Watch without taking a seat
    #[arg(long)]
    pub spectate: bool,
}

impl GrantArguments {
    pub fn create_grant(&self, player: u64) -> Grant {
        let role = if self.spectate { Role::Spectator } else { Role::Player };
        Grant { player: PlayerId(player), match_id: MatchId(self.match_index.unwrap_or(0)), role }
    }
}

/// A flag that is set when the process receives one of `signals`.
pub fn register_signals(signals: &[c_int]) -> Outcome<Arc<AtomicBool>> {
    let stop = Arc::default();
    for &signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&stop)).map_err(Failure::invalid)?;
    }
    Ok(stop)
}

impl From<UdpError> for Failure {
    fn from(error: UdpError) -> Self {
        match error {
            UdpError::Client(ClientError::Dismissed(Dismissal::Simulation { .. })) => {
                Self::new(Exit::OtherVersion, error)
            }
            UdpError::NeedsTokens(_) => {
                Self::invalid(format_args!("{error}: see `surefoot keygen`, `serve --key`, `token` and `join --token`"))
            }
            UdpError::NeedsPublicAddress(_) => Self::invalid(format_args!("{error}: give it with --public")),
            _ => Self::invalid(error),
        }
    }
}

/// A replay that is on disk as the match goes.
pub struct Recording {
    recorder: GameRecorder<ReplaySink>,
    path: PathBuf,
}

impl Recording {
    pub fn start(outputs: &mut Outputs, path: &Path, play: &Match<Movement>) -> Outcome<Self> {
        Self::from_sink(ReplaySink(Some(outputs.create_in_place(path)?)), path, play, None)
    }

    /// Errors name `path`.
    pub fn from_sink(sink: ReplaySink, path: &Path, play: &Match<Movement>, key: Option<&SigningKey>) -> Outcome<Self> {
        let recorder = match key {
            Some(key) => GameRecorder::of_match_signed(sink, play, key),
            None => GameRecorder::of_match(sink, play),
        };
        Ok(Self { recorder: recorder.in_file(path)?, path: path.into() })
    }

    pub fn history_hash(&self) -> Digest {
        self.recorder.history_hash()
    }

    pub fn record(&mut self, frame: &Frame<Movement>) -> Outcome {
        self.recorder.record(frame).in_file(&self.path)
    }

    pub fn finish(self) -> Outcome {
        self.recorder.finish().in_file(&self.path)?.finish()
    }
}
