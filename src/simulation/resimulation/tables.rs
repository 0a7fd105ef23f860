//! The sparse tables that the movement phases read and write.

use crate::level::ColliderId;
use crate::movement::Modifiers;
use crate::simulation::extras::{CharacterPush, Table};
use crate::simulation::state::State;
use crate::world::CharacterId;
use alloc::vec::Vec;
use core::mem::swap;

/// Each is in order of character id.
#[derive(Clone, Default)]
pub struct Tables {
    in_sensors: Table<ColliderId>,
    modifiers: Table<Modifiers>,
    pushes: Table<CharacterPush>,
}

/// Calls `visit` with each id whose entries differ between two tables.
pub fn visit_differences<T: PartialEq>(
    left: &[(CharacterId, T)],
    right: &[(CharacterId, T)],
    visit: &mut impl FnMut(CharacterId),
) {
    let (mut left, mut right) = (left.iter().peekable(), right.iter().peekable());
    loop {
        let id = match (left.peek(), right.peek()) {
            (None, None) => return,
            (Some(a), Some(b)) if a == b => {
                _ = (left.next(), right.next());
                continue;
            }
            (Some(a), Some(b)) => a.0.min(b.0),
            (Some(only), None) | (None, Some(only)) => only.0,
        };
        visit(id);
        while left.next_if(|entry| entry.0 == id).or_else(|| right.next_if(|entry| entry.0 == id)).is_some() {}
    }
}

/// Appends to `output` the `old` items that pass `is_kept`, and all of the `new` ones, in order of id. Both must be in
/// that order, and no id may be in both.
pub fn merge_by_id<T: Copy, K: Ord>(
    output: &mut Vec<T>,
    [old, new]: [&[T]; 2],
    get_id: impl Fn(&T) -> K,
    is_kept: impl Fn(K) -> bool,
) {
    let mut new = new.iter().peekable();
    for item in old.iter().filter(|item| is_kept(get_id(item))) {
        output.extend(core::iter::from_fn(|| new.next_if(|other| get_id(other) < get_id(item))));
        output.push(*item);
    }
    output.extend(new);
}

impl Tables {
    /// Copies the entries of `state` whose ids pass `is_included`.
    pub fn copy_from(&mut self, state: &State, is_included: impl Fn(CharacterId) -> bool) {
        fn copy<T: Copy>(
            output: &mut Table<T>,
            source: &[(CharacterId, T)],
            is_included: impl Fn(CharacterId) -> bool,
        ) {
            output.clear();
            output.extend(source.iter().filter(|entry| is_included(entry.0)));
        }
        copy(&mut self.in_sensors, &state.in_sensors, &is_included);
        copy(&mut self.modifiers, &state.extras.modifiers, &is_included);
        copy(&mut self.pushes, &state.extras.pushes, &is_included);
    }

    pub fn swap_with(&mut self, state: &mut State) {
        swap(&mut self.in_sensors, &mut state.in_sensors);
        swap(&mut self.modifiers, &mut state.extras.modifiers);
        swap(&mut self.pushes, &mut state.extras.pushes);
    }

    /// Calls `visit` with each id whose entries differ from those of `state`.
    pub fn visit_differences(&self, state: &State, visit: &mut impl FnMut(CharacterId)) {
        visit_differences(&self.in_sensors, &state.in_sensors, visit);
        visit_differences(&self.modifiers, &state.extras.modifiers, visit);
        visit_differences(&self.pushes, &state.extras.pushes, visit);
    }

    /// Replaces these tables with the entries of `old` that pass `is_kept`, and those of `new`.
    pub fn merge(&mut self, [old, new]: [&Self; 2], is_kept: impl Fn(CharacterId) -> bool) {
        fn merge<T: Copy>(
            output: &mut Table<T>,
            tables: [&[(CharacterId, T)]; 2],
            is_kept: impl Fn(CharacterId) -> bool,
        ) {
            output.clear();
            merge_by_id(output, tables, |entry| entry.0, is_kept);
        }
        merge(&mut self.in_sensors, [&old.in_sensors, &new.in_sensors], &is_kept);
        merge(&mut self.modifiers, [&old.modifiers, &new.modifiers], &is_kept);
        merge(&mut self.pushes, [&old.pushes, &new.pushes], &is_kept);
    }
}
