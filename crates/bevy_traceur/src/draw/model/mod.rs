//! The glTF model that an entity names, in place of its flat shape.

mod files;

use bevy::{asset::io::embedded::EmbeddedAssetRegistry, prelude::*};
use traceur::{Who, World, enemy::Spawner};

pub(super) use self::files::{Models, forget};
use crate::{Simulated, Simulation};

/// The sun's strength in lux and the sky's in cd/m², which together show a colour much as it is.
const SUN: f32 = 2000.0;
const SKY: f32 = 450.0;

#[derive(Component)]
pub(super) struct Model {
    scene: Handle<WorldAsset>,
    node: Entity,
    /// Until it has loaded, if it never does, and while its thing is a ghost, the shape stands in.
    pub is_shown: bool,
}

/// An `enemy` entity's model is for the enemies that it makes.
fn named(world: &World, who: Who) -> Option<&str> {
    let entity = match who {
        Who::Thing(id) => {
            Some(world.thing(id)?.entity()).filter(|it| it.settings::<Spawner>().is_none())?
        }
        Who::Enemy(id) => world.thing(world.enemy(id)?.origin()?)?.entity(),
        _ => return None,
    };
    entity.common.model.as_deref()
}

pub(super) fn load(
    (simulation, mut models): (Res<Simulation>, ResMut<Models>),
    (server, memory): (Res<AssetServer>, Res<EmbeddedAssetRegistry>),
    joined: Query<(Entity, &Simulated, Option<&Model>), Changed<Simulated>>,
    suns: Query<(), With<DirectionalLight>>,
    mut commands: Commands,
) {
    let mut is_lit = !suns.is_empty();
    for (entity, &Simulated(who), old) in &joined {
        if let Some(old) = old {
            commands.entity(old.node).try_despawn();
            commands.entity(entity).remove::<Model>();
        }
        let path = named(&simulation, who).map(|name| simulation.level().folder.join(name));
        let Some(scene) = path.and_then(|path| models.scene(path, &server, &memory)) else {
            continue;
        };
        commands.entity(entity).insert_if_new(Visibility::default());
        let root = WorldAssetRoot(scene.clone());
        let node = commands.spawn((root, ChildOf(entity))).id();
        commands.entity(entity).insert(Model {
            scene,
            node,
            is_shown: false,
        });
        if !std::mem::replace(&mut is_lit, true) {
            let sun = DirectionalLight {
                illuminance: SUN,
                ..default()
            };
            let slant = Transform::default().looking_to(Vec3::new(-0.4, -1.0, -0.6), Vec3::Y);
            commands.spawn((sun, slant));
            commands.insert_resource(GlobalAmbientLight {
                brightness: SKY,
                ..default()
            });
        }
    }
}

pub(super) fn show(
    (simulation, scenes): (Res<Simulation>, Res<Assets<WorldAsset>>),
    mut models: Query<(&Simulated, &mut Model)>,
    mut visibilities: Query<&mut Visibility>,
) {
    for (simulated, mut model) in &mut models {
        let is_active = match simulated.0 {
            Who::Thing(id) => simulation.thing(id).is_some_and(|thing| thing.is_active()),
            _ => true,
        };
        model.is_shown = is_active && scenes.contains(&model.scene);
        if let Ok(mut visibility) = visibilities.get_mut(model.node) {
            visibility.set_if_neq(super::shown(model.is_shown));
        }
    }
}
