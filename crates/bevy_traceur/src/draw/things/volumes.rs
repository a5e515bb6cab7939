//! What is passed through. Whatever acts on a player moves, and shows which way.

use std::f32::consts::{FRAC_PI_4, PI};

use bevy::prelude::*;
use traceur::{
    Hue::{Black, Blue, Green, Red, White, Yellow},
    mechanism::classes::{ColourGate, Pad, Viewpoint},
};

use super::Subject;
use crate::draw::{
    canvas::{Brush, Paint, Style},
    shadow::LIFT,
};

/// The distance between a hazard's spikes in metres, and the most along one side.
const SPIKE_SPACING: f32 = 0.6;
const MOST_SPIKES: f32 = 16.0;

/// An arrowhead in the XY plane, which points along +Y from its tip at the origin.
pub(super) fn chevron(brush: &mut Brush, arm: f32, paint: impl Into<Paint>) {
    let (paint, thickness) = (paint.into(), 0.24 * arm);
    let mut corner = brush.at(Vec3::ZERO).rolled(FRAC_PI_4);
    let middle = (thickness - arm) / 2.0;
    corner.block([middle, 0.0, 0.0], [arm, thickness, thickness / 2.0], paint);
    let rest = [thickness, arm - thickness, thickness / 2.0];
    corner.block([0.0, -arm / 2.0, 0.0], rest, paint);
}

fn floor<'a>(brush: &'a mut Brush, subject: &Subject) -> Brush<'a> {
    brush.at(Vec3::Y * (LIFT - subject.size.y / 2.0))
}

/// Three phases from 0 to 1, evenly spaced, each of which takes `period` seconds.
fn procession(seconds: f32, period: f32) -> [f32; 3] {
    [0.0, 1.0, 2.0].map(|place| (seconds / period + place / 3.0).fract())
}

/// Squares that leave it the way that it throws.
pub(super) fn pad(brush: &mut Brush, subject: &Subject) {
    let (entity, world) = (subject.thing.entity(), subject.world);
    let Some(pad) = entity.settings::<Pad>() else {
        return;
    };
    let apex = pad
        .to
        .as_ref()
        .and_then(|name| world.thing(*world.named(name).first()?));
    let way = apex.map_or(pad.velocity.into(), |apex| {
        // An arc sets out twice as steeply as the line to its top.
        entity.pose.inverse().apply(apex.pose().translation) * Vec3::new(1.0, 2.0, 1.0)
    });
    let side = subject.size.xz().min_element().clamp(0.5, 3.0);
    let mut base = floor(brush, subject);
    base.at(Vec3::ZERO)
        .laid_flat()
        .outline(subject.size.xz(), 0.14, Black);
    let mut jet = base.turned(Quat::from_rotation_arc(Vec3::Y, way.normalize_or(Vec3::Y)));
    for share in procession(jet.seconds, 1.2) {
        let mut tip = jet.at(Vec3::Y * side * (0.3 + 0.8 * share));
        let arm = 0.4 * side * (PI * share).sin().sqrt();
        chevron(&mut tip, arm, Yellow);
        chevron(&mut tip.yawed(PI / 2.0), arm, Black);
    }
}

/// A frame, and squares that fall into it.
pub(super) fn teleporter(brush: &mut Brush, subject: &Subject) {
    let (turn, size) = subject.broadside();
    let mut face = brush.at(Vec3::ZERO).turned(turn);
    face.outline(size.xy(), 0.16, Black);
    for share in procession(face.seconds, 2.4) {
        let side = 0.75 * size.xy().min_element() * (1.0 - share);
        let mut square = face.at(Vec3::ZERO).rolled(share * PI / 2.0);
        square.outline([side; 2], 0.12 * (PI * share).sin(), Blue);
    }
}

pub(super) fn colour_gate(brush: &mut Brush, subject: &Subject) {
    let gate = subject.thing.entity().settings::<ColourGate>();
    let hue = gate.and_then(|gate| gate.world_colour);
    let (turn, size) = subject.broadside();
    let paint = hue.map_or(White.into(), |hue| Style::Patterned.of(hue));
    (brush.at(Vec3::ZERO).turned(turn)).outline(size.xy(), 0.25, paint);
}

