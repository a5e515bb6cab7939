//! All that can stop a projectile besides the level's fixed geometry: bodies, things and a host's solids.
//!
//! Each is met as it sees the projectile, so its own motion during the tick counts as well.

use glam::Vec3;
use traceur_collide::{Aabb, Capsule, Filter, Hit, Pose, Solid, SolidId};
use traceur_motion::Query;

use super::Round;
use super::ending::Touch;
use super::flight::OVERLAP;
use super::grid::{Grid, REACH};
use crate::combat::Team;
use crate::{Host, Who, World};

/// Listing an obstacle in a cell costs about as much as this many projectiles passing it by.
const CELL_COST: u64 = 8;

/// The most cells in the grid. An obstacle that spans more than its share is tried by every projectile.
const MOST_CELLS: u64 = 1 << 20;

/// A part of a projectile's path.
pub(super) struct Stretch {
    pub points: [Vec3; 2],
    /// When it is at each point, as shares of the tick.
    pub times: [f32; 2],
}

pub(super) struct Obstacles<'a> {
    world: &'a World,
    /// All that each has covered during the tick.
    bounds: Vec<Aabb>,
    each: Vec<(Who, Form<'a>)>,
    grid: Grid,
    /// Those that are not in the grid.
    everywhere: Vec<usize>,
}

