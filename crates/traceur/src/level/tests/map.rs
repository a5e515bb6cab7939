use std::f32::consts::FRAC_PI_2;

use super::*;
use crate::level::{BrushCounts, Material, Role};
use crate::mechanism::classes::Door;

/// The planes of a cube from the origin to 64 units (2 m) along each axis; the top is last.
const CUBE: [&str; 6] = [
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )",
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )",
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
    "( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 )",
    "( 64 64 64 ) ( 64 64 65 ) ( 64 65 64 )",
    "( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 )",
];
const MIDDLE: [f32; 3] = [1.0, 1.0, -1.0];

fn brush(planes: &[&str], tail: &str) -> String {
    let faces: String = planes
        .iter()
        .map(|plane| format!("{plane} {tail}\n"))
        .collect();
    format!("{{\n{faces}}}\n")
}

pub fn cube(texture: &str) -> String {
    brush(&CUBE, &format!("{texture} 0 0 0 1 1"))
}

pub fn entity(class: &str, body: &str) -> String {
    format!("{{\n\"classname\" \"{class}\"\n{body}\n}}\n")
}

fn world(body: &str) -> Level {
    load("map", &entity("worldspawn", body))
}

/// A quarter of a pipe, 4 m long, whose middle control point is a corner of its 2 m square.
pub fn patch(keyword: &str, size: &str) -> String {
    let row = |x, z| format!("( ( {x} 0 {z} 0 0 ) ( {x} 64 {z} 0 0 ) ( {x} 128 {z} 0 0 ) )\n");
    let rows = row(0, 0) + &row(64, 0) + &row(64, 64);
    format!("{{\n{keyword}\n{{\nbase/pipe\n( {size} )\n(\n{rows})\n}}\n}}\n")
}

fn dialects() -> [String; 6] {
    let primitive = brush(&CUBE, "( ( 0.5 0 0 ) ( 0 0.5 0 ) ) base/stone 0 0 0");
    [
        cube("{fence"),
        cube("\"two words\""),
        brush(&CUBE, "stone [ 1 0 0 -0 ] [ 0 -1 2.2e-16 0 ] 0 1 1"),
        brush(&CUBE, "e1u1/stone 0 0 0 1 1 134217728 0 0 // detail"),
        brush(&CUBE, "e1u1/stone [1 0 0 0] [0 1 0 0] 0 1 1 1 0 0"),
        format!("{{\nbrushDef\n{primitive}}}\n"),
    ]
}

