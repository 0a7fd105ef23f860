//! What the commands of a tick work on.

use crate::character::{BodySettings, FastPaths};
use crate::level::{ColliderId, Level, ShapeId};
use crate::math::{Direction, Pose, Vec3};
use crate::movement::Mode;
use crate::simulation::character::Character;
use crate::simulation::event::{Event, EventKind};
use crate::simulation::refusal::Refusal;
use crate::simulation::slot::CharacterSlot;
use crate::simulation::state::State;
use crate::world::{CharacterId, DynamicColliderSet, MoverPose};
use alloc::vec::Vec;

/// A command's index in its tick, or `None` if no move follows it: between ticks, or after movement.
pub type CommandIndex = Option<u32>;

/// What commands may change. The derived data is updated after the last one.
pub struct CommandExecutor<'a> {
    pub level: &'a Level,
    pub state: &'a mut State,
    pub dynamic_colliders: &'a DynamicColliderSet,
    pub fast_paths: FastPaths,
    pub slots: &'a mut Vec<CharacterSlot>,
    pub events: &'a mut Vec<Event>,
    /// The targets of `Action::Stop`, which takes effect after the tick's inputs.
    pub stopped_ids: &'a mut Vec<CharacterId>,
    /// The characters that may have `QueuedCommands`.
    pub queued_ids: &'a mut Vec<CharacterId>,
}

pub(super) fn normalize(vector: Vec3) -> Result<Direction, Refusal> {
    vector.direction().ok_or(Refusal::ZeroDirection)
}

pub(super) fn get_body_settings(state: &State, character: &Character) -> BodySettings {
    state.find_settings(character).expect("a valid state has settings for each character").body
}

impl CommandExecutor<'_> {
    pub(super) fn raise_mode_change(&mut self, index: usize, previous: Mode) {
        let (character, tick) = (&self.state.characters[index], self.state.tick);
        let kind = EventKind::ModeChanged { previous, mode: character.mode() };
        self.events.extend((character.mode() != previous).then_some(Event {
            tick,
            character: Some(character.id),
            kind,
        }));
    }

    /// The shape of the collider `id`, the pose that belongs with the characters' current positions, and whether it
    /// starts enabled.
    pub(super) fn find_collider(
        &self,
        id: ColliderId,
        command_index: CommandIndex,
    ) -> Result<(ShapeId, Pose, bool), Refusal> {
        match (self.level.collider(id), self.state.edits.placed(id)) {
            (Some(collider), _) => {
                let select_pose = |mover: MoverPose| if command_index.is_some() { mover.before } else { mover.now };
                let pose =
                    self.level.mover_index(id).map_or(collider.pose, |index| select_pose(self.state.movers[index]));
                Ok((collider.shape, pose, collider.enabled))
            }
            (None, Some(placed)) => Ok((placed.shape, placed.pose, true)),
            (None, None) => Err(Refusal::UnknownCollider(id)),
        }
    }
}
