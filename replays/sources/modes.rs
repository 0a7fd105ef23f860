//! Every movement mode, with the settings, inputs and actions that belong to them. Each lane along X is 10 m wide.

use super::{Scene, cm};
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::schema::Choice;
use surefoot::{
    Action, Blend, CharacterId, Collider, ColliderId, Command, GroundPolicy, Hitbox, HitboxShape, Input, Level,
    LevelBuilder, Mode, Motion, Preset, ProfileId, SettingValue, Settings, Shape, Surface, Volume,
};

const TICK_RATE: u32 = 50;

/// Adds a box between two corners in centimetres, whose Z coordinates are relative to `lane`.
fn add_box(
    level: &mut LevelBuilder,
    lane: i32,
    [min, max]: [[i32; 3]; 2],
    surface: Surface,
    motion: Motion,
) -> ColliderId {
    let [min, max] = [min, max].map(|[x, y, z]| cm(x, y, z + 1000 * lane));
    let shape = level.add_shape(Shape::cuboid(max - min).unwrap()).unwrap();
    level.add_collider(Collider { surface, motion, ..Collider::new(shape, Pose::at((min + max) / 2)) }).unwrap()
}

/// Returns the level, and a mover to hang from.
fn build_level() -> (Level, ColliderId) {
    let (mut level, solid) = (Level::builder(), Surface::default());
    let water = Surface { volume: Some(Volume::Water), conveyor: cm(0, 0, 30), ..solid };
    let ladder = Surface { volume: Some(Volume::Ladder), ..solid };
    for (lane, corners, surface) in [
        (0, [[-2000, -100, -500], [6000, 0, 12_000]], solid),
        (0, [[-400, 0, -400], [400, 300, 400]], water),
        (0, [[400, 0, -400], [2000, 330, 400]], solid),
        (1, [[200, 0, -400], [2000, 400, 400]], solid),
        (1, [[190, 0, -50], [200, 400, 50]], ladder),
        (2, [[0, 0, 35], [3000, 600, 100]], Surface { player_clip: true, ..solid }),
        (8, [[-200, 0, -200], [200, 150, 200]], solid),
    ] {
        add_box(&mut level, lane, corners, surface, Motion::Fixed);
    }
    let motion = Motion::Constant { velocity: cm(100, 0, 0), spin: Vec3::from_ints(0, 20, 0) };
    let crane = add_box(&mut level, 4, [[-100, 900, -100], [100, 1000, 100]], solid, motion);
    (level.build(), crane)
}

fn spawn_with(scene: &mut Scene, preset: Preset, lane: i32, [x, y]: [i32; 2], input: Input) -> CharacterId {
    let id = scene.spawn(cm(x, y, 1000 * lane), input);
    scene.command(0, Command::Act(id, Action::SetProfile(ProfileId(preset.index() as u16 + 1))));
    id
}

fn set_setting(name: &str, value: SettingValue) -> Action {
    Action::set_setting(name, value).unwrap()
}

