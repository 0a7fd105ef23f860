//! Playing a scenario, with the checks that hold for all of them.

use crate::prelude::*;

pub const HERO: CharacterId = CharacterId(0);
pub const OTHER: CharacterId = CharacterId(1);

pub fn collider(index: u32) -> Obstacle {
    Obstacle::Collider(ColliderId(index))
}

/// Collects something from each of a character's events that matches a pattern.
macro_rules! events {
    ($run:expr, $id:expr, $pattern:pat => $value:expr) => {
        $run.events_of($id).filter_map(|kind| if let $pattern = kind { Some($value) } else { None }).collect::<Vec<_>>()
    };
}
pub(crate) use events;

#[track_caller]
pub fn assert_near(found: Scalar, expected: impl Into<f64>, tolerance: f64) {
    let expected = expected.into();
    assert!((found.to_f64() - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(found: Vec3, expected: Vec3, tolerance: f64) {
    assert!(found.distance(expected) <= n(tolerance), "{found} is not within {tolerance} of {expected}");
}

/// The only item of a list.
#[track_caller]
pub fn only<T: Copy + std::fmt::Debug>(items: Vec<T>) -> T {
    assert_eq!(items.len(), 1, "{items:?}");
    items[0]
}

pub struct Run {
    pub simulation: Simulation,
    /// The state after each tick.
    pub states: Vec<State>,
    pub events: Vec<Event>,
    inputs: Vec<(CharacterId, Input)>,
    commands: Vec<Command>,
    overlaps_end: u32,
}

impl Run {
    pub fn new(simulation: Simulation) -> Self {
        Self { simulation, states: vec![], events: vec![], inputs: vec![], commands: vec![], overlaps_end: 0 }
    }

    pub fn set_up(&mut self, command: Command) -> &mut Self {
        self.simulation.apply(&command).unwrap();
        self
    }

    /// Adds a character with the next id, and settings of its own.
    pub fn add(&mut self, position: Vec3, settings: Settings) -> CharacterId {
        let state = self.simulation.state();
        let (id, profile) = (CharacterId(state.characters().len() as u32), ProfileId(state.settings().len() as u16));
        self.set_up(Command::SetSettings(profile, Box::new(settings)));
        self.set_up(Command::Spawn(Spawn { profile, ..Spawn::new(id, position) }));
        id
    }

    pub fn hold(&mut self, input: Input) -> &mut Self {
        self.steer(HERO, input)
    }

    pub fn steer(&mut self, id: CharacterId, input: Input) -> &mut Self {
        self.inputs.push((id, input));
        self
    }

    pub fn act(&mut self, action: Action) -> &mut Self {
        self.order(Command::Act(HERO, action))
    }

    /// Queues a command for the next tick.
    pub fn order(&mut self, command: Command) -> &mut Self {
        self.commands.push(command);
        self
    }

    /// Lets characters be inside things for the next so many ticks.
    pub fn may_overlap_for(&mut self, ticks: u32) -> &mut Self {
        self.overlaps_end = self.tick() + ticks;
        self
    }

    #[track_caller]
    pub fn ticks(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.step();
        }
        self
    }

    /// Ticks at least once, until something holds of the hero.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Character) -> bool) -> &mut Self {
        for _ in 0..5000 {
            if holds(self.ticks(1).hero()) {
                return self;
            }
        }
        panic!("it never happened: {:?}", self.hero());
    }

    #[track_caller]
    fn step(&mut self) {
        let (inputs, commands) = (std::mem::take(&mut self.inputs), std::mem::take(&mut self.commands));
        let level = self.simulation.level().clone();
        let restored = State::from_snapshot(&self.simulation.state().to_snapshot(), &level).unwrap();
        let mut fresh = Simulation::from_state(level, &restored).unwrap();
        fresh.step(&inputs, &commands);
        self.events.extend(self.simulation.step(&inputs, &commands));

        let (state, tick) = (self.simulation.state(), self.tick());
        assert!(state == fresh.state(), "restored, tick {tick} differs: {:?}", state.differences(fresh.state()));
        assert_eq!(self.simulation.events(), fresh.events(), "restored, tick {tick} has other events");
        if tick > self.overlaps_end {
            for character in state.characters().iter().filter(|character| character.is_active()) {
                let (id, inside) = (character.id(), self.overlaps(character.id()));
                assert!(inside.is_empty(), "at tick {tick}, {id:?} at {} is in {inside:?}", character.position());
            }
        }
        self.states.push(state.clone());
    }

    /// What a character is inside, of the things that should block it.
    pub fn overlaps(&self, id: CharacterId) -> Vec<Hit> {
        let (state, world) = (self.simulation.state(), self.simulation.world());
        let settings = |id| state.settings_of(id).unwrap();
        let Settings { body, push, .. } = settings(id);
        let characters = push.collide_with_characters;
        let filter = Filter { mask: body.mask, characters, skip_characters: &[id], ..Filter::default() };
        let mut hits = world.with_filter(filter).overlaps(&state.capsule(id).unwrap()).unwrap();
        hits.retain(|hit| match hit.obstacle {
            Obstacle::Collider(id) => !world.surface(id).unwrap().one_way,
            Obstacle::Character(id) => {
                settings(id).push.collide_with_characters && settings(id).body.mask & push.layers != 0
            }
        });
        hits
    }

    pub fn tick(&self) -> u32 {
        self.simulation.state().tick()
    }

    pub fn character(&self, id: CharacterId) -> &Character {
        self.simulation.state().character(id).unwrap()
    }

    pub fn hero(&self) -> &Character {
        self.character(HERO)
    }

    pub fn position(&self) -> Vec3 {
        self.hero().position()
    }

    pub fn positions(&self) -> Vec<Vec3> {
        self.simulation.state().characters().iter().map(Character::position).collect()
    }

    pub fn report(&self) -> &Report {
        self.simulation.report(HERO).unwrap()
    }

    /// The hero after each tick.
    pub fn path(&self) -> impl Iterator<Item = &Character> {
        self.states.iter().filter_map(|state| state.character(HERO))
    }

    pub fn highest(&self) -> Scalar {
        self.path().map(|hero| hero.position().y).max().unwrap()
    }

    pub fn events_of(&self, id: CharacterId) -> impl Iterator<Item = EventKind> {
        self.events.iter().filter(move |event| event.character == Some(id)).map(|event| event.kind)
    }

    /// Each mode that the hero has entered, in order.
    pub fn list_modes(&self) -> Vec<Mode> {
        events!(self, HERO, EventKind::ModeChanged { mode, .. } => mode)
    }

    /// The hero's displacement in each tick after the first.
    pub fn list_displacements(&self) -> Vec<Vec3> {
        self.path().zip(self.path().skip(1)).map(|(before, after)| after.position() - before.position()).collect()
    }

    pub fn jumps(&self) -> usize {
        events!(self, HERO, EventKind::Jumped => ()).len()
    }

    /// Why each of the last tick's commands that was refused, was.
    pub fn refusals(&self) -> Vec<Refusal> {
        let reason =
            |event: &Event| if let EventKind::Refused { reason, .. } = event.kind { Some(reason) } else { None };
        self.simulation.events().iter().filter_map(reason).collect()
    }

    /// To a millimetre.
    #[track_caller]
    pub fn is_at(&mut self, expected: Vec3) -> &mut Self {
        assert_at(self.position(), expected, 0.001);
        self
    }

    /// To a millimetre a second.
    #[track_caller]
    pub fn has_velocity(&mut self, expected: Vec3) -> &mut Self {
        assert_at(self.hero().velocity(), expected, 0.001);
        self
    }

    #[track_caller]
    pub fn is(&mut self, footing: Footing) -> &mut Self {
        assert_eq!(self.hero().footing(), footing, "at {}", self.position());
        self
    }

    #[track_caller]
    pub fn never_left_the_ground(&mut self) -> &mut Self {
        let off = self.path().enumerate().find(|(_, hero)| !hero.is_grounded());
        assert_eq!(off.map(|(index, hero)| (index + 1, hero.position())), None, "off the ground at (tick, position)");
        self
    }

    /// Nobody's position changes by a bit for 60 more ticks.
    #[track_caller]
    pub fn rests(&mut self) -> &mut Self {
        let before = self.positions();
        for _ in 0..60 {
            assert_eq!(self.ticks(1).positions(), before);
        }
        self
    }
}
