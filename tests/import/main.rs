//! Level files, from bytes to colliders.

#![allow(clippy::disallowed_types, clippy::float_arithmetic, reason = "level files are written in floats")]

mod files;
mod gltf;
mod gltf_collision;
mod gltf_compression;
mod gltf_refusals;
mod heightmaps;
mod map_contents;
mod map_entities;
mod maps;
mod obj;
mod obstacle_course;
mod parts;
mod samples;
mod whole_files;

use surefoot::Digest;
use surefoot::import::{self, Imported, Options};

#[track_caller]
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Imported {
    import::read_bytes(name, bytes.as_ref(), &Options::default()).unwrap()
}

#[track_caller]
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    import::read_bytes(name, bytes.as_ref(), &Options::default()).map(drop).unwrap_err().to_string()
}

fn bounds(imported: &Imported) -> [[f64; 3]; 2] {
    let bounds = imported.bounds().unwrap();
    [bounds.min.to_f64(), bounds.max.to_f64()]
}

fn fingerprint(imported: &Imported) -> Digest {
    imported.to_level().unwrap().fingerprint()
}

fn names(imported: &Imported) -> Vec<(&str, &str)> {
    imported.parts.iter().map(|part| (part.name.as_str(), part.group.as_str())).collect()
}

fn area(imported: &Imported) -> f64 {
    let mut area = 0.0;
    for part in &imported.parts {
        part.shape.for_each_triangle(|[a, b, c]| area += (b - a).cross(c - a).length().to_f64() / 2.0);
    }
    area
}
