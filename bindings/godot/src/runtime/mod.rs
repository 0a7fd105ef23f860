//! The running match, and its link to the scene tree.

mod characters;
mod client;
mod colliders;
mod context;
mod local;
mod profiles;
mod recording;
mod rollback;
mod rules;
mod session;
mod signals;
mod ticking;

pub use characters::SharedLink;
pub use client::ClientSession;
pub use context::Context;
pub use rollback::RollbackSession;
pub use rules::{ScriptGame, SurefootRules};
pub use session::Session;
