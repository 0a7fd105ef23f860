//! The archived modules. `scripts/archive.sh add` appends to the list.

/// A released simulation version, as a WebAssembly module.
pub struct ArchivedVersion {
    pub simulation_version: u32,
    /// The format version that it reads and writes.
    pub format_version: u32,
    #[cfg(feature = "archive")]
    pub wasm: &'static [u8],
}

#[cfg(feature = "archive")]
impl ArchivedVersion {
    const fn new(simulation_version: u32, format_version: u32, wasm: &'static [u8]) -> Self {
        Self { simulation_version, format_version, wasm }
    }
}

#[cfg(not(feature = "archive"))]
pub static ARCHIVED_VERSIONS: &[ArchivedVersion] = &[];

#[cfg(feature = "archive")]
#[rustfmt::skip]
pub static ARCHIVED_VERSIONS: &[ArchivedVersion] = &[
    ArchivedVersion::new(1, 1, include_bytes!("../../../archive/v1.wasm")),
];
