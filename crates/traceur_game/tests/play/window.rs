use std::{fs, path::Path};

use bevy::prelude::*;
use serde_json::Value;

use crate::screen::{Screen, Watched, picture, pixel};

/// Writes a level that is one square floor about the origin.
fn floor(folder: &Path, half_width: i32) {
    let corners = [(-1, -1), (-1, 1), (1, 1), (1, -1)];
    let corners = corners.map(|(x, z)| format!("v {} 0 {}\n", x * half_width, z * half_width));
    fs::write(folder.join("floor.obj"), corners.concat() + "f 1 2 3 4\n").unwrap();
}

fn number(tick: &Value, pointer: &str) -> f64 {
    tick.pointer(pointer).and_then(Value::as_f64).unwrap()
}

#[test]
fn real_keys_and_a_real_mouse_move_the_player() {
    let (screen, folder) = (Screen::start(), tempfile::tempdir().unwrap());
    floor(folder.path(), 2000);
    let game = Watched::start(screen.game().current_dir(&folder).args([
        "floor.obj",
        "--spawn",
        "0,0.1,0",
    ]));
    let start = game.until("the player stand", |tick| tick["mode"] == "grounded");
    assert_eq!(number(&start, "/position/2"), 0.0);

    screen.xdotool("search --sync --onlyvisible --name Traceur windowfocus --sync keydown w");
    game.until("W walk forward", |tick| number(tick, "/position/2") < -3.0);
    screen.xdotool("key space");
    game.until("Space jump", |tick| number(tick, "/position/1") > 0.3);
    screen.xdotool("keyup w");
    game.until("the player stop", |tick| {
        tick["mode"] == "grounded" && number(tick, "/velocity/2") == 0.0
    });
    screen.xdotool("mousemove_relative 100 0");
    game.until("the mouse turn right", |tick| number(tick, "/yaw") < 0.0);
    screen.xdotool("key space");
    let turned = game.until("a second jump", |tick| number(tick, "/velocity/1") > 0.0);
    assert!(
        (number(&turned, "/yaw") + 10.0).abs() < 0.01,
        "100 counts gave {turned}"
    );
    screen.xdotool("key BackSpace");
    game.until("Backspace restart", |tick| {
        number(tick, "/position/2") == 0.0 && number(tick, "/yaw") == 0.0
    });
}

#[test]
fn a_script_walks_off_the_edge_respawns_and_is_pictured() {
    let (screen, folder) = (Screen::start(), tempfile::tempdir().unwrap());
    floor(folder.path(), 3);
    let script = "{\"ticks\": 60, \"forward\": 1}\n{\"ticks\": 240, \"pitch\": -30}\n";
    fs::write(folder.path().join("run.jsonl"), script).unwrap();
    let arguments = "floor.obj --spawn 0,0.1,0 --inputs run.jsonl --trace trace.jsonl --screenshot shot.png --at-tick 300";
    let status = screen
        .game()
        .current_dir(&folder)
        .args(arguments.split(' '))
        .status();
    assert!(status.unwrap().success());

    let trace = fs::read_to_string(folder.path().join("trace.jsonl")).unwrap();
    let ticks = trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    let heights: Vec<_> = ticks.map(|tick| number(&tick, "/position/1")).collect();
    assert_eq!(heights.len(), 300);
    assert!(heights.iter().any(|&height| height < -20.0) && heights[299].abs() < 0.1);

    let picture = picture(&folder.path().join("shot.png"));
    let is_void = |y| pixel(&picture, 240, y) == bevy_traceur::PAPER.to_srgba().to_u8_array();
    // The floor's far edge, 3 m off and 1.6 m down, is just above the middle of the picture.
    assert!(is_void(70) && !is_void(100));
}
