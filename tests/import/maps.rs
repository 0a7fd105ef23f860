use crate::samples::{Face, STANDARD, VALVE, box_faces, brush, cube_brush, entity, world};
use crate::{bounds, fingerprint, names, read, refusal};
use surefoot::Form;
use surefoot::import::{Place, Warning};
use surefoot::math::{Scalar, Vec3};

fn corners(faces: &[Face]) -> Vec<[f64; 3]> {
    match read("a.map", world(&brush(faces, STANDARD))).parts[0].shape.form() {
        Form::Hull { points } => points.iter().map(|point| point.to_f64()).collect(),
        form => panic!("a brush became {form:?}"),
    }
}

#[test]
fn a_brush_is_turned_to_y_up_and_scaled_in_every_dialect() {
    let faces = box_faces([0.0, 32.0, -16.0], [64.0, 128.0, 0.0]);
    let standard = read("a.map", world(&brush(&faces, STANDARD)));
    assert_eq!((standard.counts.brushes, bounds(&standard)), (1, [[0.0, -0.5, -4.0], [2.0, 0.0, -1.0]]));
    for texture in [VALVE, "e1u1/floor 0 0 0 1 1 0 0 0", "{grate 0 0 0 1 1", "\"two words\" 0 0 0 1 1 // note"] {
        assert_eq!(fingerprint(&read("A.MAP", world(&brush(&faces, texture)))), fingerprint(&standard), "{texture}");
    }
}

#[test]
fn the_corners_of_a_slanted_brush_land_exactly_on_the_grid() {
    let [a, b, c, d] = [[30001., 7., 3.], [30513., 29., -11.], [30077., 601., 5.], [30131., 97., 411.]];
    let mut expected = [a, b, c, d].map(|[x, y, z]| [x / 32.0, z / 32.0, -y / 32.0]);
    expected.sort_by(|a, b| f64::total_cmp(&a[0], &b[0]));
    assert_eq!(corners(&[[a, b, c], [b, a, d], [c, b, d], [a, c, d]]), expected);
}

#[test]
fn planes_that_nearly_meet_in_a_point_give_one_corner() {
    // A cone of seven sides, off the grid and written to four decimals.
    let rim = |side: usize| {
        let (sine, cosine) = (side as f64 * std::f64::consts::TAU / 7.0).sin_cos();
        [100.0 * cosine, 100.0 * sine, 0.0]
    };
    let apex = [0.3, 0.4, 90.7];
    let halfway = |point: [f64; 3]| std::array::from_fn(|axis| (point[axis] + apex[axis]) / 2.0);
    let sides = (0..7).map(|side| [rim(side + 1), rim(side), halfway(rim(side))]);
    let faces = sides.chain([[rim(0), rim(1), rim(2)]]);
    let faces: Vec<Face> = faces.map(|face| face.map(|point| point.map(|value| (value * 1e4).round() / 1e4))).collect();
    let corners = corners(&faces);
    assert_eq!((corners.len(), corners.iter().filter(|corner| corner[1] == 0.0).count()), (8, 7));
    for [x, y, z] in (0..7).map(rim).chain([apex]) {
        let near = |corner: &[f64; 3]| corner.iter().zip([x, z, -y]).all(|(a, b)| (a - b / 32.0).abs() < 5e-5);
        assert!(corners.iter().any(near), "{corners:?}");
    }
}

#[test]
fn faces_that_bound_nothing_change_nothing() {
    let cube = box_faces([0.0; 3], [64.0; 3]);
    let touching_an_edge = [[65.0, 63.0, 0.0], [64.0, 64.0, 0.0], [64.0, 64.0, -1.0]];
    let extras = [cube[0], box_faces([0.0; 3], [99.0; 3])[1], [[5.0; 3]; 3], touching_an_edge];
    assert_eq!(corners(&[&extras[..], &cube].concat()), corners(&cube));
}

