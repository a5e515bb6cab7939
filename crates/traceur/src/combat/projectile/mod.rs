//! Everything in the air, whoever fired it.
//!
//! A projectile flies in straight legs. As each leg begins, one ray finds where the level's fixed
//! geometry cuts it short, so on most ticks only the things that can move need to be asked.

mod ending;
mod flight;
mod grid;
mod obstacles;
mod settings;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use self::flight::{Air, Shot};
use self::obstacles::Obstacles;
pub(super) use self::settings::Flight;
pub use self::settings::Projectile;
use super::{Event, Team};
use crate::{Host, Who, World, cores};

/// The most projectiles that a world holds at once. A pattern that makes more is refused, and shots
/// that find the world full are left out with an [`Event::ProjectilesCapped`].
pub const PROJECTILE_LIMIT: usize = 2_000_000;

/// Once this many projectiles have ended in a tick, those that only hit the level go unreported.
const MOST_SPARKS: usize = 512;

/// How many projectiles a core takes at once.
const BATCH: usize = 4096;

/// A projectile in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flying<'a> {
    /// Its centre.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    /// Its size against characters, in metres.
    pub radius: f32,
    /// Who fired it, or last parried it.
    pub by: Who,
    /// The team that it passes through.
    pub team: Option<&'a Team>,
}

/// What any number of projectiles have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Round {
    pub by: Who,
    pub team: Option<Team>,
    /// Whom they home on, and what they split into may aim at.
    pub target: Option<Who>,
    pub flight: Flight,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Flock {
    round: Round,
    shots: Vec<Shot>,
}

/// Some of a flock's shots.
struct Batch<'a> {
    round: &'a Round,
    shots: &'a mut [Shot],
    /// The flock's number, and the first shot's in it.
    flock: usize,
    first: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Projectiles {
    /// In order of shooter.
    flocks: Vec<Flock>,
    count: usize,
    /// How many shots have been left out since the last report.
    dropped: u64,
}

impl Projectiles {
    pub fn is_sound(&self) -> bool {
        let mut shots = self.flocks.iter().flat_map(|flock| &flock.shots);
        self.count == shots.clone().count()
            && self.dropped < u64::MAX / 2
            && self
                .flocks
                .iter()
                .all(|flock| flock.round.flight.is_sound())
            && shots.all(Shot::is_sound)
    }

    /// How many of `wanted` shots there is room for. The rest are reported as dropped.
    pub fn admit(&mut self, wanted: usize) -> usize {
        let admitted = wanted.min(PROJECTILE_LIMIT.saturating_sub(self.count));
        self.drop_shots(wanted - admitted);
        admitted
    }

    pub fn drop_shots(&mut self, count: usize) {
        self.dropped += count as u64;
    }

    /// Adds admitted shots, each with its unit direction and its delay from the next flight's start.
    pub fn launch(
        &mut self,
        round: Round,
        from: Vec3,
        shots: impl ExactSizeIterator<Item = (Vec3, f32)>,
    ) {
        let flight = round.flight;
        let first = (self.flocks).partition_point(|flock| flock.round.by < round.by);
        let mut own = (self.flocks[first..].iter()).take_while(|flock| flock.round.by == round.by);
        let index = own.position(|flock| flock.round == round);
        if index.is_none() {
            let shots = Vec::new();
            self.flocks.insert(first, Flock { round, shots });
        }
        let list = &mut self.flocks[first + index.unwrap_or(0)].shots;
        let needed = list.len() + shots.len();
        if needed > list.capacity() {
            list.reserve_exact(with_slack(needed) - list.len());
        }
        self.count += shots.len();
        list.extend(shots.map(|(direction, delay)| Shot::new(from, direction, delay, &flight)));
    }
}

/// Room for `count` shots and a few more. Doubling, as a `Vec` does, would waste as much as it used.
fn with_slack(count: usize) -> usize {
    count + count / 8
}

