//! A host's own characters, as targets.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::Capsule;

use crate::World;
use crate::combat::Team;

/// Something that the host moves and that enemies may attack, as [`Who::Host`](crate::Who::Host).
/// The host keeps its health, and learns of blows from events.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostTarget {
    /// Its body, upright.
    pub capsule: Capsule,
    /// In m/s, for shots that lead it.
    pub velocity: Vec3,
    /// Its side.
    pub team: Team,
}

impl World {
    /// Adds or moves a target of the host's. `number` is what the host's query calls its solid.
    pub fn set_host_target(&mut self, number: u64, target: HostTarget) {
        if target.capsule.centre().is_finite() && target.velocity.is_finite() {
            self.enemies.host_targets.insert(number, target);
        }
    }

    /// Takes one out, as when it dies.
    pub fn remove_host_target(&mut self, number: u64) -> Option<HostTarget> {
        self.enemies.host_targets.remove(&number)
    }

    /// The host's target of this number.
    pub fn host_target(&self, number: u64) -> Option<&HostTarget> {
        self.enemies.host_targets.get(&number)
    }

    /// All the host's targets.
    pub fn host_targets(&self) -> impl Iterator<Item = (u64, &HostTarget)> {
        let targets = self.enemies.host_targets.iter();
        targets.map(|(&number, target)| (number, target))
    }
}
