//! The caches behind one character's collision queries. They decide which tests to skip, never what a test returns.

mod aabb_list;
mod cached_world;
mod candidates;
mod free_space;
mod ground_patch;
mod heightfield;
mod listed_sweep;
mod scope;
mod separating_planes;
#[cfg(test)]
mod tests;

pub use cached_world::{CachedWorld, CollisionCache};
pub use candidates::RegionId;
pub use heightfield::CellCache;
pub use scope::Scope;
