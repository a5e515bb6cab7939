//! A body of boxes, whose pose and colour show its posture and mode.

use std::{f32::consts::TAU, mem};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use traceur::{
    Hue::{self, Black, Blue, Red, White, Yellow},
    Player, Who,
    motion::{Character, Mode},
};

use super::{
    Drawn,
    canvas::{Brush, Canvas},
    eased,
    recent::{Beat, Recent},
    weapons,
};
use crate::{PlayerCamera, PlayerRig, Simulation, Viewpoint};

/// Lengths here are shares of the standing height, and angles are radians.
const LEG: Vec3 = Vec3::new(0.085, 0.46, 0.085);
const ARM: Vec3 = Vec3::new(0.055, 0.34, 0.055);
const TORSO: Vec3 = Vec3::new(0.24, 0.36, 0.14);
const HEAD: Vec3 = Vec3::splat(0.15);
const NECK: f32 = 0.02;
/// The ground covered by two paces, in metres.
const STRIDE: f32 = 4.0;
/// The speed, in m/s, at which limbs reach their full swing.
const FULL_SWING_SPEED: f32 = 8.0;
/// How fast a pose gives way to the next, in 1/s.
const POSE_RESPONSE: f32 = 22.0;

/// What a body keeps from one frame to the next.
#[derive(Default)]
pub(super) struct Puppet {
    /// How far through a stride, from 0 to a full turn.
    phase: f32,
    joints: Option<[Transform; 6]>,
}

#[derive(Clone, Copy)]
enum Part {
    Torso,
    Head,
    /// The side: −1 left, 1 right.
    Arm(f32),
    Leg(f32),
}

const PARTS: [Part; 6] = {
    use Part::*;
    [Torso, Head, Arm(-1.0), Arm(1.0), Leg(-1.0), Leg(1.0)]
};

struct Pose {
    colour: Hue,
    /// The torso's lean forward.
    bow: f32,
    /// The lean of the whole body to its left.
    roll: f32,
    /// Forward, for the left leg and the right.
    legs: [f32; 2],
    arms: [f32; 2],
    /// The arms' lift out to the sides.
    spread: f32,
    planted: bool,
}

impl Pose {
    /// `swing` runs from −1 to 1 with the stride; `crouch` from 0 standing to about a half.
    fn of(character: &Character, right: Vec3, swing: f32, crouch: f32) -> Self {
        let pose = |colour, bow, legs, arms, spread| Self {
            colour,
            bow,
            roll: 0.0,
            legs,
            arms,
            spread,
            planted: character.mode.is_on_ground(),
        };
        let (pace, counter) = ([swing, -swing], [-swing, swing]);
        let reach = counter.map(|swing| 2.6 + 0.4 * swing);
        match character.mode {
            Mode::Sliding => pose(Yellow, -0.9, [1.45, 1.2], [-0.3, 0.6], 0.6),
            Mode::WallRunning(_) => Self {
                roll: -0.35 * character.wall().unwrap_or_default().dot(right),
                ..pose(Blue, 0.25, pace, counter, 0.5)
            },
            Mode::Mantling(_) => pose(Yellow, 0.5, [1.1, -0.2], [1.9; 2], 0.2),
            Mode::Dashing(_) => pose(White, 0.9, [-0.6, -1.0], [-1.3; 2], 0.3),
            Mode::Swimming => pose(Blue, 1.0, pace.map(|swing| 0.4 * swing - 1.1), reach, 0.4),
            Mode::Climbing => pose(Yellow, 0.0, pace.map(|swing| 0.5 + 0.5 * swing), reach, 0.1),
            Mode::Grounded => pose(Red, 0.08 + 2.2 * crouch, pace, counter, 0.08),
            Mode::Airborne(air) if air.gliding => pose(White, 0.7, [-0.7; 2], [0.0; 2], 1.6),
            _ => pose(Red, 0.1 + 2.2 * crouch, [0.7, -0.4], [-0.4, 0.5], 0.7),
        }
    }

    fn place(&self, part: Part, crouch: f32) -> Transform {
        let whole = Quat::from_rotation_z(self.roll);
        let trunk = whole * Quat::from_rotation_x(-self.bow);
        // Legs shorten as the body crouches, in place of knees.
        let legs = 1.0 - crouch;
        // On the ground, the hips are as high as the straighter leg holds them.
        let upright = if self.planted {
            self.legs[0].cos().max(self.legs[1].cos())
        } else {
            1.0
        };
        let hip = whole * Vec3::Y * LEG.y * legs * upright;
        let limb =
            |angles: [f32; 2], side: f32| Quat::from_rotation_x(angles[usize::from(side > 0.0)]);
        let (offset, rotation, length) = match part {
            Part::Torso => (Vec3::ZERO, trunk, 1.0),
            Part::Head => (trunk * Vec3::Y * (TORSO.y + NECK), whole, 1.0),
            Part::Leg(side) => {
                let socket = Vec3::X * side * (TORSO.x - LEG.x - NECK) / 2.0;
                (whole * socket, whole * limb(self.legs, side), legs)
            }
            Part::Arm(side) => {
                let shoulder = Vec3::new(side * (TORSO.x + ARM.x) / 2.0, TORSO.y - NECK, 0.0);
                let lift = Quat::from_rotation_z(side * self.spread);
                (trunk * shoulder, whole * limb(self.arms, side) * lift, 1.0)
            }
        };
        Transform {
            translation: hip + offset,
            rotation,
            scale: Vec3::new(1.0, length, 1.0),
        }
    }
}

