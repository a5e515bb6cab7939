//! Recording, playing back and ghosts.

use std::fs;
use std::path::Path;

use traceur::glam::vec3;
use traceur::motion::{Buttons, Input};
use traceur::replay::{Playback, Recorder, Replay};
use traceur::{Registry, World};

use super::{busy, check_damage_is_named};
use crate::fixture::{FLOOR, Play, level};

/// Two seconds straight ahead at exactly 5 m/s.
pub fn stroll(level_path: impl AsRef<Path>) -> Replay {
    let play = Play::new(level(FLOOR), "platformer", 60.0);
    let forward = Input {
        forward: 1.0,
        ..Input::default()
    };
    Replay::record(play.world, play.id, level_path, [forward; 120])
}

fn play_back<'a>(replay: &'a Replay, text: &str) -> Playback<'a> {
    let mut playback = Playback::new(replay, level(text), &Registry::default()).unwrap();
    while playback.step() {}
    playback
}

#[test]
fn a_busy_run_survives_its_file_in_a_few_bytes_a_tick() {
    let mut play = Play::new(level(busy::LEVEL), "blade", 50.0);
    let mut recorder = Recorder::new(&play.world, play.id, "busy.toml");
    for _ in 0..1000 {
        let input = busy::input(&play.world, 0);
        play.world.step(&[(play.id, input)]);
        recorder.record(&play.world, input);
    }
    let bytes = recorder.replay().to_bytes();
    assert!(bytes.len() < 12 * 1000, "{} bytes", bytes.len());
    let replay = Replay::from_bytes("replay", &bytes).unwrap();
    assert!(replay == recorder.finish());
    let playback = play_back(&replay, busy::LEVEL);
    assert_eq!(playback.first_difference(), None);
    assert_eq!(playback.world().state_hash(), play.world.state_hash());
}

#[test]
fn the_very_tick_at_which_a_new_wall_is_met_is_the_first_to_differ() {
    let replay = stroll("floor.toml");
    for tick in [7, 59, 61, 119] {
        // The capsule's front, with its skin, gets there half-way through that tick.
        let face = 0.405 + (tick as f32 - 0.5) * 5.0 / 60.0;
        let wall = format!(
            "{FLOOR}[[box]]\nat = [0, 0, -{}]\nsize = [9, 9, 2]",
            face + 1.0
        );
        let playback = play_back(&replay, &wall);
        assert_eq!(playback.first_difference(), Some(tick));
        assert_eq!(playback.first_departure(), Some(tick));
    }
    let aside = format!("{FLOOR}[[box]]\nat = [9, 0, 0]\nsize = [1, 1, 1]");
    assert_eq!(play_back(&replay, &aside).first_difference(), None);
}

#[test]
fn a_difference_away_from_the_player_is_found_on_its_own_tick() {
    let mut play = Play::on_floor("");
    let mut recorder = Recorder::new(&play.world, play.id, "floor.toml");
    for tick in 1..100 {
        if tick == 37 {
            rand::Rng::next_u32(play.world.random());
        }
        recorder.record(&play.tick(0.0, Buttons::NONE).world, Input::default());
    }
    let playback = play_back(recorder.replay(), FLOOR);
    let found = (playback.first_difference(), playback.first_departure());
    assert_eq!(found, (Some(37), None));
}

#[test]
fn a_ghost_moves_between_ticks_turns_the_short_way_and_does_not_glide_through_a_teleport() {
    let mut play = Play::new(level(FLOOR), "platformer", 10.0);
    let mut recorder = Recorder::new(&play.world, play.id, "floor.toml");
    for (yaw, x) in [(3.0, 0.0), (-3.0, 1.0), (-3.0, 150.0)] {
        play.go_to([x, 0.0, 0.0]).player().character.yaw = yaw;
        recorder.record(&play.tick(0.0, Buttons::NONE).world, Input::default());
    }
    let ghost = |seconds| recorder.replay().ghost(seconds);
    assert!((ghost(0.125).position.x - 0.25).abs() < 0.001);
    assert!((ghost(0.15).yaw - std::f32::consts::PI).abs() < 0.001);
    let places = [f32::NAN, -1.0, 0.29, 0.31, f32::INFINITY].map(|at| ghost(at).position.x);
    assert_eq!(places, [0.0, 0.0, 1.0, 150.0, 150.0]);
}

/// Files are never made again, so this holds whatever becomes of the rules.
#[test]
fn a_file_of_the_first_format_still_opens_as_a_ghost() {
    let replay = Replay::from_bytes("old", include_bytes!("format_1.replay")).unwrap();
    assert_eq!((replay.ticks(), replay.seconds()), (120, 2.0));
    assert_eq!(replay.level().name, "test");
    assert_eq!(replay.input(119).unwrap().forward, 1.0);
    let ghost = replay.ghost(1.5);
    assert!(ghost.position.abs_diff_eq(vec3(0.0, 0.0, -7.5), 0.01));
    assert_eq!(ghost.height, 1.8);
}

#[test]
fn a_damaged_or_foreign_replay_is_refused() {
    let replay = stroll("floor.toml");
    let read = |bytes: &[u8]| Replay::from_bytes("a", bytes).unwrap_err().to_string();
    check_damage_is_named("replay", &replay.to_bytes(), read);
    let snapshot = World::new(level(FLOOR), 60.0).to_bytes();
    assert_eq!(read(&snapshot), "a: is not a Traceur replay");
    let error = replay.begin(level(busy::LEVEL), &Registry::default());
    assert!(error.unwrap_err().cause.contains("another level"));
}

#[test]
fn it_finds_its_level_after_either_or_both_have_moved() {
    let desk = tempfile::tempdir().unwrap();
    let at = |name: &str| desk.path().canonicalize().unwrap().join(name);
    let shift = |from, to| fs::rename(at(from), at(to)).unwrap();
    let found = |name| {
        let level = Replay::load(&at(name))?.find_level(&at(name));
        level.map(|path| path.canonicalize().unwrap())
    };
    fs::create_dir_all(at("game/runs")).unwrap();
    fs::write(at("game/a.toml"), FLOOR).unwrap();
    let replay = stroll(at("game/a.toml"));
    replay.save(&at("game/runs/a.replay")).unwrap();
    fs::copy(at("game/runs/a.replay"), at("a.replay")).unwrap();
    assert_eq!(found("a.replay"), Ok(at("game/a.toml")));
    shift("game", "moved");
    assert_eq!(found("moved/runs/a.replay"), Ok(at("moved/a.toml")));
    assert!(found("a.replay").unwrap_err().cause.contains("a.toml"));
    shift("moved/a.toml", "a.toml");
    assert_eq!(found("a.replay"), Ok(at("a.toml")));
    let built_in = stroll("playground").find_level(&at("a.replay"));
    assert_eq!(built_in.unwrap(), Path::new("playground"));
}
