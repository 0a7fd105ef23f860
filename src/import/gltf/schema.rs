//! The part of glTF 2.0's JSON that holds geometry and entities. The rest is never looked at, so a fault there stops nothing.
//!
//! The `gltf` crate would not do: it narrows transforms and positions to `f32`, and lacks quantisation and instancing.

use super::physics_schema::{Body, ShapeDefinition, ShapeList, Vendor};
use super::value::Integer;
use crate::import::vector::Vector;
use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
pub struct Header {
    pub asset: Asset,
    #[serde(default, rename = "extensionsRequired")]
    pub extensions_required: Vec<String>,
}

#[derive(Deserialize)]
pub struct Asset {
    pub version: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document<'a> {
    pub scene: Option<Integer>,
    pub scenes: Vec<Scene>,
    #[serde(borrow)]
    pub nodes: Vec<Node<'a>>,
    pub skins: Vec<Skin>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<BufferView>,
    #[serde(borrow)]
    pub buffers: Vec<Buffer<'a>>,
    pub extensions: DocumentExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct DocumentExtensions {
    #[serde(rename = "OMI_physics_shape")]
    omi_shapes: ShapeList,
    #[serde(rename = "KHR_implicit_shapes")]
    khronos_shapes: ShapeList,
}

impl DocumentExtensions {
    pub fn get_shapes(&self, vendor: Vendor) -> &[ShapeDefinition] {
        if vendor == Vendor::Omi { &self.omi_shapes.shapes } else { &self.khronos_shapes.shapes }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<Integer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node<'a> {
    name: Option<Box<str>>,
    pub children: Box<[Integer]>,
    pub mesh: Option<Integer>,
    pub skin: Option<Integer>,
    pub weights: Option<Box<[f64]>>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<Box<Vector>>,
    pub rotation: Option<Box<[f64; 4]>>,
    pub scale: Option<Box<Vector>>,
    pub extensions: NodeExtensions,
    #[serde(borrow)]
    pub extras: Option<&'a RawValue>,
}

impl Node<'_> {
    /// It is empty if the node has no name.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Box<Instancing>>,
    #[serde(rename = "OMI_physics_body")]
    omi_body: Option<Box<Body>>,
    #[serde(rename = "KHR_physics_rigid_bodies")]
    khronos_body: Option<Box<Body>>,
}

impl NodeExtensions {
    pub fn get_body(&self) -> Option<(Vendor, &Body)> {
        let khronos = self.khronos_body.as_deref().map(|body| (Vendor::Khronos, body));
        khronos.or(self.omi_body.as_deref().map(|body| (Vendor::Omi, body)))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Skin {
    pub joints: Box<[Integer]>,
    pub inverse_bind_matrices: Option<Integer>,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: InstanceAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct InstanceAttributes {
    pub translation: Option<Integer>,
    pub rotation: Option<Integer>,
    pub scale: Option<Integer>,
}

#[derive(Deserialize)]
pub struct Mesh {
    pub name: Option<Box<str>>,
    pub primitives: Box<[Primitive]>,
    #[serde(default)]
    pub weights: Box<[f64]>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Integer>,
    pub mode: Option<Integer>,
    #[serde(default)]
    pub targets: Box<[MorphTarget]>,
    #[serde(default)]
    pub extensions: PrimitiveExtensions,
}

#[derive(Default, Deserialize)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Box<DracoPrimitive>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DracoPrimitive {
    pub buffer_view: Integer,
    /// The unique id of each attribute in the stream.
    pub attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct MorphTarget {
    pub position: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Attributes {
    pub position: Option<Integer>,
    pub joints_0: Option<Integer>,
    pub weights_0: Option<Integer>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Integer>,
    #[serde(default)]
    pub byte_offset: Integer,
    pub component_type: Integer,
    #[serde(default)]
    pub normalized: bool,
    pub count: Integer,
    #[serde(rename = "type")]
    pub kind: Box<str>,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: Integer,
    pub indices: SparseList,
    pub values: SparseList,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseList {
    pub buffer_view: Integer,
    #[serde(default)]
    pub byte_offset: Integer,
    /// Only the indices have one of their own.
    #[serde(default)]
    pub component_type: Integer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: Integer,
    #[serde(default)]
    pub byte_offset: Integer,
    pub byte_length: Integer,
    pub byte_stride: Option<Integer>,
    #[serde(default)]
    pub extensions: ViewExtensions,
}

#[derive(Default, Deserialize)]
pub struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Box<MeshoptView>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MeshoptView {
    pub buffer: Integer,
    #[serde(default)]
    pub byte_offset: Integer,
    pub byte_length: Integer,
    pub byte_stride: Integer,
    pub count: Integer,
    pub mode: Box<str>,
    pub filter: Option<Box<str>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer<'a> {
    #[serde(borrow, default)]
    pub uri: Cow<'a, str>,
    pub byte_length: Integer,
}
