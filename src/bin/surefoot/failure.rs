//! How a command fails: an exit code, and what to tell the user.

use std::fmt::Display;
use std::path::Path;

/// What a command, or a part of one, comes to.
pub type Outcome<T = ()> = Result<T, Failure>;

/// The exit codes other than success. Over several files, the least wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// The runs differ: a desync or a tampered replay.
    Differ = 1,
    /// Wrong usage, or a file that is unreadable, invalid or damaged.
    Invalid = 2,
    /// Recorded by a simulation version that this release does not know.
    OtherVersion = 3,
    /// The replay is cut short, and what is there is valid.
    CutShort = 4,
}

/// Why a command did not succeed.
#[derive(Debug)]
pub struct Failure {
    pub exit: Exit,
    /// `None` if the results have already explained it.
    pub message: Option<String>,
}

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, message: Some(message.to_string()) }
    }

    /// Wrong usage or bad input.
    pub fn invalid(message: impl Display) -> Self {
        Self::new(Exit::Invalid, message)
    }
}

/// A failure that the command's results have already explained.
impl From<Exit> for Failure {
    fn from(exit: Exit) -> Self {
        Self { exit, message: None }
    }
}

/// Blames a file for an error.
pub trait InFile<T> {
    /// Fails with [`Exit::Invalid`], and the path before the cause.
    fn in_file(self, path: &Path) -> Outcome<T>;
}

impl<T, E: Display> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Outcome<T> {
        self.map_err(|error| Failure::invalid(format_args!("{}: {error}", path.display())))
    }
}
