use serde_json::{Value, json};

use crate::{Desk, FLOOR, assert_near};

/// A game unit of the classic presets, in metres.
const UNIT: f64 = 1.0 / 32.0;

fn measure(options: &str) -> Value {
    Desk::new().run(&format!("measure --json {options}")).json()
}

fn combination(report: &Value, moves: Value) -> &Value {
    let mut combinations = report["combinations"].as_array().unwrap().iter();
    combinations.find(|found| found["moves"] == moves).unwrap()
}

#[test]
fn jumps_match_their_parabolas_in_every_preset() {
    let classic = |speed: f64| {
        (
            speed * speed / 1600.0 * UNIT,
            [800.0 * UNIT; 2],
            320.0 * UNIT,
        )
    };
    for (preset, (height, gravities, speed)) in [
        ("momentum", (1.5, [22.0; 2], 10.0)),
        ("blade", (400.0 / 72.0, [36.0, 90.0], 30.0)),
        ("platformer", (5.0, [15.0, 25.0], 10.0)),
        ("puzzle", (1.3, [20.0; 2], 6.0)),
        ("quake", classic(270.0)),
        ("quake3", classic(270.0)),
        ("source", classic(268.33)),
    ] {
        let report = measure(&format!("--tuning {preset}"));
        let seconds: f64 = gravities
            .map(|gravity| (2.0 * height / gravity).sqrt())
            .iter()
            .sum();
        assert_near(&report["jump_height"], height, 0.01);
        assert_near(&report["jump_time"], seconds, 0.002);
        assert_near(&report["jump_distance"], speed * seconds, 0.05);
        assert!(report["max_gap"].as_f64() > report["jump_distance"].as_f64());
        assert!(report["max_ledge"].as_f64() >= report["jump_height"].as_f64());
    }
}

#[test]
fn stopping_matches_the_classic_arithmetic() {
    let report = measure("--tuning quake --rate 72");
    assert_near(&report["top_speeds"]["walk"], 320.0 * UNIT, 1e-3);
    assert_near(&report["stopping_distance"], 63.75 * UNIT, 0.01);
    assert_near(&report["stopping_time"], 39.0 / 72.0, 1e-4);
}

#[test]
fn each_air_move_adds_what_its_formula_says() {
    let report = measure("--tuning platformer --rate 120");
    let [jump, air_jump, glide] = [
        json!(["jump"]),
        json!(["jump", "air_jump"]),
        json!(["jump", "glide"]),
    ]
    .map(|moves| combination(&report, moves));
    let [gap, ledge] = ["gap", "ledge"].map(|key| jump[key].as_f64().unwrap());
    // Five metres up at 15 m/s² and down at 25 take 0.816 and 0.632 s, all at 10 m/s.
    assert_near(&air_jump["gap"], gap + 14.49, 0.2);
    assert_near(&air_jump["ledge"], ledge + 5.0, 0.05);
    // Gliding down takes 5 / 1.75 s; the round foot then catches the edge from a little further off.
    assert_near(&glide["gap"], gap + 10.0 * (5.0 / 1.75 - 0.632), 2.5);
    assert_near(&report["top_speeds"]["dash"], 30.0, 1e-3);
    // A wall jump rises 6 m, and a wall-run at 11 m/s takes 6 s to sink that far.
    let along_a_wall = combination(&report, json!(["jump", "wall_run", "wall_jump"]));
    assert!(along_a_wall["gap"].as_f64().unwrap() > 66.0);
}

#[test]
fn no_jump_clears_more_than_the_widest_gap_and_one_clears_nearly_that() {
    let widest = measure("--tuning puzzle")["max_gap"].as_f64().unwrap();
    let is_cleared = |gap: f64| {
        let level = format!(
            "{FLOOR}[[box]]\nat = [0, -1, {}]\nsize = [200, 1, 200]",
            -200.0 - gap
        );
        let desk = Desk::new().with("gap.toml", level);
        (50..80).any(|ticks| {
            let script = format!(
                "{}\n{}",
                json!({"ticks": ticks, "forward": 1}),
                json!({"ticks": 120, "forward": 1, "hold": ["jump"]})
            );
            let end = desk
                .pipe(
                    &script,
                    "run gap.toml --tuning puzzle --spawn 0,0,-94.6 --inputs - --trace -",
                )
                .json();
            end["position"][1].as_f64().unwrap() > -0.1
        })
    };
    // One tick of running, 0.1 m, separates a lucky take-off from an unlucky one.
    assert!(is_cleared(widest - 0.15) && !is_cleared(widest + 0.15));
}

#[test]
fn the_table_and_the_plot_name_each_combination() {
    let desk = Desk::new();
    let reply = desk.run("measure --tuning platformer --plot arcs.svg");
    for text in [reply.out, desk.read("arcs.svg")] {
        assert!(text.contains("jump + air jump + dash + glide"), "{text}");
    }
}

#[test]
fn a_move_that_does_not_help_costs_nothing() {
    // This preset's slide boosts to less than its sprint, so sliding can only lose speed.
    let report = measure("--tuning blade");
    let [plain, slid] =
        [json!(["jump"]), json!(["jump", "slide"])].map(|moves| combination(&report, moves));
    assert_eq!(plain["gap"], slid["gap"]);
}

#[test]
fn what_never_ends_is_null() {
    let report = measure(
        "--tuning quake --rate 20 --set jump.air_jumps=99 --set ground.style.accelerate.friction=0",
    );
    assert!(
        ["max_gap", "max_ledge", "stopping_distance"]
            .iter()
            .all(|key| report[key].is_null())
    );
    assert!(combination(&report, json!(["jump"]))["gap"].is_number());
}
