//! A character's `input` list, in which each value holds until a later entry changes it.

use super::document::{Keys, Read, Table};
use super::error::Cause;
use crate::Input;
use crate::limits::{MAX_DISPLACEMENT, MAX_SPEED, check_length};
use crate::math::{Angle, Scalar, Vec3};
use alloc::vec::Vec;

/// The ways to say where to go. An entry that uses one ends whichever came before.
const WISHES: [Keys; 5] = [&["move"], &["velocity"], &["displacement"], &["root_motion"], &["forward", "right"]];
const OTHER_KEYS: Keys = &["tick", "yaw", "pitch", "jump", "crouch", "drop", "sprint"];

#[derive(Default)]
struct Held {
    /// Absent while the wish is `forward` and `right`, which follow the yaw.
    world: Option<Input>,
    forward: Scalar,
    right: Scalar,
    yaw: Angle,
    pitch: Angle,
    jump: bool,
    crouch: bool,
    drop: bool,
    sprint: bool,
}

impl Held {
    fn change(&mut self, entry: Table<'_>) -> Read<()> {
        if let Some(wish) = world_wish(entry)? {
            (self.world, self.forward, self.right) = (Some(wish), Scalar::ZERO, Scalar::ZERO);
        } else if entry.node("forward").or(entry.node("right")).is_some() {
            self.world = None;
            (self.forward, self.right) = (entry.get_or("forward", self.forward)?, entry.get_or("right", self.right)?);
        }
        self.yaw = entry.get_or("yaw", self.yaw)?;
        self.pitch = entry.get_or("pitch", self.pitch)?;
        self.sprint = entry.get_or("sprint", self.sprint)?;
        self.jump = entry.get_or("jump", self.jump)?;
        self.crouch = entry.get_or("crouch", self.crouch)?;
        self.drop = entry.get_or("drop", self.drop)?;
        Ok(())
    }

    fn input(&self) -> Input {
        let wish = self.world.unwrap_or_else(|| Input::local(self.forward, self.right, self.yaw));
        let aimed = wish.with_yaw(self.yaw).with_pitch(self.pitch);
        aimed.with_jump(self.jump).with_crouch(self.crouch).with_drop(self.drop).with_sprint(self.sprint)
    }
}

fn world_wish(entry: Table<'_>) -> Read<Option<Input>> {
    let within = |key, limit| match entry.get::<Vec3>(key)? {
        Some(vector) => check_length(key, vector, limit).map(|()| Some(vector)).map_err(|error| entry.mistake(error)),
        None => Ok(None),
    };
    let toward = entry.get("move")?.map(Input::toward);
    let velocity = within("velocity", MAX_SPEED)?.map(Input::velocity);
    let displacement = within("displacement", MAX_DISPLACEMENT)?.map(Input::displacement);
    let root_motion = within("root_motion", MAX_DISPLACEMENT)?.map(Input::root_motion);
    Ok(toward.or(velocity).or(displacement).or(root_motion))
}

/// The ticks on which the input changes, for a character that arrives on `first_tick` and faces `yaw`.
pub(super) fn read(character: Table<'_>, first_tick: u32, yaw: Angle) -> Read<Vec<(u32, Input)>> {
    let mut held = Held { world: Some(Input::default()), yaw, ..Held::default() };
    let (mut changes, mut previous) = (Vec::from([(first_tick, held.input())]), 0);
    for entry in character.tables("input")? {
        entry.allow(&[WISHES[0], WISHES[1], WISHES[2], WISHES[3], WISHES[4], OTHER_KEYS])?;
        entry.exclusive(&WISHES)?;
        let tick = entry.need("tick")?;
        if tick < previous {
            return Err(entry.mistake(Cause::InputOrder { tick, previous }));
        }
        previous = tick;
        held.change(entry)?;
        changes.pop_if(|(last, _)| *last >= tick);
        changes.push((tick.max(first_tick), held.input()));
    }
    Ok(changes)
}
