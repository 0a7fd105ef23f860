//! Rollbacks, as a `Smoother` draws them.

use crate::prelude::*;
use surefoot::rollback::{History, Match, Movement, SpawnPoints};

/// Runs east, six ticks ahead of its inputs. The true input reverses at tick 20. Returns the drawn and the
/// simulated position after every `frame_ticks` ticks.
fn draw_mispredicted_turn(mut smoother: Smoother, frame_ticks: u32) -> Vec<(Vec3, Vec3)> {
    let playing = Match::new(Movement, SpawnPoints::default(), Scene::floor().start().simulation.clone());
    let (mut history, mut positions) = (History::new(playing, HERO.0 as usize + 1, 16), Vec::new());
    for tick in 0..180_u32 {
        if let Some(late_tick) = tick.checked_sub(6) {
            let input = if late_tick < 20 { east() } else { Input::toward(-Vec3::X) };
            history.set_input(late_tick, HERO.0 as usize, Some(input)).unwrap();
            history.force_confirm();
        }
        history.advance().unwrap();
        history.settle();
        if tick % frame_ticks == 0 {
            // A second call within one tick changes nothing.
            (0..2).for_each(|_| smoother.follow(&history));
            let simulated = history.present().simulation().state().character(HERO).unwrap().position();
            positions.push((smoother.pose(Scalar::ONE).unwrap().position, simulated));
        }
    }
    positions
}

/// The longest move in one frame after the start, of the drawn and of the simulated position.
fn find_longest_moves(positions: &[(Vec3, Vec3)]) -> (Scalar, Scalar) {
    let moves =
        positions[15..].windows(2).map(|pair| ((pair[1].0 - pair[0].0).length(), (pair[1].1 - pair[0].1).length()));
    moves.fold(Default::default(), |longest, step| (step.0.max(longest.0), step.1.max(longest.1)))
}

#[test]
fn a_correction_is_spread_over_ticks_and_ends_exactly() {
    let positions = draw_mispredicted_turn(Smoother::new(HERO), 1);
    let (drawn, simulated) = find_longest_moves(&positions);
    assert!(simulated > n(0.2) && drawn < simulated / 2, "{drawn} {simulated}");
    assert_eq!(positions[179].0, positions[179].1);
}

#[test]
fn the_offset_decays_at_the_same_rate_when_frames_skip_ticks() {
    let (every_tick, skipping) =
        (draw_mispredicted_turn(Smoother::new(HERO), 1), draw_mispredicted_turn(Smoother::new(HERO), 5));
    assert_ne!(every_tick[35].0, every_tick[35].1);
    assert_eq!(every_tick[35], skipping[7]);
}

#[test]
fn a_correction_beyond_the_limit_snaps() {
    let positions = draw_mispredicted_turn(Smoother::new(HERO).with_correction(n(0.1), n(0.01)), 1);
    assert!(positions.iter().all(|(drawn, simulated)| drawn == simulated));
}

#[test]
fn the_state_of_another_tick_is_no_correction() {
    let (mut run, mut smoother) = (Scene::floor().start(), Smoother::new(HERO));
    smoother.observe(&run.hold(east()).ticks(30).simulation);
    smoother.correct(&run.states[10]);
    smoother.observe(&run.ticks(1).simulation);
    assert_eq!(
        smoother.pose(Scalar::ONE).unwrap().position,
        run.simulation.state().character(HERO).unwrap().position()
    );
}
