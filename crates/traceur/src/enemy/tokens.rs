//! Attack tokens, which limit how many enemies fire on one target at once.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{EnemyId, Turn};
use crate::Who;

/// Who wants to attack each target, in the order of asking. Those at the front hold the tokens, so
/// everyone has a turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Queues(BTreeMap<Who, VecDeque<EnemyId>>);

impl Queues {
    pub fn leave(&mut self, id: EnemyId, target: Who) {
        if let Entry::Occupied(mut queue) = self.0.entry(target)
            && let Some(place) = queue.get().iter().position(|&queuing| queuing == id)
        {
            queue.get_mut().remove(place);
            if queue.get().is_empty() {
                queue.remove();
            }
        }
    }
}

impl Turn<'_> {
    /// Whether the enemy is among the first `limit` who want to attack its target. It keeps its
    /// token, or its place in the queue, for as long as it asks on every turn. A limit of 0 is none.
    pub fn attack_token(&mut self, limit: u32) -> bool {
        let Some(target) = self.target().map(|target| target.who).filter(|_| limit > 0) else {
            return limit == 0;
        };
        self.claim = Some(target);
        if self.enemy().claim != self.claim {
            self.give_up_token();
            self.enemy_mut().claim = self.claim;
            self.world
                .enemies
                .queues
                .0
                .entry(target)
                .or_default()
                .push_back(self.id);
        }
        let queue = self
            .world
            .enemies
            .queues
            .0
            .get(&target)
            .into_iter()
            .flatten();
        queue.take(limit as usize).any(|&holder| holder == self.id)
    }

    /// Passes its token on. If it asks again, it goes to the back of the queue.
    pub fn give_up_token(&mut self) {
        if let Some(target) = self.enemy_mut().claim.take() {
            self.world.enemies.queues.leave(self.id, target);
        }
    }
}
