//! The `controller` table: settings and the up direction.

use super::document::{Keys, Node, Read, Table};
use super::error::Cause;
use crate::math::{Direction, Vec3};
use crate::schema::Choice;
use crate::{MotorSettings, Preset, SettingValue, Settings, UpMode};
use toml::de::DeValue;

/// The settings that the `up` key is a shorthand for.
const UP_SETTINGS: Keys =
    &["up_mode", "up_centre_x", "up_centre_y", "up_centre_z", "up_axis_x", "up_axis_y", "up_axis_z"];

/// `direction` as a vector 1,024 m long, which preserves all of its bits.
pub(super) fn at_full_precision(direction: Direction) -> Vec3 {
    Vec3::from_bits(direction.to_bits().map(i64::from))
}

/// The values of a `controller` table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Controller {
    pub settings: Settings,
    /// The initial up direction if `up_mode` is fixed.
    fixed_up: Direction,
}

impl Default for Controller {
    fn default() -> Self {
        Self { settings: Settings::default(), fixed_up: Direction::Y }
    }
}

impl Controller {
    /// A copy with the changes in the `controller` table of `owner`, if it has one. A `preset` applies first.
    pub fn overridden_in(mut self, owner: Table<'_>, tick_rate: u32) -> Read<Self> {
        let Some(table) = owner.get::<Table<'_>>("controller")? else { return Ok(self) };
        table.allow(&[Settings::NAMES, &["up", "preset"]])?;
        table.exclusive(&[&["up"], UP_SETTINGS])?;
        if let Some(node) = table.node("preset") {
            node.read::<&str>()?;
            let preset = Preset::VARIANTS[node.index_among("preset", Preset::NAMES.iter().copied())?];
            self = self.with_settings(preset.settings(tick_rate));
        }
        self.settings = changed(self.settings, table)?;
        table.node("up").map_or(Ok(()), |node| self.read_up(node))?;
        Ok(self)
    }

    /// A controller for a prop: `settings`, with the gravity and the up direction of `self`.
    pub fn derive_for_prop(self, mut settings: Settings) -> Self {
        settings.motor.gravity = self.settings.motor.gravity;
        self.with_settings(settings)
    }

    /// A controller with `settings`, and the up direction of `self`.
    fn with_settings(self, mut settings: Settings) -> Self {
        let motor = &self.settings.motor;
        set_up(&mut settings.motor, motor.up_mode, motor.up_centre(), motor.up_axis());
        Self { settings, ..self }
    }

    /// The initial up direction of a character at `position`, or `None` at the centre that up follows.
    pub fn compute_up(&self, position: Vec3) -> Option<Direction> {
        match self.settings.motor.up_mode {
            UpMode::Fixed => Some(self.fixed_up),
            _ => self.settings.motor.compute_up(position),
        }
    }

    /// Reads the `up` key: a direction, or a table with a centre and an optional axis.
    fn read_up(&mut self, node: Node<'_>) -> Read<()> {
        if !node.value().is_table() {
            self.fixed_up = node.read()?;
            set_up(&mut self.settings.motor, UpMode::Fixed, Vec3::ZERO, Vec3::ZERO);
            return Ok(());
        }
        let table: Table<'_> = node.read()?;
        table.allow(&[&["away_from", "towards", "axis"]])?;
        table.exclusive(&[&["away_from"], &["towards"]])?;
        let (mode, centre_key) = match table.node("towards") {
            Some(_) => (UpMode::TowardsCentre, "towards"),
            None => (UpMode::AwayFromCentre, "away_from"),
        };
        let axis = table.get("axis")?.map_or(Vec3::ZERO, at_full_precision);
        set_up(&mut self.settings.motor, mode, table.need(centre_key)?, axis);
        self.settings.validate().map_err(|error| node.mistake(error))
    }
}

fn set_up(motor: &mut MotorSettings, mode: UpMode, centre: Vec3, axis: Vec3) {
    motor.up_mode = mode;
    (motor.up_centre_x, motor.up_centre_y, motor.up_centre_z) = (centre.x, centre.y, centre.z);
    (motor.up_axis_x, motor.up_axis_y, motor.up_axis_z) = (axis.x, axis.y, axis.z);
}

/// `settings`, with those that `table` names replaced.
pub(super) fn changed(mut settings: Settings, table: Table<'_>) -> Read<Settings> {
    for node in table.nodes().filter(|node| Settings::NAMES.contains(&node.key)) {
        let value = match node.value() {
            DeValue::Boolean(flag) => SettingValue::Flag(*flag),
            DeValue::String(word) => SettingValue::Word(word),
            _ => SettingValue::Number(node.read()?),
        };
        settings.set(node.key, value).map_err(|error| node.mistake(error))?;
    }
    settings.validate().map_err(|error| table.mistake(Cause::from(error)))?;
    Ok(settings)
}
