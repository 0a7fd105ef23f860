//! One tick.

use crate::character::{Character, CharacterInput};
use crate::commands::CommandQueue;
use crate::index::EntityIndex;
use crate::recording::Recording;
use crate::simulation::ActiveSimulation;
use crate::spawning::collect_spawn_commands;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use surefoot::{Event, Obstacle};

/// The schedule that simulates one tick. To step by hand, clear [`auto_step`](crate::SurefootPlugin::auto_step) and run it.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SurefootStep;

/// A jump, a landing or another event, for sounds and effects.
///
/// Under `SurefootGgrsPlugin` each is sent once, when it is first predicted. Rules that roll back must read
/// [`SurefootQuery::events`](crate::SurefootQuery::events) instead.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct MovementMessage {
    /// The entity of the character that it happened to, if there is one.
    pub entity: Option<Entity>,
    /// What happened.
    pub event: Event,
}

impl MovementMessage {
    pub(crate) fn new(event: Event, index: &EntityIndex) -> Self {
        Self { entity: event.character.and_then(|id| index.find(Obstacle::Character(id))), event }
    }
}

pub(crate) fn step_simulation(
    mut active: ResMut<ActiveSimulation>,
    mut queue: ResMut<CommandQueue>,
    mut recording: Option<ResMut<Recording>>,
    characters: Query<(&Character, &CharacterInput)>,
) {
    let active = &mut *active;
    if let Some(recording) = &mut recording {
        recording.begin_tick(active.simulation.state());
    }
    active.commands = collect_spawn_commands(active, characters.iter().map(|(character, _)| character));
    active.commands.append(&mut queue.0);
    let inputs: Vec<_> = characters.iter().map(|(character, input)| (character.id, input.0)).collect();
    active.events.clear();
    active.events.extend(active.simulation.step(&inputs, &active.commands));
    if let Some(recording) = &mut recording {
        recording.end_tick(active);
    }
}

/// Without rollback, every tick is final as soon as it has run.
pub(crate) fn publish_tick(
    active: Res<ActiveSimulation>,
    index: Res<EntityIndex>,
    recording: Option<ResMut<Recording>>,
    mut messages: MessageWriter<MovementMessage>,
) {
    messages.write_batch(active.events.iter().map(|&event| MovementMessage::new(event, &index)));
    if let Some(mut recording) = recording {
        recording.confirm(active.simulation.level(), active.tick());
    }
}
