//! A four-wide bounding-volume hierarchy over indexed boxes.
//!
//! A query may report extra items, and in any order. No result may depend on either.

mod build;
mod cast;
mod near;
mod node;
#[cfg(test)]
mod tests;
mod tree;

pub use tree::Bvh;