impl World {
    /// How many projectiles are in the air.
    pub fn projectile_count(&self) -> usize {
        self.combat.projectiles.count
    }

    /// Every projectile in the air. The order changes from tick to tick.
    pub fn projectiles(&self) -> impl Iterator<Item = Flying<'_>> {
        let flocks = self.combat.projectiles.flocks.iter();
        flocks.flat_map(|Flock { round, shots }| {
            shots.iter().map(|shot| Flying {
                position: shot.position(0.0),
                velocity: shot.velocity(),
                radius: round.flight.radius,
                by: round.by,
                team: round.team.as_ref(),
            })
        })
    }

    /// The memory that projectiles hold, in bytes.
    pub fn projectile_bytes(&self) -> usize {
        let flocks = &self.combat.projectiles.flocks;
        let shots: usize = flocks.iter().map(|flock| flock.shots.capacity()).sum();
        shots * size_of::<Shot>() + flocks.capacity() * size_of::<Flock>()
    }
}

pub(super) fn step(world: &mut World, host: Host) {
    if world.projectile_count() > 0 {
        for (round, endings) in fly(world, host) {
            for ending in endings {
                ending.apply(&round, world);
            }
        }
    }
    let dropped = std::mem::take(&mut world.combat.projectiles.dropped);
    if dropped > 0 {
        let limit = PROJECTILE_LIMIT;
        let event = Event::ProjectilesCapped { dropped, limit };
        world.emit(Who::World, None, Vec3::ZERO, event);
    }
}

/// Moves every projectile through a world that stands still meanwhile, and returns how some ended.
fn fly(world: &mut World, host: Host) -> Vec<(Round, Vec<ending::Ending>)> {
    let mut flocks = std::mem::take(&mut world.combat.projectiles.flocks);
    let radii = flocks.iter().map(|flock| flock.round.flight.radius);
    let obstacles = Obstacles::gather(world, radii.fold(0.0, f32::max));
    let mut batches = Vec::new();
    for (flock, Flock { round, shots }) in flocks.iter_mut().enumerate() {
        let chunks = shots.chunks_mut(BATCH).zip((0..).step_by(BATCH));
        batches.extend(chunks.map(|(shots, first)| Batch {
            round,
            shots,
            flock,
            first,
        }));
    }
    let fly = |batches: &mut [Batch], tell: &mut dyn FnMut(_)| {
        for batch in batches {
            let air = Air::new(world, host, &obstacles, batch.round);
            for (shot, index) in batch.shots.iter_mut().zip(batch.first..) {
                if let Some(ending) = air.fly(shot) {
                    tell((batch.flock, index, ending));
                }
            }
        }
    };
    // Small flocks are taken several at a time.
    let together = (batches.len() * BATCH).div_ceil(world.projectile_count());
    let mut landed = Vec::new();
    cores::share(&mut batches, together, fly, |ending| landed.push(ending));

    let (mut ended, mut sparks) = (Vec::new(), 0);
    for landed in landed.chunk_by(|one, next| one.0 == next.0) {
        let Flock { round, shots } = &mut flocks[landed[0].0];
        for &(_, index, _) in landed.iter().rev() {
            shots.swap_remove(index);
        }
        if shots.capacity() > with_slack(with_slack(shots.len())) + 1 {
            shots.shrink_to(with_slack(shots.len()));
        }
        let reported = |ending: &ending::Ending| {
            sparks += 1;
            ending.matters(&round.flight) || sparks <= MOST_SPARKS
        };
        let endings = landed.iter().map(|&(_, _, ending)| ending);
        ended.push((round.clone(), endings.filter(reported).collect()));
    }
    flocks.retain(|flock| !flock.shots.is_empty());
    let projectiles = &mut world.combat.projectiles;
    projectiles.count = flocks.iter().map(|flock| flock.shots.len()).sum();
    projectiles.flocks = flocks;
    ended
}
