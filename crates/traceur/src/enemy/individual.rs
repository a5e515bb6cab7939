//! One enemy in a world.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use slotmap::Key;
use traceur_collide::{Capsule, SolidKey};
use traceur_motion::{Body, Mover};

use super::drive::Drive;
use super::route::Route;
use super::{Behaviour, Cover, Definition, Moment, Target};
use crate::combat::{EnemyKind, Health, Team};
use crate::{Memory, ThingId, Who, World};

slotmap::new_key_type! {
    /// Names an enemy. The id of a despawned enemy names nobody, even after others are spawned.
    pub struct EnemyId;
}

impl EnemyId {
    /// A small number that no other living enemy has, by which work is spread over ticks.
    pub(super) fn seat(self) -> u32 {
        self.data().as_ffi() as u32
    }
}

/// An enemy in a [`World`]. [`World::put`] moves it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy {
    /// Its life. [`World::damage`] is what kills it.
    pub health: Health,
    /// Its side.
    pub team: Team,
    pub(super) kind: EnemyKind,
    pub(super) origin: Option<ThingId>,
    pub(super) home: (Vec3, Vec3),

    pub(super) body: Body,
    pub(super) solid: SolidKey,
    pub(super) mover: Mover,
    pub(super) facing: Vec3,
    pub(super) rooted: bool,
    pub(super) route: Route,
    pub(super) drive: Drive,

    pub(super) state: usize,
    pub(super) memories: Vec<Memory>,
    pub(super) target: Option<Target>,
    pub(super) cover: Option<Cover>,
    /// Whom it is queuing to attack.
    pub(super) claim: Option<Who>,
    pub(super) wind_up: Option<f32>,
    /// Whether it has yet to enter its first state.
    pub(super) newborn: bool,
    pub(super) arrived: bool,
    pub(super) interrupted: bool,
    /// Whether it was despawned during its own turn, and will go when that ends.
    pub(super) gone: bool,

    /// When it has its next turn, and its next glance.
    pub(super) wakes: Moment,
    pub(super) glances: Moment,
    /// When it came to its state.
    pub(super) entered: Moment,
    pub(super) reloaded: Moment,
    /// When its stagger ends.
    pub(super) steadied: Moment,
}

impl Enemy {
    /// Which definition it follows.
    pub fn kind(&self) -> EnemyKind {
        self.kind
    }

    /// That definition.
    pub fn definition<'a>(&self, world: &'a World) -> Option<&'a Definition> {
        world.definitions.enemy(self.kind)
    }

    /// The state that it is in, with its name, its colour and the names of its blocks.
    pub fn state<'a>(&self, world: &'a World) -> Option<&'a Behaviour> {
        Some(self.definition(world)?.state(self.state))
    }

    /// The `enemy` entity that spawned it.
    pub fn origin(&self) -> Option<ThingId> {
        self.origin
    }

    /// Where its feet were when it was spawned, and the way that it faced.
    pub fn home(&self) -> (Vec3, Vec3) {
        self.home
    }

    /// Its feet.
    pub fn position(&self) -> Vec3 {
        self.mover.position
    }

    /// In m/s.
    pub fn velocity(&self) -> Vec3 {
        self.mover.velocity
    }

    /// The level unit direction that it faces.
    pub fn facing(&self) -> Vec3 {
        self.facing
    }

    /// The same in radians: 0 faces −Z, and positive turns left.
    pub fn yaw(&self) -> f32 {
        libm::atan2f(-self.facing.x, -self.facing.z)
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.mover.ground.is_some()
    }

    /// Its body.
    pub fn capsule(&self) -> Capsule {
        Capsule::standing(self.position(), Vec3::Y, self.body.radius, self.body.height)
    }

    /// Its capsule in the world's scene, as hits name it.
    pub fn body(&self) -> SolidKey {
        self.solid
    }

    /// Where it sees and shoots from.
    pub fn eye(&self) -> Vec3 {
        super::senses::eye(self.capsule())
    }

    /// Whom it is after.
    pub fn target(&self) -> Option<Target> {
        self.target
    }

    /// The cover point that it has reserved.
    pub fn cover(&self) -> Option<Cover> {
        self.cover
    }

    /// How far its wind-up or fuse has run, from 0 to 1.
    pub fn wind_up(&self) -> Option<f32> {
        self.wind_up
    }

    /// Whether it has got to where its movement is taking it.
    pub fn has_arrived(&self) -> bool {
        self.arrived
    }

    /// Whether it is too shaken to act.
    pub fn is_staggered(&self, world: &World) -> bool {
        self.steadied > Moment(world.tick)
    }

    /// The next few corners of its path, and then its goal. It is empty while it goes nowhere.
    pub fn path(&self) -> impl Iterator<Item = Vec3> {
        self.route.points()
    }
}

impl World {
    /// The enemy that `id` names.
    pub fn enemy(&self, id: EnemyId) -> Option<&Enemy> {
        self.enemies.living.get(id)
    }

    /// The same, to edit.
    pub fn enemy_mut(&mut self, id: EnemyId) -> Option<&mut Enemy> {
        self.enemies.living.get_mut(id)
    }

    /// Every enemy, in the order that they act.
    pub fn enemies(&self) -> impl Iterator<Item = (EnemyId, &Enemy)> {
        self.enemies.living.iter()
    }
}
