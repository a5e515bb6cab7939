//! A disc under each body, on the spot where it would land.

use bevy::prelude::*;
use traceur::{collide::Capsule, motion::Query as _};

use super::{
    INK,
    material::{Finish, Flat},
    mesh::painted,
    shown,
};
use crate::{Motion, Player, Simulation};

/// How far down a floor is looked for, in metres.
const REACH: f32 = 100.0;
/// The disc's lift off the floor, in metres, which keeps the two from flickering.
const LIFT: f32 = 0.02;
/// The probe is this much of the body's width, so that it slips past a wall being touched.
const PROBE_SHARE: f32 = 0.8;
/// A face whose normal rises less than this is the side of a ledge, whose top takes the shadow.
const LEAST_RISE: f32 = 0.2;

#[derive(Component)]
#[relationship(relationship_target = Casts)]
pub(super) struct ShadowOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = ShadowOf, linked_spawn)]
pub(super) struct Casts(Entity);

pub(super) fn build(
    players: Query<Entity, (With<Player>, Without<Casts>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Flat>>,
    mut commands: Commands,
) {
    for player in &players {
        let disc = Mesh3d(meshes.add(painted(Circle::new(1.0), INK)));
        commands.spawn((
            ShadowOf(player),
            disc,
            MeshMaterial3d(materials.add(Finish::Shadow)),
        ));
    }
}

pub(super) fn place(
    simulation: Res<Simulation>,
    players: Query<(&Player, &Motion, &Transform), Without<ShadowOf>>,
    mut shadows: Query<(&ShadowOf, &mut Transform, &mut Visibility)>,
) {
    for (&ShadowOf(entity), mut transform, mut visibility) in &mut shadows {
        let placing = simulation.id(entity).zip(players.get(entity).ok());
        let placing = placing.and_then(|(id, (player, motion, body))| {
            let (radius, up) = (player.tuning.body.radius, motion.up);
            let centre = body.translation + up * radius;
            let probe = Capsule::sphere(centre, radius * PROBE_SHARE);
            let hit = simulation.query(id).sweep(probe, -up * REACH)?;
            let floor = if hit.face.dot(up) > LEAST_RISE {
                hit.face
            } else {
                up
            };
            let drop = (centre - hit.point).dot(floor) / up.dot(floor);
            Some(Transform {
                translation: centre - up * drop + floor * LIFT,
                rotation: Quat::from_rotation_arc(Vec3::Z, floor),
                scale: Vec3::splat(radius),
            })
        });
        visibility.set_if_neq(shown(placing.is_some()));
        *transform = placing.unwrap_or_default();
    }
}
