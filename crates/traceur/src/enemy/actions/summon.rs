//! Calling for help.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;
use crate::enemy::{Action, Block, Turn};

/// Spawns enemies where it stands, who share its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Summon {
    /// Their kind.
    #[schemars(extend("names" = "enemy"))]
    pub enemy: Name,
    /// How many.
    #[schemars(range(min = 1, max = 100))]
    pub count: u32,
}

impl Default for Summon {
    fn default() -> Self {
        Self {
            enemy: "grunt".into(),
            count: 1,
        }
    }
}

impl Block for Summon {
    const NAME: &str = "summon";
    type State = ();
}

impl Action for Summon {
    fn perform(&self, (): &mut (), turn: &mut Turn) {
        let (position, yaw, target) = (turn.enemy().position(), turn.enemy().yaw(), turn.target());
        for _ in 0..self.count {
            let Some(id) = turn.world.spawn_enemy(&self.enemy, position, yaw) else {
                return;
            };
            if let Some(target) = target {
                turn.world.alert(id, target.who);
            }
        }
    }
}
