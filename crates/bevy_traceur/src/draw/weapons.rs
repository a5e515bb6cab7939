//! Guns and swords: in the picture's corners, in a body's hands, and lying about.

use std::f32::consts::PI;

use bevy::prelude::*;
use traceur::{
    Hue::{Black, Blue, Red, White, Yellow},
    Player, Who,
    combat::{Definitions, Gun, HeldSword, Sword, Weapon},
};

use super::{
    canvas::{Brush, Canvas, Style},
    recent::{Beat, Recent},
};
use crate::{PlayerCamera, Simulation, Viewpoint};

/// Where the gun's grip and the sword's hilt are, in the camera's frame.
const GRIP: Vec3 = Vec3::new(0.34, -0.33, -0.64);
const HILT: Vec3 = Vec3::new(-0.55, -0.36, -0.66);
/// Where a tracer seems to come from.
pub(super) const MUZZLE: Vec3 = Vec3::new(0.34, -0.25, -1.1);
/// First-person weapons are shrunk toward the eye by this. They look the same, and stay inside the
/// body, so they never go through a wall.
const SHRINK: f32 = 0.22;

/// A weapon that points along −Z, with its grip at the origin.
pub(super) fn weapon(brush: &mut Brush, weapon: &Weapon, definitions: &Definitions) {
    match weapon {
        Weapon::Gun(settings) => _ = gun(brush, settings, definitions),
        Weapon::Sword(_) => sword(brush),
    }
}

/// Its shape tells its settings. Returns its muzzle.
fn gun(brush: &mut Brush, gun: &Gun, definitions: &Definitions) -> Vec3 {
    let pattern = definitions.pattern_named(&gun.pattern);
    let pattern = pattern.and_then(|id| definitions.pattern(id));
    let (colour, length, bore, barrels) = match gun {
        _ if gun.projectile.blast.is_some() => (Yellow, 0.5, 0.13, 1),
        _ if pattern.is_some_and(|pattern| pattern.shots() > 1) => (White, 0.52, 0.045, 2),
        _ if gun.automatic => (Blue, 0.6, 0.035, 1),
        _ => (Red, 0.3, 0.04, 1),
    };
    let axis = 0.08;
    (brush.at(Vec3::ZERO).pitched(-0.25)).block([0.0, -0.02, 0.0], [0.045, 0.16, 0.06], Black);
    let body = Vec3::new(bore * barrels as f32 + 0.03, bore + 0.04, 0.62 * length);
    brush.block([0.0, axis, 0.06 - body.z / 2.0], body, colour);
    for barrel in 0..barrels {
        let across = (barrel as f32 - (barrels - 1) as f32 / 2.0) * (bore + 0.008);
        brush.block([across, axis, -length / 2.0], [bore, bore, length], Black);
    }
    let sight = [0.0, axis + body.y / 2.0 + 0.012, -0.4 * length];
    brush.block(sight, [0.014, 0.024, 0.06], Black);
    if gun.automatic {
        brush.block([0.0, -0.02, -0.2], [0.035, 0.17, 0.07], Yellow);
    }
    Vec3::new(0.0, axis, -length)
}

fn sword(brush: &mut Brush) {
    brush.block([0.0, 0.0, 0.03], [0.035, 0.04, 0.22], Black);
    brush.block([0.0, 0.0, -0.09], [0.11, 0.11, 0.02], Red);
    brush.block([0.0, 0.0, -0.55], [0.014, 0.05, 0.9], White);
    brush.block([0.0, 0.03, -0.55], [0.018, 0.012, 0.9], Black);
}

/// The sword in a body's left hand, and the gun in its right.
pub(super) fn in_hands(
    brush: &mut Brush,
    hands: [Transform; 2],
    player: &Player,
    definitions: &Definitions,
) {
    let held = [
        player.arms.sword().map(|sword| sword.weapon),
        player.arms.gun().map(|gun| gun.weapon),
    ];
    for (hand, id) in hands.into_iter().zip(held) {
        if let Some(kind) = id.and_then(|id| definitions.weapon(id)) {
            let hand = brush.at(hand.translation).turned(hand.rotation);
            weapon(&mut hand.scaled(0.6), kind, definitions);
        }
    }
}

