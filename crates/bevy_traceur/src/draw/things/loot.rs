//! What is picked up: keys, crates and pickups.

use bevy::prelude::*;
use traceur::{
    Hue::{Black, Blue, Red, White},
    mechanism::classes::Pickup,
    props::Prop,
};

use super::{Subject, hues, volumes::chevron};
use crate::draw::{
    canvas::{Brush, Style},
    key_hue, weapons,
};

/// A key 1 m long, in the XY plane. A black rim sets it off from a door of its own colour.
fn key(brush: &mut Brush, name: &str) {
    let mut key = brush.at(Vec3::ZERO).rolled(0.2);
    for (hue, rim, depth) in [(Black, 0.05, 0.06), (key_hue(name), 0.0, 0.1)] {
        let mut bar = |[x, y]: [f32; 2], [width, height]: [f32; 2]| {
            let size = [width + rim, height + rim, depth];
            key.block([x, y, 0.0], size, Style::Glow.of(hue));
        };
        for side in [-0.14, 0.14] {
            bar([-0.3, side], [0.37, 0.09]);
            bar([side - 0.3, 0.0], [0.09, 0.37]);
        }
        bar([0.17, 0.0], [0.6, 0.09]);
        bar([0.425, -0.11], [0.09, 0.2]);
        bar([0.26, -0.08], [0.08, 0.14]);
    }
}

pub(super) fn prop(brush: &mut Brush, subject: &Subject) {
    let entity = subject.thing.entity();
    if let Some(name) = super::key(entity).filter(|_| subject.is_a_box) {
        let hue = hues(entity).iter().next();
        let glass = hue.map_or(White.into(), |hue| Style::Patterned.of(hue));
        brush.block(
            Vec3::ZERO,
            subject.size,
            glass.sheer(if hue.is_some() { 0.25 } else { 0.05 }),
        );
        let (turn, size) = subject.broadside();
        let mut case = brush
            .at(Vec3::ZERO)
            .turned(turn)
            .scaled(size.xy().max_element());
        // In a cube it turns, so that it is never seen only edge on.
        if size.z > 0.8 * size.x {
            let spin = case.seconds;
            case = case.yawed(spin);
        }
        key(&mut case, name);
    } else if entity.settings::<Prop>().is_some_and(|prop| prop.portable) && subject.is_a_box {
        // A grip on each face tells it from scenery.
        for (turn, size) in subject.sides() {
            let mut face = brush.at(Vec3::ZERO).turned(turn);
            face.block(
                Vec3::ZERO,
                [0.6 * size.x, 0.24 * size.y, size.z + 0.01],
                White,
            );
            face.block(
                Vec3::ZERO,
                [0.48 * size.x, 0.1 * size.y, size.z + 0.03],
                Black,
            );
        }
    }
}

/// What it gives, turning over a mark on the floor.
pub(super) fn pickup(brush: &mut Brush, subject: &Subject) {
    let Some(pickup) = subject.thing.entity().settings::<Pickup>() else {
        return;
    };
    let seconds = brush.seconds;
    let mut base = brush.at(Vec3::Y * (0.03 - subject.size.y / 2.0));
    base.at(Vec3::ZERO)
        .laid_flat()
        .outline([0.7; 2], 0.04, Black);
    let mut item = base
        .at(Vec3::Y * (0.75 + 0.06 * (2.0 * seconds).sin()))
        .yawed(1.5 * seconds);
    let definitions = subject.world.definitions();
    let weapon = pickup
        .weapon
        .as_ref()
        .and_then(|name| definitions.weapon_named(name));
    if let Some(name) = &pickup.key {
        key(&mut item.scaled(0.9), name);
    } else if let Some(hue) = pickup.world_colour {
        item.rolled(0.6)
            .pitched(0.6)
            .cube(0.5, Style::Patterned.of(hue));
    } else if let Some(weapon) = weapon.and_then(|id| definitions.weapon(id)) {
        let mut held = item.pitched(0.4).scaled(1.6);
        weapons::weapon(&mut held.at(Vec3::Z * 0.22), weapon, definitions);
    } else if pickup.ability.is_none() && pickup.health > 0.0 {
        item.block(Vec3::ZERO, [0.6, 0.2, 0.2], Red);
        item.block(Vec3::ZERO, [0.2, 0.6, 0.19], Red);
    } else {
        chevron(&mut item.at(Vec3::Y * 0.3), 0.5, Blue);
        chevron(&mut item, 0.5, Black);
    }
}
