//! The components of level geometry.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_math::primitives::{Capsule3d, Cuboid, Cylinder, Sphere};
use bevy_transform::components::Transform;
use surefoot::math::{NotRepresentable, Scalar};
use surefoot::{ColliderId, Motion, Shape, Surface};

/// A part of the level, at its entity's global transform.
///
/// The level is built once, from the colliders that exist when the simulation [starts](crate::LevelSource). The
/// `Transform` of a moving collider is then written on every frame, so its entity must have no transformed ancestor.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Collider {
    /// The geometry, before the transform's scale.
    pub shape: ColliderShape,
    /// Its layers, and whether it is a sensor, water, a ladder or a conveyor.
    pub surface: Surface,
    /// Whether and how it moves.
    pub motion: Motion,
}

impl Collider {
    /// A fixed, solid collider. `shape` may be the Bevy primitive that the entity's mesh is made from.
    pub fn new(shape: impl Into<ColliderShape>) -> Self {
        Self { shape: shape.into(), surface: Surface::default(), motion: Motion::Fixed }
    }

    /// This collider with its surface replaced by `surface`.
    pub fn with_surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// This collider with its motion replaced by `motion`.
    pub fn with_motion(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }
}

/// Identifies the collider that an entity shows, so that the entity follows a mover and queries can return it.
///
/// Each [`Collider`] gets one when the simulation starts. For a baked level, insert it with an id from `Level::find`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
#[require(Transform)]
pub struct ColliderLink(pub ColliderId);

/// The geometry of a [`Collider`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ColliderShape {
    /// A box.
    Cuboid(Cuboid),
    /// A sphere. Its scale must be uniform.
    Sphere(Sphere),
    /// A capsule along Y. Its scale must be uniform.
    Capsule(Capsule3d),
    /// A cylinder along Y. Its scale must be equal along X and Z.
    Cylinder(Cylinder),
    /// The convex hull of some points.
    Hull(Vec<Vec3>),
    /// Two-sided triangles.
    Mesh {
        /// The vertex positions.
        vertices: Vec<Vec3>,
        /// Indices into `vertices`.
        triangles: Vec<[u32; 3]>,
    },
    /// Any fixed-point shape, such as a heightfield. It cannot be scaled.
    Exact(Shape),
}

macro_rules! impl_from {
    ($($Variant:ident($Type:ty)),+) => {$(
        impl From<$Type> for ColliderShape {
            fn from(shape: $Type) -> Self {
                Self::$Variant(shape)
            }
        }
    )+};
}

impl_from!(Cuboid(Cuboid), Sphere(Sphere), Capsule(Capsule3d), Cylinder(Cylinder), Exact(Shape));

impl ColliderShape {
    /// The fixed-point shape, multiplied by `scale`.
    pub(crate) fn build(&self, scale: Vec3) -> Result<Shape> {
        // The scale comes from a matrix, so it has rounding error.
        let is_near = |left: f32, right: f32| (left - right).abs() <= 1e-5 * left.abs();
        let scale = scale.map(|factor| if is_near(factor, factor.round()) { factor.round() } else { factor });
        let size = scale.abs();
        let (is_round, is_uniform) = (is_near(size.x, size.z), is_near(size.x, size.z) && is_near(size.x, size.y));
        let convert = |length: f32| Scalar::from_f64(length.into()).ok_or(NotRepresentable);
        let convert_points =
            |points: &[Vec3]| points.iter().map(|&point| (point * scale).try_into()).collect::<Result<_, _>>();
        Ok(match self {
            Self::Cuboid(cuboid) => Shape::cuboid((cuboid.size() * size).try_into()?)?,
            Self::Sphere(sphere) if is_uniform => Shape::sphere(convert(sphere.radius * size.x)?)?,
            Self::Capsule(Capsule3d { radius, half_length }) if is_uniform => {
                Shape::capsule(convert(radius * size.x)?, convert(2.0 * (half_length + radius) * size.x)?)?
            }
            Self::Cylinder(Cylinder { radius, half_height }) if is_round => {
                Shape::cylinder(convert(radius * size.x)?, convert(2.0 * half_height * size.y)?)?
            }
            Self::Hull(points) => Shape::hull(convert_points(points)?)?,
            Self::Mesh { vertices, triangles } => Shape::mesh(convert_points(vertices)?, triangles.clone())?,
            Self::Exact(shape) if scale == Vec3::ONE => shape.clone(),
            _ => return Err(format!("this shape cannot have the scale {scale}").into()),
        })
    }
}
