//! How long levels take to load, and how much memory they take, as they grow.
//!
//! Each row reads a file from memory and builds its level. Time is the best of three loads.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "level files are written in floats")]

use serde_json::json;
use std::fmt::Write;
use std::time::Instant;
use surefoot::Level;
use surefoot::import::{self, Options};

/// Rough ground of `side` × `side` cells.
struct Terrain {
    side: u32,
}

impl Terrain {
    fn samples(&self) -> impl Iterator<Item = (u32, u32, u16)> {
        let places = (0..=self.side).flat_map(|row| (0..=self.side).map(move |column| (column, row)));
        places.map(|(column, row)| (column, row, ((column * 73 + row * 131 + column * row % 97) % 4096) as u16))
    }

    fn vertices(&self) -> impl Iterator<Item = [f32; 3]> {
        self.samples().map(|(column, row, sample)| [column as f32 * 0.7, f32::from(sample) / 1000.0, row as f32 * 0.7])
    }

    fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let width = self.side + 1;
        let cells = (0..self.side).flat_map(move |row| (0..self.side).map(move |column| row * width + column));
        cells.flat_map(move |cell| [[cell, cell + width, cell + 1], [cell + 1, cell + width, cell + width + 1]])
    }

    fn obj(&self) -> Vec<u8> {
        let mut text = String::new();
        self.vertices().for_each(|[x, y, z]| writeln!(text, "v {x:.6} {y:.6} {z:.6}").unwrap());
        self.triangles().for_each(|[a, b, c]| writeln!(text, "f {} {} {}", a + 1, b + 1, c + 1).unwrap());
        text.into()
    }

    fn glb(&self) -> Vec<u8> {
        let vertices: Vec<u8> = self.vertices().flatten().flat_map(f32::to_le_bytes).collect();
        let indices: Vec<u8> = self.triangles().flatten().flat_map(u32::to_le_bytes).collect();
        let length = vertices.len() + indices.len();
        let json = json!({
            "asset": { "version": "2.0" },
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [
                { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": vertices.len() / 12 },
                {
                    "bufferView": 0, "byteOffset": vertices.len(),
                    "componentType": 5125, "type": "SCALAR", "count": indices.len() / 4,
                },
            ],
            "bufferViews": [{ "buffer": 0, "byteLength": length }],
            "buffers": [{ "byteLength": length }],
        });
        let json = format!("{:1024}", json.to_string());
        let word = |value: usize| (value as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + json.len() + length), word(json.len()), *b"JSON"];
        [header.as_flattened(), json.as_bytes(), &word(length), b"BIN\0", &vertices, &indices].concat()
    }

    fn baked(&self) -> Vec<u8> {
        load("terrain.glb", &self.glb()).to_bytes()
    }

    fn raw(&self) -> Vec<u8> {
        self.samples().flat_map(|(.., sample)| sample.to_le_bytes()).collect()
    }

    fn png(&self) -> Vec<u8> {
        let pixels: Vec<u8> = self.samples().flat_map(|(.., sample)| sample.to_be_bytes()).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.side + 1, self.side + 1);
        encoder.set_depth(png::BitDepth::Sixteen);
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        bytes
    }

    /// A pillar with a sloping top for each sample.
    fn map(&self) -> Vec<u8> {
        let mut text = String::from("{\n\"classname\" \"worldspawn\"\n");
        for (column, row, top) in self.samples() {
            let (x, y, east, north, ridge) = (column * 32, row * 32, column * 32 + 32, row * 32 + 32, top + 8);
            let faces = [
                format!("( {x} 0 0 ) ( {x} 1 0 ) ( {x} 0 1 )"),
                format!("( {east} 0 0 ) ( {east} 0 1 ) ( {east} 1 0 )"),
                format!("( 0 {y} 0 ) ( 0 {y} 1 ) ( 1 {y} 0 )"),
                format!("( 0 {north} 0 ) ( 1 {north} 0 ) ( 0 {north} 1 )"),
                "( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 )".to_owned(),
                format!("( {x} {y} {top} ) ( {x} {north} {top} ) ( {east} {y} {ridge} )"),
            ];
            writeln!(text, "{{\n{}}}", faces.map(|face| face + " stone 0 0 0 1 1\n").concat()).unwrap();
        }
        (text + "}\n").into()
    }
}

fn load(name: &str, bytes: &[u8]) -> Level {
    import::read_bytes(name, bytes, &Options::default()).unwrap().to_level().unwrap()
}

fn report(name: &str, bytes: &[u8], count: u32, unit: &str) {
    let time = |_| {
        let start = Instant::now();
        let _level = load(name, bytes);
        start.elapsed()
    };
    let seconds = (0..3).map(time).min().unwrap().as_secs_f64();
    let mut level = None;
    let memory = allocation_counter::measure(|| level = Some(load(name, bytes)));
    let [nanoseconds, kept, peak] =
        [seconds * 1e9, memory.bytes_current as f64, memory.bytes_max as f64].map(|total| total / f64::from(count));
    println!("{name:<7}{count:>10} {unit:<10}{:>8.1}{nanoseconds:>10.1}{kept:>12.2}{peak:>12.2}", seconds * 1e3);
}

fn main() {
    println!("{:<7}{:>10} {:<10}{:>8}{:>10}{:>12}{:>12}", "file", "size", "", "ms", "ns each", "bytes each", "at peak");
    for (name, write) in
        [(".obj", Terrain::obj as fn(&Terrain) -> _), (".glb", Terrain::glb), (".level", Terrain::baked)]
    {
        // A side of 256 leaves the tree of triangles at its emptiest.
        for side in [224, 256, 388, 708] {
            report(name, &write(&Terrain { side }), 2 * side * side, "triangles");
        }
    }
    for (name, write, sides, unit) in [
        (".r16", Terrain::raw as fn(&Terrain) -> _, [256, 1024, 4096], "samples"),
        (".png", Terrain::png, [256, 1024, 4096], "samples"),
        (".map", Terrain::map, [31, 54, 99], "brushes"),
    ] {
        for side in sides {
            report(name, &write(&Terrain { side }), (side + 1) * (side + 1), unit);
        }
    }
}
