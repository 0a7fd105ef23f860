//! The plug-in without rollback.

use crate::harness::*;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_surefoot::prelude::*;
use bevy_surefoot::{ActiveSimulation, ColliderLink, SurefootStep};
use std::time::{Duration, Instant};
use surefoot::math::{Scalar, Vec3 as FixedVec3};
use surefoot::{Bot, CharacterId, Filter};

fn spawn_walker(app: &mut App, id: u32) -> Entity {
    let input = CharacterInput(Input::toward(FixedVec3::X));
    app.world_mut().spawn((Character::new(id), input, Transform::from_xyz(0.0, 0.01, 2.0 * id as f32))).id()
}

fn cast_down(app: &mut App, x: f32, z: f32) -> bevy_surefoot::EntityHit {
    let ray = Ray3d::new(Vec3::new(x, 10.0, z), Dir3::NEG_Y);
    let cast = move |query: SurefootQuery| query.cast_ray(ray, 20.0, Filter::default()).unwrap();
    app.world_mut().run_system_once(cast).unwrap().unwrap()
}

#[test]
fn transforms_are_interpolated_between_ticks() {
    let mut app = create_app();
    let (_, platform, walker) = (spawn_floor(&mut app), spawn_platform(&mut app), spawn_walker(&mut app, 0));
    run_updates(&mut app, 30);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 240));
    for _ in 0..12 {
        let before = [walker, platform].map(|entity| get_translation(&app, entity));
        app.update();
        assert!((get_translation(&app, walker).x - before[0].x - 4.0 / 240.0).abs() < 1e-4);
        assert!((get_translation(&app, platform).z - before[1].z - 1.0 / 240.0).abs() < 1e-4);
    }
}

#[test]
fn teleport_is_not_interpolated() {
    let mut app = create_app();
    let (_, walker) = (spawn_floor(&mut app), spawn_walker(&mut app, 0));
    run_updates(&mut app, 5);
    let teleport = move |mut commands: SurefootCommands| {
        commands.act(walker, Action::Teleport(FixedVec3::from_ints(20, 0, 0))).unwrap()
    };
    app.world_mut().run_system_once(teleport).unwrap();
    app.update();
    assert!((get_translation(&app, walker).x - 20.0).abs() < 0.1);
}

#[test]
fn messages_and_queries_name_entities() {
    let mut app = create_app();
    log_messages::<MovementMessage>(&mut app);
    let (floor, platform) = (spawn_floor(&mut app), spawn_platform(&mut app));
    let faller = app.world_mut().spawn((Character::new(3), Transform::from_xyz(5.0, 1.0, 0.0))).id();
    run_updates(&mut app, 30);
    let [message] = app.world().resource::<MessageLog<MovementMessage>>().0[..] else { panic!("expected one message") };
    assert!(matches!(message.event.kind, EventKind::Landed { .. }));
    assert_eq!(message.entity, Some(faller));
    assert_eq!([5.0, -10.0, 20.0].map(|x| cast_down(&mut app, x, 0.0).entity), [faller, platform, floor].map(Some));
}

#[test]
fn parent_transform_and_scale_apply_to_a_collider() {
    let mut app = create_app();
    let child = (Collider::new(Cuboid::from_length(1.0)), Transform::from_xyz(0.0, 1.0, 0.0));
    app.world_mut().spawn((Transform::from_xyz(7.0, 0.0, 0.0).with_scale(Vec3::splat(2.0)), children![child]));
    app.update();
    assert_eq!(cast_down(&mut app, 7.9, 0.0).hit.point.y, Scalar::from_int(3));
}

#[test]
fn invalid_collider_prevents_the_start() {
    for transform in [Transform::from_scale(Vec3::new(1.0, 2.0, 1.0)), Transform::from_xyz(f32::MAX, 0.0, 0.0)] {
        let mut app = create_app();
        app.world_mut().spawn((Collider::new(Sphere::new(1.0)), transform));
        app.update();
        assert!(matches!(app.world().resource::<LevelSource>(), LevelSource::Pending));
        assert!(!app.world().contains_resource::<ActiveSimulation>());
    }
}

#[test]
fn spawn_order_does_not_change_the_hash() {
    let hashes = [[0, 1, 2, 3], [3, 2, 1, 0]].map(|order| {
        let mut app = create_app();
        for index in order {
            match index {
                0 => spawn_floor(&mut app),
                1 => spawn_platform(&mut app),
                id => spawn_walker(&mut app, id),
            };
        }
        run_updates(&mut app, 10);
        get_active(&app).hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn spawns_and_despawns_are_recorded() {
    let directory = tempfile::tempdir().unwrap();
    let (mut app, path) = (create_app(), directory.path().join("match.replay"));
    app.insert_resource(Recording::new(&path));
    let (_, first) = (spawn_floor(&mut app), spawn_walker(&mut app, 0));
    run_updates(&mut app, 5);
    let settings = Preset::Platformer.settings(60);
    app.world_mut().spawn((Character::new(9).with_settings(settings), Transform::from_xyz(0.0, 3.0, 5.0)));
    app.world_mut().despawn(first);
    run_updates(&mut app, 5);

    let state = get_active(&app).simulation().state().clone();
    assert_eq!(state.characters().len(), 1);
    assert_eq!(state.settings_of(CharacterId(9)), Some(&settings));
    let verdict = verify_recording(&mut app, &path);
    assert_eq!((verdict.first_tick, verdict.hash), (0, Some(state.hash())));
}

#[test]
fn manual_steps_after_a_restore_repeat_exactly() {
    let mut app = create_app();
    let (_, walker) = (spawn_floor(&mut app), spawn_walker(&mut app, 0));
    run_updates(&mut app, 3);
    let saved = get_active(&app).save();
    let hashes = [(); 2].map(|()| {
        app.world_mut().resource_mut::<ActiveSimulation>().restore(&saved).unwrap();
        for tick in 0..40 {
            app.world_mut().entity_mut(walker).insert(CharacterInput(Bot::new(1).input(tick, 60)));
            app.world_mut().run_schedule(SurefootStep);
        }
        get_active(&app).hash()
    });
    assert_eq!(hashes[0], hashes[1]);
    assert_eq!(get_active(&app).tick(), saved.state().tick() + 40);
}

#[test]
fn baked_level_loads_as_an_asset() {
    let (directory, mut source) = (tempfile::tempdir().unwrap(), create_app());
    spawn_platform(&mut source);
    source.update();
    let level = get_active(&source).simulation().level();
    std::fs::write(directory.path().join("arena.level"), level.to_bytes()).unwrap();

    let mut app = App::new();
    let assets = AssetPlugin { file_path: directory.path().to_str().unwrap().into(), ..default() };
    app.add_plugins((MinimalPlugins, assets, SurefootPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let handle = app.world().resource::<AssetServer>().load("arena.level");
    app.insert_resource(LevelSource::Asset(handle));
    let platform = app.world_mut().spawn(ColliderLink(level.movers()[0])).id();
    let deadline = Instant::now() + Duration::from_secs(120);
    while !app.world().contains_resource::<ActiveSimulation>() && Instant::now() < deadline {
        app.update();
    }
    assert_eq!(get_active(&app).simulation().level().fingerprint(), level.fingerprint());
    assert_eq!(get_translation(&app, platform).x, -10.0);
}