/// Up from 0 to 1 and back as `share` goes from 0 to 1, with a rest at the top.
fn out_and_back(share: f32) -> f32 {
    (2.5 * (PI * share).sin()).clamp(0.0, 1.0)
}

fn wield(brush: &mut Brush, held: &HeldSword, settings: &Sword) {
    if held.parrying > 0.0 {
        return sword(&mut brush.at([-0.42, -0.2, -0.62]).rolled(0.35).yawed(-1.5));
    }
    if held.sheathing > 0.0 {
        // The scabbard is held across the picture, and the bare blade is the time that is left.
        let left = (held.sheathing / settings.sheathe).min(1.0);
        let mut across = brush.at([0.0, -0.33, -0.75]).rolled(0.12).yawed(-PI / 2.0);
        across.block([0.0, 0.005, -0.46], [0.04, 0.085, 0.92], Blue);
        return sword(&mut across.at(Vec3::Z * (0.1 + 0.85 * left)));
    }
    if held.cutting <= 0.0 {
        return sword(&mut brush.at(HILT).yawed(0.35).pitched(0.6));
    }
    let swept = (2.2 * (1.0 - held.cutting / settings.interval)).min(1.0);
    let mut plane = brush.at([0.0, -0.22, -0.1]).rolled(-0.4);
    let angle = |swept: f32| 1.0 - 2.0 * swept;
    sword(
        &mut plane
            .at(Vec3::ZERO)
            .yawed(angle(swept))
            .at(Vec3::NEG_Z * 0.45),
    );
    let wake = Style::Glow
        .of(Red)
        .sheer(0.9 * (held.cutting / settings.interval).min(1.0));
    let mut slash = brush.at([0.0, 0.0, -1.3]).rolled(-0.4);
    slash.block([swept - 1.0, 0.0, 0.0], [2.0 * swept, 0.035, 0.0], wake);
}

/// The weapons of the player whose eye the camera is.
pub(super) fn paint(
    (simulation, recent): (Res<Simulation>, Res<Recent>),
    cameras: Query<(&PlayerCamera, &Viewpoint, &Transform)>,
    mut canvas: ResMut<Canvas>,
) {
    let definitions = simulation.definitions();
    for (camera, _, &eye) in cameras.iter().filter(|camera| !camera.1.shows_body) {
        let Some((id, player)) = (simulation.id(camera.player))
            .and_then(|id| Some((id, simulation.player(id)?)))
            .filter(|(_, player)| player.health.is_alive())
        else {
            continue;
        };
        let fading = |beat, seconds| recent.fading(Who::Player(id), beat, seconds);
        let character = &player.character;
        let pace = f32::from(character.mode.is_on_ground()) * character.velocity.length().min(8.0);
        let step = canvas.seconds * 6.0;
        let bob = Vec3::new(step.sin(), -step.cos().abs(), 0.0) * 0.002 * pace;
        let drawing = Vec3::NEG_Y * 0.4 * fading(Beat::Armed, 0.25).powi(2);
        let mut view = canvas.brush(eye).scaled(SHRINK);
        let mut view = view.at(bob + drawing);

        if let Some(held) = player.arms.gun()
            && let Some(Weapon::Gun(settings)) = definitions.weapon(held.weapon)
        {
            let kick = fading(Beat::Fired, 0.18).powi(2);
            let lowered = out_and_back(held.reloading / settings.reload);
            let hand = view.at(GRIP + Vec3::new(0.0, -0.06 * lowered, 0.1 * kick));
            let mut hand = (hand.yawed(0.04 + 0.6 * lowered)).pitched(0.2 * kick + 0.5 * lowered);
            let muzzle = gun(&mut hand, settings, definitions);
            if fading(Beat::Fired, 0.06) > 0.0 {
                let mut flash = hand.at(muzzle - Vec3::Z * 0.03).rolled(held.rounds as f32);
                flash.block(Vec3::ZERO, [0.2, 0.2, 0.0], Style::Glow.of(Yellow));
                flash.block(Vec3::Z * 0.005, [0.36, 0.03, 0.0], Style::Glow.of(Red));
            }
        }
        if let Some(held) = player.arms.sword()
            && let Some(Weapon::Sword(settings)) = definitions.weapon(held.weapon)
        {
            wield(&mut view, held, settings);
        }
    }
}
