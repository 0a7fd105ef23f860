//! Godot's `Shape3D` resources as Surefoot's shapes.

use super::reflection::Reflect;
use crate::convert::{ToFixed, ToFloat, extract_stretch};
use crate::error::ScriptResult;
use godot::builtin::math::ApproxEq;
use godot::prelude::*;
use std::collections::BTreeMap;
use surefoot::math::{Pose, Scalar, Vec3};
use surefoot::{Form, Heightfield, Shape};

/// The edge length of the box that stands for an infinite plane, in metres. Godot's Jolt back end has the same default.
const BOUNDARY_SIZE: real = 2000.0;

/// A `Shape3D` and its global transform.
pub struct ShapeInstance {
    pub resource: Gd<Resource>,
    pub transform: Transform3D,
}

/// Identifies the result of [`ShapeInstance::convert_shape`]: the resource, and the bits of the stretch.
pub type ShapeKey = (InstanceId, [[i64; 3]; 3]);

impl ShapeInstance {
    /// The part of the transform that must be baked into the shape.
    fn get_stretch(&self) -> ScriptResult<Basis> {
        let stretch = extract_stretch(self.transform.basis).ok_or("the transform has a scale of zero")?;
        // Removes the rounding error of the decomposition, so that an unscaled shape keeps its exact dimensions.
        let snap = |value: real| if (value - value.round()).abs() < 1e-5 { value.round() } else { value };
        Ok(Basis { rows: stretch.rows.map(|row| Vector3::from_array(row.to_array().map(snap))) })
    }

    pub fn get_key(&self) -> ScriptResult<ShapeKey> {
        let [x, y, z] = self.get_stretch()?.rows.map(ToFixed::to_fixed);
        Ok((self.resource.instance_id(), [x?, y?, z?].map(Vec3::to_bits)))
    }

    /// The global pose of the shape that [`Self::convert_shape`] returns.
    pub fn get_pose(&self) -> ScriptResult<Pose> {
        let resource = &self.resource;
        let offset = if resource.is_class("HeightMapShape3D") {
            // A height map is centred, and a heightfield starts at its first sample.
            let half_extent = |property| (resource.read::<i32>(property) - 1) as real / 2.0;
            Transform3D::IDENTITY.translated(-Vector3::new(half_extent("map_width"), 0.0, half_extent("map_depth")))
        } else if resource.is_class("WorldBoundaryShape3D") {
            let plane: Plane = resource.read("plane");
            let normal = plane.normal.try_normalized().ok_or("the plane's normal is zero")?;
            let side = normal.cross(Vector3::BACK).try_normalized().unwrap_or(Vector3::RIGHT);
            let centre = normal * (plane.d / plane.normal.length() - BOUNDARY_SIZE / 2.0);
            Transform3D::from_cols(side, normal, side.cross(normal), centre)
        } else {
            return self.transform.to_fixed();
        };
        (self.transform * offset).to_fixed()
    }

    /// The shape, with the transform's scale applied.
    pub fn convert_shape(&self) -> ScriptResult<Shape> {
        let (resource, stretch) = (&self.resource, self.get_stretch()?);
        let scale = Vector3::new(stretch.rows[0].x, stretch.rows[1].y, stretch.rows[2].z);
        let is_sheared = stretch != Basis::from_scale(scale);
        let is_round = !is_sheared && scale.x.approx_eq(&scale.z.abs());
        let is_uniform = is_round && scale.x.approx_eq(&scale.y);
        let read_length = |property, scale: real| (resource.read::<f64>(property) * f64::from(scale)).to_fixed();
        let read_points = |property| stretch_points(resource.read::<PackedVector3Array>(property).as_slice(), stretch);
        let class = resource.get_class().to_string();
        Ok(match class.as_str() {
            "BoxShape3D" if !is_sheared => Shape::cuboid((resource.read::<Vector3>("size") * scale.abs()).to_fixed()?)?,
            "SphereShape3D" if is_uniform => Shape::sphere(read_length("radius", scale.x)?)?,
            "CapsuleShape3D" if is_uniform => {
                Shape::capsule(read_length("radius", scale.x)?, read_length("height", scale.y)?)?
            }
            "CylinderShape3D" if is_round => {
                Shape::cylinder(read_length("radius", scale.x)?, read_length("height", scale.y)?)?
            }
            "BoxShape3D" | "SphereShape3D" | "CapsuleShape3D" | "CylinderShape3D" => {
                let unscaled = Self { resource: resource.clone(), transform: Transform3D::IDENTITY }.convert_shape()?;
                let points: Vec<_> = list_corners(&unscaled, Pose::default()).into_iter().map(Vec3::to_float).collect();
                Shape::hull(stretch_points(&points, stretch)?)?
            }
            "ConvexPolygonShape3D" => Shape::hull(read_points("points")?)?,
            "ConcavePolygonShape3D" => {
                let (vertices, triangles) = index_triangles(&read_points("data")?);
                Shape::mesh(vertices, triangles)?
            }
            "HeightMapShape3D" if !is_sheared && scale.z > 0.0 => convert_height_map(resource, scale)?,
            "HeightMapShape3D" => func_bail!("a HeightMapShape3D cannot be sheared or mirrored"),
            "WorldBoundaryShape3D" => Shape::cuboid(Vector3::splat(BOUNDARY_SIZE).to_fixed()?)?,
            _ => func_bail!("{class} is not supported"),
        })
    }
}

