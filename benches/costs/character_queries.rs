//! A short ray among few and many characters, with and without hitboxes.

use crate::timing::fastest;
use surefoot::math::{Random, Scalar, Vec3};
use surefoot::{Action, CharacterId, Command, Hitbox, HitboxShape, Level, Simulation, Spawn};

const RAY_COUNT: u32 = 1000;
/// The distance between neighbours, in metres.
const SPACING: i32 = 2;

/// A square of `side` × `side` characters, each with a column of `hitbox_count` spheres.
fn build_crowd(side: i32, hitbox_count: i32) -> Simulation {
    let mut commands = Vec::new();
    for index in 0..side * side {
        let id = CharacterId(index as u32);
        commands.push(Command::Spawn(Spawn::new(id, Vec3::from_ints(index % side, 0, index / side) * SPACING)));
        commands.extend((0..hitbox_count).map(|tag| {
            let shape = HitboxShape::Sphere { radius: Scalar::ONE / 5 };
            Command::Act(id, Action::SetHitbox(Hitbox::new(tag as u32, shape, Vec3::Y * (tag + 1) / 6)))
        }));
    }
    let mut simulation = Simulation::new(Level::builder().build(), 60).unwrap();
    simulation.step(&[], &commands);
    simulation
}

pub fn report() {
    println!("{:24} {:>8} {:>12}", "ns for a 2 m ray", "capsules", "10 hitboxes");
    for side in [10, 100] {
        let mut random = Random::new(1);
        let mut generate_ray = |_| {
            let [x, z] = [(); 2].map(|()| random.next_scalar(Scalar::ZERO, (SPACING * (side - 1)).into()));
            (Vec3::new(x, Scalar::ONE, z), random.next_direction())
        };
        let rays: Vec<_> = (0..RAY_COUNT).map(&mut generate_ray).collect();
        let [capsules, hitboxes] = [0, 10].map(|hitbox_count| {
            let simulation = build_crowd(side, hitbox_count);
            let cast_ray = |&(origin, direction)| simulation.world().cast_ray(origin, direction, 2.into()).unwrap();
            (fastest(|| rays.iter().filter_map(cast_ray).count()) / RAY_COUNT).as_nanos()
        });
        println!("{:24} {capsules:>8} {hitboxes:>12}", format!("{} characters", side * side));
    }
}
