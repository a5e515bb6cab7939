//! Cover: the `cover` class, and choosing, keeping and leaving a point.

use glam::Vec3;
use rand::RngExt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Intent, Target, Turn};
use crate::mechanism::{self, Body, Cause, Mechanism, Mention, Sensor};
use crate::navigation::{Navigator, Spot};
use crate::{Names, Thing};

/// How many points are tried for hiding in one choice, and how many of those for a way there.
const MOST_TRIES: usize = 64;
const MOST_PATHS: usize = 6;
/// A target nearer than this to a point has taken it, in metres.
const OVERRUN: f32 = 2.0;
/// The room left between the bodies on two points, in metres.
const SPACING: f32 = 0.3;
/// The way to a point may be this many times as long as the reach in which it is sought.
const LONGEST_WAY: f32 = 1.5;
/// How far to each side of its point an enemy will step for a shot, in metres.
const PEEKS: [f32; 11] = [0.0, 0.7, -0.7, 1.4, -1.4, 2.2, -2.2, 3.0, -3.0, 4.0, -4.0];
/// How far a marker may be from the navmesh and still be a point, in metres.
const MARKER_REACH: f32 = 1.5;

/// Where enemies may take cover. A level with none has cover beside every wall.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CoverArea {
    /// The markers that are its points. With none, they are found beside the walls within it.
    pub points: Names,
}

impl Mechanism for CoverArea {
    const CLASS: &str = "cover";
    const BODY: Body = Body::volume([4.0, 2.0, 4.0], None);
    type State = ();

    fn react(&self, (): &mut (), cause: Cause, turn: &mut mechanism::Turn) {
        let areas = &mut turn.world.enemies.cover_areas;
        match cause {
            Cause::Spawned => areas.push(turn.id),
            Cause::Despawned => areas.retain(|&area| area != turn.id),
            _ => {}
        }
    }

    fn sensor(&self, _: traceur_collide::Aabb) -> Sensor {
        Sensor::None
    }

    fn mentions(&self) -> Vec<Mention> {
        self.points.iter().cloned().map(Mention::Marker).collect()
    }
}

/// A cover point that an enemy has reserved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cover {
    /// Where its feet go.
    pub point: Vec3,
    /// Where it can step to from there, to see its target.
    pub vantage: Option<Vec3>,
    /// Whether the point had stopped hiding it, on its last glance.
    pub flanked: bool,
}

