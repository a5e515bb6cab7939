//! Keeps the world's solids true to the entities' meshes as they come, move, change and go.

use bevy::{
    ecs::{entity_disabling::Disabled, message::MessageCursor, system::SystemParam},
    platform::collections::HashSet,
    prelude::*,
};

use super::{Meshes, Moulds, NotSolid, Solid, Unready};
use crate::{
    Fault, Simulation,
    placement::{Placement, Places},
    simulation::Loading,
    thing::Described,
};

/// The entities at and beneath which solids must be built again.
#[derive(Resource, Default)]
pub struct Unshaped(Vec<Entity>);

pub fn note_removal(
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

/// Queries pass over a disabled entity, so they show neither its going nor its return.
pub fn note_disabling<E: EntityEvent>(on: On<E, Disabled>, mut unshaped: ResMut<Unshaped>) {
    unshaped.0.push(on.event_target());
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
pub struct Lodged;

/// What has changed since solids were last followed.
#[derive(SystemParam)]
pub struct Changes<'w, 's> {
    unshaped: ResMut<'w, Unshaped>,
    reshaped: Query<'w, 's, Entity, Reshaped>,
    moved: Query<'w, 's, Entity, Moved>,
    asset_events: Option<Res<'w, Messages<AssetEvent<Mesh>>>>,
    cursor: Local<'s, MessageCursor<AssetEvent<Mesh>>>,
}

pub fn follow(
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
        let modified = changes
            .cursor
            .read(events)
            .filter_map(|event| match *event {
                AssetEvent::Modified { id } => Some(id),
                _ => None,
            });
        let modified: HashSet<_> = modified.collect();
        if !modified.is_empty() {
            roots.extend(meshes.users(&modified));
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
    let (mut moulds, mut resurvey) = (Moulds::default(), false);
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
                let mesh = meshes
                    .handles
                    .get(entity)
                    .ok()
                    .filter(|_| solid.cuboid.is_none());
                let look = (solid.matter, solid.friction.to_bits(), solid.grip);
                let solids = || geometry.solids(placement, solid.surface()?, solid.layers());
                let casting = moulds.cast((mesh.map(|it| it.1.id()), look), placement, solids)?;
                (simulation.meshes).insert(simulation.world.scene_mut(), entity, casting);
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
