//! Moves enemies with the motor that moves players.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Filter, Layers};
use traceur_motion::{Filtered, Merged, Query, Report, Upset};

use super::crowd::{Crowd, Jostle};
use super::route::Routes;
use super::{Definition, Enemy};
use crate::combat::Definitions;
use crate::mechanism::Cause;
use crate::navigation::Navigator;
use crate::{Host, Who, World};

/// In m/s².
const GRAVITY: f32 = 22.0;
/// The share of a knock-back that the ground, or a flyer, takes away; per second.
const DRAG: f32 = 6.0;
/// A slower knock-back than this is over, in m/s.
const LEAST_KNOCK: f32 = 0.2;
/// The fastest that an enemy is thrown, in m/s.
const GREATEST_KNOCK: f32 = 200.0;
/// One that makes less than this share of its speed against a solid is stuck.
const STUCK: f32 = 0.3;
/// How long it stays stuck before it tries the way round, and how long it tries; in seconds.
const PATIENCE: f32 = 0.2;
const DETOUR: f32 = 0.4;

/// What an enemy's velocity is made of.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Drive {
    /// Whether it is at rest on firm ground, where it costs nothing until that changes.
    pub resting: bool,
    /// The part that is its own doing.
    steered: Vec3,
    /// The part that is due to blows, which the navmesh does not hold back.
    knocked: Vec3,
    /// How long it has been stuck, in seconds.
    stuck: f32,
    /// The direction in which it is edging round something, and for how many seconds more.
    detour: (Vec3, f32),
}

impl Enemy {
    /// Adds to its velocity.
    pub(super) fn knock(&mut self, push: Vec3) {
        if push.is_finite() && push != Vec3::ZERO {
            self.drive.knocked = (self.drive.knocked + push).clamp_length_max(GREATEST_KNOCK);
            self.drive.resting = false;
        }
    }
}

/// Enemies pass through each other's capsules, and leave it to the [`Crowd`] to keep them apart.
fn blocking() -> Filter {
    Filter::only(Layers::SOLID | Layers::PLAYER)
}

pub(super) fn step(world: &mut World, host: Host, definitions: &Definitions, routes: &mut Routes) {
    if !rouse(world, host) {
        return;
    }
    let (dt, kill_plane) = (world.dt(), world.kill_plane());
    let crowd = Crowd::new(world.enemies(), world.enemies.living.len());
    let (mut crowded, mut fallen) = (Vec::new(), Vec::new());
    for (index, member) in crowd.members.iter().enumerate() {
        let (id, enemy) = (member.id, &world.enemies.living[member.id]);
        let Some(definition) = definitions
            .enemy(enemy.kind)
            .filter(|_| !enemy.drive.resting)
        else {
            continue;
        };
        let hovers = definition.state(enemy.state).hovers;
        let mut jostle = Jostle::default();
        if !enemy.rooted {
            jostle = crowd.jostle(index, enemy.route.wish.length(), hovers, &mut crowded);
        }
        let navigator =
            (!hovers && !enemy.rooted).then(|| routes.navigator(world, definition.body));

        let enemy = &mut world.enemies.living[id];
        let before = enemy.position();
        let report = world
            .mechanisms
            .openings
            .around(enemy.solid, &mut world.scene, |scene| {
                let own = Filtered {
                    scene,
                    filter: blocking(),
                };
                let merged = host.map(|host| Merged(own, host));
                let query: &dyn Query = merged.as_ref().map_or(&own, |merged| merged);
                enemy.steer(definition, &jostle, navigator, hovers, dt, query);
                enemy.advance(hovers, dt, query)
            });
        let moved = enemy.position() - before;
        enemy.drive.resting = jostle.nudge == Vec3::ZERO
            && moved == Vec3::ZERO
            && enemy.velocity() == Vec3::ZERO
            && enemy.route.wish == Vec3::ZERO
            && (hovers || enemy.is_grounded());
        enemy.route.on_mesh = false;
        let capsule = enemy.capsule();
        world.scene.set_capsule(enemy.solid, capsule);
        world
            .mechanisms
            .sensors
            .sense(Who::Enemy(id), capsule, moved);
        if enemy.position().y < kill_plane {
            fallen.push(id);
        }
        if let Some(Upset::Crushed(solid)) = report.upset
            && let Some(Who::Thing(thing)) = world.owner(solid)
        {
            world.tell(thing, Cause::Crushed, Some(Who::Enemy(id)));
        }
    }
    for id in crowded {
        world.enemies.living[id].drive.resting = false;
    }
    for id in fallen {
        world.kill_enemy(id, None);
    }
}

