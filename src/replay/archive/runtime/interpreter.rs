//! Runs an archived module in the `wasmi` interpreter, with work counted as fuel.

use crate::replay::archive::protocol::Operation;
use crate::replay::archive::trap::Trap;
use crate::replay::archive::versions::ArchivedVersion;
use crate::replay::budget::Budget;
use crate::replay::error::Resource;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::string::ToString;
use std::sync::{Mutex, PoisonError};
use std::vec::Vec;
use wasmi::{
    CompilationMode, Config, Engine, Error, Memory, Module, Store, StoreLimits, StoreLimitsBuilder, TrapCode, TypedFunc,
};

impl From<Error> for Trap {
    fn from(error: Error) -> Self {
        match error.as_trap_code() {
            Some(TrapCode::OutOfFuel) => Self::LimitExceeded(Resource::Work),
            Some(TrapCode::GrowthOperationLimited | TrapCode::OutOfSystemMemory) => {
                Self::LimitExceeded(Resource::Memory)
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

/// Compiles each module once in a process.
fn compile_module(version: &ArchivedVersion) -> Result<Module, Error> {
    static MODULES: Mutex<BTreeMap<u32, Module>> = Mutex::new(BTreeMap::new());
    Ok(match MODULES.lock().unwrap_or_else(PoisonError::into_inner).entry(version.simulation_version) {
        Entry::Occupied(entry) => entry.get().clone(),
        Entry::Vacant(entry) => {
            // Lazy compilation would charge its fuel to whichever replay first called a function.
            let engine = Engine::new(Config::default().consume_fuel(true).compilation_mode(CompilationMode::Eager));
            entry.insert(Module::new(&engine, version.wasm)?).clone()
        }
    })
}

pub struct Instance {
    store: Store<StoreLimits>,
    memory: Memory,
    reserve_input: TypedFunc<u32, u32>,
    execute: TypedFunc<(u32, u32), u32>,
}

impl Instance {
    pub fn new(version: &ArchivedVersion) -> Result<Self, Trap> {
        let module = compile_module(version)?;
        let mut store = Store::new(module.engine(), StoreLimits::default());
        store.limiter(|limits| limits);
        let instance = wasmi::Instance::new(&mut store, &module, &[])?;
        Ok(Self {
            memory: instance.get_memory(&store, "memory").ok_or_else(|| Error::new("the module exports no memory"))?,
            reserve_input: instance.get_typed_func(&store, "reserve_input")?,
            execute: instance.get_typed_func(&store, "execute")?,
            store,
        })
    }

    /// Executes `operation` within `budget`, replaces `output` with its output, and returns its status.
    pub fn call(
        &mut self,
        operation: Operation,
        [first, second]: [&[u8]; 2],
        budget: &mut Budget,
        output: &mut Vec<u8>,
    ) -> Result<u32, Trap> {
        let Self { store, memory, reserve_input, execute } = self;
        let max_memory = budget.max_memory.try_into().unwrap_or(usize::MAX);
        *store.data_mut() = StoreLimitsBuilder::new().memory_size(max_memory).trap_on_grow_failure(true).build();
        store.set_fuel(budget.remaining_work)?;

        let address = reserve_input.call(&mut *store, (first.len() + second.len()) as u32)? as usize;
        memory.write(&mut *store, address, first).map_err(Error::from)?;
        memory.write(&mut *store, address + first.len(), second).map_err(Error::from)?;
        let address = execute.call(&mut *store, (operation as u32, first.len() as u32))? as usize;
        budget.remaining_work = store.get_fuel()?;

        let mut header = [[0; 4]; 2];
        memory.read(&*store, address, header.as_flattened_mut()).map_err(Error::from)?;
        let [status, length] = header.map(u32::from_le_bytes);
        output.resize(length as usize, 0);
        memory.read(&*store, address + size_of_val(&header), output).map_err(Error::from)?;
        Ok(status)
    }
}
