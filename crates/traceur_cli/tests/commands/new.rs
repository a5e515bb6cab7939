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

/// Each token of an FGD file as one letter: `s` for a string, `i` and `d` for whole and decimal
/// numbers, `w` for a word, and punctuation as itself.
fn token_kinds(fgd: &str) -> String {
    let kind = |word: &str| match (word.parse::<i64>(), word.parse::<f64>()) {
        (Ok(_), _) => 'i',
        (_, Ok(_)) => 'd',
        _ => 'w',
    };
    let mut kinds = String::new();
    for (index, text) in fgd.split('"').enumerate() {
        if index % 2 == 1 {
            kinds.push('s');
            continue;
        }
        let is_mark = |letter| "()[]:,=".contains(letter);
        for word in text
            .split_whitespace()
            .flat_map(|word| word.split_inclusive(is_mark))
        {
            let bare = word.trim_end_matches(is_mark);
            kinds.extend((!bare.is_empty()).then(|| kind(bare)));
            kinds += &word[bare.len()..];
        }
    }
    kinds
}

/// TrenchBroom gives up on the whole file at a token that its grammar does not expect.
#[test]
fn every_line_of_the_entity_file_is_in_trenchbrooms_grammar() {
    let desk = Desk::new();
    desk.run("new .");
    let fgd = desk.read("trenchbroom/Traceur/Traceur.fgd");
    for line in fgd.lines().filter(|line| !line.starts_with("//")) {
        let kind = line.split(['(', ')']).nth(1).unwrap_or_default();
        let forms: &[&str] = match line.split(' ').next().unwrap() {
            "" | "[" | "]" | "\t[" | "\t]" => continue,
            "@BaseClass" => &["w=w"],
            "@SolidClass" => &["w=w:s", "w=w:s[]", "ww(w)w(iii)=w:s"],
            "@PointClass" => &["ww(iii,iii)w(w)w(iii)=w:s[]", "ww(iii,iii)w(w,w)w(iii)=w:s"],
            _ if line.starts_with("\t\t") => &["s:s"],
            _ if kind == "integer" => &["w(w):s::s", "w(w):s:i:s"],
            _ if kind == "choices" => &["w(w):s::s=", "w(w):s:s:s="],
            _ => &["w(w):s", "w(w):s::s", "w(w):s:s:s"],
        };
        assert!(forms.contains(&token_kinds(line).as_str()), "{line}");
    }
    let game: Value =
        serde_json::from_str(&desk.read("trenchbroom/Traceur/GameConfig.cfg")).unwrap();
    let tags = ["brush", "brushface"]
        .map(|kind| game["tags"][kind].as_array().unwrap().clone())
        .concat();
    let names = std::collections::BTreeSet::from_iter(tags.iter().map(|tag| tag["name"].as_str()));
    assert_eq!(names.len(), tags.len(), "two tags of one name are an error");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_half_file_and_damages_none() {
    let desk = Desk::new()
        .with("old.svg", "mine")
        .with("program", [0; 9000]);
    desk.run("new whole");
    let files = || {
        let entries = walkdir::WalkDir::new(desk.0.path()).into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_file()).count()
    };
    let before = files();
    for line in [
        "new game",
        "pack whole --game program",
        "run floor.toml --plot old.svg",
    ] {
        let mut shell = std::process::Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {line}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_traceur")]);
        let reply = Reply::of(shell.current_dir(desk.0.path()));
        assert!(
            reply.status == 2 && reply.messages.contains("too large"),
            "{reply:?}"
        );
    }
    assert_eq!(desk.read("old.svg"), "mine");
    assert_eq!(files(), before);
}
