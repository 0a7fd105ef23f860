//! Walking over heaps of steep faces.

use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::{Bot, CharacterId, Command, Digest, Level, ProfileId, Settings, Shape, Simulation, Spawn};

/// A point within ±`millimetres` on each axis, scattered by `seed`.
fn scattered(seed: (u32, u32), millimetres: i64) -> Vec3 {
    let bytes = Digest::of(&seed).0;
    [0, 1, 2].map(|axis| Scalar::from_ratio((i64::from(bytes[axis]) - 128) * millimetres, 128_000)).into()
}

#[test]
fn slipping_past_a_steep_face_does_not_fling_a_walker() {
    let mut level = Level::builder();
    level.add(Shape::cuboid(Vec3::from_ints(200, 2, 200)).unwrap(), Pose::at(-Vec3::Y)).unwrap();
    for rock in 0..400 {
        let corners = (1..=8).map(|corner| scattered((rock, corner), 600)).collect();
        let place = Vec3 { y: Scalar::ZERO, ..scattered((rock, 0), 10_000) };
        level.add(Shape::hull(corners).unwrap(), Pose::at(place)).unwrap();
    }
    let mut simulation = Simulation::new(level.build(), 60).unwrap();
    let mut settings = Settings::default();
    settings.push.collide_with_characters = false;
    simulation.apply(&Command::SetSettings(ProfileId(0), Box::new(settings))).unwrap();
    let walkers = || (0..16).map(CharacterId);
    for id in walkers() {
        simulation.apply(&Command::Spawn(Spawn::new(id, Vec3::Y))).unwrap();
    }

    let mut fastest = Scalar::ZERO;
    for tick in 0..600 {
        let before = simulation.state().clone();
        let inputs: Vec<_> = walkers().map(|id| (id, Bot::new(id.0.into()).input(tick, 60))).collect();
        simulation.step(&inputs, &[]);
        for (before, after) in before.characters().iter().zip(simulation.state().characters()) {
            if before.is_grounded() && before.velocity().length() <= Scalar::from_ratio(401, 100) {
                fastest = fastest.max((after.position() - before.position()).reject_from(after.up()).length() * 60);
            }
        }
    }
    // A quarter over the pace, and a skin in a tick.
    assert!(fastest >= Scalar::from_int(4) && fastest < Scalar::from_ratio(57, 10), "{fastest} m/s");
}
