use crate::samples::FLOOR_OBJ;
use crate::{area, bounds, fingerprint, names, read, refusal};
use surefoot::import::{self, Cause, Options, Place, Warning};

/// One face through these points of the ground.
fn face(outline: &[[i32; 2]]) -> String {
    let vertices: String = outline.iter().map(|[x, z]| format!("v {x} 0 {z}\n")).collect();
    vertices + "f" + &(1..=outline.len()).map(|index| format!(" {index}")).collect::<String>()
}

#[test]
fn a_concave_face_covers_its_outline_from_any_corner_in_either_direction() {
    let dart = vec![[0, 0], [4, 1], [8, 0], [4, 5]];
    let horseshoe = vec![[0, 0], [6, 0], [6, 6], [4, 6], [4, 2], [2, 2], [2, 6], [0, 6]];
    let keyhole = vec![[0, 0], [6, 0], [6, 6], [0, 6], [0, 0], [2, 2], [2, 4], [4, 4], [4, 2], [2, 2]];
    let with_corners_in_line = vec![[0, 0], [2, 0], [4, 0], [4, 4], [4, 4], [0, 4]];
    for (mut outline, expected) in [(dart, 16.0), (horseshoe, 28.0), (keyhole, 32.0), (with_corners_in_line, 16.0)] {
        for turn in 0..2 * outline.len() {
            outline.rotate_left(1);
            if turn == outline.len() {
                outline.reverse();
            }
            let imported = read("a.obj", face(&outline));
            let mut kept = 0;
            imported.parts[0].shape.for_each_triangle(|_| kept += 1);
            assert_eq!((area(&imported), imported.warnings()), (expected, vec![]), "{outline:?}");
            assert_eq!(imported.counts.triangles, outline.len() - 2);
            assert_eq!(kept + imported.dropped.degenerate_triangles, outline.len() - 2);
        }
    }
}

#[test]
fn a_face_that_crosses_itself_is_pointed_out() {
    for outline in [[[0, 0], [4, 4], [4, 0], [0, 4]], [[0, 0], [9, 4], [9, 0], [0, 7]]] {
        assert_eq!(read("a.obj", face(&outline)).warnings(), [Warning::SelfCrossingFace(Place::Line(5))]);
    }
}

#[test]
fn every_way_of_writing_a_floor_gives_one_level() {
    let spellings = [
        FLOOR_OBJ.replace("f 1 2 3 4", "f -4 -3 -2 -1") + "v 9 9 9\n",
        FLOOR_OBJ.replace("f 1 2 3 4", "f 1/1 2//7 3/1/1 4"),
        FLOOR_OBJ.replace("f 1 2 3 4", "f 1 \\\r\n2\\\n 3 4"),
        FLOOR_OBJ.replace("f 1 2 3 4\n", "").replace("floor", "floor\nf 1 2 3 4").trim_end().into(),
        FLOOR_OBJ.replace("v 4 0 4", "v +4. -0.0 .4e1 1 0.5 0.5 # red"),
        FLOOR_OBJ.replace("v 0 0 0", "# from C:\\levels\\\nmtllib gone.mtl\nusemtl gone\nv 0 0 0"),
        FLOOR_OBJ.replace('\n', "\r\n") + "\x1a",
        FLOOR_OBJ.replace('\n', "\r"),
        FLOOR_OBJ.replace(' ', "\t ").replace('\n', " \n\n  "),
    ];
    for text in spellings {
        let imported = read("FLOOR.OBJ", &text);
        assert_eq!(
            (fingerprint(&imported), imported.warnings()),
            (fingerprint(&read("a.obj", FLOOR_OBJ)), vec![]),
            "{text}"
        );
    }
}

#[test]
fn objects_and_groups_become_named_parts() {
    let text = format!("{FLOOR_OBJ}o Wall #2\ng left\nf 1 2 3\ng right # east\nf 1 2 3\ng unused\ng left\nf 1 3 4\n");
    let imported = read("a.obj", text);
    assert_eq!(names(&imported), [("floor", "floor"), ("left", "Wall #2"), ("right", "Wall #2")]);
    assert_eq!(area(&imported), 16.0 + 16.0 + 8.0);
}

