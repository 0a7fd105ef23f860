//! Stepping a match, and going back.

use crate::buffer::list;
use crate::command::Orders;
use crate::declarations::SfCommand;
use crate::input::SfInput;
use crate::level::{SfHash, SfLevel};
use crate::status::{SfStatus, answer, create, destroy, guard};
use crate::world::{SfWorld, simulation_of};
use std::mem::{self, MaybeUninit};
use surefoot::{Command, SIMULATION_VERSION, Simulation, State};

/// A match. Read it and query it through its `SfWorld`.
pub struct SfSimulation {
    pub(crate) simulation: Simulation,
    /// The commands that led to this state, for a recorder. `None` unless a step alone did.
    pub(crate) last_commands: Option<Vec<Command>>,
    orders: Orders,
}

/// A saved state in memory. Saving over it and restoring from it allocate nothing once warm.
pub struct SfState(State);

impl SfSimulation {
    fn restore(&mut self, state: &State) -> crate::status::Result {
        self.simulation.restore(state)?;
        self.last_commands = None;
        Ok(())
    }
}

/// Raised by any change that alters any hash. Peers must agree on it.
#[unsafe(no_mangle)]
pub extern "C" fn sf_simulation_version() -> u32 {
    SIMULATION_VERSION
}

/// A match with no characters yet, at 1 to 1,000 ticks a second.
#[unsafe(no_mangle)]
pub extern "C" fn sf_simulation_new(
    level: Option<&SfLevel>,
    tick_rate: u32,
    out: Option<&mut MaybeUninit<*mut SfSimulation>>,
) -> SfStatus {
    create(out, || {
        let simulation = Simulation::new(need!(level).0.clone(), tick_rate)?;
        Ok(SfSimulation { simulation, last_commands: None, orders: Orders::default() })
    })
}

/// Frees a simulation, and with it its world.
#[unsafe(no_mangle)]
pub extern "C" fn sf_simulation_free(simulation: Option<Box<SfSimulation>>) {
    destroy(simulation);
}

/// The view for reading and queries, which always shows the present and lasts as long as the simulation.
/// NULL gives NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_simulation_world(simulation: *const SfSimulation) -> *const SfWorld {
    // No reference is made, so the pointer outlives later steps.
    if simulation.is_null() { std::ptr::null() } else { unsafe { &raw const (*simulation).simulation }.cast() }
}

/// Carries out a command between ticks, to set a match up. No replay or peer hears of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_simulation_apply(
    simulation: Option<&mut SfSimulation>,
    command: Option<&SfCommand>,
) -> SfStatus {
    guard(|| {
        let this = need!(simulation);
        this.simulation.apply(&unsafe { need!(command).get() }?)?;
        this.last_commands = None;
        Ok(())
    })
}

/// Simulates one tick: movers, then commands in order, then every character at once. Inputs need list only changes.
///
/// A malformed input or command fails the call, and no tick is taken. One that the match refuses is an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_simulation_step(
    simulation: Option<&mut SfSimulation>,
    inputs: *const SfInput,
    input_count: u32,
    commands: *const SfCommand,
    command_count: u32,
) -> SfStatus {
    guard(|| {
        let SfSimulation { simulation, last_commands, orders } = need!(simulation);
        unsafe { orders.read(inputs, input_count, commands, command_count) }?;
        simulation.step(&orders.inputs, &orders.commands);
        mem::swap(last_commands.get_or_insert_default(), &mut orders.commands);
        Ok(())
    })
}

/// The hash of the state. Unlike `sf_world_hash`, it allocates nothing.
#[unsafe(no_mangle)]
pub extern "C" fn sf_simulation_hash(
    simulation: Option<&mut SfSimulation>,
    out: Option<&mut MaybeUninit<SfHash>>,
) -> SfStatus {
    answer(out, || Ok(need!(simulation).simulation.hash().into()))
}

/// Goes to a saved state of the same level. If it is refused, nothing changes.
#[unsafe(no_mangle)]
pub extern "C" fn sf_simulation_restore(simulation: Option<&mut SfSimulation>, state: Option<&SfState>) -> SfStatus {
    guard(|| need!(simulation).restore(&need!(state).0))
}

/// Validates the bytes from `sf_world_snapshot`, and goes to that state. If it is refused, nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_simulation_restore_snapshot(
    simulation: Option<&mut SfSimulation>,
    bytes: *const u8,
    size: u32,
) -> SfStatus {
    guard(|| {
        let this = need!(simulation);
        this.restore(&State::from_snapshot(unsafe { list("bytes", bytes, size) }?, this.simulation.level())?)
    })
}

/// Saves a world's state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_state_new(world: *const SfWorld, out: Option<&mut MaybeUninit<*mut SfState>>) -> SfStatus {
    create(out, || Ok(SfState(unsafe { simulation_of(world) }?.state().clone())))
}

/// Saves a world's state over an earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_state_save(state: Option<&mut SfState>, world: *const SfWorld) -> SfStatus {
    guard(|| {
        need!(state).0.clone_from(unsafe { simulation_of(world) }?.state());
        Ok(())
    })
}

/// Frees a saved state.
#[unsafe(no_mangle)]
pub extern "C" fn sf_state_free(state: Option<Box<SfState>>) {
    destroy(state);
}
