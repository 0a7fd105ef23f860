//! The inputs and commands of a step. `SfCommand` and its conversion are generated.

use crate::buffer::list;
use crate::declarations::SfCommand;
use crate::input::SfInput;
use crate::status::Result;
use surefoot::{CharacterId, ColliderId, Command, Input};

/// Add this to a number of your choice, below 2^31, to make the id of a collider that a command places.
pub const SF_PLACED: u32 = 2147483648;

const _: () = assert!(SF_PLACED == ColliderId::placed(0).0);

/// The inputs and commands of one step, in buffers that are used again.
#[derive(Default)]
pub(crate) struct Orders {
    pub inputs: Vec<(CharacterId, Input)>,
    pub commands: Vec<Command>,
}

impl Orders {
    #[inline]
    pub unsafe fn read(
        &mut self,
        inputs: *const SfInput,
        input_count: u32,
        commands: *const SfCommand,
        command_count: u32,
    ) -> Result {
        self.inputs.clear();
        self.commands.clear();
        for input in unsafe { list("inputs", inputs, input_count) }? {
            self.inputs.push(input.get()?);
        }
        for command in unsafe { list("commands", commands, command_count) }? {
            self.commands.push(unsafe { command.get() }?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::declarations::SfCommandKind as Kind;
    use crate::settings::SfSettings;
    use std::mem::MaybeUninit;
    use surefoot::math::{Pose, Rotation, Scalar, Vec3};
    use surefoot::{Action, Placed, ProfileId, Settings, ShapeId, Spawn, Surface};

    #[test]
    fn every_released_kind_keeps_its_number_and_reads_its_documented_members() {
        let (id, collider, shape, profile, ticks) = (CharacterId(1), ColliderId(2), ShapeId(3), ProfileId(4), 5);
        let [position, velocity, direction] = [6, 7, 8].map(|x| Vec3::from_ints(x, 1, 2));
        let (height, pose) = (Scalar::from_int(9), Pose::new(Vec3::X, Rotation::from_euler_degrees(position)));
        let surface = Surface { tag: 10, one_way: true, dynamic_mass: Some(height), ..Surface::default() };
        let (given_surface, settings) = (surface.into(), SfSettings(Settings::ball(height, height, height)));
        let act = |action| Command::Act(id, action);
        let cases = [
            (Kind::Spawn, Command::Spawn(Spawn { id, position, velocity, up: direction, profile })),
            (Kind::Despawn, Command::Despawn(id)),
            (Kind::Jump, act(Action::Jump)),
            (Kind::Impulse, act(Action::Impulse(velocity))),
            (Kind::SetVelocity, act(Action::SetVelocity(velocity))),
            (Kind::Override, act(Action::Override { velocity, ticks })),
            (Kind::Freeze, act(Action::Freeze { ticks })),
            (Kind::Teleport, act(Action::Teleport(position))),
            (Kind::Translate, act(Action::Translate(position))),
            (Kind::DeclareGrounded, act(Action::DeclareGrounded)),
            (Kind::Stop, act(Action::Stop)),
            (Kind::SetUp, act(Action::SetUp(direction))),
            (Kind::SetGravity, act(Action::SetGravity(Some(direction)))),
            (Kind::Resize, act(Action::Resize(Some(height)))),
            (Kind::SetProfile, act(Action::SetProfile(profile))),
            (Kind::Activate, act(Action::SetActive(true))),
            (Kind::Deactivate, act(Action::SetActive(false))),
            (Kind::DropThrough, act(Action::DropThrough)),
            (Kind::SetSettings, Command::SetSettings(profile, Box::new(settings.0))),
            (Kind::SetMoverPose, Command::SetMoverPose(collider, pose)),
            (Kind::SwitchOn, Command::Switch(collider, true)),
            (Kind::SwitchOff, Command::Switch(collider, false)),
            (Kind::Place, Command::Place(Placed { id: collider, shape, pose, surface })),
            (Kind::MovePlaced, Command::MovePlaced(collider, pose)),
            (Kind::Remove, Command::Remove(collider)),
        ];
        for ((kind, expected), number) in cases.into_iter().zip(0..) {
            assert_eq!(kind as u32, number);
            #[allow(clippy::needless_update, reason = "new commands add members")]
            let command = SfCommand {
                kind: MaybeUninit::new(kind),
                character: id.0,
                collider: collider.0,
                shape: shape.0,
                profile: profile.0,
                ticks,
                position: position.into(),
                velocity: velocity.into(),
                direction: direction.into(),
                height: height.to_bits(),
                pose: pose.into(),
                surface: &given_surface,
                settings: &settings,
                ..unsafe { std::mem::zeroed() }
            };
            assert_eq!(unsafe { command.get() }.unwrap(), expected);
        }
    }

    #[test]
    fn fields_left_at_zero_are_the_defaults() {
        let id = CharacterId(0);
        for (kind, expected) in [
            (Kind::Spawn, Command::Spawn(Spawn::new(id, Vec3::ZERO))),
            (Kind::SetGravity, Command::Act(id, Action::SetGravity(None))),
            (Kind::Resize, Command::Act(id, Action::Resize(None))),
            (Kind::MovePlaced, Command::MovePlaced(ColliderId(0), Pose::default())),
        ] {
            let command = SfCommand { kind: MaybeUninit::new(kind), ..unsafe { std::mem::zeroed() } };
            assert_eq!(unsafe { command.get() }.unwrap(), expected);
        }
    }
}
