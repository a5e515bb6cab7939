//! Enemies, of which there is one kind.
//!
//! An [`Enemy`] has health, a team and a target. The rest is its [`Definition`]: a [`Movement`], any
//! [`Ability`]s and, if it needs them, states with [`Condition`]s and [`Action`]s. Files pick those
//! blocks by name from a [`Registry`], where a game can add its own.

pub mod abilities;
pub mod actions;
mod atlas;
mod beacon;
mod block;
mod build;
pub mod conditions;
mod cover;
mod crowd;
mod definition;
mod drive;
mod file;
mod host;
mod individual;
mod life;
mod motion;
pub mod movements;
mod roster;
mod route;
pub(crate) mod schema;
mod senses;
mod snag;
mod spawner;
mod think;
mod tokens;
mod turn;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use traceur_collide::Slots;

use self::atlas::Atlas;
pub use self::block::{
    Ability, Action, AnyBlock, Block, Blocks, Condition, Effort, Footing, Intent, Movement,
};
pub use self::build::Fault;
pub use self::cover::{Cover, CoverArea};
pub use self::definition::{Behaviour, Definition};
pub use self::host::HostTarget;
pub use self::individual::{Enemy, EnemyId};
pub use self::life::MOST_ENEMIES;
pub(crate) use self::life::{adopt, locate, put};

use self::roster::Roster;
pub use self::senses::{Aggro, Target};
pub use self::spawner::Spawner;
pub use self::turn::{Moment, Turn};
use crate::snapshot::Sound;
use crate::{Host, Name, Registry, ThingId, World};

/// The time between one enemy's glances, in seconds.
const GLANCE_INTERVAL: f32 = 0.2;

/// How many enemies a core takes at once.
const BATCH: usize = 128;

/// An enemy's doing. Its wounds and its death are [`combat::Event`](crate::combat::Event)s.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    /// It came into the world after the level began.
    Appeared,
    /// It found a target, which is the event's `by`.
    Alerted,
    /// It gave up on its target.
    LostTarget,
    /// It took a transition.
    ChangedState {
        /// The state that it is now in.
        state: Name,
    },
    /// It began to wind up an attack, or lit its fuse.
    WoundUp {
        /// How long there is to get out of the way.
        seconds: f32,
    },
    /// It swung at its target, whether or not the blow landed.
    Swung,
    /// Its magazine ran out.
    OutOfRounds {
        /// How long it will take to reload.
        seconds: f32,
    },
    /// It was knocked off its stride.
    Staggered {
        /// How long it will do nothing.
        seconds: f32,
    },
}

/// A world's enemies, and what they share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Enemies {
    living: Slots<EnemyId, Enemy>,
    host_targets: BTreeMap<u64, HostTarget>,
    queues: tokens::Queues,
    cover_areas: Vec<ThingId>,
    /// Whose turn it is.
    #[serde(skip)]
    acting: Option<EnemyId>,
}

impl Enemies {
    /// Whether each has a body and a place.
    pub fn is_sound(&self) -> bool {
        let is_sound = |enemy: &Enemy| enemy.body.is_sound() && enemy.mover.is_sound();
        self.living.is_sound() && self.living.values().all(is_sound)
    }
}

/// Adds the built-in blocks, and the `enemy` and `cover` classes.
pub(crate) fn register(registry: Registry) -> Registry {
    let families = [
        movements::register,
        abilities::register,
        conditions::register,
        actions::register,
    ];
    let registry = families
        .iter()
        .fold(registry, |registry, add| add(registry));
    registry
        .with_mechanism::<Spawner>()
        .with_mechanism::<CoverArea>()
}

/// Everyone thinks, one at a time. Then all find their ways at once, and all move at once.
pub(crate) fn step(world: &mut World, host: Host) {
    if world.enemies.living.is_empty() {
        return;
    }
    let (definitions, now) = (world.definitions.clone(), Moment(world.tick));
    let (mut roster, mut atlas) = (Roster::default(), Atlas::default());
    let (period, mut last, mut journeys) = (glance_ticks(world), None, Vec::new());
    while let Some(id) = world.enemies.living.key_after(last) {
        last = Some(id);
        let enemy = &mut world.enemies.living[id];
        if enemy.wakes > now || enemy.entered > now {
            continue;
        }
        let Some(definition) = definitions.enemy(enemy.kind()) else {
            world.despawn_enemy(id);
            continue;
        };
        let glancing = enemy.glances <= now;
        if glancing {
            enemy.glances = Moment(now.0 + period - (now.0 + u64::from(id.seat())) % period);
        }
        enemy.wakes = enemy.glances;

        world.enemies.acting = Some(id);
        let mut turn = Turn {
            world,
            host,
            id,
            definition,
            roster: &mut roster,
            glancing,
            claim: None,
        };
        let intent = think::think(&mut turn);
        journeys.extend(route::intend(&mut turn, definition, &mut atlas, intent));
        world.enemies.acting = None;
        if world.enemies.living[id].gone {
            world.despawn_enemy(id);
        }
    }
    route::go(world, host, &atlas, &journeys);
    motion::step(world, host, &definitions, &mut atlas);
}

fn glance_ticks(world: &World) -> u64 {
    ((GLANCE_INTERVAL * world.options.rate + 0.5) as u64).max(1)
}
