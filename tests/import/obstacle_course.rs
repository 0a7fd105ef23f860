//! The example's map, played from its baked level by the example's rules.

#[path = "../../examples/obstacle_course/rules.rs"]
mod rules;

use crate::read;
use surefoot::math::Vec3;
use surefoot::{CharacterId, Command, EventKind, Input, Level, Mode, Simulation, Spawn};

#[test]
fn holding_forward_passes_every_obstacle_of_the_baked_level() {
    let baked =
        read("course.map", include_bytes!("../../examples/obstacle_course/course.map")).to_level().unwrap().to_bytes();
    let (level, player) = (Level::from_bytes(&baked).unwrap(), CharacterId(0));
    let mut simulation = Simulation::new(level.clone(), 60).unwrap();
    simulation.apply(&Command::Spawn(Spawn::new(player, level.spawn_points()[0].position))).unwrap();
    let (mut entered_classes, mut modes) = (Vec::new(), Vec::new());
    while entered_classes.last() != Some(&"trigger_changelevel") && simulation.state().tick() < 1800 {
        let commands = rules::compute_commands(&simulation).unwrap();
        for event in simulation.step(&[(player, Input::toward(Vec3::X))], &commands) {
            match event.kind {
                EventKind::Entered { sensor } => {
                    entered_classes.push(&level.entities()[level.owner(sensor).unwrap()].class)
                }
                EventKind::Refused { .. } | EventKind::Crushed { .. } | EventKind::Overlapping { .. } => {
                    panic!("{event:?}")
                }
                _ => {}
            }
        }
        modes.push(simulation.state().character(player).unwrap().mode());
    }
    let triggers = ["trigger_multiple", "trigger_multiple", "trigger_push"];
    let rest = ["func_water", "func_ladder", "trigger_teleport", "trigger_changelevel"];
    assert_eq!(entered_classes, [&triggers[..], &rest].concat());
    assert!(modes.contains(&Mode::Swim) && modes.contains(&Mode::Climb));
    assert_eq!(level.movers().len(), 2);
}