/// Spikes over its top. One that is not drawn, such as the bottom of a pit, has none.
pub(super) fn hazard(brush: &mut Brush, subject: &Subject) {
    if !subject.is_visible {
        return;
    }
    let area = subject.size.xz();
    let counts = (area / SPIKE_SPACING)
        .round()
        .clamp(Vec2::ONE, Vec2::splat(MOST_SPIKES));
    let side = (0.5 * (area / counts).min_element()).min(0.4);
    let on_its_corner = Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y);
    for row in 0..counts.y as u32 {
        for column in 0..counts.x as u32 {
            let place = ((UVec2::new(column, row).as_vec2() + 0.5) / counts - 0.5) * area;
            let hue = if (row + column) % 2 == 0 { Black } else { Red };
            let spike = brush.at([place.x, subject.size.y / 2.0, place.y]);
            spike.turned(on_its_corner).cube(side, hue);
        }
    }
}

/// A flag that is run up when it is reached.
pub(super) fn checkpoint(brush: &mut Brush, subject: &Subject) {
    let hue = if subject.on > 0.5 { Green } else { White };
    let mut base = floor(brush, subject);
    (base.at(Vec3::ZERO).laid_flat()).outline(subject.size.xz(), 0.08, Green);
    // At the edge, where nobody respawns inside it.
    let mut pole = base.at(Vec3::X * subject.size.x.min(6.0) / 2.0);
    pole.block(Vec3::Y * 1.4, [0.08, 2.8, 0.08], Black);
    let sway = 0.25 * (2.0 * pole.seconds).sin();
    let height = 0.8 + 1.6 * subject.on;
    pole.yawed(sway)
        .block([-0.5, height, 0.0], [0.92, 0.62, 0.04], hue);
}

/// A chequered floor under a turning black square.
pub(super) fn finish(brush: &mut Brush, subject: &Subject) {
    let size = subject.size;
    let mut base = floor(brush, subject);
    let cell = size.xz() / 4.0;
    for (column, row) in (0..16).map(|at| (at % 4, at / 4)) {
        let place = (IVec2::new(column, row).as_vec2() - 1.5) * cell;
        let hue = if (row + column) % 2 == 0 {
            Black
        } else {
            White
        };
        base.block([place.x, 0.0, place.y], [cell.x, LIFT, cell.y], hue);
    }
    let (spin, height) = (0.7 * base.seconds, size.y.clamp(2.0, 3.0));
    for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        let place = Vec2::from(corner) * size.xz() / 2.0;
        base.block([place.x, height / 2.0, place.y], [0.1, height, 0.1], Red);
    }
    (base.at(Vec3::Y * height).laid_flat()).outline(size.xz(), 0.12, Red);
    let mut emblem = base
        .at(Vec3::Y * 0.7 * height)
        .yawed(spin)
        .scaled(1.0 - subject.on);
    emblem.at(Vec3::ZERO).rolled(0.3).cube(0.7, Black);
    emblem
        .at(Vec3::ZERO)
        .rolled(-0.55)
        .block(Vec3::ZERO, [2.0, 0.12, 0.12], Red);
    emblem.at([0.65, 0.5, 0.0]).rolled(-0.55).cube(0.22, Yellow);
}

/// An arrow toward the figure, which is framed once it has been seen.
pub(super) fn viewpoint(brush: &mut Brush, subject: &Subject) {
    let entity = subject.thing.entity();
    let Some(viewpoint) = entity.settings::<Viewpoint>() else {
        return;
    };
    let top = Vec3::new(0.0, subject.size.y / 2.0, -0.18);
    chevron(&mut brush.at(top).laid_flat(), 0.5, White);
    if subject.on > 0.01 {
        let view = viewpoint.view();
        let eye = brush.at(view.translation - entity.bounds().centre());
        let mut eye = eye
            .turned(Quat::from_mat3(&view.rotation))
            .scaled(viewpoint.near);
        let side = 2.4 * (viewpoint.span.to_radians() / 2.0).tan() * (2.0 - subject.on);
        let gold = Style::Glow.of(Yellow);
        eye.at(Vec3::NEG_Z)
            .outline([side; 2], 0.025 * subject.on, gold);
    }
}
