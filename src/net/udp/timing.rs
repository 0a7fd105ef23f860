//! The clocks of the socket layer.

use core::time::Duration;
use std::time::{Instant, SystemTime};

/// How long the blocking loops sleep between polls of the socket.
pub(in crate::net) const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// The wall-clock time. Tokens use it, since another machine may issue them.
pub(super) fn get_unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Measures the time between calls.
pub(super) struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn lap(&mut self) -> Duration {
        let last = core::mem::replace(&mut self.0, Instant::now());
        self.0 - last
    }
}
