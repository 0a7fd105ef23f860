//! Queries about a body's surroundings, which the movement modes use and [`Probe`] makes public.

mod ladder;
mod ledge;
mod public;
mod submersion;
mod wall;

pub use public::{Ledge, Probe, ProbeHit};

pub(crate) use ladder::{LadderContact, is_touching_ladder, probe_ladder};
pub(crate) use ledge::{LedgeHit, is_step, probe_ledge};
pub(crate) use submersion::{Submersion, is_near_volume, measure_submersion};
pub(crate) use wall::{WallContact, probe_wall};
