//! Random scenes that use every movement mode, with the volumes, settings, inputs and commands that lead to them.

use super::frames::generate_frame_scene;
use super::fuzz_input::{FuzzInput, Range, hundredths};
use super::levels::{self, NEAR};
use super::scene::Scene;
use super::script::{self, IDS, up_to};
use super::steady::generate_steady_scene;
use surefoot::limits::*;
use surefoot::math::{Angle, Direction, Pose, Rotation, Scalar, Vec3};
use surefoot::*;

const TYPICAL_SPEED: Scalar = Scalar::from_int(12);

/// A random, steady or frame scene, with all of those added.
pub fn generate_mode_scene(fuzz: &mut FuzzInput) -> Scene {
    let mut scene = match fuzz.byte() % 4 {
        0 => Scene::random(fuzz),
        1 => generate_frame_scene(fuzz),
        _ => generate_steady_scene(fuzz),
    };
    add_block(&mut scene, fuzz);
    for _ in 0..fuzz.below(3) {
        add_volume(&mut scene, fuzz);
    }
    if fuzz.one_in(4) {
        add_compound(&mut scene, fuzz);
    }
    scene.setup.insert(0, Command::SetSettings(ProfileId(0), Box::default()));
    for command in scene.setup.iter_mut().chain(scene.ticks.iter_mut().flat_map(|tick| &mut tick.commands)) {
        if let Command::SetSettings(_, settings) = command {
            randomize_mode_settings(fuzz, settings);
        }
    }
    for (_, input) in scene.ticks.iter_mut().flat_map(|tick| &mut tick.inputs) {
        *input = extend_input(fuzz, *input);
    }
    for _ in 0..fuzz.below(8) {
        let (index, id, is_jumping) = (fuzz.below(scene.ticks.len()), fuzz.pick(&IDS[..4]), !fuzz.one_in(3));
        let input = Input::toward(Vec3::from_ints(1, 0, 1)).with_jump(is_jumping).with_crouch(fuzz.one_in(3));
        scene.ticks[index].inputs.push((id, input));
    }
    for _ in 0..fuzz.below(8) {
        add_action(&mut scene, fuzz);
    }
    if fuzz.one_in(4) {
        for tick in scene.ticks.iter_mut().filter(|tick| !tick.commands.is_empty()) {
            tick.commands.insert(fuzz.below(tick.commands.len() + 1), Command::AfterMovement);
        }
    }
    scene
}

/// A block to mantle or run along, which may have a ladder. It is in the way of input along (1, 0, 1).
fn add_block(scene: &mut Scene, fuzz: &mut FuzzInput) {
    let top = fuzz.between(hundredths(-150), hundredths(100));
    let rotation = Rotation::from_axis_angle(Direction::Y, Angle::from_degrees(fuzz.pick(&[0, -45, -20, -80]).into()));
    let pose = Pose::new(scene.middle + rotation * Vec3::new(3.into(), top - Scalar::from_int(2), 0.into()), rotation);
    let may_move = fuzz.one_in(2);
    let block = levels::collider(fuzz, ShapeId(0), pose, may_move);
    scene.add(Shape::cuboid(Vec3::from_ints(3, 4, 10)).unwrap(), block.clone());
    if fuzz.one_in(2) {
        let size = Vec3::new(hundredths(fuzz.pick(&[320, 360])), hundredths(fuzz.pick(&[400, 300, 500])), 8.into());
        let surface = Surface { volume: Some(Volume::Ladder), ..Surface::default() };
        scene.add(Shape::cuboid(size).unwrap(), Collider { surface, ..block });
    }
}

