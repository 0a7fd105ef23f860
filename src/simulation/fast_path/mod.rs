//! Shortcuts for common ticks. Each gives the reference path's result, or declines and changes nothing.

pub mod tick_cache;
pub mod unobstructed_move;
mod walk_area;
