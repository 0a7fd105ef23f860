//! Recognising Surefoot's own files by their first bytes, whatever their names.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use surefoot::{Level, State, replay};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Replay,
    Snapshot,
    BakedLevel,
}

impl Content {
    /// `None` for any other kind of file. A pipe or a device is not read, because that would consume its bytes.
    pub fn identify(path: &Path) -> io::Result<Option<Self>> {
        let mut magic = Vec::new();
        if path.is_file() {
            File::open(path)?.take(replay::MAGIC.len() as u64).read_to_end(&mut magic)?;
        }
        let kinds = [(replay::MAGIC, Self::Replay), (State::MAGIC, Self::Snapshot), (Level::MAGIC, Self::BakedLevel)];
        Ok(kinds.into_iter().find_map(|(expected, kind)| (magic == expected).then_some(kind)))
    }
}

impl fmt::Display for Content {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Replay => "replay",
            Self::Snapshot => "snapshot",
            Self::BakedLevel => "baked level",
        })
    }
}
