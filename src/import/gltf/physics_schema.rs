//! The JSON of the physics extensions.
//!
//! `OMI_physics_body` with `OMI_physics_shape`, and `KHR_physics_rigid_bodies` with `KHR_implicit_shapes`, have nearly
//! the same structure, so one set of types reads both.

use super::value::Integer;
use crate::import::vector::Vector;
use alloc::boxed::Box;
use alloc::vec::Vec;
use serde::Deserialize;

/// Which pair of extensions a value belongs to. Their shape lists and their defaults differ.
#[derive(Clone, Copy, PartialEq)]
pub enum Vendor {
    Omi,
    Khronos,
}

#[derive(Deserialize)]
pub struct Body {
    pub motion: Option<BodyMotion>,
    pub collider: Option<Attachment>,
    pub trigger: Option<Attachment>,
}

#[derive(Deserialize)]
pub struct BodyMotion {
    /// OMI only: `static`, `kinematic` or `dynamic`.
    #[serde(rename = "type")]
    kind: Option<Box<str>>,
}

impl BodyMotion {
    pub fn is_static(&self) -> bool {
        self.kind.as_deref() == Some("static")
    }
}

/// A collider or a trigger. One without geometry groups those of its node's descendants.
#[derive(Deserialize)]
pub struct Attachment {
    shape: Option<Integer>,
    geometry: Option<GeometryReference>,
}

impl Attachment {
    pub fn geometry(&self) -> Option<GeometryReference> {
        self.geometry.or(self.shape.map(|shape| GeometryReference { shape: Some(shape), ..Default::default() }))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct GeometryReference {
    pub shape: Option<Integer>,
    /// A node whose meshes, with those of its descendants, are the geometry.
    pub node: Option<Integer>,
    pub mesh: Option<Integer>,
    pub convex_hull: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ShapeList {
    pub shapes: Vec<ShapeDefinition>,
}

#[derive(Deserialize)]
pub struct ShapeDefinition {
    #[serde(rename = "type")]
    pub kind: Box<str>,
    /// The object whose key is the shape's type.
    #[serde(
        rename = "box",
        alias = "sphere",
        alias = "capsule",
        alias = "cylinder",
        alias = "convex",
        alias = "trimesh"
    )]
    pub parameters: Option<Box<ShapeParameters>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ShapeParameters {
    pub size: Option<Vector>,
    pub radius: Option<f64>,
    pub radius_bottom: Option<f64>,
    pub radius_top: Option<f64>,
    pub height: Option<f64>,
    pub mesh: Option<Integer>,
}
