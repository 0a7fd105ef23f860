//! Settings converted for the tick.

use super::character::Character;
use super::extras::{Table, find_entry};
use super::own_settings::OwnSettings;
use super::settings::{PushSettings, Settings};
use crate::character::BodyParameters;
use crate::movement::MotorParameters;
use crate::world::CharacterId;
use alloc::vec::Vec;

/// One value of [`Settings`], converted for a tick rate.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub body: BodyParameters,
    pub motor: MotorParameters,
    pub standing_height: i64,
    pub push: PushSettings,
}

impl Profile {
    fn new(settings: &Settings, tick_rate: u32) -> Self {
        Self {
            body: BodyParameters::new(&settings.body),
            motor: MotorParameters::new(&settings.motor, tick_rate),
            standing_height: settings.body.height.to_bits(),
            push: settings.push,
        }
    }
}

/// A profile for each entry of the state's table of settings, and for each character with settings of its own.
#[derive(Clone, Default)]
pub struct Profiles {
    shared: Vec<Profile>,
    own: Table<Profile>,
    /// Whether any profile collides with characters, is a prop's, or pushes characters.
    pub has_solid: bool,
    pub has_prop: bool,
    pub has_pusher: bool,
}

impl Profiles {
    pub fn rebuild(&mut self, shared: &[Settings], own: &[(CharacterId, OwnSettings)], tick_rate: u32) {
        self.shared.clear();
        self.shared.extend(shared.iter().map(|settings| Profile::new(settings, tick_rate)));
        self.own.clear();
        self.own.extend(own.iter().map(|(id, own)| (*id, Profile::new(&own.settings, tick_rate))));
        let has_any =
            |test: fn(&Profile) -> bool| self.shared.iter().chain(self.own.iter().map(|(_, own)| own)).any(test);
        (self.has_solid, self.has_prop, self.has_pusher) = (
            has_any(|profile| profile.push.collide_with_characters),
            has_any(|profile| profile.motor.is_prop()),
            has_any(|profile| profile.push.push_characters),
        );
    }

    #[inline(always)]
    pub fn get(&self, character: &Character) -> &Profile {
        match character.has_own_settings {
            true => self.get_own(character.id),
            false => &self.shared[usize::from(character.profile.0)],
        }
    }

    #[cold]
    fn get_own(&self, id: CharacterId) -> &Profile {
        find_entry(&self.own, id).expect("a valid state has an entry for each character with `has_own_settings`")
    }
}
