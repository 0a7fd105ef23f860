//! One tick as plain data: where each capsule and collider was after the commands, and where it ended.

use crate::harness::geometry::{Point, length, minus};
use crate::harness::scene::Tick;
use crate::harness::solid::{FloatCapsule, Solid};
use std::collections::BTreeSet;
use std::rc::Rc;
use surefoot::math::{Pose, Scalar};
use surefoot::*;

/// The index of the value after a tick's commands, before anything has moved.
pub const START: usize = 0;
/// The index of the value at the end of a tick.
pub const END: usize = 1;

/// An enabled, solid collider.
#[derive(Clone)]
pub struct ColliderRecord {
    pub id: ColliderId,
    pub shape: Rc<Shape>,
    pub solid: Rc<Solid>,
    pub poses: [Pose; 2],
    pub surface: Surface,
    pub is_mover: bool,
    /// True if a command enabled or teleported it in this tick.
    pub is_placed: bool,
}

impl ColliderRecord {
    pub fn is_convex_polyhedron(&self) -> bool {
        matches!(self.shape.form(), Form::Cuboid { .. } | Form::Hull { .. } | Form::Cylinder { .. })
    }

    pub fn has_moved(&self) -> bool {
        self.poses[START] != self.poses[END]
    }

    /// The angle through which the collider rotates in the tick, in radians.
    pub fn rotation_angle(&self) -> f64 {
        let [x, y, z, w] = (self.poses[END].rotation * self.poses[START].rotation.inverse()).to_f64();
        2.0 * length(&[x, y, z]).atan2(w.abs())
    }

    /// The pose after `fraction` of the tick.
    pub fn interpolate_pose(&self, fraction: f64) -> Pose {
        match fraction {
            0.0 => self.poses[START],
            1.0 => self.poses[END],
            _ => self.poses[START].lerp(&self.poses[END], Scalar::from_f64(fraction).unwrap()),
        }
    }

    /// The displacement, after `fraction` of the tick, of a point that moves rigidly with the collider.
    pub fn compute_displacement(&self, point: Point, fraction: f64) -> Point {
        let local = FloatCapsule { segment: [point; 2], radius: 0.0 }.to_local(&self.poses[START]);
        minus(&local.to_world(&self.interpolate_pose(fraction)).segment[0], &point)
    }

    /// The gap to a world-space `capsule` at `instant`, plus the most that a rounded rotation could have taken from it.
    pub fn compute_gap(&self, capsule: &FloatCapsule, instant: usize) -> f64 {
        let local = capsule.to_local(&self.poses[instant]);
        self.solid.gap(&local) + local.lever_error()
    }

    /// The negated [`Self::compute_gap`], or zero if `capsule` is clear.
    pub fn compute_depth(&self, capsule: &FloatCapsule, instant: usize) -> f64 {
        let local = capsule.to_local(&self.poses[instant]);
        let may_overlap = self.solid.may_be_within(&local.segment, local.radius) || self.solid.holds(&local.segment[0]);
        if may_overlap { (-self.compute_gap(capsule, instant)).max(0.0) } else { 0.0 }
    }
}

/// An active character.
#[derive(Clone)]
pub struct CharacterRecord {
    pub id: CharacterId,
    pub states: [Character; 2],
    pub capsules: [FloatCapsule; 2],
    pub settings: Settings,
    /// True if this tick's commands spawned, activated, moved or resized the capsule, or changed its filter.
    pub is_placed: bool,
    /// True if the tick's report has no contact and no counter.
    pub has_empty_report: bool,
}

impl CharacterRecord {
    pub fn skin(&self) -> f64 {
        self.settings.body.skin.to_f64()
    }

    pub fn displacement(&self) -> Point {
        minus(&self.capsules[END].segment[0], &self.capsules[START].segment[0])
    }

