//! Commands for the next tick.

use crate::character::Character;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use surefoot::{Action, Command};

#[derive(Resource, Default)]
pub(crate) struct CommandQueue(pub Vec<Command>);

/// Queues commands for the next tick. They run in the order in which they were queued, so order the systems that use it.
#[derive(SystemParam)]
pub struct SurefootCommands<'w, 's> {
    queue: ResMut<'w, CommandQueue>,
    characters: Query<'w, 's, &'static Character>,
}

impl SurefootCommands<'_, '_> {
    /// Queues any command, such as one that moves a driven platform.
    pub fn issue(&mut self, command: Command) {
        self.queue.0.push(command);
    }

    /// Queues `action` for the character of `entity`.
    ///
    /// # Errors
    ///
    /// If `entity` has no [`Character`].
    pub fn act(&mut self, entity: Entity, action: Action) -> Result {
        let id = self.characters.get(entity)?.id;
        self.issue(Command::Act(id, action));
        Ok(())
    }
}
