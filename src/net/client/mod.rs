//! The predicting client, with no I/O.

mod clock;
mod event;
mod input_encoder;
mod prediction;
mod rules;
mod session;

pub use event::{ClientError, ClientEvent};
pub use session::Client;