/// A pool, or water or a ladder of any shape.
fn add_volume(scene: &mut Scene, fuzz: &mut FuzzInput) {
    let (shape, pose, volume) = if fuzz.one_in(2) {
        let (shape, point) = (levels::shape(fuzz), script::place(fuzz, scene));
        let is_hollow = matches!(shape.form(), Form::Mesh { .. } | Form::Heightfield(_));
        let shape = if is_hollow { Shape::sphere(NEAR).unwrap() } else { shape };
        let pose = levels::pose_through(fuzz, &shape, point);
        (shape, pose, fuzz.pick(&[Volume::Water, Volume::Ladder]))
    } else {
        let centre = scene.middle + fuzz.vector(NEAR, NEAR * 2) * hundredths(40) - Vec3::Y * 3;
        (Shape::cuboid(Vec3::from_ints(8, 5, 8)).unwrap(), Pose::at(centre), Volume::Water)
    };
    let collider = levels::collider(fuzz, ShapeId(0), pose, true);
    let surface = Surface { volume: Some(volume), sensor: false, one_way: false, ..collider.surface };
    scene.add(shape, Collider { surface, ..collider });
}

fn add_compound(scene: &mut Scene, fuzz: &mut FuzzInput) {
    let Ok(shape) = Shape::compound(fuzz.list(1, 3, |fuzz| levels::cloud(fuzz, 6))) else { return };
    let point = script::place(fuzz, scene);
    let pose = levels::pose_through(fuzz, &shape, point);
    let mut collider = levels::collider(fuzz, ShapeId(0), pose, true);
    collider.surface.player_clip = fuzz.one_in(4);
    scene.add(shape, collider);
}

fn randomize_mode_settings(fuzz: &mut FuzzInput, Settings { body, motor, push }: &mut Settings) {
    let speed = |fuzz: &mut FuzzInput| up_to(fuzz, [100, 900], MAX_SPEED);
    let optional_speed = |fuzz: &mut FuzzInput| (!fuzz.one_in(3)).then(|| speed(fuzz));
    let fraction = |fuzz: &mut FuzzInput| fuzz.between(Scalar::ZERO, Scalar::ONE);
    let seconds = |fuzz: &mut FuzzInput| up_to(fuzz, [0, 80], 60.into());
    (body.foot, body.walk_off_ledges) = (fuzz.pick(&[Foot::Round, Foot::Flat]), !fuzz.one_in(4));
    (push.push_characters, push.can_be_stood_on) = (fuzz.one_in(2), !fuzz.one_in(4));
    *motor = MotorSettings {
        sprint_speed: optional_speed(fuzz),
        crouch_speed: optional_speed(fuzz).map(|speed| speed / 4),
        air_model: fuzz.pick(&[AirModel::Steer, AirModel::Strafe]),
        air_wish_speed: speed(fuzz),
        ramp_slide_speed: optional_speed(fuzz),
        air_jumps: fuzz.pick(&[0, 1, u8::MAX]),
        crouch_lifts_feet: fuzz.one_in(2),
        restitution: fraction(fuzz),
        crouch_slide_speed: optional_speed(fuzz).map(|speed| speed / 2),
        crouch_slide_deceleration: up_to(fuzz, [0, 800], MAX_ACCELERATION),
        swim_speed: speed(fuzz),
        swim_acceleration: up_to(fuzz, [400, 4000], MAX_ACCELERATION),
        swim_depth: fraction(fuzz),
        buoyancy: fraction(fuzz) * 4,
        fly_speed: speed(fuzz),
        climb_speed: speed(fuzz),
        mantle_height: up_to(fuzz, [0, 320], MAX_HEIGHT),
        mantle_seconds: seconds(fuzz),
        wall_run_seconds: seconds(fuzz),
        wall_run_gravity: fraction(fuzz),
        wall_jump_speed: optional_speed(fuzz).unwrap_or_default(),
        ..*motor
    };
}

fn extend_input(fuzz: &mut FuzzInput, input: Input) -> Input {
    let input = match fuzz.one_in(8) {
        true => input.with_wish(Wish::RootMotion(fuzz.vector(Scalar::ONE / 4, MAX_DISPLACEMENT))),
        false => input,
    };
    input.with_sprint(fuzz.one_in(3)).with_pitch(Angle::from_bits(u32::from(fuzz.byte()) << 24))
}

