//! Many matches in one process, on one port.
//!
//! One thread routes datagrams, admits connections and detects stalls. Each match has a thread of its own, which wakes
//! once a tick to decrypt, simulate, record and send. Only a thread can isolate rules that never return.

mod dispatcher;
mod handle;
mod slot;
mod types;
mod worker;

pub use handle::Host;
pub use types::{
    HostConfig, HostError, HostEvent, HostedGame, MatchFailure, MatchPhase, MatchStatus, Measurement, MeasurementSink,
    ObserverError,
};
