//! Finding and remembering walls, for running along them and jumping off them.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, Contact};

use crate::maths::{cosine, count_down};
use crate::{Body, Step};

/// Walls whose normals agree by this cosine (25°) count as the same wall.
const SAME_WALL: f32 = 0.9;

/// Parallel walls more than this much farther apart than the reach are different walls; in metres.
const SAME_PLANE: f32 = 1.0;

/// Between walls that are equally near to within this many metres, the one ahead is chosen.
const EQUALLY_NEAR: f32 = 0.005;

/// A wall that overhangs by more than this sine (15°) is a ceiling.
const MOST_OVERHANG: f32 = 0.26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WallMemory {
    /// The normal of the last wall that was run along or jumped off.
    pub last: Vec3,
    /// Where the character left it, unless that was at its end.
    pub left_at: Option<Vec3>,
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

/// Starts a wall's cooldown.
pub(crate) fn rest(step: &mut Step, normal: Vec3) {
    let (left_at, memory) = (step.character.position, &mut step.character.wall);
    (memory.last, memory.left_at) = (normal, Some(left_at));
    memory.cooldown = step.tuning.wall_run.map_or(0.0, |run| run.cooldown);
}

/// If the wall beside the character with this normal is the last one it left since landing, how
/// much higher it is now.
pub(crate) fn height_regained(step: &Step, normal: Vec3) -> Option<f32> {
    let memory = &step.character.wall;
    let moved = step.character.position - memory.left_at?;
    (is_same(normal, memory.last) && moved.dot(normal).abs() < SAME_PLANE + Search::of(step).reach)
        .then(|| moved.dot(step.motor.up))
}

pub(crate) fn is_same(one: Vec3, other: Vec3) -> bool {
    one.dot(other) > SAME_WALL
}

/// What counts as a wall. Wall jumps go by the wall-run's settings, or else by its defaults.
#[derive(Clone, Copy)]
pub(crate) struct Search {
    /// From the capsule, in metres.
    pub reach: f32,
    /// The greatest upward part of a wall's normal.
    most_lean: f32,
}

impl Search {
    pub fn of(step: &Step) -> Self {
        let settings = step.tuning.wall_run.unwrap_or_default();
        Self {
            reach: settings.reach,
            most_lean: cosine(settings.least_angle),
        }
    }

    /// The nearest wall beside the character whose normal is `usable`.
    pub fn nearest(self, step: &Step, usable: impl Fn(Vec3) -> bool) -> Option<Wall> {
        let (waist, mut nearest) = (step.centre(), None);
        let sphere = Capsule::sphere(waist, self.radius(step));
        step.motor.query.contacts(sphere, &mut |contact: Contact| {
            if contact.surface.grip && self.is_wall(step, contact.normal) && usable(contact.normal)
            {
                let depth = contact.depth - EQUALLY_NEAR * contact.normal.dot(step.facing);
                Contact { depth, ..contact }.keep_deepest(&mut nearest);
            }
        });
        // The contact may be an edge; its face counts only if that is square on as well.
        let face = self.facing(step, waist, nearest?.normal)?.normal;
        self.facing(step, waist, face)
            .filter(|wall| usable(wall.normal))
    }

    /// The wall straight in from `waist`, against `normal`. A ray finds only faces, so this does
    /// not follow a wall round a corner.
    pub fn facing(self, step: &Step, waist: Vec3, normal: Vec3) -> Option<Wall> {
        let hit = step.motor.query.ray(waist, -normal * self.radius(step))?;
        let Capsule { a, b, radius } = step.motor.capsule(step.character.position);
        let gap = hit.face.dot(a - hit.point).min(hit.face.dot(b - hit.point)) - radius;
        let normal = hit.face;
        (hit.surface.grip && gap <= self.reach && self.is_wall(step, normal))
            .then_some(Wall { normal, gap })
    }

    fn is_wall(self, step: &Step, normal: Vec3) -> bool {
        (-MOST_OVERHANG..=self.most_lean).contains(&normal.dot(step.motor.up))
            && !step.motor.is_floor(normal)
    }

    /// From the waist, which is farther than the feet from a wall that leans.
    fn radius(self, step: &Step) -> f32 {
        let Body { radius, height, .. } = step.motor.body;
        radius + self.reach + (height / 2.0 - radius) * self.most_lean
    }
}
