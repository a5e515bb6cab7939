//! Every projectile, as one box along its flight.

use bevy::prelude::*;
use traceur::{Hue, Who};

use super::canvas::{Block, Canvas};
use crate::Simulation;

/// None is drawn thinner than this, in metres.
const LEAST_WIDTH: f32 = 0.12;
/// A box is stretched by the way that it goes in this many seconds, up to this many metres.
const STREAK: f32 = 0.012;
const LONGEST_STREAK: f32 = 2.0;
/// Nearer the camera than this, in metres, it shrinks, so that a shot never fills the picture.
const NEAR: f32 = 2.0;

pub(super) fn paint(
    simulation: Res<Simulation>,
    clock: Res<Time<Fixed>>,
    mut canvas: ResMut<Canvas>,
) {
    let behind = simulation.dt() * (1.0 - clock.overstep_fraction());
    let Canvas {
        opaque, eye, sight, ..
    } = &mut *canvas;
    let blocks = simulation.projectiles().filter_map(|shot| {
        let translation = shot.position - shot.velocity * behind;
        if !sight.reaches(translation, LONGEST_STREAK + 2.0 * shot.radius) {
            return None;
        }
        let (way, speed) = shot.velocity.normalize_and_length();
        let width = (1.6 * shot.radius).max(LEAST_WIDTH);
        let size = Vec3::new(width + (speed * STREAK).min(LONGEST_STREAK), width, width);
        let placed = Transform {
            translation,
            rotation: Quat::from_rotation_arc(Vec3::X, way),
            scale: size * (translation.distance(eye.translation) / NEAR).min(1.0),
        };
        let hue = match shot.by {
            Who::Player(_) => Hue::Blue,
            _ => Hue::Orange,
        };
        Some(Block(placed, hue.into()))
    });
    opaque.extend(blocks);
}
