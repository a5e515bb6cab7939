//! Which floors join, by a flood fill of rays that shares nothing with the bake.

use std::collections::BTreeMap;

use traceur::collide::{Filter, Layers, Scene};
use traceur::glam::{IVec2, Vec3, Vec3Swizzles, ivec2, vec3};
use traceur::motion::Body;

const SPACING: f32 = 0.25;
const SIDES: [IVec2; 4] = [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)];

pub struct Flood {
    feet: Vec<Vec3>,
    beside: Vec<[Option<usize>; 4]>,
    numbers: BTreeMap<[i32; 3], usize>,
    /// `None` for a place that is too near an edge.
    groups: Vec<Option<usize>>,
}

/// The floor under `from` at the nearest place of the lattice, if there is headroom over it.
pub fn floor(scene: &Scene, body: &Body, from: Vec3, depth: f32) -> Option<Vec3> {
    let solid = Filter::only(Layers::SOLID);
    // Off round numbers, where rays would run down the cracks between brushes.
    let plan = (from.xz() / SPACING).round() * SPACING + 0.013;
    let hit = scene.ray(vec3(plan.x, from.y, plan.y), Vec3::NEG_Y * depth, solid)?;
    let above = hit.point + Vec3::Y * 0.01;
    let stands = hit.face.y.abs() >= libm::cosf(body.slope_limit.to_radians())
        && scene.ray(above, Vec3::Y * body.height, solid).is_none()
        && !scene.contains(above, solid);
    stands.then_some(hit.point)
}

fn key(feet: Vec3) -> [i32; 3] {
    (feet / SPACING).round().as_ivec3().to_array()
}

impl Flood {
    /// Fills from each seed, then takes off every edge as many places as fit in the body's radius.
    pub fn new(scene: &Scene, body: &Body, seeds: &[Vec3]) -> Self {
        let mut flood = Self {
            feet: Vec::new(),
            beside: Vec::new(),
            numbers: BTreeMap::new(),
            groups: Vec::new(),
        };
        for &seed in seeds {
            flood.number(seed);
        }
        while let Some(&here) = flood.feet.get(flood.beside.len()) {
            let beside = SIDES.map(|side| {
                let stride = vec3(side.x as f32, 0.0, side.y as f32) * SPACING;
                let knee = here + Vec3::Y * body.step_height;
                let wall = scene.ray(knee, stride, Filter::only(Layers::SOLID));
                let there = floor(scene, body, knee + stride, 2.0 * body.step_height);
                there
                    .filter(|_| wall.is_none())
                    .map(|there| flood.number(there))
            });
            flood.beside.push(beside);
        }
        flood.group((body.radius / SPACING) as usize);
        flood
    }

    fn number(&mut self, feet: Vec3) -> usize {
        *self.numbers.entry(key(feet)).or_insert_with(|| {
            self.feet.push(feet);
            self.feet.len() - 1
        })
    }

    fn group(&mut self, margin: usize) {
        let mut kept = vec![true; self.feet.len()];
        // Along one axis and then the other, which takes off a square.
        for axis in (0..2 * margin).map(|round| round % 2) {
            let inner = |at: usize| {
                let beside = [axis, axis + 2].map(|side| self.beside[at][side]);
                kept[at]
                    && beside
                        .iter()
                        .all(|next| next.is_some_and(|next| kept[next]))
            };
            kept = (0..kept.len()).map(inner).collect();
        }
        self.groups = vec![None; kept.len()];
        for first in 0..kept.len() {
            let mut waiting = vec![first];
            while let Some(at) = waiting.pop() {
                if std::mem::take(&mut kept[at]) {
                    self.groups[at] = Some(first);
                    waiting.extend(self.beside[at].iter().flatten());
                }
            }
        }
    }

    /// Seeds with the same group are joined.
    pub fn group_of(&self, seed: Vec3) -> Option<usize> {
        self.groups[self.numbers[&key(seed)]]
    }
}
