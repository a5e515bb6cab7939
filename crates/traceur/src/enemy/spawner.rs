//! The `enemy` class, by which a level places enemies.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EnemyId, atlas};
use crate::mechanism::{Body, Cause, Mechanism, Mention, Signal, Turn};
use crate::{Name, Names, Who};

/// An enemy. One that receives signals is a spawner, and appears on each. It sends a pulse for each
/// of its enemies that dies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Spawner {
    /// The kind of enemy.
    #[schemars(extend("names" = "enemy"))]
    pub definition: Name,
    /// How many appear at a time.
    #[schemars(range(min = 1, max = 1000))]
    pub count: u32,
    /// The most of its enemies that may be alive at once.
    #[schemars(range(min = 1, max = 10000))]
    pub most: u32,
    /// The markers that a patrol goes round.
    pub route: Names,
}

impl Default for Spawner {
    fn default() -> Self {
        Self {
            definition: "grunt".into(),
            count: 1,
            most: 1000,
            route: Names::default(),
        }
    }
}

impl Mechanism for Spawner {
    const CLASS: &str = "enemy";
    const BODY: Body = Body::POINT;
    /// Whether any has appeared.
    type State = bool;

    fn react(&self, appeared: &mut bool, cause: Cause, turn: &mut Turn) {
        let waits = !turn.entity.common.receives.is_empty();
        let due = match cause {
            Cause::Spawned if waits => return self.prepare(turn),
            Cause::Spawned | Cause::Shown(true) => !waits && !*appeared,
            Cause::Signal(_, Signal::On | Signal::Pulse) | Cause::Set(true) => true,
            Cause::Left(Who::Enemy(_)) => return turn.pulse(),
            Cause::Despawned => {
                for id in brood(turn) {
                    turn.world.despawn_enemy(id);
                }
                false
            }
            _ => false,
        };
        if due
            && turn
                .world
                .thing(turn.id)
                .is_some_and(|thing| thing.is_active())
        {
            self.spawn(std::mem::replace(appeared, true), turn);
        }
    }

    fn mentions(&self) -> Vec<Mention> {
        let markers = self.route.iter().cloned().map(Mention::Marker);
        markers
            .chain([Mention::Enemy(self.definition.clone())])
            .collect()
    }
}

impl Spawner {
    fn prepare(&self, turn: &Turn) {
        let (world, definitions) = (&*turn.world, turn.world.definitions());
        let kind = definitions
            .enemy_named(&self.definition)
            .filter(|_| world.options.enemies);
        if let Some(definition) = kind.and_then(|kind| definitions.enemy(kind)) {
            atlas::prepare(world, definition);
        }
    }

    fn spawn(&self, again: bool, turn: &mut Turn) {
        // Without enemies, whatever waits for their deaths need not wait. A spawner that their
        // deaths set off again would never stop.
        if !turn.world.options.enemies {
            return (0..self.count * u32::from(!again)).for_each(|_| turn.pulse());
        }
        let alive = if again { brood(turn).len() as u32 } else { 0 };
        let pose = turn
            .world
            .thing(turn.id)
            .map_or(turn.entity.pose, |thing| thing.pose());
        for _ in 0..self.count.min(self.most.saturating_sub(alive)) {
            if let Some(id) = turn
                .world
                .spawn_enemy(&self.definition, pose.translation, pose.yaw())
            {
                turn.world.enemies.living[id].origin = Some(turn.id);
                if let Some(by) = turn.by {
                    turn.world.alert(id, by);
                }
            }
        }
    }
}

fn brood(turn: &Turn) -> Vec<EnemyId> {
    let own = turn
        .world
        .enemies()
        .filter(|(_, enemy)| enemy.origin == Some(turn.id));
    own.map(|(id, _)| id).collect()
}
