//! `surefoot serve`.

mod admin;
mod arguments;
mod command;
mod http;
mod log;
mod metrics;
mod service;

pub use arguments::Arguments;
pub use command::execute;
