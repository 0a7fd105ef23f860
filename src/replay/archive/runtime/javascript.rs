//! Runs an archived module in the JavaScript host's own WebAssembly engine.
//!
//! That engine cannot count work or interrupt a call, so only memory is limited, and it is checked after each call.

use crate::replay::archive::protocol::Operation;
use crate::replay::archive::trap::Trap;
use crate::replay::archive::versions::ArchivedVersion;
use crate::replay::budget::Budget;
use crate::replay::error::Resource;
use js_sys::WebAssembly::{self, Memory, Module};
use js_sys::wasm_bindgen::{JsCast, JsValue};
use js_sys::{Function, Object, Reflect, Uint8Array};
use std::format;
use std::vec::Vec;

impl From<JsValue> for Trap {
    fn from(exception: JsValue) -> Self {
        Self::Other(format!("{exception:?}"))
    }
}

/// An `i32` result of the module, as an address.
fn convert_address(value: &JsValue) -> u32 {
    value.unchecked_into_f64() as i32 as u32
}

pub struct Instance {
    memory: Memory,
    reserve_input: Function,
    execute: Function,
}

impl Instance {
    pub fn new(version: &ArchivedVersion) -> Result<Self, Trap> {
        let module = Module::new(&Uint8Array::from(version.wasm))?;
        let exports = WebAssembly::Instance::new(&module, &Object::new())?.exports();
        let get_export = |name: &str| Reflect::get(&exports, &name.into());
        Ok(Self {
            memory: get_export("memory")?.dyn_into()?,
            reserve_input: get_export("reserve_input")?.dyn_into()?,
            execute: get_export("execute")?.dyn_into()?,
        })
    }

    /// Any call may grow the memory, which invalidates a view.
    fn view_memory(&self, address: u32, length: usize) -> Uint8Array {
        Uint8Array::new_with_byte_offset_and_length(&self.memory.buffer(), address, length as u32)
    }

    /// Executes `operation`, replaces `output` with its output, and returns its status.
    pub fn call(
        &mut self,
        operation: Operation,
        [first, second]: [&[u8]; 2],
        budget: &mut Budget,
        output: &mut Vec<u8>,
    ) -> Result<u32, Trap> {
        let (split, length) = (first.len() as u32, (first.len() + second.len()) as u32);
        let address = convert_address(&self.reserve_input.call1(&JsValue::UNDEFINED, &length.into())?);
        self.view_memory(address, first.len()).copy_from(first);
        self.view_memory(address + split, second.len()).copy_from(second);
        let result = self.execute.call2(&JsValue::UNDEFINED, &(operation as u32).into(), &split.into());
        if u64::from(Uint8Array::new(&self.memory.buffer()).length()) > budget.max_memory {
            return Err(Trap::LimitExceeded(Resource::Memory));
        }

        let (address, mut header) = (convert_address(&result?), [[0; 4]; 2]);
        let header_length = size_of_val(&header);
        self.view_memory(address, header_length).copy_to(header.as_flattened_mut());
        let [status, length] = header.map(u32::from_le_bytes);
        output.resize(length as usize, 0);
        self.view_memory(address + header_length as u32, output.len()).copy_to(output);
        Ok(status)
    }
}