#[test]
fn triggers_are_sensors_and_what_is_not_solid_is_counted() {
    let (cube, far) = (cube_brush(STANDARD), brush(&box_faces([500.0; 3], [600.0; 3]), STANDARD));
    let text = [
        world(&[cube.clone(), cube_brush("HINT 0 0 0 1 1")].concat()),
        entity(&[("classname", "trigger_once"), ("targetname", "alarm")], &far),
        entity(&[("classname", "func_detail_illusionary")], &far),
        entity(&[("classname", "func_door"), ("targetname", "gate")], &cube),
        entity(&[("classname", "func_group"), ("_tb_name", "tower")], &cube),
    ];
    let imported = read("a.map", text.concat());
    let expected =
        [("worldspawn", "worldspawn"), ("alarm", "trigger_once"), ("gate", "func_door"), ("tower", "func_group")];
    assert_eq!(names(&imported), expected);
    assert_eq!(imported.parts.iter().map(|part| part.surface.sensor).collect::<Vec<_>>(), [false, true, false, false]);
    assert_eq!((imported.counts.brushes, imported.counts.sensors, imported.dropped.non_solid_brushes), (3, 1, 2));
    assert_eq!(bounds(&imported)[1], [2.0, 2.0, 0.0]);
}

#[test]
fn a_player_start_is_a_spawn_point_at_its_feet() {
    let text = [
        world(&cube_brush(STANDARD)),
        entity(&[("classname", "info_player_start"), ("origin", "32 64 88"), ("angle", "180")], ""),
        entity(&[("classname", "spawn_player"), ("origin", "0 0 64"), ("angles", "10 90 0")], ""),
        entity(&[("classname", "light"), ("origin", "0 0 0")], ""),
    ];
    let points = read("a.map", text.concat()).spawn_points;
    let points: Vec<_> = points.iter().map(|point| (&*point.name, point.position, point.yaw.to_degrees())).collect();
    let facing_west = ("info_player_start", Vec3::from_ints(1, 2, -2), Scalar::from_int(90));
    assert_eq!(points, [facing_west, ("spawn_player", Vec3::from_ints(0, 2, 0), Scalar::ZERO)]);
}

#[test]
fn values_may_hold_escaped_quotes_and_windows_paths() {
    let keys = [("wad", r"C:\wads\"), ("message", r#"say \"hi\""#), ("targetname", "hall")];
    assert_eq!(names(&read("a.map", entity(&keys, &cube_brush(STANDARD)))), [("hall", "")]);
}

#[test]
fn a_brush_with_no_volume_is_dropped_with_a_warning() {
    let [flat, inside_out] = [0.0, -8.0].map(|top| brush(&box_faces([0.0; 3], [64.0, 64.0, top]), STANDARD));
    let imported = read("a.map", world(&(cube_brush(STANDARD) + &flat + &inside_out)));
    assert_eq!((imported.parts.len(), imported.dropped.degenerate_brushes), (1, 2));
    assert_eq!(imported.warnings(), [Warning::DegenerateBrush(Place::Brush { entity: 0, brush: 1 })]);
}

#[test]
fn a_bad_brush_is_refused_with_its_number() {
    let cube = box_faces([0.0; 3], [64.0; 3]);
    let cases = [
        (cube[1..].to_vec(), "the brush is open: its faces do not enclose it"),
        (cube.repeat(400), "there are more than 1280 faces on one brush"),
        (
            box_faces([f64::NAN; 3], [0.0; 3]),
            "the point [NaN, NaN, NaN] is not finite, or is beyond the world's 1048576 m",
        ),
        (box_faces([0.0; 3], [96_000.0; 3]), "the hull is 3000 m across, but may be at most 2040 m"),
    ];
    for (faces, cause) in cases {
        let text = world(&(cube_brush(STANDARD) + &brush(&faces, STANDARD)));
        assert_eq!(refusal("a.map", text), format!("a.map: entity 0, brush 1: {cause}"));
    }
}

#[test]
fn bad_syntax_is_refused_with_its_line() {
    let text = world(&cube_brush(STANDARD));
    for line_end in ["\n", "\r\n", "\r"] {
        let message = refusal("a.map", text.replacen("64", "64,5", 1).replace('\n', line_end));
        assert!(message.starts_with("a.map: line 5: ") && message.contains("64,5"), "{message}");
    }
    assert_eq!(refusal("a.map", &text[..text.len() - 2]), "a.map: the map is cut short");
}
