//! A token bucket that holds one second of its rate.

use core::time::Duration;

const CAPACITY: Duration = Duration::from_secs(1);

pub(super) struct RateLimiter {
    cost_per_item: Duration,
    balance: Duration,
}

impl RateLimiter {
    pub fn new(items_per_second: u32) -> Self {
        Self { cost_per_item: CAPACITY / items_per_second, balance: CAPACITY }
    }

    pub fn refill(&mut self, elapsed: Duration) {
        self.balance = self.balance.saturating_add(elapsed).min(CAPACITY);
    }

    /// Returns false if `item_count` more items exceed the rate.
    pub fn try_consume(&mut self, item_count: u32) -> bool {
        self.balance.checked_sub(self.cost_per_item * item_count).map(|balance| self.balance = balance).is_some()
    }
}
