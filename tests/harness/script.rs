//! Random settings, inputs and commands.

use super::fuzz_input::{FuzzInput, Range};
use super::levels::{self, NEAR};
use super::scene::Scene;
use surefoot::limits::*;
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::*;

/// The ids that characters take. The last is far from the rest, as a game's may be.
pub const IDS: [CharacterId; 6] =
    [CharacterId(0), CharacterId(1), CharacterId(2), CharacterId(3), CharacterId(7), CharacterId(u32::MAX)];

const BRISK: Scalar = Scalar::from_int(12);

pub fn up_to(fuzz: &mut FuzzInput, usual: [i64; 2], limit: Scalar) -> Scalar {
    fuzz.amount(Range::new(usual, Scalar::ZERO, limit))
}

pub fn settings(fuzz: &mut FuzzInput) -> Settings {
    let radius = fuzz.amount(Range::new([10, 58], MIN_RADIUS, MAX_RADIUS));
    let body = BodySettings {
        radius,
        height: fuzz.amount(Range::new([40, 200], radius * 2, MAX_HEIGHT)),
        skin: fuzz.amount(Range::new([1, 5], MIN_SKIN, radius)),
        step_height: up_to(fuzz, [0, 80], MAX_HEIGHT),
        slope_limit: up_to(fuzz, [3000, 7000], Scalar::from_int(89)),
        steep_slopes: fuzz.pick(&[SteepSlopes::Slide, SteepSlopes::Hold]),
        slope_speed: fuzz.pick(&[SlopeSpeed::Across, SlopeSpeed::AlongSurface]),
        snap_distance: up_to(fuzz, [0, 80], MAX_HEIGHT),
        slide_budget: fuzz.pick(&[8, 8, 1, 2, 4, 64]),
        min_move_distance: up_to(fuzz, [0, 0], Scalar::ONE),
        mask: levels::layers(fuzz, u32::MAX),
        ..BodySettings::default()
    };
    let motor = MotorSettings {
        max_speed: up_to(fuzz, [200, 1800], MAX_SPEED),
        acceleration: up_to(fuzz, [2000, 18_000], MAX_ACCELERATION),
        deceleration: up_to(fuzz, [2000, 18_000], MAX_ACCELERATION),
        air_control: fuzz.between(Scalar::ZERO, Scalar::ONE),
        gravity: up_to(fuzz, [800, 4000], MAX_ACCELERATION),
        max_fall_speed: (!fuzz.one_in(4)).then(|| up_to(fuzz, [1000, 6000], MAX_SPEED)),
        jump_speed: up_to(fuzz, [400, 1200], MAX_SPEED),
        jump_cutoff: fuzz.between(Scalar::ZERO, Scalar::ONE),
        coyote_ticks: fuzz.pick(&[0, 5, 10_000]),
        jump_buffer_ticks: fuzz.pick(&[0, 5, 10_000]),
        crouch_height: fuzz.amount(Range::new([40, 120], Scalar::EPSILON, MAX_HEIGHT)),
        slide_boost: up_to(fuzz, [0, 1000], MAX_ACCELERATION),
        prop_friction: fuzz.one_in(5).then(|| up_to(fuzz, [0, 100], Scalar::from_int(100))),
        ..MotorSettings::default()
    };
    let push = PushSettings {
        collide_with_characters: !fuzz.one_in(8),
        layers: levels::layers(fuzz, 1),
        mass: levels::mass(fuzz),
        push_strength: up_to(fuzz, [0, 200], Scalar::from_int(100)),
        ..PushSettings::default()
    };
    Settings { body, motor, push }
}

pub fn input(fuzz: &mut FuzzInput) -> Input {
    let wish = match fuzz.byte() % 8 {
        0 => Input::default(),
        1..4 => Input::toward(fuzz.vector(Scalar::from_int(2), Scalar::MAX)),
        4 => Input::velocity(fuzz.vector(BRISK, MAX_SPEED * 2)),
        5 => {
            let [forward, right] = [(); 2].map(|()| fuzz.signed(Scalar::ONE, Scalar::MAX));
            Input::local(forward, right, Angle::from_bits(fuzz.bits(32) as u32))
        }
        6 if fuzz.next_is_extreme() => {
            codec::decode(&[(); 16].map(|()| fuzz.byte())).expect("any 16 bytes are an input")
        }
        _ => Input::displacement(fuzz.vector(Scalar::ONE / 2, MAX_DISPLACEMENT)),
    };
    wish.with_jump(fuzz.one_in(4)).with_crouch(fuzz.one_in(6)).with_drop(fuzz.one_in(12))
}

