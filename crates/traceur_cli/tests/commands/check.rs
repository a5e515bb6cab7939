use std::path::Path;

use serde_json::json;

use crate::{Desk, FLOOR, Reply};

const BRUSH: &str = r#"// A cube of 64 units.
{
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1
( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 ) a 0 0 0 1 1
( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 ) a 0 0 0 1 1
( 64 64 64 ) ( 64 64 65 ) ( 64 65 64 ) a 0 0 0 1 1
}
}"#;

#[test]
fn every_file_gets_a_line_even_after_a_bad_one() {
    let desk = Desk::new()
        .with("CUBE.MAP", BRUSH)
        .with("mine.toml", "slide = false")
        .with("run.jsonl", "{\"ticks\": 7}");
    let reply = desk.run("check floor.toml missing.obj CUBE.MAP mine.toml run.jsonl --json");
    let [floor, missing, cube, tuning, script] = &reply.lines()[..] else {
        panic!("{reply:?}");
    };
    assert_eq!(reply.status, 2);
    assert_eq!(
        floor["bounds"],
        json!([[-100.0, -1.0, -100.0], [100.0, 0.0, 100.0]])
    );
    assert_eq!(
        [&floor["triangles"], &floor["spawn"], &floor["warnings"]],
        [&json!(12), &json!([0.0, 0.0, 0.0]), &json!([])]
    );
    assert!(missing["error"].is_string() && reply.messages.contains("missing.obj"));
    assert_eq!([&cube["brushes"], &cube["patches"]], [1, 0]);
    assert_eq!(
        [&tuning["kind"], &script["ticks"]],
        [&json!("tuning"), &json!(7)]
    );
}

#[test]
fn standard_input_may_hold_any_kind_of_file() {
    let triangle = "# A ramp.\nv 0 0 0\nv 0 0 9\nv 9 1 0\nf 1 2 3";
    for (text, key, value) in [
        (FLOOR, "triangles", 12),
        (BRUSH, "brushes", 1),
        (triangle, "triangles", 1),
        ("{}\n{}", "ticks", 2),
    ] {
        assert_eq!(Desk::new().pipe(text, "check - --json").json()[key], value);
    }
}

#[test]
fn a_broken_toml_file_is_judged_as_the_kind_that_it_resembles() {
    for (text, message) in [
        ("[grond]", "did you mean `ground`?"),
        ("body.zzz = 1", "unknown key `zzz`"),
        ("extends = 'blad'", "did you mean `blade`?"),
        ("extend = 'blade'", "did you mean `extends`?"),
        ("", "the file is empty"),
        ("# Nothing yet.\nformat = 1", "the file is empty"),
        ("[enemys.imp]", "did you mean `enemies`?"),
        ("[enemies.imp]\nhelth = 3", "did you mean `health`?"),
        ("levels = ['a.map']\ntitel = 'A'", "did you mean `title`?"),
        ("[[dor]]\nat = [0, 0, 0]", "did you mean `door`?"),
        ("[[boxs]]", "did you mean `box`?"),
        ("[[box]]\nsise = [1, 1, 1]", "did you mean `size`?"),
    ] {
        let reply = Desk::new().with("odd.toml", text).run("check odd.toml");
        assert!(
            reply.status == 2 && reply.messages.contains(message),
            "{reply:?}"
        );
    }
}

#[test]
fn a_bad_start_is_only_a_warning() {
    let under_a_shelf = format!("{FLOOR}[[box]]\nat = [0, 1.2, 0]\nsize = [4, 1, 4]");
    let off_the_edge = FLOOR.replace("[0, 0, 0]", "[101, 5, 0]");
    let in_a_door = format!("{FLOOR}[[door]]\nat = [0, 0, 0]");
    for (level, warning) in [
        (
            in_a_door,
            ".toml:1: the start at [0.00, 0.00, 0.00] is inside",
        ),
        (
            format!("{FLOOR}[[hazard]]\nat = [0, 0, 0]"),
            "kills the player at once",
        ),
        (under_a_shelf, "inside a solid"),
        (off_the_edge, "over nothing"),
    ] {
        let report = Desk::new().pipe(&level, "check - --json").json();
        assert!(
            report["warnings"][0].as_str().unwrap().contains(warning),
            "{report}"
        );
    }
}

/// The warnings about a floor with these further lines, of which the first is line 1.
fn warnings(desk: Desk, lines: &str) -> Vec<String> {
    let desk = desk.with("a.toml", format!("{lines}\n{FLOOR}"));
    serde_json::from_value(desk.run("check a.toml --json").json()["warnings"].take()).unwrap()
}

