//! Mechanisms and props: each one's own geometry, and ornaments that say what it does.

mod loot;
mod solids;
mod volumes;

use std::f32::consts::FRAC_PI_2;

use bevy::{mesh::MeshTag, prelude::*};
use traceur::{
    Hues, Thing, Who, World,
    level::Role,
    mechanism::{
        Kind,
        classes::{Checkpoint, ColourGate, Finish as Goal, Pickup},
    },
    props::Prop,
};

use super::{
    Drawn,
    canvas::{Brush, Canvas},
    eased,
    material::{Finish, Flat, Materials},
    mesh::{self, find_creases},
    model::Model,
    recent::{Beat, Recent},
    shown,
};
use crate::{Simulated, Simulation};

/// A volume that is no higher than this, in metres, is a mark on the floor and is drawn opaque.
const FLAT: f32 = 0.25;
/// How fast a switch is seen to go over, in 1/s.
const SWITCH_RESPONSE: f32 = 14.0;
/// The opacity of an inactive thing's ornaments.
const GHOSTLY: f32 = 0.15;
/// Ornaments further from the camera than this, in metres, are too small to be worth painting.
const RANGE: f32 = 150.0;

#[derive(Component)]
pub(super) struct Attire {
    /// Its meshes, each with the finish that it has while it is active.
    meshes: Vec<(Entity, Finish)>,
    /// From 0 off to 1 on.
    on: f32,
}

/// What an ornament is painted from.
struct Subject<'a> {
    world: &'a World,
    thing: &'a Thing,
    /// Its body's size, along the brush's axes. The brush is at the middle.
    size: Vec3,
    /// From 0 off to 1 on.
    on: f32,
    /// From 1 to 0 after it has refused someone.
    rattle: f32,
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
fn cased_key(entity: &traceur::Entity) -> Option<&str> {
    let key = entity.settings::<Prop>()?.key.as_deref();
    key.filter(|_| is_a_box(entity))
}

fn body_finish(entity: &traceur::Entity) -> Option<Finish> {
    let is_all_ornament = entity.settings::<Pickup>().is_some()
        || entity.settings::<Checkpoint>().is_some()
        || entity.settings::<Goal>().is_some()
        || cased_key(entity).is_some();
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
                find_creases(&mut faces);
                let mesh = Mesh3d(assets.add(mesh::mesh(&faces)));
                let part = (mesh, materials.get(finish), tag.clone(), ChildOf(owner));
                meshes.push((commands.spawn(part).id(), finish));
            }
        }
        let on = f32::from(thing.is_on());
        commands.entity(owner).insert(Attire { meshes, on });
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
        for &(mesh, finish) in &attire.meshes {
            if let Ok((mut material, mut visibility)) = meshes.get_mut(mesh) {
                let finish = if is_ghost(thing) {
                    Finish::Ghost
                } else {
                    finish
                };
                material.set_if_neq(materials.get(finish));
                visibility.set_if_neq(shown(model.is_none_or(|model| !model.is_shown)));
            }
        }
    }
}

pub(super) fn adorn(
    (simulation, recent): (Res<Simulation>, Res<Recent>),
    drawn: Drawn,
    things: Query<(&Attire, Option<&Model>)>,
    mut canvas: ResMut<Canvas>,
) {
    for (entity, who, placed) in drawn.iter() {
        let (Some(thing), Ok((attire, model))) = (thing(&simulation, who), things.get(entity))
        else {
            continue;
        };
        let (bounds, range) = (
            thing.entity().bounds(),
            thing.centre().distance(canvas.eye.translation),
        );
        if range > RANGE || model.is_some_and(|model| model.is_shown) {
            continue;
        }
        let mut brush = canvas.brush(placed.with_scale(Vec3::ONE));
        brush.opacity = if is_ghost(thing) { GHOSTLY } else { 1.0 };
        let subject = Subject {
            world: &simulation,
            thing,
            size: bounds.size(),
            on: attire.on,
            rattle: recent.fading(who, Beat::Refused, 0.4),
        };
        subject.paint(&mut brush.at(bounds.centre()));
    }
}

impl Subject<'_> {
    fn paint(&self, brush: &mut Brush) {
        let ornament = match self.thing.entity().class() {
            "door" => solids::door,
            "button" => solids::button,
            "lever" => solids::lever,
            "target" => solids::target,
            "plate" => solids::plate,
            "pad" => volumes::pad,
            "teleporter" => volumes::teleporter,
            "colour_gate" => volumes::colour_gate,
            "hazard" => volumes::hazard,
            "checkpoint" => volumes::checkpoint,
            "finish" => volumes::finish,
            "viewpoint" => volumes::viewpoint,
            "pickup" => loot::pickup,
            "prop" => loot::prop,
            _ => return,
        };
        ornament(brush, self);
    }

    /// Whether any of its geometry is drawn.
    fn is_visible(&self) -> bool {
        let figure = self.thing.entity().figure();
        let mut faces = figure
            .body()
            .flat_map(|piece| piece.faces(&figure.materials));
        faces.any(|face| face.1.visible)
    }

    /// For each of its axes, a turn that takes Z to that axis, and its size in the turned frame.
    fn sides(&self) -> [(Quat, Vec3); 3] {
        [
            (Quat::IDENTITY, self.size),
            (Quat::from_rotation_y(-FRAC_PI_2), self.size.zyx()),
            (Quat::from_rotation_x(-FRAC_PI_2), self.size.xzy()),
        ]
    }

    /// The one of those along which it is thinnest.
    fn broadside(&self) -> (Quat, Vec3) {
        let thinner = |a: (Quat, Vec3), b: (Quat, Vec3)| if b.1.z < a.1.z - 0.01 { b } else { a };
        let [first, second, third] = self.sides();
        thinner(thinner(first, second), third)
    }
}
