//! Executes commands and applies inputs.

use super::executor::{CommandExecutor, CommandIndex, normalize};
use super::setting_commands::{set_settings, store_own_settings};
use crate::character::Body;
use crate::limits::{MAX_CHARACTERS, MAX_SPEED, WORLD_EXTENT, check_each, check_length};
use crate::math::Velocity;
use crate::movement::Input;
use crate::simulation::character::Character;
use crate::simulation::command::{Command, Spawn};
use crate::simulation::event::{Event, EventKind};
use crate::simulation::refusal::Refusal;
use crate::simulation::slot::CharacterSlot;
use crate::simulation::state::{State, sensors_of};
use crate::world::CharacterId;

fn get_target(command: &Command) -> Option<CharacterId> {
    match *command {
        Command::Spawn(Spawn { id, .. }) | Command::Despawn(id) | Command::Act(id, _) => Some(id),
        _ => None,
    }
}

impl CommandExecutor<'_> {
    /// Executes `commands` in order, raising an event for each refusal, and then applies `inputs`.
    #[inline]
    pub fn execute_tick(&mut self, inputs: &[(CharacterId, Input)], commands: &[Command]) {
        for (command, index) in commands.iter().zip(0..) {
            if let Err(reason) = self.execute(command, Some(index)) {
                self.raise_refusal(command, index, reason);
            }
        }
        for &(id, input) in inputs {
            if let Ok(index) = self.state.search(id) {
                self.state.characters.set_input(index, input);
            }
        }
        while let Some(id) = self.stopped_ids.pop() {
            if let Ok(index) = self.state.search(id) {
                self.state.characters[index].input.stop();
            }
        }
    }

    /// Executes the tick's `commands` from `first_index` on, after the characters have moved.
    pub fn execute_late(&mut self, commands: &[Command], first_index: usize) {
        let State { characters, movement_inputs, .. } = &mut *self.state;
        movement_inputs.extend(characters.iter().map(|character| (character.id, character.input)));
        for (command, index) in commands.iter().zip(0..).skip(first_index) {
            if let Err(reason) = self.execute(command, None) {
                self.raise_refusal(command, index, reason);
            }
        }
    }

    fn raise_refusal(&mut self, command: &Command, index: u32, reason: Refusal) {
        let kind = EventKind::Refused { command: index, reason };
        self.events.push(Event { tick: self.state.tick, character: get_target(command), kind });
    }

    /// A refused command changes nothing.
    pub fn execute(&mut self, command: &Command, command_index: CommandIndex) -> Result<(), Refusal> {
        match *command {
            Command::Spawn(spawn) => self.spawn(&spawn),
            Command::Despawn(id) => self.despawn(id),
            Command::Act(id, action) => {
                let index = self.find_index(id)?;
                let previous_mode = self.state.characters[index].mode();
                self.act(index, action, command_index).map(|()| self.raise_mode_change(index, previous_mode))
            }
            Command::SetSettings(id, ref settings) => set_settings(self.state, id, settings),
            Command::SetMoverPose(id, pose) => {
                command_index.ok_or(Refusal::NeedsTick).and_then(|_| self.drive_mover(id, pose))
            }
            Command::Switch(id, is_enabled) => self.switch(id, is_enabled, command_index),
            Command::Place(placed) => self.place(placed),
            Command::MovePlaced(id, pose) => self.move_placed(id, pose),
            Command::Remove(id) => self.remove(id),
            Command::TeleportMover(id, pose) => self.teleport_mover(id, pose),
            Command::AfterMovement => Ok(()),
        }
    }

    fn find_index(&self, id: CharacterId) -> Result<usize, Refusal> {
        self.state.search(id).map_err(|_| Refusal::UnknownCharacter(id))
    }

    fn spawn(&mut self, spawn: &Spawn) -> Result<(), Refusal> {
        let index = self.state.search(spawn.id).err().ok_or(Refusal::IdInUse)?;
        let settings = self.state.profile(spawn.profile).ok_or(Refusal::UnknownProfile(spawn.profile))?;
        check_each("position", spawn.position, WORLD_EXTENT)?;
        check_length("velocity", spawn.velocity, MAX_SPEED)?;
        let body = Body::new(spawn.position, normalize(spawn.up)?, &settings.body);
        if self.state.characters.len() == MAX_CHARACTERS {
            return Err(Refusal::Full);
        }
        let mut character = Character::new(spawn.id, spawn.profile, body);
        character.motor.velocity = Velocity::clamped(spawn.velocity.into());
        self.state.characters.insert(index, character);
        self.slots.insert(index, CharacterSlot::new(self.fast_paths));
        Ok(())
    }

    fn despawn(&mut self, id: CharacterId) -> Result<(), Refusal> {
        let index = self.find_index(id)?;
        store_own_settings(self.state, index, None);
        self.state.extras.clear_motion(id);
        self.state.characters.remove(index);
        self.state.extras.hitboxes.remove_all(id);
        let queued = self.slots.remove(index).commands;
        self.events.extend(queued.into_refusals(self.state.tick, id));
        let tick = self.state.tick;
        let make_event = |&(_, sensor): &_| Event { tick, character: Some(id), kind: EventKind::Left { sensor } };
        self.events.extend(sensors_of(&self.state.in_sensors, id).iter().map(make_event));
        self.state.in_sensors.retain(|&(character, _)| character != id);
        Ok(())
    }
}
