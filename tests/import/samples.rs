//! Writers of small level files.

use base64::Engine;
use serde_json::{Value, json};

/// A 4 m square floor.
pub const FLOOR_OBJ: &str = "o floor\nv 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nf 1 2 3 4\n";

pub const STANDARD: &str = "stone 0 0 0 1 1";
pub const VALVE: &str = "stone [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1";

pub type Face = [[f64; 3]; 3];

/// The faces of a box, each given by three points a unit apart, as editors write them.
pub fn box_faces(min: [f64; 3], max: [f64; 3]) -> Vec<Face> {
    let face = |corner: [f64; 3], first: usize, second: usize| {
        let step = |axis: usize| std::array::from_fn(|index| corner[index] + f64::from(index == axis % 3));
        [step(first), corner, step(second)]
    };
    (0..3).flat_map(|axis| [face(min, axis + 2, axis + 1), face(max, axis + 1, axis + 2)]).collect()
}

pub fn brush(faces: &[Face], texture: &str) -> String {
    let line = |face: &Face| face.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + texture + "\n";
    format!("{{\n{}}}\n", faces.iter().map(line).collect::<String>())
}

/// A brush 2 m on a side.
pub fn cube_brush(texture: &str) -> String {
    brush(&box_faces([0.0; 3], [64.0; 3]), texture)
}

pub fn entity(keys: &[(&str, &str)], brushes: &str) -> String {
    let keys: String = keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n{keys}{brushes}}}\n")
}

pub fn world(brushes: &str) -> String {
    entity(&[("classname", "worldspawn")], brushes)
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A glTF in the making. It starts as one node that draws the triangle (0, 0, 0), (4, 0, 0), (0, 0, 2).
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut gltf = Self { json, buffer: Vec::new() };
        gltf.accessor(&floats(&[0.0, 0.0, 0.0, 4.0, 0.0, 0.0, 0.0, 0.0, 2.0]), 5126, "VEC3", 3);
        gltf
    }

    fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, kind: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "type": kind, "count": count }))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn with_uri(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        if let Some(uri) = uri {
            json["buffers"][0]["uri"] = uri.into();
        }
        json.to_string()
    }

    pub fn embedded(&self) -> String {
        let data = base64::prelude::BASE64_STANDARD.encode(&self.buffer);
        self.with_uri(Some(&format!("data:application/octet-stream;base64,{data}")))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.with_uri(None).into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let length = 28 + json.len() + self.buffer.len();
        let header = [*b"glTF", word(2), word(length), word(json.len()), *b"JSON"].concat();
        [&header, &json, &word(self.buffer.len())[..], b"BIN\0", &self.buffer].concat()
    }
}

pub fn png(size: [u32; 2], colour: png::ColorType, depth: png::BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == png::ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 0, 51, 51, 51]);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}
