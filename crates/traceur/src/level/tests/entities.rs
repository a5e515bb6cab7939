//! The one vocabulary, as each format writes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use traceur_motion::camera::View;
use traceur_motion::file::Form;

use super::gltf::document;
use super::map::{cube, entity};
use super::*;
use crate::level::{Found, Loader, Role, map_keys};
use crate::mechanism::classes::Door;
use crate::mechanism::{Body, Mechanism, Origin};
use crate::{Entity, Hue, Name, Registry};

/// A game's own class, with a setting of every kind.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Crane {
    #[schemars(range(min = 0, max = 50), extend("unit" = "m/s"))]
    speed: f32,
    #[schemars(extend("unit" = "s"))]
    rest: f32,
    #[schemars(extend("unit" = "m"))]
    stops: Vec<[f32; 3]>,
    #[schemars(inner(range(min = 0)), extend("unit" = "m"))]
    hook: [f32; 3],
    loads: u32,
    manned: bool,
    drive: Option<Drive>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Drive {
    Hand,
    Winch {
        #[schemars(extend("unit" = "m"))]
        cable: f32,
    },
}

impl Mechanism for Crane {
    const CLASS: &str = "crane";
    const BODY: Body = Body::solid([1.0; 3], Colour::RED);
    type State = ();
}

fn loader() -> Loader {
    Loader {
        registry: Registry::default().with_mechanism::<Crane>().into(),
        ..Loader::default()
    }
}

const FLOOR: &str = "[[box]]\nat = [0, -1, 0]\nsize = [40, 1, 40]\n";

/// A line for each of a `.map` entity's keys, from `key=value; key=value`.
fn pairs(keys: &str) -> String {
    let pairs = keys.split(';').filter_map(|pair| pair.split_once('='));
    let lines = pairs.map(|(key, value)| format!("\"{}\" \"{value}\"\n", key.trim()));
    lines.collect()
}

/// The tetrahedron of [`document`] under a node with these extras, as Blender would export it.
fn blender(node: Value, scene: Value) -> String {
    let mut document = document(&[("/nodes/0", node)]);
    document["nodes"][0]["children"] = json!([1]);
    document["scenes"][0]["extras"] = scene;
    document["asset"]["generator"] = json!("Khronos glTF Blender I/O v3.4.50");
    document.to_string()
}

fn corners(entity: &Entity) -> [Vec3; 2] {
    let bounds = entity.pose.apply_to_bounds(entity.bounds());
    [bounds.min, bounds.max]
}

#[test]
fn a_games_own_class_is_the_same_from_every_format() {
    let toml = "\n[[crane]]\nat = [1, 0, -1]\nspeed = 2\nrest = 3\nstops = [[1, 3, -2], [0, 1, 0]]
        hook = [1, 3, 2]\nloads = 4\nmanned = true\ndrive.winch.cable = 8
        sends = ['a', '7']\ncolours = 'red'\nonce = true";
    let map = pairs(
        "speed=64; rest=3; stops=32 64 96, 0 0 32; hook=32 64 96; loads=4; manned=1;
        drive.winch.cable=256; sends=a 7; colours=red; once=True; _tb_layer=4; name=",
    );
    let extras = json!({"class": "crane", "speed": 2.0, "rest": "3", "stops": [1, 2, 3, 0, 0, 1],
        "hook": "1 2 3", "loads": 4.0, "manned": 1, "drive": {"winch": {"cable": 8}},
        "sends": ["a", 7], "colours": "red", "once": 1, "cycles": {"shadow": 0}});
    let expected = Crane {
        speed: 2.0,
        rest: 3.0,
        stops: vec![[1.0, 3.0, -2.0], [0.0, 1.0, 0.0]],
        hook: [1.0, 3.0, 2.0],
        loads: 4,
        manned: true,
        drive: Some(Drive::Winch { cable: 8.0 }),
    };
    let node = json!({"name": "Crane", "translation": [1, 0, -1], "extras": extras});
    for (name, text, origin) in [
        ("a.toml", toml.to_owned(), Origin::Line(2)),
        (
            "a.map",
            entity("crane", &(map + &cube("steel"))),
            Origin::Line(1),
        ),
        (
            "a.gltf",
            blender(node, json!({})),
            Origin::Node("Crane".into()),
        ),
    ] {
        let level = loader().from_bytes(name, text.as_bytes());
        let level = level.unwrap_or_else(|error| panic!("{error}"));
        let [crane] = &level.entities[..] else {
            panic!("{name}: {:?}", level.entities);
        };
        assert_eq!(crane.settings(), Some(&expected), "{name}");
        assert_eq!(*crane.common.sends, ["a", "7"].map(Name::from), "{name}");
        assert!(crane.common.once && crane.common.colours.contains(Hue::Red));
        assert_eq!((&crane.origin, level.pieces.len()), (&origin, 0));
        assert_near(crane.pose.translation, [1.0, 0.0, -1.0]);
        let mut causes = level.warnings.iter().map(|warning| &warning.cause);
        assert_eq!(causes.find(|cause| !cause.contains("no floor")), None);
    }
}

