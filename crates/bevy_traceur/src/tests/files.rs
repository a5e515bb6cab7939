use std::{
    fs::{self, File},
    path::Path,
    time::Duration,
};

use crate::*;
use bevy::prelude::*;

use super::game::{Game, assert_near, floor};

/// Saves as if a second had passed, since a file system's clock can be coarser than a test.
pub fn save(game: &mut Game, path: &Path, text: impl AsRef<[u8]>) {
    let later = fs::metadata(path).unwrap().modified().unwrap() + Duration::from_secs(1);
    fs::write(path, text).unwrap();
    File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(later)
        .unwrap();
    // One frame to begin following it, one to see it change and one to see it hold still.
    game.ticks(3);
}

/// Saves an asset, and does what Bevy's file watcher would.
fn save_asset(game: &mut Game, name: &'static str, text: &str) {
    fs::write(game.path(name), text).unwrap();
    game.app.world().resource::<AssetServer>().reload(name);
}

fn health(game: &Game, enemy: Entity) -> Option<f32> {
    let simulation = game.simulation();
    Some(simulation.health(simulation.who(enemy)?)?.max)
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
            format!("extends = \"momentum\"\n[body]\n{line}"),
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
fn a_watched_file_is_read_as_any_editor_saves_it() {
    let mut game = Game::new(&[]);
    let path = game.path("mes réglages.TOML");
    fs::write(&path, "").unwrap();
    game.edit().insert(TuningFile::new(&path));
    let text = "\u{feff}# Large.\r\n[body]\r\n\theight = 3".encode_utf16();
    save(
        &mut game,
        &path,
        Vec::from_iter(text.flat_map(u16::to_le_bytes)),
    );
    assert_eq!(game.get::<Player>().tuning.body.height, 3.0);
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

#[test]
fn saved_definitions_change_living_enemies() {
    let mut game = Game::new(&[]);
    let path = game.path("enemies.toml");
    fs::write(&path, "").unwrap();
    game.app.insert_resource(DefinitionFiles::new([&path]));
    let enemy = game.spawn((Enemy::new("grunt"), Transform::from_xyz(90.0, 0.0, 0.0)));
    game.ticks(1);
    for (line, wanted, broken) in [("health = 7", 7.0, false), ("helth = 9", 7.0, true)] {
        save(&mut game, &path, format!("[enemies.grunt]\n{line}"));
        assert_eq!(health(&game, enemy), Some(wanted));
        let files = game.app.world().resource::<DefinitionFiles>();
        assert_eq!(files.error.is_some(), broken);
    }
}

#[test]
fn a_level_its_definitions_and_a_tuning_load_as_assets_and_reload() {
    let level = |height: f32| {
        format!(
            "start = {{ at = [3, {height}, 4] }}
            box = [{{ at = [0, {}, 0], size = [200, 1, 200] }}]
            enemy = [{{ at = [90, {height}, 0], definition = 'ogre' }}]",
            height - 1.0
        )
    };
    let mut game = Game::void(|_| {});
    for (name, text) in [
        ("level.toml", &*level(5.0)),
        ("ogre.toml", "[enemies.ogre]\nhealth = 7"),
        ("thin.toml", "body.radius = 0.3"),
    ] {
        fs::write(game.path(name), text).unwrap();
    }
    let files = ["level.toml", "ogre.toml", "thin.toml"].map(|name| game.load(name));
    let [level_file, ogre, thin] = files;
    (game.app.insert_resource(LevelFile::asset(level_file)))
        .insert_resource(DefinitionFiles::assets([ogre]));
    game.edit().insert((AtStart, TuningFile::asset(thin)));
    let radius = |game: &Game| game.get::<Player>().tuning.body.radius;
    game.wait_for(|game| game.simulation().id(game.player).is_some() && radius(game) == 0.3);
    game.ticks(30);
    assert_near(game.feet().distance(Vec3::new(3.0, 5.0, 4.0)), 0.0, 0.02);
    let [enemy] = game.all::<Enemy>()[..] else {
        panic!("there is not one enemy");
    };
    assert_eq!(health(&game, enemy), Some(7.0));

    save_asset(&mut game, "ogre.toml", "[enemies.ogre]\nhealth = 9");
    game.wait_for(|game| health(game, enemy) == Some(9.0));
    save_asset(&mut game, "thin.toml", "body.radius = 0.2");
    game.wait_for(|game| radius(game) == 0.2);
    save_asset(&mut game, "level.toml", &level(2.0));
    game.wait_for(|game| !game.exists(enemy));
    game.ticks(60);
    assert_near(game.feet().y, 2.0, 0.02);
    let enemies = game.all::<Enemy>();
    assert_eq!((enemies.len(), health(&game, enemies[0])), (1, Some(9.0)));
}
