//! What befalls an enemy from outside: birth, blows, new definitions and death.

use glam::Vec3;
use traceur_collide::{Capsule, Solid};
use traceur_motion::Mover;

use super::{Definition, Enemy, EnemyId, Event, Moment, atlas};
use crate::combat::{Damage, Definitions, EnemyKind, Health};
use crate::mechanism::Cause;
use crate::{Memory, Placing, Who, World};

/// The most enemies that a world holds, so that one which spawns itself cannot exhaust memory.
pub const MOST_ENEMIES: usize = 65_536;

impl World {
    /// Adds an enemy of the definition `name`, with its feet at `position`, facing `yaw` radians.
    ///
    /// There is none if the name is unknown, the place is not finite or the world already holds
    /// [`MOST_ENEMIES`].
    pub fn spawn_enemy(&mut self, name: &str, position: Vec3, yaw: f32) -> Option<EnemyId> {
        if self.enemies.living.len() >= MOST_ENEMIES || !position.is_finite() || !yaw.is_finite() {
            return None;
        }
        let definitions = self.definitions.clone();
        let kind = definitions.enemy_named(name)?;
        let definition = definitions.enemy(kind)?;
        atlas::prepare(self, definition);
        let (body, now) = (definition.body, Moment(self.tick));
        let capsule = Capsule::standing(position, Vec3::Y, body.radius, body.height);
        let solid = self.scene.insert(Solid::capsule(capsule));
        let id = self.enemies.living.insert(Enemy {
            health: Health::new(definition.health),
            team: definition.team.clone(),
            kind,
            origin: None,
            home: (position, facing(yaw)),
            body,
            solid,
            mover: Mover::new(position),
            facing: facing(yaw),
            rooted: definition.rooted,
            route: Default::default(),
            drive: Default::default(),
            state: 0,
            memories: vec![Memory::default(); definition.memories],
            target: None,
            cover: None,
            claim: None,
            wind_up: None,
            newborn: true,
            arrived: false,
            interrupted: false,
            gone: false,
            wakes: now,
            glances: now,
            // One that a block spawns waits for the next tick, so that spawning cannot run away.
            entered: Moment(now.0 + u64::from(self.enemies.acting.is_some())),
            reloaded: now,
            steadied: now,
        });
        // Those that are spawned together do not all glance on their first tick.
        let wait = u64::from(id.seat()) % super::glance_ticks(self);
        self.enemies.living[id].glances = Moment(now.0 + wait);
        self.owners.insert(solid, Who::Enemy(id));
        if self.tick > 0 {
            self.emit(Who::Enemy(id), None, position, Event::Appeared);
        }
        Some(id)
    }

    /// Takes an enemy out without its dying. Returns whether there was one.
    pub fn despawn_enemy(&mut self, id: EnemyId) -> bool {
        if self.enemies.acting == Some(id) {
            return !std::mem::replace(&mut self.enemies.living[id].gone, true);
        }
        let Some(enemy) = self.enemies.living.remove(id) else {
            return false;
        };
        if let Some(target) = enemy.claim {
            self.enemies.queues.leave(id, target);
        }
        self.cease_fire(Who::Enemy(id));
        self.scene.remove(enemy.solid);
        self.owners.remove(enemy.solid);
        true
    }

    /// Deals an enemy all the health that it has left.
    pub fn kill_enemy(&mut self, id: EnemyId, by: Option<Who>) {
        if let Some(enemy) = self.enemy(id) {
            let damage = Damage {
                amount: f32::INFINITY,
                by,
                push: Vec3::ZERO,
                at: enemy.capsule().centre(),
            };
            self.damage(Who::Enemy(id), damage);
        }
    }

    /// Stops an enemy from moving or attacking for `seconds`, and spoils its wind-up.
    pub fn stagger(&mut self, id: EnemyId, seconds: f32) {
        let steadied = Moment(self.tick).plus(seconds, self);
        let Some(enemy) = self.enemies.living.get_mut(id) else {
            return;
        };
        enemy.steadied = enemy.steadied.max(steadied);
        enemy.wakes = Moment::default();
        let at = enemy.position();
        self.interrupt(id);
        self.emit(Who::Enemy(id), None, at, Event::Staggered { seconds });
    }

    pub(super) fn interrupt(&mut self, id: EnemyId) {
        let enemy = &mut self.enemies.living[id];
        (enemy.interrupted, enemy.wind_up) = (true, None);
        self.cease_fire(Who::Enemy(id));
    }

