//! An app with a small level.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_surefoot::ActiveSimulation;
use bevy_surefoot::prelude::*;
use std::path::Path;
use surefoot::replay::{Outcome, Verdict};

/// Each update advances time by one tick. The level is empty.
pub fn create_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, SurefootPlugin::default())).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

pub fn spawn_floor(app: &mut App) -> Entity {
    app.world_mut().spawn((Collider::new(Cuboid::new(80.0, 1.0, 80.0)), Transform::from_xyz(0.0, -0.5, 0.0))).id()
}

/// A platform at x = −10 that moves along +Z at 1 m/s. Its top is at y = 1.
pub fn spawn_platform(app: &mut App) -> Entity {
    let motion = Motion::Constant { velocity: surefoot::math::Vec3::Z, spin: surefoot::math::Vec3::ZERO };
    app.world_mut()
        .spawn((Collider::new(Cuboid::new(4.0, 1.0, 4.0)).with_motion(motion), Transform::from_xyz(-10.0, 0.5, 0.0)))
        .id()
}

pub fn run_updates(app: &mut App, count: usize) {
    (0..count).for_each(|_| app.update());
}

pub fn get_active(app: &App) -> &ActiveSimulation {
    app.world().resource()
}

pub fn get_translation(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

/// Every message of type `M` so far.
#[derive(Resource)]
pub struct MessageLog<M>(pub Vec<M>);

pub fn log_messages<M: Message + Copy>(app: &mut App) {
    let append = |mut reader: MessageReader<M>, mut log: ResMut<MessageLog<M>>| log.0.extend(reader.read());
    app.insert_resource(MessageLog::<M>(Vec::new())).add_systems(Last, append);
}

/// Finishes the app's recording to `path`, and asserts that it verifies.
pub fn verify_recording(app: &mut App, path: &Path) -> Verdict {
    app.world_mut().resource_mut::<Recording>().finish().unwrap();
    let verdict = surefoot::replay::verify(std::fs::File::open(path).unwrap()).unwrap();
    assert_eq!(verdict.outcome, Outcome::Verified);
    verdict
}
