//! A picture of a run: the level from above with each path, and height and speed over time.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "a picture reaches no result")]

mod chart;
mod figure;
mod map;
mod relief;
mod samples;
mod style;
mod svg;

pub use figure::Plot;
