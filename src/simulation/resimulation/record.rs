//! The inputs and outputs of the movement phases in one tick.

use super::tables::Tables;
use crate::character::Report;
use crate::codec::Digest;
use crate::math::{Aabb, CoarseAabb};
use crate::movement::Input;
use crate::simulation::character::Character;
use crate::simulation::character_table::Revision;
use crate::simulation::event::Event;
use crate::simulation::extras::Table;
use crate::simulation::own_settings::OwnSettings;
use crate::simulation::state::State;
use crate::world::{CharacterId, MoverPose, Shared};
use alloc::borrow::ToOwned;
use alloc::vec::Vec;

#[derive(Clone, Default)]
pub struct Record {
    /// With `movers`, all that the characters share. `None` if nothing has been recorded.
    shared_key: Option<(u32, u32, [Digest; 2])>,
    movers: Vec<MoverPose>,
    pub own_settings: Option<Shared<Table<OwnSettings>>>,
    /// The tick, if it was found to have too many changed inputs for a record to help.
    pub futile_tick: Option<u32>,
    /// The characters before and after the phases. These two, `inputs`, `reports` and `bounds` share their indices.
    pub before: Vec<Character>,
    pub after: Vec<Character>,
    /// The revision that `before` equals apart from its inputs, and the one that `after` equals.
    pub before_revision: Option<Revision>,
    pub after_revision: Option<Revision>,
    /// The inputs in `before`, in a list that is quicker to compare.
    pub inputs: Vec<Input>,
    pub reports: Vec<Report>,
    /// The characters whose entry in `before` does not determine their tick, such as those with queued commands.
    pub excluded_ids: Vec<CharacterId>,
    /// A box around every reach that each character had. Characters whose bounds do not overlap had no effect on each
    /// other, unless one stood on the other.
    pub bounds: Vec<CoarseAabb>,
    pub tables_before: Tables,
    pub tables_after: Tables,
    /// In order of character id.
    pub events: Vec<Event>,
}

fn compute_shared_key(state: &State) -> (u32, u32, [Digest; 2]) {
    (state.tick, state.tick_rate, [*state.settings.digest(), *state.edits.digest()])
}

impl Record {
    /// Whether `state` differs from the recorded one in its characters at most.
    pub fn has_same_world(&self, state: &State) -> bool {
        self.shared_key == Some(compute_shared_key(state)) && self.movers == state.movers
    }

    /// Stores everything that the movement phases read from `state`, apart from the characters. `queued_ids` are
    /// those with queued commands.
    pub fn store_inputs(&mut self, state: &State, queued_ids: &[CharacterId]) {
        queued_ids.clone_into(&mut self.excluded_ids);
        (self.shared_key, self.futile_tick) = (Some(compute_shared_key(state)), None);
        self.before_revision = state.characters.revision_without_inputs();
        self.movers.clone_from(&state.movers);
        self.own_settings = Some(state.extras.own_settings.clone());
        self.tables_before.copy_from(state, |_| true);
    }

    /// Gives the record the ids of `characters`, by adding excluded entries and removing others. Appends the bounds of
    /// those that it removes to `removed_bounds`.
    pub fn align(&mut self, characters: &[Character], removed_bounds: &mut Vec<CoarseAabb>) {
        let mut index = 0;
        while index < characters.len().max(self.before.len()) {
            match (characters.get(index), self.before.get(index).map(Character::id)) {
                (Some(character), Some(id)) if character.id == id => index += 1,
                (Some(character), id) if id.is_none_or(|id| character.id < id) => {
                    self.before.insert(index, *character);
                    self.after.insert(index, *character);
                    self.reports.insert(index, Report::compact());
                    self.inputs.insert(index, character.input);
                    self.bounds.insert(index, CoarseAabb::new(&Aabb::EMPTY));
                    self.excluded_ids.push(character.id);
                    self.after_revision = None;
                }
                _ => {
                    _ = (self.before.remove(index), self.after.remove(index), self.reports.remove(index));
                    self.inputs.remove(index);
                    removed_bounds.push(self.bounds.remove(index));
                    self.after_revision = None;
                }
            }
        }
    }
}
