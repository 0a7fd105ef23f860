//! A validated shape, and the traversal of its primitives.

use super::compound::Compound;
use super::mesh::Mesh;
use super::tiled_hull::TiledHull;
use super::{CapsuleShape, CleanUp, ConvexPrimitive, Form, Heightfield, PrimitiveId, ShapeError, Triangle};
use crate::math::{Aabb, Bounds, Bvh, Scalar, SweptAabb, Transform, Vec3};
use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

/// A validated shape, with the data that queries need precomputed.
#[derive(Clone)]
pub struct Shape(Arc<BakedShape>);

struct BakedShape {
    form: Form,
    geometry: Geometry,
    aabb: Aabb,
    clean_up: CleanUp,
}

/// The collision representation of a [`Form`].
pub(super) enum Geometry {
    Hull(TiledHull),
    Capsule(CapsuleShape),
    Mesh(Mesh),
    /// The data is in the form.
    Heightfield,
    Compound(Box<Compound>),
}

impl Shape {
    /// Validates `form` and builds its shape.
    pub fn new(mut form: Form) -> Result<Self, ShapeError> {
        let mut clean_up = CleanUp::default();
        let geometry = match &mut form {
            Form::Cuboid { size } => Geometry::Hull(TiledHull::cuboid(*size)?),
            Form::Sphere { radius } => Geometry::Capsule(CapsuleShape::sphere(*radius)?),
            Form::Capsule { radius, height } => Geometry::Capsule(CapsuleShape::capsule(*radius, *height)?),
            Form::Cylinder { radius, height } => Geometry::Hull(TiledHull::cylinder(*radius, *height)?),
            Form::Hull { points } => Geometry::Hull(TiledHull::from_points(points)?),
            Form::Mesh { vertices, triangles } => {
                vertices.shrink_to_fit();
                triangles.shrink_to_fit();
                Geometry::Mesh(Mesh::new(vertices, triangles, &mut clean_up)?)
            }
            Form::Heightfield(_) => Geometry::Heightfield,
            Form::Compound { hulls, vertices, triangles } => {
                Geometry::Compound(Box::new(Compound::new(hulls, vertices, triangles, &mut clean_up)?))
            }
        };
        let aabb = match (&geometry, &form) {
            (Geometry::Hull(tiled), _) => tiled.aabb(),
            (Geometry::Capsule(capsule), _) => capsule.aabb(),
            (Geometry::Mesh(mesh), _) => mesh.bvh.aabb(),
            (Geometry::Heightfield, form) => expect_heightfield(form).aabb(),
            (Geometry::Compound(compound), _) => compound.aabb(),
        };
        Ok(Self(Arc::new(BakedShape { form, geometry, aabb, clean_up })))
    }

    /// A box whose full edge lengths are `size`.
    pub fn cuboid(size: Vec3) -> Result<Self, ShapeError> {
        Self::new(Form::Cuboid { size })
    }

    /// A sphere.
    pub fn sphere(radius: Scalar) -> Result<Self, ShapeError> {
        Self::new(Form::Sphere { radius })
    }

    /// A capsule along Y, whose `height` includes the caps.
    pub fn capsule(radius: Scalar, height: Scalar) -> Result<Self, ShapeError> {
        Self::new(Form::Capsule { radius, height })
    }

    /// A cylinder along Y.
    pub fn cylinder(radius: Scalar, height: Scalar) -> Result<Self, ShapeError> {
        Self::new(Form::Cylinder { radius, height })
    }

    /// The convex hull of `points`, which may be duplicated or coplanar but together must enclose a volume.
    pub fn hull(points: Vec<Vec3>) -> Result<Self, ShapeError> {
        Self::new(Form::Hull { points })
    }

