use serde_json::json;

use crate::{Desk, FLOOR, assert_near};

#[test]
fn a_trace_follows_the_script_from_the_spawn() {
    let script =
        "{\"ticks\": 30}\n{\"ticks\": 60, \"forward\": 1, \"yaw\": 90}\n{\"hold\": [\"jump\"]}";
    let line = "run floor.toml --inputs - --trace - --spawn -3,0,-4 --tuning platformer --rate 120 --no-enemies";
    let trace = Desk::new().pipe(script, line).lines();
    assert!(
        trace
            .iter()
            .map(|line| line["tick"].as_u64().unwrap())
            .eq(1..=91)
    );
    // Half a second at the preset's 5 m/s, with yaw 90 facing −X.
    let walked = &trace[89];
    assert_near(&walked["position"][0], -5.5, 1e-3);
    assert_near(&walked["position"][2], -4.0, 1e-3);
    assert_near(&walked["velocity"][0], -5.0, 1e-3);
    assert_eq!(
        [&walked["yaw"], &walked["mode"]],
        [&json!(90.0), &json!("grounded")]
    );
    let jumped = &trace[90];
    assert_eq!(
        [&jumped["yaw"], &jumped["mode"]],
        [&json!(90.0), &json!("airborne")]
    );
    assert!(
        jumped["events"]
            .as_array()
            .unwrap()
            .contains(&json!({"kind": "jumped"}))
    );
}

#[test]
fn a_tuning_file_and_an_override_both_apply() {
    let step = format!("{FLOOR}[[box]]\nat = [0, 0, -22]\nsize = [9, 0.4, 40]");
    let desk = Desk::new()
        .with("step.toml", step)
        .with("low.toml", "body.step_height = 0.3");
    for (options, height) in [
        ("", 0.4),
        ("--tuning low.toml", 0.0),
        ("--tuning low.toml --set body.step_height=0.5", 0.4),
    ] {
        let reply = desk.pipe(
            r#"{"ticks": 90, "forward": 1}"#,
            &format!("run step.toml --inputs - --trace - {options}"),
        );
        assert_near(&reply.json()["position"][1], height, 0.02);
    }
}

#[test]
fn the_demo_outruns_a_sprint_and_slides() {
    let desk = Desk::new();
    let reply = desk.run("run playground --trace - --plot demo.svg");
    let trace = reply.lines();
    let speed =
        |line: &serde_json::Value| [0, 2].map(|axis| line["velocity"][axis].as_f64().unwrap());
    assert!(trace.iter().map(speed).any(|[x, z]| x.hypot(z) > 13.0));
    assert!(trace.iter().any(|line| line["mode"] == "sliding"));
    assert!(reply.messages.contains("top speed") && reply.messages.contains("demo.svg"));
    assert!(desk.read("demo.svg").contains("Horizontal speed"));
}

#[test]
fn a_level_name_stays_text_in_a_plot() {
    let level = format!("name = \"<b>&\\u0001\"\n{FLOOR}");
    let plot = Desk::new()
        .with("one.jsonl", "{}")
        .pipe(&level, "run - --inputs one.jsonl --plot -")
        .out;
    assert!(plot.starts_with("<svg") && plot.contains("&lt;b&gt;&amp;  from above"));
    assert!(!plot.contains("NaN") && !plot.contains("inf"));
}

