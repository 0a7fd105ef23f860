//! Incremental re-simulation against simulating every character.

use super::equivalence::assert_same_tick;
use super::fast_paths::start_with_fast_paths;
use super::fuzz_input::FuzzInput;
use super::scene::{Scene, Tick};
use super::script;
use surefoot::limits::WORLD_EXTENT;
use surefoot::math::Vec3;
use surefoot::{Action, CharacterId, Command, FastPaths, Spawn, State};

const WINDOW: usize = 6;
/// Characters far from everything. Without them, any change would reach most of a small scene, which is then simulated
/// in full.
const BYSTANDER_COUNT: i32 = 10;

/// Changes one thing in `tick`, which starts from `state`, as a late input does.
fn mutate_tick(tick: &mut Tick, state: &State, scene: &Scene, fuzz: &mut FuzzInput) {
    let characters = state.characters();
    let id = characters.get(fuzz.below(characters.len().max(1))).map_or(CharacterId(0), |character| character.id());
    let position = fuzz.below(tick.commands.len() + 1);
    match fuzz.below(12) {
        0 => tick.commands.insert(position, Command::Act(id, script::action(fuzz, scene))),
        1 => tick.commands.insert(position, Command::Act(id, Action::Jump)),
        2 => tick.commands.insert(position, Command::Despawn(id)),
        3 => tick.commands.insert(position, script::spawn(fuzz, scene, CharacterId(id.0 ^ 1))),
        4 => tick.commands.insert(position, Command::AfterMovement),
        5 => _ = tick.commands.pop(),
        6 => {
            let other = state.character(id).map_or(scene.middle, |character| character.position());
            let moved_id = characters.first().map_or(id, |character| character.id());
            tick.commands
                .insert(position, Command::Act(moved_id, Action::Teleport(other + Vec3::Y * fuzz.pick(&[0, 2]))));
        }
        _ => tick.inputs.push((id, script::input(fuzz))),
    }
}

/// Before each new tick, rolls back, changes the past and simulates it again. Every tick must have the state, the events
/// and the reports of a simulation with no record. Returns how many character ticks were reused.
pub fn check_resimulation(scene: &Scene, fuzz: &mut FuzzInput) -> u64 {
    let mut scene = scene.clone();
    scene.setup.extend((0..BYSTANDER_COUNT).map(|index| {
        let position = Vec3::X * (WORLD_EXTENT / 3) + Vec3::Z * (100 * index);
        Command::Spawn(Spawn::new(CharacterId(5000 + 2 * index as u32), position))
    }));
    let mut reference = start_with_fast_paths(&scene, FastPaths::ALL.without(FastPaths::INCREMENTAL_RESIMULATION));
    let mut incremental = scene.start();
    incremental.set_rollback_window(WINDOW);
    let (mut ticks, mut states) = (scene.ticks.clone(), vec![reference.state().clone()]);
    // As in a `History`, each tick of `incremental` is saved over its previous result.
    let mut saved_states = states.clone();
    for end in 1..=ticks.len() {
        saved_states.push(states[0].clone());
        let start = end.saturating_sub(1 + fuzz.below(WINDOW));
        mutate_tick(&mut ticks[start], &states[start], &scene, fuzz);
        states.truncate(start + 1);
        reference.restore(&states[start]).unwrap();
        incremental.restore(if fuzz.one_in(8) { &states[start] } else { &saved_states[start] }).unwrap();
        for (Tick { inputs, commands }, saved) in ticks[start..end].iter().zip(&mut saved_states[start + 1..]) {
            reference.step(inputs, commands);
            incremental.step(inputs, commands);
            assert_same_tick(&incremental, &reference, "incremental re-simulation");
            saved.clone_from(incremental.state());
            assert_eq!(saved, reference.state(), "the saved state differs");
            states.push(reference.state().clone());
        }
    }
    incremental.reused_tick_count()
}
