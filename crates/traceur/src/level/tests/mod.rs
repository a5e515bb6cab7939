//! Each test is a small file, loaded as a user's would be, and what geometry says it must become.

mod blocks;
mod entities;
mod gltf;
mod limits;
mod map;
mod obj;
mod saved;
mod start;

use glam::Vec3;
use traceur_collide::{Filter, Hit, Layers};

use super::piece::area_vector;
use super::{Colour, Level};

fn load(extension: &str, text: &str) -> Level {
    let level = Level::from_bytes(&format!("test.{extension}"), text.as_bytes());
    level.unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn assert_refused(extension: &str, text: &str, line: Option<usize>, cause: &str) {
    let error = Level::from_bytes(&format!("test.{extension}"), text.as_bytes()).err();
    let error = error.expect("the level should be refused");
    assert!(error.cause.contains(cause), "{error}");
    assert_eq!(error.line(), line, "{error}");
}

#[track_caller]
fn assert_near(found: impl Into<Vec3>, expected: impl Into<Vec3>) {
    let (found, expected) = (found.into(), expected.into());
    assert!(found.distance(expected) < 1e-3, "{found} is not {expected}");
}

/// By the divergence theorem, so a face that is missing or turned inward gives another answer.
#[track_caller]
fn assert_volume(level: &Level, expected: f64) {
    let triangles = level.pieces.iter().flat_map(|piece| &piece.triangles);
    let apex = Vec3::new(0.3, -0.7, 1.1);
    let cones = triangles.map(|&each| area_vector(each).dot((each[0] - apex).as_dvec3()) / 3.0);
    let volume: f64 = cones.sum();
    assert!(
        (volume / expected - 1.0).abs() < 1e-4,
        "{volume} is not {expected}"
    );
}

/// What a ray meets on its way down through `x`, `z`.
fn floor(level: &Level, x: f32, z: f32) -> Option<Hit> {
    let above = Vec3::new(x, level.bounds.max.y + 1.0, z);
    let through = Vec3::NEG_Y * (level.bounds.size().y + 2.0);
    level.scene().ray(above, through, Filter::default())
}

fn holds(level: &Level, layers: Layers, point: impl Into<Vec3>) -> bool {
    level.scene().contains(point.into(), Filter::only(layers))
}

#[test]
fn a_level_that_cannot_be_found_says_why() {
    for (name, cause) in [
        ("playgrond", "did you mean `playground`?"),
        ("castle.fbx", ".toml, .map, .glb, .gltf or .obj"),
        ("no such folder/castle.MAP", "cannot be read"),
    ] {
        let message = Level::load(name).unwrap_err().to_string();
        assert!(
            message.starts_with(name) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn the_playground_labels_every_move_and_has_a_floor_under_it() {
    let level = Level::load("playground").unwrap();
    assert_eq!(level.warnings, []);
    let moves = "STEPS,SLOPES,SPRINT,CROUCH,SLIDE,SLIDE-HOP,JUMP,AIR JUMP,WALL-RUN,WALL JUMP,\
        MANTLE,DASH,GLIDE,SWIM,LADDER,SURF,ICE";
    for name in moves.split(',') {
        let label = level
            .labels
            .iter()
            .find(|label| label.text.starts_with(name));
        let at = label.expect(name).position;
        assert!(floor(&level, at.x, at.z).is_some(), "{name}");
    }
    for metres in 0..150 {
        for x in [-4.0, 0.0, 4.0] {
            let z = -metres as f32;
            assert_near(floor(&level, x, z).unwrap().point, [x, 0.0, z]);
        }
    }
}

#[test]
fn only_small_materials_are_painted_in_accents_unless_their_names_ask() {
    let accents = [Colour::BLACK, Colour::RED, Colour::BLUE, Colour::YELLOW];
    let triangle = |name: &str, size| {
        format!("usemtl {name}\nv 0 0 0\nv 0 0 {size}\nv {size} 0 0\nf -3 -2 -1\n")
    };
    let colours = |name: &str, size| {
        let level = load("obj", &(triangle(name, size) + &triangle("ground", 100)));
        level.visible().next().unwrap().2.colour
    };
    let count = |size| {
        let names = (0..100).map(|number| format!("brick{number}"));
        names
            .filter(|name| accents.contains(&colours(name, size)))
            .count()
    };
    assert_eq!(count(100), 0);
    assert!((25..=65).contains(&count(1)));
    assert_eq!(colours("Walls/Red_02", 100), Colour::RED);
    assert_eq!(colours("#010203", 100), Colour([1, 2, 3]));
}
