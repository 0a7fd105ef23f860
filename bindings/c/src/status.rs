//! How a failure, or a panic, becomes a code and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::io;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use surefoot::import::ImportError;
use surefoot::limits::OutOfRange;
use surefoot::math::ParseScalarError;
use surefoot::net::{ConfigError, TokenError, UdpError};
use surefoot::replay::ReplayError;
use surefoot::rollback::HistoryError;
use surefoot::schema::SchemaError;
use surefoot::{DecodeError, LevelError, PropertyError, Refusal, SettingsError, ShapeError, StateError};

/// Whether a call worked. If not, `sf_error_message` says why.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SfStatus {
    /// It worked.
    Ok,
    /// A pointer that is needed was NULL.
    NullPointer,
    /// A value is out of range, or is no member of its enum.
    InvalidArgument,
    /// There is nothing with that id, name or index.
    NotFound,
    /// The buffer has too little room. The room that it needs has been stored.
    BufferTooSmall,
    /// A level, a snapshot or a replay could not be read.
    BadData,
    /// A file could not be opened or written.
    Io,
    /// The request is well formed, but cannot be met now.
    Refused,
    /// A fault in Surefoot. Free the handles that the call was given, and report the message.
    Panic,
    /// A socket could not be opened, or a connection was refused, closed or lost.
    Network,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("`{0}` is NULL")]
    Null(&'static str),
    #[error("`{field}` is {value}, which is not one of its values")]
    UnknownValue { field: &'static str, value: u32 },
    #[error("`{field}` is {value}, but must be from {min} to {max}")]
    Count { field: &'static str, value: usize, min: usize, max: usize },
    #[error("`{field}` must be {expected}")]
    Malformed { field: &'static str, expected: &'static str },
    #[error("there is no {what} {id}")]
    NotFound { what: &'static str, id: u32 },
    #[error("there is no {what} named {name:?}")]
    UnknownName { what: &'static str, name: String },
    #[error("the buffer has room for {capacity}, but needs {needed}")]
    BufferTooSmall { capacity: u32, needed: u32 },
    #[error("{path:?}: {cause}")]
    File { path: String, cause: io::Error },
    #[error("{0}")]
    NotNow(&'static str),
    #[error("a {0} cannot be used from its own callbacks")]
    Reentered(&'static str),
    #[error("a fault in Surefoot: {0}")]
    Panic(String),
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error(transparent)]
    Number(#[from] ParseScalarError),
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Schema(#[from] SchemaError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Level(#[from] LevelError),
    #[error(transparent)]
    Import(#[from] Box<ImportError>),
    #[error(transparent)]
    Property(#[from] PropertyError),
    #[error(transparent)]
    Decode(#[from] DecodeError),
    #[error(transparent)]
    State(#[from] StateError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Refusal(#[from] Refusal),
    #[error(transparent)]
    History(#[from] HistoryError),
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(transparent)]
    Token(#[from] TokenError),
    #[error(transparent)]
    Network(#[from] UdpError),
}

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

impl Error {
    fn status(&self) -> SfStatus {
        use Error::*;
        match self {
            Null(_) => SfStatus::NullPointer,
            NotFound { .. } | UnknownName { .. } | History(HistoryError::NoSuchSeat { .. }) => SfStatus::NotFound,
            BufferTooSmall { .. } => SfStatus::BufferTooSmall,
            File { .. } | Replay(ReplayError::Io(_) | ReplayError::Write { .. } | ReplayError::Stopped) => SfStatus::Io,
            NotNow(_) | Reentered(_) | Refusal(_) | History(_) | Replay(ReplayError::OutOfSequence { .. }) => {
                SfStatus::Refused
            }
            Level(LevelError::Decode(_)) | Import(_) | Property(_) | Decode(_) | State(_) | Replay(_) => {
                SfStatus::BadData
            }
            UnknownValue { .. } | Count { .. } | Malformed { .. } => SfStatus::InvalidArgument,
            OutOfRange(_) | Number(_) | Settings(_) | Schema(_) | Shape(_) | Level(_) => SfStatus::InvalidArgument,
            Config(_) | Network(UdpError::NeedsTokens(_) | UdpError::NeedsPublicAddress(_)) => {
                SfStatus::InvalidArgument
            }
            Token(_) => SfStatus::BadData,
            Network(_) => SfStatus::Network,
            Panic(_) => SfStatus::Panic,
        }
    }
}

/// Unwraps a pointer argument, or fails with its name.
macro_rules! need {
    ($argument:ident) => {
        match $argument {
            Some(value) => value,
            None => return Err(crate::status::Error::Null(stringify!($argument))),
        }
    };
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Result) -> SfStatus {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => SfStatus::Ok,
        Ok(Err(error)) => remember(&error),
        Err(payload) => {
            let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
            remember(&Error::Panic(text.unwrap_or_default().into()))
        }
    }
}

/// Runs the body of an exported function that has one result, unless there is nowhere to put it.
#[inline]
pub(crate) fn answer<T>(out: Option<&mut MaybeUninit<T>>, body: impl FnOnce() -> Result<T>) -> SfStatus {
    guard(|| {
        need!(out).write(body()?);
        Ok(())
    })
}

/// Runs the body of an exported function that makes a handle. A failure leaves NULL, which is safe to free.
pub(crate) fn create<T>(out: Option<&mut MaybeUninit<*mut T>>, body: impl FnOnce() -> Result<T>) -> SfStatus {
    guard(|| {
        let handle = need!(out).write(std::ptr::null_mut());
        *handle = Box::into_raw(Box::new(body()?));
        Ok(())
    })
}

pub(crate) fn destroy<T>(handle: Option<Box<T>>) {
    guard(|| {
        drop(handle);
        Ok(())
    });
}

#[cold]
fn remember(error: &Error) -> SfStatus {
    let text = CString::new(error.to_string().replace('\0', "\\0")).unwrap_or_default();
    // A destructor may call while its thread is ending, when there is no longer anywhere to keep the message.
    let _ = MESSAGE.try_with(|message| message.replace(text));
    error.status()
}

/// Why this thread's last failed call failed. The text is never NULL, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn sf_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// An enum that the caller fills in, and so may hold any number.
///
/// # Safety
///
/// It is `repr(u32)`, and its values run from zero to `LAST` with no gap.
pub(crate) unsafe trait Choice: Copy {
    const LAST: u32;

    #[inline]
    fn checked(field: &'static str, given: MaybeUninit<Self>) -> Result<Self> {
        let value = unsafe { given.as_ptr().cast::<u32>().read() };
        if value <= Self::LAST { Ok(unsafe { given.assume_init() }) } else { Err(Error::UnknownValue { field, value }) }
    }
}

/// Refuses a set of flags that holds any but the `known` ones.
#[inline]
pub(crate) fn check_flags(field: &'static str, value: u32, known: u32) -> Result {
    if value & !known == 0 { Ok(()) } else { Err(Error::UnknownValue { field, value }) }
}

/// Reads a boolean that the caller stores as 0 or 1.
pub(crate) fn read_flag(field: &'static str, value: u32) -> Result<bool> {
    check_flags(field, value, 1).map(|()| value == 1)
}

/// The variant called `name`. `what` describes the type, for the error.
pub(crate) fn find_choice<T: surefoot::schema::Choice>(what: &'static str, name: &str) -> Result<T> {
    T::from_name(name).ok_or_else(|| Error::UnknownName { what, name: name.into() })
}

pub(crate) fn check_count(field: &'static str, value: u32, min: usize, max: usize) -> Result<usize> {
    let value = value as usize;
    if (min..=max).contains(&value) { Ok(value) } else { Err(Error::Count { field, value, min, max }) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::ffi::CStr;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        let message = || unsafe { CStr::from_ptr(sf_error_message()) };
        assert_eq!(guard(|| panic!("a literal")), SfStatus::Panic);
        assert_eq!(message(), c"a fault in Surefoot: a literal");
        assert_eq!(guard(|| panic!("{}", String::from("a\0zero"))), SfStatus::Panic);
        assert_eq!(message(), c"a fault in Surefoot: a\\0zero");
    }
}
