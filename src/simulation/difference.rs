//! Lists the fields in which two states differ.

use super::character::Character;
use super::extras::{CharacterExtras, find_entry};
use super::settings::Settings;
use super::state::State;
use crate::character::Body;
use crate::movement::Motor;
use crate::world::{CharacterId, Hitbox};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use serde::Serialize;

/// One field in which two states differ, with both values as text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// The character that has the field, if any.
    pub character: Option<CharacterId>,
    /// The field's name, such as `position` or `settings[0].max_speed`.
    pub field: String,
    /// The value in the first state.
    pub left: String,
    /// The value in the second state.
    pub right: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(character) = self.character {
            write!(formatter, "{character:?}, ")?;
        }
        write!(formatter, "{}: {} against {}", self.field, self.left, self.right)
    }
}

#[derive(Default)]
struct Differences {
    character: Option<CharacterId>,
    entries: Vec<Difference>,
}

impl Differences {
    fn add(&mut self, field: impl fmt::Display, left: String, right: String) {
        self.entries.push(Difference { character: self.character, field: format!("{field}"), left, right });
    }

    fn compare<T: PartialEq + Debug>(&mut self, field: impl fmt::Display, left: &T, right: &T) {
        if left != right {
            self.add(field, format!("{left:?}"), format!("{right:?}"));
        }
    }

    /// Calls `compare_values` for each key that is in both `maps`, and adds a difference for each that is in only one.
    fn compare_maps<K: Ord + Copy, V: Copy>(
        &mut self,
        format_name: impl Fn(K) -> String,
        maps: [BTreeMap<K, V>; 2],
        mut compare_values: impl FnMut(&mut Self, K, V, V),
    ) {
        let format_presence = |value: Option<&V>| String::from(if value.is_some() { "present" } else { "absent" });
        for &key in maps.iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
            match (maps[0].get(&key), maps[1].get(&key)) {
                (Some(&left), Some(&right)) => compare_values(self, key, left, right),
                (left, right) => self.add(format_name(key), format_presence(left), format_presence(right)),
            }
        }
    }
}

/// Compares each field of a struct under its own name. Omitting a field is a compile error.
macro_rules! compare_fields {
    ($output:ident, $left:expr, $right:expr, $Type:ident { $($field:ident),+ $(; $($rest:ident),+)? }) => {{
        let $Type { $($field,)+ $($($rest: _,)+)? } = $left;
        $($output.compare(stringify!($field), $field, &$right.$field);)+
    }};
}

fn compare_characters(output: &mut Differences, left: &Character, right: &Character) {
    compare_fields!(
        output,
        &left.body,
        right.body,
        Body {
            position,
            up,
            height,
            ground_state,
            ground_normal,
            ground_id,
            on_character,
            is_on_edge,
            flags,
            penetration
        }
    );
    compare_fields!(
        output,
        &left.motor,
        right.motor,
        Motor {
            velocity,
            frame_velocity,
            recent_rise,
            forward,
            gravity,
            ticks_off_ground,
            ticks_since_press,
            override_ticks,
            jump_held,
            jumping,
            air_jump_count,
            mode
        }
    );
    compare_fields!(output, left, right, Character {
        input, profile, has_own_settings, full_height, step_height_remaining, step_ticks, freeze_ticks, drop_ticks, crowd_penetration,
        depenetration_ticks, overlap_count, active, touching_character, at_edge, contact_normals; id, body, motor
    });
}

fn compare_hitboxes(output: &mut Differences, lists: [&[Hitbox]; 2]) {
    let maps = lists.map(|hitboxes| hitboxes.iter().map(|hitbox| (hitbox.tag, hitbox)).collect());
    output.compare_maps(
        |tag| format!("hitboxes[{tag}]"),
        maps,
        |output, tag, Hitbox { tag: _, shape, pose, attachment }, right| {
            output.compare(format_args!("hitboxes[{tag}].shape"), shape, &right.shape);
            output.compare(format_args!("hitboxes[{tag}].pose"), pose, &right.pose);
            output.compare(format_args!("hitboxes[{tag}].attachment"), attachment, &right.attachment);
        },
    );
}