    /// True if the filters make `collider` an obstacle, even if only from one side.
    pub fn collides_with(&self, collider: &ColliderRecord) -> bool {
        self.settings.body.mask & collider.surface.layers != 0
    }

    /// True if the two characters collide and their capsules are less than `distance` apart at `instant`.
    pub fn is_within(&self, other: &Self, distance: f64, instant: usize) -> bool {
        let accepts = |one: &Settings, other: &Settings| {
            one.push.collide_with_characters && one.body.mask & other.push.layers != 0
        };
        let (own, others) = (&self.capsules[instant], &other.capsules[instant]);
        // The bounding test keeps the quadratic loops over a crowd cheap.
        let extent = self.states[instant].height().to_f64() + other.states[instant].height().to_f64();
        let bound = extent + own.radius + others.radius + distance.max(0.0);
        (0..3).all(|axis| (own.segment[0][axis] - others.segment[0][axis]).abs() <= bound)
            && self.id != other.id
            && accepts(&self.settings, &other.settings)
            && accepts(&other.settings, &self.settings)
            && own.gap(others) < distance
    }
}

/// Everything that the checker knows about one tick.
#[derive(Clone)]
pub struct TickRecord {
    pub tick: u32,
    pub tick_rate: u32,
    /// Sorted by id.
    pub characters: Vec<CharacterRecord>,
    pub colliders: Vec<ColliderRecord>,
    pub events: Vec<Event>,
    /// The characters, active or not, whose `is_overlapping` is true at the end of the tick.
    pub flagged_overlapping: BTreeSet<CharacterId>,
}

impl TickRecord {
    pub fn get_character(&self, id: CharacterId) -> &CharacterRecord {
        &self.characters[self.characters.binary_search_by_key(&id, |character| character.id).unwrap()]
    }

    pub fn get_collider(&self, id: ColliderId) -> &ColliderRecord {
        self.colliders.iter().find(|collider| collider.id == id).unwrap()
    }

    /// The colliders that can block `character`, one-way surfaces included.
    pub fn list_obstacles<'a>(&'a self, character: &'a CharacterRecord) -> impl Iterator<Item = &'a ColliderRecord> {
        self.colliders.iter().filter(|collider| character.collides_with(collider))
    }

    pub fn list_events(&self, id: CharacterId) -> impl Iterator<Item = EventKind> {
        self.events.iter().filter(move |event| event.character == Some(id)).map(|event| event.kind)
    }

    pub fn has_crushed_event(&self, id: CharacterId) -> bool {
        self.list_events(id).any(|kind| matches!(kind, EventKind::Crushed { .. }))
    }

    /// True if a moving collider could have touched `character` in this tick, if the character stayed within
    /// `distance` of its start.
    pub fn has_mover_within(&self, character: &CharacterRecord, distance: f64) -> bool {
        let capsule = &character.capsules[START];
        self.list_obstacles(character).filter(|collider| collider.has_moved()).any(|mover| {
            // An arc of up to half a turn is less than twice as long as its chord.
            let chords = capsule.segment.map(|end| length(&mover.compute_displacement(end, 1.0)));
            mover.compute_gap(capsule, START) <= distance + 2.0 * (chords[0].max(chords[1]) + character.skin())
        })
    }
}

/// Steps a simulation and describes each tick.
pub struct TickRecorder {
    pub simulation: Simulation,
    /// Indexed by `ShapeId`.
    shapes: Vec<(Rc<Shape>, Rc<Solid>)>,
    /// The state at the end of the last tick's movement.
    previous: State,
    /// The commands that followed that movement. They count as commands of the next tick.
    late_commands: Vec<Command>,
}

impl TickRecorder {
    pub fn new(simulation: Simulation) -> Self {
        let shapes = simulation.level().shapes().iter().map(|it| (Rc::new(it.clone()), Rc::new(Solid::new(it))));
        Self { shapes: shapes.collect(), previous: simulation.state().clone(), late_commands: Vec::new(), simulation }
    }

