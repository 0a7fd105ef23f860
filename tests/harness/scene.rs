//! A whole match as data: a level, how it starts, and what happens in it.

use super::fuzz_input::FuzzInput;
use super::levels::{self, NEAR};
use super::script::{self, IDS};
use std::fmt;
use surefoot::limits::{MAX_TICK_RATE, WORLD_EXTENT};
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::*;

/// What one step is given.
#[derive(Clone, Debug, Default)]
pub struct Tick {
    pub inputs: Vec<(CharacterId, Input)>,
    pub commands: Vec<Command>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub tick_rate: u32,
    /// What everything is near.
    pub middle: Vec3,
    /// Each collider has a shape of its own.
    pub parts: Vec<(Shape, Collider)>,
    pub setup: Vec<Command>,
    pub ticks: Vec<Tick>,
}

impl Scene {
    /// A scene with nothing in it.
    pub fn new(tick_rate: u32) -> Self {
        Self { tick_rate, middle: Vec3::ZERO, parts: Vec::new(), setup: Vec::new(), ticks: Vec::new() }
    }

    pub fn random(fuzz: &mut FuzzInput) -> Self {
        let mut scene = Self::new(fuzz.pick(&[60, 60, 30, 20, 10, 128, 1, MAX_TICK_RATE]));
        scene.middle = [(); 3].map(|()| fuzz.signed(Scalar::ZERO, WORLD_EXTENT)).into();
        scene.furnish(fuzz);
        for id in 0..fuzz.below(4) as u16 {
            scene.setup.push(Command::SetSettings(ProfileId(id), Box::new(script::settings(fuzz))));
        }
        for &id in &IDS[..=fuzz.below(IDS.len())] {
            scene.setup.push(script::spawn(fuzz, &scene, id));
        }
        let mut poses: Vec<Pose> = scene.parts.iter().map(|(_, collider)| collider.pose).collect();
        for _ in 0..=fuzz.below(12) {
            let inputs = fuzz.list(0, 4, |fuzz| (fuzz.pick(&IDS), script::input(fuzz)));
            let commands = fuzz.list(0, 3, |fuzz| script::command(fuzz, &scene, &mut poses));
            scene.ticks.push(Tick { inputs, commands });
            scene.wait(fuzz.pick(&[0, 1, 3, 12, 0, 1, 3, 40]));
        }
        scene
    }

    fn furnish(&mut self, fuzz: &mut FuzzInput) {
        let has_movers = fuzz.one_in(2);
        let (ground, pose) = match fuzz.byte() % 6 {
            0 | 3 => (Shape::cuboid(Vec3::from_ints(40, 2, 40)).unwrap(), Pose::at(self.middle - Vec3::Y * 3)),
            5 => levels::terrain(fuzz, self.middle),
            _ => (levels::room(fuzz), Pose::new(self.middle, fuzz.rotation())),
        };
        let may_move = has_movers && fuzz.one_in(2);
        self.add(ground, levels::collider(fuzz, ShapeId(0), pose, may_move));
        for _ in 0..fuzz.below(8) {
            let (shape, place) = (levels::shape(fuzz), self.middle + fuzz.vector(NEAR, NEAR * 2));
            let pose = levels::pose_through(fuzz, &shape, place);
            self.add(shape, levels::collider(fuzz, ShapeId(0), pose, has_movers));
        }
    }

    /// Adds a collider. One that is beyond the limits is stopped or, failing that, brought to the middle.
    pub fn add(&mut self, shape: Shape, requested: Collider) {
        let still = Collider { motion: Motion::Fixed, ..requested.clone() };
        let is_valid = |collider: &Collider| {
            let mut builder = Level::builder();
            builder.add_shape(shape.clone()).is_ok() && builder.add_collider(collider.clone()).is_ok()
        };
        let collider = [requested, still].into_iter().find(is_valid);
        self.parts.push((shape, collider.unwrap_or_else(|| Collider::new(ShapeId(0), Pose::at(self.middle)))));
    }

    /// Adds a fixed, solid collider, and gives it back to be changed.
    pub fn put(&mut self, shape: Shape, pose: Pose) -> &mut Collider {
        self.parts.push((shape, Collider::new(ShapeId(0), pose)));
        &mut self.parts.last_mut().unwrap().1
    }

