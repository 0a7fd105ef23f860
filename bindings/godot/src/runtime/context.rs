//! What a world shares with its characters and its queries.

use super::characters::CharacterRegistry;
use super::colliders::ColliderNodes;
use super::rules::{RULES_SIMULATION, TickQueue};
use super::session::Session;
use crate::error::ScriptResult;
use godot::prelude::*;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use surefoot::{Command, Obstacle, Simulation};

/// Signal handlers call back into the world, so no borrow of a field is held while a signal is emitted. Only `session` is
/// borrowed while rules run.
#[derive(Default)]
pub struct Context {
    pub session: RefCell<Session>,
    pub queue: Rc<RefCell<TickQueue>>,
    pub characters: RefCell<CharacterRegistry>,
    pub colliders: RefCell<ColliderNodes>,
    /// The tick that was last recorded for interpolation.
    pub observed_tick: Cell<Option<u32>>,
    /// The physics frame in which that was done.
    pub observed_frame: Cell<u64>,
}

impl Context {
    /// Whether the caller is this world's rules.
    pub fn is_running_rules(&self) -> bool {
        RULES_SIMULATION.is_set() && self.session.try_borrow().is_err()
    }

    /// Whether the scene's nodes control the simulation, as opposed to seats and rules.
    pub fn is_local(&self) -> bool {
        matches!(self.session.try_borrow().as_deref(), Ok(Session::Local(_) | Session::Stopped))
    }

    /// Reads the current simulation, if there is one. For rules, it is the one that is being stepped.
    pub fn read_simulation<T>(&self, read: impl FnOnce(&Simulation) -> T) -> Option<T> {
        match self.is_running_rules() {
            true => Some(RULES_SIMULATION.with(read)),
            false => self.session.borrow().simulation().map(read),
        }
    }

    /// As [`Self::read_simulation`], with an error if there is none.
    pub fn require_simulation<T>(&self, read: impl FnOnce(&Simulation) -> ScriptResult<T>) -> ScriptResult<T> {
        self.read_simulation(read).ok_or("the world has not started")?
    }

    /// Changes the session, which no rules may do.
    pub fn update_session<T>(&self, update: impl FnOnce(&mut Session) -> ScriptResult<T>) -> ScriptResult<T> {
        if RULES_SIMULATION.is_set() {
            func_bail!("rules can only query the world and issue commands");
        }
        update(&mut self.session.borrow_mut())
    }

    /// Checks that a change from the caller would reach every peer.
    pub fn check_can_issue(&self) -> ScriptResult {
        match self.session.try_borrow().as_deref() {
            Ok(Session::Rollback(_)) => {
                func_bail!("after `start_rollback()`, only the SurefootRules can change the world")
            }
            Ok(Session::Client(_)) => func_bail!("a client can send only its input"),
            _ => Ok(()),
        }
    }

    /// Queues `command` for the next step.
    pub fn issue(&self, command: Command) -> ScriptResult {
        self.check_can_issue()?;
        self.queue.borrow_mut().commands.push(command);
        Ok(())
    }

    pub fn find_node(&self, obstacle: Obstacle) -> Option<Gd<Node3D>> {
        match obstacle {
            Obstacle::Collider(id) => self.colliders.borrow().get_node(id),
            Obstacle::Character(id) => self.characters.borrow().get_node(id),
        }
    }
}
