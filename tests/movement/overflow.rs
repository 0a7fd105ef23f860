//! Moves whose length overflows a 64-bit product with a direction.

use crate::prelude::*;

#[test]
fn one_tick_crosses_a_kerb_and_climbs_ten_kilometres() {
    const SLOPE_DEGREES: f64 = 88.9;
    // A kerb lower than the capsule's radius would count as a slope at this slope limit.
    let (kerb_height, gradient) = (0.38, SLOPE_DEGREES.to_radians().tan());
    // A hull spans at most 2 km, so the slope is a row of wedges.
    let make_wedge = |index: i32| {
        let [start, end] = [index, index + 1].map(|index| 30.0 * f64::from(index));
        let [bottom, top] = [start, end].map(|run| kerb_height + run * gradient);
        prism(&[[4.0 + start, bottom], [4.0 + end, bottom], [4.0 + end, top]])
    };
    let scene = Scene::floor().with(slab([1.0, 9.0], [0.0, kerb_height])).with_all((0..8).map(make_wedge));
    let mut scene = scene.rate(1).set("slope_limit", 89);
    // A move of a character that blocks others is shortened to fit its reach box, which is smaller than this climb.
    scene.settings.push.collide_with_characters = false;
    let mut run = scene.start();
    run.ticks(1).hold(Input::displacement(v(200, 0, 0))).ticks(1).is(Footing::Grounded);
    assert!(run.position().y > n(10_000), "{}", run.position());
    assert_near(only(events!(run, HERO, EventKind::Stepped { rise } => rise)), kerb_height, 0.01);
}
