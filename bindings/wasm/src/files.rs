//! Files in memory, to which a scenario or a glTF refers by path.

use std::io;
use std::path::Path;
use surefoot::import::{self, ImportError, Imported, Options};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.push((path, bytes));
    }
}

impl Files {
    /// The files whose paths start with `directory`, which is empty or ends in a separator, with paths relative to it.
    pub fn list_under(&self, directory: &str) -> Vec<(&str, &[u8])> {
        self.0.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(directory)?, bytes.as_slice()))).collect()
    }

    /// Imports the file whose path is exactly `path`. The files in its directory are its buffers.
    pub fn import(&self, path: &Path, options: &Options) -> Result<Imported, ImportError> {
        let path = path.display().to_string();
        let Some((_, bytes)) = self.0.iter().find(|(candidate, _)| *candidate == path) else {
            let cause = io::Error::new(io::ErrorKind::NotFound, "it was not given with the scenario");
            return Err(ImportError { file: path, place: None, cause: Box::new(cause.into()) });
        };
        let directory = path.trim_end_matches(|character| !matches!(character, '/' | '\\'));
        import::read_bytes_with_buffers(&path, bytes, &self.list_under(directory), options)
    }
}