/// One shape for all of `instances`, in the frame of `origin`. A sphere or a capsule becomes a convex hull, unless it is
/// the only instance and is at `origin`.
pub fn merge_instances(instances: &[ShapeInstance], origin: Pose) -> ScriptResult<Shape> {
    let (mut hulls, mut corners) = (Vec::new(), Vec::new());
    for instance in instances {
        let (shape, pose) = (instance.convert_shape()?, instance.get_pose()?);
        if instances.len() == 1 && pose == origin {
            return Ok(shape);
        }
        let relative =
            Pose::new(origin.inverse_transform_point(pose.position), origin.rotation.inverse() * pose.rotation);
        match shape.form() {
            Form::Mesh { .. } | Form::Heightfield(_) => corners.extend(list_corners(&shape, relative)),
            _ => hulls.push(list_corners(&shape, relative)),
        }
    }
    let (vertices, triangles) = index_triangles(&corners);
    Ok(Shape::new(match hulls.is_empty() {
        true => Form::Mesh { vertices, triangles },
        false => Form::Compound { hulls, vertices, triangles },
    })?)
}

/// The three corners of each triangle of `shape` at `pose`.
fn list_corners(shape: &Shape, pose: Pose) -> Vec<Vec3> {
    let mut corners = Vec::new();
    shape.for_each_triangle(|triangle| corners.extend(triangle.map(|corner| pose.transform_point(corner))));
    corners
}

fn stretch_points(points: &[Vector3], stretch: Basis) -> ScriptResult<Vec<Vec3>> {
    points.iter().map(|&point| (stretch * point).to_fixed()).collect()
}

/// Converts three `corners` for each triangle to unique vertices and indices.
fn index_triangles(corners: &[Vec3]) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let (mut vertices, mut indices) = (Vec::new(), BTreeMap::new());
    let mut index_vertex = |corner: Vec3| {
        *indices.entry(corner.to_bits()).or_insert_with(|| {
            vertices.push(corner);
            vertices.len() as u32 - 1
        })
    };
    let triangles = corners.as_chunks::<3>().0.iter().map(|triangle| triangle.map(&mut index_vertex)).collect();
    (vertices, triangles)
}

/// A sample that is NaN makes holes of the cells around it. A field with holes is a thin sheet, so that they lead somewhere.
fn convert_height_map(resource: &Gd<Resource>, scale: Vector3) -> ScriptResult<Shape> {
    let (column_count, data) =
        (resource.read::<u32>("map_width") as usize, resource.read::<PackedFloat32Array>("map_data"));
    let samples = data.as_slice();
    // Only holes use the height of a NaN sample. Any valid one keeps it within the limits.
    let filler = samples.iter().copied().find(|sample| !sample.is_nan()).unwrap_or_default();
    let convert_height = |&sample: &f32| f64::from(if sample.is_nan() { filler } else { sample } * scale.y).to_fixed();
    let heights: Vec<Scalar> = samples.iter().map(convert_height).collect::<Result<_, _>>()?;
    let field =
        Heightfield::new(column_count, [f64::from(scale.x).to_fixed()?, f64::from(scale.z).to_fixed()?], &heights)?;

    let cells = (0..field.rows() - 1).flat_map(|row| (0..column_count - 1).map(move |column| [column, row]));
    let is_hole = |&[column, row]: &[usize; 2]| {
        [0, 1, column_count, column_count + 1]
            .iter()
            .any(|offset| samples[row * column_count + column + offset].is_nan())
    };
    let holes: Vec<_> = cells.filter(is_hole).collect();
    Ok(Shape::heightfield(if holes.is_empty() { field } else { field.with_holes(holes)?.into_sheet() }))
}