#[test]
fn every_dialect_gives_the_same_cube() {
    for brush in dialects() {
        let level = world(&brush);
        assert_volume(&level, 8.0);
        assert_near(level.bounds.min, [0.0, 0.0, -2.0]);
        assert_near(level.bounds.max, [2.0, 2.0, 0.0]);
        assert_eq!((level.visible().count(), level.warnings.len()), (12, 0));
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_at_its_last_line() {
    let body = format!(
        "\"message\" \"café\"\n{}{}",
        dialects().concat(),
        patch("patchDef2", "3 3 0 0 0")
    );
    let text = entity("worldspawn", &body);
    for (end, _) in text.trim_end().char_indices() {
        let last_line = text[..end].trim_end().lines().count().max(1);
        assert_refused("map", &text[..end], Some(last_line), "expected");
    }
}

#[test]
fn malformed_numbers_are_refused_at_their_line() {
    for (plane, cause) in [
        (
            "( 0 nan 0 ) ( 0 1 0 ) ( 0 0 1 )",
            "a finite number, but found `nan`",
        ),
        ("( 0 1e999 0 ) ( 0 1 0 ) ( 0 0 1 )", "a finite number"),
        ("( 0 1x 0 ) ( 0 1 0 ) ( 0 0 1 )", "found `1x`"),
        ("( 0 1e30 0 ) ( 0 1 0 ) ( 0 0 1 )", "beyond the limit"),
        ("( 0 0 0 ) ( 0 1 0 )", "`(` to open a point"),
    ] {
        let text = entity("worldspawn", &brush(&[CUBE[0], plane], "stone 0 0 0 1 1"));
        assert_refused("map", &text, Some(5), cause);
    }
    let start = entity("info_player_start", "\"origin\" \"1 2\"");
    assert_refused("map", &start, Some(3), "three finite numbers");
    let even = entity("worldspawn", &patch("patchDef2", "2 3 0 0 0"));
    assert_refused("map", &even, Some(7), "an odd number");
}

#[test]
fn a_line_that_is_cut_short_is_the_one_blamed() {
    let whole = cube("stone");
    for tail in [" stone 0 0 0 1 1", " stone", " 0 0 0 1 1", " 1 1"] {
        for (face, plane) in CUBE.iter().enumerate() {
            let line = format!("{plane} stone 0 0 0 1 1");
            let text = entity("worldspawn", &whole.replace(&line, &line.replace(tail, "")));
            assert_refused("map", &text, Some(4 + face), "texture name");
        }
    }
    let no_value = entity("light", "\"style\"\n\"light\" \"9\"");
    assert_refused("map", &no_value, Some(3), "a value in quotation marks");
    assert_refused(
        "map",
        "\"classname\" \"a\"",
        Some(1),
        "found `\"classname\"`",
    );
}

#[test]
fn old_and_odd_text_loads() {
    let keys = b"{\r\n\"classname\"\t\"worldspawn\"\r\n\"wad\" \"c:\\quake\\\"\r\n\
        \"a\" \"say \\\"hi\\\" // \x8d\xff\"\r\n; QuArK\r\n";
    let bytes = [keys, cube("stone").as_bytes(), b"}\x1a"].concat();
    assert_volume(&Level::from_bytes("OLD.MAP", &bytes).unwrap(), 8.0);
}

#[test]
fn values_are_read_as_trenchbroom_writes_them() {
    for (written, title) in [
        (r#"The \"Pit\""#, r#"The "Pit""#),
        (r"c:\quake\", r"c:\quake\"),
        ("Two\r\nlines", "Two lines"),
        ("a // b ; c", "a // b ; c"),
    ] {
        let level = world(&format!("\"message\" \"{written}\"\n{}", cube("stone")));
        assert_eq!(level.name, title);
    }
    let relay = load("map", &entity("or", r#""sends" "[\"a b\", \"c\"]""#));
    assert_eq!(*relay.entities[0].common.sends, ["a b".into(), "c".into()]);
    let unclosed = entity("light", "\"style\" \"1\n\"light\" \"9\"");
    assert_refused("map", &unclosed, Some(3), "a closing quotation mark");
}

#[test]
fn a_quake_number_ends_where_its_digits_do() {
    let door = entity("func_door", &format!("\"wait\" \"7 s\"\n{}", cube("door")));
    let level = load("map", &door);
    assert_eq!(
        level.entities[0].settings::<Door>().unwrap().wait,
        Some(7.0)
    );
}

#[test]
fn a_patch_may_hold_radiants_keys() {
    let plain = patch("patchDef2", "3 3 0 0 0");
    let keyed = plain.replace(")\n}", ")\n\"group\" \"1\"\n}");
    assert_eq!(world(&keyed).pieces, world(&plain).pieces);
}

#[test]
fn a_palette_colour_is_plain_whatever_it_is_called() {
    for name in ["sky", "water", "fog", "ladder", "slick", "origin"] {
        let level = world(&cube(&format!("palette/{name}")));
        let plain = |(role, _, material): (Role, _, &Material)| {
            role == Role::Solid && material.friction == 1.0
        };
        assert_eq!(
            level.visible().filter(|&face| plain(face)).count(),
            12,
            "{name}"
        );
        assert_eq!(level.pieces.len(), 1, "{name}");
    }
}

#[test]
fn a_linked_group_is_where_its_brushes_are_written() {
    let keys = r#""_tb_type" "_tb_group" "_tb_id" "2" "_tb_linked_group_id" "{1}"
        "_tb_transformation" "1 0 0 256 0 1 0 0 0 0 1 0 0 0 0 1""#;
    let level = load(
        "map",
        &entity("func_group", &format!("{keys}\n{}", cube("stone"))),
    );
    assert_eq!(level.pieces, world(&cube("stone")).pieces);
    assert_eq!(level.warnings, []);
}

#[test]
fn nearly_coplanar_faces_lose_their_sliver_and_keep_the_solid() {
    for tilt in [0.0, 1e-12, 1e-9, 1e-7, 1e-5, 1e-3] {
        for crease in [0.0, 32.0, 63.995] {
            let (far, low) = (crease + 64.0, 64.0 - tilt);
            let extra = format!("( {crease} 0 64 ) ( {crease} 1 64 ) ( {far} 0 {low} )");
            let level = world(&brush(&[&CUBE[..], &[&extra]].concat(), "stone 0 0 0 1 1"));
            assert_volume(&level, 8.0);
            assert_eq!(level.warnings, []);
            assert!(holds(&level, Layers::SOLID, MIDDLE));
            let areas = level
                .visible()
                .map(|(_, &each, _)| area_vector(each).length());
            assert!(
                areas.fold(f64::MAX, f64::min) > 0.5,
                "tilt {tilt} at {crease}"
            );
        }
    }
}

#[test]
fn a_brush_collides_on_every_face_whatever_is_drawn() {
    for hidden in [
        "skip",
        "SKIP",
        "common/caulk",
        "e1u1/nodraw",
        "CLIP",
        "sky4",
        "skies/night",
    ] {
        for drawn in [0, 1] {
            let level = world(&cube(hidden).replacen(hidden, "stone", drawn));
            assert_eq!(level.visible().count(), 2 * drawn, "{hidden}");
            for outward in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let middle = Vec3::from(MIDDLE);
                let hit =
                    level
                        .scene()
                        .ray(middle + 3.0 * outward, -3.0 * outward, Filter::default());
                assert_near(hit.unwrap().point, middle + outward);
            }
        }
    }
}

#[test]
fn textures_flags_and_classes_decide_what_a_brush_is() {
    use Role::*;
    let flagged = |flags: &str| brush(&CUBE, &format!("e1u1/any 0 0 0 1 1 {flags} 0"));
    let cases: [(&str, String, &[Role]); _] = [
        ("worldspawn", cube("*WATER1"), &[Water]),
        (
            "worldspawn",
            cube("skip").replacen("skip", "liquids/lava", 1),
            &[Water],
        ),
        (
            "worldspawn",
            cube("stone").replacen("stone", "*lava", 1),
            &[Solid],
        ),
        (
            "worldspawn",
            cube("skip").replacen("skip", "common/hint", 1),
            &[],
        ),
        ("worldspawn", cube("e1u1/water4"), &[Water]),
        ("worldspawn", cube("waterpipe"), &[Solid]),
        ("worldspawn", cube("ORIGIN"), &[]),
        ("worldspawn", cube("common/areaportal"), &[]),
        ("worldspawn", cube("common/botclip"), &[]),
        ("worldspawn", cube("common/ladder"), &[Solid, Ladder]),
        ("worldspawn", flagged("32 0"), &[Water]),
        ("worldspawn", flagged("64 0"), &[Decor]),
        ("worldspawn", flagged("131072 0"), &[]),
        ("worldspawn", flagged("196608 0"), &[Solid]),
        ("worldspawn", flagged("536870913 0"), &[Solid, Ladder]),
        ("func_detail_wall", cube("stone"), &[Solid]),
        ("func_detail_illusionary", cube("stone"), &[Decor]),
        ("func_water", cube("stone"), &[Water]),
        ("trigger_once", cube("stone"), &[]),
    ];
    for (class, brush, expected) in cases {
        let level = load("map", &entity(class, &brush));
        let roles: Vec<_> = level.pieces.iter().map(|piece| piece.role).collect();
        assert_eq!(roles, expected, "{class} {brush}");
    }
    assert!(holds(
        &world(&cube("ladder1")),
        Layers::LADDER,
        [2.2, 1.0, -1.0]
    ));
}

#[test]
fn a_doors_angle_does_not_turn_its_brushes() {
    for angle in [90, 45, -1] {
        let door = entity(
            "func_door",
            &format!("\"angle\" \"{angle}\"\n{}", cube("door")),
        );
        let door = &load("map", &door).entities[0];
        let corners = door.figure().pieces[0].triangles.as_flattened().iter();
        let corners: Vec<_> = corners.map(|&corner| door.pose.apply(corner)).collect();
        assert_eq!(
            corners,
            world(&cube("door")).pieces[0].triangles.as_flattened()
        );
    }
}

#[test]
fn a_patch_follows_its_curve_and_faces_its_front() {
    for (keyword, size) in [("patchDef2", "3 3 0 0 0"), ("patchDef3", "3 3 4 4 0 0 0")] {
        let level = world(&patch(keyword, size));
        assert_eq!(
            level.counts,
            Some(BrushCounts {
                brushes: 0,
                patches: 1
            })
        );
        for t in [0.1, 0.3, 0.5, 0.6] {
            let height = floor(&level, 2.0 * t * (2.0 - t), -1.3).unwrap().point.y;
            assert!((height - 2.0 * t * t).abs() < 0.05, "{height} at {t}");
        }
        assert!(
            level
                .visible()
                .all(|(_, &each, _)| area_vector(each).y > 0.0)
        );
    }
}

#[test]
fn oddities_are_one_warning_a_kind_and_the_rest_loads() {
    let tail = "stone 0 0 0 1 1";
    let flat = brush(
        &[&CUBE[..5], &["( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 )"]].concat(),
        tail,
    );
    let brushes = cube("stone") + &brush(&CUBE[..5], tail) + &flat + "{ }";
    let known = entity("light", "") + &entity("monster_dog", "");
    let text = entity("worldspawn", &brushes) + &entity("teapot", "").repeat(2) + &known;
    let level = load("map", &text);
    assert_volume(&level, 8.0);
    assert_eq!(level.counts.unwrap().brushes, 4);
    let warnings: Vec<_> = level.warnings.iter().map(ToString::to_string).collect();
    let expected = [
        "degenerate brush left out (count 3, first on line 11)",
        "unknown entity class `teapot` (count 2, first on line 28)",
    ];
    assert_eq!(warnings, expected);
}

#[test]
fn other_skills_and_omitted_layers_are_left_out() {
    let containers = [
        r#""_tb_type" "_tb_layer" "_tb_id" "1" "_tb_layer_omit_from_export" "1""#,
        r#""_tb_type" "_tb_group" "_tb_id" "3" "_tb_group" "2""#,
        r#""_tb_type" "_tb_group" "_tb_id" "2" "_tb_layer" "1""#,
        r#""_tb_type" "_tb_layer" "_tb_id" "4""#,
    ];
    let containers = containers.map(|keys| entity("func_group", keys)).concat();
    for (keys, pieces) in [
        (r#""_tb_layer" "1""#, 0),
        (r#""_tb_group" "3""#, 0),
        (r#""_tb_layer" "4""#, 1),
        (r#""spawnflags" "768""#, 0),
        (r#""spawnflags" "3328""#, 1),
        (r#""notsingle" "1""#, 0),
    ] {
        let wall = entity("func_wall", &format!("{keys}\n{}", cube("stone")));
        assert_eq!(
            load("map", &(wall + &containers)).pieces.len(),
            pieces,
            "{keys}"
        );
    }
}

#[test]
fn a_start_comes_before_a_deathmatch_spawn() {
    let spawn = entity(
        "info_player_deathmatch",
        r#""origin" "16 16 88" "angles" "0 180 0""#,
    );
    let start = entity("info_player_start", r#""origin" "32 48 120""#);
    let arena = entity("worldspawn", &cube("stone")) + &spawn;
    for (text, feet, yaw) in [
        (arena.clone(), [0.5, 2.0, -0.5], FRAC_PI_2),
        (arena + &start, [1.0, 3.0, -1.5], -FRAC_PI_2),
    ] {
        let level = load("map", &text);
        assert_near(level.start.position, feet);
        assert_eq!(level.start.yaw, yaw);
    }
}
