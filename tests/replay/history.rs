//! The history hash identifies a match, where the final hash identifies only its last state.

use crate::chunks;
use crate::runs::{Run, push};
use surefoot::math::Vec3;
use surefoot::replay::{self, GameStart, GameTick, Options, Recorder};
use surefoot::{Action, CharacterId, Command, Digest, Input};

fn compute_hashes(replay: &[u8]) -> (Digest, Digest) {
    let verdict = replay::verify(replay).unwrap();
    (verdict.hash.unwrap(), verdict.history_hash.unwrap())
}

#[test]
fn matches_that_end_in_one_state_have_different_history_hashes() {
    let teleport = |x| Command::Act(CharacterId(0), Action::Teleport(Vec3::from_ints(x, 1, 50)));
    let idle = Run { input: |_, _, _| Input::default(), commands: vec![(30, teleport(0))], ..Run::of(60) };
    let others = [
        Run { commands: vec![(10, teleport(20)), (30, teleport(0))], ..idle.clone() },
        // A refused command changes no state at all.
        Run { commands: vec![(10, push(99)), (30, teleport(0))], ..idle.clone() },
        Run { input: |_, tick, _| Input::default().with_drop(tick == 5), ..idle.clone() },
    ];
    let (final_hash, history_hash) = compute_hashes(&idle.replay());
    for other in others {
        let hashes = compute_hashes(&other.replay());
        assert!(hashes.0 == final_hash && hashes.1 != history_hash);
    }
}

#[test]
fn the_recorder_and_the_verifier_agree_at_every_tick_however_the_file_is_flushed() {
    let run = Run::of(130);
    let mut recorder = Recorder::new(Vec::new(), &run.level, run.start().state()).unwrap();
    run.play(|state, commands| {
        recorder.record(state, state.hash(), commands).unwrap();
        recorder.flush().unwrap();
        assert_eq!(compute_hashes(recorder.sink().unwrap()).1, recorder.history_hash(), "tick {}", state.tick());
    });
    assert_eq!(compute_hashes(&run.replay()).1, recorder.history_hash());
    assert_eq!(compute_hashes(&chunks::unfinished(&run.replay())).1, recorder.history_hash());
}

#[test]
fn the_history_hash_covers_a_games_input_and_checksum() {
    let record = |changed_input: &[u8], changed_checksum| {
        let (run, game) = (Run::of(110), Some(GameStart { name: "opaque".into(), ..Default::default() }));
        let options = Options { game, dump: false };
        let mut recorder = Recorder::start(Vec::new(), &run.level, run.start().state(), options).unwrap();
        run.play(|state, commands| {
            let (input, checksum) = if state.tick() == 7 { (changed_input, changed_checksum) } else { (&[1][..], 1) };
            recorder.record_game(state, state.hash(), commands, GameTick { input, checksum, state: &[] }).unwrap();
        });
        let history_hash = recorder.history_hash();
        assert_eq!(compute_hashes(&recorder.finish().unwrap()).1, history_hash);
        history_hash
    };
    let usual = record(&[1], 1);
    assert!([record(&[2], 1), record(&[1, 0], 1), record(&[1], 2)].iter().all(|&other| other != usual));
}