#[test]
fn each_loose_end_is_named_with_its_line() {
    for (lines, expected) in [
        (
            "lever = [{ at = [5, 0, 0], sends = 'opne' }]\ndoor = [{ at = [9, 0, 0], receives = 'open' }]",
            &[
                [
                    "1",
                    "`opne`, a signal that nobody receives; did you mean `open`?",
                ],
                ["2", "`open`, a signal that nobody sends"],
            ][..],
        ),
        (
            "door = [{ at = [9, 0, 0], key = 'gold', repeat = [{ count = 9, step = [3, 0, 0] }] }]",
            &[["1", "the key `gold`, which does not exist"]],
        ),
        (
            "teleporter = [{ at = [9, 0, 0], to = 'hom' }]\nmarker = [{ at = [3, 0, 0], name = 'home' }]",
            &[["1", "did you mean `home`?"]],
        ),
        (
            // Each colour's pickup is only there in the other colour.
            "pickup = [{ at = [5, 0, 0], world_colour = 'red', colours = 'blue' },\n{ at = [9, 0, 0], world_colour = 'blue', colours = 'red' }]",
            &[
                ["1", "blue, a colour that cannot be obtained"],
                ["2", "red, a colour"],
            ],
        ),
        (
            "\nsounds.jumped = 'hop.ogg'\nprop = [{ at = [5, 0, 0], model = 'crate.glb' }]",
            &[
                ["2", "hop.ogg, does not exist"],
                ["3", "crate.glb: cannot be read"],
            ],
        ),
    ] {
        let found = warnings(Desk::new(), lines);
        assert_eq!(found.len(), expected.len(), "{found:?}");
        for [line, words] in expected {
            let is_it = |found: &String| {
                found.starts_with(&format!("a.toml:{line}: ")) && found.contains(words)
            };
            assert!(found.iter().any(is_it), "{line}, {words}: {found:?}");
        }
    }
}

#[test]
fn what_is_wired_by_any_means_raises_no_alarm() {
    let lines = "kit = { keys = 'gold', colours = 'red' }
        sounds.jumped = 'hop.ogg'
        definitions = 'alarm.toml'
        door = [{ at = [9, 0, 0], key = 'gold', colours = 'yellow' }, { at = [9, 0, 9], key = 'iron', receives = 'alarm' }]
        pickup = [{ at = [5, 0, 0], world_colour = 'blue', colours = 'red', key = 'iron', sends = ['go', 'paint'] }]
        paint = [{ world_colour = 'yellow', colours = 'blue', receives = 'paint' }]
        solid = [{ at = [0, 0, 9], removed_by = 'go' }]
        enemy = [{ at = [0, 0, -9], definition = 'watch' }]";
    let watch = "[[enemies.watch.states]]\nname = 'awake'\nenter = [{ pulse = 'alarm' }]";
    let desk = Desk::new().with("hop.ogg", "").with("alarm.toml", watch);
    assert_eq!(warnings(desk, lines), [""; 0]);

    let on_a_lift = FLOOR.replace("[0, 0, 0]", "[300, 1, 0]")
        + "[[platform]]\nat = [300, 0, 0]\npath = [[0, 4, 0]]";
    assert_eq!(Desk::new().pipe(&on_a_lift, "check - --strict").status, 0);
}

#[test]
fn a_place_is_good_if_it_will_be_once_something_has_moved() {
    let lever = "lever = [{ at = [5, 0, 0], sends = 'go' }]\n";
    let bridge = "at = [98, -1, 0], size = [4, 1, 4], receives = 'go'";
    for (thing, x, faults) in [
        (
            format!("door = [{{ {bridge}, slide = [9, 0, 0] }}]"),
            107,
            0,
        ),
        (
            format!("door = [{{ {bridge}, slide = [9, 0, 0] }}]"),
            120,
            1,
        ),
        (
            format!("platform = [{{ {bridge}, path = [[9, 0, 0]] }}]"),
            107,
            0,
        ),
        (
            "door = [{ at = [9, 0, 0], receives = 'go' }]".to_owned(),
            9,
            0,
        ),
        (
            "door = [{ at = [9, 0, 0], receives = 'go', slide = [0, 0.1, 0] }]".to_owned(),
            9,
            1,
        ),
        (
            "solid = [{ at = [9, 0, 0], size = [3, 3, 3], removed_by = 'go' }]".to_owned(),
            9,
            0,
        ),
    ] {
        let lines = format!("{lever}{thing}\ncheckpoint = [{{ at = [{x}, 0, 0] }}]");
        assert_eq!(warnings(Desk::new(), &lines).len(), faults, "{lines}");
    }
    let flier = "definitions.enemies.bat.movement = 'hover_chase'\nenemy = [{ at = [150, 0, 0], definition = 'bat' }]";
    assert_eq!(warnings(Desk::new(), flier), [""; 0]);
}

