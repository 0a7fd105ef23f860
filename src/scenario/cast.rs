//! Characters, bots and props.

use super::controller::{Controller, at_full_precision};
use super::document::{Keys, Kind, Node, Read, Table};
use super::error::Cause;
use super::inputs;
use super::script::Timeline;
use crate::limits::{MAX_CHARACTERS, MAX_SPEED, WORLD_EXTENT, check, check_each, check_length};
use crate::math::{Angle, Direction, Rotation, Scalar, Vec3};
use crate::{Action, Bot, CharacterId, Command, ProfileId, Settings, Simulation, Spawn, SpawnPoint, codec};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::vec::Vec;
use core::iter;

/// Which table of a scenario a [`Member`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `[[character]]`.
    Character,
    /// `[[bots]]`.
    Bot,
    /// `[[prop]]`.
    Prop,
}

/// One character, bot or prop of a scenario.
#[derive(Clone, Debug)]
pub struct Member {
    /// What the scenario calls it. It may be empty.
    pub name: String,
    /// What it is.
    pub role: Role,
    /// How it starts. Its profile is in the scenario's starting state, even if it arrives later.
    pub spawn: Spawn,
    /// The velocity, in m/s, of the frame that it starts in. Zero unless the scenario gives one.
    pub frame_velocity: Vec3,
}

impl Member {
    /// The commands that spawn this member with the id `id`.
    pub(super) fn make_spawn_commands(&self, id: CharacterId) -> impl Iterator<Item = Command> + use<> {
        let set_frame = Command::Act(id, Action::SetFrameVelocity(self.frame_velocity));
        iter::once(Command::Spawn(Spawn { id, ..self.spawn }))
            .chain((self.frame_velocity != Vec3::ZERO).then_some(set_frame))
    }
}

const COMMON_KEYS: Keys = &["position", "spawn_point", "velocity", "frame_velocity", "spawn_tick", "controller"];
const PROPS: &[Kind<bool>] = &[("ball", &[], false), ("barrel", &["height"], true)];

/// The members read so far, and the simulation that they are being put into.
pub(super) struct Cast {
    pub simulation: Simulation,
    pub members: Vec<Member>,
    pub timeline: Timeline,
    profiles: BTreeMap<Vec<u8>, ProfileId>,
    names: BTreeSet<String>,
}

impl Cast {
    pub fn new(simulation: Simulation) -> Self {
        let profiles = BTreeMap::from([(codec::encode(&Settings::default()), ProfileId(0))]);
        Self { simulation, members: Vec::new(), timeline: Timeline::default(), profiles, names: BTreeSet::new() }
    }

    /// Reads every member. `shared` is the top-level `controller` table.
    pub fn read(&mut self, root: Table<'_>, shared: Controller) -> Read<()> {
        root.tables("character")?.into_iter().try_for_each(|table| self.read_character(table, shared))?;
        root.tables("bots")?.into_iter().try_for_each(|table| self.read_bots(table, shared))?;
        root.tables("prop")?.into_iter().try_for_each(|table| self.read_prop(table, shared))
    }

    fn get_tick_rate(&self) -> u32 {
        self.simulation.state().tick_rate()
    }

    /// The entry of the state's table that has these settings, which is added if it is new.
    pub fn profile(&mut self, settings: Settings, table: Table<'_>) -> Read<ProfileId> {
        let key = codec::encode(&settings);
        if let Some(&id) = self.profiles.get(&key) {
            return Ok(id);
        }
        let id = ProfileId(self.profiles.len().try_into().map_err(|_| table.mistake(Cause::TooManyProfiles))?);
        self.simulation.apply(&Command::SetSettings(id, Box::new(settings))).map_err(|error| table.mistake(error))?;
        self.profiles.insert(key, id);
        Ok(id)
    }

    fn read_character(&mut self, table: Table<'_>, shared: Controller) -> Read<()> {
        table.allow(&[COMMON_KEYS, &["name", "input", "bot"]])?;
        table.exclusive(&[&["input"], &["bot"]])?;
        let (position, yaw) = self.start(table)?;
        let id = self.add(table, Role::Character, position, shared.overridden_in(table, self.get_tick_rate())?)?;
        if let Some(seed) = table.get("bot")? {
            self.timeline.bots.push((id, Bot::new(seed)));
        } else {
            let changes = inputs::read(table, table.get_or("spawn_tick", 0)?, yaw)?;
            self.timeline.inputs.extend(changes.into_iter().map(|(tick, input)| (tick, (id, input))));
        }
        Ok(())
    }