fn compare_settings(output: &mut Differences, prefix: impl fmt::Display, left: &Settings, right: &Settings) {
    for name in Settings::NAMES {
        if let Some((left, right)) = left.get(name).zip(right.get(name)).filter(|(left, right)| left != right) {
            output.add(format_args!("{prefix}.{name}"), format!("{left}"), format!("{right}"));
        }
    }
}

/// Calls `compare` for each character that has an entry in either of `tables`.
fn compare_tables<T>(
    output: &mut Differences,
    tables: [&[(CharacterId, T)]; 2],
    compare: impl Fn(&mut Differences, [Option<&T>; 2]),
) {
    for id in tables.iter().copied().flatten().map(|&(id, _)| id).collect::<BTreeSet<_>>() {
        output.character = Some(id);
        compare(output, tables.map(|table| find_entry(table, id)));
    }
    output.character = None;
}

fn compare_extras(output: &mut Differences, [left, right]: [&CharacterExtras; 2]) {
    let CharacterExtras { modifiers, pushes, own_settings, hitboxes } = left;
    compare_tables(output, [&hitboxes.0, &right.hitboxes.0], |output, lists| {
        compare_hitboxes(output, lists.map(|list| list.map_or(&[][..], |list| list)));
    });
    compare_tables(output, [modifiers, &right.modifiers], |output, entries| {
        let [left, right] = entries.map(|entry| entry.copied().unwrap_or_default());
        output.compare("layered_moves", &Vec::from_iter(left.layered_moves()), &Vec::from_iter(right.layered_moves()));
        output.compare("tether", &left.tether(), &right.tether());
    });
    compare_tables(output, [pushes, &right.pushes], |output, [left, right]| output.compare("push", &left, &right));
    compare_tables(output, [own_settings, &right.own_settings], |output, [left, right]| {
        output.compare("own_settings", &left.map(|own| &own.keys), &right.map(|own| &own.keys));
        if let Some((left, right)) = left.zip(right) {
            compare_settings(output, "own_settings", &left.settings, &right.settings);
        }
    });
}

impl State {
    /// Every field in which this state differs from `other`. The list is empty only if they are equal.
    pub fn differences(&self, other: &Self) -> Vec<Difference> {
        let (mut output, states) = (Differences::default(), [self, other]);
        compare_fields!(output, self, other, State {
            level, tick_rate, tick; settings, edits, movers, in_sensors, characters, extras, movement_inputs, trusted
        });
        let settings = states.map(|state| state.settings.iter().enumerate().collect());
        output.compare_maps(
            |index| format!("settings[{index}]"),
            settings,
            |output, index, left, right| compare_settings(output, format_args!("settings[{index}]"), left, right),
        );
        output.compare("switched", &self.edits.list_switched(), &other.edits.list_switched());
        let placed = states.map(|state| state.placed().iter().map(|placed| (placed.id, placed)).collect());
        output.compare_maps(
            |id| format!("{id:?}"),
            placed,
            |output, id, left, right| output.compare(format_args!("{id:?}"), left, right),
        );
        let movers = states.map(|state| state.movers.iter().enumerate().collect());
        let format_name = |index| format!("movers[{index}]");
        output.compare_maps(format_name, movers, |output, index, left, right| {
            output.compare(format_name(index), left, right)
        });
        let characters =
            states.map(|state| state.characters.iter().map(|character| (character.id, character)).collect());
        output.compare_maps(
            |id| format!("{id:?}"),
            characters,
            |output, id, left, right| {
                output.character = Some(id);
                compare_characters(output, left, right);
                output.character = None;
            },
        );
        compare_extras(&mut output, [&self.extras, &other.extras]);
        output.compare("in_sensors", &self.in_sensors, &other.in_sensors);
        if output.entries.is_empty() && self != other {
            // Only a state that fails validation, with an unsorted list, reaches this branch.
            output.compare("hash", &self.hash(), &other.hash());
        }
        output.entries
    }
}
