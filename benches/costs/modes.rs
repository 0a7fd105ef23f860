//! What a character costs in each movement mode, with input that changes on every tick.

use crate::run::Run;
use crate::scenes::{cuboid, vector};
use surefoot::math::{Angle, Pose, Scalar, Vec3};
use surefoot::scenario::Cues;
use surefoot::{
    Action, Blend, CharacterId, Collider, Command, GroundPolicy, Hitbox, HitboxShape, Input, Level, Mode, Preset,
    ProfileId, Simulation, Spawn, Surface, Volume,
};

const WARM_UP_TICK_COUNT: usize = 30;
const TICK_COUNT: u32 = 270;

/// A box, as its size, its centre and its surface.
type Part = ([f64; 3], [f64; 3], Surface);

/// Characters with the parkour preset start in a row along X, on a floor, facing −Z.
struct Case {
    name: &'static str,
    mode: Mode,
    parts: Vec<Part>,
    /// The heading in degrees, about which the view turns.
    heading: i32,
    press_buttons: fn(Input, u32) -> Input,
    make_actions: fn(Vec3, u32) -> Vec<Action>,
}

impl Case {
    fn new(name: &'static str, mode: Mode) -> Self {
        Self { name, mode, parts: Vec::new(), heading: 0, press_buttons: |input, _| input, make_actions: |_, _| vec![] }
    }

    fn build_run(&self, character_count: u32) -> Run {
        let mut level = Level::builder();
        let floor = ([600.0, 1.0, 600.0], [0.0, -0.5, 0.0], Surface::default());
        for &(size, centre, surface) in self.parts.iter().chain([&floor]) {
            let shape = level.add_shape(cuboid(size)).unwrap();
            level.add_collider(Collider { surface, ..Collider::new(shape, Pose::at(vector(centre))) }).unwrap();
        }
        let (mut start, mut settings) = (Simulation::new(level.build(), 60).unwrap(), Preset::Parkour.settings(60));
        settings.push.collide_with_characters = false;
        start.apply(&Command::SetSettings(ProfileId(0), Box::new(settings))).unwrap();
        let ids = (0..character_count).map(CharacterId);
        let get_position = |id: CharacterId| vector([f64::from(id.0) / 10.0, 0.01, 0.0]);
        ids.clone().for_each(|id| start.apply(&Command::Spawn(Spawn::new(id, get_position(id)))).unwrap());
        let make_cues = |tick: u32| {
            let make_input = |id: CharacterId| {
                let turn = Angle::from_degrees(Scalar::from_int((tick * 7 + id.0 * 50) as i32)).sin_cos().0 * 5;
                let yaw = Angle::from_degrees(turn + self.heading.into());
                (id, (self.press_buttons)(Input::local(Scalar::ONE, Scalar::ZERO, yaw), tick))
            };
            let make_commands =
                |id| (self.make_actions)(get_position(id), tick).into_iter().map(move |it| Command::Act(id, it));
            Cues {
                inputs: ids.clone().map(make_input).collect(),
                commands: ids.clone().flat_map(make_commands).collect(),
            }
        };
        Run { start, cues: (0..TICK_COUNT).map(make_cues).collect() }.after(WARM_UP_TICK_COUNT)
    }

    /// The percentage of the run's character ticks that end in the case's mode.
    fn measure_mode_share(&self, run: &Run) -> usize {
        let (mut simulation, mut count) = (run.start.clone(), 0);
        for cues in &run.cues {
            crate::run::step(&mut simulation, cues);
            count += simulation.state().characters().iter().filter(|character| character.mode() == self.mode).count();
        }
        100 * count / (run.characters() * run.cues.len())
    }
}

/// `actions` in the first tick, and none after it.
fn once(tick: u32, actions: impl IntoIterator<Item = Action>) -> Vec<Action> {
    actions.into_iter().filter(|_| tick == 0).collect()
}

fn list_cases() -> Vec<Case> {
    let (solid, make_volume) = (Surface::default(), |volume| Surface { volume: Some(volume), ..Surface::default() });
    let everywhere = |surface| vec![([600.0, 20.0, 600.0], [0.0, 10.0, 0.0], surface)];
    let wall = ([600.0, 100.0, 1.0], [0.0, 50.0, -1.0], solid);
    let make_ledge =
        |index| ([600.0, 2.0, 100.0], [0.0, 1.0 + 2.0 * f64::from(index), -50.6 - f64::from(index)], solid);
    vec![
        Case::new("walk", Mode::Walk),
        Case { parts: everywhere(Surface { sensor: true, ..solid }), ..Case::new("walk in a sensor", Mode::Walk) },
        Case {
            make_actions: |_, tick| {
                let shape = HitboxShape::Sphere { radius: Scalar::ONE / 5 };
                once(tick, (0..10).map(|tag| Action::SetHitbox(Hitbox::new(tag, shape, Vec3::Y))))
            },
            ..Case::new("walk with 10 hitboxes", Mode::Walk)
        },
        Case {
            make_actions: |_, tick| once(tick, [Action::AddMove { velocity: Vec3::X, ticks: 999, blend: Blend::Add }]),
            ..Case::new("walk with a layered move", Mode::Walk)
        },
        Case {
            make_actions: |position, tick| {
                let anchor = Some(position + Vec3::Y * 3);
                once(tick, [Action::SetTether { anchor, length: Some(4.into()), collider: None }])
            },
            ..Case::new("walk on a tether", Mode::Walk)
        },
        Case { parts: everywhere(make_volume(Volume::Water)), ..Case::new("swim", Mode::Swim) },
        Case { make_actions: |_, tick| once(tick, [Action::SetMode(Mode::Fly)]), ..Case::new("fly", Mode::Fly) },
        Case {
            parts: vec![wall, ([600.0, 100.0, 0.1], [0.0, 50.0, -0.45], make_volume(Volume::Ladder))],
            ..Case::new("climb", Mode::Climb)
        },
        Case {
            parts: (0..20).map(make_ledge).collect(),
            press_buttons: |input, tick| input.with_jump(tick % 20 < 15),
            ..Case::new("mantle", Mode::Mantle)
        },
        Case {
            parts: vec![wall],
            heading: 80,
            press_buttons: |input, tick| input.with_jump((10..40).contains(&(tick % 130))),
            ..Case::new("wall run", Mode::WallRun)
        },
        Case {
            press_buttons: |input, tick| input.with_sprint(true).with_crouch(tick % 90 >= 25),
            ..Case::new("crouch slide", Mode::CrouchSlide)
        },
        Case {
            make_actions: |_, _| {
                let (displacement, velocity, ground_policy) = (Vec3::X / 20, Vec3::X * 3, GroundPolicy::Follow);
                vec![Action::RequestMove { displacement, velocity, ground_policy, collider: None, custom_mode: 1 }]
            },
            ..Case::new("a game's own", Mode::Custom)
        },
    ]
}

pub fn report() {
    println!("{:26} {:>8} {:>8} {:>12}", "ns for each character of", 16, 1024, "in the mode");
    for case in list_cases() {
        let runs = [16, 1024].map(|character_count| case.build_run(character_count));
        let [few, many] = runs.each_ref().map(|run| run.mean_tick().as_nanos() / run.characters() as u128);
        println!("{:26} {few:>8} {many:>8} {:>11}%", case.name, case.measure_mode_share(&runs[0]));
    }
}
