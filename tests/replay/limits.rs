//! Small replays that would be very expensive to simulate.

use crate::chunks::{self, edit};
use crate::runs::{Run, mismatch};
use std::num::NonZero;
use surefoot::math::Vec3;
use surefoot::replay::{Outcome, Reader, Recorder, ReplayError, Resource, Verdict, Verifier};
use surefoot::{Action, CharacterId, Command, Level, Simulation, Spawn};

/// A version 1 replay of no ticks. Its level has 200 colliders at the origin that share one mesh of 512 triangles, half a
/// metre across.
const DENSE_LEVEL_V1: &[u8] = include_bytes!("dense_level_v1.bin");

/// That level with `collider_count` colliders.
fn build_dense_level(collider_count: usize) -> Level {
    let (dense, mut builder) = (Reader::open(DENSE_LEVEL_V1).unwrap().level().clone(), Level::builder());
    builder.add_shape(dense.shapes()[0].clone()).unwrap();
    (0..collider_count).for_each(|_| _ = builder.add_collider(dense.colliders()[0].clone()).unwrap());
    builder.build()
}

/// A replay that claims to spawn `character_count` characters at the origin on its first tick, and to put the first back
/// there on every later tick. Its states and hashes are those of an empty match, so it costs nothing to make.
fn forge_replay(level: &Level, character_count: u32, tick_count: u32) -> Vec<u8> {
    let mut simulation = Simulation::new(level.clone(), 60).unwrap();
    let mut recorder = Recorder::new(Vec::new(), level, simulation.state()).unwrap();
    let mut commands: Vec<_> =
        (0..character_count).map(|id| Command::Spawn(Spawn::new(CharacterId(id), Vec3::ZERO))).collect();
    for _ in 0..tick_count {
        simulation.step(&[], &[]);
        recorder.record(simulation.state(), simulation.state().hash(), &commands).unwrap();
        commands = vec![Command::Act(CharacterId(0), Action::Teleport(Vec3::ZERO))];
    }
    recorder.finish().unwrap()
}

fn verify_on_this_thread(replay: &[u8]) -> Result<Verdict, ReplayError> {
    Verifier::new().threads(NonZero::<usize>::MIN).verify(replay)
}

#[test]
fn a_tick_that_needs_too_much_work_is_refused() {
    let replay = forge_replay(&build_dense_level(4000), 3, 1);
    let result = verify_on_this_thread(&replay);
    assert!(matches!(result, Err(ReplayError::LimitExceeded { tick: 1, resource: Resource::Work })), "{result:?}");
}

#[test]
fn a_mismatch_is_explained_only_if_the_keyframe_is_within_reach() {
    let found = mismatch(&forge_replay(&build_dense_level(200), 1, 600));
    assert_eq!((found.tick, found.fields), (1, None));
    let run = Run { tick_rate: 60, characters: 64, ..Run::of(600) };
    assert_eq!(mismatch(&edit(&run.replay(), b'T', 30, |body| body[0] ^= 1)).fields.unwrap().tick, 600);
}

#[test]
fn the_caches_of_many_characters_stay_within_the_limit_on_memory() {
    // Seven copies of the mesh are just few enough for each character to list them.
    let replay = chunks::unfinished(&forge_replay(&build_dense_level(7), 511, 1));
    let memory = allocation_counter::measure(|| {
        assert!(matches!(verify_on_this_thread(&replay).unwrap().outcome, Outcome::Mismatch(_)));
    });
    assert!(memory.bytes_max < 64 << 20, "{memory:?}");
}

/// [`DENSE_LEVEL_V1`] with one more tick, which spawns 2^`width` − 1 characters at the origin.
#[cfg(feature = "archive")]
fn forge_v1_replay(width: u32) -> Vec<u8> {
    // The hash, and four bytes of bits: no inputs, and the number of commands.
    let bits = (1_u32 | 1 << (1 + width)).to_le_bytes();
    let mut body = surefoot::codec::encode(&(0_u64, (2 + 2 * width).div_ceil(8)));
    body.extend(&bits[..(2 + 2 * width).div_ceil(8) as usize]);
    for id in 0..(1_u32 << width) - 1 {
        surefoot::codec::encode_into(&(0_u32, id, [Vec3::ZERO, Vec3::ZERO, Vec3::Y], 0_u16), &mut body);
    }
    let tick = chunks::Chunk { kind: b'T', tick: 1, body, compressed: None };
    chunks::join_as_version(1, &[&chunks::split(DENSE_LEVEL_V1)[..3], &[tick]].concat())
}

#[cfg(feature = "archive")]
#[test]
fn an_archived_simulation_is_limited_too() {
    let result = verify_on_this_thread(&forge_v1_replay(3));
    assert!(matches!(result, Err(ReplayError::LimitExceeded { tick: 1, .. })), "{result:?}");
}

#[test]
fn a_decompression_bomb_is_refused_before_it_is_expanded() {
    let opening = chunks::join(&chunks::split(&Run::of(0).replay())[..3]);
    let stream = miniz_oxide::deflate::compress_to_vec(&vec![0; 1 << 22], 6);
    // The first states its true length, and the second understates it.
    for (claimed_length, cause) in [(1_u32 << 22, "exceeds its limit"), (1 << 15, "is not a DEFLATE stream")] {
        let stored = [&claimed_length.to_le_bytes(), &stream[..]].concat();
        let replay = [&opening[..], &chunks::encode_chunk(b't', 1, &stored)].concat();
        let memory = allocation_counter::measure(|| {
            let message = surefoot::replay::summarize(&replay[..]).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        });
        assert!(memory.bytes_max < 200_000, "{memory:?}");
    }
}
