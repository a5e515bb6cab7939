//! Keeps a solid for each collider as they come, move, change and go.

use std::{ptr, sync::Arc};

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
    solid::{Lodgers, Meshes, Moulds, Unready},
};

/// Which scene a collider's solid is in.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    World,
    Host,
}

/// What a collider's solid is built from.
#[derive(Clone)]
struct Recipe {
    shape: SharedShape,
    /// As [`Surface::friction`].
    friction: f32,
    home: Home,
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape.0, &other.shape.0)
            && (self.friction, self.home) == (other.friction, other.home)
    }
}

#[derive(Resource, Default)]
pub(super) struct Mirrors {
    built: EntityHashMap<Recipe>,
    /// The colliders that must be looked at again.
    changed: Vec<Entity>,
}

pub(super) type Removable = (
    Collider,
    ColliderOf,
    CollisionLayers,
    Friction,
    Sensor,
    ColliderDisabled,
    Disabled,
    Target,
);

/// Notes a change that no query would show.
pub(super) fn note<E: EntityEvent, B: Bundle>(
    on: On<E, B>,
    bodies: Query<&RigidBodyColliders>,
    mut mirrors: ResMut<Mirrors>,
) {
    let entity = on.event_target();
    mirrors.changed.push(entity);
    mirrors
        .changed
        .extend(bodies.get(entity).into_iter().flatten());
}

#[derive(QueryData)]
struct Described {
    friction: Option<&'static Friction>,
    collider: &'static Collider,
    attached: Option<(&'static ColliderOf, &'static ColliderTransform)>,
    layers: Option<&'static CollisionLayers>,
}

/// A collider's body, or else the collider itself.
#[derive(QueryData)]
struct Carrier {
    position: &'static Position,
    rotation: &'static Rotation,
    kind: Option<&'static RigidBody>,
    friction: Option<&'static Friction>,
}

type Moved = Or<(Changed<Position>, Changed<Rotation>)>;
type CarrierEdited = Or<(Moved, Changed<RigidBody>, Changed<Friction>)>;
type Edited = Or<(
    // Avian writes the position of a body's every collider on each step, even if it is static.
    (Moved, Without<ColliderOf>),
    Changed<Friction>,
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
    carried: Query<'w, 's, &'static RigidBodyColliders, CarrierEdited>,
    blocking: Query<'w, 's, Described, (Without<Sensor>, Without<ColliderDisabled>)>,
    carriers: Query<'w, 's, Carrier, Allow<Disabled>>,
    ours: Query<'w, 's, (), Ours>,
    targets: Query<'w, 's, (), With<Target>>,
    places: Places<'w, 's>,
}

impl Colliders<'_, '_> {
    /// The recipe and the place of a collider that blocks characters.
    fn describe(&self, entity: Entity, settings: &AvianSettings) -> Option<(Recipe, Affine3A)> {
        let described = self.blocking.get(entity).ok()?;
        let layers = described.layers.copied().unwrap_or_default();
        let lineage = || self.places.lineage(entity);
        if !layers.interacts_with(settings.layers) || lineage().any(|it| self.ours.contains(it)) {
            return None;
        }
        // A child's own position is from before the physics step, and its body's from after.
        let attached = described.attached.filter(|(of, _)| of.body != entity);
        let carrier = attached.map_or(entity, |it| it.0.body);
        let carrier = self.carriers.get(carrier).ok()?;
        if *carrier.position == Position::PLACEHOLDER {
            return None;
        }
        let mut place = Affine3A::from_rotation_translation(carrier.rotation.0, carrier.position.0);
        if let Some((_, offset)) = attached {
            place *= Affine3A::from_rotation_translation(offset.rotation.0, offset.translation);
        }
        // A shot that hits a target must name it, which only the host's solids do.
        let fixed = carrier.kind.is_none_or(RigidBody::is_static) && !self.targets.contains(entity);
        let home = if fixed && settings.mirror {
            Home::World
        } else {
            Home::Host
        };
        let ordinary = Friction::default();
        let own = (described.friction.or(carrier.friction)).unwrap_or(&ordinary);
        let friction = own.dynamic_coefficient.max(0.0) / ordinary.dynamic_coefficient;
        let recipe = Recipe {
            shape: described.collider.shape_scaled().clone(),
            friction: friction.min(f32::MAX),
            home,
        };
        Some((recipe, place))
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
        built.retain(|_, recipe| recipe.home == Home::Host);
    }
    if simulation.colliders.is_none() || settings.is_changed() {
        changed.extend(&colliders.all);
    }
    changed.extend(&colliders.edited);
    changed.extend(colliders.carried.iter().flatten());

    let fixed = simulation.colliders.get_or_insert_with(Lodgers::default);
    let (mut moulds, mut resurvey) = (Moulds::default(), false);
    for entity in changed.drain(..) {
        let described = colliders.describe(entity, &settings);
        let same = described.as_ref().map(|it| &it.0) == built.get(&entity);
        if !same && built.remove(&entity).is_some() {
            resurvey |= fixed.remove(simulation.world.scene_mut(), entity);
            bodies.lodgers.remove(&mut bodies.scene, entity);
        }
        let Some((recipe, place)) = described else {
            continue;
        };
        let (lodgers, scene) = match recipe.home {
            Home::World => (&mut *fixed, simulation.world.scene_mut()),
            Home::Host => (&mut bodies.lodgers, &mut bodies.scene),
        };
        let followed = Placement::new(place).and_then(|placement| {
            if same {
                lodgers.move_to(scene, entity, placement.pose);
                return Ok(());
            }
            // Noted first, so that a shape which is refused is not tried on every tick.
            built.insert(entity, recipe.clone());
            let (shape, friction) = (&*recipe.shape, recipe.friction);
            let surface = Surface {
                friction,
                ..default()
            };
            let key = (ptr::from_ref(shape).addr(), friction.to_bits());
            let solids = || shapes::geometry(shape)?.solids(placement, surface, Layers::SOLID);
            lodgers.insert(scene, entity, moulds.cast(key, placement, solids)?);
            resurvey |= recipe.home == Home::World;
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

type Unbuilt = (
    Or<(
        With<ColliderConstructor>,
        With<ColliderConstructorHierarchy>,
    )>,
    Without<Sensor>,
);

/// What Avian has yet to give colliders is ground that is still loading.
pub(super) fn await_constructors(
    mut loading: ResMut<Loading>,
    unbuilt: Query<Entity, Unbuilt>,
    bodies: Query<&RigidBody>,
    (meshes, places): (Meshes, Places),
) {
    loading.colliders = unbuilt.iter().any(|entity| match meshes.unready(entity) {
        Some(why) => matches!(why, Unready::Loading),
        // Avian gets to it in the next `Update`. A stream of bullets must not hold everyone back.
        None => (bodies.iter_many(places.lineage(entity)).next()).is_none_or(RigidBody::is_static),
    });
}
