//! A small brawler: dashes, projectiles, health, knockouts, and players who come and go.

use serde::{Deserialize, Serialize};
use surefoot::math::{Direction, Pose, Scalar, Vec3};
use surefoot::rollback::{Game, Match, Tick};
use surefoot::{Action, Bot, CharacterId, Command, Filter, Input, Level, Obstacle, Shape, Simulation, Spawn};

pub const TICK_RATE: u32 = 60;
pub const FULL_HEALTH: u8 = 100;
pub const BOLT_DAMAGE: u8 = 25;

const BOLT_STEP: Scalar = Scalar::from_ratio(30, TICK_RATE as i64);
const KNOCKBACK: Scalar = Scalar::from_int(5);
const RELOAD_TICKS: u32 = TICK_RATE / 3;
const DASH_SPEED: Scalar = Scalar::from_int(14);
const DASH_RECOVERY_TICKS: u32 = TICK_RATE;
const CHEST: Vec3 = Vec3::new(Scalar::ZERO, Scalar::from_ratio(12, 10), Scalar::ZERO);

#[derive(Clone, Copy, Debug)]
pub struct Brawler;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    pub walk: Input,
    pub dash: bool,
    /// Shoots at the nearest opponent.
    pub fire: bool,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Brawl {
    /// One for each seat that has a player.
    pub fighters: Vec<Option<Fighter>>,
    pub bolts: Vec<Bolt>,
}

// By hand, so that saving a tick reuses both vectors.
impl Clone for Brawl {
    fn clone(&self) -> Self {
        Self { fighters: self.fighters.clone(), bolts: self.bolts.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.fighters.clone_from(&source.fighters);
        self.bolts.clone_from(&source.bolts);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    pub health: u8,
    can_dash_at: u32,
    can_fire_at: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    owner: CharacterId,
    position: Vec3,
    direction: Direction,
    expires_at: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    Joined(CharacterId),
    Left(CharacterId),
    Dashed(CharacterId),
    Hit { by: CharacterId, victim: CharacterId },
    KnockedOut { by: CharacterId, victim: CharacterId },
}

impl Game for Brawler {
    type Input = Controls;
    type State = Brawl;
    type Event = Moment;

    fn name(&self) -> &str {
        "brawler 1"
    }

    fn predict(previous: &Controls) -> Controls {
        Controls { dash: false, fire: false, ..*previous }
    }

    fn tick(&self, brawl: &mut Brawl, players: &[Option<Controls>], tick: &mut Tick<'_, Moment>) {
        brawl.fighters.resize(players.len(), None);
        for ((id, player), seat) in (0..).map(CharacterId).zip(players).zip(&mut brawl.fighters) {
            match (player, &mut *seat) {
                (Some(controls), Some(fighter)) => fight(id, fighter, controls, &mut brawl.bolts, tick),
                (Some(_), None) => {
                    *seat = Some(Fighter { health: FULL_HEALTH, can_dash_at: 0, can_fire_at: 0 });
                    tick.command(Command::Spawn(Spawn::new(id, corner(id))));
                    tick.emit(Moment::Joined(id));
                }
                (None, Some(_)) => {
                    *seat = None;
                    tick.command(Command::Despawn(id));
                    tick.emit(Moment::Left(id));
                }
                (None, None) => {}
            }
        }
        brawl.bolts.retain_mut(|bolt| fly(bolt, &mut brawl.fighters, tick));
    }
}

fn fight(
    id: CharacterId,
    fighter: &mut Fighter,
    controls: &Controls,
    bolts: &mut Vec<Bolt>,
    tick: &mut Tick<'_, Moment>,
) {
    let state = tick.simulation().state();
    let (now, Some(body)) = (state.tick(), state.character(id)) else { return };
    tick.steer(id, controls.walk);
    if controls.dash
        && now >= fighter.can_dash_at
        && let Some(heading) = (Vec3 { y: Scalar::ZERO, ..body.velocity() }).direction()
    {
        fighter.can_dash_at = now + DASH_RECOVERY_TICKS;
        tick.act(id, Action::Override { velocity: heading * DASH_SPEED, ticks: 10 });
        tick.emit(Moment::Dashed(id));
    }
    if controls.fire && now >= fighter.can_fire_at {
        let offsets =
            state.characters().iter().filter(|other| other.id() != id).map(|other| other.position() - body.position());
        if let Some(direction) = offsets.min_by_key(|offset| offset.length()).and_then(Vec3::direction) {
            fighter.can_fire_at = now + RELOAD_TICKS;
            bolts.push(Bolt { owner: id, position: body.position() + CHEST, direction, expires_at: now + TICK_RATE });
        }
    }
}

/// Moves a bolt on by one tick, and says whether it is still flying.
fn fly(bolt: &mut Bolt, fighters: &mut [Option<Fighter>], tick: &mut Tick<'_, Moment>) -> bool {
    let (simulation, by) = (tick.simulation(), bolt.owner);
    let filter = Filter { skip_characters: &[by], ..Filter::default() };
    let Ok(hit) = simulation.world().with_filter(filter).cast_ray(bolt.position, bolt.direction, BOLT_STEP) else {
        return false;
    };
    if let Some(Obstacle::Character(victim)) = hit.map(|hit| hit.obstacle)
        && let Some(Some(fighter)) = fighters.get_mut(victim.0 as usize)
    {
        fighter.health = fighter.health.saturating_sub(BOLT_DAMAGE);
        tick.act(victim, Action::Impulse(bolt.direction * KNOCKBACK));
        tick.emit(Moment::Hit { by, victim });
        if fighter.health == 0 {
            fighter.health = FULL_HEALTH;
            tick.act(victim, Action::Teleport(corner(victim)));
            tick.emit(Moment::KnockedOut { by, victim });
        }
    }
    bolt.position += bolt.direction * BOLT_STEP;
    hit.is_none() && simulation.state().tick() < bolt.expires_at
}

/// Where a seat's fighter comes in: on a grid, from a little above the floor.
fn corner(CharacterId(seat): CharacterId) -> Vec3 {
    let along = |index: u32| Scalar::from_int(2 * (index % 6) as i32 - 5);
    Vec3::new(along(seat), Scalar::from_ratio(1, 10), along(seat / 6))
}

/// A walled floor, 16 m across.
pub fn arena() -> Level {
    let boxes = [
        ((18, 2, 18), (0, -1, 0)),
        ((2, 20, 18), (9, 10, 0)),
        ((2, 20, 18), (-9, 10, 0)),
        ((18, 20, 2), (0, 10, 9)),
        ((18, 20, 2), (0, 10, -9)),
    ];
    let mut builder = Level::builder();
    for ((width, height, depth), (x, y, z)) in boxes {
        let shape = Shape::cuboid(Vec3::from_ints(width, height, depth)).expect("the box has a size");
        builder.add(shape, Pose::at(Vec3::from_ints(x, y, z))).expect("the box is within the world");
    }
    builder.build()
}

/// The arena with nobody in it yet.
pub fn empty_arena() -> Simulation {
    Simulation::new(arena(), TICK_RATE).expect("the tick rate is in range")
}

pub fn new_match() -> Match<Brawler> {
    Match::new(Brawler, Brawl::default(), empty_arena())
}

/// What a bot in a seat presses on a tick.
pub fn bot(seat: usize, tick: u32) -> Controls {
    let beat = tick + 7 * seat as u32;
    Controls { walk: Bot::new(seat as u64).input(tick, TICK_RATE), dash: beat % 90 == 45, fire: beat % 25 == 12 }
}
