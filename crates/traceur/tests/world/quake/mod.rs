//! Quake's entities. Scenes and expectations are in map units and axes, as a mapper has them.

mod doors;
mod items;
mod movers;
mod real;
mod triggers;

use std::sync::Arc;

use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::Buttons;
use traceur::{Thing, ThingId};

use crate::fixture::Play;

const QUAKE2: &str = "// Format: Quake2\n";
const QUAKE3: &str = "// Format: Quake3\n";

/// Opposite corners of a box.
type Corners = [[i32; 3]; 2];

/// A volume round the start.
const HERE: Corners = [[-32, -32, 0], [32, 32, 64]];

fn metres([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(x, z, -y) / 32.0
}

fn units(metres: Vec3) -> Vec3 {
    Vec3::new(metres.x, -metres.z, metres.y) * 32.0
}

fn brush([[a, b, c], [x, y, z]]: Corners, texture: &str) -> String {
    let planes = [
        format!("( {a} 0 0 ) ( {a} 1 0 ) ( {a} 0 1 )"),
        format!("( 0 {b} 0 ) ( 0 {b} 1 ) ( 1 {b} 0 )"),
        format!("( 0 0 {c} ) ( 1 0 {c} ) ( 0 1 {c} )"),
        format!("( {x} 0 0 ) ( {x} 0 1 ) ( {x} 1 0 )"),
        format!("( 0 {y} 0 ) ( 1 {y} 0 ) ( 0 {y} 1 )"),
        format!("( 0 0 {z} ) ( 0 1 {z} ) ( 1 0 {z} )"),
    ];
    let faces = planes.map(|plane| format!("{plane} {texture} 0 0 0 1 1\n"));
    format!("{{\n{}}}\n", faces.concat())
}

/// An entity from `class key=value; key=value` and its brushes.
fn entity(keys: &str, brushes: &str) -> String {
    let (class, keys) = keys.split_once(' ').unwrap_or((keys, ""));
    let pairs = keys.split(';').filter_map(|pair| pair.split_once('='));
    let pairs = pairs.map(|(key, value)| format!("\"{}\" \"{value}\"\n", key.trim()));
    let pairs: String = pairs.collect();
    format!("{{\n\"classname\" \"{class}\"\n{pairs}{brushes}}}\n")
}

fn point(keys: &str) -> String {
    entity(keys, "")
}

fn block(keys: &str, corners: Corners) -> String {
    entity(keys, &brush(corners, "stone"))
}

/// A player at the origin of a wide floor, facing +X, with Quake's movement.
fn play_in(game: &str, entities: &[String]) -> Play {
    let floor = block("worldspawn", [[-4096, -4096, -16], [4096, 4096, 0]]);
    let start = point("info_player_start origin=0 0 24");
    let text = [game, &floor, &start, &entities.concat()].concat();
    let level = Level::from_bytes("test.map", text.as_bytes());
    let level = level.unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(level.warnings, []);
    Play::new(Arc::new(level), "quake", 60.0)
}

fn play(entities: &[String]) -> Play {
    play_in("", entities)
}

/// The things of one of our classes, in the order of the file.
fn all(play: &Play, class: &str) -> Vec<ThingId> {
    let things = play.world.things();
    let things = things.filter(|(_, thing)| thing.entity().class() == class);
    things.map(|(id, _)| id).collect()
}

/// How far a thing is from where it began.
fn moved(play: &Play, id: ThingId) -> Vec3 {
    let thing = play.world.thing(id).unwrap();
    units(thing.pose().translation - thing.entity().pose.translation)
}

/// The same for the first door.
fn door(play: &Play) -> Vec3 {
    moved(play, all(play, "door")[0])
}

fn corners(thing: &Thing) -> [Vec3; 2] {
    let bounds = thing.pose().apply_to_bounds(thing.entity().bounds());
    let [one, other] = [bounds.min, bounds.max].map(units);
    [one.min(other), one.max(other)]
}

/// Fires the gun that a player begins with at a point.
fn shoot(play: &mut Play, at: Vec3) {
    play.wait(0.5).look_at(at).press(Buttons::FIRE).wait(0.1);
}

/// Within `slack` units, which allows for a tick or two of whatever is moving.
#[track_caller]
fn assert_near(found: Vec3, expected: [f32; 3], slack: f32) {
    let gap = found.distance(expected.into());
    assert!(gap <= slack, "{found} is not {expected:?}");
}
