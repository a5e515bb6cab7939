//! Keeps a solid for each collider as they come, move, change and go.

use std::sync::Arc;

use avian3d::{parry::shape::SharedShape, prelude::*};
use bevy::{
    ecs::{
        entity::EntityHashMap, entity_disabling::Disabled, query::QueryData, system::SystemParam,
    },
    math::Affine3A,
    prelude::*,
};
use traceur::collide::{Layers, Surface};

use super::{AvianSettings, Bodies, shapes};
use crate::{
    Enemy, Fault, Player, Simulation, Target, Thing,
    placement::{Placement, Places},
    simulation::Loading,
    solid::{Lodgers, Meshes, Unready},
};

/// Which scene a collider's solid is in.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    World,
    Host,
}

#[derive(Resource, Default)]
pub(super) struct Mirrors {
    /// What each solid was built from.
    built: EntityHashMap<(SharedShape, Home)>,
    /// The colliders that must be looked at again.
    changed: Vec<Entity>,
}

type Removable = (
    Collider,
    ColliderOf,
    CollisionLayers,
    Sensor,
    ColliderDisabled,
    Disabled,
    Target,
);

pub(super) fn note_removal(removed: On<Remove, Removable>, mut mirrors: ResMut<Mirrors>) {
    mirrors.changed.push(removed.entity);
}

#[derive(QueryData)]
struct Described {
    collider: &'static Collider,
    attached: Option<(&'static ColliderOf, &'static ColliderTransform)>,
    layers: Option<&'static CollisionLayers>,
}

type Moved = Or<(Changed<Position>, Changed<Rotation>)>;
type Edited = Or<(
    Moved,
    Changed<Collider>,
    Changed<ColliderOf>,
    Changed<ColliderTransform>,
    Changed<CollisionLayers>,
    Added<Sensor>,
    Added<ColliderDisabled>,
    Added<Target>,
)>;
/// Those that the world has solids of its own for.
type Ours = Or<(With<Player>, With<Enemy>, With<Thing>)>;

#[derive(SystemParam)]
pub(super) struct Colliders<'w, 's> {
    all: Query<'w, 's, Entity, With<Collider>>,
    edited: Query<'w, 's, Entity, (With<Collider>, Edited)>,
    carried: Query<'w, 's, &'static RigidBodyColliders, Or<(Moved, Changed<RigidBody>)>>,
    blocking: Query<'w, 's, Described, (Without<Sensor>, Without<ColliderDisabled>)>,
    poses: Query<
        'w,
        's,
        (
            &'static Position,
            &'static Rotation,
            Option<&'static RigidBody>,
        ),
    >,
    ours: Query<'w, 's, (), Ours>,
    targets: Query<'w, 's, (), With<Target>>,
    places: Places<'w, 's>,
}

impl Colliders<'_, '_> {
    /// The shape, home and place of a collider that blocks characters.
    fn describe(
        &self,
        entity: Entity,
        settings: &AvianSettings,
    ) -> Option<(&SharedShape, Home, Affine3A)> {
        let described = self.blocking.get(entity).ok()?;
        let layers = described.layers.copied().unwrap_or_default();
        let lineage = || self.places.lineage(entity);
        if !layers.interacts_with(settings.layers) || lineage().any(|it| self.ours.contains(it)) {
            return None;
        }
        // A child's own position is from before the physics step, and its body's from after.
        let attached = described.attached.filter(|(of, _)| of.body != entity);
        let (position, rotation, body) = self
            .poses
            .get(attached.map_or(entity, |it| it.0.body))
            .ok()?;
        if *position == Position::PLACEHOLDER {
            return None;
        }
        let mut place = Affine3A::from_rotation_translation(rotation.0, position.0);
        if let Some((_, offset)) = attached {
            place *= Affine3A::from_rotation_translation(offset.rotation.0, offset.translation);
        }
        // A shot that hits a target must name it, which only the host's solids do.
        let fixed = body.is_none_or(RigidBody::is_static) && !self.targets.contains(entity);
        let home = if fixed && settings.mirror {
            Home::World
        } else {
            Home::Host
        };
        Some((described.collider.shape_scaled(), home, place))
    }
}

pub(super) fn follow(
    mut simulation: ResMut<Simulation>,
    (mut mirrors, mut bodies): (ResMut<Mirrors>, ResMut<Bodies>),
    settings: Res<AvianSettings>,
    colliders: Colliders,
    mut commands: Commands,
) {
    let (simulation, bodies) = (&mut *simulation, &mut *bodies);
    let Mirrors { built, changed } = &mut *mirrors;
    bodies.scene.settle();
    if simulation.colliders.is_none() {
        built.retain(|_, (_, home)| *home == Home::Host);
    }
    if simulation.colliders.is_none() || settings.is_changed() {
        changed.extend(&colliders.all);
    }
    changed.extend(&colliders.edited);
    changed.extend(
        colliders
            .carried
            .iter()
            .flat_map(|attached| attached.iter()),
    );

    let fixed = simulation.colliders.get_or_insert_with(Lodgers::default);
    let mut resurvey = false;
    for entity in changed.drain(..) {
        let described = colliders.describe(entity, &settings);
        let same = (described.zip(built.get(&entity))).is_some_and(|((shape, home, _), was)| {
            Arc::ptr_eq(&shape.0, &was.0.0) && home == was.1
        });
        if !same && built.remove(&entity).is_some() {
            resurvey |= fixed.remove(simulation.world.scene_mut(), entity);
            bodies.lodgers.remove(&mut bodies.scene, entity);
        }
        let Some((shape, home, place)) = described else {
            continue;
        };
        let (lodgers, scene) = match home {
            Home::World => (&mut *fixed, simulation.world.scene_mut()),
            Home::Host => (&mut bodies.lodgers, &mut bodies.scene),
        };
        let followed = Placement::new(place).and_then(|placement| {
            if same {
                lodgers.move_to(scene, entity, placement.pose);
                return Ok(());
            }
            // Noted first, so that a shape which is refused is not tried on every tick.
            built.insert(entity, (shape.clone(), home));
            let solids =
                shapes::geometry(&**shape)?.solids(placement, Surface::default(), Layers::SOLID)?;
            lodgers.insert(scene, entity, placement, solids);
            resurvey |= home == Home::World;
            Ok(())
        });
        if let Err(cause) = followed {
            Fault::report(&mut commands, entity, cause);
        }
    }
    if resurvey {
        simulation.survey();
    }
}

/// A scene that Avian will give colliders is ground that is still loading.
pub(super) fn await_scenes(
    mut loading: ResMut<Loading>,
    unbuilt: Query<(), With<ColliderConstructorHierarchy>>,
    meshes: Meshes,
) {
    let mut scenes = meshes.unspawned_scenes();
    loading.colliders = !unbuilt.is_empty()
        && scenes.any(|(entity, why)| matches!(why, Unready::Loading) && unbuilt.contains(entity));
}
