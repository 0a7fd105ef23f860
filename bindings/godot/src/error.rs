//! How errors reach GDScript. As in the engine's own classes, each is logged and the call returns a neutral value.

use godot::global::Error;
use godot::meta::error::{CallOutcome, ErrorToGodot};
use godot::prelude::*;
use std::fmt::{self, Display};

pub type ScriptResult<T = ()> = Result<T, ScriptError>;

/// A bug in the calling script, such as an argument that is out of range. The call returns its type's default.
pub struct ScriptError(String);

impl<E: Into<Box<dyn std::error::Error>>> From<E> for ScriptError {
    fn from(error: E) -> Self {
        Self(error.into().to_string())
    }
}

impl Display for ScriptError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: ToGodot + Default> ErrorToGodot<T> for ScriptError {
    type Mapped = T;

    fn result_to_godot(result: Result<T, Self>) -> CallOutcome<T> {
        CallOutcome::Return(result.map_err(log_error).unwrap_or_default())
    }
}

/// A failure that can occur in a correct script, such as a full disk. The call returns `FAILED`.
pub struct Failure(String);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl ErrorToGodot<()> for Failure {
    type Mapped = Error;

    fn result_to_godot(result: Result<(), Self>) -> CallOutcome<Error> {
        CallOutcome::Return(result.map_err(|Self(message)| log_error(message)).map_or(Error::FAILED, |()| Error::OK))
    }
}

pub fn log_error(error: impl Display) {
    godot_error!("Surefoot: {error}");
}
