//! One named part of a level file.

use super::text::normalize_name;
use crate::math::{Bounds, Pose, Transform, Vec3};
use crate::{Form, Motion, Shape, ShapeError, Surface};
use alloc::string::String;
use alloc::vec::Vec;

/// One collider to be: an OBJ group, a glTF node, a brush of the world, an entity's brushes, or a heightmap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// What the author called it. The collider takes this name. It may be empty, and need not be unique.
    pub name: String,
    /// What it belongs to: its OBJ object, its nearest named glTF ancestor, or its entity's class.
    pub group: String,
    /// The further groups that it is in: each name in an OBJ `g` statement, the kind of a liquid, the TrenchBroom
    /// layer and groups around it, the names of the glTF nodes that it was made from, or the groups of a baked
    /// collider.
    pub other_groups: Vec<String>,
    /// The index of its owner in [`Imported::entities`](super::Imported::entities).
    pub entity: Option<usize>,
    /// What it is made of, with the file's rotations and scales already applied.
    pub shape: Shape,
    /// Where it is: the origin of its glTF node or its `.map` entity, or else the file's origin.
    pub pose: Pose,
    /// How it treats what touches it.
    pub surface: Surface,
    /// Set this to make it a mover.
    pub motion: Motion,
    /// Whether it starts switched on.
    pub enabled: bool,
}

impl Part {
    pub(super) fn new(name: &str, group: &str, shape: Shape) -> Self {
        let (other_groups, entity, pose, surface, motion) = Default::default();
        Self {
            name: name.into(),
            group: group.into(),
            other_groups,
            entity,
            shape,
            pose,
            surface,
            motion,
            enabled: true,
        }
    }

    /// Whether this is its name or that of one of its groups. `name` may be in any Unicode normalization form.
    pub fn is_named(&self, name: &str) -> bool {
        let normalized = normalize_name(name);
        self.names().any(|own| own == name || own == normalized)
    }

    /// Its name, its group and its other groups. The first two may be empty.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name, &self.group].into_iter().chain(&self.other_groups).map(String::as_str)
    }

    /// The box round it, where it stands.
    pub fn bounds(&self) -> Bounds {
        Transform::new(&self.pose).aabb_to_world(&self.shape.surface_aabb()).into()
    }

    /// Replaces a mesh by the convex hull of its vertices. Other shapes stay as they are.
    pub fn make_hull(&mut self) -> Result<(), ShapeError> {
        if let Form::Mesh { vertices, .. } = self.shape.form() {
            self.shape = Shape::hull(vertices.clone())?;
        }
        Ok(())
    }

    /// Puts the origin of a mesh, hull or compound, which a mover turns about, at `pivot`. Its surface stays where it is.
    /// Other shapes have a fixed origin, and stay as they are.
    pub fn set_pivot(&mut self, pivot: Vec3) -> Result<(), ShapeError> {
        let shift = self.pose.inverse_transform_point(pivot);
        let shifted = |points: &[Vec3]| points.iter().map(|&point| point - shift).collect();
        self.shape = match self.shape.form() {
            Form::Mesh { vertices, triangles } => Shape::mesh(shifted(vertices), triangles.clone())?,
            Form::Hull { points } => Shape::hull(shifted(points))?,
            Form::Compound { hulls, vertices, triangles } => Shape::new(Form::Compound {
                hulls: hulls.iter().map(|points| shifted(points)).collect(),
                vertices: shifted(vertices),
                triangles: triangles.clone(),
            })?,
            _ => return Ok(()),
        };
        self.pose.position = pivot;
        Ok(())
    }

    pub(super) fn is_plain_mesh(&self) -> bool {
        let plain = self.motion == Motion::Fixed && self.surface == Surface::default() && self.enabled;
        plain && matches!(self.shape.form(), Form::Mesh { .. })
    }
}