    /// Follows up damage that has already been taken from its health.
    pub(crate) fn enemy_hurt(&mut self, id: EnemyId, damage: &Damage) {
        let Some(enemy) = self.enemies.living.get_mut(id) else {
            return;
        };
        if !enemy.health.is_alive() {
            if let Some(origin) = enemy.origin.take() {
                self.tell(origin, Cause::Left(Who::Enemy(id)), damage.by);
            }
            self.despawn_enemy(id);
            return;
        }
        let definition = self.definitions.enemy(enemy.kind);
        enemy.knock(damage.push * definition.map_or(0.0, |kind| kind.knock_back));
        // Its health may be what a transition is waiting for.
        enemy.wakes = Moment::default();

        // It turns on an attacker, unless it is already facing somebody nearer.
        let (centre, target) = (enemy.capsule().centre(), enemy.target);
        if let Some(by) = damage.by
            && let Some(attacker) = self.body(by)
        {
            let distance = |capsule: Capsule| capsule.centre().distance_squared(centre);
            let nearer = |capsule| distance(capsule) < distance(attacker.capsule);
            if !target.is_some_and(|target| target.seen && nearer(target.capsule)) {
                self.alert(id, by);
            }
        }
    }
}

fn facing(yaw: f32) -> Vec3 {
    let (sine, cosine) = libm::sincosf(yaw);
    Vec3::new(-sine, 0.0, -cosine)
}

pub(crate) fn locate(world: &World, id: EnemyId) -> Option<Placing> {
    world.enemy(id).map(|enemy| Placing {
        position: enemy.position(),
        yaw: enemy.yaw(),
        velocity: enemy.velocity(),
    })
}

pub(crate) fn put(world: &mut World, id: EnemyId, placing: Placing) {
    let Some(enemy) = world.enemies.living.get_mut(id) else {
        return;
    };
    if placing.yaw.is_finite() && placing.yaw != enemy.yaw() {
        enemy.facing = facing(placing.yaw);
    }
    if placing.position.is_finite() && placing.position != enemy.position() {
        enemy.mover.position = placing.position;
        (enemy.route, enemy.arrived) = (Default::default(), false);
        world.scene.set_capsule(enemy.solid, enemy.capsule());
    }
    if placing.velocity != enemy.velocity() {
        (enemy.drive, enemy.mover.velocity) = (Default::default(), Vec3::ZERO);
        enemy.knock(placing.velocity);
    }
    enemy.drive.resting = false;
    enemy.wakes = Moment::default();
}

/// Brings the living into line with definitions that have just replaced `old`.
pub(crate) fn adopt(world: &mut World, old: &Definitions) {
    let definitions = world.definitions.clone();
    let kinds: Vec<(EnemyId, EnemyKind)> = world
        .enemies()
        .map(|(id, enemy)| (id, enemy.kind))
        .collect();
    for (id, kind) in kinds {
        match (old.enemy(kind), definitions.enemy(kind)) {
            (Some(was), Some(now)) if was.written == now.written => {}
            (Some(was), Some(now)) => redefine(world, id, was, now),
            _ => drop(world.despawn_enemy(id)),
        }
    }
}

/// It keeps its place, its target, its share of health and, if there is one of that name, its state.
fn redefine(world: &mut World, id: EnemyId, was: &Definition, now: &Definition) {
    atlas::prepare(world, now);
    world.interrupt(id);
    let enemy = &mut world.enemies.living[id];
    let name = &was.state(enemy.state).name;
    match now.states.iter().position(|state| state.name == *name) {
        Some(state) => enemy.state = state,
        None => (enemy.state, enemy.newborn, enemy.entered) = (0, true, Moment(world.tick)),
    }
    if was.team != now.team {
        enemy.team = now.team.clone();
    }
    enemy.health = Health {
        current: enemy.health.share() * now.health,
        ..Health::new(now.health)
    };
    enemy.memories = vec![Memory::default(); now.memories];
    (enemy.body, enemy.rooted) = (now.body, now.rooted);
    (enemy.route, enemy.drive) = Default::default();
    (enemy.cover, enemy.arrived) = (None, false);
    enemy.wakes = Moment::default();
    world.scene.set_capsule(enemy.solid, enemy.capsule());
}
