//! Draws the simulation's level, and again whenever it is replaced.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use traceur::{
    collide::{Filter, Layers},
    level::{Form, Level, Role},
};

use super::{
    labels,
    material::{Finish, Materials},
    mesh::{self, Face, find_creases},
};
use crate::{PlayerCamera, Simulation};

/// The side, in metres, of the cubes into which a level is cut so that unseen ones can be skipped.
const CHUNK: f32 = 24.0;
const UNDER_WATER: Color = Color::srgba(0.1, 0.5, 0.8, 0.45);

/// On everything that goes when the level does.
#[derive(Component)]
pub(super) struct Scenery;

/// Covers the picture while the camera is in water.
#[derive(Component)]
pub(super) struct WaterTint;

/// A run condition: whether the level has been replaced since it was last asked.
pub(super) fn is_new(
    simulation: Option<Res<Simulation>>,
    mut seen: Local<Option<Arc<Level>>>,
) -> bool {
    simulation.is_some_and(|simulation| {
        let before = seen.replace(simulation.level().clone());
        before.is_none_or(|before| !Arc::ptr_eq(&before, simulation.level()))
    })
}

pub(super) fn draw(
    simulation: Res<Simulation>,
    old: Query<Entity, With<Scenery>>,
    mut meshes: ResMut<Assets<Mesh>>,
    materials: Res<Materials>,
    mut commands: Commands,
) {
    let level = simulation.level();
    old.iter()
        .for_each(|entity| commands.entity(entity).despawn());

    for (finish, mut faces) in faces(level) {
        find_creases(&mut faces);
        let chunk = |face: &Face| (face.centre() / CHUNK).floor().as_ivec3().to_array();
        faces.sort_by_cached_key(chunk);
        let material = materials.get(finish);
        for faces in faces.chunk_by(|a, b| chunk(a) == chunk(b)) {
            commands.spawn((
                Scenery,
                Mesh3d(meshes.add(mesh::mesh(faces))),
                material.clone(),
            ));
        }
    }
    for label in &level.labels {
        commands.spawn((Scenery, labels::label(label)));
    }
    let whole = Node {
        width: percent(100),
        height: percent(100),
        ..default()
    };
    let tint = BackgroundColor(UNDER_WATER);
    commands.spawn((
        Scenery,
        WaterTint,
        whole,
        tint,
        GlobalZIndex(-1),
        Visibility::Hidden,
    ));
}

fn faces(level: &Level) -> BTreeMap<Finish, Vec<Face>> {
    let mut faces = BTreeMap::<_, Vec<_>>::new();
    for piece in &level.pieces {
        let finish = match (piece.role, piece.form) {
            (Role::Water, _) => Finish::Water,
            (Role::Ladder, _) => Finish::Ladder,
            (_, Form::Convex) => Finish::Solid,
            (_, Form::Mesh) => Finish::Shell,
        };
        let drawn = mesh::faces(piece, &level.materials);
        faces.entry(finish).or_default().extend(drawn);
    }
    faces
}

pub(super) fn tint_under_water(
    simulation: Res<Simulation>,
    camera: Single<&Transform, With<PlayerCamera>>,
    mut tint: Single<&mut Visibility, With<WaterTint>>,
) {
    let wet = simulation
        .scene()
        .contains(camera.translation, Filter::only(Layers::WATER));
    tint.set_if_neq(super::shown(wet));
}
