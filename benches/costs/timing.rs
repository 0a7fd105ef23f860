//! Timing that leaves out the machine's own pauses.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Work is repeated for about this long, and at least [`LEAST_PASSES`] times.
const BUDGET: Duration = Duration::from_millis(150);
const LEAST_PASSES: u32 = 3;

pub fn repeat(mut pass: impl FnMut()) {
    let (began, mut passes) = (Instant::now(), 0);
    while passes < LEAST_PASSES || began.elapsed() < BUDGET {
        pass();
        passes += 1;
    }
}

/// Lowers `least` to the time that the work takes.
pub fn keep_least<T>(least: &mut Duration, work: impl FnOnce() -> T) {
    let started = Instant::now();
    let result = black_box(work());
    *least = started.elapsed().min(*least);
    drop(result);
}

pub fn fastest<T>(mut work: impl FnMut() -> T) -> Duration {
    let mut least = Duration::MAX;
    repeat(|| keep_least(&mut least, &mut work));
    least
}

pub fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}
