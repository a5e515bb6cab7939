//! Finding, keeping and losing a target.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, Filter, Layers};
use traceur_motion::Query;

use super::roster::Foe;
use super::{EnemyId, Event, Moment, Turn};
use crate::{Host, Who, World};

/// How many of the nearest are looked for in one glance.
const MOST_LOOKS: usize = 4;

/// How long an enemy may spend on the way to where it last knew its target to be, in seconds.
const LONGEST_SEARCH: f32 = 60.0;

/// How an enemy finds and loses a target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Aggro {
    /// How near one of another team must come to be noticed. A shot is noticed from any distance.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))]
    pub range: f32,
    /// Whether walls hide those in range.
    pub needs_sight: bool,
    /// How far off it can still see a target that it has. It is never less than `range`.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))]
    pub keep_range: f32,
    /// How long it knows where a hidden target is. Then it goes to the last place, and gives up.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "s"))]
    pub memory: f32,
}

impl Default for Aggro {
    fn default() -> Self {
        Self {
            range: 14.0,
            needs_sight: true,
            keep_range: 40.0,
            memory: 8.0,
        }
    }
}

/// Whom an enemy is after, as far as it knows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Target {
    /// Who it is.
    pub who: Who,
    /// Where its body is, or last was.
    pub capsule: Capsule,
    /// Whether the enemy saw it on its last glance.
    pub seen: bool,
    /// When the enemy will no longer know where it is.
    fades: Moment,
}

impl Target {
    /// Its lowest point.
    pub fn feet(&self) -> Vec3 {
        self.capsule.centre().with_y(self.capsule.bounds().min.y)
    }

    /// Where it sees from.
    pub fn eye(&self) -> Vec3 {
        eye(self.capsule)
    }
}

/// Halfway up the top of a body.
pub(super) fn eye(body: Capsule) -> Vec3 {
    body.b + Vec3::Y * (body.radius / 2.0)
}

/// Whether no wall is between two points, unless it is the body of whoever is `sought`.
pub(super) fn is_clear(
    world: &World,
    host: Host,
    [from, to]: [Vec3; 2],
    sought: Option<Who>,
) -> bool {
    let walls = world.surroundings(Filter::only(Layers::SOLID), host);
    (walls.ray(from, to - from))
        .is_none_or(|hit| sought.is_some() && world.owner(hit.solid) == sought)
}

impl World {
    /// Sets an enemy on `target`, as if it had been shot by them. Nothing happens unless they are
    /// alive and of another team.
    pub fn alert(&mut self, id: EnemyId, target: Who) {
        let (Some(enemy), Some(capsule)) = (self.enemy(id), self.hostile_body(id, target)) else {
            return;
        };
        let memory = enemy.definition(self).map_or(0.0, |kind| kind.aggro.memory);
        let (before, at) = (enemy.target, enemy.position());
        let fades = Moment(self.tick).plus(memory, self);
        let enemy = &mut self.enemies.living[id];
        enemy.wakes = Moment::default();
        enemy.target = Some(Target {
            who: target,
            capsule,
            seen: before.is_some_and(|before| before.who == target && before.seen),
            fades,
        });
        if before.is_none() {
            self.emit(Who::Enemy(id), Some(target), at, Event::Alerted);
        }
    }

    /// Makes an enemy forget its target.
    pub fn calm(&mut self, id: EnemyId) {
        if let Some(enemy) = self.enemies.living.get_mut(id)
            && let Some(target) = enemy.target.take()
        {
            let at = enemy.position();
            self.emit(Who::Enemy(id), Some(target.who), at, Event::LostTarget);
        }
    }

    fn hostile_body(&self, id: EnemyId, other: Who) -> Option<Capsule> {
        let hostile = self.is_alive(other) && self.team(other)? != &self.enemy(id)?.team;
        self.body(other)
            .filter(|_| hostile)
            .map(|body| body.capsule)
    }
}

/// Follows the target on every turn, and uses the eyes on a glance.
pub(super) fn update(turn: &mut Turn) {
    if let Some(target) = turn.target() {
        match follow(turn, target) {
            Some(target) => turn.enemy_mut().target = Some(target),
            None => turn.world.calm(turn.id),
        }
    }
    if turn.glancing
        && turn.target().is_none_or(|target| !target.seen)
        && let Some((who, seen)) = look_about(turn)
    {
        turn.world.alert(turn.id, who);
        if let Some(target) = &mut turn.enemy_mut().target {
            target.seen = seen;
        }
    }
}

fn follow(turn: &Turn, mut target: Target) -> Option<Target> {
    let capsule = turn.world.hostile_body(turn.id, target.who)?;
    let (aggro, now) = (turn.definition.aggro, Moment(turn.world.tick));
    if turn.glancing {
        let distance = capsule.centre().distance(turn.enemy().capsule().centre());
        let in_range = distance <= aggro.keep_range.max(aggro.range);
        target.seen = in_range && sees(turn, target.who, capsule);
        if target.seen || in_range && !aggro.needs_sight {
            target.fades = turn.after(aggro.memory.max(super::GLANCE_INTERVAL));
        }
    }
    if target.seen || now <= target.fades {
        return Some(Target { capsule, ..target });
    }
    let searching = turn.enemy().route.is_under_way();
    (searching && now < target.fades.plus(LONGEST_SEARCH, turn.world)).then_some(target)
}

/// The nearest of another team that it notices, and whether that one is in sight.
fn look_about(turn: &mut Turn) -> Option<(Who, bool)> {
    let (aggro, enemy) = (turn.definition.aggro, &turn.world.enemies.living[turn.id]);
    let centre = enemy.capsule().centre();
    let mut near = turn
        .roster
        .foes(turn.world, &enemy.team, centre, aggro.range);
    let nearer = |one: &Foe, other: &Foe| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1));
    // The last look goes to each of the rest in turn, so hidden neighbours cannot blind it.
    if let Some(rest) = near.len().checked_sub(MOST_LOOKS) {
        let glances = turn.world.tick / super::glance_ticks(turn.world);
        near.select_nth_unstable_by(MOST_LOOKS - 1, nearer);
        let others = &mut near[MOST_LOOKS - 1..];
        let chosen = (glances % (rest as u64 + 1)) as usize;
        others[0] = *others.select_nth_unstable_by(chosen, nearer).1;
        near.truncate(MOST_LOOKS);
    }
    near.sort_unstable_by(nearer);
    let mut nearest = near.iter();
    match nearest.find(|&&(_, who, capsule)| sees(turn, who, capsule)) {
        Some(&(_, who, _)) => Some((who, true)),
        None if aggro.needs_sight || turn.target().is_some() => None,
        None => near.first().map(|&(_, who, _)| (who, false)),
    }
}

fn sees(turn: &Turn, who: Who, body: Capsule) -> bool {
    let from = turn.enemy().eye();
    let points = [eye(body), body.centre()];
    (points.into_iter()).any(|point| is_clear(turn.world, turn.host, [from, point], Some(who)))
}