enum Form<'a> {
    /// A character, with how far it has come this tick.
    Body(Capsule, Vec3, Option<&'a Team>),
    /// Any other solid, with how it has moved this tick.
    Solid(&'a Solid, Option<Pose>),
}

impl<'a> Obstacles<'a> {
    /// The world as it stands, for projectiles of up to `radius`.
    pub fn gather(world: &'a World, radius: f32) -> Self {
        let bodies = world.bodies().map(|(who, body)| {
            let travel = world.travel(who, body);
            let bounds = body.capsule.grown(radius).bounds().swept(-travel);
            (
                bounds,
                (who, Form::Body(body.capsule, travel, world.team(who))),
            )
        });
        let solids = world.scene.solids().filter_map(|(key, solid)| {
            let who = world.owner(SolidId::Scene(key)).unwrap_or(Who::World);
            let is_fixed = world.level.scene.get(key).is_some();
            let is_body = matches!(who, Who::Player(_) | Who::Enemy(_));
            (!is_fixed && !is_body && solid.layers().meets(Filter::default().layers)).then(|| {
                let form = Form::Solid(solid, world.scene.motion(key));
                (world.scene.covered(key), (who, form))
            })
        });
        let grown = |(bounds, obstacle): (Aabb, _)| (bounds.grown(OVERLAP), obstacle);
        let (bounds, each): (Vec<_>, Vec<_>) = bodies.chain(solids).map(grown).unzip();

        let share = MOST_CELLS / (bounds.len() as u64).max(1);
        let most_cells = share.min(world.projectile_count() as u64 / CELL_COST);
        let (listed, everywhere): (Vec<_>, _) =
            (0..bounds.len()).partition(|&index| Grid::cells(bounds[index]) <= most_cells);
        Self {
            world,
            grid: Grid::new(listed.iter().map(|&index| (index, bounds[index]))),
            bounds,
            each,
            everywhere,
        }
    }

    /// Whether a short `step` that is centred on `midway` is sure to meet none of the world's own.
    #[inline(always)]
    pub fn are_far(&self, midway: Vec3, step: Vec3) -> bool {
        let meets = |index: usize| {
            let half = step.abs() / 2.0;
            let (min, max) = (midway - half, midway + half);
            self.bounds[index].overlaps(Aabb { min, max })
        };
        step.length_squared() <= 4.0 * REACH * REACH
            && !self.grid.near(midway).any(meets)
            && !self.everywhere.iter().any(|&index| meets(index))
    }

    /// The first thing that a projectile of `round` meets along a stretch.
    pub fn first(&self, stretch: &Stretch, round: &Round, host: Host) -> Option<Touch> {
        let [start, end] = stretch.points;
        if host.is_none() && self.are_far(start.midpoint(end), end - start) {
            return None;
        }
        let span = Aabb::around(stretch.points);
        let mut first: Option<(Touch, usize)> = None;
        let mut consider = |index: usize| {
            if self.bounds[index].overlaps(span)
                && let Some(touch) = self.meet(index, stretch, round)
                && first.is_none_or(|(best, its)| (touch.fraction, index) < (best.fraction, its))
            {
                first = Some((touch, index));
            }
        };
        let pieces = ((start.distance(end) / (2.0 * REACH)) as usize).saturating_add(1);
        if pieces < self.each.len() - self.everywhere.len() {
            let middle = |piece| start.lerp(end, (piece as f32 + 0.5) / pieces as f32);
            let near = (0..pieces).flat_map(|piece| self.grid.near(middle(piece)));
            near.for_each(&mut consider);
            self.everywhere.iter().copied().for_each(consider);
        } else {
            (0..self.each.len()).for_each(consider);
        }
        let own = first.map(|(touch, _)| touch);
        let hosts = host.and_then(|host| self.meet_host(host, stretch, round));
        (own.into_iter().chain(hosts)).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    fn meet(&self, index: usize, stretch: &Stretch, round: &Round) -> Option<Touch> {
        let (who, ref form) = self.each[index];
        let unnamed = SolidId::Host(0);
        match *form {
            _ if who == round.by && who != Who::World => None,
            Form::Body(_, _, team) if team.is_some() && team == round.team.as_ref() => None,
            Form::Body(capsule, travel, _) => cast(
                stretch,
                who,
                |_| travel,
                |start, motion| {
                    Capsule::sphere(start, round.flight.radius).sweep(motion, capsule, unnamed)
                },
            ),
            Form::Solid(solid, motion) => {
                let carried = |point| motion.map_or(Vec3::ZERO, |pose| pose.apply(point) - point);
                cast(stretch, who, carried, |start, motion| {
                    solid.ray(start, motion, unnamed)
                })
            }
        }
    }

    /// A host's solids have finished moving, so it is asked which swept over the projectile, and
    /// then what lies in its way.
    fn meet_host(&self, host: &dyn Query, stretch: &Stretch, round: &Round) -> Option<Touch> {
        let owner = |solid| self.world.owner(solid).unwrap_or(Who::World);
        let is_friend = |solid| {
            let who = owner(solid);
            who != Who::World && who == round.by || self.world.is_on(round.team.as_ref(), who)
        };
        let [start, end] = stretch.points;
        let point = Capsule::sphere(start, OVERLAP);
        let mut shove = None;
        if stretch.times[0] == 0.0 {
            host.shoves(point, &mut |contact| {
                if !is_friend(contact.solid) {
                    contact.keep_deepest(&mut shove);
                }
            });
        }
        let motion = end - start;
        let struck = |fraction, normal, solid| Touch {
            fraction,
            normal,
            who: owner(solid),
        };
        if let Some(contact) = shove {
            return Some(struck(0.0, contact.normal, contact.solid));
        }
        let hit = match host.ray(start, motion + motion.normalize_or_zero() * OVERLAP)? {
            friend if is_friend(friend.solid) => host.sweep_past(friend.solid, point, motion)?,
            hit => hit,
        };
        (!is_friend(hit.solid)).then(|| struck(hit.fraction, hit.normal, hit.solid))
    }
}

/// Casts a stretch at an obstacle in its place at the end of the tick. `carried` says how far the
/// obstacle would have taken a point over the whole tick.
fn cast(
    stretch: &Stretch,
    who: Who,
    carried: impl Fn(Vec3) -> Vec3,
    cast: impl FnOnce(Vec3, Vec3) -> Option<Hit>,
) -> Option<Touch> {
    let [start, end] = [0, 1].map(|end| {
        let point = stretch.points[end];
        point + carried(point) * (1.0 - stretch.times[end])
    });
    let reach = 1.0 + OVERLAP / start.distance(end).max(OVERLAP);
    let hit = cast(start, (end - start) * reach)?;
    Some(Touch {
        fraction: (hit.fraction * reach).min(1.0),
        normal: hit.normal,
        who,
    })
}
