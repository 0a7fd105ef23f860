//! Keeps a client's inputs arriving just before the server needs them.

use crate::math::Scalar;
use core::ops::Range;
use core::time::Duration;

/// Time is counted in nanoseconds multiplied by the tick rate, so that a tick is exactly this long.
const TICK: i64 = 1_000_000_000;
/// Inputs should arrive with this many ticks to spare: enough for one lost packet to be sent again.
const TARGET_SLACK: i64 = 2;
/// An error of more ticks than this is put right at once. A smaller one is eased away.
const JUMP: i64 = 6;
/// While easing, the clock runs fast or slow by one part in this many.
const EASING: i64 = 10;
const LONGEST_STEP: Duration = Duration::from_secs(60);

pub(super) struct Clock {
    tick_rate: i64,
    next_tick: u32,
    banked: i64,
    /// The part of a correction that is still to be made.
    owed: i64,
    /// Reports on inputs from before this tick do not yet show the last correction.
    corrected_at: u32,
}

impl Clock {
    pub fn new(tick: u32, tick_rate: u32) -> Self {
        Self { tick_rate: tick_rate.into(), next_tick: tick, banked: TARGET_SLACK * TICK, owed: 0, corrected_at: tick }
    }

    /// Takes the server's word that inputs from `since` on had at least `slack` ticks to spare.
    pub fn report(&mut self, since: u32, slack: i16) {
        if since >= self.corrected_at && self.owed == 0 {
            // Being late loses inputs and being early only adds lag, so it hurries at once but relaxes by degrees.
            self.owed = match TARGET_SLACK - i64::from(slack) {
                error if !(-JUMP..=0).contains(&error) => error * TICK,
                -1 | 0 => 0,
                _ => -TICK,
            };
        }
    }

    /// Lets time pass, and returns the ticks whose inputs are now due, from those that the server can still take.
    pub fn advance(&mut self, elapsed: Duration, open: Range<u32>) -> Range<u32> {
        let earned = elapsed.min(LONGEST_STEP).as_nanos() as i64 * self.tick_rate;
        let correction =
            if self.owed.abs() > JUMP * TICK { self.owed } else { self.owed.clamp(-earned / EASING, earned / EASING) };
        self.owed -= correction;
        self.banked += earned + correction;

        let due = self.banked.max(0) / TICK;
        self.banked -= due * TICK;
        let start = self.next_tick.max(open.start);
        let end = (i64::from(self.next_tick) + due).min(open.end.into()) as u32;
        self.next_tick = start.max(end);
        if correction != 0 {
            self.corrected_at = self.next_tick;
        }
        start..self.next_tick
    }

    pub fn fraction(&self) -> Scalar {
        Scalar::from_ratio(self.banked.clamp(0, TICK), TICK)
    }
}
