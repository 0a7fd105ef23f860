//! Files that a disk, a network or a crash has spoiled.

use crate::chunks::{self, HEAD, PREAMBLE};
use crate::runs::Run;
use std::io::Cursor;
use std::num::NonZero;
use surefoot::replay::{self, Outcome, Player, PlayerOptions, Reader, ReplayError, Verifier};

/// Two keyframes after the first, and a command.
fn small() -> Vec<u8> {
    Run { tick_rate: 2, characters: 1, ..Run::of(23) }.replay()
}

#[test]
fn every_flipped_byte_is_damage() {
    let (good, verifier) = (small(), Verifier::new().threads(NonZero::<usize>::MIN));
    for (offset, bits) in (0..good.len()).flat_map(|offset| [(offset, 1 << (offset % 8)), (offset, 0xff)]) {
        let mut bad = good.clone();
        bad[offset] ^= bits;
        match verifier.verify(&bad[..]) {
            Err(ReplayError::NotAReplay) => assert!(offset < 8),
            Err(ReplayError::Damaged { offset: chunk }) => assert!(chunk <= offset as u64),
            other => panic!("byte {offset}: {other:?}"),
        }
        assert!(replay::summarize(&bad[..]).is_err(), "byte {offset}");
        assert!(Player::open(Cursor::new(&bad)).is_err(), "byte {offset}");
    }
}

#[test]
fn every_cut_vouches_for_exactly_the_whole_chunks() {
    let (good, verifier) = (small(), Verifier::new().threads(NonZero::<usize>::MIN));
    let states = Run { tick_rate: 2, characters: 1, ..Run::of(23) }.states();
    let mut end = PREAMBLE;
    let ends = chunks::split(&good).into_iter().map(|chunk| {
        end += HEAD + chunk.compressed.unwrap_or(chunk.body).len();
        (end, chunk.tick)
    });
    let ends_from_the_start: Vec<_> = ends.skip(2).collect();
    for length in 0..good.len() {
        let result = verifier.verify(&good[..length]);
        let Some(&(_, tick)) = ends_from_the_start.iter().rfind(|(end, _)| *end <= length) else {
            assert!(matches!(result, Err(ReplayError::NoStart)), "{length} bytes: {result:?}");
            continue;
        };
        let verdict = result.unwrap();
        let expected = (Outcome::CutShort, tick, Some(states[tick as usize].hash()));
        assert_eq!((verdict.outcome, verdict.ticks, verdict.hash), expected, "{length} bytes");
    }
}

#[test]
fn bytes_after_the_end_marker_are_damage() {
    let good = small();
    let result = replay::verify(&[&good[..], &[0]].concat()[..]);
    assert!(matches!(result, Err(ReplayError::Damaged { offset }) if offset == good.len() as u64));
}

#[test]
fn a_reader_gives_every_tick_before_the_damage_and_then_stops() {
    let mut bytes = Run::of(12).replay();
    let chunks = chunks::split(&bytes);
    let third_ticks = chunks::join(&chunks[..5]).len();
    bytes[third_ticks] ^= 1;
    let mut reader = Reader::open(&bytes[..]).unwrap();
    (0..10).for_each(|_| assert!(reader.advance().unwrap()));
    assert!(matches!(reader.advance(), Err(ReplayError::Damaged { offset }) if offset == third_ticks as u64));
    assert!(!reader.advance().unwrap());
}

#[test]
fn a_length_that_the_file_cannot_back_allocates_nothing_much() {
    let mut bytes = chunks::join(&chunks::split(&small())[..3]);
    bytes.extend(chunks::guarded(&[b"T", &1_u32.to_le_bytes(), &(1_u32 << 30).to_le_bytes(), &[0; 8]]));
    let memory = allocation_counter::measure(|| assert_eq!(replay::summarize(&bytes[..]).unwrap().final_hash, None));
    assert!(memory.bytes_max < 100_000, "{memory:?}");
}

#[test]
fn another_format_version_is_named() {
    let bytes = chunks::guarded(&[b"SFREPLAY", &99_u32.to_le_bytes()]);
    assert!(matches!(replay::verify(&bytes[..]), Err(ReplayError::OtherFormat { found: 99 })));
}

#[test]
fn a_damaged_replay_plays_and_verifies_up_to_its_last_good_tick_on_request() {
    let run = Run { tick_rate: 2, characters: 1, ..Run::of(23) };
    let (chunks, states) = (chunks::split(&small()), run.states());
    for index in 3..chunks.len() {
        let (mut bytes, offset, tick) = (small(), chunks::join(&chunks[..index]).len(), chunks[index - 1].tick);
        bytes[offset + 2] ^= 1;
        let verdict = Verifier::new().stop_at_damage().verify(&bytes[..]).unwrap();
        assert_eq!((verdict.last_good_tick(), verdict.damage_offset), (tick, Some(offset as u64)));
        assert_eq!(verdict.outcome, Outcome::CutShort);
        let (summary, damage) = replay::summarize_until_damage(&bytes[..]).unwrap();
        assert!(summary.last_tick == tick && matches!(damage, Some(ReplayError::Damaged { .. })));

        let options = PlayerOptions { stop_at_damage: true, ..PlayerOptions::default() };
        let mut player = Player::open_with(Cursor::new(&bytes), options).unwrap();
        assert!(!player.is_complete() && matches!(player.damage(), Some(ReplayError::Damaged { .. })));
        while player.step().unwrap() {}
        assert_eq!(player.simulation().state(), &states[tick as usize]);
        [0, tick].into_iter().for_each(|tick| player.seek(tick).unwrap());
    }
}
