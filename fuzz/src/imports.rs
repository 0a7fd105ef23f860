//! Other programs' files. `read_bytes` opens no file, and `png` ignores its checksums in a fuzzing build.

use crate::files::explore;
use serde_json::{Value, json};
use surefoot::import::{self, Imported, Options};

/// The `mode` and the `filter` of a meshopt buffer view. The first byte of the `meshopt` target selects one.
pub const MESHOPT_CODECS: [(&str, &str); 5] = [
    ("ATTRIBUTES", "NONE"),
    ("ATTRIBUTES", "EXPONENTIAL"),
    ("ATTRIBUTES", "QUATERNION"),
    ("TRIANGLES", "NONE"),
    ("INDICES", "NONE"),
];

/// `None` if the file is refused.
fn decode(name: &str, bytes: &[u8], buffers: &[(&str, &[u8])]) -> Option<Imported> {
    // A file may ask for millions of triangles, which is slow but not wrong.
    let options = Options { max_triangles: Some(10_000), ..Options::default() };
    let result = import::read_bytes_with_buffers(name, bytes, buffers, &options);
    result.inspect_err(|error| assert!(!error.to_string().is_empty())).ok()
}

/// Also plays the level. That takes far longer than decoding, so the targets for compressed data leave it out.
fn read(name: &str, bytes: &[u8]) {
    let Some(imported) = decode(name, bytes, &[]) else { return };
    imported.warnings().iter().for_each(|warning| assert!(!warning.to_string().is_empty()));
    imported.to_level().into_iter().for_each(explore);
}

pub fn obj(bytes: &[u8]) {
    read("yard.obj", bytes);
}

/// As JSON, or as GLB.
pub fn gltf(bytes: &[u8]) {
    read("yard.gltf", bytes);
}

pub fn map(bytes: &[u8]) {
    read("yard.map", bytes);
}

/// As PNG, or as both kinds of raw file.
pub fn heightmap(bytes: &[u8]) {
    let names: &[&str] = if bytes.starts_with(b"\x89PNG") { &["hill.png"] } else { &["hill.r16", "hill.r32"] };
    names.iter().for_each(|name| read(name, bytes));
}

pub fn tiff(bytes: &[u8]) {
    decode("hill.tif", bytes, &[]);
}

/// Reads a glTF of one primitive, whose only buffer is `stream`.
fn read_primitive(primitive: Value, accessor: Value, view: Value, stream: &[u8]) {
    let document = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [primitive] }],
        "accessors": [accessor],
        "bufferViews": [view],
        "buffers": [{ "uri": "stream.bin", "byteLength": stream.len() }],
    });
    decode("yard.gltf", document.to_string().as_bytes(), &[("stream.bin", stream)]);
}

/// `stream` is a Draco mesh whose attribute 0 is the position.
pub fn draco(stream: &[u8]) {
    let compression = json!({ "bufferView": 0, "attributes": { "POSITION": 0 } });
    let primitive =
        json!({ "attributes": { "POSITION": 0 }, "extensions": { "KHR_draco_mesh_compression": compression } });
    let accessor = json!({ "componentType": 5126, "type": "VEC3", "count": 3 });
    read_primitive(primitive, accessor, json!({ "buffer": 0, "byteLength": stream.len() }), stream);
}

/// `bytes` are an index into [`MESHOPT_CODECS`], the stride less one, the count as a little-endian `u16`, and a stream.
pub fn meshopt(bytes: &[u8]) {
    let [codec, stride, count_low, count_high, stream @ ..] = bytes else { return };
    let (mode, filter) = MESHOPT_CODECS[usize::from(*codec) % MESHOPT_CODECS.len()];
    let (stride, count) = (usize::from(*stride) + 1, usize::from(u16::from_le_bytes([*count_low, *count_high])));
    let compression = json!({
        "buffer": 0, "byteLength": stream.len(), "byteStride": stride, "count": count, "mode": mode, "filter": filter,
    });
    let view =
        json!({ "buffer": 0, "byteLength": stride * count, "extensions": { "EXT_meshopt_compression": compression } });
    let accessor = json!({ "bufferView": 0, "componentType": 5122, "type": "VEC3", "count": 3 });
    read_primitive(json!({ "attributes": { "POSITION": 0 } }), accessor, view, stream);
}
