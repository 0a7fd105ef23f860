//! Culling by bounding box. The broad phase may report extra items, in any order, so it never changes a result.
//!
//! The [`Bvh`](crate::math::Bvh) itself is in `math`, because a mesh bakes its own.

mod bvh_query;
mod cache_key;
mod dynamic_tree;

pub use bvh_query::BvhQuery;
pub use cache_key::mix_cache_key;
pub use dynamic_tree::DynamicTree;
