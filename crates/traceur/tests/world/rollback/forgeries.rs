//! Replays and snapshots whose checksums are right, but whose contents no world wrote.

use miniz_oxide::{deflate, inflate};
use serde_json::{Value, json};
use traceur::collide::{Aabb, ShapeBuilder, Solid, Surface};
use traceur::glam::vec3;
use traceur::motion::{Buttons, Input};
use traceur::replay::Replay;
use traceur::{Registry, World};

use super::replays::stroll;
use super::{WRAPPING, seal};
use crate::fixture::{FLOOR, Play, level};

/// A stroll with a change to its header, or to the bytes of its ticks.
fn forge(change: impl FnOnce(&mut Value, &mut Vec<u8>)) -> Vec<u8> {
    let file = stroll("floor.toml").to_bytes();
    let contents = inflate::decompress_to_vec(&file[WRAPPING..]).unwrap();
    let (header, ticks) = postcard::take_from_bytes(&contents).unwrap();
    let (mut header, mut ticks) = (serde_json::from_str(header).unwrap(), ticks.to_vec());
    change(&mut header, &mut ticks);
    let contents = [postcard::to_stdvec(&header.to_string()).unwrap(), ticks].concat();
    seal(&file, &deflate::compress_to_vec(&contents, 1))
}

#[test]
fn a_replay_past_a_limit_is_refused() {
    let with = |key, value| forge(|header, _| header[key] = value);
    let endless = forge(|_, ticks| *ticks = postcard::to_stdvec(&2_000_002_u64).unwrap());
    for (file, cause) in [
        (with("rate", json!(1e-30)), "rate must be from 1 to 10000"),
        (with("rate", json!(1e30)), "rate must be from 1 to 10000"),
        (with("position", json!([0, 1e30, 0])), "it starts at"),
        (
            with("version", json!("1".repeat(1 << 20))),
            "limit of 1 MiB",
        ),
        (endless, "the limit of 2000000 ticks"),
        (
            forge(|_, ticks| ticks.resize(128 << 20, 0)),
            "limit of 128 MiB",
        ),
    ] {
        let error = Replay::from_bytes("a", &file).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_replay_whose_tuning_does_not_fit_says_so_and_still_has_its_ghost() {
    for (key, cause) in [("kerb", "unknown key `kerb`"), ("radius", "must be from")] {
        let file = forge(|header, _| header["tuning"]["body"][key] = json!(1e30));
        let replay = Replay::from_bytes("old.replay", &file).unwrap();
        assert_eq!(replay.path(), stroll("floor.toml").path());
        let error = replay.begin(level(FLOOR), &Registry::default());
        let message = error.unwrap_err().to_string();
        assert!(
            message.starts_with("old.replay: ") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_snapshot_with_any_byte_changed_is_refused_or_plays_on() {
    let mut play = Play::on_floor("[[hazard]]\nat = [9, 0, 0]\n[[prop]]\nat = [-9, 0, 0]");
    let (min, max) = (vec3(-1.0, -0.5, -1.0), vec3(1.0, 0.1, 1.0));
    let mut step = ShapeBuilder::default();
    step.convex(&Aabb { min, max }.triangles(), Surface::default());
    play.world
        .scene_mut()
        .insert(Solid::new(step.build().into()));
    let file = play.wait(1.0).world.to_bytes();
    let input = Input {
        forward: 1.0,
        buttons: Buttons::JUMP,
        ..Input::default()
    };

    let (registry, mut causes) = (Registry::default(), String::new());
    let mut attempt = |mut world: World, contents: &[u8]| match world
        .restore(&seal(&file, contents), &registry)
    {
        Ok(()) => world.step(&[(play.id, input)]),
        Err(error) => causes += &error.cause,
    };
    for at in 0..file.len() - WRAPPING {
        for byte in [0, 0x7f, 0xff] {
            let mut contents = file[WRAPPING..].to_vec();
            contents[at] = byte;
            attempt(play.world.clone(), &contents);
        }
    }
    for part in [
        "tick rate",
        "its solids",
        "its players",
        "its mechanisms",
        "its props",
        "misshapen",
    ] {
        assert!(causes.contains(part), "nothing was refused for `{part}`");
    }
}
