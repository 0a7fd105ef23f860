//! Recording, playing, verifying and comparing replays.

#[cfg(feature = "archive")]
mod archived;
mod chunks;
#[cfg(feature = "cli")]
mod command_line;
mod comparing;
mod damage;
mod games;
mod history;
mod limits;
mod playing;
mod recording;
mod runs;
#[cfg(feature = "signing")]
mod signing;
mod size;
mod tampering;
