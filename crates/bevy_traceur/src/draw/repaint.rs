//! A change of colour, which spreads over the world from whoever made it.

use bevy::prelude::*;
use traceur::Hue;

use super::{
    Palette,
    canvas::Canvas,
    material::{Flat, Materials},
};
use crate::Simulation;

/// How long the front takes to cross the world, in seconds.
const SWEEP: f32 = 0.9;
/// How far it has gone by then, in metres. It starts slowly, so that it is seen in a small room.
const REACH: f32 = 140.0;
/// How much of the world's colour the void takes.
const VOID_TINT: f32 = 0.1;

/// The last change of colour.
#[derive(Default)]
pub(super) struct Front {
    before: Option<Hue>,
    now: Option<Hue>,
    centre: Vec3,
    /// From 1 as it sets out to 0 when it has passed.
    left: f32,
}

pub(super) fn spread(
    (time, simulation): (Res<Time>, Res<Simulation>),
    (palette, canvas): (Res<Palette>, Res<Canvas>),
    mut front: Local<Front>,
    (mut materials, mut assets): (ResMut<Materials>, ResMut<Assets<Flat>>),
    mut void: ResMut<ClearColor>,
) {
    if simulation.colour() != front.now {
        *front = Front {
            before: front.now,
            now: simulation.colour(),
            centre: canvas.eye.translation,
            // A level begins already painted.
            left: f32::from(simulation.tick() > 0),
        };
    } else if front.left > 0.0 {
        front.left = (front.left - time.delta_secs() / SWEEP).max(0.0);
    } else if !palette.is_changed() {
        return;
    }
    let srgb = |colour: Color| colour.to_srgba().to_vec4();
    let paper = srgb(palette.paper());
    // Its warmth is taken out first, or blue would give grey.
    let neutral = Vec3::splat(paper.xyz().max_element()).extend(1.0);
    let tinted =
        |hue: Option<Hue>| hue.map_or(paper, |hue| neutral.lerp(srgb(palette.hue(hue)), VOID_TINT));
    let index = |hue: Option<Hue>| hue.map_or(Hue::ALL.len(), |hue| hue as usize) as u32;
    let radius = match front.left {
        0.0 => f32::MAX,
        left => REACH * (1.0 - left).powi(2),
    };

    let colours = &mut materials.colours;
    colours.paper = paper;
    colours.void = tinted(front.now).lerp(tinted(front.before), front.left);
    colours.ink = srgb(palette.ink());
    colours.hues = Hue::ALL.map(|hue| srgb(palette.hue(hue)));
    colours.marks = Hue::ALL.map(|hue| srgb(palette.mark(hue)));
    colours.front = front.centre.extend(radius);
    (colours.before, colours.now) = (index(front.before), index(front.now));
    void.0 = Srgba::from_vec4(colours.void).into();
    for (_, material) in assets.iter_mut() {
        material.colours = *colours;
    }
}
