//! Noticing who is in which volume.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use slotmap::SecondaryMap;
use traceur_collide::{Capsule, Filter, Focus, Scene, Solid, SolidKey};

use super::{Cause, Mechanisms, ThingId};
use crate::Who;

/// The volumes have a scene of their own, so that they never slow a sweep.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sensors {
    #[serde(skip)]
    pub scene: Scene,
    things: SecondaryMap<SolidKey, ThingId>,
    /// Who was in what when the last tick ended, in order.
    inside: Vec<(ThingId, Who)>,
    /// The same, so far in this tick.
    pub sensed: Vec<(ThingId, Who)>,
}

impl Sensors {
    /// Reports a body that has just got to `capsule` by moving so far. One that is not reported
    /// during a tick has left every volume.
    #[inline]
    pub fn sense(&mut self, who: Who, capsule: Capsule, moved: Vec3) {
        let mut sensed = std::mem::take(&mut self.sensed);
        self.passed(capsule, moved, None, |id| sensed.push((id, who)));
        self.sensed = sensed;
    }

    /// The things that [`Self::sense`] would add to `sensed`.
    #[inline]
    pub fn passed(
        &self,
        capsule: Capsule,
        moved: Vec3,
        focus: Option<&Focus>,
        mut report: impl FnMut(ThingId),
    ) {
        if !self.things.is_empty() {
            let filter = Filter {
                focus,
                ..Filter::default()
            };
            self.scene
                .passes(capsule, -moved, filter, |key| report(self.things[key]));
        }
    }

    /// Takes a body to be in some of the volumes that it touches already, so that it does not enter them.
    pub fn assume(&mut self, who: Who, capsule: Capsule, wanted: impl Fn(ThingId) -> bool) {
        self.scene
            .passes(capsule, Vec3::ZERO, Filter::default(), |key| {
                let pair = (self.things[key], who);
                if let (true, Err(index)) = (wanted(pair.0), self.inside.binary_search(&pair)) {
                    self.inside.insert(index, pair);
                }
            });
    }

    pub fn occupants(&self, id: ThingId) -> impl Iterator<Item = Who> {
        let first = self.inside.partition_point(|&(thing, _)| thing < id);
        let pairs = self.inside[first..].iter();
        pairs.map_while(move |&(thing, who)| (thing == id).then_some(who))
    }

    pub(super) fn add(&mut self, id: ThingId, volume: Solid) -> SolidKey {
        let key = self.scene.insert(volume);
        self.things.insert(key, id);
        key
    }

    /// Whether every volume is some thing's.
    pub fn is_sound(&self) -> bool {
        (self.scene.solids()).all(|(key, _)| self.things.contains_key(key))
    }

    pub(super) fn remove(&mut self, key: SolidKey) {
        self.scene.remove(key);
        self.things.remove(key);
    }
}

/// Tells things who has come and gone since the last tick.
pub(super) fn notice(mechanisms: &mut Mechanisms) {
    let Sensors {
        scene,
        inside,
        sensed,
        ..
    } = &mut mechanisms.sensors;
    sensed.sort_unstable();
    sensed.dedup();
    if sensed != inside {
        let left: fn(Who) -> Cause = Cause::Left;
        for (these, those, cause) in [(&*inside, &*sensed, left), (sensed, inside, Cause::Entered)]
        {
            let changed = these
                .iter()
                .filter(|pair| those.binary_search(pair).is_err());
            (mechanisms.untold).extend(changed.map(|&(id, who)| (id, cause(who), Some(who))));
        }
        std::mem::swap(inside, sensed);
    }
    sensed.clear();
    scene.settle();
}