    pub fn tick(&mut self, inputs: impl IntoIterator<Item = (u32, Input)>, commands: impl Into<Vec<Command>>) {
        let inputs = inputs.into_iter().map(|(id, input)| (CharacterId(id), input)).collect();
        self.ticks.push(Tick { inputs, commands: commands.into() });
    }

    /// Adds ticks in which nothing new is asked for.
    pub fn wait(&mut self, ticks: usize) {
        self.ticks.resize(self.ticks.len() + ticks, Tick::default());
    }

    pub fn level(&self) -> Level {
        let mut builder = Level::builder();
        for (shape, collider) in &self.parts {
            let shape = builder.add_shape(shape.clone()).unwrap();
            builder.add_collider(Collider { shape, ..collider.clone() }).unwrap();
        }
        builder.build()
    }

    /// The match before its first tick.
    pub fn start(&self) -> Simulation {
        let mut simulation = Simulation::new(self.level(), self.tick_rate).unwrap();
        for command in &self.setup {
            let before = simulation.state().clone();
            if simulation.apply(command).is_err() {
                assert_eq!(*simulation.state(), before, "a refused command changed the state");
            }
        }
        simulation
    }

    /// The same scene somewhere else, or `None` if some of it comes near the edge of the world in either place.
    pub fn shifted(&self, offset: Vec3) -> Option<Self> {
        let mut scene = self.clone();
        let mut positions = vec![&mut scene.middle];
        for (_, Collider { pose, motion, .. }) in &mut scene.parts {
            positions.push(&mut pose.position);
            if let Motion::Waypoints(path) = motion {
                positions.extend(path.iter_mut().map(|waypoint| &mut waypoint.pose.position));
            }
        }
        for command in scene.setup.iter_mut().chain(scene.ticks.iter_mut().flat_map(|tick| &mut tick.commands)) {
            match command {
                Command::Spawn(Spawn { position, .. })
                | Command::Act(_, Action::Teleport(position) | Action::SetTether { anchor: Some(position), .. }) => {
                    positions.push(position)
                }
                Command::SetMoverPose(_, pose)
                | Command::TeleportMover(_, pose)
                | Command::MovePlaced(_, pose)
                | Command::Place(Placed { pose, .. }) => positions.push(&mut pose.position),
                Command::SetSettings(_, settings) => {
                    let (centre, motor) = (settings.motor.up_centre() + offset, &mut settings.motor);
                    (motor.up_centre_x, motor.up_centre_y, motor.up_centre_z) = (centre.x, centre.y, centre.z);
                }
                Command::Act(_, Action::Translate(jump)) if jump.max_abs() > INLAND / 100 => return None,
                _ => {}
            }
        }
        for position in positions {
            if !is_inland(*position) || !is_inland(*position + offset) {
                return None;
            }
            *position += offset;
        }
        Some(scene)
    }
}

/// Lists what the scene contains, omitting unused colliders and empty ticks.
impl fmt::Display for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{} ticks at {} Hz", self.ticks.len(), self.tick_rate)?;
        let switches_on = |id| self.ticks.iter().any(|tick| tick.commands.contains(&Command::Switch(id, true)));
        for ((shape, Collider { pose, motion, surface, enabled, .. }), id) in
            self.parts.iter().zip((0..).map(ColliderId))
        {
            if *enabled || switches_on(id) {
                writeln!(formatter, "{id:?}: {:?}\n  {pose:?}, {motion:?}, enabled: {enabled}", shape.form())?;
                if *surface != Surface::default() {
                    writeln!(formatter, "  {surface:?}")?;
                }
            }
        }
        self.setup.iter().try_for_each(|command| writeln!(formatter, "setup: {command:?}"))?;
        for (Tick { inputs, commands }, tick) in self.ticks.iter().zip(1..) {
            commands.iter().try_for_each(|command| writeln!(formatter, "tick {tick}: {command:?}"))?;
            inputs.iter().try_for_each(|(id, input)| writeln!(formatter, "tick {tick}: {id:?}, {input:?}"))?;
        }
        Ok(())
    }
}

const INLAND: Scalar = Scalar::from_int(1_000_000);

/// Whether the edge of the world is too far off to matter in the next tick.
pub fn is_inland(position: Vec3) -> bool {
    position.max_abs() < INLAND
}
