//! Sparing a run of queries in one place from each searching the scene's trees.

use glam::Vec3;

use super::index::Index;
use super::{Entry, Layers, Scene};
use crate::{Aabb, Slots, SolidKey};

/// Where there are more solids than this, queries search the trees.
const MOST_NEARBY: usize = 12;

/// How much further than it must a list reaches, so that it serves for many ticks; in metres.
const SLACK: f32 = 2.5;

/// The solids round one place, as [`Scene::focus`] last found them. Keep one for each character.
/// It changes no answer, so snapshots can leave it out.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // The fields that every query reads share a cache line with the first solid.
pub struct Nearby {
    zone: Aabb,
    /// The version of the index that it was made from.
    version: u64,
    /// One too many leaves it knowing nothing.
    count: usize,
    solids: [(SolidKey, Aabb); MOST_NEARBY],
}

/// The shapes and the capsules within reach of one move, for a [`Filter`](super::Filter) to carry.
/// Keep one for each scene and thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus(pub(super) [Nearby; 2]);

impl Default for Nearby {
    fn default() -> Self {
        Self {
            zone: Aabb::EMPTY,
            version: 0,
            count: 0,
            solids: [(SolidKey::default(), Aabb::EMPTY); MOST_NEARBY],
        }
    }
}

impl Nearby {
    /// Every solid that may meet `bounds`, with its own, if it knows them.
    #[inline]
    pub(super) fn solids(&self, bounds: Aabb, index: &Index) -> Option<&[(SolidKey, Aabb)]> {
        self.solids
            .get(..self.count)
            .filter(|_| self.covers(bounds, index))
    }

    #[inline]
    fn covers(&self, bounds: Aabb, index: &Index) -> bool {
        self.version == index.version
            && (self.zone.min.cmple(bounds.min) & bounds.max.cmple(self.zone.max)).all()
    }

    #[inline]
    fn begin(&mut self, zone: Aabb, index: &Index) {
        (self.zone, self.version, self.count) = (zone, index.version, 0);
    }

    #[inline]
    fn offer(&mut self, key: SolidKey, bounds: Aabb) {
        if bounds.overlaps(self.zone) {
            if let Some(place) = self.solids.get_mut(self.count) {
                *place = (key, bounds);
            }
            self.count += 1;
        }
    }

    fn gather(
        &mut self,
        zone: Aabb,
        index: &Index,
        entries: &Slots<SolidKey, Entry>,
        level: fearless_simd::Level,
    ) {
        self.begin(zone, index);
        index.search(level, zone, Vec3::ZERO, |key| {
            if let Some(entry) = entries.get(key) {
                self.offer(key, entry.bounds);
            }
        });
    }
}

impl Scene {
    /// Makes `focus` speed up the queries that lie within `bounds` and see these layers.
    #[inline]
    pub fn focus(&self, focus: &mut Focus, nearby: &mut Nearby, bounds: Aabb, layers: Layers) {
        let ([shapes, capsules], [near_shapes, near_capsules]) = (&self.indices, &mut focus.0);
        if shapes.has_tree() {
            if !nearby.covers(bounds, shapes) {
                nearby.gather(bounds.grown(SLACK), shapes, &self.entries, self.level);
            }
            if let Some(solids) = nearby.solids.get(..nearby.count) {
                near_shapes.begin(bounds, shapes);
                for &(key, bounds) in solids {
                    near_shapes.offer(key, bounds);
                }
            } else {
                near_shapes.gather(bounds, shapes, &self.entries, self.level);
            }
        }
        // Capsules move on every tick, so there is no use in keeping their list.
        if capsules.has_tree() && capsules.layers.meets(layers) {
            near_capsules.gather(bounds, capsules, &self.entries, self.level);
        }
    }
}
