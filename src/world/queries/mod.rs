//! The public queries on a [`World`](super::World). Each validates its arguments.

mod cast;
mod characters;
mod hit;
mod proximity;

pub use hit::Hit;