/// Rarely, a vector beyond every limit, for the command to be refused.
pub fn vector(fuzz: &mut FuzzInput, usual: Scalar, limit: Scalar) -> Vec3 {
    let is_beyond = fuzz.next_is_extreme() && fuzz.one_in(8);
    fuzz.vector(usual, if is_beyond { Scalar::MAX } else { limit })
}

pub fn place(fuzz: &mut FuzzInput, scene: &Scene) -> Vec3 {
    scene.middle + vector(fuzz, NEAR, Scalar::from_int(64))
}

fn profile(fuzz: &mut FuzzInput) -> ProfileId {
    ProfileId(fuzz.pick(&[0, 0, 1, 1, 2, 3]))
}

pub fn spawn(fuzz: &mut FuzzInput, scene: &Scene, id: CharacterId) -> Command {
    Command::Spawn(Spawn {
        id,
        position: place(fuzz, scene),
        velocity: if fuzz.one_in(2) { vector(fuzz, BRISK, MAX_SPEED) } else { Vec3::ZERO },
        up: if fuzz.one_in(6) { fuzz.direction().to_vec3() } else { Vec3::Y },
        profile: profile(fuzz),
    })
}

pub fn action(fuzz: &mut FuzzInput, scene: &Scene) -> Action {
    match fuzz.byte() % 16 {
        0 => Action::Jump,
        1 => Action::Impulse(vector(fuzz, BRISK, MAX_SPEED)),
        2 => Action::SetVelocity(vector(fuzz, BRISK, MAX_SPEED)),
        3 => Action::SetVelocity(fuzz.vector(MAX_SPEED, MAX_SPEED)),
        4 => Action::Override { velocity: vector(fuzz, BRISK * 4, MAX_SPEED), ticks: fuzz.pick(&[1, 0, 8, u16::MAX]) },
        5 => Action::Freeze { ticks: fuzz.pick(&[1, 0, 8, u16::MAX]) },
        6 => Action::Teleport(place(fuzz, scene)),
        7 => Action::Translate(vector(fuzz, Scalar::ONE, WORLD_EXTENT * 2)),
        8 => Action::DeclareGrounded,
        9 => Action::Stop,
        10 => Action::SetUp(vector(fuzz, Scalar::ONE, WORLD_EXTENT)),
        11 => Action::SetGravity((!fuzz.one_in(3)).then(|| vector(fuzz, Scalar::ONE, WORLD_EXTENT))),
        12 => Action::Resize((!fuzz.one_in(3)).then(|| up_to(fuzz, [60, 380], MAX_HEIGHT))),
        13 => Action::SetProfile(profile(fuzz)),
        14 => Action::SetActive(!fuzz.one_in(3)),
        _ => Action::DropThrough,
    }
}

/// `poses` holds where each of the level's colliders was last sent.
pub fn command(fuzz: &mut FuzzInput, scene: &Scene, poses: &mut [Pose]) -> Command {
    let (character, placed) = (fuzz.pick(&IDS), ColliderId::placed(fuzz.pick(&[0, 1, u32::MAX])));
    let index = fuzz.below(poses.len());
    let pose_of_shape = |fuzz: &mut FuzzInput| {
        let place = place(fuzz, scene);
        levels::pose_through(fuzz, &scene.parts[index].0, place)
    };
    match fuzz.byte() % 16 {
        0..7 => Command::Act(character, action(fuzz, scene)),
        7 => spawn(fuzz, scene, character),
        8 => Command::Despawn(character),
        9 => Command::SetSettings(profile(fuzz), Box::new(settings(fuzz))),
        10 => Command::Switch(fuzz.pick(&[ColliderId(index as u32), placed]), !fuzz.one_in(3)),
        11 => {
            let (shape, pose) = (ShapeId(index as u32), pose_of_shape(fuzz));
            Command::Place(Placed { id: placed, shape, pose, surface: levels::surface(fuzz) })
        }
        12 if fuzz.one_in(2) => Command::Remove(placed),
        12 => Command::MovePlaced(placed, pose_of_shape(fuzz)),
        _ => {
            let index = scene.parts.iter().position(|(_, collider)| collider.motion == Motion::Driven).unwrap_or(index);
            poses[index] = levels::onward(fuzz, &poses[index], Scalar::from_ratio(1, scene.tick_rate.into()));
            Command::SetMoverPose(ColliderId(index as u32), poses[index])
        }
    }
}
