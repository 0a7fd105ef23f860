//! Finds an entry in the state's table of settings for each character that needs one.

use std::collections::BTreeSet;
use surefoot::{Character, Command, ProfileId, Settings, State};

/// The table as it will be after the commands of one tick.
pub struct ProfileTable<'a> {
    entries: Vec<Settings>,
    in_use: BTreeSet<ProfileId>,
    /// The entries that this type has appended in any tick. No other entry is overwritten.
    owned: &'a mut BTreeSet<ProfileId>,
}

impl<'a> ProfileTable<'a> {
    pub fn new(state: &State, owned: &'a mut BTreeSet<ProfileId>) -> Self {
        Self {
            entries: state.settings().to_vec(),
            in_use: state.characters().iter().map(Character::profile).collect(),
            owned,
        }
    }

    /// The entry that equals `settings`. If there is none, an unused one is replaced or a new one appended, by a command.
    pub fn find_or_insert(&mut self, settings: Settings, commands: &mut Vec<Command>) -> ProfileId {
        let to_id = |index: usize| ProfileId(index.try_into().unwrap_or(u16::MAX));
        let id = self.entries.iter().position(|entry| *entry == settings).map(to_id).unwrap_or_else(|| {
            let unused = self.owned.difference(&self.in_use).copied().find(|id| usize::from(id.0) < self.entries.len());
            let id = unused.unwrap_or(to_id(self.entries.len()));
            match self.entries.get_mut(usize::from(id.0)) {
                Some(entry) => *entry = settings,
                None => self.entries.push(settings),
            }
            self.owned.insert(id);
            commands.push(Command::SetSettings(id, settings.into()));
            id
        });
        self.in_use.insert(id);
        id
    }
}
