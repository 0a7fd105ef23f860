//! The boxes, spheres, capsules and cylinders of the physics extensions.

use super::physics_schema::{ShapeParameters, Vendor};
use super::transform::Transform;
use crate::import::Cause;
use crate::import::assembly::{Assembly, ROUND_FACE_COUNT};
use crate::import::error::excerpt;
use crate::import::union::list_vertices;
use crate::import::vector::{Vector, round};
use crate::math::{Pose, Scalar, Vec3};
use crate::{Form, Shape};
use alloc::vec::Vec;

/// Scale factors whose relative difference is below this are equal. Exporters write them as 32-bit floats.
const SCALE_TOLERANCE: f64 = 1e-5;

/// What every shape counts towards the limit on generated faces. A box takes about as much memory as this many faces.
const MIN_FACE_COST: usize = 8;

/// Each is centred on the origin, and the round ones lie along Y with `radii` for the bottom and the top.
#[derive(Clone, Copy)]
pub enum ImplicitShape {
    Box {
        size: Vector,
    },
    /// `length` is the distance between the centres of the caps. It is zero for a sphere.
    Capsule {
        radii: [f64; 2],
        length: f64,
    },
    Cylinder {
        radii: [f64; 2],
        length: f64,
    },
}

impl ImplicitShape {
    /// Applies the defaults of the schema of `vendor`.
    pub fn new(kind: &str, parameters: &ShapeParameters, vendor: Vendor) -> Result<Self, Cause> {
        let &ShapeParameters { size, radius, radius_bottom, radius_top, height, .. } = parameters;
        let (default_radius, capsule_length, cylinder_length) =
            if vendor == Vendor::Omi { (0.5, 1.0, 2.0) } else { (0.25, 0.5, 0.5) };
        let radii = [radius_bottom, radius_top].map(|end| end.or(radius).unwrap_or(default_radius));
        Ok(match (kind, radius) {
            ("box", _) => Self::Box { size: size.unwrap_or([1.0; 3]) },
            ("sphere", _) => Self::Capsule { radii: [radius.unwrap_or(0.5); 2], length: 0.0 },
            // Godot writes the first draft of `OMI_physics_shape`, which has one radius and includes the caps in the height.
            ("capsule", Some(radius)) => {
                Self::Capsule { radii, length: (height.unwrap_or(2.0) - 2.0 * radius).max(0.0) }
            }
            ("capsule", None) => Self::Capsule { radii, length: height.unwrap_or(capsule_length) },
            ("cylinder", _) => Self::Cylinder { radii, length: height.unwrap_or(cylinder_length) },
            _ => return Err(Cause::UnsupportedShape(excerpt(kind))),
        })
    }

    /// The shape under `to_world`, with its pose. One that is tapered, sheared or scaled out of round becomes a hull.
    pub fn build(self, to_world: &Transform, assembly: &mut Assembly) -> Result<(Shape, Pose), Cause> {
        assembly.generated_faces.spend(MIN_FACE_COST)?;
        let origin = round(to_world.origin)?;
        if let Some(form) = to_world.extract_scale().and_then(|scale| self.to_scaled_form(scale)) {
            let shape = Shape::new(form)?;
            assembly.generated_faces.spend(shape.generated_faces())?;
            return Ok((shape, Pose::new(origin, to_world.extract_rotation())));
        }
        let vertices =
            self.list_vertices(assembly)?.into_iter().map(|vertex| Ok(round(to_world.apply(vertex))? - origin));
        Ok((Shape::hull(vertices.collect::<Result<_, Cause>>()?)?, Pose::at(origin)))
    }

    /// `None` if no primitive form is the shape at this scale.
    fn to_scaled_form(self, [x, y, z]: Vector) -> Option<Form> {
        let is_equal = |a: f64, b: f64| (a - b).abs() <= SCALE_TOLERANCE * a;
        // A value that overflows a scalar is also too large for the shape, which reports it.
        let convert = |length: f64| Scalar::from_f64(length).unwrap_or(Scalar::MAX);
        match self {
            Self::Box { size } => {
                Some(Form::Cuboid { size: Vec3::from([size[0] * x, size[1] * y, size[2] * z].map(convert)) })
            }
            Self::Capsule { radii: [radius, top], length } if radius == top && is_equal(x, y) && is_equal(x, z) => {
                let (radius, height) = (convert(radius * x), convert((length + 2.0 * radius) * x));
                Some(if length == 0.0 { Form::Sphere { radius } } else { Form::Capsule { radius, height } })
            }
            Self::Cylinder { radii: [radius, top], length } if radius == top && is_equal(x, z) => {
                Some(Form::Cylinder { radius: convert(radius * x), height: convert(length * y) })
            }
            _ => None,
        }
    }

    /// Points whose convex hull approximates the shape.
    fn list_vertices(self, assembly: &mut Assembly) -> Result<Vec<Vector>, Cause> {
        let (radii, length) = match self {
            Self::Box { size } => {
                let get_corner = |index: usize| [0, 1, 2].map(|axis| size[axis] * [-0.5, 0.5][index >> axis & 1]);
                return Ok((0..8).map(get_corner).collect());
            }
            Self::Capsule { radii, length } | Self::Cylinder { radii, length } => (radii, length),
        };
        assembly.generated_faces.spend(ROUND_FACE_COUNT)?;
        let mut directions = list_vertices(&Shape::sphere(Scalar::ONE)?);
        directions.retain(|direction| matches!(self, Self::Capsule { .. }) || direction.y == Scalar::ZERO);
        let get_ends = |[x, y, z]: Vector| {
            [(radii[0], -length / 2.0), (radii[1], length / 2.0)]
                .map(|(radius, centre)| [x * radius, y * radius + centre, z * radius])
        };
        Ok(directions.into_iter().map(Vec3::to_f64).flat_map(get_ends).collect())
    }
}
