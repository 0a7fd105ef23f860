//! Files whose checksums hold, but whose contents the simulation does not give.

use crate::chunks::{self, edit, of_next_version, with_hashes_of};
use crate::runs::{Run, bot, mismatch, push};
use std::io::Cursor;
use std::num::NonZero;
use surefoot::replay::{self, Fault, Outcome, Player, ReplayError, Verifier};
use surefoot::{CharacterId, Input};

#[test]
fn a_changed_hash_is_the_first_bad_tick() {
    let bad = edit(&Run::of(250).replay(), b'T', 135, |body| body[2 * 8] ^= 1);
    let found = mismatch(&bad);
    assert!(matches!(found.fault, Fault::Hash { recorded, simulated } if recorded ^ simulated == 1));
    assert_eq!((found.tick, replay::verify(&bad[..]).unwrap().ticks), (133, 132));
    assert!(found.fields.unwrap().is_empty());
}

#[test]
fn a_changed_input_shows_in_the_tick_after_it() {
    let input =
        |id, tick, rate| if (id, tick) == (1, 41) { Input::default().with_drop(true) } else { bot(id, tick, rate) };
    let forged = with_hashes_of(&Run::of(60).replay(), &Run { input, ..Run::of(60) }.replay());
    assert_eq!(mismatch(&forged).tick, 42);
}

#[test]
fn an_added_command_shows_in_the_tick_after_it() {
    let cheat = Run { commands: vec![(3, push(0)), (17, push(2))], ..Run::of(60) };
    assert_eq!(mismatch(&with_hashes_of(&Run::of(60).replay(), &cheat.replay())).tick, 18);
}

#[test]
fn a_corrupted_recorder_has_its_fields_named_at_the_next_keyframe() {
    let found = mismatch(&Run { corruption: Some((150, push(1))), ..Run::of(250) }.replay());
    let fields = found.fields.unwrap();
    assert_eq!((found.tick, fields.tick), (150, 200));
    assert!(fields.movement.iter().any(|difference| difference.field.starts_with("position")), "{fields}");
    assert!(fields.movement.iter().all(|difference| difference.character == Some(CharacterId(1))), "{fields}");
}

/// Each half is a true run, so only the keyframe at the seam can give it away.
#[test]
fn two_true_runs_spliced_at_a_keyframe_do_not_verify() {
    let first = chunks::split(&Run::of(250).replay());
    let second = chunks::split(&Run { commands: vec![(50, push(1))], ..Run::of(250) }.replay());
    let seam = first.iter().position(|chunk| (chunk.kind, chunk.tick) == (b'K', 100)).unwrap();
    let found = mismatch(&chunks::join(&[&first[..seam], &second[seam..]].concat()));
    assert_eq!((found.tick, found.fault), (100, Fault::Keyframe));
}

#[test]
fn the_earliest_fault_wins_on_any_number_of_threads() {
    let mut bad = Run::of(900).replay();
    for tick in [800, 505, 400] {
        bad = edit(&bad, b'T', tick, |body| body[4 * 8] ^= 1);
    }
    *bad.last_mut().unwrap() ^= 1;
    for threads in [1, 2, 3, 16] {
        let verdict = Verifier::new().threads(NonZero::new(threads).unwrap()).verify(&bad[..]).unwrap();
        assert!(matches!(verdict.outcome, Outcome::Mismatch(found) if found.tick == 400), "{threads} threads");
    }
}

#[test]
fn no_byte_of_a_hash_or_keyframe_can_be_edited_and_no_edit_panics() {
    let good = Run { tick_rate: 2, characters: 1, ..Run::of(23) }.replay();
    let (chunks, verifier) = (chunks::split(&good), Verifier::new().threads(NonZero::<usize>::MIN));
    let honest = verifier.verify(&good[..]).unwrap();
    for (index, chunk) in chunks.iter().enumerate() {
        for offset in 0..chunk.body.len() {
            let mut edited = chunks.clone();
            edited[index].body[offset] ^= 1 << (offset % 8);
            let bad = chunks::join(&edited);
            match verifier.verify(&bad[..]) {
                Err(error) => assert!(index < 3, "chunk {index}, byte {offset}: {error}"),
                // Some edits only spell the same step another way, or give an input to nobody.
                Ok(verdict) if verdict.outcome == Outcome::Verified => {
                    assert!(chunk.kind == b'T' && offset >= 8, "chunk {index}, byte {offset}");
                    assert_eq!((verdict.ticks, verdict.hash), (honest.ticks, honest.hash));
                }
                Ok(verdict) => assert!(index == 0 || matches!(verdict.outcome, Outcome::Mismatch(_))),
            }
            let _ = replay::diff(&good[..], &bad[..]);
        }
    }
}

#[test]
fn no_chunk_can_be_dropped_repeated_or_moved() {
    let chunks = chunks::split(&Run::of(110).replay());
    for index in 3..chunks.len() - 1 {
        let [mut dropped, mut repeated, mut moved] = [chunks.clone(), chunks.clone(), chunks.clone()];
        dropped.remove(index);
        repeated.insert(index, chunks[index].clone());
        moved.swap(index, index + 1);
        for edited in [dropped, repeated, moved] {
            let result = replay::verify(&chunks::join(&edited)[..]);
            assert!(result.is_err() || matches!(result.unwrap().outcome, Outcome::Mismatch(_)), "chunk {index}");
        }
    }
}

/// Every hash is wrong, as after a real change to the simulation.
fn old_replay(run: &Run) -> Vec<u8> {
    let mut chunks = chunks::split(&of_next_version(&run.replay()));
    chunks.iter_mut().filter(|chunk| chunk.kind == b'T').for_each(|chunk| chunk.body[0] ^= 1);
    chunks::join(&chunks)
}

#[test]
fn another_simulation_version_is_never_a_desync_and_still_opens() {
    let run = Run::of(120);
    let old = old_replay(&run);
    assert_eq!(replay::verify(&old[..]).unwrap().outcome, Outcome::OtherVersion);
    assert_eq!(replay::verify(&chunks::unfinished(&old)[..]).unwrap().outcome, Outcome::OtherVersion);
    assert_eq!(replay::summarize(&old[..]).unwrap().last_tick, 120);
    let mut player = Player::open(Cursor::new(&old)).unwrap();
    player.seek(117).unwrap();
    assert_eq!(player.simulation().state(), &run.states()[117]);
}

#[test]
fn damage_to_another_version_is_still_damage() {
    let mut old = old_replay(&Run::of(20));
    *old.last_mut().unwrap() ^= 1;
    assert!(matches!(replay::verify(&old[..]), Err(ReplayError::Damaged { .. })));
}

#[test]
fn rerecording_an_old_replay_gives_the_one_that_today_would_record() {
    let (run, mut new) = (Run::of(120), Vec::new());
    let rerecording = replay::rerecord(&old_replay(&run)[..], &mut new).unwrap();
    assert!(new == run.replay());
    assert_eq!((rerecording.ticks, rerecording.first_changed_keyframe), (120, None));
    assert_eq!(rerecording.final_hash, run.states()[120].hash());
}
