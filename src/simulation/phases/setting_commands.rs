//! The commands that change settings. A character's own changes stay on top of its profile, so a command is refused if
//! it would make the combination invalid.

use crate::math::Scalar;
use crate::simulation::character::Character;
use crate::simulation::extras::{find_entry, set_entry};
use crate::simulation::own_settings::OwnSettings;
use crate::simulation::refusal::Refusal;
use crate::simulation::setting_key::SettingKey;
use crate::simulation::settings::{ProfileId, Settings};
use crate::simulation::state::State;
use alloc::vec::Vec;
use core::cmp::Ordering;

fn get_profile(state: &State, id: ProfileId) -> Result<&Settings, Refusal> {
    state.profile(id).ok_or(Refusal::UnknownProfile(id))
}

fn find_own_settings(state: &State, index: usize) -> Option<&OwnSettings> {
    find_entry(&state.extras.own_settings, state.characters[index].id)
}

/// Replaces the own settings of the character at `index`. With no changed key, it follows its profile again.
pub fn store_own_settings(state: &mut State, index: usize, own: Option<OwnSettings>) {
    let own = own.filter(|own| !own.keys.is_empty());
    if find_own_settings(state, index) != own.as_ref() {
        let character = &mut state.characters[index];
        character.has_own_settings = own.is_some();
        character.mark_unchecked();
        set_entry(state.extras.own_settings.edit(), character.id, own);
    }
}

pub fn set_setting(state: &mut State, index: usize, key: SettingKey, value: Option<Scalar>) -> Result<(), Refusal> {
    let unchanged = OwnSettings::new(get_profile(state, state.characters[index].profile)?);
    let own = find_own_settings(state, index).unwrap_or(&unchanged).with_value(key, value)?;
    store_own_settings(state, index, Some(own));
    Ok(())
}

pub fn reset_setting(state: &mut State, index: usize, key: Option<SettingKey>) -> Result<(), Refusal> {
    let profile = get_profile(state, state.characters[index].profile)?;
    let is_kept = |other| key.is_some_and(|key| key != other);
    let own = find_own_settings(state, index).map(|own| own.rebase(profile, is_kept)).transpose()?;
    store_own_settings(state, index, own);
    Ok(())
}

pub fn set_profile(state: &mut State, index: usize, id: ProfileId) -> Result<(), Refusal> {
    let profile = get_profile(state, id)?;
    let own = find_own_settings(state, index).map(|own| own.rebase(profile, |_| true)).transpose()?;
    store_own_settings(state, index, own);
    state.characters[index].profile = id;
    state.characters[index].mark_unchecked();
    Ok(())
}

pub fn set_settings(state: &mut State, id: ProfileId, settings: &Settings) -> Result<(), Refusal> {
    settings.validate()?;
    let mut rebased = Vec::new();
    for (character_id, own) in state.extras.own_settings.iter() {
        if let Some(index) = state.search(*character_id).ok().filter(|&index| state.characters[index].profile == id) {
            rebased.push((index, own.rebase(settings, |_| true)?));
        }
    }
    match usize::from(id.0).cmp(&state.settings.len()) {
        Ordering::Less => state.settings.edit()[usize::from(id.0)] = *settings,
        Ordering::Equal => state.settings.edit().push(*settings),
        Ordering::Greater => return Err(Refusal::UnknownProfile(id)),
    }
    rebased.into_iter().for_each(|(index, own)| store_own_settings(state, index, Some(own)));
    state.characters.iter_mut().filter(|character| character.profile == id).for_each(Character::mark_unchecked);
    Ok(())
}
