//! `traceur run --record` and `traceur replay`.

use super::*;

/// A second at rest, then a second ahead at 5 m/s.
const SCRIPT: &str = "{\"ticks\": 60}\n{\"ticks\": 60, \"forward\": 1}";

fn recorded() -> Desk {
    let desk = Desk::new().with("walk.jsonl", SCRIPT);
    let reply = desk.run(
        "run floor.toml --inputs walk.jsonl --tuning platformer --spawn 3,0,0 \
         --record walk.replay --trace run.jsonl",
    );
    assert_eq!(reply.status, 0, "{reply:?}");
    desk
}

#[test]
fn a_replay_matches_and_traces_the_same_lines_as_its_run() {
    let desk = recorded();
    let reply = desk.run("replay walk.replay --trace -");
    assert!(reply.messages.contains("matches: 120 ticks"), "{reply:?}");
    assert_eq!((reply.status, reply.out), (0, desk.read("run.jsonl")));
    assert_eq!(desk.run("replay walk.replay --no-enemies").status, 0);
}

#[test]
fn one_that_is_kept_in_its_project_names_no_folder_outside_it() {
    let desk = Desk::new();
    desk.run("new game");
    desk.run("run game --record game/in.replay");
    desk.run("run game --record out.replay");
    let own = desk.0.path().file_name().unwrap().to_str().unwrap();
    assert_eq!(desk.run("replay game/in.replay").status, 0);
    fs::remove_file(desk.0.path().join("game/levels/first.toml")).unwrap();
    let names_it = |file| desk.run(&format!("replay {file}")).messages.contains(own);
    assert!(!names_it("game/in.replay") && names_it("out.replay"));
}

#[test]
fn a_changed_tuning_or_level_exits_1_and_names_the_first_tick_that_differs() {
    let desk = recorded();
    let reply = desk.run("replay walk.replay --set ground.speed=6");
    assert!(reply.out.contains("diverged at tick 61:"), "{reply:?}");
    assert_eq!(reply.status, 1);

    // The capsule meets the wall after 2.595 m, in its 32nd tick of walking.
    let walled = format!("{FLOOR}[[box]]\nat = [3, 0, -4]\nsize = [9, 9, 2]");
    let reply = desk.with("floor.toml", walled).run("replay walk.replay");
    assert!(reply.messages.contains("floor.toml has changed"));
    assert!(reply.out.contains("diverged at tick 92:"), "{reply:?}");
    assert_eq!(reply.status, 1);
}

#[test]
fn a_replay_that_cannot_be_used_exits_2_and_says_why() {
    let desk = recorded();
    let bytes = fs::read(desk.0.path().join("walk.replay")).unwrap();
    let desk = desk.with("cut.replay", &bytes[..bytes.len() / 2]);
    let folder = desk.0.path();
    fs::rename(folder.join("floor.toml"), folder.join("moved.toml")).unwrap();
    for (line, message) in [
        ("replay cut.replay", "cut.replay: the replay is truncated"),
        ("replay walk.jsonl", "is not a Traceur replay"),
        ("replay -", "<stdin>: is empty"),
        ("replay walk.replay", "name it with --level"),
        ("replay walk.replay --level playground", "another level"),
        (
            "replay walk.replay --level moved.toml --trace walk.replay",
            "both FILE and --trace",
        ),
    ] {
        let reply = desk.run(line);
        assert!(reply.messages.contains(message), "{line}: {reply:?}");
        assert_eq!((reply.status, reply.out.as_str()), (2, ""), "{line}");
    }
    assert_eq!(desk.run("replay walk.replay --level moved.toml").status, 0);
}
