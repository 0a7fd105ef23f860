//! What holds for every format.

use crate::gltf_compression::{DRACO, MESHOPT};
use crate::samples::{FLOOR_OBJ, Gltf, VALVE, box_faces, brush, cube_brush, entity, png, world};
use crate::{fingerprint, read, refusal};
use serde_json::json;
use surefoot::import::{self, Options};

/// A file of each format, with numbers that must be rounded.
fn samples() -> [(&'static str, Vec<u8>); 7] {
    let obj = "o Tür\nv 0.1 0.2 0.3\nv 4.1 0.3 1.7\nv 8.3 0.1 0.9\nv 4.7 0.9 5.3\nv 2.2 0.4 2.1\nf 1 2 3 4 5\n";
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"][0] = json!({
        "mesh": 0,
        "translation": [0.7, 1e3, 3.3],
        "rotation": [0.1, 0.2, 0.3, 0.927],
        "scale": [-1.1, 1, 2.3],
    });
    let mut faces = box_faces([0.1; 3], [64.7; 3]);
    faces.push([[50.3, 0.0, 70.1], [70.9, 3.3, 41.7], [60.2, 70.7, 33.1]]);
    let pixels: Vec<u8> = (0..18).map(|index| index * 13).collect();
    [
        ("a.obj", obj.into()),
        ("a.gltf", gltf.embedded().into()),
        ("a.map", world(&brush(&faces, VALVE)).into()),
        ("a.glb", gltf.glb()),
        ("a.png", png([3, 2], png::ColorType::Rgb, png::BitDepth::Eight, &pixels)),
        ("a.r16", pixels),
        ("a.level", read("a.obj", obj).to_level().unwrap().to_bytes()),
    ]
}

#[test]
fn a_file_has_the_same_fingerprint_on_every_platform() {
    let found = samples().map(|(name, bytes)| format!("{:.16}", fingerprint(&read(name, bytes))));
    let (obj, gltf) = ("aef2603fbbe0c8d1", "18e50d6a6c3be75b");
    assert_eq!(found, [obj, gltf, "079114009e492d72", gltf, "bc5de3b2214dd4d1", "ec6fac5818525605", obj]);
}

#[test]
fn text_may_be_saved_with_any_byte_order_mark_and_line_ending() {
    for (name, bytes) in &samples()[..3] {
        let marked = format!("\u{FEFF}{}\n", str::from_utf8(bytes).unwrap());
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
        let ending = |ending| marked.replace('\n', ending).into_bytes();
        for saved in [ending("\n"), ending("\r\n"), ending("\r"), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            assert_eq!(fingerprint(&read(name, saved)), fingerprint(&read(name, bytes)), "{name}");
        }
    }
}

#[test]
fn composed_and_decomposed_names_give_one_fingerprint() {
    let create_files = |name: &str| {
        let mut gltf = Gltf::triangle();
        gltf.json["nodes"][0] = json!({ "name": name, "mesh": 0, "extras": { name: name } });
        let map = entity(&[("classname", "func_door"), ("targetname", name)], &cube_brush(VALVE));
        [("a.obj", FLOOR_OBJ.replace("floor", name)), ("a.gltf", gltf.embedded()), ("a.map", map)]
    };
    let (composed, decomposed) = ("T\u{FC}r", "Tu\u{308}r");
    for ((name, first), (_, second)) in create_files(composed).into_iter().zip(create_files(decomposed)) {
        let imported = read(name, second);
        assert_eq!(fingerprint(&imported), fingerprint(&read(name, first)), "{name}");
        assert_eq!([composed, decomposed].map(|query| imported.find(query).count()), [1, 1], "{name}");
    }
}

#[test]
fn a_file_cut_short_is_refused_wherever_its_format_can_tell() {
    // An OBJ or a raw heightmap that is cut at the right place is a smaller one.
    for (name, bytes) in samples().into_iter().filter(|(name, _)| !["a.obj", "a.r16"].contains(name)) {
        for length in 0..bytes.trim_ascii_end().len() {
            assert!(refusal(name, &bytes[..length]).starts_with(name));
        }
    }
}

#[test]
fn a_damaged_file_is_refused_by_name_or_makes_a_valid_level() {
    let compressed =
        [("a.glb", DRACO), ("a.glb", MESHOPT), ("a.tif", include_bytes!("../../replays/sources/crater.tif"))];
    // The compressed streams are in the last 512 bytes of their files.
    let compressed = compressed.map(|(name, bytes)| (name, bytes.to_vec(), bytes.len().saturating_sub(512)));
    for (name, bytes, first_index) in samples().map(|(name, bytes)| (name, bytes, 0)).into_iter().chain(compressed) {
        for (index, byte) in (first_index..bytes.len()).flat_map(|index| b"\0\xFF09-e \n\"".map(|byte| (index, byte))) {
            let mut damaged = bytes.clone();
            damaged[index] = byte;
            match import::read_bytes(name, &damaged, &Options::default()) {
                Ok(imported) => assert!(imported.to_level().is_ok(), "{name}, byte {index}"),
                Err(error) => assert!(error.file == name && !error.to_string().contains(char::is_control), "{error:?}"),
            }
        }
    }
}

#[test]
fn a_file_with_nothing_to_read_says_so() {
    assert_eq!(refusal("a.glb", ""), "a.glb: the file is empty");
    assert!(refusal("a.obj", "v 0 0 0\n").starts_with("a.obj: there is nothing to collide with"));
    assert!(
        refusal("a.fbx", FLOOR_OBJ).starts_with("a.fbx: this is not a baked level, and its name does not end in .obj")
    );
}

#[test]
fn an_option_that_cannot_apply_is_refused() {
    let refusal = |options| import::read_bytes("a.obj", FLOOR_OBJ.as_bytes(), &options).unwrap_err().to_string();
    let (height, scale) =
        (Options { max_height: Some(3.0), ..Options::default() }, Options { scale: Some(0.0), ..Options::default() });
    assert_eq!(refusal(height), "a.obj: `max_height` does not apply to this OBJ mesh");
    assert_eq!(refusal(scale), "a.obj: `scale` is 0.0, but must be a finite number above 0");
}

#[test]
fn a_loaded_level_takes_at_most_250_bytes_a_triangle_and_5_a_sample() {
    let kept = |name, bytes: &[u8]| {
        let mut level = None;
        allocation_counter::measure(|| level = Some(read(name, bytes).to_level().unwrap())).bytes_current
    };
    // These sizes leave the tree and the decoder's vectors at their emptiest.
    for side in [128, 224] {
        let grid = |side: i64| (0..side).flat_map(move |row| (0..side).map(move |column| (column, row)));
        let vertices = grid(side + 1).map(|(x, z)| format!("v {x} {} {z}\n", x * z % 3));
        let corners = grid(side).map(|(x, z)| z * (side + 1) + x + 1);
        let faces = corners.map(|a| format!("f {a} {} {} {}\n", a + 1, a + side + 2, a + side + 1));
        let obj: String = vertices.chain(faces).collect();
        let baked = read("a.obj", &obj).to_level().unwrap().to_bytes();
        for bytes in [kept("a.obj", obj.as_bytes()), kept("a.level", &baked)] {
            assert!(bytes <= 250 * 2 * side * side, "{bytes} bytes for a side of {side}");
        }
    }
    let raw = vec![7; 2 * 513 * 513];
    let baked = read("a.r16", &raw).to_level().unwrap().to_bytes();
    for bytes in [kept("a.r16", &raw), kept("a.level", &baked)] {
        assert!(bytes <= 5 * 513 * 513, "{bytes} bytes");
    }
}