#[test]
fn an_editors_defaults_load_as_the_defaults() {
    for class in loader().registry.mechanisms.iter() {
        let keys = map_keys(class.form());
        let keys = keys
            .iter()
            .map(|key| format!("\"{}\" \"{}\"\n", key.name, key.default));
        let text = entity(class.name, &(keys.collect::<String>() + &cube("steel")));
        let level = loader().from_bytes("a.map", text.as_bytes());
        let level = level.unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(
            level.entities[0].mechanism().settings(),
            class.example.settings()
        );
    }
    let schema = schemars::schema_for!(Door);
    let keys = map_keys(Form::new(&schema));
    let key = |name| keys.iter().find(|key| key.name == name).unwrap();
    assert_eq!(
        (&*key("speed").default, &*key("speed").unit),
        ("96", "units/s")
    );
    assert_eq!(key("axis").default, "0 0 1");
}

#[test]
fn toml_entities_are_placed_grouped_and_repeated_as_boxes_are() {
    let level = load(
        "toml",
        "[[group]]\nat = [10, 0, 0]\nyaw = 90
         [[group.door]]\nat = [0, 1, -4]\nsize = [2, 3, 1]
         repeat = [{ count = 2, step = [0, 0, -5] }]
         ramp = [{ at = [0, 3, 0], size = [2, 1, 1] }]",
    );
    for (door, x) in level.entities.iter().zip([6.0, 1.0]) {
        assert_near(corners(door)[0], [x - 0.5, 1.0, -1.0]);
        assert_near(corners(door)[1], [x + 0.5, 5.0, 1.0]);
        assert!((door.pose.yaw().to_degrees() - 90.0).abs() < 1e-3);
    }
    assert_eq!((level.entities.len(), level.triangles()), (2, 2 * (12 + 8)));
    assert_near(level.bounds.max, [6.5, 5.0, 1.0]);
}

#[test]
fn a_block_with_colours_is_a_solid_of_that_colour_and_a_floor_to_start_on() {
    let level = load("toml", &format!("{FLOOR}colours = ['blue', 'red']"));
    let solid = &level.entities[0];
    assert_eq!((solid.class(), level.pieces.len()), ("solid", 0));
    assert_eq!(solid.figure().materials[0].colour, Colour::BLUE);
    assert_eq!(level.start_note.found, Found::Guessed);
    assert!(level.start.position.y.abs() < 0.05);
}

#[test]
fn a_trigger_is_not_drawn_in_any_format() {
    let node = json!({"extras": {"class": "trigger"}});
    for (extension, text) in [
        ("toml", "[[trigger]]\nat = [0, 0, 0]".to_owned()),
        ("map", entity("trigger", &cube("stone"))),
        ("gltf", blender(node, json!({}))),
    ] {
        let figure = load(extension, &text).entities[0].figure().clone();
        assert!(!figure.pieces.is_empty() && !figure.materials[0].visible);
    }
}

#[test]
fn a_scaled_or_mirrored_node_has_a_rigid_pose_and_its_meshes_where_they_were() {
    let half = 0.5f32.sqrt();
    for scale in [[2, 1, 3], [-2, 1, 3]] {
        let mut node =
            json!({"scale": scale, "rotation": [0, half, 0, half], "translation": [5, 0, 0]});
        let fixed = load("gltf", &blender(node.clone(), json!({})));
        node["extras"] = json!({"class": "door"});
        let door = load("gltf", &blender(node, json!({}))).entities[0].clone();
        assert_near(corners(&door)[0], fixed.bounds.min);
        assert_near(corners(&door)[1], fixed.bounds.max);
        assert!((door.pose.rotation.determinant() - 1.0).abs() < 1e-5);
        assert!((door.pose.yaw().to_degrees() - 90.0).abs() < 1e-3);
    }
}

