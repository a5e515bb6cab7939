use std::path::Path;

use crate::{Desk, Reply};

/// What the script must bring about, in this order.
const STORY: [&str; 10] = [
    "picked_up",
    "colour_changed",
    "grabbed",
    "released",
    "switched",
    "started",
    "grabbed",
    "unlocked",
    "door_opened",
    "finished",
];

fn run(level: &str, edit: impl Fn(String) -> String) -> Vec<serde_json::Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../traceur/levels/puzzle");
    let script = std::fs::read_to_string(folder.join("puzzle.jsonl")).unwrap();
    let desk = Desk::new().with("script.jsonl", edit(script));
    let level = if level.contains('.') {
        folder.join(level)
    } else {
        level.into()
    };
    let checked = Reply::of(desk.command("check --strict").arg(&level));
    assert!(
        checked.status == 0 && !checked.out.contains("note"),
        "{checked:?}"
    );
    Reply::of(
        desk.command("run --inputs script.jsonl --trace -")
            .arg(level),
    )
    .lines()
}

fn kinds(trace: &[serde_json::Value]) -> impl Iterator<Item = &serde_json::Value> {
    let events = trace
        .iter()
        .flat_map(|line| line["events"].as_array().unwrap());
    events.map(|event| &event["kind"])
}

#[test]
fn one_script_finishes_the_puzzle_in_every_format() {
    for level in ["puzzle", "puzzle.map", "puzzle.glb"] {
        let trace = run(level, |script| script);
        let mut events = kinds(&trace);
        for step in STORY {
            assert!(events.any(|kind| kind == step), "{level} lacks {step}");
        }
        assert!(kinds(&trace).all(|kind| kind != "died" && kind != "jumped"));
        crate::assert_near(&trace[trace.len() - 1]["position"][1], 6.25, 0.02);
    }
}

#[test]
fn the_puzzle_needs_every_press() {
    for (button, presses) in [("colour", 1), ("interact", 4)] {
        for press in 0..presses {
            let trace = run("puzzle", |mut script| {
                let (at, word) = script.match_indices(button).nth(press).unwrap();
                script.replace_range(at..at + word.len(), "reload");
                script
            });
            assert!(
                kinds(&trace).all(|kind| kind != "finished"),
                "{button} {press}"
            );
        }
    }
}
