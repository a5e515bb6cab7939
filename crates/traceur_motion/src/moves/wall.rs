//! Finding and remembering walls, for running along them and jumping off them.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, Contact};

use crate::maths::{cosine, count_down};
use crate::{SKIN, Step};

/// How far from the capsule a wall may be and still be used, in metres.
const REACH: f32 = 0.25;

/// Walls whose normals agree by this cosine (25°) count as the same wall.
const SAME_WALL: f32 = 0.9;

/// A wall that overhangs by more than this sine (15°) is a ceiling.
const MOST_OVERHANG: f32 = 0.26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WallMemory {
    /// The normal of the last wall that was run along or jumped off.
    pub last: Vec3,
    /// For how many more seconds that wall cannot be run along.
    pub cooldown: f32,
    /// For how many more seconds it can still be jumped off.
    pub grace: f32,
    /// The normal of the last wall jumped off since landing.
    pub jumped_from: Vec3,
}

impl WallMemory {
    pub fn elapse(&mut self, dt: f32) {
        count_down(&mut self.cooldown, dt);
        count_down(&mut self.grace, dt);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Wall {
    pub normal: Vec3,
    /// From the capsule's skin, in metres.
    pub gap: f32,
}

pub(crate) fn is_same(one: Vec3, other: Vec3) -> bool {
    one.dot(other) > SAME_WALL
}

/// The nearest wall beside the character that is at least `least_angle` degrees steep and whose
/// normal is `usable`.
pub(crate) fn nearest(
    step: &Step,
    least_angle: f32,
    usable: impl Fn(Vec3) -> bool,
) -> Option<Wall> {
    // A sphere at the waist reaches the walls and not the floor.
    let waist = Capsule::sphere(
        step.centre(),
        step.motor.body.radius + REACH + stand_off(step, least_angle),
    );
    let mut nearest = None;
    step.motor.query.contacts(waist, &mut |contact: Contact| {
        if contact.surface.grip
            && is_wall(step, contact.normal, least_angle)
            && usable(contact.normal)
        {
            contact.keep_deepest(&mut nearest);
        }
    });
    facing(step, nearest?.normal, least_angle).filter(|wall| usable(wall.normal))
}

/// The wall straight in from the character, against `normal`. A ray finds only faces, so this does
/// not follow a wall round a corner.
pub(crate) fn facing(step: &Step, normal: Vec3, least_angle: f32) -> Option<Wall> {
    let reach = step.motor.body.radius + REACH + stand_off(step, least_angle);
    let hit = step.motor.query.ray(step.centre(), -normal * reach)?;
    let Capsule { a, b, .. } = step.motor.capsule(step.character.position);
    let gap = hit.face.dot(a - hit.point).min(hit.face.dot(b - hit.point))
        - step.motor.body.radius
        - SKIN;
    (hit.surface.grip && gap <= REACH && is_wall(step, hit.face, least_angle)).then_some(Wall {
        normal: hit.face,
        gap,
    })
}

fn is_wall(step: &Step, normal: Vec3, least_angle: f32) -> bool {
    (-MOST_OVERHANG..=cosine(least_angle)).contains(&normal.dot(step.motor.up))
        && !step.motor.is_floor(normal)
}

/// How much farther the waist is than the feet from the most leaning wall.
fn stand_off(step: &Step, least_angle: f32) -> f32 {
    (step.motor.body.height / 2.0 - step.motor.body.radius) * cosine(least_angle)
}