    /// A triangle mesh. Degenerate and duplicate triangles are removed, and counted in [`Shape::clean_up`].
    pub fn mesh(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self, ShapeError> {
        Self::new(Form::Mesh { vertices, triangles })
    }

    /// The union of the convex hulls of each entry of `hulls`. [`Form::Compound`] can hold a mesh as well.
    pub fn compound(hulls: Vec<Vec<Vec3>>) -> Result<Self, ShapeError> {
        Self::new(Form::Compound { hulls, vertices: Vec::new(), triangles: Vec::new() })
    }

    /// A heightfield.
    pub fn heightfield(field: Heightfield) -> Self {
        let aabb = field.aabb();
        let form = Form::Heightfield(field);
        Self(Arc::new(BakedShape { form, geometry: Geometry::Heightfield, aabb, clean_up: CleanUp::default() }))
    }

    /// The exact description of the shape.
    pub fn form(&self) -> &Form {
        &self.0.form
    }

    /// The bounding box in the local frame. For a heightfield, it covers only the surface.
    pub fn bounds(&self) -> Bounds {
        self.surface_aabb().into()
    }

    /// The numbers of triangles that were removed when a mesh was built.
    pub fn clean_up(&self) -> CleanUp {
        self.0.clean_up
    }

    pub(super) fn geometry(&self) -> &Geometry {
        &self.0.geometry
    }

    /// As [`Self::bounds`], in raw lengths.
    pub(crate) fn surface_aabb(&self) -> Aabb {
        self.as_heightfield().map_or(self.0.aabb, Heightfield::surface_aabb)
    }

    /// The bounding box of every primitive, including the walls of a solid heightfield.
    #[inline]
    pub(crate) fn aabb(&self) -> &Aabb {
        &self.0.aabb
    }

    #[inline]
    pub(crate) fn as_heightfield(&self) -> Option<&Heightfield> {
        if let Form::Heightfield(field) = &self.0.form { Some(field) } else { None }
    }

    /// The tree of a mesh, whose items are primitive ids.
    #[inline]
    pub(crate) fn mesh_tree(&self) -> Option<&Bvh> {
        if let Geometry::Mesh(mesh) = &self.0.geometry { Some(&mesh.bvh) } else { None }
    }

    /// Whether the shape is one primitive, whose id is zero.
    #[inline]
    pub(crate) fn is_single_primitive(&self) -> bool {
        match &self.0.geometry {
            Geometry::Hull(tiled) => tiled.is_single_tile(),
            geometry => matches!(geometry, Geometry::Capsule(_)),
        }
    }

    /// Whether the shape is made of hulls and capsules only, so that it has an interior that can be measured.
    pub(crate) fn has_interior(&self) -> bool {
        self.0.form.triangle_count() == 0 && self.as_heightfield().is_none()
    }

    /// Whether the shape is one convex solid.
    pub(crate) fn is_convex(&self) -> bool {
        matches!(self.0.geometry, Geometry::Hull(_) | Geometry::Capsule(_))
    }

    /// The number of faces that baking added to those that the form lists.
    pub(crate) fn generated_faces(&self) -> usize {
        let count_splits = |mesh: &Mesh| mesh.primitives.len().saturating_sub(self.0.form.triangle_count());
        match (&self.0.geometry, &self.0.form) {
            (Geometry::Mesh(mesh), _) => count_splits(mesh),
            (Geometry::Compound(compound), _) => compound.mesh.as_ref().map_or(0, count_splits),
            (Geometry::Hull(tiled), Form::Cylinder { .. }) => tiled.hull.faces.len(),
            _ => 0,
        }
    }

    /// Calls `visit` with each primitive that may overlap `region`, and a box that contains the primitive.
    #[inline]
    pub(crate) fn visit_primitives(&self, region: &Aabb, mut visit: impl FnMut(PrimitiveId, Aabb)) {
        match &self.0.geometry {
            Geometry::Hull(tiled) => tiled.visit_tiles(region, visit),
            Geometry::Capsule(_) => visit(0, self.0.aabb),
            Geometry::Mesh(mesh) => mesh.bvh.visit(region, |id, aabb| visit(id.into(), aabb)),
            Geometry::Heightfield => expect_heightfield(&self.0.form).visit_primitives(region, visit),
            Geometry::Compound(compound) => compound.visit_primitives(region, &mut visit),
        }
    }

    /// Calls `visit` with each primitive that may overlap `region`, in the world frame, with the shape at `transform`.
    /// The caller has already checked that the shape's bounding box overlaps `region`.
    #[inline(always)]
    pub(crate) fn visit_primitives_near(
        &self,
        transform: &Transform,
        region: &Aabb,
        mut visit: impl FnMut(PrimitiveId),
    ) {
        match &self.0.geometry {
            Geometry::Hull(tiled) if tiled.is_single_tile() => visit(0),
            _ => self.visit_primitives(&transform.aabb_to_local(region), |id, _| visit(id)),
        }
    }

    /// Calls `visit` with each primitive that `swept` may hit. `visit` may lower `swept.limit`.
    pub(crate) fn cast_primitives(&self, swept: &mut SweptAabb, mut visit: impl FnMut(PrimitiveId, &mut SweptAabb)) {
        match &self.0.geometry {
            Geometry::Mesh(mesh) => mesh.bvh.cast(swept, |id, swept| visit(id.into(), swept)),
            Geometry::Heightfield => expect_heightfield(&self.0.form).cast_primitives(swept, &mut visit),
            Geometry::Compound(compound) => compound.cast_primitives(swept, &mut visit),
            Geometry::Hull(_) | Geometry::Capsule(_) => self.visit_primitives(&swept.aabb(), |id, _| visit(id, swept)),
        }
    }

    /// The primitive `id`. A heightfield stores no triangles, so `load_triangle` must build this one and keep it alive.
    #[inline(always)]
    pub(crate) fn primitive<'a>(
        &'a self,
        id: PrimitiveId,
        load_triangle: impl FnOnce(&Heightfield) -> &'a Triangle,
    ) -> ConvexPrimitive<'a> {
        match &self.0.geometry {
            Geometry::Hull(tiled) => tiled.primitive(id),
            Geometry::Capsule(capsule) => ConvexPrimitive::Capsule(capsule),
            Geometry::Mesh(mesh) => ConvexPrimitive::Triangle(&mesh.primitives[id as usize]),
            Geometry::Heightfield => ConvexPrimitive::Triangle(load_triangle(expect_heightfield(&self.0.form))),
            Geometry::Compound(compound) => compound.primitive(id),
        }
    }

    /// Calls `use_primitive` with the primitive `id`, without caching it.
    #[inline]
    pub(crate) fn with_primitive<T>(&self, id: PrimitiveId, use_primitive: impl FnOnce(ConvexPrimitive<'_>) -> T) -> T {
        let mut triangle = None;
        use_primitive(self.primitive(id, |field| triangle.insert(field.triangle(id))))
    }
}

#[inline(always)]
pub(super) fn expect_heightfield(form: &Form) -> &Heightfield {
    match form {
        Form::Heightfield(field) => field,
        _ => unreachable!("only a heightfield's form is baked as a heightfield"),
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.form() == other.form()
    }
}

impl Eq for Shape {}

impl fmt::Debug for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.form().fmt(formatter)
    }
}
