//! `SurefootLevel`.

use crate::convert::globalize_path;
use crate::error::Failure;
use godot::classes::FileAccess;
use godot::prelude::*;
use std::io::Write;
use surefoot::output_file::{FileKind, OutputFile};
use surefoot::{Level, LevelError};

/// A baked level: the exact integers that every peer shares.
///
/// `SurefootWorld` bakes one from its descendants.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct SurefootLevel {
    /// The level in Surefoot's file format.
    #[export(storage)]
    pub data: PackedByteArray,
}

impl SurefootLevel {
    pub fn decode(&self) -> Result<Level, LevelError> {
        Level::from_bytes(self.data.as_slice())
    }
}

#[godot_api]
impl SurefootLevel {
    /// The level's hash in hexadecimal, or an empty string if `data` is invalid. Peers compare it before a match.
    #[func]
    fn get_fingerprint(&self) -> String {
        self.decode().map(|level| level.fingerprint().to_string()).unwrap_or_default()
    }

    /// Replaces `data` with a file from `surefoot bake` or `save_file()`.
    #[func]
    fn load_file(&mut self, path: GString) -> Result<(), Failure> {
        if !FileAccess::file_exists(&path) {
            return Err(format!("{path}: no such file").into());
        }
        let data = FileAccess::get_file_as_bytes(&path);
        Level::from_bytes(data.as_slice()).map_err(|error| format!("{path}: {error}"))?;
        self.data = data;
        Ok(())
    }

    /// Writes `data` as a level file, for `surefoot serve` or another engine. It replaces only another level file.
    #[func]
    fn save_file(&self, path: GString) -> Result<(), Failure> {
        let write = || {
            let kind = FileKind { name: "baked level", signature: &Level::MAGIC };
            let mut file = OutputFile::create(globalize_path(&path), kind)?;
            file.write_all(self.data.as_slice())?;
            file.flush()
        };
        Ok(write().map_err(|error| format!("{path}: {error}"))?)
    }
}
