//! Sparing a run of queries in one place from each searching the scene's trees.

use glam::Vec3;

use super::{Layers, Scene};
use crate::{Aabb, SolidKey};

/// Where there are more solids than this, queries search the trees.
const MOST_NEARBY: usize = 12;

/// How much further than it must a list reaches, so that it serves for several ticks; in metres.
const SLACK: f32 = 1.5;

/// The solids round one place, as [`Scene::focus`] last found them. Keep one for each character.
/// It changes no answer, so snapshots can leave it out.
#[derive(Clone, Copy, Debug)]
pub struct Nearby {
    zone: Aabb,
    /// The version of the index that it was made from.
    version: u64,
    count: usize,
    keys: [SolidKey; MOST_NEARBY],
}

impl Default for Nearby {
    fn default() -> Self {
        Self::over(Aabb::EMPTY, 0)
    }
}

impl Nearby {
    fn over(zone: Aabb, version: u64) -> Self {
        Self {
            zone,
            version,
            count: 0,
            keys: Default::default(),
        }
    }

    /// Every solid that may meet `bounds`, if it knows them.
    #[inline]
    pub(super) fn keys(&self, bounds: Aabb, version: u64) -> Option<&[SolidKey]> {
        self.keys
            .get(..self.count)
            .filter(|_| self.covers(bounds, version))
    }

    #[inline]
    fn covers(&self, bounds: Aabb, version: u64) -> bool {
        self.version == version
            && (self.zone.min.cmple(bounds.min) & bounds.max.cmple(self.zone.max)).all()
    }

    /// One too many leaves it knowing nothing.
    #[inline]
    fn push(&mut self, key: SolidKey) {
        if let Some(place) = self.keys.get_mut(self.count) {
            *place = key;
        }
        self.count += 1;
    }
}

impl Scene {
    /// Speeds up the queries that follow, where they lie within `bounds` and see these layers.
    #[inline]
    pub fn focus(&mut self, nearby: &mut Nearby, bounds: Aabb, layers: Layers) {
        let [shapes, capsules] = &self.indices;
        if shapes.has_tree() {
            if !nearby.covers(bounds, shapes.version) {
                *nearby = self.gather(0, bounds.grown(SLACK));
            }
            self.focus[0] = *nearby;
        }
        // Capsules move on every tick, so there is no use in keeping their list.
        if capsules.has_tree() && capsules.layers.meets(layers) {
            self.focus[1] = self.gather(1, bounds);
        }
    }

    fn gather(&self, index: usize, zone: Aabb) -> Nearby {
        let index = &self.indices[index];
        let mut nearby = Nearby::over(zone, index.version);
        index.search(self.level, zone, Vec3::ZERO, |key| {
            if self.covered(key).overlaps(zone) {
                nearby.push(key);
            }
        });
        nearby
    }
}
