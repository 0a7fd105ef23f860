//! Resting contact of a sphere with a face or a heightfield, found without a cast.

mod drop_sphere;
mod face_support;
mod heightfield;
mod hull;
mod primitive;
mod sphere;
mod triangle;

pub use drop_sphere::DropSphere;
pub use face_support::FaceSupport;
pub use sphere::SupportSphere;
