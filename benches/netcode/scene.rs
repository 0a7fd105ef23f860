//! The level, the players and the statistics that the benchmarks share.

use std::time::Duration;
use surefoot::rollback::{Match, Movement};
use surefoot::scenario::Scenario;
use surefoot::{Bot, Input};

pub const TICK_RATE: u32 = 60;
pub const TICK: Duration = Duration::from_nanos(1_000_000_000 / TICK_RATE as u64 + 1);

/// A seat's input for a tick.
pub type InputSource = fn(usize, u32) -> Input;

/// Changes about once a second.
pub fn get_keyboard_input(seat: usize, tick: u32) -> Input {
    Bot::new(seat as u64).input(tick, TICK_RATE)
}

/// Changes on every tick, as with `join --analog`.
pub fn get_analog_input(seat: usize, tick: u32) -> Input {
    Bot::new(seat as u64).analog_input(tick, TICK_RATE)
}

/// A walled yard with steps and ramps, and a spawn point every 3 m.
pub fn create_yard() -> Scenario {
    let mut text = String::new();
    let mut block = |size: [f32; 3], position: [f32; 3], tilt: f32| {
        text += &format!(
            "[[collider]]\nshape = 'box'\nsize = {size:?}\nposition = {position:?}\nrotation = [{tilt}, 0, 0]\n"
        );
    };
    block([42.0, 1.0, 42.0], [0.0, -0.5, 0.0], 0.0);
    for side in [-20.5, 20.5] {
        block([1.0, 8.0, 42.0], [side, 4.0, 0.0], 0.0);
        block([42.0, 8.0, 1.0], [0.0, 4.0, side], 0.0);
    }
    for index in 0..25 {
        let (x, z) = ((index % 5) as f32 * 8.0 - 16.0, (index / 5) as f32 * 8.0 - 16.0);
        block([3.0, 0.6, 3.0], [x, 0.0, z], (index % 2) as f32 * 15.0);
    }
    for index in 0..81 {
        text += &format!("[[character]]\nposition = [{}, 1, {}]\n", index % 9 * 3 - 12, index / 9 * 3 - 12);
    }
    Scenario::parse(&text).unwrap()
}

/// A match with twice as many seats as players, as `serve` has by default.
pub fn create_match(yard: &Scenario, player_count: usize) -> Match<Movement> {
    yard.open_match(2 * player_count).unwrap()
}

/// The value that `per_mille` thousandths of `times` are below.
pub fn get_percentile(times: &mut [Duration], per_mille: usize) -> Duration {
    *times.select_nth_unstable(times.len() * per_mille / 1000).1
}

/// The median and the 99th percentile, in microseconds.
pub fn format_times(mut times: Vec<Duration>) -> String {
    let [median, high] = [500, 990].map(|per_mille| get_percentile(&mut times, per_mille).as_secs_f64() * 1e6);
    format!("{median:>8.1} {high:>8.1}")
}