impl Turn<'_> {
    /// Gives up its point and reserves another, at random among the free ones within `reach` that
    /// it can get to and that hide it from its target.
    pub fn take_cover(&mut self, reach: f32) -> Option<Cover> {
        self.enemy_mut().cover = None;
        let (target, navigator) = (self.target()?, self.navigator());
        let here = navigator.mesh().under(self.enemy().position())?;
        let mut spots = self.free_spots(&navigator, here, target, reach);
        let (mut choice, mut paths) = (None, 0);
        for _ in 0..MOST_TRIES.min(spots.len()) {
            let spot =
                spots.swap_remove(self.world.random.random_range(0..spots.len() as u32) as usize);
            if !self.hides(spot.point, target) {
                continue;
            }
            let vantage = self.vantage(&navigator, spot, target);
            if choice.is_some() && vantage.is_none() {
                continue;
            }
            paths += 1;
            if navigator
                .distance(spot, here)
                .is_some_and(|way| way <= LONGEST_WAY * reach)
            {
                choice = Some(Cover {
                    point: spot.point,
                    vantage,
                    flanked: false,
                });
            }
            // A designer's point will do as it is. One beside just any wall should offer a shot.
            let placed = !self.world.enemies.cover_areas.is_empty();
            if paths == MOST_PATHS || choice.is_some_and(|cover| placed || cover.vantage.is_some())
            {
                break;
            }
        }
        self.enemy_mut().cover = choice;
        choice
    }

    /// Looks again for a place beside its cover point from which its target is in sight.
    pub fn find_vantage(&mut self) -> Option<Vec3> {
        let (cover, target, navigator) = (self.enemy().cover?, self.target()?, self.navigator());
        let vantage = self.vantage(&navigator, navigator.mesh().under(cover.point)?, target);
        self.enemy_mut().cover = Some(Cover { vantage, ..cover });
        vantage
    }

    /// A point hides an enemy if the middle of its body is out of sight. So a low wall is cover,
    /// and can be shot over.
    fn hides(&self, point: Vec3, target: Target) -> bool {
        let middle = point + Vec3::Y * (self.definition.body.height / 2.0);
        point.distance(target.feet()) > OVERRUN && !self.is_clear(middle, target.eye())
    }

    fn vantage(&self, navigator: &Navigator, from: Spot, target: Target) -> Option<Vec3> {
        let (enemy, aim) = (self.enemy(), target.capsule.centre());
        let side = (aim - from.point).cross(Vec3::Y).try_normalize()?;
        PEEKS.iter().find_map(|&step| {
            let spot = navigator
                .mesh()
                .snap(from.point + side * step, enemy.body.radius)?;
            let eye = spot.point + (enemy.eye() - enemy.position());
            // It may stop a little short, and its shots have some width.
            let margin = side * (enemy.body.radius / 2.0);
            let sees = self.is_clear(eye - margin, aim) && self.is_clear(eye + margin, aim);
            (sees && navigator.is_clear(from, spot)).then_some(spot.point)
        })
    }

    fn free_spots(
        &self,
        navigator: &Navigator,
        here: Spot,
        target: Target,
        reach: f32,
    ) -> Vec<Spot> {
        let (world, mesh) = (&*self.world, navigator.mesh());
        let beside_walls = |around: Vec3, radius: f32| {
            let points = mesh.cover_near(around, radius).map(|(_, point)| point);
            let facing = points
                .filter(move |point| point.toward_wall.dot(target.feet() - point.spot.point) > 0.0);
            facing.map(|point| point.spot)
        };
        let mut spots = Vec::new();
        if world.enemies.cover_areas.is_empty() {
            spots.extend(beside_walls(here.point, reach));
        }
        let areas = world
            .enemies
            .cover_areas
            .iter()
            .filter_map(|&id| world.thing(id));
        for area in areas.filter(|area| area.is_active() && area.is_powered()) {
            let entity = area.entity();
            let names = entity
                .settings::<CoverArea>()
                .map_or(&[][..], |area| &area.points);
            let markers = names.iter().flat_map(|name| world.named(name));
            let markers = markers.filter_map(|&id| world.thing(id).map(Thing::pose));
            spots.extend(markers.filter_map(|pose| mesh.snap(pose.translation, MARKER_REACH)));
            if names.is_empty() {
                // The navmesh may lie a little under a box that stands on the floor.
                let (bounds, inward) = (entity.bounds(), area.pose().inverse());
                let holds = |spot: &Spot| {
                    let point = inward.apply(spot.point);
                    bounds.overlaps(traceur_collide::Aabb::around([point, point + Vec3::Y]))
                };
                spots.extend(
                    beside_walls(area.centre(), bounds.centre().distance(bounds.max) + 1.0)
                        .filter(holds),
                );
            }
        }

        let radius = self.definition.body.radius;
        let taken = world
            .enemies()
            .filter_map(|(_, other)| Some((other.cover?.point, other.body.radius)));
        let taken: Vec<_> = taken
            .filter(|(point, _)| point.distance(here.point) < 2.0 * reach)
            .collect();
        spots.retain(|&spot| {
            spot.point.distance(here.point) <= reach
                && mesh.island(spot) == mesh.island(here)
                && taken
                    .iter()
                    .all(|&(point, other)| point.distance(spot.point) >= radius + other + SPACING)
        });
        spots
    }
}

/// Notes on each glance whether its point still hides it. With no target it needs none.
pub(super) fn review(turn: &mut Turn) {
    if let Some(cover) = turn.enemy().cover.filter(|_| turn.glancing) {
        turn.enemy_mut().cover = turn.target().map(|target| Cover {
            flanked: !turn.hides(cover.point, target),
            ..cover
        });
    }
}

/// Frees the point of one that is going elsewhere.
pub(super) fn leave_for(turn: &mut Turn, intent: Intent) {
    turn.enemy_mut().cover.take_if(|cover| match intent {
        Intent::Stay | Intent::Arrived => false,
        Intent::Go { to, .. } => to != cover.point && Some(to) != cover.vantage,
        Intent::Move(_) => true,
    });
}
