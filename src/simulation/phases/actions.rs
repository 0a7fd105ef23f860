//! Executes an [`Action`] on one character.

use super::executor::{CommandExecutor, CommandIndex, get_body_settings, normalize};
use super::setting_commands::{reset_setting, set_profile, set_setting};
use crate::level::ColliderId;
use crate::limits::{MAX_DISPLACEMENT, MAX_SPEED, WORLD_EXTENT, check, check_each, check_length};
use crate::math::{I32Vec3, I64Vec3, Scalar, Transform, Vec3, Velocity};
use crate::movement::{CustomMove, LayeredMove, Mode, ModeState, Modifiers, Tether};
use crate::simulation::command::Action;
use crate::simulation::event::{Event, EventKind};
use crate::simulation::refusal::Refusal;

impl CommandExecutor<'_> {
    pub(super) fn act(&mut self, index: usize, action: Action, command_index: CommandIndex) -> Result<(), Refusal> {
        let (id, body_settings) =
            (self.state.characters[index].id, get_body_settings(self.state, &self.state.characters[index]));
        let (character, queued) = (&mut self.state.characters[index], &mut self.slots[index].commands);
        self.queued_ids.extend(matches!(action, Action::Jump | Action::SetUp(_)).then_some(id));
        let in_tick = command_index.ok_or(Refusal::NeedsTick);
        let check_speed = |velocity| check_length("velocity", velocity, MAX_SPEED).map(|()| I64Vec3::from(velocity));
        match action {
            Action::Jump if queued.jump.is_some() => return Err(Refusal::CannotJump),
            Action::Jump => queued.jump = Some(in_tick?),
            Action::Impulse(change) => character.launch(character.motor.velocity.get() + check_speed(change)?),
            Action::SetVelocity(velocity) => {
                character.launch(check_speed(velocity)? - character.airborne_frame_velocity())
            }
            Action::Override { velocity, ticks } => {
                character.launch(check_speed(velocity)?);
                character.motor.override_ticks = ticks;
            }
            Action::Freeze { ticks } => character.freeze_ticks = ticks,
            Action::Teleport(position) => {
                check_each("position", position, WORLD_EXTENT)?;
                character.body.teleport(position);
                character.motor.reset(character.up());
                self.state.extras.clear_motion(id);
                (character.step_ticks, character.step_height_remaining) = (0, 0);
                character.mark_unchecked();
            }
            Action::Translate(offset) => {
                check_each("position", character.position() + offset, WORLD_EXTENT)?;
                character.body.position += offset.into();
                character.mark_unchecked();
            }
            Action::DeclareGrounded if !character.active => return Err(Refusal::NotMoving),
            Action::DeclareGrounded => {
                character.body.declare_grounded();
                character.motor.velocity =
                    Velocity::clamped(character.motor.velocity.get().reject_from(character.up()));
            }
            Action::Stop if command_index.is_some() => self.stopped_ids.push(character.id),
            Action::Stop => character.input.stop(),
            Action::SetUp(up) => {
                if let Some((_, Some(command))) = queued.up.replace((normalize(up)?, Some(in_tick?))) {
                    let kind = EventKind::Refused { command, reason: Refusal::Superseded };
                    self.events.push(Event { tick: self.state.tick, character: Some(character.id), kind });
                }
            }
            Action::SetForward(forward) => {
                let forward = normalize(forward)?.reject_normalized(character.up()).ok_or(Refusal::ZeroDirection)?;
                character.motor.set_forward(forward, character.up());
            }
            Action::SetFrameVelocity(velocity) => {
                character.motor.frame_velocity = Velocity::clamped(check_speed(velocity)?)
            }
            Action::SetGravity(down) => character.motor.set_gravity_direction(down.map(normalize).transpose()?),
            Action::Resize(height) => {
                height.map_or(Ok(()), |height| body_settings.check_height("height", height))?;
                character.full_height = height.unwrap_or_default().to_bits() as i32;
            }
            Action::SetProfile(profile) => set_profile(self.state, index, profile)?,
            Action::SetActive(active) => {
                character.active = active;
                character.mark_unchecked();
            }
            Action::SetHitbox(hitbox) => self.state.extras.hitboxes.insert(character.id, hitbox)?,
            Action::MoveHitbox { tag, pose } => self.state.extras.hitboxes.set_pose(character.id, tag, pose)?,
            Action::RemoveHitbox(Some(tag)) => self.state.extras.hitboxes.remove(character.id, tag)?,
            Action::RemoveHitbox(None) => self.state.extras.hitboxes.remove_all(character.id),
            Action::DropThrough => character.start_drop_through(self.state.tick_rate),
            Action::SetMode(Mode::Walk) => character.motor.set_mode(ModeState::Walk),
            Action::SetMode(Mode::Fly) => character.motor.set_mode(ModeState::Fly),
            Action::SetMode(_) => return Err(Refusal::AutomaticMode),
            Action::AddMove { velocity, ticks, blend } => {
                let (velocity, mut modifiers) =
                    (Velocity::clamped(check_speed(velocity)?), self.state.extras.get_modifiers(id));
                if ticks > 0 && !modifiers.try_add_move(LayeredMove { velocity, remaining_ticks: ticks, blend }) {
                    return Err(Refusal::Full);
                }
                self.state.extras.set_modifiers(id, modifiers);
            }
            Action::ClearMoves => {
                let tether = self.state.extras.get_modifiers(id).tether;
                self.state.extras.set_modifiers(id, Modifiers { tether, ..Modifiers::default() });
            }
            Action::SetTether { anchor, length, collider } => {
                let make_tether = |anchor| self.make_tether(index, anchor, length, collider, command_index);
                let tether = anchor.map(make_tether).transpose()?;
                self.state.extras.set_modifiers(id, Modifiers { tether, ..self.state.extras.get_modifiers(id) });
            }
            Action::RequestMove { displacement, velocity, ground_policy, collider, custom_mode } => {
                check_length("displacement", displacement, MAX_DISPLACEMENT / self.state.tick_rate as i32)?;
                let (velocity, displacement) = (check_speed(velocity)?, Some(I32Vec3::new(displacement.into())));
                collider.map(|id| self.find_collider(id, command_index)).transpose()?;
                let motor = &mut self.state.characters[index].motor;
                motor.set_mode(ModeState::Custom(CustomMove { custom_mode, collider, ground_policy, displacement }));
                (motor.velocity, motor.override_ticks) = (Velocity::clamped(velocity), 0);
            }
            Action::SetSetting { setting, value } => set_setting(self.state, index, setting, value)?,
            Action::ResetSetting(setting) => reset_setting(self.state, index, setting)?,
        }
        Ok(())
    }

    fn make_tether(
        &self,
        index: usize,
        anchor: Vec3,
        length: Option<Scalar>,
        collider: Option<ColliderId>,
        command_index: CommandIndex,
    ) -> Result<Tether, Refusal> {
        check_each("anchor", anchor, WORLD_EXTENT * 2)?;
        let character = &self.state.characters[index];
        let length =
            length.unwrap_or_else(|| anchor.distance(character.position() + character.up() * (character.height() / 2)));
        check("length", length, Scalar::ZERO, MAX_DISPLACEMENT)?;
        let pose = collider.map(|id| self.find_collider(id, command_index)).transpose()?.map(|(_, pose, _)| pose);
        let anchor = pose.map_or(anchor, |pose| Transform::new(&pose).point_to_local(anchor.into()).into());
        Ok(Tether { anchor, length, collider })
    }
}