#[test]
fn the_summary_tells_of_deaths_and_the_finish() {
    let level = |class| {
        format!("tuning = 'platformer'\n{FLOOR}[[{class}]]\nat = [0, 0, -6.35]\nsize = [9, 3, 2]")
    };
    let desk = Desk::new()
        .with("walk.jsonl", r#"{"ticks": 70, "forward": 1}"#)
        .with("won.toml", level("finish"))
        .with("lost.toml", level("hazard"));
    // The capsule's front is 4.95 m from the volume, and the level's tuning walks at 5 m/s.
    let won = desk
        .run("run won.toml --inputs walk.jsonl --record won.replay")
        .out;
    assert!(
        won.contains("finished   after 60 ticks, 1.00 s\n  deaths     0"),
        "{won}"
    );
    let lost = desk.run("run lost.toml --inputs walk.jsonl").out;
    assert!(lost.contains("finished   no\n  deaths     1"), "{lost}");

    let replay = desk.run("check won.replay --json").json();
    assert_eq!(
        [&replay["ticks"], &replay["warnings"]],
        [&json!(70), &json!([])]
    );
    assert_near(&replay["finish_time"], 1.0, 1e-6);
}

#[test]
fn a_trace_shows_enemies_their_shots_and_the_harm_done() {
    let turret = "[[enemy]]\nat = [0, 0, -4]\ndefinition = 'gun'\n\
        [definitions.enemies.gun]\nmovement = 'stationary'\nabilities = ['shoot']";
    let desk = Desk::new().with("a.toml", format!("{FLOOR}{turret}"));
    let trace = |options| {
        let line = format!("run a.toml --inputs - --trace - {options}");
        desk.pipe(r#"{"ticks": 180}"#, &line).lines()
    };
    let (fight, peace) = (trace(""), trace("--no-enemies"));
    assert_near(&fight[179]["enemies"][0]["position"][2], -4.0, 1e-3);
    assert!(fight[179]["enemies"][0]["state"].is_string());
    let gun = &fight[179]["enemies"][0];
    assert_eq!(
        [&gun["definition"], &gun["health"]],
        [&json!("gun"), &json!(50.0)]
    );
    assert!(fight.iter().any(|line| line["projectiles"] != 0));
    assert!(fight[179]["health"].as_f64() < peace[179]["health"].as_f64());
    assert_eq!(peace[179]["enemies"], json!([]));
}

#[test]
fn an_enemy_that_takes_the_place_of_a_dead_one_has_an_id_of_its_own() {
    let level = "start.at = [0, 0, 0]\nkill_plane = -1\nbox = [{ at = [0, -1, 0], size = [2, 1, 2] }]\n\
        not = [{ sends = 'begin' }]\n\
        enemy = [{ at = [9, 0, 0], receives = ['begin', 'died'], sends = 'died' }]";
    let desk = Desk::new().with("pit.toml", level);
    let reply = desk.pipe(r#"{"ticks": 120}"#, "run pit.toml --inputs - --trace -");
    let mut ids = Vec::from_iter(
        reply
            .lines()
            .iter()
            .filter_map(|line| line["enemies"][0]["id"].as_u64()),
    );
    ids.dedup();
    assert_eq!(ids[..3], [1, 1_000_001, 2_000_001]);
}

#[test]
fn files_as_people_save_them_give_the_same_trace() {
    let files = [
        (
            "traceur.toml",
            "levels = ['niveau un é.TOML']\ntuning = 'réglage vif.TOML'\ndefinitions = ['bêtes.Toml']\n",
        ),
        (
            "niveau un é.TOML",
            &format!("{FLOOR}[[enemy]]\nat = [0, 0, -9]\ndefinition = 'bête noire'\n"),
        ),
        (
            "réglage vif.TOML",
            "# Vif.\nextends = 'platformer'\n[ground]\nspeed = 6\n",
        ),
        (
            "bêtes.Toml",
            "[enemies.'bête noire']\nmovement = 'stationary'\nhealth = 7\n",
        ),
        (
            "pas.JSONL",
            "{\"ticks\": 20, \"forward\": 1}\n{\"hold\": [\"jump\"]}\n",
        ),
    ];
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Save; _] = [
        &|text| text.into(),
        &|text| format!("\u{feff}{}", text.trim_end()).into(),
        &|text| wide(&format!("\u{feff}{}", text.replace('\n', "\r\n"))),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.replace('\n', " \n\n\t").replace(" = ", "\t=\t").into(),
        &|text| text.replace("6\n", "6.0\n").replace("20,", "20.0,").into(),
    ];
    let traces = ways.map(|save| {
        let with = |desk: Desk, &(name, text): &(&str, &str)| desk.with(name, save(text));
        let desk = files.iter().fold(Desk::new(), with);
        let reply = desk.run("run . --inputs pas.JSONL --trace - --record Été.REPLAY");
        assert_eq!(desk.run("replay Été.REPLAY --trace -").out, reply.out);
        assert_eq!(desk.run("check Été.REPLAY pas.JSONL bêtes.Toml").status, 0);
        reply.lines()
    });
    assert_near(&traces[0][19]["position"][2], -2.0, 1e-3);
    assert_eq!(traces[0][19]["enemies"][0]["definition"], "bête noire");
    assert!(traces.iter().all(|trace| *trace == traces[0]));
}

#[test]
fn outputs_that_cannot_all_be_written_are_refused_before_any_is() {
    let desk = Desk::new()
        .with("old.jsonl", "old")
        .with("long.jsonl", r#"{"ticks": 2000001}"#);
    for (options, message) in [
        ("--record no/a.replay", "its folder does not exist"),
        ("--record a --plot ./a", "both --record and --plot"),
        ("--record a --inputs long.jsonl", "limit of 2000000"),
    ] {
        let reply = desk.run(&format!("run floor.toml --trace old.jsonl {options}"));
        assert!(reply.messages.contains(message), "{reply:?}");
        assert_eq!((reply.status, &*desk.read("old.jsonl")), (2, "old"));
    }
}

#[test]
fn the_manuals_script_plays_and_its_trace_has_the_keys_of_a_real_one() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/commands.md");
    let page = std::fs::read_to_string(page).unwrap();
    let samples = page
        .split("```")
        .filter_map(|part| part.strip_prefix("json"));
    let [script, line] = Vec::from_iter(samples)[..] else {
        panic!("the page should have two samples");
    };
    let desk = Desk::new().with("a.toml", format!("{FLOOR}[[enemy]]\nat = [0, 0, -9]"));
    let real = desk.pipe(script, "run a.toml --inputs - --trace -").json();
    assert_eq!(real["tick"], 61);
    let shown: serde_json::Value = serde_json::from_str(line).unwrap();
    for part in ["", "/enemies/0"] {
        let [shown, real] = [&shown, &real].map(|line| line.pointer(part).unwrap().as_object());
        assert!(shown.unwrap().keys().eq(real.unwrap().keys()));
    }
}
