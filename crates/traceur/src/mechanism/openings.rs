//! A solid that appears round a character stays open to that character until they have left it.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use traceur_collide::{Filter, Layers, Scene, Solid, SolidId, SolidKey};

use super::ThingId;
use crate::{Who, World};

/// Each character's body, with a solid that is open to it, in order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Openings(Vec<(SolidKey, SolidKey)>);

impl Openings {
    /// The solids that this body passes through.
    #[inline]
    pub fn to(&self, body: SolidKey) -> SmallVec<[SolidKey; 2]> {
        let first = self.0.partition_point(|opening| opening.0 < body);
        let rest = self.0[first..].iter();
        rest.map_while(|&(to, solid)| (to == body).then_some(solid))
            .collect()
    }
}

impl World {
    /// Whether this solid appeared round the character with this body, who is still in it.
    pub fn is_open_to(&self, body: SolidKey, solid: SolidKey) -> bool {
        self.mechanisms.openings.to(body).contains(&solid)
    }
}

/// Opens each thing that has just appeared to the characters that are in it.
pub(crate) fn open(world: &mut World, appeared: impl Fn(ThingId) -> bool) {
    for body in world.owners.keys() {
        for solid in overlapping(&world.scene, body) {
            if matches!(world.owner(SolidId::Scene(solid)), Some(Who::Thing(id)) if appeared(id)) {
                world.mechanisms.openings.0.push((body, solid));
            }
        }
    }
    world.mechanisms.openings.0.sort_unstable();
    world.mechanisms.openings.0.dedup();
}

/// Closes the solids that have been left.
pub(super) fn close(world: &mut World) {
    let openings = &mut world.mechanisms.openings.0;
    openings.retain(|&(body, solid)| overlapping(&world.scene, body).contains(&solid));
}

fn overlapping(scene: &Scene, body: SolidKey) -> SmallVec<[SolidKey; 8]> {
    let mut solids = SmallVec::new();
    if let Some(capsule) = scene.get(body).and_then(Solid::as_capsule) {
        let filter = Filter::only(Layers::SOLID);
        scene.passes(capsule, Vec3::ZERO, filter, |key| solids.push(key));
    }
    solids
}
