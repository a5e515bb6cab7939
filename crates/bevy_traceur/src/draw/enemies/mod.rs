//! Enemies, whose shapes tell their blocks, and the signs that hang about them.

pub(super) mod anatomy;
mod figure;

use std::{collections::BTreeMap, f32::consts::FRAC_PI_4, sync::Arc};

use bevy::prelude::*;
use traceur::{
    Hue::{Black, Red, White, Yellow},
    Who,
    combat::{Definitions, EnemyKind},
    enemy::Enemy,
};

use self::{anatomy::Anatomy, figure::Bearing};
use super::{
    Drawn,
    canvas::{Brush, Canvas, Style},
    model::Model,
    recent::{Beat, Recent},
};
use crate::Simulation;

/// Radians of a stride in each second, and the speed in m/s at which the legs swing fully.
const CADENCE: f32 = 11.0;
const FULL_SWING_SPEED: f32 = 5.0;

/// No part or sign is further from an enemy's feet than this many times its height.
const SPREAD: f32 = 3.5;

/// Those of the definitions that are in play.
#[derive(Default)]
pub(super) struct Anatomies(Option<Arc<Definitions>>, BTreeMap<EnemyKind, Anatomy>);

pub(super) fn paint(
    (simulation, recent): (Res<Simulation>, Res<Recent>),
    (drawn, models): (Drawn, Query<&Model>),
    (mut canvas, mut known): (ResMut<Canvas>, Local<Anatomies>),
) {
    let Anatomies(basis, anatomies) = &mut *known;
    let before = basis.replace(simulation.definitions().clone());
    if before.is_none_or(|before| !Arc::ptr_eq(&before, simulation.definitions())) {
        anatomies.clear();
    }
    for (entity, who, placed) in drawn.iter() {
        let Who::Enemy(id) = who else {
            continue;
        };
        let Some((enemy, definition)) =
            (simulation.enemy(id)).and_then(|it| Some((it, it.definition(&simulation)?)))
        else {
            continue;
        };
        let anatomy = (anatomies.entry(enemy.kind()))
            .or_insert_with(|| Anatomy::of(definition, simulation.definitions()));
        let radius = definition.body.radius;
        let height = definition.body.height.max(2.0 * radius);
        let reach = (SPREAD * height).max(anatomy.bomb.unwrap_or(0.0));
        if !canvas.sight.reaches(placed.translation, reach) {
            continue;
        }
        let pace = (enemy.velocity().xz().length() / FULL_SWING_SPEED).min(1.0);
        let bearing = Bearing {
            height: height / radius,
            stride: pace * (CADENCE * canvas.seconds + entity.index_u32() as f32).sin(),
            is_alert: enemy.target().is_some(),
            wind_up: enemy.wind_up().unwrap_or(0.0),
            recoil: recent.fading(who, Beat::Fired, 0.12),
            swing: recent.fading(who, Beat::Swung, 0.35),
        };

        if !models.get(entity).is_ok_and(|model| model.is_shown) {
            let hurt = recent.fading(who, Beat::Hurt, 0.2);
            let reel = f32::from(enemy.is_staggered(&simulation));
            let sway = 0.15 * reel * (7.0 * canvas.seconds).sin();
            let brush = canvas.brush(placed.with_scale(Vec3::splat(radius)));
            let mut brush = brush.pitched(0.15 * hurt + 0.3 * reel).rolled(sway);
            brush.wash = (hurt > 0.6).then_some(White);
            figure::paint(&mut brush, anatomy, bearing);
        }
        let centre = placed.translation + Vec3::Y * height / 2.0;
        // Signs are drawn toward the eye and shrunk to match, which clears them of its limbs.
        let sight = canvas.eye.translation - centre;
        let drawn_in = (2.0 * radius / sight.length()).min(0.5);
        let mut sign = canvas
            .facing(centre + sight * drawn_in)
            .scaled(1.0 - drawn_in);
        signs(
            &mut sign,
            enemy,
            height.max(4.0 * radius),
            simulation.is_marked(id),
        );
        if let (Some(reach), Some(fuse)) = (anatomy.bomb, enemy.wind_up()) {
            let danger = Style::Disc.of(Red).sheer(0.1 + 0.15 * fuse);
            let mut level = canvas.brush(Transform::from_translation(placed.translation));
            level.block(Vec3::Y * 0.04, [2.0 * reach, 0.0, 2.0 * reach], danger);
        }
    }
}

/// Its wind-up, its mark and its health, about a body that fits in a square of `side` metres.
fn signs(brush: &mut Brush, enemy: &Enemy, side: f32, is_marked: bool) {
    let glow = |hue| Style::Glow.of(hue);
    if let Some(share) = enemy.wind_up() {
        // It closes on the body as the attack comes.
        let hue = if share < 0.7 { Yellow } else { Red };
        let mut diamond = brush.at(Vec3::ZERO).rolled(FRAC_PI_4);
        diamond.outline(
            [side * (1.3 - 0.7 * share); 2],
            0.04 + 0.04 * share,
            glow(hue),
        );
    }
    if is_marked {
        let mut slash = brush.at(Vec3::ZERO).rolled(-0.5);
        slash.block(Vec3::ZERO, [0.8 * side, 0.11, 0.0], glow(Black));
        slash.block(Vec3::Z * 0.01, [0.76 * side, 0.055, 0.0], glow(White));
    }
    let left = enemy.health.share();
    if left < 1.0 {
        let mut bar = brush.at(Vec3::Y * (0.5 * side + 0.15));
        bar.block(Vec3::ZERO, [0.86, 0.12, 0.0], glow(Black));
        bar.block(
            [0.4 * (left - 1.0), 0.0, 0.01],
            [0.8 * left, 0.06, 0.0],
            glow(Yellow),
        );
    }
}
