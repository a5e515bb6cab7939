use std::fs;

use tempfile::TempDir;
use traceur_motion::Tuning;
use traceur_motion::camera::View;

use super::*;

const FLOOR: &str = "box = [{ at = [0, -1, 0], size = [20, 1, 20], colour = 'red' }]\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn load(target: &Path, options: &Options) -> Stage {
    Stage::load(target, options, &Registry::default()).unwrap()
}

#[test]
fn the_options_beat_the_level_which_beats_its_project() {
    let own = format!("tuning = 'own.toml'\ncamera = 'orbit'\nkit.keys = 'gold'\n{FLOOR}");
    let game = folder(&[
        (
            Project::FILE,
            "levels = ['levels/plain.toml']\ntuning = 'shared.toml'",
        ),
        ("shared.toml", "ground.speed = 2"),
        ("levels/plain.toml", FLOOR),
        ("levels/unlisted.toml", &own),
        ("levels/own.toml", "ground.speed = 3"),
    ]);
    let (plain, own) = (game.path(), game.path().join("levels/unlisted.toml"));
    let blade = Options {
        tuning: Some("blade".into()),
        ..Options::default()
    };
    let set = Options {
        sets: vec!["ground.speed=4".into(), "camera.view=first_person".into()],
        ..Options::default()
    };
    for (target, options, speed, view) in [
        (plain, &Options::default(), 2.0, View::FirstPerson),
        (&own, &Options::default(), 3.0, View::Orbit),
        (&own, &blade, 15.0, View::Orbit),
        (&own, &set, 4.0, View::FirstPerson),
    ] {
        let (world, id) = load(target, options).begin();
        let player = world.player(id).unwrap();
        assert_eq!(
            (player.tuning.ground.speed, player.tuning.camera.view),
            (speed, view)
        );
        assert_eq!(player.keys.len(), usize::from(target == own));
    }
    let alone = load("playground".as_ref(), &Options::default());
    assert_eq!(*alone.tuning, Tuning::preset("momentum").unwrap());
}

#[test]
fn a_level_has_the_definitions_palette_and_sounds_of_the_project_round_it() {
    let project = "levels = ['playground']\ndefinitions = ['imp.toml']\npalette.red = '#010203'\n\
        sounds = { jumped = 'a.ogg', landed = 'b.ogg' }";
    let level = format!(
        "sounds.landed = 'c.ogg'\nenemy = [{{ at = [5, 0, 0], definition = 'imp' }}]\n{FLOOR}"
    );
    let game = folder(&[
        (Project::FILE, project),
        ("imp.toml", "[enemies.imp]"),
        ("deep/down/level.toml", &level),
    ]);
    for no_enemies in [false, true] {
        let options = Options {
            no_enemies,
            ..Options::default()
        };
        let stage = load(&game.path().join("deep/down/level.toml"), &options);
        assert_eq!(stage.level.materials[0].colour, Colour([1, 2, 3]));
        let sounds = stage.sounds();
        assert!(sounds["jumped"].ends_with("a.ogg") && sounds["landed"].ends_with("down/c.ogg"));
        let (mut world, _) = stage.begin();
        world.step(&[]);
        assert_eq!(world.enemies().count(), usize::from(!no_enemies));
    }
}

#[test]
fn levels_follow_in_order_and_are_found_by_name() {
    let game = folder(&[
        (
            Project::FILE,
            r"levels = ['a/one.toml', 'b\two.toml', 'playground']",
        ),
        ("a/one.toml", FLOOR),
        ("a/secret.toml", FLOOR),
        ("b/two.toml", FLOOR),
    ]);
    let first = load(&game.path().join("b/../a/one.toml"), &Options::default());
    let names = |stage: &Stage| stage.level.name.clone();
    let stages = std::iter::successors(Some(first.clone()), |stage| {
        Some(stage.open(&stage.next()?).unwrap())
    });
    assert_eq!(
        Vec::from_iter(stages.map(|stage| names(&stage))),
        ["one", "two", "Playground"]
    );
    for (name, found) in [
        ("two", "two"),
        ("b/two.toml", "two"),
        ("secret", "secret"),
        ("puzzle", "Puzzle"),
    ] {
        assert_eq!(
            names(&first.open(&first.find_level(name).unwrap()).unwrap()),
            found
        );
    }
    assert_eq!(first.find_level("three"), None);
}

#[test]
fn files_of_definitions_are_limited_together() {
    let project = format!("levels = ['playground']\ndefinitions = {:?}", ["a.toml"; 9]);
    let game = folder(&[(Project::FILE, &project), ("a.toml", &" ".repeat(1 << 20))]);
    let loader = Project::load(game.path())
        .unwrap()
        .loader(&Registry::default());
    assert!(loader.unwrap_err().cause.contains("limit of 8 MiB in all"));
}

#[test]
fn faults_name_their_line_and_cause() {
    for (line, cause) in [
        ("titel = 'A'", "did you mean `title`?"),
        ("format = 2\nmusic = 1", "needs a newer Traceur"),
        ("palette.red = '#12'", "unknown colour"),
        ("palette.'../red' = 'blue'", "one word of letters"),
        ("tuning = 'blad'", "did you mean `blade`?"),
        ("sounds.title = 'a.ogg'", "move it above"),
        ("palette.tuning = 'blade'", "move it above"),
        (&format!("definitions = {:?}", ["a"; 1001]), "at most 1000"),
        ("sounds.jumped = 3", "must be text"),
        ("sounds.jumped = '/home/a.ogg'", "must be a path relative"),
        (r"definitions = ['C:\a.toml']", "must be a path relative"),
    ] {
        let source = Source::new("a", format!("levels = ['a.map']\n{line}"));
        let error = Project::parse(&source, "".as_ref()).unwrap_err();
        assert!(
            error.cause.contains(cause) && error.line() == Some(2),
            "{error}"
        );
    }
    for text in ["levels = []", ""] {
        let error = Project::parse(&Source::new("a", text), "".as_ref()).unwrap_err();
        assert!(error.cause.contains("levels"), "{error}");
    }
}