pub fn scene() -> Scene {
    let (level, crane) = build_level();
    let mut scene = Scene::new(level, TICK_RATE, 200);
    for (preset, number) in Preset::VARIANTS.iter().zip(1..) {
        scene.command(0, Command::SetSettings(ProfileId(number), preset.settings(TICK_RATE).into()));
    }
    let ball = Settings::ball(Scalar::from_ratio(3, 10), 5.into(), Scalar::from_ratio(1, 10));
    scene.command(0, Command::SetSettings(ProfileId(5), ball.into()));
    let (idle, run) = (Input::default(), Input::toward(Vec3::X));

    // A swim with a mantle, a climb, and a wall run with a wall jump into a slide.
    let upwards =
        Input::local(Scalar::ONE, Scalar::ZERO, -Angle::QUARTER_TURN).with_pitch(Angle::from_degrees(30.into()));
    spawn_with(&mut scene, Preset::Parkour, 0, [-200, 50], upwards);
    spawn_with(&mut scene, Preset::TacticalShooter, 1, [0, 1], run);
    let sprint = Input::toward(cm(100, 0, 10)).with_sprint(true);
    let runner = spawn_with(&mut scene, Preset::Parkour, 2, [100, 1], sprint);
    for (tick, input) in
        [(20, sprint.with_jump(true)), (40, sprint), (50, sprint.with_jump(true)), (70, sprint.with_crouch(true))]
    {
        scene.steer(tick, runner, input);
    }

    // Strafe jumps with a crouch, an air jump, and root motion up to a guarded ledge.
    let strafer = spawn_with(&mut scene, Preset::ArenaShooter, 6, [0, 1], run);
    let jumper = spawn_with(&mut scene, Preset::Platformer, 7, [0, 1], idle);
    for tick in (10..150).step_by(5) {
        let (yaw, is_pressed) = (Angle::from_degrees((5 * tick).into()), tick % 10 == 0);
        scene.steer(
            tick as u32,
            strafer,
            Input::local(Scalar::ZERO, Scalar::ONE, yaw).with_jump(is_pressed).with_crouch(tick > 90),
        );
        scene.steer(tick as u32, jumper, run.with_jump(is_pressed));
    }
    let guarded = scene.spawn(cm(0, 151, 8000), Input::root_motion(cm(4, 0, 1)));
    let pushers = [0, 100].map(|x| scene.spawn(cm(x, 1, 9000), Input::toward(cm(100 - x, 0, 0))));
    let [rider, prop] = [cm(100, 300, 9005), cm(0, 300, 10_000)].map(|position| scene.spawn(position, idle));

    let flyer = scene.spawn(cm(0, 1, 3000), Input::toward(cm(60, 80, 0)));
    let swinger = scene.spawn(cm(-400, 600, 4000), idle);
    let dasher = scene.spawn(cm(0, 1, 5000), run);
    let hitbox = Hitbox::new(1, HitboxShape::Sphere { radius: Scalar::from_ratio(15, 100) }, cm(0, 160, 0));
    let add_move = |velocity, blend| Action::AddMove { velocity, ticks: 30, blend };
    for (tick, id, action) in [
        (0, guarded, set_setting("walk_off_ledges", SettingValue::Flag(false))),
        (120, guarded, Action::ResetSetting(None)),
        (0, pushers[0], set_setting("push_characters", SettingValue::Flag(true))),
        (0, pushers[1], set_setting("push_characters", SettingValue::Flag(true))),
        (0, pushers[1], set_setting("can_be_stood_on", SettingValue::Flag(false))),
        (0, rider, Action::SetVelocity(cm(100, -300, 0))),
        (0, prop, Action::SetProfile(ProfileId(5))),
        (0, prop, set_setting("restitution", SettingValue::Number(Scalar::from_ratio(6, 10)))),
        (5, flyer, Action::SetMode(Mode::Fly)),
        (80, flyer, Action::SetMode(Mode::Walk)),
        (0, swinger, Action::SetTether { anchor: Some(cm(50, 900, 4000)), length: None, collider: Some(crane) }),
        (10, dasher, add_move(cm(0, 0, 200), Blend::Add)),
        (20, dasher, add_move(cm(900, 300, 0), Blend::Override)),
        (30, dasher, add_move(cm(-700, 0, 0), Blend::Horizontal)),
        (45, dasher, Action::ClearMoves),
        (190, dasher, add_move(cm(0, 0, 200), Blend::Add)),
        (1, dasher, Action::SetHitbox(hitbox)),
        (2, dasher, Action::SetHitbox(Hitbox { tag: 2, ..hitbox })),
        (3, dasher, Action::MoveHitbox { tag: 2, pose: Pose::at(cm(30, 100, 0)) }),
        (4, dasher, Action::RemoveHitbox(Some(1))),
    ] {
        scene.command(tick, Command::Act(id, action));
    }
    let (displacement, velocity, collider) = (cm(2, 3, 0), cm(100, 150, 0), Some(crane));
    let request =
        Action::RequestMove { displacement, velocity, ground_policy: GroundPolicy::Ignore, collider, custom_mode: 3 };
    (170..180).for_each(|tick| scene.command(tick, Command::Act(swinger, request)));
    [Command::AfterMovement, Command::Act(dasher, Action::Impulse(cm(0, 500, 0)))]
        .into_iter()
        .for_each(|command| scene.command(100, command));
    scene
}
