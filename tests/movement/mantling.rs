//! `mantle_height`.

use crate::prelude::*;

/// Jumps at the face at x = 2, and keeps pressing into it for two seconds.
fn jump_at_face(scene: Scene) -> Run {
    let mut run = scene.start_at(v(1.69, SKIN, 0));
    run.hold(east()).ticks(2).hold(east().with_jump(true)).ticks(120);
    run
}

fn make_scene(height: f64) -> Scene {
    Scene::floor().with(slab([2.0, 40.0], [0.0, height])).set("mantle_height", 1)
}

#[test]
fn a_mantle_is_continuous_and_lasts_mantle_seconds() {
    let mut run = jump_at_face(make_scene(2.2).set("mantle_seconds", 0.5));
    run.is(Footing::Grounded);
    assert_eq!(run.list_modes(), [Mode::Mantle, Mode::Walk]);
    assert_eq!(run.path().filter(|hero| hero.mode() == Mode::Mantle).count(), 30);
    assert_near(run.highest(), 2.2 + SKIN, 0.002);
    // After the takeoff, no tick changes the velocity by more than walking does.
    let velocity_changes = run.list_displacements()[2..].windows(2).map(|pair| (pair[1] - pair[0]).length() * 60).max();
    assert!(velocity_changes.unwrap() < n(0.8), "{velocity_changes:?}");
}

#[test]
fn a_ledge_beyond_mantle_height_is_not_mantled() {
    assert_eq!(jump_at_face(make_scene(2.25)).list_modes(), []);
}

#[test]
fn a_ledge_needs_room_and_a_walkable_top() {
    let low_ceiling = make_scene(2.0).with(slab([2.0, 40.0], [3.7, 9.0]));
    let overhead = make_scene(2.0).with(slab([0.0, 2.0], [3.3, 9.0]));
    let roof = make_scene(0.1).with(prism(&[[2.0, 0.0], [2.0, 2.0], [4.0, 6.0], [4.0, 0.0]]));
    for scene in [low_ceiling, overhead, roof] {
        assert_eq!(jump_at_face(scene).list_modes(), []);
    }
}

#[test]
fn a_window_a_fence_and_a_sloping_top_are_mantled() {
    let window = make_scene(2.0).with(slab([2.0, 40.0], [3.9, 9.0])).set("mantle_height", 6);
    let fence = Scene::floor().with(slab([2.0, 2.05], [0.0, 2.0])).set("mantle_height", 1);
    let slope = make_scene(0.1).with(prism(&[[2.0, 0.0], [2.0, 2.0], [22.0, 12.0], [22.0, 0.0]]));
    for (index, scene) in [window, fence, slope].into_iter().enumerate() {
        let run = jump_at_face(scene);
        assert_eq!(run.list_modes(), [Mode::Mantle, Mode::Walk], "scene {index}");
        assert!(run.position().x > n(4), "scene {index} ends at {}", run.position());
    }
}

#[test]
fn a_mantle_needs_input_into_the_face() {
    let mut run = make_scene(2.0).start_at(v(1.69, SKIN, 0));
    run.hold(Input::toward(v(0.3, 0, 1)).with_jump(true)).ticks(60);
    assert_eq!(run.list_modes(), []);
}

#[test]
fn jumping_up_stairs_starts_no_mantle() {
    let stairs = (1..30).map(|index| slab([0.3 * f64::from(index), 20.0], [0.0, 0.2 * f64::from(index)]));
    let mut run = Scene::floor().with_all(stairs).set("mantle_height", 1).start_row([-2.0]);
    for _ in 0..8 {
        run.hold(east()).ticks(10).hold(east().with_jump(true)).ticks(9);
    }
    assert!(run.jumps() >= 3 && run.position().y > n(4), "{} jumps to {}", run.jumps(), run.position());
    assert_eq!(run.list_modes(), []);
}

#[test]
fn a_character_on_the_ledge_blocks_a_mantle_without_overlap() {
    let mut run = make_scene(2.0).start_all([v(1.69, SKIN, 0), v(2.31, 2.0 + SKIN, 0)]);
    run.hold(east().with_jump(true)).ticks(40).hold(idle()).ticks(90).is(Footing::Grounded);
    assert_eq!(run.list_modes()[0], Mode::Mantle);
    assert_near(run.position().y, SKIN, 0.001);
}
