//! The tests that need a file system.

#![cfg(not(target_family = "wasm"))]

use crate::samples::Gltf;
use std::fs;
use std::path::{Path, PathBuf};
use surefoot::import::{self, Cause, Options};

/// A new folder that holds `outside.bin` and `level/inside.bin`, both good buffers. Returns `level`.
fn level_folder(test: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("import").join(test);
    _ = fs::remove_dir_all(&root);
    fs::create_dir_all(root.join("level")).unwrap();
    for name in ["outside.bin", "level/inside.bin"] {
        fs::write(root.join(name), Gltf::triangle().buffer).unwrap();
    }
    root.join("level")
}

fn triangles_with_uri(folder: &Path, uri: &str) -> Result<usize, Cause> {
    let path = folder.join("a.gltf");
    fs::write(&path, Gltf::triangle().with_uri(Some(uri))).unwrap();
    import::read_file(path, &Options::default()).map(|imported| imported.counts.triangles).map_err(|error| *error.cause)
}

#[test]
fn a_buffer_path_may_not_leave_the_folder() {
    let folder = level_folder("paths");
    for uri in ["inside.bin", "./inside.bin", "sub/../inside.bin", ".\\inside.bin"] {
        assert_eq!(triangles_with_uri(&folder, uri).unwrap(), 1, "{uri}");
    }
    let absolute = folder.with_file_name("outside.bin").display().to_string();
    for uri in ["../outside.bin", "%2E%2E%2Foutside.bin", "..\\outside.bin", &absolute, &format!("file:{absolute}")] {
        assert!(matches!(triangles_with_uri(&folder, uri), Err(Cause::PathLeavesFolder(_))), "{uri}");
    }
}

#[test]
fn every_file_that_was_opened_is_listed() {
    let path = level_folder("listed").join("a.gltf");
    fs::write(&path, Gltf::triangle().with_uri(Some("inside.bin"))).unwrap();
    let buffer = path.with_file_name("inside.bin").canonicalize().unwrap();
    assert_eq!(import::read_file(&path, &Options::default()).unwrap().files, [path, buffer]);
}

#[cfg(unix)]
#[test]
fn a_link_may_not_lead_out_of_the_folder() {
    let folder = level_folder("links");
    for (link, target) in [("in.bin", "inside.bin"), ("out.bin", "../outside.bin"), ("up", "..")] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    assert_eq!(triangles_with_uri(&folder, "in.bin").unwrap(), 1);
    for uri in ["out.bin", "up/outside.bin"] {
        assert!(matches!(triangles_with_uri(&folder, uri), Err(Cause::PathLeavesFolder(_))), "{uri}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let folder = level_folder("unreadable");
    let missing = triangles_with_uri(&folder, "gone.bin").unwrap_err().to_string();
    assert!(missing.starts_with("\"gone.bin\": cannot be read: "), "{missing}");
    let error = import::read_file(&folder, &Options::default()).unwrap_err();
    assert_eq!(error.to_string(), format!("{}: this is not a regular file", folder.display()));
}
