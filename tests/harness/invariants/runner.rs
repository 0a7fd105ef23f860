//! Plays a scene under the checker, and explains a violation.

use super::checker::InvariantChecker;
use super::record::{END, START, TickRecord, TickRecorder};
use super::violation::Violation;
use crate::harness::scene::Scene;
use crate::harness::shrink::shrink_scene;
use std::fmt::Write;
use surefoot::{Obstacle, Simulation};

/// How many ticks before a violation its explanation begins.
const TRACE_TICK_COUNT: usize = 3;

/// Plays the whole scene. Returns every violation, and the final simulation.
pub fn find_violations(scene: &Scene) -> (Vec<Violation>, Simulation) {
    let (mut recorder, mut checker) = (TickRecorder::new(scene.start()), InvariantChecker::default());
    let violations = scene.ticks.iter().flat_map(|tick| checker.check_tick(&recorder.record_tick(tick))).collect();
    (violations, recorder.simulation)
}

/// Panics at the first violation. Returns the final simulation.
pub fn check_invariants(scene: &Scene) -> Simulation {
    let (violations, simulation) = find_violations(scene);
    if let Some(violation) = violations.first() {
        panic!("{}", format_trace(scene, violation));
    }
    simulation
}

/// Shrinks `scene` as far as it still gives a violation like `violation`, and describes the result.
pub fn explain_violation(scene: &Scene, violation: &Violation) -> String {
    let classify = |it: &Violation| (it.kind, it.is_depenetrating, it.obstacle.collider().is_some());
    let reproduce = |scene: &Scene| find_violations(scene).0.into_iter().find(|it| classify(it) == classify(violation));
    let scene = shrink_scene(scene, |scene| reproduce(scene).map(|violation| violation.tick));
    format!("{scene}{}", format_trace(&scene, &reproduce(&scene).unwrap()))
}

/// The last ticks of the characters in `violation`.
fn format_trace(scene: &Scene, violation: &Violation) -> String {
    let mut recorder = TickRecorder::new(scene.start());
    let ticks = &scene.ticks[..violation.tick as usize];
    let records = ticks.iter().map(|tick| recorder.record_tick(tick));
    let mut trace = format!("{violation}\n");
    for record in records.skip(ticks.len().saturating_sub(TRACE_TICK_COUNT)) {
        write_tick(&mut trace, &record, violation).unwrap();
    }
    trace
}

fn write_tick(trace: &mut String, record: &TickRecord, violation: &Violation) -> std::fmt::Result {
    let is_involved = |id| id == violation.character || Obstacle::Character(id) == violation.obstacle;
    for character in record.characters.iter().filter(|character| is_involved(character.id)) {
        writeln!(trace, "tick {}, {:?}", record.tick, character.id)?;
        for (label, instant) in [("start", START), ("end", END)] {
            let (state, capsule) = (&character.states[instant], &character.capsules[instant]);
            let (position, velocity, footing) = (state.position(), state.velocity(), state.footing());
            write!(trace, "  {label}: position {position}, velocity {velocity}, {footing:?}; gaps:")?;
            for collider in record.list_obstacles(character) {
                write!(trace, " {:?} {:.5},", collider.id, collider.compute_gap(capsule, instant))?;
            }
            for other in record.characters.iter().filter(|other| character.is_within(other, capsule.radius, instant)) {
                write!(trace, " {:?} {:.5},", other.id, capsule.gap(&other.capsules[instant]))?;
            }
            writeln!(trace)?;
        }
        record.list_events(character.id).try_for_each(|kind| writeln!(trace, "  {kind:?}"))?;
    }
    Ok(())
}
