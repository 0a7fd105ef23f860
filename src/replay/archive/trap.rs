//! How a call into a module fails.

use crate::replay::error::Resource;
use std::string::String;

/// A call that did not return. The instance cannot be used again.
#[derive(Debug)]
#[cfg_attr(not(feature = "archive"), expect(dead_code, reason = "there is no runtime to trap"))]
pub enum Trap {
    LimitExceeded(Resource),
    /// A panic in the module, or a failure of the runtime.
    Other(String),
}