#[test]
fn an_enemy_cannot_wait_for_a_signal_that_nobody_sends() {
    // A state that has the signal's name does not send it.
    let enemies = "[[enemies.guard.states]]\nname = 'alarm'
        transitions = [{ to = 'alarm', when = [{ signal_held = 'alarm' }] }]
        [[enemies.chief.states]]\nname = 'awake'\nenter = [{ summon = { enemy = 'guard' } }]";
    for kind in ["guard", "chief"] {
        let lines = format!(
            "definitions = 'b.toml'\nenemy = [{{ at = [9, 0, 0], definition = '{kind}' }}]"
        );
        let found = |lines: &str| warnings(Desk::new().with("b.toml", enemies), lines);
        assert_eq!(
            found(&lines),
            [
                "a.toml:2: this `enemy` brings a `guard` that waits for `alarm`, a signal that nobody sends"
            ]
        );
        let wired = lines + "\nlever = [{ at = [5, 0, 0], sends = 'alarm' }]";
        assert_eq!(found(&wired), [""; 0]);
    }
}

#[test]
fn a_misspelt_sound_is_put_right_and_a_games_own_is_let_be() {
    let lines =
        "sounds.jumpd = 'a.ogg'\nsounds.'fired.rilfe' = 'b.ogg'\nsounds.xylophone = 'b.ogg'";
    let found = warnings(Desk::new().with("a.ogg", "").with("b.ogg", ""), lines);
    let expected = [
        "a.toml:2: unknown weapon `rilfe`; did you mean `rifle`?",
        "a.toml:1: unknown sound `jumpd`; did you mean `jumped`?",
    ];
    assert_eq!(found, expected);
}

#[test]
fn names_stay_text_in_reports_and_plots() {
    let level =
        format!("name = \"<b>&\\\"\\u001b\"\nor = [{{ sends = \"a\\nb\\u001b\" }}]\n{FLOOR}");
    let desk = Desk::new().with("a.toml", level);
    assert_eq!(
        desk.run("check a.toml --json").json()["name"],
        "<b>&\"\u{1b}"
    );
    assert!(desk.run("check a.toml").out.contains(r"sends `a\nb\u{1b}`"));
    let plot = desk.pipe("{}", "run a.toml --inputs - --plot -").out;
    assert!(plot.contains(">&lt;b&gt;&amp;\"  from above"), "{plot}");
}

#[test]
fn unknown_definitions_are_refused_with_their_line() {
    for (line, advice) in [
        (
            "enemy = [{ at = [5, 0, 0], definition = 'grnt' }]",
            "`grunt`",
        ),
        ("pickup = [{ at = [5, 0, 0], weapon = 'rifel' }]", "`rifle`"),
        ("kit.weapons = 'swrod'", "`sword`"),
    ] {
        let desk = Desk::new().with("a.toml", format!("\n{line}\n{FLOOR}"));
        let reply = desk.run("check a.toml");
        assert!(
            reply.messages.contains("a.toml:2:") && reply.messages.contains(advice),
            "{reply:?}"
        );
    }
}

#[test]
fn a_map_names_its_line_and_a_model_its_node() {
    let map = format!(
        "{BRUSH}\n{{\n\"classname\" \"lever\"\n\"origin\" \"9 9 64\"\n\"sends\" \"go\"\n}}"
    );
    let gltf = |extras| {
        json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
            "nodes": [{"mesh": 0}, {"name": "Gate", "translation": [50, 0, 0], "extras": extras}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [9, 0, 9]}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": "floor.bin", "byteLength": 36}],
        })
        .to_string()
    };
    let corners = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 9.0, 9.0, 0.0, 0.0];
    let desk = Desk::new()
        .with("a.map", map)
        .with("floor.bin", corners.map(f32::to_le_bytes).concat())
        .with("wired.gltf", gltf(json!({"class": "door", "key": "gold"})))
        .with("bare.gltf", gltf(json!({})));
    for (file, status, words, hinted) in [
        (
            "a.map",
            1,
            "warning: a.map:13: this `lever` sends `go`",
            false,
        ),
        (
            "wired.gltf",
            1,
            "warning: wired.gltf: node `Gate`: this `door`",
            false,
        ),
        ("bare.gltf", 0, "note: the start is a guess", true),
    ] {
        let reply = desk.run(&format!("check {file} --strict"));
        assert!(
            reply.status == status && reply.out.contains(words),
            "{reply:?}"
        );
        assert_eq!(
            reply.out.contains("Blender leaves out custom properties"),
            hinted
        );
    }
}

