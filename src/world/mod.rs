//! The collision world at one tick: a borrowed view of every collider and character, and the public queries on it.
//!
//! Internal lengths count 2⁻²⁰ m and fractions 2⁻³⁰. Everything is in the world frame unless its name says otherwise.

mod broad_phase;
mod change_log;
mod collider_instance;
mod dynamic_collider_set;
mod edits;
mod filter;
mod hitbox;
mod kinematic_body;
mod obstacle;
mod occupant;
mod occupant_tree;
mod placed_tree;
mod queries;
mod radix_tree;
mod shared;
mod surface_velocity;
mod view;

pub use edits::Placed;
pub use filter::Filter;
pub use hitbox::{Hitbox, HitboxAttachment, HitboxShape, PosedHitbox};
pub use obstacle::{CharacterId, Obstacle};
pub use occupant::{Occupant, Occupants};
pub use queries::Hit;
pub use view::World;

pub(crate) use crate::collision::{BvhQuery, DynamicTree};
pub(crate) use collider_instance::ColliderInstance;
pub(crate) use dynamic_collider_set::DynamicColliderSet;
pub(crate) use edits::{EditLists, Edits};
pub(crate) use kinematic_body::{KinematicBody, MoverPose};
pub(crate) use occupant_tree::{MIN_OCCUPANTS_FOR_TREE, OccupantTree};
pub(crate) use shared::Shared;
