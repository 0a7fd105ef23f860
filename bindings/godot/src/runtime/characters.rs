//! Keeps character nodes and the simulation's characters consistent.

use super::profiles::ProfileTable;
use crate::convert::{ToFixed, ToFloat};
use crate::error::{ScriptResult, log_error};
use crate::input::SurefootInput;
use crate::settings::SurefootSettings;
use godot::prelude::*;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use surefoot::math::{Scalar, Vec3};
use surefoot::{Action, CharacterId, Command, Input, ProfileId, Smoother, Spawn, State};

/// The first id that is assigned automatically. Every seat's index is below it.
const FIRST_AUTOMATIC_ID: u32 = 1 << 16;

pub type SharedLink = Rc<RefCell<CharacterLink>>;

/// The part of a character node that its world reads. It is shared, so that the world never binds the node.
pub struct CharacterLink {
    pub input: Gd<SurefootInput>,
    pub settings: Option<Gd<SurefootSettings>>,
    pub follows_facing: bool,
    /// A velocity that a script has assigned since the last step.
    pub assigned_velocity: Option<Vec3>,
    /// How far a camera should be from the node, to smooth steps.
    pub camera_offset: Vector3,
}

impl Default for CharacterLink {
    fn default() -> Self {
        let input = SurefootInput::new_gd();
        Self { input, settings: None, follows_facing: false, assigned_velocity: None, camera_offset: Vector3::ZERO }
    }
}

struct Entry {
    node: Gd<Node3D>,
    link: SharedLink,
    needs_spawn: bool,
    /// The identity and the revision of the settings that the character has been given.
    settings_version: Option<(InstanceId, u64)>,
    smoother: Smoother,
    /// The local position that the world last gave the node. Any other was assigned by a script.
    written_position: Option<Vector3>,
}

impl Entry {
    fn is_moved_by_script(&self) -> bool {
        self.written_position.is_some_and(|written| self.node.get_position() != written)
    }

    /// Appends the commands for whatever scripts have changed on the node.
    fn collect_commands(
        &mut self,
        id: CharacterId,
        state: &State,
        find_profile: &mut dyn FnMut(&SurefootSettings, &mut Vec<Command>) -> ScriptResult<ProfileId>,
        commands: &mut Vec<Command>,
    ) -> ScriptResult {
        let mut link = self.link.borrow_mut();
        let version = link.settings.as_ref().map(|settings| (settings.instance_id(), settings.bind().revision));
        let has_new_settings = std::mem::replace(&mut self.settings_version, version) != version;
        let needs_spawn = std::mem::take(&mut self.needs_spawn) && state.character(id).is_none();
        if needs_spawn || has_new_settings {
            let profile =
                link.settings.as_ref().map_or(Ok(ProfileId(0)), |settings| find_profile(&settings.bind(), commands))?;
            commands.push(match needs_spawn {
                true => {
                    Command::Spawn(Spawn { profile, ..Spawn::new(id, self.node.get_global_position().to_fixed()?) })
                }
                false => Command::Act(id, Action::SetProfile(profile)),
            });
        }
        if self.is_moved_by_script() {
            (self.written_position, self.smoother) = (None, Smoother::new(id));
            commands.push(Command::Act(id, Action::Teleport(self.node.get_global_position().to_fixed()?)));
        }
        commands.extend(link.assigned_velocity.take().map(|velocity| Command::Act(id, Action::SetVelocity(velocity))));
        Ok(())
    }
}

/// The character nodes of one world.
#[derive(Default)]
pub struct CharacterRegistry {
    entries: BTreeMap<CharacterId, Entry>,
    /// The ids of the nodes that have left the tree since the last step.
    removed_ids: BTreeSet<CharacterId>,
    automatic_id_count: u32,
    owned_profiles: BTreeSet<ProfileId>,
    /// The ids in the state at the last [`Self::list_membership_changes`], in order.
    known_ids: Vec<CharacterId>,
}

impl CharacterRegistry {
    /// Adds a node, with `id` or an automatic one.
    pub fn insert(&mut self, id: Option<CharacterId>, node: Gd<Node3D>, link: SharedLink) -> ScriptResult<CharacterId> {
        let id = id.unwrap_or_else(|| {
            self.automatic_id_count += 1;
            CharacterId(FIRST_AUTOMATIC_ID + self.automatic_id_count - 1)
        });
        if let Some(other) = self.entries.get(&id) {
            func_bail!("{} and {} both have the `character_id` {}", other.node.get_path(), node.get_path(), id.0);
        }
        let smoother = Smoother::new(id);
        self.entries.insert(
            id,
            Entry { node, link, needs_spawn: true, settings_version: None, smoother, written_position: None },
        );
        // A node that replaces another within one tick takes over its character.
        self.removed_ids.remove(&id);
        Ok(id)
    }

