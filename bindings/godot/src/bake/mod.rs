//! Baking a scene's collision shapes into a level.

mod annotations;
mod reflection;
mod scene;
mod shapes;

pub use annotations::SurefootSurface;
pub use reflection::Reflect;
pub use scene::{bake_scene, find_carrier};
