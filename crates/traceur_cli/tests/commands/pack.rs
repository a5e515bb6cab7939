use std::fs;

use crate::{Desk, FLOOR};

fn desk() -> Desk {
    let desk = Desk::new().with("game.exe", "the program");
    desk.run("new castle");
    desk
}

#[test]
fn a_pack_plays_without_its_source_and_holds_nothing_private() {
    let private = [
        ".git/x.toml",
        ".env",
        "notes.txt",
        "levels/first.blend",
        "levels/autosave/a.map",
    ];
    let desk = (private.iter()).fold(desk(), |desk, name| {
        desk.with(&format!("castle/{name}"), "")
    });
    let desk = desk
        .with("castle/sounds/Creak.OGG", "creak")
        .with("castle/LICENSE", "mine");
    let earlier = desk.run("pack castle --game game.exe --out castle/earlier");
    assert_eq!(earlier.status, 0, "{earlier:?}");
    let reply = desk.run("pack castle/ --game game.exe");
    assert_eq!(reply.status, 0, "{reply:?}");

    fs::remove_dir_all(desk.0.path().join("castle")).unwrap();
    assert_eq!(desk.read("castle-game/play.exe"), "the program");
    assert_eq!(desk.read("castle-game/project/sounds/Creak.OGG"), "creak");
    assert_eq!(desk.read("castle-game/project/LICENSE"), "mine");
    assert_eq!(desk.run("check --strict castle-game/project").status, 0);
    for name in private
        .into_iter()
        .chain(["schemas", "trenchbroom", "earlier"])
    {
        assert!(
            !desk
                .0
                .path()
                .join("castle-game/project")
                .join(name)
                .exists(),
            "{name}"
        );
    }
}

#[test]
fn what_would_not_play_is_refused_and_leaves_nothing() {
    let desk = desk()
        .with("boom.wav", "")
        .with("outside/traceur.toml", "levels = ['../floor.toml']")
        .with(
            "loud/traceur.toml",
            "levels = ['a.toml']\nsounds.jumped = '../boom.wav'",
        )
        .with("loud/a.toml", FLOOR)
        .with("broken/traceur.toml", "levels = ['a.toml']")
        .with("broken/a.toml", "[[bocks]]");
    let count = || fs::read_dir(desk.0.path()).unwrap().count();
    let before = count();
    for (line, message) in [
        ("pack outside --game game.exe", "outside it"),
        ("pack loud --game game.exe", "boom.wav"),
        ("pack broken --game game.exe", "a.toml:1"),
        ("pack castle --game missing", "the game program is not here"),
        ("pack castle --game game.exe --out loud", "already exists"),
        (
            "pack castle --game game.exe --out no/where",
            "cannot be packed",
        ),
    ] {
        let reply = desk.run(line);
        assert!(
            reply.status == 2 && reply.messages.contains(message),
            "{line}: {reply:?}"
        );
    }
    assert_eq!(count(), before);
}
