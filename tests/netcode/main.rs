//! Rollback, GGRS, the server and the client.

#[path = "../../examples/brawler/rules.rs"]
mod brawler;
mod common;
mod network;
mod workspace;

mod alone;
mod bandwidth;
mod encoding;
mod event_identity;
#[cfg(feature = "ggrs")]
mod ggrs;
#[cfg(feature = "ggrs")]
mod ggrs_faults;
mod history;
mod host;
mod hostile;
mod lag;
mod limited_inputs;
mod link;
mod matches;
mod operations;
mod planet;
mod processes;
mod reactions;
mod rounds;
mod seats;
#[cfg(target_os = "linux")]
mod soak;
mod spectators;
mod synctest;
mod tuning;
mod udp;
