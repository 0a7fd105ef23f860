//! Recording a match, and playing, verifying and comparing recordings.
//!
//! A replay is one self-contained file: the level, the starting state, inputs when they change, commands, eight bytes of
//! every tick's hash, and a keyframe every ten seconds. A desync dump is a replay with a keyframe at every tick.
//!
//! ```
//! use surefoot::math::Vec3;
//! use surefoot::replay::{self, Outcome, Recorder};
//! use surefoot::{CharacterId, Command, Level, Simulation, Spawn};
//!
//! let mut simulation = Simulation::new(Level::builder().build(), 60)?;
//! let mut recorder = Recorder::new(Vec::new(), simulation.level(), simulation.state())?;
//!
//! let commands = [Command::Spawn(Spawn::new(CharacterId(0), Vec3::ZERO))];
//! simulation.step(&[], &commands);
//! let hash = simulation.hash();
//! recorder.record(simulation.state(), hash, &commands)?;
//! let bytes = recorder.finish()?;
//!
//! let verdict = replay::verify(&bytes[..])?;
//! assert_eq!((verdict.outcome, verdict.hash), (Outcome::Verified, Some(hash)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
#[doc(hidden)]
pub mod archive_support;
mod budget;
mod chunk;
mod comparison;
mod compression;
mod cores;
mod current_rerun;
mod diff;
mod dump;
mod error;
mod fields;
mod game;
mod game_player;
mod header;
mod history;
mod inputs;
mod inputs_v1;
#[cfg(feature = "signing")]
mod keys;
mod link;
mod player;
mod reader;
mod recorder;
mod rerecord;
mod rerun;
mod rules;
mod segment;
mod segment_check;
mod signature;
mod simulator;
mod ticks;
mod timeline;
mod verdict;
mod verify;

pub use comparison::{Cause, Comparison, DiffError, Parting};
pub use diff::{diff, diff_game};
pub use dump::RecentTicks;
pub use error::{ReplayError, Resource};
pub use game::{GameRecorder, write_dump};
pub use game_player::GamePlayer;
pub use header::{FORMAT_VERSION, Header, Keyframe, MAGIC};
pub use inputs::MAX_GAME_INPUT;
#[cfg(feature = "signing")]
pub use keys::{KeyError, PublicKey, SigningKey};
pub use player::Player;
pub use reader::{Reader, Summary, summarize, summarize_until_damage};
pub use recorder::{FILE_KIND, GameStart, GameTick, Options, Recorder};
pub use rerecord::{Rerecording, rerecord, rerecord_game};
pub use ticks::TickRecord;
pub use timeline::PlayerOptions;
pub use verdict::{Fault, Fields, Mismatch, Outcome, Verdict};
pub use verify::{Verifier, verify};
