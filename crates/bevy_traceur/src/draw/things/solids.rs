//! Doors and switches. Off and on differ in shape as well as in colour.

use std::f32::consts::{FRAC_PI_4, PI};

use bevy::prelude::*;
use traceur::{
    Hue::{self, Black, Green, Red, White},
    mechanism::classes::Door,
};

use super::Subject;
use crate::draw::{
    canvas::{Brush, Style},
    key_hue,
};

/// A handle's height above the foot of its door, in metres.
const HANDLE_HEIGHT: f32 = 1.3;

fn lamp(subject: &Subject) -> Hue {
    if subject.on > 0.5 { Green } else { Red }
}

pub(super) fn door(brush: &mut Brush, subject: &Subject) {
    let entity = subject.thing.entity();
    let (Some(door), Some(state)) = (entity.settings::<Door>(), subject.thing.state::<Door>())
    else {
        return;
    };
    let (turn, size) = subject.broadside();
    let mut face = brush.at(Vec3::ZERO).turned(turn);
    let hinge = door
        .hinge
        .map(|at| turn.inverse() * (Vec3::from(at) - entity.bounds().centre()));
    let side = if hinge.is_some_and(|at| at.x > 0.0) {
        -1.0
    } else {
        1.0
    };
    let scale = (size.x.min(size.y) / 1.5).min(1.0);
    let height = (HANDLE_HEIGHT - size.y / 2.0).min(0.0);
    let shake = 0.04 * subject.rattle * (30.0 * subject.rattle).sin();
    let through = |proud: f32| size.z / scale + 2.0 * proud;

    if entity.mechanism().usable(&entity.common) {
        let mut rose = face
            .at([side * (size.x / 2.0 - 0.25 * scale), height, 0.0])
            .scaled(scale);
        rose.block(Vec3::ZERO, [0.24, 0.24, through(0.02)], White);
        rose.block(Vec3::ZERO, [0.07, 0.07, through(0.1)], Black);
        let mut handle = rose.rolled(side * (0.7 * subject.on + 6.0 * shake));
        for out in [-0.5, 0.5] {
            handle.block(
                [-side * 0.17, 0.0, out * through(0.12)],
                [0.46, 0.08, 0.06],
                Black,
            );
        }
    }
    if let Some(key) = door.key.as_ref().filter(|_| !state.unlocked) {
        let mut lock = face.at([shake, height + 0.5 * scale, 0.0]).scaled(scale);
        let bolt = [0.96 * size.x / scale, 0.14, through(0.03)];
        lock.at(Vec3::ZERO)
            .rolled(0.2)
            .block(Vec3::ZERO, bolt, Black);
        lock.block(Vec3::ZERO, [0.7, 0.7, through(0.05)], White);
        lock.block(
            Vec3::ZERO,
            [0.58, 0.58, through(0.08)],
            Style::Patterned.of(key_hue(key)),
        );
        lock.block([0.0, 0.08, 0.0], [0.2, 0.2, through(0.1)], Black);
        lock.block([0.0, -0.11, 0.0], [0.09, 0.18, through(0.1)], Black);
    }
}

/// A diamond that stands proud of each face, and turns square as it sinks.
pub(super) fn button(brush: &mut Brush, subject: &Subject) {
    for (turn, size) in subject.sides() {
        let side = size.x.min(size.y).min(1.0);
        let mut face = brush.at(Vec3::ZERO).turned(turn);
        face.block(Vec3::ZERO, [0.8 * side, 0.8 * side, size.z + 0.02], Black);
        let proud = 0.04 + 0.3 * side * (1.0 - subject.on);
        let knob = [0.48 * side, 0.48 * side, size.z + proud];
        (face.rolled(FRAC_PI_4 * (1.0 - subject.on))).block(Vec3::ZERO, knob, lamp(subject));
    }
}

/// An arm on each broad face, which is up while it is off.
pub(super) fn lever(brush: &mut Brush, subject: &Subject) {
    let (turn, size) = subject.broadside();
    let length = (0.42 * size.y).clamp(0.2, 0.8);
    for back in [0.0, PI] {
        let mut face = brush.at(Vec3::ZERO).turned(turn).yawed(back);
        let mut pivot = face.at([0.0, 0.1 * size.y, size.z / 2.0]);
        pivot.block(Vec3::ZERO, [0.3 * length, 1.5 * length, 0.03], White);
        let mut arm = pivot.pitched(0.5 + (PI - 1.0) * subject.on);
        arm.block(
            Vec3::Y * length / 2.0,
            Vec3::new(0.13, 1.0, 0.13) * length,
            Black,
        );
        arm.block(
            Vec3::Y * length,
            Vec3::new(0.75, 0.28, 0.28) * length,
            lamp(subject),
        );
    }
}

/// Squares within squares, which turn when it is struck.
pub(super) fn target(brush: &mut Brush, subject: &Subject) {
    let (turn, size) = subject.broadside();
    let side = size.x.min(size.y);
    let mut face = brush
        .at(Vec3::ZERO)
        .turned(turn)
        .rolled(FRAC_PI_4 * subject.on);
    let rings = [(0.7, White), (0.46, lamp(subject)), (0.2, Black)];
    for (layer, (share, hue)) in (1..).zip(rings) {
        let depth = size.z + 0.03 * layer as f32;
        face.block(Vec3::ZERO, [share * side, share * side, depth], hue);
    }
}

/// A frame round a diamond, which grows to fill it under a weight.
pub(super) fn plate(brush: &mut Brush, subject: &Subject) {
    let (size, on) = (subject.size.xz(), subject.on);
    let mut top = brush.at(Vec3::Y * subject.size.y / 2.0).laid_flat();
    let rim = if on > 0.5 { Green } else { Black };
    top.outline(size, 0.1, rim);
    let least = size.min_element();
    top.block(Vec3::ZERO, [0.72 * least, 0.72 * least, 0.01], White);
    let side = least * (0.36 + 0.26 * on);
    let mut middle = top.rolled(FRAC_PI_4 * (1.0 - on));
    middle.block(Vec3::ZERO, [side, side, 0.02], lamp(subject));
}
