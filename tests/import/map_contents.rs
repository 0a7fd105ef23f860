//! What the brushes of a `.map` are made of, in each game's conventions.

use crate::samples::{STANDARD, box_faces, brush, cube_brush, entity, world};
use crate::{bounds, fingerprint, read, refusal};
use surefoot::import::{self, GameMode, Imported, Options, Part, Place, Warning};
use surefoot::math::{Direction, Pose, Scalar, Vec3};
use surefoot::{Capsule, Filter, Volume, World};

fn create_floor() -> String {
    brush(&box_faces([-512.0, -512.0, -16.0], [512.0, 512.0, 0.0]), STANDARD)
}

fn describe_part(part: &Part) -> &str {
    match part.surface.volume {
        Some(Volume::Water) => &part.other_groups[0],
        Some(Volume::Ladder) => "ladder",
        None if part.surface.sensor => "sensor",
        None if part.surface.player_clip => "clip",
        None => "solid",
    }
}

/// The kinds of all the parts after the floor, separated by spaces.
fn describe_parts(text: &str) -> String {
    read("a.map", text).parts[1..].iter().map(describe_part).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_texture_gives_the_contents_of_its_brush() {
    let cases = [
        ("solid", &["sky1", "skip", "common/caulk", "common/weapclip", "base/ladder", "clipboard"][..]),
        ("clip", &["clip", "CLIP", "common/clip", "e1u1/clip"]),
        ("water", &["*water0", "*teleport", "!c2a5", "liquids/clear_calm1", "common/watercaulk"]),
        ("slime", &["*slime2", "!SLIME"]),
        ("lava", &["*lava1", "liquids/lavahell"]),
        ("clip ladder", &["common/ladder"]),
        (
            "",
            &[
                "hint",
                "origin",
                "special/origin",
                "common/areaportal",
                "common/botclip",
                "common/skip",
                "common/nodraw",
            ],
        ),
    ];
    for (expected, textures) in cases {
        for texture in textures {
            let text = world(&(create_floor() + &cube_brush(&format!("{texture} 0 0 0 1 1"))));
            assert_eq!(describe_parts(&text), expected, "{texture}");
        }
    }
}

#[test]
fn quake_2_flags_give_the_contents_of_their_brush() {
    let cases = [
        ("solid", &[(0, 0), (2, 16), (0x800_0000, 0)][..]),
        ("clip", &[(0x1_0000, 128), (0x3_0000, 128)]),
        ("water", &[(32, 8)]),
        ("slime", &[(16, 8)]),
        ("lava", &[(8, 8)]),
        ("solid ladder", &[(0x2000_0000, 0)]),
        ("ladder", &[(0x2000_0040, 0)]),
        ("", &[(64, 0), (0x8000, 0), (0x2_0000, 128), (0x100_0000, 0), (0, 256), (0, 512)]),
    ];
    let create_map =
        |contents, surface| world(&(create_floor() + &cube_brush(&format!("a/b 0 0 0 1 1 {contents} {surface} 0"))));
    for (expected, flags) in cases {
        for &(contents, surface) in flags {
            assert_eq!(describe_parts(&create_map(contents, surface)), expected, "{contents} {surface}");
        }
    }
    assert_eq!(describe_parts(&format!("// Game: Quake 3\n{}", create_map(0x2000_0000, 0))), "solid");
}

#[test]
fn undrawn_faces_leave_the_contents_to_the_others() {
    for (texture, expected) in [("stone", "solid"), ("liquids/pool", "water"), ("common/hint", "")] {
        let mixed = cube_brush("common/nodraw 0 0 0 1 1").replacen("common/nodraw", texture, 1);
        assert_eq!(describe_parts(&world(&(create_floor() + &mixed))), expected, "{texture}");
    }
}

#[test]
fn a_class_gives_the_contents_of_its_brushes() {
    let cases = [
        ("func_water", "stone", "water"),
        ("water", "*lava", "lava"),
        ("func_ladder", "aaatrigger", "ladder"),
        ("trigger_hurt", "*lava", "sensor"),
        ("func_detail", "*water", "water"),
        ("func_wall", "*water", ""),
        ("func_illusionary", "*water", ""),
        ("func_areaportal", "stone", ""),
        ("func_monsterclip", "stone", ""),
    ];
    for (class, texture, expected) in cases {
        let text =
            world(&create_floor()) + &entity(&[("classname", class)], &cube_brush(&format!("{texture} 0 0 0 1 1")));
        assert_eq!(describe_parts(&text), expected, "{class}");
    }
}

#[test]
fn the_ladder_of_a_solid_brush_extends_beyond_its_sides() {
    let imported = read("a.map", world(&cube_brush("a/b 0 0 0 1 1 536870912 0 0")));
    let ladder = imported.parts[1].bounds();
    assert_eq!([ladder.min.to_f64(), ladder.max.to_f64()], [[-0.125, 0.0, -2.125], [2.125, 2.0, 0.125]]);
}

#[test]
fn player_clip_blocks_a_capsule_but_not_a_ray() {
    let level = read("a.map", world(&cube_brush("clip 0 0 0 1 1"))).to_level().unwrap();
    let (world, start, distance) = (World::new(&level), Vec3::from_ints(-3, 1, -1), Scalar::from_int(9));
    let capsule = Capsule { position: start, up: Direction::Y, radius: Scalar::ONE / 4, height: Scalar::ONE };
    assert!(world.sweep(&capsule, Vec3::X * distance).unwrap().is_some());
    assert_eq!(world.cast_ray(start, Direction::X, distance), Ok(None));
    let projectile_filter = Filter { player_clip: false, ..Filter::default() };
    assert_eq!(world.with_filter(projectile_filter).sweep(&capsule, Vec3::X * distance), Ok(None));
}

#[test]
fn a_half_life_player_start_is_36_units_above_its_feet() {
    let start = entity(&[("classname", "info_player_start"), ("origin", "0 0 36")], "");
    let with_wad = entity(&[("classname", "worldspawn"), ("wad", r"\valve\HALFLIFE.WAD")], &create_floor());
    for head in [format!("// Game: Half-Life\n{}", world(&create_floor())), with_wad] {
        assert_eq!(Pose::at(read("a.map", head + &start).spawn_points[0].position), Pose::default());
    }
}

/// A map with a group inside a layer, whose members precede them, and a door in the default layer.
fn create_layered_map(world_omitted: &str, layer_omitted: &str) -> String {
    let (cube, omit) = (cube_brush(STANDARD), "_tb_layer_omit_from_export");
    let layer = [("classname", "func_group"), ("_tb_type", "_tb_layer"), ("_tb_name", "sketch"), ("_tb_id", "1")];
    [
        entity(&[("classname", "worldspawn"), (omit, world_omitted)], &create_floor()),
        entity(&[("classname", "func_wall"), ("_tb_group", "2")], &cube),
        entity(&[("classname", "info_player_start"), ("_tb_layer", "1")], ""),
        entity(&[("classname", "func_group"), ("_tb_name", "hut"), ("_tb_id", "2"), ("_tb_layer", "1")], &cube),
        entity(&[&layer[..], &[(omit, layer_omitted)]].concat(), &cube),
        entity(&[("classname", "func_door")], &cube),
    ]
    .concat()
}

fn list_names(imported: &Imported) -> Vec<&str> {
    imported.parts.iter().map(|part| part.name.as_str()).collect()
}

#[test]
fn a_layer_that_is_omitted_from_export_is_dropped_with_its_members() {
    let imported = read("a.map", create_layered_map("0", "1"));
    assert_eq!(list_names(&imported), ["worldspawn", "func_door"]);
    assert_eq!((imported.dropped.omitted_brushes, imported.spawn_points.len(), imported.entities.len()), (3, 0, 2));
    assert_eq!(list_names(&read("a.map", create_layered_map("1", "0"))), ["func_wall", "hut", "sketch"]);
}

#[test]
fn the_name_of_a_layer_or_group_selects_its_members() {
    let imported = read("a.map", create_layered_map("0", "0"));
    let level = imported.to_level().unwrap();
    assert_eq!(["sketch", "hut"].map(|name| (imported.find(name).count(), level.find(name).count())), [(3, 3), (2, 2)]);
    let cycle = entity(&[("classname", "func_group"), ("_tb_id", "1"), ("_tb_group", "1")], "");
    assert_eq!(refusal("a.map", cycle), "a.map: entity 0: there are more than 64 nested TrenchBroom groups");
}

#[test]
fn a_game_mode_selects_entities_by_their_spawn_flags() {
    let create_wall = |name, flags| {
        entity(&[("classname", "func_wall"), ("targetname", name), ("spawnflags", flags)], &cube_brush(STANDARD))
    };
    let text =
        [world(&create_floor()), create_wall("solo", "2049"), create_wall("duel", "1792"), create_wall("tough", "768")]
            .concat();
    let read_mode = |text: &str, game_mode| {
        import::read_bytes("a.map", text.as_bytes(), &Options { game_mode, ..Options::default() }).unwrap()
    };
    let cases = [
        (None, &["solo", "duel", "tough"][..]),
        (Some(GameMode::Easy), &["solo"]),
        (Some(GameMode::Normal), &["solo"]),
        (Some(GameMode::Hard), &["solo", "tough"]),
        (Some(GameMode::Deathmatch), &["duel", "tough"]),
    ];
    for (game_mode, expected) in cases {
        let imported = read_mode(&text, game_mode);
        assert_eq!(list_names(&imported)[1..], *expected);
        let expected_warning = game_mode.is_none().then_some(Warning::MixedGameModes(Place::Item("entity", 1)));
        assert_eq!(imported.warnings(), Vec::from_iter(expected_warning));
    }
    assert_eq!(read_mode(&format!("// Game: Half-Life\n{text}"), Some(GameMode::Easy)).parts.len(), 4);
}

#[test]
fn a_tall_map_gets_no_warning_about_its_up_axis() {
    assert_eq!(read("a.map", world(&brush(&box_faces([0.0; 3], [512.0, 16.0, 1024.0]), STANDARD))).warnings(), []);
}

#[test]
fn a_brush_def_is_the_same_brush() {
    let faces = cube_brush("( ( 0.03 0 0 ) ( 0 0.03 0 ) ) stone 0 0 0");
    let expected = fingerprint(&read("a.map", world(&cube_brush(STANDARD))));
    assert_eq!(fingerprint(&read("a.map", world(&format!("{{\nbrushDef\n{faces}}}\n")))), expected);
}

fn create_patch(texture: &str, rows: &[[[i32; 3]; 3]]) -> String {
    let format_row =
        |row: &[[i32; 3]; 3]| format!("( {})\n", row.map(|[x, y, z]| format!("( {x} {y} {z} 0 0 ) ")).concat());
    let points: String = rows.iter().map(format_row).collect();
    format!("{{\npatchDef2\n{{\n{texture}\n( {} 3 0 0 0 )\n(\n{points})\n}}\n}}\n", rows.len())
}

#[test]
fn a_patch_is_tessellated_to_within_a_centimetre() {
    // The surfaces are y = x − x²/4 over 4 m, and the saddle y = −xz/4.
    let arch = [0, 64, 128].map(|x| [0, 64, 128].map(|y| [x, y, if x == 64 { 64 } else { 0 }]));
    let saddle = [0, 64, 128].map(|x| [0, 64, 128].map(|y| [x, y, x * y / 128]));
    let get_arch_height: fn(f64, f64) -> f64 = |x, _| x - x * x / 4.0;
    for (rows, get_height) in [(arch, get_arch_height), (saddle, |x, z| -x * z / 4.0)] {
        let imported = read("a.map", world(&create_patch("stone", &rows)));
        assert_eq!([bounds(&imported)[0][2], bounds(&imported)[1][0]], [-4.0, 4.0]);
        imported.parts[0].shape.for_each_triangle(|[a, b, c]| {
            let [x, y, z] = ((a + b + c) / 3).to_f64();
            assert!((y - get_height(x, z)).abs() <= 0.01, "({x}, {y}, {z})");
        });
    }
    let plane = [0, 64, 128].map(|x| [0, 64, 128].map(|y| [x, y, 0]));
    assert_eq!(read("a.map", world(&create_patch("stone", &plane))).counts.triangles, 2);
    assert_eq!(describe_parts(&world(&(create_floor() + &create_patch("liquids/pool", &plane)))), "");
    let expected =
        "a.map: line 7: this is not a valid Quake map: the width and the height of a patch must be odd, and at least 3";
    assert_eq!(refusal("a.map", world(&create_patch("stone", &plane[..2]))), expected);
}
