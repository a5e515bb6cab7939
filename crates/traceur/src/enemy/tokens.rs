//! Attack tokens, which limit how many enemies fire on one target at once.

use serde::{Deserialize, Serialize};

use super::{EnemyId, Turn};
use crate::Who;

/// Who wants to attack whom, in the order of asking. Those at the front hold the tokens, so
/// everyone has a turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Queue(Vec<(EnemyId, Who)>);

impl Queue {
    pub fn leave(&mut self, id: EnemyId) {
        self.0.retain(|&(queuing, _)| queuing != id);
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
            self.world.enemies.queue.0.push((self.id, target));
        }
        let queue = self.world.enemies.queue.0.iter();
        let mut holders = queue.filter(|claim| claim.1 == target).take(limit as usize);
        holders.any(|claim| claim.0 == self.id)
    }

    /// Passes its token on. If it asks again, it goes to the back of the queue.
    pub fn give_up_token(&mut self) {
        if self.enemy_mut().claim.take().is_some() {
            self.world.enemies.queue.leave(self.id);
        }
    }
}