#[test]
fn a_name_that_is_not_utf8_loads_with_a_warning() {
    let imported = read("a.obj", [FLOOR_OBJ.as_bytes(), b"# caf\xE9\no T\xFCr\nf 1 2 3\n"].concat());
    assert_eq!((area(&imported), imported.warnings()), (24.0, vec![Warning::NameEncoding("T\u{FFFD}r".into())]));
}

#[test]
fn all_that_is_dropped_is_counted() {
    let imported =
        read("a.obj", format!("{FLOOR_OBJ}f 3 2 1\nf 1 1 2\np 1\nl 1 2 3\nsurf 0 1 0 1 1 2\nvw 1\ng flat\nf 2 2 2\n"));
    let dropped = [
        ("degenerate triangles", 2),
        ("repeated triangles", 1),
        ("points and lines", 2),
        ("free-form curves and surfaces", 1),
    ];
    assert_eq!((imported.counts.triangles, imported.dropped.listed().collect()), (5, dropped.to_vec()));
    assert_eq!(imported.warnings(), [Warning::UnknownStatement { place: Place::Line(12), keyword: "vw".into() }]);
}

#[test]
fn a_scale_is_applied_before_rounding() {
    let options = Options { scale: Some(0.01), ..Options::default() };
    let imported =
        import::read_bytes("a.obj", face(&[[0, 0], [10_000_000, 0], [0, 300]]).as_bytes(), &options).unwrap();
    assert_eq!(bounds(&imported), [[0.0; 3], [100_000.0, 0.0, 3.0]]);
}

#[test]
fn a_bad_statement_is_refused_with_its_line() {
    let cases = [
        ("v 1,5 0 0", "\"1,5\" has a comma; write decimals with a point, and put only spaces between numbers"),
        ("v nan 0 0", "\"nan\" is not a finite number"),
        ("v 1e999 0 0", "\"1e999\" is not a finite number"),
        ("v 1e30 0 0", "the point [1e30, 0.0, 0.0] is not finite, or is beyond the world's 1048576 m"),
        ("v 1 2", "expected 3 numbers, but found 2"),
        ("v 1 2 3 v 4 5 6", "\"v\" is not a finite number"),
        ("f 1 2", "expected 3 corners or more, but found 2"),
        ("f 1 2 5", "vertex 5 is out of range: there are 4, counted from 1"),
        ("f 0 1 2", "vertex 0 is out of range: there are 4, counted from 1"),
        ("f -5 1 2", "vertex -5 is out of range: there are 4, counted from 1"),
        ("f 1 2 3.0", "\"3.0\" is not a vertex number"),
        ("f 1 2 3 \\", "the last statement is cut short"),
        ("\x1b[2Jv 1 2 3", "\"\\u{1b}[2Jv\" is not an OBJ statement"),
        (&format!("f{}", " 1".repeat(4097)), "there are more than 4096 corners on one face"),
    ];
    for (statement, cause) in cases {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = FLOOR_OBJ.replace('\n', line_end) + statement;
            assert_eq!(refusal("a.obj", text), format!("a.obj: line 7: {cause}"));
        }
    }
}

#[test]
fn a_file_may_end_with_any_statement_and_no_line_end() {
    for (ending, triangle_count) in [("v 1 2 3.1", 2), ("vt 0.5", 2), ("f 1/1/1 2/2/2 4", 3)] {
        assert_eq!(read("a.obj", format!("{FLOOR_OBJ}{ending}")).counts.triangles, triangle_count);
    }
}

#[test]
fn a_group_statement_names_several_groups_that_survive_baking() {
    let imported = read("a.obj", format!("{FLOOR_OBJ}g cube foliage\nf 1 2 3\ng fern foliage\nf 1 2 4\n"));
    let level = imported.to_level().unwrap();
    for (name, count) in [("floor", 3), ("foliage", 2), ("cube", 1), ("cube foliage", 1)] {
        assert_eq!((imported.find(name).count(), level.find(name).count()), (count, count), "{name}");
    }
}

#[test]
fn the_triangle_limit_is_inclusive() {
    let read = |limit| {
        import::read_bytes(
            "a.obj",
            FLOOR_OBJ.repeat(2).as_bytes(),
            &Options { max_triangles: Some(limit), ..Options::default() },
        )
    };
    assert_eq!(read(4).unwrap().counts.triangles, 4);
    assert_eq!(read(3).unwrap_err().to_string(), format!("a.obj: line 12: {}", Cause::TooManyTriangles { limit: 3 }));
}
