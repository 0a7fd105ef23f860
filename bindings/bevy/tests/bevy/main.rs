//! The plug-in in headless apps, on virtual time.

mod harness;
mod local;
mod rollback;
