//! Moves enemies with the motor that moves players.

use glam::Vec3;
use smallvec::SmallVec;
use traceur_collide::{Aabb, Filter, Layers, SolidKey};
use traceur_motion::{Body, Filtered, Merged, Mover, Query, SKIN, Upset};

use super::atlas::Atlas;
use super::crowd::{Crowd, Jostle, Member};
use super::drive::Stride;

use super::{Enemies, Enemy, EnemyId};
use crate::combat::Definitions;
use crate::mechanism::Cause;
use crate::{Host, Who, World, props};

/// A player further off than this, and than an enemy goes in a tick, cannot block it; in metres.
const PLAYER_REACH: f32 = 1.5;

impl Enemies {
    /// Each one's solid, its body, and what moves that.
    pub(crate) fn moving_parts(&mut self) -> impl Iterator<Item = (SolidKey, Body, &mut Mover)> {
        (self.living.iter_mut()).map(|(_, enemy)| (enemy.solid, enemy.body, &mut enemy.mover))
    }
}

pub(super) fn step(world: &mut World, host: Host, definitions: &Definitions, atlas: &mut Atlas) {
    if !rouse(world, host) {
        return;
    }
    let (dt, kill_plane) = (world.dt(), world.kill_plane());
    let mut members = Vec::with_capacity(world.enemies.living.len());
    members.extend(world.enemies().map(|(id, enemy)| Member::new(id, enemy)));
    let crowd = Crowd::new(members, dt);
    let players = world
        .players()
        .map(|(_, player)| world.scene.covered(player.body()));
    let players: SmallVec<[Aabb; 4]> = players.map(|body| body.grown(PLAYER_REACH)).collect();

    let (mut crowded, mut fallen) = (Vec::new(), Vec::new());
    for (index, member) in crowd.members.iter().enumerate() {
        if member.resting {
            continue;
        }
        let (id, enemy) = (member.id, &world.enemies.living[member.id]);
        let Some(definition) = definitions.enemy(enemy.kind) else {
            continue;
        };
        let hovers = definition.state(enemy.state).hovers;
        let mut jostle = Jostle::default();
        if !enemy.rooted {
            crowd.jostle(
                index,
                enemy.route.wish.length(),
                hovers,
                &mut jostle,
                &mut crowded,
            );
        }
        let stride = Stride {
            acceleration: definition.acceleration,
            hovers,
            jostle: &jostle,
            navigator: (!hovers && !enemy.rooted)
                .then(|| &atlas.chart(world, definition, false).navigator),
            seat: id.seat(),
            dt,
        };
        let reach = member.capsule.bounds().grown(enemy.drive.top_speed() * dt);
        // Enemies pass through each other's capsules, and leave it to the crowd to keep them apart.
        let near = players.iter().any(|player| player.overlaps(reach));
        let layers = if near {
            Layers::SOLID | Layers::PLAYER
        } else {
            Layers::SOLID
        };
        if advance(world, host, id, &stride, Filter::only(layers))
            .position()
            .y
            < kill_plane
        {
            fallen.push(id);
        }
    }
    for id in crowded {
        world.enemies.living[id].drive.resting = false;
    }
    for id in fallen {
        world.kill_enemy(id, None);
    }
}

/// Moves one enemy, and lets the rest of the world know.
fn advance<'a>(
    world: &'a mut World,
    host: Host,
    id: EnemyId,
    stride: &Stride,
    filter: Filter,
) -> &'a Enemy {
    let (enemy, mechanisms) = (&mut world.enemies.living[id], &mut world.mechanisms);
    let (who, before) = (Who::Enemy(id), enemy.position());
    let report = mechanisms
        .openings
        .around(enemy.solid, &mut world.scene, |scene| {
            let own = Filtered { scene, filter };
            let merged = host.map(|host| Merged(own, host));
            enemy.stride(
                stride,
                merged.as_ref().map_or(&own, |merged| merged as &dyn Query),
            )
        });
    let capsule = enemy.capsule();
    world.scene.set_capsule(enemy.solid, capsule);
    mechanisms
        .sensors
        .sense(who, capsule, enemy.position() - before);

    if report.wall.is_some() {
        let (mover, effort) = (enemy.mover, enemy.route.wish.normalize_or_zero());
        props::push(world, mover, capsule, effort);
    }
    if let Some(Upset::Crushed(solid)) = report.upset
        && let Some(Who::Thing(thing)) = world.owner(solid)
    {
        world.tell(thing, Cause::Crushed, Some(who));
    }
    &world.enemies.living[id]
}

/// Ends the rest of those whose surroundings have changed. Returns whether anyone is not resting.
fn rouse(world: &mut World, host: Host) -> bool {
    let (scene, filter, mut any) = (&world.scene, Filter::only(Layers::SOLID), false);
    let query = Merged(Filtered { scene, filter }, host);
    for (id, enemy) in world.enemies.living.iter_mut() {
        if enemy.drive.resting {
            let capsule = enemy.capsule();
            enemy.drive.resting = !query.disturbs(capsule.grown(2.0 * SKIN));
            if enemy.drive.resting {
                (world.mechanisms.sensors).sense(Who::Enemy(id), capsule, Vec3::ZERO);
            }
        }
        any |= !enemy.drive.resting;
    }
    any
}
