//! The boxes that say what a thing does.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use traceur::{Thing, World};

use super::{Attire, is_ghost, loot, solids, thing, volumes};
use crate::{
    Simulation,
    draw::{
        Drawn,
        canvas::{Brush, Canvas},
        model::Model,
        recent::{Beat, Recent},
    },
};

/// The opacity of an inactive thing's ornaments.
const GHOSTLY: f32 = 0.15;
/// Ornaments further from the camera than this, in metres, are too small to be worth painting.
const RANGE: f32 = 150.0;
/// No ornament stands further out from its thing than this, in metres, but a viewpoint's frame.
const REACH: f32 = 4.0;

/// What an ornament is painted from.
pub(super) struct Subject<'a> {
    pub world: &'a World,
    pub thing: &'a Thing,
    /// Its body's size, along the brush's axes. The brush is at the middle.
    pub size: Vec3,
    /// From 0 off to 1 on.
    pub on: f32,
    /// From 1 to 0 after it has refused someone.
    pub rattle: f32,
    pub is_a_box: bool,
    /// Whether any of its geometry is drawn.
    pub is_visible: bool,
}

pub fn adorn(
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
        let (bounds, centre) = (thing.entity().bounds(), thing.centre());
        let is_seen = centre.distance(canvas.eye.translation) < RANGE
            && (canvas
                .sight
                .reaches(centre, bounds.size().length() / 2.0 + REACH)
                || thing.entity().class() == "viewpoint");
        if !is_seen || model.is_some_and(|model| model.is_shown) {
            continue;
        }
        let mut brush = canvas.brush(placed.with_scale(Vec3::ONE));
        brush.opacity = if is_ghost(thing) { GHOSTLY } else { 1.0 };
        let subject = Subject {
            world: &simulation,
            thing,
            size: bounds.size(),
            on: attire.on,
            is_a_box: attire.is_a_box,
            is_visible: attire.is_visible,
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

    /// For each of its axes, a turn that takes Z to that axis, and its size in the turned frame.
    pub fn sides(&self) -> [(Quat, Vec3); 3] {
        [
            (Quat::IDENTITY, self.size),
            (Quat::from_rotation_y(-FRAC_PI_2), self.size.zyx()),
            (Quat::from_rotation_x(-FRAC_PI_2), self.size.xzy()),
        ]
    }

    /// The one of those along which it is thinnest.
    pub fn broadside(&self) -> (Quat, Vec3) {
        let thinner = |a: (Quat, Vec3), b: (Quat, Vec3)| if b.1.z < a.1.z - 0.01 { b } else { a };
        let [first, second, third] = self.sides();
        thinner(thinner(first, second), third)
    }
}
