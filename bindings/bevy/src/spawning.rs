//! Derives the commands that make the simulation's characters match the entities.

use crate::character::Character;
use crate::simulation::ActiveSimulation;
use bevy_ecs::prelude::*;
use surefoot::{Command, ProfileId, Settings, Spawn, State};

/// The commands for the entities that have been added or removed since the last tick.
///
/// They depend on neither the order of `characters` nor on change detection, so peers and re-simulations agree.
pub(crate) fn collect_spawn_commands<'a>(
    active: &mut ActiveSimulation,
    characters: impl Iterator<Item = &'a Character>,
) -> Vec<Command> {
    let mut characters: Vec<_> = characters.collect();
    characters.sort_unstable_by_key(|character| character.id);
    let ids = characters.iter().map(|character| character.id);
    if ids.clone().eq(active.entity_ids.iter().copied()) {
        return Vec::new();
    }
    let previous_ids = std::mem::replace(&mut active.entity_ids, ids.collect());
    if let Some(pair) = active.entity_ids.windows(2).find(|pair| pair[0] == pair[1]) {
        log::error!("several entities have the character id {}", pair[0].0);
    }

    let state = active.simulation.state();
    let removed_ids = previous_ids
        .iter()
        .filter(|id| active.entity_ids.binary_search(id).is_err() && state.character(**id).is_some());
    let mut commands: Vec<_> = removed_ids.copied().map(Command::Despawn).collect();
    let mut profiles = state.settings().to_vec();
    for character in characters.iter().filter(|character| previous_ids.binary_search(&character.id).is_err()) {
        if let Err(error) = push_spawn(character, state, &mut profiles, &mut commands) {
            log::error!("cannot spawn character {}: {error}", character.id.0);
        }
    }
    commands
}

/// Does nothing if a command has already spawned the character.
fn push_spawn(
    character: &Character,
    state: &State,
    profiles: &mut Vec<Settings>,
    commands: &mut Vec<Command>,
) -> Result {
    if state.character(character.id).is_some() {
        return Ok(());
    }
    let mut spawn = Spawn::new(character.id, character.spawn_position.unwrap_or_default().try_into()?);
    if let Some(settings) = character.settings {
        settings.validate()?;
        let index = profiles.iter().position(|profile| *profile == settings);
        spawn.profile = ProfileId(index.unwrap_or(profiles.len()).try_into()?);
        if index.is_none() {
            profiles.push(settings);
            commands.push(Command::SetSettings(spawn.profile, settings.into()));
        }
    }
    commands.push(Command::Spawn(spawn));
    Ok(())
}
