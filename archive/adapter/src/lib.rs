//! Exports one version of the simulation from a WebAssembly module, with the interface in [`protocol`].

#[cfg(feature = "version-1")]
#[path = "version_1.rs"]
mod encoding;
#[path = "../../../src/replay/archive/protocol.rs"]
#[allow(dead_code, reason = "only the host constructs an `Operation`")]
mod protocol;
mod session;

#[cfg(not(feature = "version-1"))]
use surefoot::replay::archive_support as encoding;

use protocol::{Operation, Status};
use session::Session;
use std::cell::RefCell;

/// The status and the length that precede the output.
const OUTPUT_HEADER_BYTES: usize = 8;

thread_local! {
    static INPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static OUTPUT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static SESSION: RefCell<Session> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn reserve_input(length: usize) -> *mut u8 {
    INPUT.with_borrow_mut(|input| {
        input.resize(length, 0);
        input.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn execute(operation: Operation, split: usize) -> *const u8 {
    OUTPUT.with_borrow_mut(|output| {
        output.resize(OUTPUT_HEADER_BYTES, 0);
        let result = INPUT.with_borrow(|input| {
            SESSION.with_borrow_mut(|session| session.execute(operation, input.split_at(split), output))
        });
        let status = result.map_or_else(
            |failure| {
                output.splice(OUTPUT_HEADER_BYTES.., failure.message.into_bytes());
                failure.status
            },
            |()| Status::Success,
        );
        let header = [status as u32, (output.len() - OUTPUT_HEADER_BYTES) as u32].map(u32::to_le_bytes);
        output[..OUTPUT_HEADER_BYTES].copy_from_slice(header.as_flattened());
        output.as_ptr()
    })
}
