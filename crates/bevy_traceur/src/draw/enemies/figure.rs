//! An enemy's boxes. Lengths are shares of its capsule's radius, with the feet at the origin.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use bevy::prelude::*;
use traceur::Hue::{Black, Blue, Red, White, Yellow};

use super::anatomy::{Anatomy, Carriage};
use crate::draw::canvas::{Brush, Style};

/// What an enemy is doing, as far as it shows.
#[derive(Clone, Copy, Default)]
pub(super) struct Bearing {
    /// Its capsule's height, in radii.
    pub height: f32,
    /// Its legs' swing, from −1 to 1.
    pub stride: f32,
    pub is_alert: bool,
    /// From 0 to 1.
    pub wind_up: f32,
    /// Each falls from 1 to 0 after a shot or a blow.
    pub recoil: f32,
    pub swing: f32,
}

pub(super) fn paint(brush: &mut Brush, anatomy: &Anatomy, bearing: Bearing) {
    let Bearing { height, .. } = bearing;
    let hips = match anatomy.carriage {
        Carriage::Rotor => 0.0,
        Carriage::Legs | Carriage::Plinth => 0.4 * height,
    };
    carriage(brush, anatomy.carriage, hips, bearing);
    let lean = 0.25 * bearing.wind_up * f32::from(anatomy.hammer) - 0.35 * bearing.swing;
    let mut trunk = brush.at(Vec3::Y * hips).pitched(lean);
    let tall = height - hips;
    let mut chest = trunk.at(Vec3::Y * 0.5 * tall);
    match anatomy.bomb {
        Some(_) => bomb(&mut chest, bearing),
        None => torso(&mut chest, tall, bearing),
    }
    barrels(&mut chest, &anatomy.barrels, bearing);
    if anatomy.hammer {
        // It hangs ready, is raised right back, and comes down in front.
        let angle = -0.7 + 3.0 * bearing.wind_up.sqrt() + 0.5 * bearing.swing;
        let mut arm = chest.at([1.15, 0.1 * tall, 0.0]).pitched(angle);
        arm.block([0.0, 0.0, -0.9], [0.3, 0.3, 2.1], Black);
        arm.block([0.0, 0.0, -2.2], [0.85, 1.4, 0.85], Yellow);
    }
    if anatomy.shield {
        let mut shield = chest
            .at([-0.95, -0.2 * tall, -0.75])
            .yawed(0.45)
            .rolled(0.1);
        shield.block(Vec3::ZERO, [1.2, 0.9 * tall, 0.16], Blue);
        shield
            .rolled(0.7)
            .block(Vec3::ZERO, [1.2, 0.16, 0.2], White);
    }
    if anatomy.pennant {
        chest.block([-0.6, 0.5 * tall, 0.7], [0.1, tall, 0.1], Black);
        chest.block([-0.6, tall - 0.3, 1.25], [0.06, 0.55, 1.0], Blue);
    }
    if anatomy.badge {
        let spin = 2.0 * chest.seconds;
        let mut badge = chest
            .at(Vec3::Y * (0.5 * tall + 0.7))
            .yawed(spin)
            .rolled(FRAC_PI_4);
        badge.cube(0.5, Style::Patterned.of(Yellow));
    }
}

fn carriage(brush: &mut Brush, carriage: Carriage, hips: f32, bearing: Bearing) {
    match carriage {
        Carriage::Plinth => {
            brush.block(Vec3::Y * 0.15 * hips, [2.2, 0.3 * hips, 2.2], Black);
            let mut step = brush.at(Vec3::Y * 0.45 * hips).yawed(FRAC_PI_4);
            step.block(Vec3::ZERO, [1.4, 0.3 * hips, 1.4], White);
            brush.block(Vec3::Y * 0.8 * hips, [0.7, 0.4 * hips, 0.7], Black);
        }
        Carriage::Legs => {
            for side in [-1.0, 1.0] {
                let hip = brush.at([0.42 * side, hips, 0.0]);
                let mut leg = hip.pitched(0.7 * side * bearing.stride);
                leg.block(Vec3::NEG_Y * hips / 2.0, [0.42, hips, 0.5], Black);
                leg.block([0.0, 0.13 - hips, -0.2], [0.5, 0.26, 0.9], Black);
            }
        }
        Carriage::Rotor => {
            let spin = 14.0 * brush.seconds;
            let mut hub = brush.at(Vec3::Y * (bearing.height + 0.35)).yawed(spin);
            hub.block(Vec3::NEG_Y * 0.4, [0.16, 0.8, 0.16], Black);
            hub.block(Vec3::ZERO, [4.2, 0.1, 0.4], Black);
            hub.block(Vec3::Y * 0.1, [0.4, 0.1, 4.2], Black);
        }
    }
}

/// An eye on a face `depth` ahead. It is a slit until there is a target.
fn eye(brush: &mut Brush, depth: f32, bearing: Bearing) {
    let (open, hue) = if bearing.is_alert {
        (0.34, Yellow)
    } else {
        (0.1, White)
    };
    brush.block([0.0, 0.0, -depth], [0.72, open, 0.08], Style::Glow.of(hue));
}

fn torso(chest: &mut Brush, tall: f32, bearing: Bearing) {
    let head = (0.36 * tall).min(1.0);
    chest.block(Vec3::NEG_Y * head / 2.0, [1.7, tall - head, 1.15], Red);
    let mut face = chest.at(Vec3::Y * (tall - head) / 2.0);
    face.block(Vec3::ZERO, [1.0, head, 1.0], Black);
    eye(&mut face, 0.5, bearing);
}

/// A spiked cube, which swells and flashes ever faster as its fuse burns.
fn bomb(chest: &mut Brush, bearing: Bearing) {
    let flashes = (6.0 * bearing.wind_up.powi(2)).fract() > 0.5;
    let mut core = chest.at(Vec3::ZERO).scaled(1.0 + 0.6 * bearing.wind_up);
    eye(&mut core, 0.72, bearing);
    let mut core = core.rolled(FRAC_PI_4);
    core.cube(1.4, if flashes { Yellow } else { Red });
    for turn in [0.0, FRAC_PI_2] {
        (core.at(Vec3::ZERO).rolled(turn)).block(Vec3::ZERO, [2.9, 0.2, 0.2], Black);
    }
}

/// One for each way that its pattern fires. A charge grows at each muzzle.
fn barrels(chest: &mut Brush, headings: &[f32], bearing: Bearing) {
    let aside = if headings.len() == 1 { 0.6 } else { 0.0 };
    let bore = if headings.len() > 8 { 0.22 } else { 0.36 };
    for &heading in headings {
        let mut mount = chest.at([aside, -0.15, 0.0]).yawed(heading);
        let mut barrel = mount.at(Vec3::Z * 0.4 * bearing.recoil);
        barrel.block([0.0, 0.0, -1.1], [bore, bore, 1.8], Black);
        barrel.block([0.0, 0.0, -1.9], [1.4 * bore, 1.4 * bore, 0.3], White);
        let charge = bearing.wind_up.max(bearing.recoil);
        if charge > 0.0 {
            let mut muzzle = barrel.at([0.0, 0.0, -2.3]).rolled(3.0 * charge);
            muzzle.cube(2.0 * bore * charge, Style::Glow.of(Yellow));
        }
    }
}
