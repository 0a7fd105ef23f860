//! Rollback with no I/O: a game's rules, the history of its ticks, lag compensation and a test for hidden state.
//!
//! Implement [`Game`], or use [`Movement`]. A [`Match`] steps the rules and the simulation together, and a [`History`]
//! lets it run ahead of its inputs.

mod alone;
mod encoding;
mod events;
mod game;
mod history;
mod lag;
mod movement;
mod play;
mod sampler;
mod smoothing;
mod stored_frame;
mod synctest;
#[cfg(feature = "std")]
mod untrusted;

pub use alone::Alone;
pub use encoding::EncodingError;
pub use events::{EventId, EventStatus, EventTracker, EventUpdate};
pub use game::{Game, MatchEvent, Reaction, Tick};
pub use history::{History, HistoryError};
pub use lag::{LagCompensation, LagError};
pub use movement::{Movement, SpawnPoints};
pub use play::{Checksums, Frame, Match, Snapshot};
pub use synctest::{HiddenState, Restored, SyncTestError, synctest};
#[cfg(feature = "std")]
pub use untrusted::{decode_untrusted, limit_input};
