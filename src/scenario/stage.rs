//! The level of a scenario while it is being read.

use crate::import::{self, ImportError, Imported, Options, Warning};
use crate::{LevelBuilder, ShapeId};
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use std::path::{Path, PathBuf};

/// Reads a level file. It is passed as a value so that a program which never loads a file links no importer.
pub(super) type Importer = Box<dyn Fn(&Path, &Options) -> Result<Imported, ImportError>>;

/// A level being read.
#[derive(Default)]
pub(super) struct Stage {
    pub builder: LevelBuilder,
    pub named_shapes: BTreeMap<String, ShapeId>,
    /// Every file read so far. The first is the scenario's own.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<(PathBuf, Warning)>,
    /// Where level files are looked for, and how they are read. A scenario with no file of its own has none.
    pub folder: Option<(PathBuf, Importer)>,
}

impl Stage {
    pub fn beside(scenario: &Path) -> Self {
        let importer: Importer = Box::new(|path, options| import::read_file(path, options));
        let folder = scenario.parent().map(|folder| (folder.into(), importer));
        Self { files: Vec::from([scenario.into()]), folder, ..Self::default() }
    }
}
