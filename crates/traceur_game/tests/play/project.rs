//! A project from its first level to its second, and the runs that this leaves behind.

use std::{fs, path::Path};

use serde_json::Value;
use traceur::replay::Replay;

use crate::screen::{Screen, picture, pixel};

const PROJECT: &str = "
levels = ['first.toml', 'second.toml']
palette = { paper = '#ffffff' }";

/// A walk of 8 m to the finish.
const FIRST: &str = "
tuning = 'puzzle'
start = { at = [0, 0, 0] }
box = [{ at = [0, -1, 0], size = [60, 1, 60] }]
finish = [{ at = [0, 0, -9.5], size = [40, 3, 3] }]";

const SECOND: &str = "
tuning = 'platformer'
kit = { colours = 'red' }
start = { at = [100, 0, 0] }
box = [{ at = [100, -1, 0], size = [60, 1, 60] }]";

/// Plays, and returns the trace and what the game said.
fn play(screen: &Screen, folder: &Path, arguments: &str) -> (Vec<Value>, String) {
    let mut game = screen.game();
    let game = game.current_dir(folder).args(arguments.split(' '));
    let output = game.args(["--trace", "-"]).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    let trace = String::from_utf8(output.stdout).unwrap();
    let lines = trace
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    (lines.collect(), said)
}

#[test]
fn a_project_moves_on_and_its_run_is_watched_and_then_raced_in_an_edited_level() {
    let (screen, folder) = (Screen::start(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    for (name, text) in [
        ("traceur.toml", PROJECT),
        ("first.toml", FIRST),
        ("second.toml", SECOND),
        ("walk.jsonl", r#"{"ticks": 260, "forward": 1}"#),
        ("wait.jsonl", "{}"),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }

    let arguments = ". --inputs walk.jsonl --record run.replay --screenshot end.png --at-tick 260";
    let (played, _) = play(&screen, folder, arguments);
    let last = played.last().unwrap();
    assert_eq!(last["position"][0], 100.0);
    // The second level walks at its own tuning's speed, under a white void that its red tints.
    assert!(
        (last["velocity"][2].as_f64().unwrap() + 5.0).abs() < 0.01,
        "{last}"
    );
    let [red, green, blue, _] = pixel(&picture(&folder.join("end.png")), 60, 10);
    assert!(
        red > 248 && green < 238 && blue < 238,
        "{red} {green} {blue}"
    );
    let run = Replay::load(&folder.join("run.replay")).unwrap();
    assert!(run.finish_time().is_some() && folder.join("run-2.replay").exists());

    let (watched, said) = play(&screen, folder, "run.replay --no-antialiasing");
    assert_eq!(said, "");
    assert_eq!(watched, played[..run.ticks() as usize]);

    let edited = FIRST
        .replace("'puzzle'", "'momentum'")
        .replace("-9.5", "-20");
    fs::write(folder.join("first.toml"), edited).unwrap();
    play(
        &screen,
        folder,
        ". --inputs wait.jsonl --screenshot race.png --at-tick 55",
    );
    // The ghost is some 5 m ahead, with its chest just below the middle of the picture.
    let race = picture(&folder.join("race.png"));
    let is_blue = |[red, _, blue, _]: [u8; 4]| blue > red.saturating_add(15);
    assert!(is_blue(pixel(&race, 160, 106)) && !is_blue(pixel(&race, 200, 106)));
}
