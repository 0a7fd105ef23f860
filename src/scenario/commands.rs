//! Timed commands: `[[command]]`.
//!
//! Every declared command is a verb under its own name, unless a verb here replaces it.

use super::cast::Cast;
use super::collider_keys::{POSE_KEYS, SURFACE_KEYS, pose, surface};
use super::command_fields::{NamedCollider, Scope, get_keys};
use super::controller::changed;
use super::document::{Keys, Kind, Node, Read, Table};
use crate::math::{Pose, Vec3};
use crate::schema::Variant;
use crate::{Action, CharacterId, ColliderId, Command, Motion, Placed, Settings, ShapeId, Surface};
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

/// The meaning of a `do` key.
enum Verb {
    Declared(Variant),
    Configure,
    Move,
    Place,
    Remove,
}

/// The declared commands that are not verbs of their own. They take ids that the reader allocates, or poses that it
/// tracks, so `spawn_tick` and the other verbs issue them.
const REPLACED_COMMANDS: Keys =
    &["spawn", "set_settings", "set_profile", "set_mover_pose", "teleport_mover", "move_placed", "place", "remove"];

/// Every verb, with its name and its keys.
fn list_verbs() -> Vec<Kind<Verb, Vec<&'static str>>> {
    let declared = Command::variants().into_iter().filter(|variant| !REPLACED_COMMANDS.contains(&variant.name));
    declared
        .map(|variant| {
            (variant.name, variant.fields.iter().flat_map(get_keys).copied().collect(), Verb::Declared(variant))
        })
        .chain([
            ("configure", ["character", "controller"].into(), Verb::Configure),
            ("move", [&["collider", "teleport"], POSE_KEYS].concat(), Verb::Move),
            ("place", [&["collider", "shape", "position", "rotation"], SURFACE_KEYS].concat(), Verb::Place),
            ("remove", ["collider"].into(), Verb::Remove),
        ])
        .collect()
}

/// Reads commands in tick order, because some depend on the effect of earlier ones.
struct CommandReader<'a> {
    cast: &'a mut Cast,
    shapes: &'a BTreeMap<String, ShapeId>,
    /// The current settings of each character that `configure` has changed.
    settings: BTreeMap<CharacterId, Settings>,
    /// Every collider that has a name, the placed ones included.
    colliders: BTreeMap<String, Vec<NamedCollider>>,
    placed_count: u32,
}

pub(super) fn read(root: Table<'_>, shapes: &BTreeMap<String, ShapeId>, cast: &mut Cast) -> Read<()> {
    let (verbs, mut entries) = (list_verbs(), Vec::new());
    for table in root.tables("command")? {
        let verb = table.kind("do", &verbs, &[&["tick"]])?;
        entries.push((table.need::<u32>("tick")?, verb, table));
    }
    entries.sort_by_key(|(tick, ..)| *tick);

    let mut colliders = BTreeMap::<_, Vec<_>>::new();
    let level_colliders = cast.simulation.level().colliders().iter().zip(0..);
    for (collider, id) in level_colliders.filter(|(collider, _)| !collider.name.is_empty()) {
        let named = NamedCollider { id: ColliderId(id), initial_position: collider.pose.position, pose: collider.pose };
        colliders.entry(collider.name.clone()).or_default().push(named);
    }
    let mut reader = CommandReader { cast, shapes, settings: BTreeMap::new(), colliders, placed_count: 0 };
    for (tick, verb, table) in entries {
        let commands = match verb {
            Verb::Declared(variant) => reader.scope().read_commands(variant, table)?,
            Verb::Configure => [reader.read_configure(table)?].into(),
            Verb::Move => reader.read_move(table)?,
            Verb::Place => [reader.read_place(table)?].into(),
            Verb::Remove => reader.read_remove(table)?,
        };
        reader.cast.timeline.commands.extend(commands.into_iter().map(|command| (tick, command)));
    }
    Ok(())
}

impl CommandReader<'_> {
    fn scope(&self) -> Scope<'_> {
        Scope { members: &self.cast.members, shapes: self.shapes, colliders: &self.colliders }
    }

    fn read_configure(&mut self, table: Table<'_>) -> Read<Command> {
        let id = self.scope().find_character(table.need("character")?)?;
        let changes: Table<'_> = table.need("controller")?;
        changes.allow(&[Settings::NAMES])?;
        let initial_profile = self.cast.members[id.0 as usize].spawn.profile;
        let initial_settings = self.cast.simulation.state().settings()[usize::from(initial_profile.0)];
        let settings = self.settings.entry(id).or_insert(initial_settings);
        *settings = changed(*settings, changes)?;
        Ok(Command::Act(id, Action::SetProfile(self.cast.profile(*settings, table)?)))
    }

    fn read_move(&mut self, table: Table<'_>) -> Read<Vec<Command>> {
        let node: Node<'_> = table.need("collider")?;
        let (mut colliders, mut commands) = (node.look_up("collider", &self.colliders)?.clone(), Vec::new());
        let (level, is_teleport) = (self.cast.simulation.level(), table.get_or("teleport", false)?);
        for NamedCollider { id, initial_position, pose: current_pose } in &mut colliders {
            let command = if id.is_placed() {
                Command::MovePlaced
            } else if level.collider(*id).is_some_and(|collider| collider.motion == Motion::Driven) {
                if is_teleport { Command::TeleportMover } else { Command::SetMoverPose }
            } else {
                return Err(node.expected("one that was placed, or has `driven = true`,"));
            };
            *current_pose = pose(table, *current_pose, *initial_position)?;
            commands.push(command(*id, *current_pose));
        }
        self.colliders.insert(node.read::<&str>()?.into(), colliders);
        Ok(commands)
    }

    fn read_place(&mut self, table: Table<'_>) -> Read<Command> {
        let shape = *table.need::<Node<'_>>("shape")?.look_up("[[shape]]", self.shapes)?;
        let (id, pose) = (ColliderId::placed(self.placed_count), pose(table, Pose::default(), Vec3::ZERO)?);
        self.placed_count += 1;
        if let Some(name) = table.get::<&str>("collider")? {
            let named = NamedCollider { id, initial_position: pose.position, pose };
            self.colliders.entry(name.into()).or_default().push(named);
        }
        Ok(Command::Place(Placed { id, shape, pose, surface: surface(table, Surface::default())? }))
    }

    fn read_remove(&mut self, table: Table<'_>) -> Read<Vec<Command>> {
        let node: Node<'_> = table.need("collider")?;
        let colliders = node.look_up("collider", &self.colliders)?;
        if !colliders.iter().all(|collider| collider.id.is_placed()) {
            return Err(node.expected("one that was placed (use `switch` for the level's own)"));
        }
        let commands = colliders.iter().map(|collider| Command::Remove(collider.id)).collect();
        self.colliders.remove(node.read::<&str>()?);
        Ok(commands)
    }
}
