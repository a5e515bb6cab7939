//! The game from its title, with real keys and a real mouse.
//!
//! Nothing here depends on how fast the game runs: it takes presses in order however many a frame
//! holds, and each step that needs ticks waits for the trace to show them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Stdio,
};

use serde_json::Value;

use crate::{
    PROGRAM,
    screen::{Screen, Watched, insist},
};

const PROJECT: &str = "title = 'Traceur trial'\nlevels = ['first.toml', 'second.toml']";

/// A walk of 3 m to the finish.
const FIRST: &str = "
medals = { gold = 600 }
start = { at = [0, 0, 0] }
box = [{ at = [0, -1, 0], size = [400, 1, 400] }]
finish = [{ at = [0, 0, -5], size = [40, 3, 3] }]";

const SECOND: &str = "
start = { at = [100, 0, 0] }
box = [{ at = [100, -1, 0], size = [60, 1, 60] }]";

/// Packs a project beside the program, and gives the program.
fn pack(folder: &Path) -> PathBuf {
    let (program, project) = (folder.join("trial"), folder.join("project"));
    (fs::hard_link(PROGRAM, &program).or_else(|_| fs::copy(PROGRAM, &program).map(drop))).unwrap();
    fs::create_dir(&project).unwrap();
    for (name, text) in [("traceur", PROJECT), ("first", FIRST), ("second", SECOND)] {
        fs::write(project.join(name).with_extension("toml"), text).unwrap();
    }
    program
}

fn open(screen: &Screen, program: impl AsRef<Path>) -> Watched {
    let mut game = screen.program(program);
    let game = Watched::start(game.arg("--no-antialiasing").stderr(Stdio::piped()));
    screen.xdotool("search --sync --onlyvisible --name Traceur windowfocus --sync");
    game
}

fn keys(screen: &Screen, keys: &str) {
    screen.xdotool(&format!("key --delay 0 {keys}"));
}

fn stands_in_second(tick: &Value) -> bool {
    tick["position"][0] == 100.0 && tick["mode"] == "grounded"
}

fn rises(tick: &Value) -> bool {
    tick["velocity"][1].as_f64() > Some(1.0)
}

#[test]
fn progress_and_a_binding_outlast_the_game() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (screen, program) = (Screen::start(), pack(folder.path()));

    let game = open(&screen, &program);
    keys(&screen, "Return");
    let first = game.until("Play begin a level", |_| true);
    assert!(first["tick"] == 1 && first["position"][0] == 0.0, "{first}");
    screen.xdotool("keydown w");
    let finish = game.until("the finish", |tick| {
        tick["events"].to_string().contains("finished")
    });
    screen.xdotool("keyup w");
    let results = finish["tick"].as_u64().unwrap() + 60;
    game.until("the results", |tick| tick["tick"] == results);
    keys(&screen, "Return");
    game.until("the next level", stands_in_second);

    // Pause, Settings, Controls, and Jump, which is the ninth.
    keys(&screen, "Escape Down Down Down Return Up Up Return");
    keys(&screen, "Down Down Down Down Down Down Down Down Return j");
    keys(&screen, "Escape Escape Escape");
    keys(&screen, "Escape Up Return");
    assert_eq!(game.end_by(|| ()), "");

    let game = open(&screen, &program);
    keys(&screen, "Return");
    let first = game.until("Continue begin a level", |_| true);
    assert_eq!(first["position"][0], 100.0);
    game.until("the player stand", stands_in_second);
    keys(&screen, "j");
    game.until("J jump", rises);
}

#[test]
fn the_campaign_opens_at_its_title_past_damaged_settings_and_a_mouse_works_it() {
    let screen = Screen::start();
    let settings = screen.home.path().join("traceur/settings.toml");
    fs::create_dir(settings.parent().unwrap()).unwrap();
    fs::write(&settings, "volume = 30\nmouse = [").unwrap();

    let game = open(&screen, PROGRAM);
    keys(&screen, "Down Down Return");
    // The mouse needs the poster to have been laid out, which nothing outside the game can see.
    insist(
        "the first dial dragged past its end",
        || screen.xdotool("mousemove 80 52 mousedown 1 mousemove 150 52 mouseup 1"),
        || fs::read_to_string(&settings).is_ok_and(|text| text.contains("mouse = 400")),
    );
    // Back, and then Quit, are both at this place.
    let said = game.end_by(|| screen.xdotool("mousemove 250 154 click 1"));
    assert!(
        said.contains("settings.toml:2") && said.contains("set-aside-1"),
        "{said}"
    );
    let aside = fs::read_to_string(settings.with_added_extension("set-aside-1")).unwrap();
    assert_eq!(aside, "volume = 30\nmouse = [");
}
