//! Sends the canvas to the graphics card: one shared mesh of cubes, and a buffer that places them.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*, render::storage::ShaderBuffer};
use traceur::collide::Aabb;

use super::{
    canvas::{Block, Canvas},
    material::{Finish, Flat, Materials},
    mesh::{Face, find_creases, mesh},
    shown,
};

/// The boxes in one draw call. Those that a batch does not use have no size.
const BATCH: usize = 1024;
/// The size of the shader's `Box`.
const BYTES: usize = 48;

#[derive(Resource)]
pub(super) struct Batches {
    cubes: Handle<Mesh>,
    /// For the opaque boxes and for the sheer.
    layers: [Vec<(Entity, Handle<ShaderBuffer>)>; 2],
}

impl FromWorld for Batches {
    fn from_world(world: &mut World) -> Self {
        let triangles = Aabb::around([Vec3::ZERO]).grown(0.5).triangles();
        let mut cube = triangles.map(|corners| Face::new(corners, Srgba::WHITE));
        find_creases(&mut cube);
        let vertices = 3 * cube.len();
        let numbers = (0..BATCH * vertices).map(|vertex| [(vertex / vertices) as f32, 0.0]);
        let cubes = mesh(&cube.repeat(BATCH))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, numbers.collect::<Vec<_>>());
        Self {
            cubes: world.add_asset(cubes),
            layers: default(),
        }
    }
}

fn encode(blocks: &[Block]) -> Vec<u8> {
    let mut bytes = vec![0; BATCH * BYTES];
    for (room, Block(placed, paint)) in bytes.chunks_exact_mut(BYTES).zip(blocks) {
        let mut words = [
            placed.rotation.to_array(),
            placed.translation.extend(0.0).to_array(),
            placed.scale.extend(paint.opacity).to_array(),
        ]
        .map(|row| row.map(f32::to_le_bytes));
        words[1][3] = [paint.hue as u8, paint.style as u8, 0, 0];
        room.copy_from_slice(words.as_flattened().as_flattened());
    }
    bytes
}

pub(super) fn send(
    canvas: Res<Canvas>,
    mut batches: ResMut<Batches>,
    (materials, mut assets): (Res<Materials>, ResMut<Assets<Flat>>),
    mut buffers: ResMut<Assets<ShaderBuffer>>,
    mut visibilities: Query<&mut Visibility>,
    mut commands: Commands,
) {
    let Batches { cubes, layers } = &mut *batches;
    let painted = [
        (Finish::Boxes, &canvas.opaque),
        (Finish::SheerBoxes, &canvas.sheer),
    ];
    for (layer, (finish, blocks)) in layers.iter_mut().zip(painted) {
        let mut chunks = blocks.chunks(BATCH);
        for (entity, buffer) in &*layer {
            let chunk = chunks.next();
            if let Ok(mut visibility) = visibilities.get_mut(*entity) {
                visibility.set_if_neq(shown(chunk.is_some()));
            }
            if let Some(chunk) = chunk
                && let Some(mut buffer) = buffers.get_mut(buffer)
            {
                buffer.data = Some(encode(chunk));
            }
        }
        // A new material may take a frame to be ready, so there is always one to spare.
        for _ in layer.len()..=blocks.len().div_ceil(BATCH) {
            let chunk = chunks.next().unwrap_or_default();
            let buffer = buffers.add(ShaderBuffer::new(&encode(chunk), default()));
            let mut material = materials.make(finish);
            material.boxes = buffer.clone();
            let material = MeshMaterial3d(assets.add(material));
            let batch = commands.spawn((Mesh3d(cubes.clone()), material, NoFrustumCulling));
            layer.push((batch.id(), buffer));
        }
    }
}