    pub fn remove(&mut self, id: CharacterId) {
        self.entries.remove(&id);
        self.removed_ids.insert(id);
    }

    pub fn get_node(&self, id: CharacterId) -> Option<Gd<Node3D>> {
        self.entries.get(&id).map(|entry| entry.node.clone())
    }

    /// Prepares every node to be spawned in a new simulation.
    pub fn reset(&mut self) {
        self.removed_ids.clear();
        self.owned_profiles.clear();
        for (&id, entry) in &mut self.entries {
            (entry.needs_spawn, entry.written_position, entry.smoother) = (true, None, Smoother::new(id));
        }
    }

    /// The commands for the nodes that have been added, removed or changed since the last call.
    pub fn collect_commands(&mut self, state: &State) -> Vec<Command> {
        let removed_ids = std::mem::take(&mut self.removed_ids).into_iter();
        let mut commands = removed_ids.filter(|&id| state.character(id).is_some()).map(Command::Despawn).collect();
        let (mut owned_profiles, mut table) = (Some(&mut self.owned_profiles), None);
        let mut find_profile = |settings: &SurefootSettings, commands: &mut Vec<Command>| {
            let settings = settings.resolve(state.tick_rate());
            settings.validate()?;
            // Few ticks need the table, and building it visits every character.
            table = table.take().or_else(|| Some(ProfileTable::new(state, owned_profiles.take()?)));
            Ok(table.as_mut().expect("the table was just built").find_or_insert(settings, commands))
        };
        for (&id, entry) in &mut self.entries {
            if let Err(error) = entry.collect_commands(id, state, &mut find_profile, &mut commands) {
                log_error(format_args!("{}: {error}", entry.node.get_path()));
            }
        }
        commands
    }

    pub fn list_inputs(&self) -> impl Iterator<Item = (CharacterId, Input)> {
        self.entries.iter().map(|(&id, entry)| (id, entry.link.borrow().input.bind().value.movement))
    }

    /// Stops interpolation across a jump in the position of `id`.
    pub fn reset_smoothing(&mut self, id: CharacterId) {
        if let Some(entry) = self.entries.get_mut(&id) {
            entry.smoother = Smoother::new(id);
        }
    }

    pub fn for_each_smoother(&mut self, visit: impl FnMut(&mut Smoother)) {
        self.entries.values_mut().map(|entry| &mut entry.smoother).for_each(visit);
    }

    /// Moves each node to its pose at `fraction` between the last two observed ticks. With `keeps_assignments`, a node that
    /// a script has moved stays where it is, so that the next step teleports its character there.
    pub fn write_transforms(&mut self, state: &State, fraction: Scalar, keeps_assignments: bool) {
        for (&id, entry) in &mut self.entries {
            let Some(pose) =
                entry.smoother.pose(fraction).filter(|_| !(keeps_assignments && entry.is_moved_by_script()))
            else {
                continue;
            };
            let (mut link, position) = (entry.link.borrow_mut(), pose.position.to_float());
            link.camera_offset = (pose.camera_position - pose.position).to_float();
            let character = link.follows_facing.then(|| state.character(id)).flatten();
            drop(link);
            if let Some(character) = character {
                let (up, yaw) = (pose.up.to_float(), character.input().yaw().to_float() as real);
                let back = -pose.forward.to_float().rotated(up, yaw);
                entry
                    .node
                    .set_global_transform(Transform3D::from_cols(up.cross(back), up, back, position).orthonormalized());
            } else {
                entry.node.set_global_position(position);
            }
            entry.written_position = Some(entry.node.get_position());
        }
    }

    /// The ids that have appeared in `state` since the last call, and those that have disappeared.
    pub fn list_membership_changes(&mut self, state: &State) -> (Vec<CharacterId>, Vec<CharacterId>) {
        let ids = || state.characters().iter().map(|character| character.id());
        if ids().eq(self.known_ids.iter().copied()) {
            return Default::default();
        }
        let previous = std::mem::replace(&mut self.known_ids, ids().collect());
        let added = ids().filter(|id| previous.binary_search(id).is_err()).collect();
        (added, previous.into_iter().filter(|&id| state.character(id).is_none()).collect())
    }
}
