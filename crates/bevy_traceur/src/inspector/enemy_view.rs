//! Draws what enemies are thinking: each one's state, aggro range, path and cover, and the navmesh.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use traceur::{enemy::Enemy, level::Colour};

use super::debug_view::Marks;
use crate::{Motion, PlayerCamera, Simulation};

const NAVMESH: Color = Color::srgb(0.0, 0.6, 0.7);
/// What is further than this from the player, in metres, is left out.
const REACH: f32 = 60.0;
/// How far above the floor lines are drawn, in metres.
const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);
/// The half-width of the cross on a cover point, in metres.
const CROSS: f32 = 0.3;

pub(super) fn draw(
    simulation: Res<Simulation>,
    camera: Single<&PlayerCamera>,
    players: Query<&Motion>,
    mut marks: Gizmos<Marks>,
    mut floor: Gizmos,
) {
    let Ok(here) = players.get(camera.player).map(|motion| motion.position) else {
        return;
    };
    let distance = |enemy: &Enemy| enemy.position().distance(here);
    let enemies = simulation.enemies().map(|(_, enemy)| enemy);
    let mut walker: Option<&Enemy> = None;
    for enemy in enemies.filter(|enemy| distance(enemy) < REACH) {
        let (Some(definition), Some(state)) =
            (enemy.definition(&simulation), enemy.state(&simulation))
        else {
            continue;
        };
        let Colour([red, green, blue]) = state.colour;
        let (colour, capsule) = (Color::srgb_u8(red, green, blue), enemy.capsule());
        let outline = Capsule3d::new(capsule.radius, capsule.a.distance(capsule.b));
        marks
            .primitive_3d(&outline, capsule.centre(), colour)
            .resolution(8);
        let feet = enemy.position() + LIFT;
        let level = Isometry3d::new(feet, Quat::from_rotation_x(FRAC_PI_2));
        floor
            .circle(level, definition.aggro.range, colour)
            .resolution(64);
        let path = enemy.path().map(|point| point + LIFT);
        marks.linestrip([feet].into_iter().chain(path), colour);
        if let Some(cover) = enemy.cover() {
            marks.cross(cover.point + LIFT, CROSS, colour);
            if let Some(vantage) = cover.vantage {
                marks.arrow(cover.point + LIFT, vantage + LIFT, colour);
            }
        }
        let walks = !state.hovers && state.movement() != "stationary";
        if walks && walker.is_none_or(|nearest| distance(enemy) < distance(nearest)) {
            walker = Some(enemy);
        }
    }

    // Each size of body has a mesh of its own.
    let Some(definition) = walker.and_then(|enemy| enemy.definition(&simulation)) else {
        return;
    };
    let navigator = simulation.navigator(&definition.body);
    for polygon in navigator.mesh().polygons() {
        if polygon.iter().any(|corner| corner.distance(here) < REACH) {
            let corners = polygon.iter().chain(polygon.first());
            floor.linestrip(corners.map(|&corner| corner + LIFT), NAVMESH);
        }
    }
}
