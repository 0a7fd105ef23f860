//! The settings of a character that differs from its profile.

use super::refusal::Refusal;
use super::setting_key::SettingKey;
use super::settings::Settings;
use crate::declare::Choice;
use crate::math::Scalar;
use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnSettings {
    /// The settings that the character has changed, sorted. The others follow its profile.
    pub keys: Vec<SettingKey>,
    pub settings: Settings,
}

impl OwnSettings {
    pub fn new(profile: &Settings) -> Self {
        Self { keys: Vec::new(), settings: *profile }
    }

    /// A copy in which the setting `key` has the value that `number` stands for.
    pub fn with_value(&self, key: SettingKey, number: Option<Scalar>) -> Result<Self, Refusal> {
        let mut changed = self.clone();
        let value = key.decode_value(number).ok_or(Refusal::InvalidValue)?;
        changed.settings.set(key.name(), value).map_err(|_| Refusal::InvalidValue)?;
        changed.settings.validate()?;
        if let Err(index) = changed.keys.binary_search(&key) {
            changed.keys.insert(index, key);
        }
        Ok(changed)
    }

    /// The changes whose keys pass `is_kept`, applied to `profile`.
    pub fn rebase(&self, profile: &Settings, is_kept: impl Fn(SettingKey) -> bool) -> Result<Self, Refusal> {
        let mut rebased = Self::new(profile);
        for key in self.keys.iter().copied().filter(|&key| is_kept(key)) {
            let value = self.settings.get(key.name()).ok_or(Refusal::InvalidValue)?;
            rebased.settings.set(key.name(), value).map_err(|_| Refusal::InvalidValue)?;
            rebased.keys.push(key);
        }
        rebased.settings.validate()?;
        Ok(rebased)
    }
}
