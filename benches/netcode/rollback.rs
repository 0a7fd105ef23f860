//! The cost of a frame with a rollback.

use crate::scene::{create_yard, format_times, get_analog_input, get_keyboard_input};
use std::hint::black_box;
use std::time::Instant;
use surefoot::rollback::History;

pub fn run() {
    println!("A frame with an 8-tick rollback, in µs\nplayers   median      99%");
    [2, 8, 32].into_iter().for_each(measure_rollback);
}

/// A whole frame: take the late inputs, restore, re-simulate eight ticks and run a ninth, saving and hashing each.
fn measure_rollback(players: usize) {
    const DEPTH: u32 = 8;
    let (mut history, mut times) =
        (History::new(create_yard().open_match(players).unwrap(), players, DEPTH as usize + 1), Vec::new());
    (0..DEPTH).for_each(|_| history.advance().unwrap());
    for late in 0..2000 {
        // One input changes on every tick, so every frame rolls all the way back.
        let inputs: Vec<_> = (0..players)
            .map(|seat| if seat == 0 { get_analog_input(seat, late) } else { get_keyboard_input(seat, late) })
            .collect();
        let start = Instant::now();
        inputs.iter().enumerate().for_each(|(seat, input)| history.set_input(late, seat, Some(*input)).unwrap());
        history.advance().unwrap();
        black_box(history.confirm());
        black_box(history.settle());
        times.push(start.elapsed());
    }
    assert_eq!(history.resimulated(), 2000 * u64::from(DEPTH));
    println!("{players:>7} {}", format_times(times));
}
