//! One test for each fault that fuzzing or a random scene has found, cut down to what it takes to show it.

#[path = "../harness/mod.rs"]
mod harness;

mod caches;
mod crossings;
mod limits;
mod pushes;
mod queries;
mod recovery;
mod rubble;
mod valid_ticks;
mod words;
