//! A body of boxes, whose pose and colour show its posture and mode.

use std::f32::consts::TAU;

use bevy::prelude::*;
use traceur::motion::{Character, Mode};

use super::{
    BLUE, INK, PAPER, RED, YELLOW,
    material::{Finish, Flat},
    mesh::painted,
    shown,
};
use crate::{Motion, Player, PlayerCamera, Viewpoint, simulation::PlayerRig};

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

#[derive(Component, Default)]
pub(super) struct Puppet {
    /// How far through a stride, from 0 to a full turn.
    phase: f32,
}

#[derive(Component, Clone, Copy)]
pub(super) enum Part {
    /// There is a torso of each colour, and one is shown.
    Torso(Color),
    Head,
    /// The side: −1 left, 1 right.
    Arm(f32),
    Leg(f32),
}

struct Pose {
    colour: Color,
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
            Mode::Sliding => pose(YELLOW, -0.9, [1.45, 1.2], [-0.3, 0.6], 0.6),
            Mode::WallRunning(_) => Self {
                roll: -0.35 * character.wall().unwrap_or_default().dot(right),
                ..pose(BLUE, 0.25, pace, counter, 0.5)
            },
            Mode::Mantling(_) => pose(YELLOW, 0.5, [1.1, -0.2], [1.9; 2], 0.2),
            Mode::Dashing(_) => pose(PAPER, 0.9, [-0.6, -1.0], [-1.3; 2], 0.3),
            Mode::Swimming => pose(BLUE, 1.0, pace.map(|swing| 0.4 * swing - 1.1), reach, 0.4),
            Mode::Climbing => pose(YELLOW, 0.0, pace.map(|swing| 0.5 + 0.5 * swing), reach, 0.1),
            Mode::Grounded => pose(RED, 0.08 + 2.2 * crouch, pace, counter, 0.08),
            Mode::Airborne(air) if air.gliding => pose(PAPER, 0.7, [-0.7; 2], [0.0; 2], 1.6),
            _ => pose(RED, 0.1 + 2.2 * crouch, [0.7, -0.4], [-0.4, 0.5], 0.7),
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
            Part::Torso(_) => (Vec3::ZERO, trunk, 1.0),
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

pub(super) fn build(
    players: Query<Entity, Added<Player>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Flat>>,
    mut commands: Commands,
) {
    for player in &players {
        let material = MeshMaterial3d(materials.add(Finish::Body));
        commands.entity(player).insert_if_new(Visibility::default());
        let puppet = (Puppet::default(), Transform::default(), Visibility::Hidden);
        let puppet = commands.spawn((puppet, ChildOf(player))).id();
        let limbs = [-1.0, 1.0]
            .into_iter()
            .flat_map(|side| [Part::Arm(side), Part::Leg(side)]);
        for part in limbs
            .chain([RED, YELLOW, BLUE, PAPER].map(Part::Torso))
            .chain([Part::Head])
        {
            // Each box grows from its joint, up or down.
            let (size, colour, way) = match part {
                Part::Torso(colour) => (TORSO, colour, Vec3::Y),
                Part::Head => (HEAD, PAPER, Vec3::Y),
                Part::Arm(_) => (ARM, INK, Vec3::NEG_Y),
                Part::Leg(_) => (LEG, INK, Vec3::NEG_Y),
            };
            let shape = Mesh::from(Cuboid::from_size(size)).translated_by(way * size.y / 2.0);
            let mesh = Mesh3d(meshes.add(painted(shape, colour)));
            commands.spawn((part, mesh, material.clone(), ChildOf(puppet)));
        }
    }
}

type Placed<'a> = (&'a mut Transform, &'a mut Visibility);

pub(super) fn pose(
    time: Res<Time>,
    players: Query<(&Player, &Motion, &PlayerRig)>,
    cameras: Query<(&PlayerCamera, &Viewpoint)>,
    mut puppets: Query<(&mut Puppet, &ChildOf, &Children, Placed)>,
    mut parts: Query<(&Part, Placed), Without<Puppet>>,
) {
    for (mut puppet, &ChildOf(entity), children, (mut transform, mut visibility)) in &mut puppets {
        let Ok((player, motion, rig)) = players.get(entity) else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        let sees = |(camera, view): (&PlayerCamera, &Viewpoint)| {
            camera.player != entity || view.shows_body
        };
        let appears = visibility.set_if_neq(shown(cameras.is_empty() || cameras.iter().any(sees)));
        transform.scale = Vec3::splat(player.tuning.body.height);

        let (figure, speed) = (rig.figure(), motion.velocity.length());
        puppet.phase = (puppet.phase + speed * time.delta_secs() / STRIDE * TAU) % TAU;
        let swing = puppet.phase.sin() * (speed / FULL_SWING_SPEED).min(1.0);
        let crouch = 1.0 - figure.height / player.tuning.body.height;
        let pose = Pose::of(motion, figure.rotation * Vec3::X, swing, crouch);
        let blend = if appears {
            1.0
        } else {
            1.0 - (-POSE_RESPONSE * time.delta_secs()).exp()
        };

        let mut parts = parts.iter_many_mut(children);
        while let Some((&part, (mut transform, mut visibility))) = parts.fetch_next() {
            let wanted = pose.place(part, crouch);
            transform.translation = transform.translation.lerp(wanted.translation, blend);
            transform.rotation = transform.rotation.slerp(wanted.rotation, blend);
            transform.scale = wanted.scale;
            if let Part::Torso(colour) = part {
                visibility.set_if_neq(shown(colour == pose.colour));
            }
        }
    }
}
