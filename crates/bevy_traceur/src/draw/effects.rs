//! What events leave in the air for a moment: tracers, shards, blasts and rings.

use std::{
    collections::VecDeque,
    f32::consts::{FRAC_PI_4, TAU},
};

use bevy::prelude::*;
use traceur::{
    Event, EventKind,
    Hue::{self, Black, Blue, Red, White, Yellow},
    Who, combat, enemy, mechanism, props,
};

use super::{
    canvas::{Canvas, Style},
    weapons,
};
use crate::{Simulation, WorldEvent};

/// Beyond this many at once, a new effect replaces the oldest.
const MOST: usize = 512;
/// The turn between one shard and the next that spreads any number of them evenly.
const GOLDEN_ANGLE: f32 = TAU * 0.382;
/// What happens nearer the camera than this, in metres, would only blind it.
const TOO_NEAR: f32 = 1.0;
/// Within this many metres of the camera, shards and lines grow thinner as they come nearer.
const THINNING: f32 = 8.0;

#[derive(Clone, Copy)]
enum Shape {
    /// A streak to this point.
    Tracer(Vec3),
    /// Bars that fly apart.
    Shards {
        count: u32,
        reach: f32,
        /// Added to each one's direction.
        lean: Vec3,
        hues: &'static [Hue],
    },
    /// A disc and a square that grow to this radius.
    Blast(f32),
    /// A level square that spreads to this radius.
    Ring(f32, Hue),
}

pub(super) struct Effect {
    shape: Shape,
    at: Vec3,
    /// In seconds.
    age: f32,
    life: f32,
}

fn shards(count: u32, reach: f32, lean: Vec3, hues: &'static [Hue]) -> Shape {
    Shape::Shards {
        count,
        reach,
        lean,
        hues,
    }
}

/// Gives `add` each shape that an event leaves, with its place and its life.
fn begin(event: &Event, eye: Transform, mut add: impl FnMut(Shape, Vec3, f32)) {
    use {EventKind::*, combat::Event as Blow, mechanism::Event as Work};
    let (at, up) = (event.at, Vec3::Y * 0.5);
    let is_near = at.distance(eye.translation) < TOO_NEAR;
    match event.kind {
        // Shots leave from the eye, where a tracer would be a dot.
        Combat(Blow::Tracer { to }) if is_near => {
            add(Shape::Tracer(to), eye * weapons::MUZZLE, 0.12);
        }
        Combat(Blow::Tracer { to }) => add(Shape::Tracer(to), at, 0.12),
        Combat(Blow::Exploded { radius }) => {
            add(Shape::Blast(radius), at, 0.35);
            add(shards(22, radius, up, &[Black, Red, Yellow]), at, 0.7);
        }
        _ if is_near => {}
        Combat(Blow::Impact { normal }) => match event.who {
            Who::Enemy(_) => add(shards(7, 0.8, normal, &[Red, Yellow]), at, 0.3),
            Who::Player(_) => {}
            _ => add(shards(5, 0.45, normal, &[Black]), at, 0.3),
        },
        Combat(Blow::Died) if matches!(event.who, Who::Enemy(_)) => {
            add(shards(18, 2.2, up, &[Black, Red, Black, White]), at, 0.8);
        }
        Combat(Blow::Parried) => add(shards(10, 0.9, Vec3::ZERO, &[Yellow]), at, 0.25),
        Puzzle(Work::PickedUp | Work::Unlocked) => {
            add(shards(9, 0.9, up, &[Yellow, White]), at, 0.45);
        }
        Puzzle(Work::Checkpoint | Work::Finished { .. }) => {
            add(shards(24, 3.0, Vec3::Y, &[Red, Blue, Yellow]), at, 1.0);
        }
        Puzzle(Work::Launched) => add(Shape::Ring(2.5, Yellow), at, 0.4),
        Puzzle(Work::Warped) | Prop(props::Event::Returned) | Combat(Blow::Respawned) => {
            add(Shape::Ring(1.5, Blue), at, 0.5);
        }
        Enemy(enemy::Event::Appeared) => add(Shape::Ring(1.8, Red), at, 0.5),
        _ => {}
    }
}

impl Effect {
    fn paint(&self, canvas: &mut Canvas) {
        let share = self.age / self.life;
        // Fast at first, and slowing to the end.
        let (out, left) = (1.0 - (1.0 - share).powi(3), 1.0 - share);
        let eye = canvas.eye.translation;
        let thinned = |point: Vec3| left * (point.distance(eye) / THINNING).min(1.0);
        match self.shape {
            Shape::Tracer(to) => {
                let from = self.at.lerp(to, share * share);
                let mut brush = canvas.brush(Transform::IDENTITY);
                brush.bar(from, to, 0.012 + 0.025 * left, Style::Glow.of(Hue::Orange));
            }
            Shape::Shards {
                count,
                reach,
                lean,
                hues,
            } => {
                let mut brush = canvas.brush(Transform::from_translation(self.at));
                for (index, &hue) in (0..count).zip(hues.iter().cycle()) {
                    let turn = index as f32 * GOLDEN_ANGLE + self.at.element_sum();
                    let rise = (index as f32 + 0.5) / count as f32 * 2.0 - 1.0;
                    let round = Vec2::from_angle(turn) * (1.0 - rise * rise).sqrt();
                    let way = (Vec3::new(round.x, rise, round.y) + lean).normalize_or(Vec3::Y);
                    // The longer, the thinner: from a square to a line.
                    let length = (turn * 1.7).rem_euclid(1.0);
                    let head = way * reach * (0.15 + 0.85 * out) * (0.6 + 0.4 * length);
                    let tail = head - way * reach * (0.1 + 0.35 * length) * left;
                    let thickness = reach.min(2.5) * (0.14 - 0.12 * length);
                    brush.bar(tail, head, thickness * thinned(self.at + head), hue);
                }
            }
            Shape::Blast(radius) => {
                let line = 0.16 * thinned(self.at);
                let mut brush = canvas.facing(self.at).scaled(radius * (0.3 + 0.7 * out));
                let fire = Style::Disc.of(Yellow).sheer(0.7 * left);
                brush.block(Vec3::ZERO, [2.0, 2.0, 0.0], fire);
                let mut square = brush.at(Vec3::Z * 0.05).rolled(FRAC_PI_4 * (0.5 + share));
                square.outline([1.2; 2], line, Style::Glow.of(Red));
            }
            Shape::Ring(radius, hue) => {
                let mut brush = canvas.brush(Transform::from_translation(self.at));
                let mut ring = brush.at(Vec3::Y * (0.1 + share)).laid_flat();
                ring.outline([2.0 * radius * out; 2], 0.15 * left, hue);
            }
        }
    }
}

pub(super) fn paint(
    (time, simulation): (Res<Time>, Res<Simulation>),
    mut events: MessageReader<WorldEvent>,
    mut effects: Local<VecDeque<Effect>>,
    mut canvas: ResMut<Canvas>,
) {
    effects.retain_mut(|effect| {
        effect.age += time.delta_secs();
        effect.age < effect.life && simulation.tick() > 0
    });
    for WorldEvent { event, .. } in events.read() {
        begin(event, canvas.eye, |shape, at, life| {
            if effects.len() == MOST {
                effects.pop_front();
            }
            effects.push_back(Effect {
                shape,
                at,
                age: 0.0,
                life,
            });
        });
    }
    effects.iter().for_each(|effect| effect.paint(&mut canvas));
}
