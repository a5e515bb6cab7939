//! The game's campaign: each level is sound, can be finished, and needs the moves that it teaches.

use std::fs;
use std::path::{Path, PathBuf};

use traceur::project::Project;
use traceur::replay::Replay;

use crate::{Desk, Reply};

/// One search for every level and lack, and at least twice as long as any level needs.
const SEARCH: &str = "solve --seed 0 --ticks 5000000 --first";

fn campaign() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../traceur_game/campaign")
}

fn level(name: &str) -> PathBuf {
    campaign().join(format!("levels/{name}.toml"))
}

fn search(level: &Path, options: &str) -> Reply {
    Reply::of(
        Desk::new()
            .command(&format!("{SEARCH} {options}"))
            .arg(level),
    )
}

/// The solver finishes the level, and does not with any one of the settings in `lacks`.
#[track_caller]
fn assert_needs(name: &str, lacks: &[&str]) {
    let reply = search(&level(name), "");
    assert_eq!(reply.status, 0, "{reply:?}");
    for lack in lacks {
        let reply = search(&level(name), &format!("--set {lack}"));
        assert_eq!(reply.status, 1, "{lack}: {reply:?}");
    }
}

#[test]
fn it_checks_with_no_warning() {
    let reply = Reply::of(Desk::new().command("check --strict").arg(campaign()));
    assert_eq!(reply.status, 0, "{reply:?}");
}

#[test]
fn every_level_is_finished_by_its_replay_with_enemies_on() {
    let levels = Project::load(&campaign()).unwrap().levels;
    assert!(levels.len() >= 8, "{levels:?}");
    for level in levels {
        let name = level.file_stem().unwrap().to_str().unwrap();
        let run = campaign().join(format!("runs/{name}.replay"));
        assert!(Replay::load(&run).unwrap().options().enemies, "{name}");
        let reply = Reply::of(Desk::new().command("replay --level").args([&level, &run]));
        // A message would say that the level or its tuning is not the recorded one.
        assert!(
            reply.status == 0 && reply.messages.is_empty() && reply.out.contains("finished  in"),
            "try `scripts/record-campaign {name}`: {reply:?}"
        );
    }
}

#[test]
fn momentum_needs_air_strafing_sliding_and_surfing() {
    let no_strafing = "air.style.accelerate.acceleration=0";
    assert_needs("momentum", &[no_strafing, "slide=false", "surf=false"]);
}

#[test]
fn walls_needs_wall_runs_wall_jumps_and_mantles() {
    let lacks = ["wall_run=false", "wall_jump=false", "mantle=false"];
    assert_needs("walls", &lacks);
}

#[test]
fn flight_needs_the_air_jump_the_dash_and_the_glide() {
    assert_needs("flight", &["jump.air_jumps=0", "dash=false", "glide=false"]);
}

#[test]
fn blade_needs_the_dash_and_the_sword() {
    assert_needs("blade", &["dash=false"]);

    let armed = fs::read_to_string(level("blade")).unwrap();
    let unarmed = armed.replace("kit.weapons = \"long_sword\"", "");
    let reply = Desk::new()
        .with("unarmed.toml", unarmed)
        .run(&format!("{SEARCH} unarmed.toml"));
    assert_eq!(reply.status, 1, "{reply:?}");
}
