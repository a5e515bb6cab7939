//! Moves enemies with the motor that moves players.

use glam::Vec3;
use smallvec::SmallVec;
use traceur_collide::{Aabb, Capsule, Filter, Layers, SolidId, SolidKey};
use traceur_motion::{Body, Filtered, Merged, Mover, Query, SKIN, Upset};

use super::atlas::Atlas;
use super::crowd::{Crowd, Jostle, Member};
use super::drive::Stride;
use super::{BATCH, Enemies, Enemy, EnemyId};
use crate::combat::Definitions;
use crate::{Host, ThingId, Who, World, cores, props};

/// A player further off than this, and than an enemy goes in a tick, cannot block it; in metres.
const PLAYER_REACH: f32 = 1.5;

/// With more players than this, it is quicker to search the scene for them than to go through them.
const FEW_PLAYERS: usize = 32;

impl Enemies {
    /// Each one's solid, its body, and what moves that.
    pub(crate) fn moving_parts(&mut self) -> impl Iterator<Item = (SolidKey, Body, &mut Mover)> {
        (self.living.iter_mut()).map(|(_, enemy)| (enemy.solid, enemy.body, &mut enemy.mover))
    }
}

/// What an enemy's move means to the rest of the world.
enum News {
    Moved(SolidKey, Capsule),
    Touched(EnemyId, ThingId),
    /// It met something, which may be a prop that gives way.
    Blocked(EnemyId),
    Crushed(EnemyId, SolidId),
    /// This resting neighbour should ease away.
    Crowded(EnemyId),
    Fell(EnemyId),
}

pub(super) fn step(world: &mut World, host: Host, definitions: &Definitions, atlas: &mut Atlas) {
    if !rouse(world, host) {
        return;
    }
    // The world is only read meanwhile, and each sees the others as the crowd has them.
    let mut living = std::mem::take(&mut world.enemies.living);
    let (mut members, mut movers) = (Vec::with_capacity(living.len()), Vec::new());
    let mut charted = None;
    for (id, enemy) in living.iter_mut() {
        members.push(Member::new(id, enemy));
        if enemy.drive.resting {
            continue;
        }
        if !enemy.rooted
            && charted != Some(enemy.kind)
            && let Some(definition) = definitions.enemy(enemy.kind)
            && !definition.state(enemy.state).hovers
        {
            atlas.chart(world, definition, false);
            charted = Some(enemy.kind);
        }
        movers.push((members.len() - 1, enemy));
    }
    let players = world
        .players()
        .map(|(_, player)| world.scene.covered(player.body()));
    let tick = Tick {
        world,
        host,
        definitions,
        crowd: Crowd::new(members, world.dt()),
        players: players
            .take(FEW_PLAYERS + 1)
            .map(|body| body.grown(PLAYER_REACH))
            .collect(),
    };
    let mut told = Vec::with_capacity(movers.len());
    let advance = |batch: &mut [(usize, &mut Enemy)], tell: &mut dyn FnMut(News)| {
        let mut atlas = atlas.clone();
        for (index, enemy) in batch {
            tick.advance(*index, enemy, &mut atlas, tell);
        }
    };
    cores::share(&mut movers, BATCH, advance, |news| told.push(news));
    drop(tick);
    world.enemies.living = living;
    told.into_iter().for_each(|news| hear(world, news));
}

/// What holds for every enemy on one tick.
struct Tick<'a> {
    world: &'a World,
    host: Host<'a>,
    definitions: &'a Definitions,
    crowd: Crowd,
    /// What each of the first few players may block.
    players: SmallVec<[Aabb; 4]>,
}

impl Tick<'_> {
    /// Moves the enemy that is the crowd's member of this number.
    fn advance(
        &self,
        index: usize,
        enemy: &mut Enemy,
        atlas: &mut Atlas,
        tell: &mut dyn FnMut(News),
    ) {
        let Some(definition) = self.definitions.enemy(enemy.kind) else {
            return;
        };
        let (world, Member { id, capsule, .. }) = (self.world, &self.crowd.members[index]);
        let (id, hovers) = (*id, definition.state(enemy.state).hovers);
        let mut jostle = Jostle::default();
        if !enemy.rooted {
            let (speed, crowded) = (enemy.route.wish.length(), |id| tell(News::Crowded(id)));
            self.crowd
                .jostle(index, speed, hovers, &mut jostle, crowded);
        }
        let stride = Stride {
            acceleration: definition.acceleration,
            hovers,
            jostle: &jostle,
            navigator: (!hovers && !enemy.rooted)
                .then(|| &atlas.chart(world, definition, false).navigator),
            seat: id.seat(),
            dt: world.dt(),
        };

        // Enemies pass through each other's capsules, and leave it to the crowd to keep them apart.
        let reach = capsule.bounds().grown(enemy.drive.top_speed() * stride.dt);
        let near = self.players.len() > FEW_PLAYERS
            || self.players.iter().any(|player| player.overlaps(reach));
        let filter = Filter {
            open: &world.mechanisms.openings.to(enemy.solid),
            ..Filter::only(Layers::SOLID | if near { Layers::PLAYER } else { Layers::NONE })
        };
        let (own, before) = (
            Filtered {
                scene: &world.scene,
                filter,
            },
            enemy.position(),
        );
        let merged = self.host.map(|host| Merged(own, host));
        let report = enemy.stride(
            &stride,
            merged.as_ref().map_or(&own, |merged| merged as &dyn Query),
        );

        let (capsule, moved) = (enemy.capsule(), enemy.position() - before);
        tell(News::Moved(enemy.solid, capsule));
        let sensors = &world.mechanisms.sensors;
        sensors.passed(capsule, moved, None, |thing| tell(News::Touched(id, thing)));
        if report.wall.is_some() {
            tell(News::Blocked(id));
        }
        if let Some(Upset::Crushed(solid)) = report.upset {
            tell(News::Crushed(id, solid));
        }
        if enemy.position().y < world.kill_plane() {
            tell(News::Fell(id));
        }
    }
}

fn hear(world: &mut World, news: News) {
    match news {
        News::Moved(solid, capsule) => world.scene.set_capsule(solid, capsule),
        News::Touched(id, thing) => world
            .mechanisms
            .sensors
            .sensed
            .push((thing, Who::Enemy(id))),
        News::Blocked(id) => {
            if let Some(enemy) = world.enemy(id) {
                let effort = enemy.route.wish.normalize_or_zero();
                props::push(world, enemy.mover, enemy.capsule(), effort);
            }
        }
        News::Crushed(id, solid) => world.blame(solid, Who::Enemy(id)),
        News::Crowded(id) => {
            if let Some(enemy) = world.enemy_mut(id) {
                enemy.drive.resting = false;
            }
        }
        News::Fell(id) => world.kill_enemy(id, None),
    }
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
