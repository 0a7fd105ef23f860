//! A frame through `History` in which some players' inputs arrive late, beside one in which none does.

use crate::scenes;
use crate::timing::{keep_least, mean, repeat};
use std::time::Duration;
use surefoot::math::{Angle, Scalar};
use surefoot::rollback::{Game, History, Match, Tick};
use surefoot::{CharacterId, FastPaths, Input, Simulation};

const LATENESS: u32 = 8;
const FRAME_COUNT: u32 = 120;

/// Each seat steers one character. They are spread evenly over the ids, and the rules steer the rest.
#[derive(Clone, Copy)]
struct Crowd<'a> {
    /// By tick and then by character.
    inputs: &'a [Vec<Input>],
}

impl Game for Crowd<'_> {
    type Input = Input;
    type State = ();
    type Event = ();

    fn name(&self) -> &str {
        "crowd"
    }

    fn tick(&self, _: &mut (), players: &[Option<Input>], tick: &mut Tick<'_, ()>) {
        let inputs = &self.inputs[tick.simulation().state().tick() as usize];
        inputs.iter().zip(0..).for_each(|(&input, id)| tick.steer(CharacterId(id), input));
        for (seat, input) in players.iter().enumerate() {
            tick.steer(
                CharacterId(get_character_index(seat, players.len(), inputs.len()) as u32),
                input.unwrap_or_default(),
            );
        }
    }
}

fn get_character_index(seat: usize, seat_count: usize, character_count: usize) -> usize {
    (2 * seat + 1) * character_count / (2 * seat_count)
}

/// A walk whose heading changes on every tick, so every prediction is wrong.
fn make_input(id: u32, tick: u32) -> Input {
    let seed = id.wrapping_mul(0x9E37_79B9);
    let turn_rate = (seed >> 8).wrapping_sub(1 << 23).wrapping_mul(3);
    Input::local(Scalar::ONE, Scalar::ZERO, Angle::from_bits(seed.wrapping_add(turn_rate.wrapping_mul(tick))))
}

/// The mean time of a frame in which `seat_count` inputs arrive `lateness` ticks late.
fn time_frame(start: &Simulation, game: Crowd, seat_count: usize, lateness: u32) -> Duration {
    let mut times = vec![Duration::MAX; FRAME_COUNT as usize];
    repeat(|| {
        let mut history = History::new(Match::new(game, (), start.clone()), seat_count, LATENESS as usize + 2);
        for (tick, least) in (0..FRAME_COUNT).zip(&mut times) {
            keep_least(least, || {
                if let Some(late_tick) = tick.checked_sub(lateness) {
                    let inputs = &game.inputs[late_tick as usize];
                    for seat in 0..seat_count {
                        let input = inputs[get_character_index(seat, seat_count, inputs.len())];
                        history.set_input(late_tick, seat, Some(input)).unwrap();
                    }
                }
                history.advance().unwrap();
                while history.confirm().is_some() {}
                history.settle().len()
            });
        }
    });
    mean(&times[3 * LATENESS as usize..])
}

pub fn report() {
    for character_count in [16, 200, 2000] {
        let list_inputs = |tick| (0..character_count as u32).map(|id| make_input(id, tick)).collect();
        let inputs: Vec<Vec<Input>> = (0..FRAME_COUNT).map(list_inputs).collect();
        let (game, incremental) = (Crowd { inputs: &inputs }, scenes::crowd(character_count));
        let mut full = incremental.clone();
        full.set_fast_paths(FastPaths::ALL.without(FastPaths::INCREMENTAL_RESIMULATION));
        let baseline = time_frame(&full, game, 4, 0);
        println!("{character_count} characters: {baseline:.1?} for a frame with no rollback and no record");
        for (seat_count, lateness) in [(4, 0), (1, LATENESS), (4, LATENESS), (character_count, LATENESS)] {
            let [incremental, full] = [&incremental, &full]
                .map(|start| time_frame(start, game, seat_count, lateness).div_duration_f64(baseline));
            println!(
                "  {seat_count} players {lateness} ticks late: {incremental:.2}× incrementally, {full:.2}× in full"
            );
        }
    }
}
