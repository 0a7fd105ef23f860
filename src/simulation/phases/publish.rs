//! The serial end of a tick, in which a character may write to other characters and to shared lists.

use crate::simulation::event::Event;
use crate::simulation::slot::CharacterSlot;
use crate::simulation::state::State;
use crate::world::CharacterId;
use alloc::vec::Vec;

/// Applies what the character at `index` did to the rest of `state`, and appends its events to `events`.
#[inline(always)]
pub fn publish_results(state: &mut State, index: usize, slot: &mut CharacterSlot, events: &mut Vec<Event>) {
    if state.characters[index].depenetration_ticks > 0 {
        wake_contacts(state, slot);
    }
    // Every other effect comes with an event.
    if !slot.events.is_empty() {
        publish_events(state, index, slot, events);
    }
}

/// Makes the characters that block a separating cluster take part in the separation.
#[cold]
fn wake_contacts(state: &mut State, slot: &CharacterSlot) {
    let contacts = slot.scratch.result.report.contacts();
    contacts.iter().filter_map(|contact| contact.obstacle.character()).for_each(|id| wake(state, id));
}

fn wake(state: &mut State, id: CharacterId) {
    if let Ok(index) = state.search(id) {
        state.characters[index].mark_unchecked();
    }
}

#[inline(never)]
fn publish_events(state: &mut State, index: usize, slot: &mut CharacterSlot, events: &mut Vec<Event>) {
    let (id, tick) = (state.characters[index].id, state.tick);
    // A sleeping character does not notice that it is overlapped.
    if let Some(other) = slot.scratch.overlapped_character.take() {
        wake(state, other);
    }
    for sensor in slot.scratch.toggled_sensors.drain(..) {
        match state.in_sensors.binary_search(&(id, sensor)) {
            Ok(index) => _ = state.in_sensors.remove(index),
            Err(index) => state.in_sensors.insert(index, (id, sensor)),
        }
    }
    events.extend(slot.events.drain(..).map(|kind| Event { tick, character: Some(id), kind }));
}