#[test]
fn nodes_may_be_water_ladders_decor_starts_and_markers() {
    let level = |class| {
        let node = json!({"name": "Here", "translation": [0, 9, 0], "extras": {"class": class}});
        load("gltf", &blender(node, json!({})))
    };
    for (class, role) in [
        ("water", Role::Water),
        ("ladder", Role::Ladder),
        ("decor", Role::Decor),
    ] {
        assert_eq!(level(class).pieces[0].role, role);
    }
    assert!(holds(&level("water"), Layers::WATER, [1.0, 10.0, 1.0]));
    let start = level("start");
    assert_near(start.start.position, [0.0, 9.0, 0.0]);
    assert_eq!(start.start_note.origin, Some(Origin::Node("Here".into())));
    let marker = level("marker");
    assert_eq!(marker.entities[0].common.name, Some("Here".into()));
    assert_eq!(start.triangles() + marker.triangles(), 0);
}

#[test]
fn settings_are_the_same_from_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let more = "[enemies.imp]\nhealth = 5\n";
    std::fs::write(folder.path().join("more.toml"), more).unwrap();
    let toml = "tuning = 'slow.toml'\ncamera = 'orbit'\nworld_colour = 'red'\nkill_plane = -8
        definitions = 'more.toml'\nsounds.jumped = 'sounds/hop.wav'
medals.gold = 32
        kit = { weapons = ['rifle', 'sword'], colours = 'blue' }\n";
    let map = pairs(
        "tuning=slow.toml; camera=orbit; world_colour=red; kill_plane=-256; definitions=more.toml;
        sounds.jumped=sounds\\hop.wav; kit.weapons=rifle sword; kit.colours=blue; sounds=7; wad=a;
        medals.gold=32",
    );
    let scene = json!({"tuning": "slow.toml", "camera": "orbit", "world_colour": "red",
        "kill_plane": -8, "definitions": "more.toml", "sounds.jumped": "sounds/hop.wav",
        "kit.weapons": "rifle, sword", "kit": {"colours": "blue"}, "medals.gold": 32,
        "an_add_on": 3});
    for (name, text) in [
        ("a.toml", format!("{toml}{FLOOR}")),
        ("a.map", entity("worldspawn", &(map + &cube("stone")))),
        ("a.gltf", blender(json!({}), scene)),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        let level = Level::load(folder.path().join(name)).unwrap();
        let settings = &level.settings;
        let slow = folder.path().join("slow.toml").display().to_string();
        assert_eq!(settings.tuning, Some(slow));
        assert_eq!(settings.medals.gold, Some(32.0));
        assert_eq!(
            settings.sounds["jumped"],
            folder.path().join("sounds/hop.wav")
        );
        assert_eq!(
            (settings.camera, settings.kill_plane),
            (Some(View::Orbit), Some(-8.0))
        );
        assert_eq!(
            *settings.kit.weapons,
            ["rifle", "sword"].map(Name::from),
            "{name}"
        );
        assert!(
            settings.kit.colours.contains(Hue::Blue) && settings.world_colour == Some(Hue::Red)
        );
        assert!(level.definitions.enemy_named("imp").is_some());
        assert!(!(level.warnings.iter()).any(|warning| warning.cause.contains("key")));
    }
}

#[test]
fn a_toml_level_may_hold_its_own_definitions() {
    let text = "[[enemy]]\ndefinition = 'imp'\n[definitions.enemies.imp]\nhealth = 5\n";
    assert!(load("toml", text).definitions.enemy_named("imp").is_some());
    assert_refused(
        "toml",
        &text.replace("health", "helth"),
        Some(4),
        "`health`?",
    );
}

#[test]
fn a_projects_palette_repaints_and_adds_colours() {
    let [wine, teal] = [Colour([90, 0, 20]), Colour([0, 128, 128])];
    let loader = Loader {
        palette: vec![("red".into(), wine), ("teal".into(), teal)],
        ..Loader::default()
    };
    let text = format!("{FLOOR}colour = 'teal'\n[[door]]\nat = [0, 0, 0]");
    let level = loader.from_bytes("a.toml", text.as_bytes()).unwrap();
    assert_eq!(level.visible().next().unwrap().2.colour, teal);
    assert_eq!(level.entities[0].figure().materials[0].colour, wine);
}

