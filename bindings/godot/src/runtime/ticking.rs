//! Advances a session, and shows the result in the scene tree.

use super::client::ConnectionEvent;
use super::colliders::ColliderNodes;
use super::context::Context;
use super::local::LocalSession;
use super::rollback::RollbackSession;
use super::session::Session;
use super::signals::{emit, emit_event, emit_update};
use crate::error::{ScriptResult, log_error};
use godot::classes::Engine;
use godot::prelude::*;
use std::time::Duration;
use surefoot::math::Scalar;
use surefoot::{Action, Command, Input, Level, Simulation};

impl Context {
    /// Replaces the session with a local one on `simulation`, and spawns every character node in it.
    pub fn start_local(&self, world: &Gd<Node>, simulation: Simulation) -> ScriptResult {
        self.update_session(|session| {
            self.link_colliders(world, simulation.level());
            self.characters.borrow_mut().reset();
            *session = Session::Local(LocalSession::new(simulation).into());
            Ok(())
        })?;
        self.apply_pending_changes()?;
        self.present(world);
        Ok(())
    }

    /// Applies the changes to character nodes and the queued commands between ticks, to set a match up.
    pub fn apply_pending_changes(&self) -> ScriptResult {
        self.update_local(|local| {
            let mut commands = self.characters.borrow_mut().collect_commands(local.simulation.state());
            commands.extend(self.queue.take().commands);
            commands.iter().for_each(|command| local.simulation.apply(command).unwrap_or_else(log_error));
            Ok(())
        })
    }

    pub fn update_local<T>(&self, update: impl FnOnce(&mut LocalSession) -> ScriptResult<T>) -> ScriptResult<T> {
        self.update_session(|session| match session {
            Session::Local(local) => update(local),
            Session::Stopped => func_bail!("the world has not started"),
            Session::Rollback(_) => func_bail!("the rollback history owns the state: call `advance()` or `start()`"),
            Session::Client(_) => func_bail!("the server owns the state: call `start()` to leave it"),
        })
    }

    pub fn update_rollback<T>(&self, update: impl FnOnce(&mut RollbackSession) -> ScriptResult<T>) -> ScriptResult<T> {
        self.update_session(|session| match session {
            Session::Rollback(rollback) => update(rollback),
            _ => func_bail!("call `start_rollback()` first"),
        })
    }

    /// Simulates one tick of a local session. A re-simulated tick is not shown.
    pub fn step(&self, world: &Gd<Node>, is_resimulation: bool) -> ScriptResult {
        let events = self.update_local(|local| {
            let (queue, mut characters) = (self.queue.take(), self.characters.borrow_mut());
            let mut commands = characters.collect_commands(local.simulation.state());
            self.colliders.borrow().collect_commands(&local.simulation, &mut commands);
            commands.extend(queue.commands);
            let inputs: Vec<_> = characters.list_inputs().chain(queue.inputs).collect();
            local.step(&inputs, &commands);
            drop(characters);
            self.reset_teleported(&commands);
            Ok(local.simulation.events().to_vec())
        })?;
        if !is_resimulation {
            self.present(world);
            events.iter().for_each(|event| emit_event(self, world, event));
        }
        Ok(())
    }

    /// Brings a rollback session up to date, after one more tick if `advances`. Returns false if the window is full.
    pub fn settle(&self, world: &Gd<Node>, advances: bool) -> ScriptResult<bool> {
        let (has_advanced, updates) = self.update_rollback(|rollback| {
            rollback.confirm_ticks();
            let has_advanced = advances && rollback.history.advance().is_ok();
            let updates = rollback.settle();
            self.reset_teleported(rollback.history.present().commands());
            Ok((has_advanced, updates))
        })?;
        if has_advanced {
            self.present(world);
        }
        updates.iter().for_each(|update| emit_update(self, world, update, |&value| value));
        Ok(has_advanced)
    }

    /// Polls the connection, if the session is a client.
    pub fn poll_client(&self, world: &Gd<Node>, elapsed: Duration, input: Input) {
        let (update, seat) = match &mut *self.session.borrow_mut() {
            Session::Client(session) => (session.poll(elapsed, input), session.client.seat()),
            _ => return,
        };
        let is_synchronized =
            update.connection_events.iter().any(|event| matches!(event, ConnectionEvent::Synchronized));
        if is_synchronized {
            self.read_simulation(|simulation| self.link_colliders(world, simulation.level()));
        }
        if is_synchronized || self.read_simulation(|simulation| simulation.state().tick()) != self.observed_tick.get() {
            self.present(world);
        }
        update.event_updates.iter().for_each(|update| emit_update(self, world, update, |&never| match never {}));
        for event in update.connection_events {
            match event {
                ConnectionEvent::Synchronized => {
                    emit(world, "synchronized", vslice![seat.map_or(-1, |seat| seat as i64)])
                }
                ConnectionEvent::Desynced { tick } => emit(world, "desynced", vslice![tick]),
                ConnectionEvent::Ended { is_in_sync } => emit(world, "match_ended", vslice![is_in_sync]),
                ConnectionEvent::Failed(message) => emit(world, "connection_failed", vslice![message]),
            }
        }
    }

    fn link_colliders(&self, world: &Gd<Node>, level: &Level) {
        self.colliders.borrow_mut().reset_transforms();
        *self.colliders.borrow_mut() = ColliderNodes::new(world, level);
    }

    fn reset_teleported(&self, commands: &[Command]) {
        for command in commands {
            if let Command::Act(id, Action::Teleport(_) | Action::Translate(_)) = command {
                self.characters.borrow_mut().reset_smoothing(*id);
            }
        }
    }

    /// Announces added and removed characters, and moves every node to the current tick.
    pub fn present(&self, world: &Gd<Node>) {
        let changes =
            self.read_simulation(|simulation| self.characters.borrow_mut().list_membership_changes(simulation.state()));
        let Some((added_ids, removed_ids)) = changes else { return };
        removed_ids.iter().for_each(|id| emit(world, "character_removed", vslice![id.0]));
        added_ids.iter().for_each(|id| emit(world, "character_added", vslice![id.0]));
        self.read_simulation(|simulation| {
            self.observed_tick.set(Some(simulation.state().tick()));
            self.observed_frame.set(Engine::singleton().get_physics_frames());
            self.characters.borrow_mut().for_each_smoother(|smoother| self.session.borrow().update_smoother(smoother));
            self.colliders.borrow_mut().observe(simulation);
        });
        self.write_transforms(Scalar::ONE);
    }

    /// Moves every node to its pose at `fraction` between the last two ticks that were presented.
    pub fn write_transforms(&self, fraction: Scalar) {
        let session = self.session.borrow();
        if let Some(simulation) = session.simulation() {
            let is_local = self.is_local();
            self.colliders.borrow_mut().write_transforms(fraction, is_local);
            self.characters.borrow_mut().write_transforms(simulation.state(), fraction, is_local);
        }
    }
}
