use std::{
    fs::{self, File},
    path::Path,
    time::Duration,
};

use crate::*;
use bevy::prelude::*;

use super::game::{Game, assert_near, floor};

/// Saves as if a second had passed, since a file system's clock can be coarser than a test.
pub fn save(game: &mut Game, path: &Path, text: &str) {
    let later = fs::metadata(path).unwrap().modified().unwrap() + Duration::from_secs(1);
    fs::write(path, text).unwrap();
    File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(later)
        .unwrap();
    game.ticks(2);
}

#[test]
fn a_saved_tuning_applies_and_a_broken_one_keeps_the_last_good_values() {
    let mut game = Game::new(&[]);
    let path = game.path("mine.toml");
    fs::write(&path, "").unwrap();
    let mut file = TuningFile::new(&path);
    file.sets = vec!["body.step_height=0.2".into()];
    game.edit().insert(file);

    for (line, radius, error_line) in [
        ("radius = 0.3", 0.3, None),
        ("raduis = 0.2", 0.3, Some(3)),
        ("radius = 0.2", 0.2, None),
    ] {
        save(
            &mut game,
            &path,
            &format!("extends = \"momentum\"\n[body]\n{line}"),
        );
        let simulation = game.app.world().resource::<Simulation>();
        let body = &simulation
            .player(simulation.id(game.player).unwrap())
            .unwrap()
            .tuning
            .body;
        assert_eq!((body.radius, body.step_height), (radius, 0.2));
        assert_eq!(
            game.get::<TuningFile>()
                .error
                .as_ref()
                .and_then(|it| it.line()),
            error_line
        );
    }
}

#[test]
fn a_saved_level_replaces_the_old_one_round_the_player() {
    let mut game = Game::new(&[]);
    let path = game.path("floor.obj");
    game.app.insert_resource(LevelFile::new(&path));
    game.edit().get_mut::<Motion>().unwrap().position.x = 7.0;

    for (text, height, broken) in [
        (floor(-2.0), -2.0, false),
        ("v 1 2\nf 1 2 9".into(), -2.0, true),
        (floor(-3.0), -3.0, false),
    ] {
        save(&mut game, &path, &text);
        game.ticks(60);
        assert_near(
            game.get::<Motion>()
                .position
                .distance(Vec3::new(7.0, height, 0.0)),
            0.0,
            0.03,
        );
        assert_eq!(
            game.app.world().resource::<LevelFile>().error.is_some(),
            broken
        );
    }
}