    pub fn record_tick(&mut self, tick: &Tick) -> TickRecord {
        let early_count = tick.commands.iter().take_while(|&command| *command != Command::AfterMovement).count();
        let (early_commands, late_commands) = tick.commands.split_at(early_count);
        let start = self.apply_to_copy(early_commands);
        let mut moved = (!late_commands.is_empty()).then(|| self.simulation.clone());
        moved.iter_mut().for_each(|simulation| _ = simulation.step(&tick.inputs, early_commands));
        self.simulation.step(&tick.inputs, &tick.commands);

        let end = moved.as_ref().unwrap_or(&self.simulation);
        let is_placed = |id| {
            self.late_commands.iter().chain(early_commands).any(|command| {
                matches!(*command, Command::Switch(target, true) | Command::TeleportMover(target, _) if target == id)
            })
        };
        let flagged = end.state().characters().iter().filter(|character| character.is_overlapping());
        let record = TickRecord {
            tick: end.state().tick(),
            tick_rate: end.state().tick_rate(),
            characters: self.record_characters(start.state(), end),
            colliders: self.record_colliders([&start, end], is_placed),
            events: end.events().to_vec(),
            flagged_overlapping: flagged.map(Character::id).collect(),
        };
        (self.previous, self.late_commands) = (end.state().clone(), late_commands.to_vec());
        record
    }

    /// The world after `commands` but before any motion.
    fn apply_to_copy(&self, commands: &[Command]) -> Simulation {
        let mut copy = Simulation::from_state(self.simulation.level().clone(), self.simulation.state()).unwrap();
        // `apply` refuses what `step` refuses, and also the commands that take effect as motion during the tick.
        commands.iter().for_each(|command| _ = copy.apply(command));
        copy
    }

    fn record_characters(&self, start: &State, end: &Simulation) -> Vec<CharacterRecord> {
        let get_placement = |state: &State, id| {
            state.character(id).filter(|character| character.is_active())?;
            let Settings { body, push, .. } = state.settings_of(id)?;
            Some((state.capsule(id), body.mask, push.layers, push.collide_with_characters))
        };
        let (previous, states) = (&self.previous, [start, end.state()]);
        let record_character = |character: &Character| {
            let id = character.id();
            let report = end.report(id).unwrap();
            CharacterRecord {
                id,
                states: states.map(|state| *state.character(id).unwrap()),
                capsules: states.map(|state| state.capsule(id).unwrap().into()),
                settings: *start.settings_of(id).unwrap(),
                // A scene's setup counts as commands of its first tick.
                is_placed: previous.tick() == 0 || get_placement(previous, id) != get_placement(start, id),
                has_empty_report: report.contacts().is_empty() && report.counters() == Counters::default(),
            }
        };
        start.characters().iter().filter(|character| character.is_active()).map(record_character).collect()
    }

    fn record_colliders(
        &self,
        [start, end]: [&Simulation; 2],
        is_placed: impl Fn(ColliderId) -> bool,
    ) -> Vec<ColliderRecord> {
        let (level, worlds) = (start.level(), [start.world(), end.world()]);
        let in_level = level.colliders().iter().zip(0..).map(|(collider, id)| (ColliderId(id), collider.shape));
        let placed = start.state().placed().iter().map(|placed| (placed.id, placed.shape));
        let record_collider = |(id, shape): (ColliderId, ShapeId)| {
            let surface =
                *worlds[END].surface(id).filter(|surface| surface.is_solid() && worlds[END].is_enabled(id))?;
            let (shape, solid) = self.shapes[shape.0 as usize].clone();
            Some(ColliderRecord {
                id,
                shape,
                solid,
                poses: worlds.each_ref().map(|world| world.pose(id).unwrap()),
                surface,
                is_mover: level.movers().contains(&id),
                is_placed: is_placed(id),
            })
        };
        in_level.chain(placed).filter_map(record_collider).collect()
    }
}
