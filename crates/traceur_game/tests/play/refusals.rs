use std::fs;

use crate::{PROGRAM, game, screen::Screen};

/// What the game says on refusing these arguments, in a folder that holds `files`.
fn refusal(arguments: &str, files: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = game(PROGRAM, folder.path())
        .current_dir(&folder)
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{said}");
    said
}

#[test]
fn no_display_is_one_line() {
    let said = refusal("", &[]);
    assert!(
        said.contains("display") && said.lines().count() == 1,
        "{said}"
    );
}

#[test]
fn no_graphics_adapter_is_one_line() {
    let screen = Screen::start();
    let none = screen.home.path().join("no_driver.json");
    let mut game = screen.game();
    game.env("WGPU_BACKEND", "vulkan")
        .envs(["VK_DRIVER_FILES", "VK_ICD_FILENAMES"].map(|name| (name, &none)));
    let output = game.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{said}");
    assert!(
        said.contains("graphics driver") && said.lines().count() == 1,
        "{said}"
    );
}

#[test]
fn a_bad_file_or_option_is_reported_before_any_window() {
    let files = [
        ("level.toml", "\n[[box]\n"),
        ("tuning.toml", "[body]\nraduis = 1\n"),
        ("keys.toml", "\njump = [\"Spcae\"]\n"),
        ("cut.replay", "TRA"),
        (
            "loud.toml",
            "sounds = { jumped = 'jump.wav' }\n[[box]]\nat = [0, 0, 0]\nsize = [9, 1, 9]",
        ),
        ("jump.wav", "not a sound"),
        ("run.jsonl", "{}\n{\"hold\": [\"jmup\"]}\n"),
    ];
    for (arguments, wanted) in [
        ("level.toml", "level.toml:2"),
        ("missing.map", "missing.map"),
        ("--tuning tuning.toml", "tuning.toml:2"),
        ("--set body.radius=-1", "body.radius"),
        ("--bindings keys.toml", "keys.toml:2"),
        ("--inputs run.jsonl", "run.jsonl:2"),
        ("cut.replay", "cut.replay"),
        ("--ghost cut.replay", "cut.replay"),
        ("cut.replay --tuning blade", "--tuning"),
        ("loud.toml", "jump.wav"),
        (".", "traceur.toml"),
        ("--record lost/run.replay", "lost/run.replay"),
        ("--trace .", "is a folder"),
        ("--rate 0", "--rate"),
        ("--size 0x0", "--size"),
        ("--screenshot shot.jpg --at-tick 1", ".png"),
        ("--at-tick 1", "--screenshot"),
    ] {
        let said = refusal(arguments, &files);
        assert!(
            said.contains(wanted) && !said.contains("display"),
            "{arguments}: {said}"
        );
    }
}
