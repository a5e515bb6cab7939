//! Mechanisms and props: each one's own geometry, and ornaments that say what it does.

mod loot;
mod ornament;
mod solids;
mod volumes;

use bevy::{mesh::MeshTag, platform::collections::HashMap, prelude::*};
use traceur::{
    Hues, Thing, Who, World,
    level::Role,
    mechanism::{
        Kind,
        classes::{Checkpoint, ColourGate, Finish as Goal, Pickup},
    },
    props::Prop,
};

use self::ornament::Subject;
pub(super) use self::ornament::adorn;
use super::{
    eased,
    material::{Finish, Flat, Materials},
    mesh::{self, Face, find_creases},
    model::Model,
    shown,
};
use crate::{Simulated, Simulation};

/// A volume that is no higher than this, in metres, is a mark on the floor and is drawn opaque.
const FLAT: f32 = 0.25;
/// How fast a switch is seen to go over, in 1/s.
const SWITCH_RESPONSE: f32 = 14.0;
#[derive(Component)]
pub(super) struct Attire {
    /// Its meshes, each with the finish that it has while it is active.
    meshes: Vec<(Entity, Finish)>,
    /// From 0 off to 1 on.
    on: f32,
    /// Whether its meshes are those of a ghost, and whether a model stands in for them.
    worn: (bool, bool),
    is_a_box: bool,
    is_visible: bool,
}

/// Whether it is one box, which is what a level gets that gives no shape.
fn is_a_box(entity: &traceur::Entity) -> bool {
    let corners = entity.bounds().triangles();
    let mut triangles = entity.figure().body().flat_map(|piece| &piece.triangles);
    let is_corner = |point: &Vec3| {
        corners
            .as_flattened()
            .iter()
            .any(|it| it.distance(*point) < 0.01)
    };
    triangles.all(|triangle| triangle.iter().all(is_corner))
}

/// A key that is only a box is drawn as a key, in a glass case that shows what collides.
fn key(entity: &traceur::Entity) -> Option<&str> {
    entity.settings::<Prop>()?.key.as_deref()
}

fn body_finish(entity: &traceur::Entity) -> Option<Finish> {
    let is_all_ornament = entity.settings::<Pickup>().is_some()
        || entity.settings::<Checkpoint>().is_some()
        || entity.settings::<Goal>().is_some()
        || (key(entity).is_some() && is_a_box(entity));
    match entity.mechanism().body().kind {
        _ if is_all_ornament => None,
        Kind::Volume if entity.bounds().size().y > FLAT => Some(Finish::Volume),
        _ => Some(Finish::Thing),
    }
}

/// The hues that it is painted in, in place of its own colours.
fn hues(entity: &traceur::Entity) -> Hues {
    let gate = entity.settings::<ColourGate>();
    let shown = gate.and_then(|gate| gate.world_colour);
    shown.map_or(entity.common.colours, |hue| [hue].into_iter().collect())
}

fn thing(world: &World, who: Who) -> Option<&Thing> {
    match who {
        Who::Thing(id) => world.thing(id),
        _ => None,
    }
}

fn is_ghost(thing: &Thing) -> bool {
    let is_volume = thing.entity().mechanism().body().kind == Kind::Volume;
    !thing.is_active() || (is_volume && !thing.is_powered())
}

pub(super) fn build(
    (simulation, materials): (Res<Simulation>, Res<Materials>),
    joined: Query<(Entity, &Simulated, Option<&Attire>), Changed<Simulated>>,
    mut assets: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    // Things of one shape share a mesh, and so are drawn in one call.
    let mut shared = HashMap::new();
    for (owner, &Simulated(who), old) in &joined {
        for &(mesh, _) in old.iter().flat_map(|old| &old.meshes) {
            commands.entity(mesh).try_despawn();
        }
        let Some(thing) = thing(&simulation, who) else {
            continue;
        };
        commands.entity(owner).insert_if_new(Visibility::default());
        let (entity, figure) = (thing.entity(), thing.entity().figure());
        let tag = MeshTag(hues(entity).iter().map(|hue| 1 << hue as u32).sum());
        let mut meshes = Vec::new();
        for (is_decor, finish) in [(false, body_finish(entity)), (true, Some(Finish::Thing))] {
            let pieces = (figure.pieces.iter()).filter(|it| (it.role == Role::Decor) == is_decor);
            let faces = pieces.flat_map(|piece| mesh::faces(piece, &figure.materials));
            let mut faces: Vec<_> = faces.collect();
            if let Some(finish) = finish.filter(|_| !faces.is_empty()) {
                let mesh = shared.entry(Vec::from_iter(faces.iter().map(Face::bits)));
                let mesh = mesh.or_insert_with(|| {
                    find_creases(&mut faces);
                    Mesh3d(assets.add(mesh::mesh(&faces)))
                });
                let part = (
                    mesh.clone(),
                    materials.get(finish),
                    tag.clone(),
                    ChildOf(owner),
                );
                meshes.push((commands.spawn(part).id(), finish));
            }
        }
        let mut faces = (figure.body()).flat_map(|piece| piece.faces(&figure.materials));
        commands.entity(owner).insert(Attire {
            meshes,
            on: f32::from(thing.is_on()),
            worn: (false, false),
            is_a_box: is_a_box(entity),
            is_visible: faces.any(|face| face.1.visible),
        });
    }
}

pub(super) fn update(
    (time, simulation, materials): (Res<Time>, Res<Simulation>, Res<Materials>),
    mut things: Query<(&Simulated, &mut Attire, Option<&Model>)>,
    mut meshes: Query<(&mut MeshMaterial3d<Flat>, &mut Visibility)>,
) {
    let blend = eased(SWITCH_RESPONSE, time.delta_secs());
    for (&Simulated(who), mut attire, model) in &mut things {
        let Some(thing) = thing(&simulation, who) else {
            continue;
        };
        attire.on = attire.on.lerp(f32::from(thing.is_on()), blend);
        let wanted = (is_ghost(thing), model.is_some_and(|model| model.is_shown));
        if std::mem::replace(&mut attire.worn, wanted) == wanted {
            continue;
        }
        let (is_ghost, has_model) = wanted;
        for &(mesh, finish) in &attire.meshes {
            if let Ok((mut material, mut visibility)) = meshes.get_mut(mesh) {
                material.set_if_neq(materials.get(if is_ghost { Finish::Ghost } else { finish }));
                visibility.set_if_neq(shown(!has_model));
            }
        }
    }
}