impl Puppet {
    /// Moves on by `seconds`, paints a body 1 m tall that faces −Z, and returns its hands.
    ///
    /// `crouch` is the share of its height that it has lost. `arms` overrides the arms' swing.
    pub fn paint(
        &mut self,
        brush: &mut Brush,
        (character, right): (&Character, Vec3),
        crouch: f32,
        arms: [Option<f32>; 2],
        seconds: f32,
    ) -> [Transform; 2] {
        let speed = character.velocity.length();
        self.phase = (self.phase + speed * seconds / STRIDE * TAU) % TAU;
        let swing = self.phase.sin() * (speed / FULL_SWING_SPEED).min(1.0);
        let mut pose = Pose::of(character, right, swing, crouch);
        pose.arms = [0, 1].map(|side| arms[side].unwrap_or(pose.arms[side]));
        let wanted = PARTS.map(|part| pose.place(part, crouch));
        let (joints, blend) = (
            self.joints.get_or_insert(wanted),
            eased(POSE_RESPONSE, seconds),
        );
        for ((joint, wanted), part) in joints.iter_mut().zip(wanted).zip(PARTS) {
            joint.translation = joint.translation.lerp(wanted.translation, blend);
            joint.rotation = joint.rotation.slerp(wanted.rotation, blend);
            // Each box grows from its joint, up or down.
            let (size, colour, way) = match part {
                Part::Torso => (TORSO, pose.colour, Vec3::Y),
                Part::Head => (HEAD, White, Vec3::Y),
                Part::Arm(_) => (ARM, Black, Vec3::NEG_Y),
                Part::Leg(_) => (LEG * wanted.scale, Black, Vec3::NEG_Y),
            };
            let mut limb = brush.at(joint.translation).turned(joint.rotation);
            limb.block(way * size.y / 2.0, size, colour);
        }
        let wrist = Transform::from_xyz(0.0, -ARM.y, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
        [joints[2] * wrist, joints[3] * wrist]
    }
}

/// How far forward the sword arm and the gun arm are raised, if they hold anything.
fn guard(player: &Player) -> [Option<f32>; 2] {
    let level = TAU / 4.0 + player.character.pitch + player.arms.recoil;
    let sword = player.arms.sword().map(|sword| match sword {
        _ if sword.parrying > 0.0 => 2.4,
        _ if sword.sheathing > 0.0 => -0.6,
        _ => 0.7 + 6.0 * sword.cutting.min(0.3),
    });
    [sword, player.arms.gun().map(|_| level)]
}

pub(super) fn paint(
    (time, simulation, recent): (Res<Time>, Res<Simulation>, Res<Recent>),
    (drawn, rigs): (Drawn, Query<&PlayerRig>),
    cameras: Query<(&PlayerCamera, &Viewpoint)>,
    mut puppets: Local<EntityHashMap<Puppet>>,
    mut canvas: ResMut<Canvas>,
) {
    let mut earlier = mem::take(&mut *puppets);
    for (entity, who, placed) in drawn.iter() {
        let (Who::Player(id), Ok(rig)) = (who, rigs.get(entity)) else {
            continue;
        };
        let sees = |(camera, view): (&PlayerCamera, &Viewpoint)| {
            camera.player != entity || view.shows_body
        };
        let seen = cameras.is_empty() || cameras.iter().any(sees);
        let Some(player) = simulation.player(id).filter(|_| seen) else {
            continue;
        };
        let height = player.tuning.body.height;
        let fallen = if player.health.is_alive() { 0.0 } else { 1.5 };
        let mut brush = canvas.brush(placed).scaled(height).pitched(fallen);
        brush.wash = (recent.fading(who, Beat::Hurt, 0.1) > 0.0).then_some(White);

        let mut puppet = earlier.remove(&entity).unwrap_or_default();
        let stance = (&player.character, placed.rotation * Vec3::X);
        let crouch = 1.0 - rig.figure().height / height;
        let hands = puppet.paint(&mut brush, stance, crouch, guard(player), time.delta_secs());
        weapons::in_hands(&mut brush, hands, player, simulation.definitions());
        puppets.insert(entity, puppet);
    }
}
