//! Earlier simulation versions, each a WebAssembly module built from its commit. See `archive/README.md`.

mod protocol;
mod rerun;
mod runtime;
mod trap;
pub(super) mod versions;

pub(super) use rerun::{Archive, ArchivedRerun};
