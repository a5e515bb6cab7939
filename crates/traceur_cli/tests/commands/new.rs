use serde_json::Value;
use traceur::Registry;

use crate::{Desk, Reply};

#[test]
fn a_new_project_has_no_faults_and_its_levels_can_be_finished() {
    let desk = Desk::new();
    let made = Reply::of(desk.command("new").arg("games/Ann's $HOME"));
    assert!(made.out.contains("TrenchBroom"), "{made:?}");
    if cfg!(unix) {
        assert!(
            made.out.contains(r"check 'games/Ann'\''s $HOME'"),
            "{made:?}"
        );
    }
    let checked = Reply::of(
        desk.command("check --strict --json")
            .arg("games/Ann's $HOME"),
    );
    assert_eq!(checked.status, 0, "{checked:?}");
    assert_eq!(checked.lines()[0]["title"], "Ann's $HOME");

    desk.run("new puzzle");
    let first = include_str!("first_steps.jsonl");
    let second =
        "{\"ticks\": 93, \"forward\": 1}\n{\"ticks\": 240}\n{\"ticks\": 90, \"forward\": 1}";
    // The folder is meant, though a built-in level has its name.
    for (script, level) in [(first, "puzzle"), (second, "puzzle/levels/second.map")] {
        let reply = desk.pipe(script, &format!("run {level} --inputs -"));
        assert!(reply.out.contains("finished   after"), "{reply:?}");
    }
}

#[test]
fn nothing_is_overwritten() {
    let mine = [
        "game/tuning.toml",
        "game/levels/first.toml",
        "game/schemas/level.json",
    ];
    let desk = mine
        .iter()
        .fold(Desk::new(), |desk, name| desk.with(name, "mine"));
    assert!(desk.run("new game").out.contains("3 already existed"));
    assert_eq!(mine.map(|name| desk.read(name)), ["mine"; 3]);

    // A project that exists gains pictures for its own palette, and no levels.
    let project = "levels = ['playground']\npalette.moss = '#102030'";
    let desk = Desk::new().with("game/traceur.toml", project);
    assert_eq!(desk.run("new game").status, 0);
    assert_eq!(desk.read("game/traceur.toml"), project);
    assert!(!desk.0.path().join("game/levels").exists());
    let png = std::fs::read(desk.0.path().join("game/textures/palette/moss.png")).unwrap();
    let data = png.windows(4).position(|name| name == b"IDAT").unwrap() + 4;
    let rows = miniz_oxide::inflate::decompress_to_vec_zlib(&png[data..]).unwrap();
    assert_eq!(
        rows,
        [vec![0], [0x10, 0x20, 0x30].repeat(32)].concat().repeat(32)
    );
}

#[test]
fn editors_learn_of_every_class_and_key() {
    let desk = Desk::new();
    desk.run("new .");
    let json = |name: &str| serde_json::from_str::<Value>(&desk.read(name)).unwrap();
    for (file, key) in [
        ("./traceur.toml", "levels"),
        ("./tuning.toml", "extends"),
        ("./definitions.toml", "enemies"),
        ("levels/first.toml", "door"),
    ] {
        let text = desk.read(file);
        let schema = text
            .lines()
            .next()
            .unwrap()
            .strip_prefix("#:schema ")
            .unwrap();
        let schema = json(&format!("{}/{schema}", file.split('/').next().unwrap()));
        assert!(schema["properties"][key].is_object(), "{file}");
    }

    let game = json("trenchbroom/Traceur/GameConfig.cfg");
    assert_eq!(game["version"], 9);
    let fgd = game["entities"]["definitions"][0].as_str().unwrap();
    let fgd = desk.read(&format!("trenchbroom/Traceur/{fgd}"));
    for class in Registry::default().mechanisms.iter() {
        let (_, text) = fgd.split_once(&format!(" = {} : ", class.name)).unwrap();
        let text = text.split("\n@").next().unwrap();
        for (key, _) in class.form().fields() {
            assert!(text.contains(&format!("\n\t{key}")), "{key} in {text}");
        }
    }
    // A door's 3 m/s, in map units.
    assert!(fgd.contains(r#"speed(float) : "speed (units/s)" : "96" : "How fast it slides.""#));
    assert!(fgd.lines().all(|line| line.matches('"').count() % 2 == 0));
}
