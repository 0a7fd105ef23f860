//! glTF 2.0 and GLB: the collision geometry and the entities of the default scene.

mod accessor;
mod buffers;
mod collision;
mod document;
mod draco;
mod extras;
mod geometry;
mod hierarchy;
mod implicit_shape;
mod meshopt;
mod name_hint;
mod physics_schema;
mod reader;
mod scene;
mod schema;
mod skin;
mod transform;
mod value;

pub use reader::read;
