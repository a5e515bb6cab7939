//! Things that open and shut parts of the mesh: doors, colour solids, bridges and hazards.
//!
//! The bake cuts polygons round each one where it begins, so nothing is baked again when it goes.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use traceur_collide::{Aabb, Capsule, Filter, Layers, Scene, Solid};

use super::bake::{Grid, Survey};
use crate::level::Level;
use crate::mechanism::Kind;
use crate::{Entity, Thing, World};

/// A gate that has moved further than this, in metres, is out of place.
const IN_PLACE_METRES: f32 = 0.3;

/// What a polygon asks of a gate, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Term {
    /// It would be in the way.
    Absent(u32),
    /// It is the floor.
    Present(u32),
}

pub(super) struct Gate {
    entity: Arc<Entity>,
    pub bounds: Aabb,
    /// It alone, where it begins.
    scene: Scene,
    is_solid: bool,
}

impl Gate {
    /// The level's gates. Their tops that span a drop are added to `floors`.
    pub fn all(
        level: &Level,
        grid: &Grid,
        fixed: &Scene,
        floors: &mut Vec<[Vec3; 3]>,
    ) -> Vec<Self> {
        let gates: Vec<Self> = level.entities.iter().filter_map(Self::new).collect();
        for Self { entity, .. } in gates.iter().filter(|gate| gate.is_solid) {
            let faces = entity.figure().body().flat_map(|piece| &piece.triangles);
            let faces = faces.map(|face| face.map(|corner| entity.pose.apply(corner)));
            floors.extend(faces.filter(|&[a, b, c]| {
                // Over a floor that is nearer than this, it would be a ceiling even when absent.
                let depth = grid.body.height + grid.body.step_height;
                (b - a).cross(c - a).y > 0.0
                    && grid.is_floor([a, b, c])
                    && !has_floor(fixed, (a + b + c) / 3.0, grid.body.step_height, depth)
            }));
        }
        gates
    }

    fn new(entity: &Arc<Entity>) -> Option<Self> {
        let is_solid = entity.mechanism().body().kind == Kind::Solid;
        let bars = if is_solid {
            entity.class() != "prop"
        } else {
            entity.class() == "hazard"
        };
        let shape = entity.shapes().next().filter(|_| bars)?;
        let (solid, mut scene) = (Solid::new(shape.clone()).at(entity.pose), Scene::default());
        let bounds = solid.bounds();
        scene.insert(solid);
        Some(Self {
            entity: entity.clone(),
            bounds,
            scene,
            is_solid,
        })
    }

    /// What a body with its feet here asks of this gate, whose number is `number`.
    pub fn term(&self, number: u32, survey: &Survey, feet: Vec3) -> Option<Term> {
        let body = survey.grid.body;
        let whole = Capsule::standing(feet, Vec3::Y, body.radius, body.height);
        if !self.bounds.overlaps(whole.bounds().grown(body.step_height)) {
            return None;
        }
        let stepped_over = if self.is_solid { body.step_height } else { 0.0 };
        let upright = Capsule {
            a: feet + Vec3::Y * (stepped_over + body.radius).min(body.height - body.radius),
            ..whole
        };
        let round = [Vec3::ZERO, Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z]
            .map(|side| feet + side * body.radius);
        let reach = body.step_height + body.radius / 2.0;
        let floor = |scene, point| has_floor(scene, point, reach, reach);
        if self.scene.overlaps(upright, Filter::default()) {
            Some(Term::Absent(number))
        } else {
            let bears = |&point: &Vec3| floor(&self.scene, point) && !floor(&survey.scene, point);
            (self.is_solid && round.iter().any(bears)).then_some(Term::Present(number))
        }
    }

    /// Whether `thing`, which is this gate alive, is where and as the bake saw it.
    fn is_present(&self, thing: &Thing) -> bool {
        let (bounds, pose) = (self.entity.bounds(), thing.pose());
        let stays =
            |point| pose.apply(point).distance(self.entity.pose.apply(point)) < IN_PLACE_METRES;
        thing.is_active()
            && (self.is_solid || thing.is_powered())
            && (pose == self.entity.pose || stays(bounds.centre()))
    }
}

/// A mesh's gates.
pub(super) struct Gates {
    all: Vec<Gate>,
    /// Each gate's number, by the address of its entity.
    numbers: BTreeMap<usize, usize>,
}

impl Gates {
    pub fn new(all: Vec<Gate>) -> Self {
        let addresses = all.iter().map(|gate| Arc::as_ptr(&gate.entity).addr());
        let numbers = addresses.zip(0..).collect();
        Self { all, numbers }
    }

    /// Whether each set of terms holds in `world`.
    pub fn meet(&self, terms: &[Vec<Term>], world: &World) -> Vec<bool> {
        let mut present = vec![false; self.all.len()];
        for (_, thing) in world
            .things()
            .filter(|(_, thing)| thing.entity().shapes().next().is_some())
        {
            if let Some(&number) = self.numbers.get(&Arc::as_ptr(thing.entity()).addr()) {
                present[number] |= self.all[number].is_present(thing);
            }
        }
        let holds = |term: &Term| match *term {
            Term::Absent(number) => !present[number as usize],
            Term::Present(number) => present[number as usize],
        };
        terms.iter().map(|set| set.iter().all(holds)).collect()
    }
}

/// Whether there is a solid within `above` over `point` or `below` under it.
fn has_floor(scene: &Scene, point: Vec3, above: f32, below: f32) -> bool {
    let (from, solid) = (point + Vec3::Y * above, Filter::only(Layers::SOLID));
    scene
        .ray(from, Vec3::NEG_Y * (above + below), solid)
        .is_some()
        || scene.contains(from, solid)
}