/// Adds an action to one tick. A custom move is repeated, since it lasts for only one.
fn add_action(scene: &mut Scene, fuzz: &mut FuzzInput) {
    let (index, id, action) = (fuzz.below(scene.ticks.len()), fuzz.pick(&IDS[..4]), generate_action(fuzz, scene));
    let tick_count = if matches!(action, Action::RequestMove { .. }) { fuzz.pick(&[1, 4, 12]) } else { 1 };
    for tick in scene.ticks[index..].iter_mut().take(tick_count) {
        tick.commands.push(Command::Act(id, action));
    }
}

fn generate_action(fuzz: &mut FuzzInput, scene: &Scene) -> Action {
    let velocity = |fuzz: &mut FuzzInput| script::vector(fuzz, TYPICAL_SPEED, MAX_SPEED);
    let collider = |fuzz: &mut FuzzInput| {
        let ids = [ColliderId(fuzz.below(scene.parts.len()) as u32), ColliderId::placed(0)];
        fuzz.pick(&[None, Some(ids[0]), Some(ids[0]), Some(ids[1])])
    };
    let setting = |fuzz: &mut FuzzInput| fuzz.pick(Settings::NAMES);
    match fuzz.byte() % 13 {
        0 | 1 => Action::SetMode(fuzz.pick(&[Mode::Fly, Mode::Fly, Mode::Walk, Mode::Swim])),
        2 | 3 => Action::AddMove {
            velocity: velocity(fuzz),
            ticks: fuzz.pick(&[8, 1, 0, u16::MAX]),
            blend: fuzz.pick(&[Blend::Add, Blend::Horizontal, Blend::Override]),
        },
        4 => Action::ClearMoves,
        5 | 6 => Action::SetTether {
            anchor: (!fuzz.one_in(8)).then(|| script::place(fuzz, scene)),
            length: fuzz.one_in(2).then(|| fuzz.amount(Range::new([0, 400], Scalar::ZERO, MAX_DISPLACEMENT))),
            collider: collider(fuzz),
        },
        7 | 8 => Action::RequestMove {
            displacement: velocity(fuzz) / scene.tick_rate as i32,
            velocity: velocity(fuzz),
            ground_policy: fuzz.pick(&[GroundPolicy::Follow, GroundPolicy::Ignore]),
            collider: collider(fuzz),
            custom_mode: fuzz.byte(),
        },
        9 | 10 => {
            // The centre of up is a position, which a translated scene would have to change.
            let name = Some(setting(fuzz)).filter(|name| !name.starts_with("up_centre")).unwrap_or("radius");
            let mut settings = script::settings(fuzz);
            randomize_mode_settings(fuzz, &mut settings);
            Action::set_setting(name, settings.get(name).unwrap()).unwrap()
        }
        11 => generate_hitbox_action(fuzz),
        _ => Action::ResetSetting(fuzz.one_in(2).then(|| SettingKey::new(setting(fuzz)).unwrap())),
    }
}

fn generate_hitbox_action(fuzz: &mut FuzzInput) -> Action {
    let (tag, pose) = (fuzz.pick(&[0, u32::MAX]), Pose::new(script::vector(fuzz, NEAR, MAX_HEIGHT), fuzz.rotation()));
    let [radius, height] = [(); 2].map(|()| up_to(fuzz, [10, 100], MAX_HEIGHT));
    let shape = fuzz.pick(&[
        HitboxShape::Sphere { radius },
        HitboxShape::Capsule { radius, height },
        HitboxShape::Cuboid { size: Vec3::new(radius, height, radius) },
    ]);
    fuzz.pick(&[
        Action::SetHitbox(Hitbox { pose, ..Hitbox::new(tag, shape, Vec3::ZERO) }),
        Action::MoveHitbox { tag, pose },
        Action::RemoveHitbox(Some(tag)),
        Action::RemoveHitbox(None),
    ])
}
