//! A disc under each body, on the spot where it would land.

use bevy::prelude::*;
use traceur::{
    Hue, Who,
    collide::{Capsule, Filter, Layers},
};

use super::{
    Drawn,
    canvas::{Canvas, Style},
};
use crate::Simulation;

/// How far down a floor is looked for, in metres.
const REACH: f32 = 100.0;
/// Only bodies within this many metres of the camera have one, since each takes a sweep.
const RANGE: f32 = 50.0;
/// The disc's lift off the floor, in metres, which keeps the two from flickering.
pub(super) const LIFT: f32 = 0.02;
/// The probe is this much of the body's width, so that it slips past a wall being touched.
const PROBE_SHARE: f32 = 0.8;
/// A face whose normal rises less than this is the side of a ledge, whose top takes the shadow.
const LEAST_RISE: f32 = 0.2;

pub(super) fn paint(simulation: Res<Simulation>, drawn: Drawn, mut canvas: ResMut<Canvas>) {
    for (_, who, placed) in drawn.iter() {
        let body = match who {
            Who::Player(id) => (simulation.player(id)).map(|player| {
                (
                    player.tuning.body.radius,
                    player.character.up,
                    player.body(),
                )
            }),
            Who::Enemy(id) => {
                let enemy = simulation.enemy(id).filter(|enemy| {
                    let radius = enemy.capsule().radius;
                    !enemy.is_grounded() || canvas.sight.reaches(placed.translation, 2.0 * radius)
                });
                enemy.map(|enemy| (enemy.capsule().radius, Vec3::Y, enemy.body()))
            }
            _ => None,
        };
        if let Some((radius, up, own)) = body
            && placed.translation.distance(canvas.eye.translation) < RANGE
        {
            let filter = Filter::only(Layers::SOLID).without(own);
            if let Some(floor) = floor(&simulation, placed.translation, up, radius, filter) {
                let ink = Style::Disc.of(Hue::Black).sheer(0.45);
                (canvas.brush(floor)).block(Vec3::ZERO, [2.0 * radius, 2.0 * radius, 0.0], ink);
            }
        }
    }
}

/// The floor under a body's feet, with +Z out of it.
fn floor(
    world: &traceur::World,
    feet: Vec3,
    up: Vec3,
    radius: f32,
    filter: Filter,
) -> Option<Transform> {
    let centre = feet + up * radius;
    let probe = Capsule::sphere(centre, radius * PROBE_SHARE);
    let hit = world.scene().sweep(probe, -up * REACH, filter)?;
    let floor = if hit.face.dot(up) > LEAST_RISE {
        hit.face
    } else {
        up
    };
    let drop = (centre - hit.point).dot(floor) / up.dot(floor);
    let spot = Transform::from_translation(centre - up * drop + floor * LIFT);
    Some(spot.with_rotation(Quat::from_rotation_arc(Vec3::Z, floor)))
}