    fn read_bots(&mut self, table: Table<'_>, shared: Controller) -> Read<()> {
        table.allow(&[COMMON_KEYS, &["count", "seed", "spacing"]])?;
        let controller = shared.overridden_in(table, self.get_tick_rate())?;
        let count = table.need::<Node<'_>>("count")?.whole(0..=MAX_CHARACTERS as u64)? as usize;
        let seed: u64 = table.get_or("seed", 0)?;
        for position in self.spread(table, count, controller)? {
            let id = self.add(table, Role::Bot, position, controller)?;
            self.timeline.bots.push((id, Bot::new(seed.rotate_left(32) ^ u64::from(id.0))));
        }
        Ok(())
    }

    fn read_prop(&mut self, table: Table<'_>, shared: Controller) -> Read<()> {
        let upright = *table.kind("shape", PROPS, &[COMMON_KEYS, &["name", "radius", "mass", "friction"]])?;
        let (radius, mass) = (table.need("radius")?, table.get_or("mass", Scalar::from_int(10))?);
        let friction = table.get_or("friction", Scalar::from_ratio(1, 2))?;
        let settings = match upright {
            true => Settings::barrel(radius, table.need("height")?, mass, friction),
            false => Settings::ball(radius, mass, friction),
        };
        settings.validate().map_err(|error| table.mistake(error))?;
        let (position, _) = self.start(table)?;
        self.add(
            table,
            Role::Prop,
            position,
            shared.derive_for_prop(settings).overridden_in(table, self.get_tick_rate())?,
        )
        .map(drop)
    }

    /// Where a table says to start, and which way to face.
    fn start(&self, table: Table<'_>) -> Read<(Vec3, Angle)> {
        table.exclusive(&[&["position"], &["spawn_point"]])?;
        let Some(node) = table.node("spawn_point") else { return Ok((table.need("position")?, Angle::ZERO)) };
        let points = self.simulation.level().spawn_points();
        let SpawnPoint { position, yaw, .. } =
            points[node.index_among("spawn point", points.iter().map(|point| point.name.as_str()))?];
        Ok((position, yaw))
    }

    /// Places for `count` bots: a square grid round the table's start, or with none, the level's spawn points in turn.
    fn spread(&self, table: Table<'_>, count: usize, controller: Controller) -> Read<Vec<Vec3>> {
        let points = self.simulation.level().spawn_points();
        if !points.is_empty() && table.node("position").or(table.node("spawn_point")).is_none() {
            table.allow(&[COMMON_KEYS, &["count", "seed"]])?;
            return Ok(points.iter().map(|point| point.position).cycle().take(count).collect());
        }
        let (centre, _) = self.start(table)?;
        let spacing = table.get_or("spacing", controller.settings.body.radius * 4)?;
        check("spacing", spacing, Scalar::ZERO, WORLD_EXTENT).map_err(|error| table.mistake(error))?;
        let turn = Rotation::from_arc(Direction::Y, controller.compute_up(centre).unwrap_or(Direction::Y));
        let columns = count.saturating_sub(1).isqrt() + 1;
        let along = |index: usize, length: usize| spacing * (2 * index as i32 + 1 - length as i32) / 2;
        let place = |index| {
            let (x, z) = (along(index % columns, columns), along(index / columns, count.div_ceil(columns)));
            centre + turn * Vec3::new(x, Scalar::ZERO, z)
        };
        Ok((0..count).map(place).collect())
    }

    fn add(&mut self, table: Table<'_>, role: Role, position: Vec3, controller: Controller) -> Read<CharacterId> {
        if self.members.len() == MAX_CHARACTERS {
            return Err(table.mistake(Cause::TooManyCharacters));
        }
        let (id, name) = (CharacterId(self.members.len() as u32), table.get_or("name", "")?);
        if !name.is_empty() && !self.names.insert(name.into()) {
            return Err(table.mistake(Cause::RepeatedName { what: "character", name: name.into() }));
        }
        let spawn = Spawn {
            velocity: table.get_or("velocity", Vec3::ZERO)?,
            up: controller.compute_up(position).map_or(Vec3::ZERO, at_full_precision),
            profile: self.profile(controller.settings, table)?,
            ..Spawn::new(id, position)
        };
        let member =
            Member { name: name.into(), role, spawn, frame_velocity: table.get_or("frame_velocity", Vec3::ZERO)? };
        check_each("position", position, WORLD_EXTENT)
            .and(check_length("velocity", spawn.velocity, MAX_SPEED))
            .and(check_length("frame_velocity", member.frame_velocity, MAX_SPEED))
            .map_err(|error| table.mistake(error))?;
        let spawn_tick = table.get_or("spawn_tick", 0)?;
        for command in member.make_spawn_commands(id) {
            match spawn_tick {
                0 => self.simulation.apply(&command).map_err(|error| table.mistake(error))?,
                tick => self.timeline.commands.push((tick, command)),
            }
        }
        self.members.push(member);
        Ok(id)
    }
}