#[test]
fn a_project_is_checked_file_by_file() {
    let project = "levels = ['a.toml', 'lost.map', 'b.toml']\ndefinitions = ['x.toml', 'y.toml']\nsounds.died = 'ow.mp3'";
    let desk = Desk::new()
        .with("game/traceur.toml", project)
        .with("game/x.toml", "values.tough = 500")
        .with("game/y.toml", "enemies.ogre.health = 'tough'")
        .with(
            "game/a.toml",
            format!("enemy = [{{ at = [9, 0, 0], definition = 'ogre' }}]\n{FLOOR}"),
        )
        .with(
            "game/b.toml",
            format!("finish = [{{ at = [9, 0, 0], next = 'c' }}]\n{FLOOR}"),
        );
    let reply = desk.run("check game --json");
    let kinds = Vec::from_iter(
        reply
            .lines()
            .into_iter()
            .map(|mut line| line["kind"].take()),
    );
    assert_eq!(
        kinds,
        [
            "project",
            "definitions",
            "definitions",
            "level",
            "unusable",
            "level"
        ]
    );
    assert_eq!(reply.status, 2);
    for words in [
        "traceur.toml:3: the sound for `died`",
        "no `finish`",
        "b.toml:1: there is no level `c`",
    ] {
        assert!(reply.out.contains(words), "{words}: {reply:?}");
    }
    // Alone, each file still has the rest of its project.
    assert_eq!(desk.run("check game/y.toml game/a.toml").status, 0);
}

#[test]
fn built_in_and_real_levels_have_no_loose_ends() {
    assert_eq!(
        Desk::new().run("check playground puzzle --strict").status,
        0
    );
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/levels");
    let folders = folder.read_dir().into_iter().flatten();
    let files = folders.flat_map(|each| each.unwrap().path().read_dir().into_iter().flatten());
    let files = files.map(|file| file.unwrap().path());
    for map in files.filter(|file| file.extension().is_some_and(|kind| kind == "map")) {
        let report = Reply::of(Desk::new().command("check").arg(&map));
        assert!(
            report.status == 0 && !report.out.contains(": this `"),
            "{}",
            report.out
        );
    }
}

#[test]
fn a_quake_map_has_its_loose_ends_found_too() {
    let (_, brush) = BRUSH.split_once("worldspawn\"").unwrap();
    let entity = |class, keys: &str| format!("\n{{\n\"classname\" \"{class}\" {keys}{brush}");
    for (entity, words) in [
        (
            entity("trigger_once", r#""target" "gate""#),
            "`gate`, a signal that nobody receives",
        ),
        (
            entity("func_door", r#""spawnflags" "8""#),
            "which does not exist",
        ),
        (entity("trigger_teleport", r#""target" "away""#), "`away`"),
    ] {
        let desk = Desk::new().with("a.map", BRUSH.to_owned() + &entity);
        let report = desk.run("check a.map").out;
        assert!(
            report.contains("a.map:13: this") && report.contains(words),
            "{report}"
        );
    }
}

#[test]
fn settings_that_cannot_work_are_named() {
    let floor = "tuning = 'puzzle'\nstart = { at = [0, 0, 0] }\nbox = [{ at = [0, -3, 0], size = [20, 3, 20] }]\n";
    for (line, cause) in [
        ("platform = [{ at = [5, 0, 0] }]", "a path of no length"),
        (
            "platform = [{ at = [5, 0, 0], path = [[0, 1, 0]], stops = [2] }]",
            "names waypoint 2",
        ),
        (
            "rotator = [{ at = [5, 0, 0], axis = [0, 0, 0] }]",
            "no direction",
        ),
        (
            "marker = [{ name = 'a' }, { name = 'a' }]",
            "not the first called `a`",
        ),
        ("checkpoint = [{ at = [50, 0, 0] }]", "over nothing"),
        ("prop = [{ at = [50, 0, 0] }]", "over nothing"),
        (
            "enemy = [{ at = [50, 0, 0] }]",
            "an enemy at [50.00, 0.00, 0.00], which is over nothing",
        ),
        (
            "marker = [{ name = 'a', repeat = [{ count = 2 }] }]",
            "not the first called `a`",
        ),
        ("teleporter = [{ at = [5, 0, 0] }]", "has no `to`"),
        (
            "teleporter = [{ at = [5, -2.5, 0], name = 'a', to = 'a' }]",
            "inside a solid",
        ),
        (
            "pickup = [{ at = [5, 0, 0], ability = 'dash' }]",
            "tuning lacks",
        ),
        (
            "pickup = [{ at = [5, 0, 0], ability = 'air_jump' }]",
            "tuning lacks",
        ),
    ] {
        let desk = Desk::new().with("odd.toml", format!("{floor}{line}"));
        let warnings = desk.run("check odd.toml --json").json()["warnings"].to_string();
        assert!(
            warnings.contains(cause) && warnings.contains("odd.toml:4:"),
            "{line}: {warnings}"
        );
    }
}
