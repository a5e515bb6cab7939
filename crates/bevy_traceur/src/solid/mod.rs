//! A game's own meshes and scenes, as things to stand on.

mod geometry;
mod lodgers;
mod meshes;

use bevy::{ecs::message::MessageCursor, prelude::*};
use traceur::collide::{Layers, Surface};

pub(crate) use self::{
    geometry::Geometry,
    lodgers::Lodgers,
    meshes::{Meshes, Unready},
};
use crate::{
    Fault, Simulation,
    placement::{Placement, Places},
    simulation::Loading,
    thing::Described,
};

/// Makes this entity's mesh solid, and every mesh beneath it, such as a glTF scene's. Materials are
/// left alone.
///
/// Each mesh follows its own transform, and carries and pushes characters as it goes; move it in
/// `FixedUpdate` for them to ride smoothly. Players, enemies and things wait to join the world while
/// a solid's asset is loading, so that none falls through it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Default, Debug, PartialEq, Clone)]
#[require(Transform)]
pub struct Solid {
    /// The size of a box about the entity's origin, to use in place of any meshes.
    pub cuboid: Option<Vec3>,
    /// What it is made of.
    pub matter: Matter,
    /// Scales ground friction: 1 is ordinary and 0.1 is ice.
    pub friction: f32,
    /// Whether it can be run along as a wall.
    pub grip: bool,
}

/// What a [`Solid`] does to a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
pub enum Matter {
    /// Blocks it.
    #[default]
    Firm,
    /// Is a closed volume to swim in.
    Water,
    /// Is a closed volume to climb in.
    Ladder,
}

/// Leaves this entity, and those beneath it, out of the [`Solid`] above it.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Default, Debug, Clone)]
pub struct NotSolid;

impl Solid {
    /// A box of this size about the entity's origin, which needs no mesh.
    pub fn cuboid(size: Vec3) -> Self {
        Self {
            cuboid: Some(size),
            ..default()
        }
    }

    fn surface(&self) -> Result<Surface, String> {
        let (friction, grip) = (self.friction, self.grip);
        if !(0.0..f32::INFINITY).contains(&friction) {
            return Err("its solid's friction must be a number from 0 up".into());
        }
        Ok(Surface {
            friction,
            grip,
            ..default()
        })
    }

    fn layers(&self) -> Layers {
        match self.matter {
            Matter::Firm => Layers::SOLID,
            Matter::Water => Layers::WATER,
            Matter::Ladder => Layers::LADDER,
        }
    }
}

impl Default for Solid {
    fn default() -> Self {
        Self {
            cuboid: None,
            matter: Matter::Firm,
            friction: 1.0,
            grip: true,
        }
    }
}

/// The entities at and beneath which solids must be built again.
#[derive(Resource, Default)]
pub(crate) struct Unshaped(Vec<Entity>);

pub(crate) fn note_removal(
    removed: On<Remove, (Solid, NotSolid, Mesh3d, ChildOf)>,
    meshes: Meshes,
    places: Places,
    mut unshaped: ResMut<Unshaped>,
) {
    if places
        .lineage(removed.entity)
        .any(|it| meshes.solids.contains(it))
    {
        unshaped.0.push(removed.entity);
    }
}

type Reshaped = Or<(
    Changed<Solid>,
    Added<NotSolid>,
    Changed<Mesh3d>,
    Changed<ChildOf>,
)>;
type Moved = (
    Or<(Changed<Transform>, Changed<GlobalTransform>)>,
    Or<(With<Solid>, With<Lodged>, With<Fault>)>,
);

/// On an entity whose mesh or box has been made a solid in the world's scene.
#[derive(Component)]
pub(crate) struct Lodged;

/// What has changed since solids were last followed.
#[derive(bevy::ecs::system::SystemParam)]
pub(crate) struct Changes<'w, 's> {
    unshaped: ResMut<'w, Unshaped>,
    reshaped: Query<'w, 's, Entity, Reshaped>,
    moved: Query<'w, 's, Entity, Moved>,
    asset_events: Option<Res<'w, Messages<AssetEvent<Mesh>>>>,
    cursor: Local<'s, MessageCursor<AssetEvent<Mesh>>>,
}

pub(crate) fn follow(
    mut simulation: ResMut<Simulation>,
    mut loading: ResMut<Loading>,
    mut changes: Changes,
    (meshes, places): (Meshes, Places),
    mut things: Query<&mut Described>,
    mut commands: Commands,
) {
    let simulation = &mut *simulation;
    loading.solids = false;
    if meshes.solids.is_empty() && changes.unshaped.0.is_empty() {
        return;
    }
    let mut roots = std::mem::take(&mut changes.unshaped.0);
    roots.extend(&changes.reshaped);
    if simulation.fresh {
        roots.extend(meshes.solids.iter().map(|(entity, _)| entity));
    }
    if let Some(events) = &changes.asset_events {
        for event in changes.cursor.read(events) {
            if let AssetEvent::Modified { id } = *event {
                roots.extend(meshes.users(id));
            }
        }
    }

    for entity in changes.moved.iter().flat_map(|root| meshes.family(root)) {
        match (
            simulation.meshes.stretch(entity),
            Placement::new(places.global(entity)),
        ) {
            (Some(built), Ok(placement)) if placement.has_stretch(built) => {
                (simulation.meshes).move_to(simulation.world.scene_mut(), entity, placement.pose);
            }
            (Some(_), Err(cause)) => Fault::report(&mut commands, entity, cause),
            (Some(_), Ok(_)) => roots.push(entity),
            // A transform that was refused may have been put right.
            (None, _) if meshes.faulty.contains(entity) => roots.push(entity),
            (None, _) => {}
        }
    }

    let mut entities: Vec<_> = roots.iter().flat_map(|&root| meshes.family(root)).collect();
    entities.sort_by_key(|entity| entity.index());
    entities.dedup();
    let mut resurvey = false;
    for entity in entities {
        resurvey |= (simulation.meshes).remove(simulation.world.scene_mut(), entity);
        let Some((owner, solid)) = meshes.owner(entity, &places) else {
            // It may be a thing that has lost its solid.
            if let Ok(mut described) = things.get_mut(entity) {
                described.set_changed();
            }
            continue;
        };
        let built = meshes
            .own_geometry(entity, owner, solid)
            .and_then(|geometry| {
                let Some(geometry) = geometry else {
                    return Ok(());
                };
                if meshes.things.contains(owner) {
                    if let Ok(mut described) = things.get_mut(owner) {
                        described.stale = true;
                    }
                    return Ok(());
                }
                let placement = Placement::new(places.global(entity))?;
                let solids = geometry.solids(placement, solid.surface()?, solid.layers())?;
                (simulation.meshes).insert(simulation.world.scene_mut(), entity, placement, solids);
                commands
                    .entity(entity)
                    .try_insert(Lodged)
                    .try_remove::<Fault>();
                resurvey = true;
                Ok(())
            });
        match built {
            Ok(()) => {}
            Err(Unready::Loading) => changes.unshaped.0.push(entity),
            Err(Unready::Refused(cause)) => Fault::report(&mut commands, entity, cause),
        }
    }
    if resurvey {
        simulation.survey();
    }

    loading.solids = !changes.unshaped.0.is_empty();
    for (entity, unready) in meshes.unspawned_scenes() {
        match (meshes.owner(entity, &places), unready) {
            (None, _) => {}
            (Some(_), Unready::Loading) => loading.solids = true,
            (Some(_), Unready::Refused(cause)) => Fault::report(&mut commands, entity, cause),
        }
    }
}
