//! Files that ask for too much, or for what is not theirs to ask.

use serde_json::json;

use super::gltf::document;
use super::map::{cube, entity};
use super::*;

const FLOOR: &str = "box = [{ at = [0, -1, 0], size = [9, 1, 9] }]\n";

#[test]
fn every_copy_of_an_entity_counts_in_full() {
    let signals = vec!["a"; 300];
    let waypoints = vec![[0, 1, 0]; 300];
    for (class, keys, cause) in [
        (
            "solid",
            "stairs = [{ at = [0, 0, 0], size = [1, 1, 1], steps = 100 }]".to_owned(),
            "triangles",
        ),
        ("or", format!("sends = {signals:?}"), "listed items"),
        (
            "or",
            format!("text = '{}'", "a".repeat(64 * 300)),
            "listed items",
        ),
        ("platform", format!("path = {waypoints:?}"), "listed items"),
    ] {
        let text =
            format!("{FLOOR}[[{class}]]\nat = [0, 0, 0]\nrepeat = [{{ count = 10000 }}]\n{keys}");
        assert_refused("toml", &text, Some(2), cause);
    }
    let many = "[[marker]]\nrepeat = [{ count = 60000 }]\n";
    assert_refused("toml", &many.repeat(2), Some(3), "100000 entities");
}

#[test]
fn groups_nest_only_so_deep_and_so_far() {
    let nested = |depth: usize, inner: &str| {
        let open = "group = [{ at = [90000, 0, 0], ".repeat(depth);
        format!("{FLOOR}{open}{inner}{}", " }]".repeat(depth))
    };
    let label = "label = [{ text = 'a', at = [0, 0, 0] }]";
    assert_refused("toml", &nested(2, label), Some(2), "beyond the limit");
    let deep = Level::from_bytes("deep.toml", nested(10_000, label).as_bytes());
    assert_eq!(deep.unwrap_err().line(), Some(2));
}

#[test]
fn a_map_is_refused_at_the_part_that_is_one_too_many() {
    let face = "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) a 0 0 0 1 1\n";
    let brush = format!("{{\n{}}}", face.repeat(2000));
    assert_refused(
        "map",
        &entity("light", &brush),
        Some(4 + 1024),
        "1024 faces",
    );
    let keys = "\"a\" \"b\"\n".repeat(2000);
    assert_refused("map", &entity("light", &keys), Some(2 + 1000), "1000 keys");
    let patch = "{ patchDef2 { a ( 999999999 999999999 0 0 0 ) ( ( ( 0 0 0 0 0 ) ) ) } }";
    assert_refused("map", &entity("light", patch), Some(3), "open a point");
}

#[test]
fn triggers_times_their_targets_are_counted_as_they_are_made() {
    let trigger = entity(
        "trigger_once",
        &format!("\"target\" \"a\"\n{}", cube("trigger")),
    );
    let killer = entity("target_kill", "\"targetname\" \"a\"");
    let text = trigger.repeat(1000) + &killer.repeat(1000);
    // Each trigger makes itself and a thousand hazards, so the hundredth is too many.
    let line = 99 * trigger.lines().count() + 1;
    assert_refused("map", &text, Some(line), "100000 entities");
}

#[test]
fn a_mesh_counts_for_each_node_instance_and_morph_target() {
    let million = json!({"componentType": 5126, "count": 1_000_000, "type": "VEC3"});
    let instanced = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let mut document = document(&[("/accessors/0", million), ("/scenes", json!([]))]);
    let mut assert_too_many = |nodes, corners: usize| {
        document["nodes"] = nodes;
        document["accessors"][1]["count"] = json!(corners);
        assert_refused("gltf", &document.to_string(), None, "10000000 triangles");
    };
    assert_too_many(json!(vec![json!({"mesh": 0}); 11]), 3_000_000);
    assert_too_many(json!([{"mesh": 0, "extensions": instanced}]), 33);
    assert_too_many(json!([{"mesh": 0, "weights": vec![1; 10]}]), 3_000_000);
}

#[test]
fn a_start_is_found_on_a_block_that_is_repeated_on_the_spot() {
    let level = load(
        "toml",
        &FLOOR.replace(" }", ", repeat = [{ count = 2000 }] }"),
    );
    let feet = level.start.position;
    assert!(
        feet.y.abs() < 0.02 && feet.abs().max_element() < 4.5,
        "{feet}"
    );
}

#[test]
fn warnings_of_endless_kinds_are_summed_up() {
    let classes = (0..1200).map(|number| entity("or", &format!("\"key{number}\" \"1\"")));
    let level = load(
        "map",
        &(entity("worldspawn", &cube("a")) + &String::from_iter(classes)),
    );
    assert_eq!(
        (level.warnings.len(), level.warnings[1000].count),
        (1001, 200)
    );
}

/// A level of each kind that names `path`, with its extension.
fn naming(path: &str) -> Vec<(&'static str, String)> {
    let keys = [
        "tuning = '?'",
        "definitions = '?'",
        "sounds.jumped = '?'",
        "prop = [{ at = [0, 0, 0], model = '?' }]",
    ];
    let toml = keys.map(|key| ("toml", format!("{FLOOR}{}", key.replace('?', path))));
    let map = entity("prop", &format!("\"model\" \"{path}\""));
    let gltf = document(&[("/buffers/0/uri", json!(path))]).to_string();
    [&toml[..], &[("map", map), ("gltf", gltf)]].concat()
}

#[test]
fn no_key_can_name_an_address_or_a_share() {
    for path in [
        "http://a.invalid/a.glb",
        "//a.invalid/b/a.glb",
        r"\\a.invalid\b\a.glb",
        r"\\?\UNC\a.invalid\a.glb",
        "file:///a.glb",
        r"C:\a.glb",
    ] {
        for (extension, text) in naming(path) {
            let error = Level::from_bytes(&format!("a.{extension}"), text.as_bytes()).unwrap_err();
            assert!(error.cause.contains("nothing is downloaded"), "{error}");
        }
    }
    let hidden = document(&[("/buffers/0/uri", json!("%5C%5Ca.invalid%5Ca.bin"))]);
    assert_refused("gltf", &hidden.to_string(), None, "nothing is downloaded");
}

#[cfg(unix)]
#[test]
fn no_key_can_name_a_device() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("/dev/zero", folder.path().join("endless.bin")).unwrap();
    for (extension, text) in naming("endless.bin") {
        let name = folder.path().join("a").with_extension(extension);
        let error = Level::from_bytes(name.to_str().unwrap(), text.as_bytes()).unwrap_err();
        assert!(error.cause.contains("not an ordinary file"), "{error}");
    }
}
