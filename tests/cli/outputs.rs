//! Nothing that the user had is lost.

use crate::{Folder, WALK, YARD};
use std::fs;
use std::process::Stdio;

#[test]
fn no_input_is_overwritten_under_any_name() {
    let folder = Folder::new("inputs");
    fs::hard_link(folder.0.join("yard.obj"), folder.0.join("link")).unwrap();
    for arguments in [
        "run walk.toml --trace walk.toml",
        "run walk.toml --trace ../inputs/yard.obj",
        "run walk.toml --trace link",
        "run walk.toml --record link",
        "bake yard.obj -o ./yard.obj",
        "bake walk.toml -o yard.obj",
    ] {
        assert!(folder.exits(2, arguments).1.contains("is an input"), "{arguments}");
    }
    assert_eq!([folder.read("walk.toml"), folder.read("yard.obj")], [WALK, YARD]);
}

#[test]
fn a_gltf_s_buffer_is_an_input_too() {
    let folder = Folder::new("buffer");
    folder.write("a.bin", [0.0_f32, 0.0, 0.0, 0.0, 0.0, 9.0, 9.0, 0.0, 0.0].map(f32::to_le_bytes).concat());
    folder.write(
        "a.gltf",
        r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]}"#,
    );
    folder.write("a.toml", WALK.replace("yard.obj", "a.gltf"));
    for arguments in ["bake a.gltf -o a.bin", "run a.toml --trace a.bin"] {
        assert!(folder.exits(2, arguments).1.contains("is an input"), "{arguments}");
    }
}

#[test]
fn a_failed_run_leaves_old_outputs_as_they_were_and_no_drafts() {
    let folder = Folder::new("failed");
    folder.exits(0, "run walk.toml --ticks 5 --trace old.csv --record old.replay");
    let read_old_files = || ["old.csv", "old.replay"].map(|name| fs::read(folder.0.join(name)).unwrap());
    let expected = read_old_files();
    assert!(folder.exits(2, "run walk.toml --trace new.svg --plot ./new.svg").1.contains("two outputs"));
    folder.exits(2, "run walk.toml --trace old.csv --plot nowhere/new.svg");
    folder.exits(2, "run walk.toml --record old.replay --trace nowhere/new.csv");
    assert_eq!(read_old_files(), expected);
    assert_eq!(folder.names(), ["old.csv", "old.replay", "walk.toml", "yard.obj"]);
}

#[test]
fn a_trace_on_standard_output_is_not_mixed_with_the_summary() {
    let (stdout, stderr) = Folder::new("stdout").exits(0, "run walk.toml --trace -");
    assert_eq!(stdout.lines().count(), 62);
    assert!(stderr.contains("final hash"));
}

#[test]
fn a_closed_pipe_is_no_error_and_other_outputs_are_finished() {
    let folder = Folder::new("pipe");
    for arguments in ["run walk.toml --trace - --plot walk.svg", "inspect yard.obj", "completions zsh"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = folder.command(arguments).stdout(writer).stderr(Stdio::null()).status().unwrap();
        assert_eq!(status.code(), Some(0), "{arguments}");
    }
    assert!(folder.read("walk.svg").ends_with("</svg>\n"));
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new("links");
    folder.write("real.csv", "");
    fs::set_permissions(folder.0.join("real.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("real.csv", folder.0.join("link.csv")).unwrap();
    folder.exits(0, "run walk.toml --trace link.csv");
    assert!(folder.0.join("link.csv").is_symlink() && folder.read("real.csv").starts_with("tick,"));
    assert_eq!(fs::metadata(folder.0.join("real.csv")).unwrap().permissions().mode() & 0o777, 0o600);

    symlink("absent.csv", folder.0.join("dangling.csv")).unwrap();
    folder.exits(0, "run walk.toml --trace dangling.csv");
    assert!(folder.0.join("dangling.csv").is_symlink() && folder.read("absent.csv").starts_with("tick,"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_that_names_the_file() {
    assert!(Folder::new("full").exits(2, "run walk.toml --trace /dev/full").1.starts_with("error: /dev/full: "));
}
