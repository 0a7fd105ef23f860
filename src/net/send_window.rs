//! Limits a `Link`'s unacknowledged bulk data to twice the line's bandwidth-delay product, as BBR does.

use core::time::Duration;

const MIN_WINDOW_BYTES: u64 = 4 << 10;
/// Covers the interval between two flushes on a line with almost no delay.
const MIN_HORIZON: Duration = Duration::from_millis(60);

#[derive(Default)]
pub(super) struct SendWindow {
    min_round_trip: Option<Duration>,
    /// The bytes acknowledged in about the last two minimum round trips, as an exponentially decaying sum.
    delivered_bytes: u64,
}

impl SendWindow {
    /// `round_trip` is zero until it has been measured.
    pub fn update(&mut self, elapsed: Duration, acknowledged_bytes: usize, round_trip: Duration) {
        if !round_trip.is_zero() {
            self.min_round_trip = Some(self.min_round_trip.map_or(round_trip, |minimum| minimum.min(round_trip)));
        }
        let horizon = MIN_HORIZON.max(2 * self.min_round_trip.unwrap_or_default());
        let retained =
            u128::from(self.delivered_bytes) * horizon.saturating_sub(elapsed).as_nanos() / horizon.as_nanos();
        self.delivered_bytes = retained as u64 + acknowledged_bytes as u64;
    }

    pub fn allows(&self, in_flight_bytes: usize) -> bool {
        (in_flight_bytes as u64) < MIN_WINDOW_BYTES + self.delivered_bytes
    }
}