#[test]
fn mistakes_in_toml_are_named_with_their_line() {
    for (text, line, cause) in [
        ("[[dor]]", 1, "did you mean `door`?"),
        ("[door]", 1, "write `[[door]]`"),
        ("[[door]]\nspeed = 1", 1, "`at` must be given"),
        (
            "[[door]]\nat = [0, 0, 0]\nsped = 1",
            3,
            "did you mean `speed`?",
        ),
        ("[[door]]\nat = [0, 0, 0]\nspeed = 0", 3, "from 0.001"),
        (
            "[[door]]\nat = [0, 0, 0]\ncolours = ['rde']",
            3,
            "did you mean `red`?",
        ),
        (
            "[[door]]\nat = [0, 0, 0]\nmodel = '/a.glb'",
            1,
            "relative to this file",
        ),
        ("[[or]]\nsize = [1, 1, 1]", 2, "unknown key `size`"),
        (
            "[[or]]\nrepeat = [{ count = 1000 }, { count = 1000 }]",
            1,
            "100000 entities",
        ),
        (
            "[[enemy]]\ndefinition = 'grnut'",
            1,
            "did you mean `grunt`?",
        ),
        (
            "[[pickup]]\nat = [0, 0, 0]\nability = 'dsah'",
            1,
            "did you mean `dash`?",
        ),
        ("\nkit.weapons = 'riffle'", 2, "did you mean `rifle`?"),
        ("\nweapons = 'rifle'", 2, "did you mean `kit.weapons`?"),
        ("\ntuning = 'blad'", 2, "did you mean `blade`?"),
        (
            "\nsounds.jumped = 'https://example.invalid/a.wav'",
            2,
            "nothing is downloaded",
        ),
        (
            "\ndefinitions = 'absent.toml'",
            2,
            "absent.toml: cannot be read",
        ),
    ] {
        assert_refused("toml", text, Some(line), cause);
    }
}

#[test]
fn wrong_values_from_editors_are_refused_at_their_line_or_node() {
    for (key, value, cause) in [
        ("speed", "fast", "`speed` must be a number"),
        ("speed", "nan", "`speed` must be a number"),
        ("speed", "-3", "from 0.001"),
        ("slide", "1 2", "a list of 3"),
        ("toggle", "2", "true or false"),
        ("crush", "revrese", "did you mean `reverse`?"),
        ("colours", "red bleu", "did you mean `blue`?"),
    ] {
        let map = entity("door", &pairs(&format!("{key}={value}")));
        assert_refused("map", &map, Some(3), cause);
        let node = json!({"name": "Gate", "extras": {"class": "door", key: value}});
        for cause in [cause, "node 0 (`Gate`)"] {
            assert_refused("gltf", &blender(node.clone(), json!({})), None, cause);
        }
    }
}

#[test]
fn slips_in_editors_are_warned_of() {
    let node = |extras| blender(json!({"name": "Gate", "extras": extras}), json!({}));
    for (extension, text, cause) in [
        (
            "map",
            entity("info_player_strat", ""),
            "`info_player_start`?",
        ),
        ("map", entity("trigger_onec", ""), "`trigger_once`?"),
        ("map", entity("monster_amry", ""), "`monster_army`?"),
        ("map", entity("platfrom", ""), "`platform`?"),
        (
            "map",
            entity("func_door", &pairs("receives=a")),
            "use `targetname`",
        ),
        (
            "map",
            entity("door", &pairs("sped=3")),
            "`door`: unknown key `sped`; did you mean `speed`?",
        ),
        (
            "map",
            entity("worldspawn", &pairs("tunnig=blade")),
            "`tuning`?",
        ),
        (
            "gltf",
            node(json!({"class": "dor"})),
            "node `Gate`: unknown class `dor`; did you mean `door`?",
        ),
        (
            "gltf",
            node(json!({"class": "door", "sped": 3})),
            "`speed`?",
        ),
        ("gltf", node(json!({"sends": "a"})), "no `class`"),
    ] {
        let warnings = load(extension, &text).warnings;
        assert!(
            warnings.iter().any(|warning| warning.cause.contains(cause)),
            "{warnings:?}"
        );
    }
    let known = [
        "info_player_start2",
        "info_player_coop",
        "light_fluoro",
        "item_armor2",
    ];
    let text =
        entity("worldspawn", &cube("stone")) + &known.map(|class| entity(class, "")).concat();
    assert_eq!(load("map", &text).warnings, []);
}

#[test]
fn the_schema_has_every_class_and_no_reference_that_leads_nowhere() {
    let schema = Level::schema(&loader().registry);
    let form = Form::new(&schema);
    let crane = form
        .field("group")
        .unwrap()
        .item(0)
        .field("crane")
        .unwrap()
        .item(0);
    assert_eq!(
        crane.field("speed").unwrap().range(),
        [Some(0.0), Some(50.0)]
    );
    assert_eq!(crane.field("drive").unwrap().variants().len(), 2);
    let text = schema.as_value().to_string();
    for reference in text.split("\"$ref\":\"#").skip(1) {
        let (pointer, _) = reference.split_once('"').unwrap();
        assert!(
            pointer.starts_with("/$defs/") && schema.pointer(pointer).is_some(),
            "{pointer}"
        );
    }
}
