//! What a recorder writes, and when.

use crate::chunks;
use crate::runs::{Run, bot};
use std::io::{self, Write};
use std::num::NonZero;
use surefoot::math::{Angle, Scalar, Vec3};
use surefoot::replay::{self, Outcome, Reader, Recorder, ReplayError, Verifier};
use surefoot::{CharacterId, Command, Digest, Input, Spawn};

#[test]
fn a_recording_verifies_with_the_final_hash_of_the_run() {
    for ticks in [0, 1, 5, 99, 100, 101, 333] {
        let run = Run::of(ticks);
        let verdict = replay::verify(&run.replay()[..]).unwrap();
        let hash = run.states().last().unwrap().hash();
        assert_eq!((verdict.outcome, verdict.ticks, verdict.hash), (Outcome::Verified, ticks, Some(hash)));
    }
}

#[test]
fn there_is_a_keyframe_every_ten_seconds_and_at_the_end() {
    let bytes = Run { tick_rate: 7, ..Run::of(150) }.replay();
    let chunks = chunks::split(&bytes);
    let keyframes: Vec<_> = chunks.iter().filter(|chunk| chunk.kind == b'K').map(|chunk| chunk.tick).collect();
    assert_eq!(keyframes, [0, 70, 140, 150]);
    assert!(chunks::join(&chunks) == bytes);
}

#[test]
fn less_than_half_a_second_is_ever_unwritten() {
    for tick_rate in [1, 2, 7, 60, 1000] {
        let run = Run { tick_rate, characters: 1, ..Run::of(2 * tick_rate) };
        let mut recorder = Recorder::new(Vec::new(), &run.level, run.start().state()).unwrap();
        run.play(|state, commands| {
            recorder.record(state, state.hash(), commands).unwrap();
            let written = replay::summarize(&recorder.sink().unwrap()[..]).unwrap().last_tick;
            assert!(2 * (state.tick() - written) < tick_rate, "{tick_rate} Hz, tick {}", state.tick());
        });
    }
}

#[test]
fn a_dropped_recorder_leaves_every_tick_and_no_end_marker() {
    let (run, mut bytes) = (Run::of(13), Vec::new());
    let mut recorder = Recorder::new(&mut bytes, &run.level, run.start().state()).unwrap();
    run.play(|state, commands| recorder.record(state, state.hash(), commands).unwrap());
    drop(recorder);
    let verdict = replay::verify(&bytes[..]).unwrap();
    assert_eq!((verdict.outcome, verdict.ticks), (Outcome::CutShort, 13));
}

