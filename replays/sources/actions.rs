//! Every action and form of input, settings, props, a crowd and the edge of the world.

use super::{Scene, cm, turned};
use surefoot::limits::WORLD_EXTENT;
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::{
    Action, CharacterId, Command, Input, Level, ProfileId, SettingValue, Settings, Shape, SlopeSpeed, Spawn, UpMode,
};

const TUNED: ProfileId = ProfileId(1);
const PLANET_CENTRE: Vec3 = Vec3::from_ints(-50, 30, 40);

/// Turns on what is off by default, and off what is on.
fn tuned() -> Settings {
    let number = |hundredths| SettingValue::Number(Scalar::from_ratio(hundredths, 100));
    let changes = [
        ("radius", number(40)),
        ("slope_limit", number(3000)),
        ("steep_slopes", SettingValue::Word("hold")),
        ("slide_boost", number(300)),
        ("min_move_distance", number(1)),
        ("max_fall_speed", SettingValue::Word("none")),
        ("jump_cutoff", number(40)),
        ("coyote_ticks", number(600)),
        ("jump_buffer_ticks", number(600)),
        ("air_deceleration", number(500)),
        ("slope_momentum", number(50)),
        ("collide_with_characters", SettingValue::Flag(false)),
    ];
    let mut settings = Settings::default();
    changes.into_iter().for_each(|(name, value)| settings.set(name, value).unwrap());
    settings.body.slope_speed = SlopeSpeed::AlongSurface;
    settings.body.mask = 1;
    settings
}

pub fn scene() -> Scene {
    let mut level = Level::builder();
    level.add(Shape::cuboid(Vec3::from_ints(200, 2, 200)).unwrap(), Pose::at(-Vec3::Y)).unwrap();
    level.add(Shape::cuboid(cm(100, 2000, 6000)).unwrap(), Pose::at(cm(1200, 1000, 0))).unwrap();
    level.add(Shape::cuboid(cm(200, 20, 400)).unwrap(), Pose::at(cm(300, 140, 600))).unwrap();
    level.add(Shape::cuboid(cm(600, 20, 600)).unwrap(), turned(cm(300, 100, 1200), [0, 0, 52])).unwrap();
    level.add(Shape::sphere(Scalar::from_int(4)).unwrap(), Pose::at(PLANET_CENTRE)).unwrap();
    let mut scene = Scene::new(level.build(), 50, 250);
    let (idle, run) = (Input::default(), Input::toward(Vec3::X));
    scene.command(0, Command::SetSettings(TUNED, tuned().into()));

    let actor = scene.spawn(cm(0, 1, 0), Input::toward(cm(50, 0, 0)));
    let actions = [
        Action::Jump,
        Action::Impulse(cm(100, 200, -50)),
        Action::Freeze { ticks: 4 },
        Action::DeclareGrounded,
        Action::SetVelocity(cm(90_000, 0, 100)),
        Action::Stop,
        Action::Teleport(cm(200, -20, -300)),
        Action::Override { velocity: cm(0, 50, -600), ticks: 8 },
        Action::Translate(cm(30, 40, 0)),
        Action::SetFrameVelocity(cm(120, 0, -80)),
        Action::Resize(Some(Scalar::from_ratio(12, 10))),
        Action::Resize(None),
        Action::SetGravity(Some(cm(60, -80, 0))),
        Action::SetGravity(None),
        Action::SetForward(cm(70, 10, -30)),
        Action::SetActive(false),
        Action::SetActive(true),
        Action::SetProfile(TUNED),
        Action::SetUp(cm(-100, 10, 0)),
    ];
    (1..).zip(actions).for_each(|(turn, action)| scene.command(10 * turn, Command::Act(actor, action)));

    let walker = scene.spawn(cm(0, 1, 600), run.with_crouch(true));
    let inputs = [
        (75, run),
        (130, Input::velocity(cm(-300, 0, 170)).with_yaw(Angle::QUARTER_TURN)),
        (160, Input::local(Scalar::ONE, Scalar::from_ratio(-1, 2), Angle::from_degrees(217.into())).with_jump(true)),
        (200, Input::displacement(cm(4, -1, -3))),
        (230, idle),
    ];
    inputs.into_iter().for_each(|(tick, input)| scene.steer(tick, walker, input));

    let (slider, holder) = (scene.spawn(cm(350, 400, 1100), idle), scene.spawn(cm(350, 400, 1300), idle));
    scene.command(1, Command::Act(holder, Action::SetProfile(TUNED)));
    for id in [slider, holder] {
        [(90, -Vec3::X, false), (130, Vec3::X, true), (135, Vec3::X, false)]
            .into_iter()
            .for_each(|(tick, wish, jump)| scene.steer(tick, id, Input::toward(wish).with_jump(jump)));
    }

    let [radius, mass, friction] = [(45, 100), (20, 1), (3, 10)].map(|(top, bottom)| Scalar::from_ratio(top, bottom));
    let props =
        [Settings::ball(radius, mass, friction), Settings::barrel(radius, Scalar::from_ratio(12, 10), mass, friction)];
    for (settings, number) in props.into_iter().zip(2..) {
        let (profile, z) = (ProfileId(number), -600 * i32::from(number));
        scene.spawn(cm(-200, 1, z + 10), run);
        scene.command(1, Command::SetSettings(profile, settings.into()));
        scene.command(
            1,
            Command::Spawn(Spawn { profile, ..Spawn::new(CharacterId(70_000 * u32::from(number)), cm(0, 30, z)) }),
        );
    }

    for (x, z) in [(1, 0), (-1, 0), (0, 1), (0, -1), (0, 0), (0, 0)] {
        scene.spawn(cm(-2000 + 200 * x, 1, 210 * z), Input::toward(Vec3::from_ints(-x, 0, -z)));
    }

    // One walks round the planet's centre, and the other round a tilted axis through it.
    for (number, axis, side) in [(4, Vec3::ZERO, 1), (5, cm(10, 0, 100), -1)] {
        let mut settings = Settings::default();
        let motor = &mut settings.motor;
        motor.up_mode = UpMode::AwayFromCentre;
        (motor.up_centre_x, motor.up_centre_y, motor.up_centre_z) = (PLANET_CENTRE.x, PLANET_CENTRE.y, PLANET_CENTRE.z);
        (motor.up_axis_x, motor.up_axis_y, motor.up_axis_z) = (axis.x, axis.y, axis.z);
        let id =
            scene.spawn(PLANET_CENTRE + cm(0, 600 * side, 0), Input::local(Scalar::ZERO, Scalar::ONE, Angle::ZERO));
        scene.command(1, Command::SetSettings(ProfileId(number), settings.into()));
        scene.command(1, Command::Act(id, Action::SetProfile(ProfileId(number))));
    }

    let (flyer, near_the_edge) = (CharacterId(u32::MAX), Vec3::X * (WORLD_EXTENT - Scalar::ONE));
    scene.command(
        20,
        Command::Spawn(Spawn { velocity: cm(5000, 0, 0), up: cm(0, 60, 80), ..Spawn::new(flyer, near_the_edge) }),
    );
    scene.command(40, Command::Despawn(flyer));
    // Refused: it is gone.
    scene.command(41, Command::Act(flyer, Action::Jump));
    scene
}