/// Ends the rest of those whose surroundings have changed. Returns whether anyone is not resting.
fn rouse(world: &mut World, host: Host) -> bool {
    let (scene, mut any) = (&world.scene, false);
    let query = Merged(
        Filtered {
            scene,
            filter: Filter::only(Layers::SOLID),
        },
        host,
    );
    for (id, enemy) in world.enemies.living.iter_mut() {
        if enemy.drive.resting {
            let capsule = enemy.capsule();
            enemy.drive.resting = !query.disturbs(capsule.grown(2.0 * traceur_motion::SKIN));
            if enemy.drive.resting {
                world
                    .mechanisms
                    .sensors
                    .sense(Who::Enemy(id), capsule, Vec3::ZERO);
            }
        }
        any |= !enemy.drive.resting;
    }
    any
}

impl Enemy {
    /// Brings its own velocity toward its wish, short of its neighbours and of any drop.
    fn steer(
        &mut self,
        definition: &Definition,
        jostle: &Jostle,
        navigator: Option<&Navigator>,
        hovers: bool,
        dt: f32,
        query: &dyn Query,
    ) {
        let (drive, route) = (&mut self.drive, &mut self.route);
        let mut wish = route.wish;
        if drive.detour.1 > 0.0 {
            drive.detour.1 -= dt;
            wish = drive.detour.0 * wish.length();
        }
        wish += jostle.nudge;
        if !hovers {
            wish.y = 0.0;
            if self.mover.ground.is_none() && drive.knocked != Vec3::ZERO {
                // Thrown clear of the ground, it has nothing to push against.
                return;
            }
        }
        let mut velocity = jostle.limit(
            drive
                .steered
                .move_towards(wish, definition.acceleration * dt),
        );
        if let Some(navigator) = navigator.filter(|_| velocity != Vec3::ZERO) {
            let feet = self.mover.position;
            if route.on_mesh || route.walker.track(navigator, feet).is_some() {
                velocity = route.walker.confine(navigator, velocity * dt).with_y(0.0) / dt;
            } else if self.mover.ground.is_some() {
                // Off the navmesh, as on a lift or a host's floor, it feels for the edge.
                let ahead = velocity * dt + velocity.normalize_or_zero() * self.body.radius;
                let reach = Vec3::Y * (self.body.step_height + ahead.length());
                let (above, centre) = (feet + ahead + reach, feet + reach);
                if query.ray(above, -2.0 * reach).is_none() && query.ray(centre, ahead).is_none() {
                    velocity = Vec3::ZERO;
                }
            }
        }
        drive.steered = velocity;
    }

    fn advance(&mut self, hovers: bool, dt: f32, query: &dyn Query) -> Report {
        let (drive, mover) = (&mut self.drive, &mut self.mover);
        let mut velocity = drive.steered + drive.knocked;
        if hovers {
            mover.ground = None;
        } else {
            let lift = std::mem::take(&mut drive.knocked.y);
            velocity.y = match mover.ground {
                Some(_) => lift.max(0.0),
                None => mover.velocity.y + lift - GRAVITY * dt,
            };
        }
        mover.velocity = velocity;
        let before = mover.position;
        let report = mover.advance(&self.body, dt, query);

        if drive.knocked != Vec3::ZERO {
            if let Some(wall) = report.wall {
                let normal = if hovers {
                    wall.normal
                } else {
                    wall.normal.with_y(0.0).normalize_or_zero()
                };
                drive.knocked -= normal * drive.knocked.dot(normal).min(0.0);
            }
            if hovers || mover.ground.is_some() {
                drive.knocked *= libm::expf(-DRAG * dt);
            }
            if drive.knocked.length() < LEAST_KNOCK {
                drive.knocked = Vec3::ZERO;
            }
        }
        self.notice_snag(&report, self.mover.position - before, hovers, dt);
        report
    }

    /// The navmesh knows nothing of props, players or moving solids, so one that is held up by
    /// something goes along it for a moment: sideways if it walks, and upward too if it flies.
    fn notice_snag(&mut self, report: &Report, moved: Vec3, hovers: bool, dt: f32) {
        let (drive, wish) = (&mut self.drive, self.route.wish);
        let slowed = |_: &_| moved.dot(wish) < STUCK * wish.length_squared() * dt;
        let Some(wall) = report.wall.filter(slowed).filter(|_| drive.detour.1 <= 0.0) else {
            drive.stuck = (drive.stuck - dt).max(0.0);
            return;
        };
        drive.stuck += dt;
        if drive.stuck >= PATIENCE {
            let along = wall.normal.cross(Vec3::Y).normalize_or(Vec3::X);
            // It keeps to one side, so that it gets round something wide.
            let side = if along.dot(wish + drive.detour.0 * wish.length()) < 0.0 {
                -along
            } else {
                along
            };
            let up = if hovers { Vec3::Y } else { Vec3::ZERO };
            (drive.stuck, drive.detour) = (0.0, ((side + up).normalize(), DETOUR));
        }
    }
}