/// Fills up once, and then has room again.
struct Disk<'a> {
    bytes: &'a mut Vec<u8>,
    room: usize,
}

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(self.room - self.bytes.len());
        if taken == 0 {
            self.room = usize::MAX;
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.bytes.write(&bytes[..taken])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_is_an_error_that_says_how_much_was_saved() {
    let (run, mut bytes) = (Run::of(40), Vec::new());
    let room = chunks::join(&chunks::split(&run.replay())[..7]).len() + 30;
    let mut recorder = Recorder::new(Disk { bytes: &mut bytes, room }, &run.level, run.start().state()).unwrap();
    let mut errors = Vec::new();
    run.play(|state, commands| errors.extend(recorder.record(state, state.hash(), commands).err()));
    assert_eq!(errors[0].to_string(), "the replay could not be written after tick 20: no storage space");
    assert!(matches!(recorder.finish(), Err(ReplayError::Stopped)));
    let verdict = replay::verify(&bytes[..]).unwrap();
    assert_eq!((verdict.outcome, verdict.ticks), (Outcome::CutShort, 20));
}

#[test]
fn a_skipped_tick_is_refused_and_the_recording_goes_on() {
    let run = Run::of(2);
    let states = run.states();
    let mut recorder = Recorder::new(Vec::new(), &run.level, &states[0]).unwrap();
    let skipped = recorder.record(&states[2], states[2].hash(), &[]);
    assert!(matches!(skipped, Err(ReplayError::OutOfSequence { expected: 1, found: 2 })));
    states[1..].iter().for_each(|state| recorder.record(state, state.hash(), &[]).unwrap());
    assert!(recorder.finish().unwrap() == run.replay());
}

#[test]
fn a_state_of_another_level_is_refused() {
    let result = Recorder::new(Vec::new(), &crate::runs::floor(5), Run::of(0).start().state());
    assert!(matches!(result, Err(ReplayError::State(_))));
}

#[test]
fn a_character_respawned_in_one_tick_keeps_the_input_that_it_is_given_again() {
    let respawn =
        [Command::Despawn(CharacterId(1)), Command::Spawn(Spawn::new(CharacterId(1), Vec3::from_ints(0, 1, 50)))];
    let run = Run {
        input: |_, _, _| Input::toward(Vec3::X),
        commands: respawn.map(|command| (7, command)).into(),
        ..Run::of(12)
    };
    assert_eq!(replay::verify(&run.replay()[..]).unwrap().outcome, Outcome::Verified);
}

fn noise(character: u32, tick: u32) -> u64 {
    Digest::of(&(character, tick)).short()
}

#[test]
fn inputs_come_back_exactly_and_only_when_they_change() {
    let input = |id, tick: u32, _| {
        let noise = noise(id, tick / 2);
        let vector = Vec3::from_bits([0, 17, 34].map(|shift| i64::from((noise >> shift) as i32) >> (3 + noise % 20)));
        Input::velocity(vector).with_yaw(Angle::from_bits(noise as u32)).with_jump(noise.is_multiple_of(3))
    };
    let bytes = Run { input, ..Run::of(120) }.replay();
    let mut reader = Reader::open(&bytes[..]).unwrap();
    for tick in 0..120 {
        assert!(reader.advance().unwrap());
        let changed = (0..3).filter(|_| tick % 2 == 0).map(|id| (CharacterId(id), input(id, tick, 0)));
        assert_eq!(reader.record().inputs, changed.collect::<Vec<_>>());
    }
    assert!(!reader.advance().unwrap());
}

fn ten_minutes_of_eight(input: fn(u32, u32, u32) -> Input) -> Vec<u8> {
    Run { tick_rate: 60, characters: 8, input, ..Run::of(36_000) }.replay()
}

#[track_caller]
fn assert_under_a_megabyte(replay: &[u8]) {
    let summary = replay::summarize(replay).unwrap();
    assert!(summary.bytes - summary.level_bytes < 1_000_000, "{summary:?}");
    println!("{} bytes", summary.bytes - summary.level_bytes);
}

#[test]
fn ten_minutes_of_eight_bots_take_under_a_megabyte_and_verify_in_little_memory() {
    let bytes = ten_minutes_of_eight(bot);
    assert_under_a_megabyte(&bytes);
    let verifier = Verifier::new().threads(NonZero::<usize>::MIN);
    let memory = allocation_counter::measure(|| assert_eq!(verifier.verify(&bytes[..]).unwrap().ticks, 36_000));
    assert!(memory.bytes_max < bytes.len() as u64 / 3, "{memory:?}");
}

#[test]
fn so_do_eight_players_who_pick_a_new_direction_ten_times_a_second() {
    assert_under_a_megabyte(&ten_minutes_of_eight(|id, tick, _| {
        let (sin, cos) = Angle::from_bits(noise(id, tick / 6) as u32).sin_cos();
        Input::toward(Vec3::new(sin, Scalar::ZERO, cos))
    }));
}

#[test]
fn so_do_eight_players_who_turn_to_aim_on_every_tick() {
    assert_under_a_megabyte(&ten_minutes_of_eight(|id, tick, _| {
        // About 60 degrees a second, with a tremor nearly as large.
        let yaw = tick.wrapping_mul(12_000_000).wrapping_add((noise(id, tick) % 11_000_000) as u32);
        bot(id, tick, 60).with_yaw(Angle::from_bits(yaw))
    }));
}

#[test]
fn a_flood_of_commands_brings_the_keyframe_forward() {
    let command = Command::SetSettings(surefoot::ProfileId(9), Box::default());
    let run = Run::of(0);
    let measure_replay = |commands: &[Command]| {
        let mut simulation = run.start();
        let mut recorder = Recorder::new(Vec::new(), &run.level, simulation.state()).unwrap();
        simulation.step(&[], commands);
        recorder.record(simulation.state(), simulation.state().hash(), commands).unwrap();
        chunks::split(&recorder.finish().unwrap()).into_iter().find(|chunk| chunk.kind == b'T').unwrap().body.len()
    };
    let command_length = measure_replay(std::slice::from_ref(&command)) - measure_replay(&[]);
    // Each tick holds two fifths of the 2²⁴ bytes that force a keyframe.
    let commands = vec![command; (1 << 24) * 2 / 5 / command_length];
    let mut simulation = run.start();
    let mut recorder = Recorder::new(Vec::new(), &run.level, simulation.state()).unwrap();
    for _ in 0..4 {
        simulation.step(&[], &commands);
        recorder.record(simulation.state(), simulation.state().hash(), &commands).unwrap();
    }
    let bytes = recorder.finish().unwrap();
    let keyframes = chunks::split(&bytes).into_iter().filter(|chunk| chunk.kind == b'K').map(|chunk| chunk.tick);
    assert_eq!(keyframes.collect::<Vec<_>>(), [0, 3, 4]);
    assert_eq!(replay::verify(&bytes[..]).unwrap().outcome, Outcome::Verified);
}
