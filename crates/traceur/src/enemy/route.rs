//! From where an enemy wants to be to the velocity that it wishes for.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Filter, Layers};
use traceur_motion::Query;

use super::atlas::{Atlas, CRUISING_HEIGHT, Chart};
use super::beacon::Beacon;
use super::senses::is_clear;
use super::{BATCH, Definition, Enemy, EnemyId, Intent, Moment, Turn};
use crate::navigation::{Heading, Navigator, Spot, Walker};
use crate::{Host, World, cores};

/// An enemy aims this far inside the distance that counts as arriving, in metres.
const ARRIVAL_MARGIN: f32 = 0.05;
/// A goal nearer than this is not worth moving for, in metres.
const NEGLIGIBLE: f32 = 0.005;
/// A goal that leaves the ground this near to its last footing is probably jumping; in metres.
const LONGEST_LEAP: f32 = 12.0;
/// Places further apart than this are different goals, in metres.
const SAME_GOAL: f32 = 3.0;
/// Feet further than this from the navmesh have to walk back to it, in metres.
const STRAY: f32 = 0.1;

/// An enemy's way to its goal.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Route {
    /// The velocity that it would have with nobody in the way.
    pub wish: Vec3,
    /// Whether `walker` has been told where the feet are on this tick.
    pub tracked: bool,
    /// Whether its last move met a wall.
    pub blocked: bool,
    pub walker: Walker,
    goal: Option<Vec3>,
    /// The place on the navmesh that stands for the goal.
    spot: Option<Spot>,
    beacon: Beacon,
    /// Whether it has a path, or is about to, and has not come to its end.
    under_way: bool,
    /// Whether a flyer has a clear run at its goal.
    direct: bool,
}

impl Route {
    pub fn is_under_way(&self) -> bool {
        self.under_way
    }

    pub fn is_on_mesh(&mut self, navigator: &Navigator, feet: Vec3) -> bool {
        if !self.tracked {
            self.walker.track(navigator, feet);
        }
        self.walker
            .spot()
            .is_some_and(|spot| !has_strayed(feet, spot))
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        let on_path = self.goal.is_some() && !self.direct;
        let corners = self.walker.corners().iter().filter(move |_| on_path);
        corners.copied().chain(self.goal)
    }
}

fn has_strayed(feet: Vec3, spot: Spot) -> bool {
    (feet - spot.point).with_y(0.0).length_squared() > STRAY * STRAY
}

/// An [`Intent::Go`], with what the enemy can do about it.
#[derive(Clone, Copy)]
pub(super) struct Journey<'a> {
    id: EnemyId,
    definition: &'a Definition,
    goal: Vec3,
    speed: f32,
    within: f32,
    hovers: bool,
    glancing: bool,
    had_arrived: bool,
    dt: f32,
}

/// Acts on what came of an enemy's turn, unless that is a journey, which is left for [`go`].
pub(super) fn intend<'a>(
    turn: &mut Turn,
    definition: &'a Definition,
    atlas: &mut Atlas,
    intent: Intent,
) -> Option<Journey<'a>> {
    let (world, id, glancing) = (&mut *turn.world, turn.id, turn.glancing);
    let (dt, now, enemy) = (
        world.dt(),
        Moment(world.tick),
        &mut world.enemies.living[id],
    );
    let had_arrived = std::mem::replace(&mut enemy.arrived, intent == Intent::Arrived);
    (enemy.route.under_way, enemy.route.tracked) = (false, false);
    enemy.route.wish = match intent {
        Intent::Go {
            to: goal,
            speed,
            within,
        } if (goal * speed * within).is_finite() => {
            let hovers = definition.state(enemy.state).hovers;
            atlas.chart(world, definition, hovers);
            return Some(Journey {
                id,
                definition,
                goal,
                speed,
                within,
                hovers,
                glancing,
                had_arrived,
                dt,
            });
        }
        Intent::Move(wish) if wish.is_finite() => wish,
        _ => Vec3::ZERO,
    };
    enemy.route.goal = None;
    enemy.conclude(definition.turn_speed * dt, now, had_arrived);
    None
}

/// Sets each traveller's wish and its facing, and notes whether it has arrived.
pub(super) fn go(world: &mut World, host: Host, atlas: &Atlas, journeys: &[Journey]) {
    // The world is only read meanwhile, and nobody looks at another enemy.
    let mut living = std::mem::take(&mut world.enemies.living);
    let mut travellers: Vec<_> = living.pick_mut(journeys, |journey| journey.id).collect();
    let go = |batch: &mut [(&Journey, &mut Enemy)], _: &mut dyn FnMut(())| {
        let mut atlas = atlas.clone();
        for (journey, enemy) in batch {
            enemy.go(**journey, world, host, &mut atlas);
        }
    };
    if !travellers.is_empty() {
        cores::share(&mut travellers, BATCH, go, drop);
    }
    world.enemies.living = living;
}

impl Enemy {
    fn go(&mut self, journey: Journey, world: &World, host: Host, atlas: &mut Atlas) {
        let route = &mut self.route;
        let last_goal = route.goal.replace(journey.goal);
        let is_new = last_goal
            .is_none_or(|last| last.distance_squared(journey.goal) > SAME_GOAL * SAME_GOAL);
        if is_new {
            (route.beacon, route.wish) = Default::default();
        }
        route.direct &= journey.hovers;
        if journey.hovers && (journey.glancing || is_new) {
            self.route.direct = self.has_clear_run(journey, world, host);
        }
        let heading = if self.route.direct {
            Heading::Goal(journey.goal)
        } else {
            let chart = atlas.chart(world, journey.definition, journey.hovers);
            self.find_way(chart, journey, last_goal != Some(journey.goal))
        };
        self.head(heading, journey);
        let turn = journey.definition.turn_speed * journey.dt;
        self.conclude(turn, Moment(world.tick), journey.had_arrived);
    }

    /// Turns by up to `turn` radians, and stays awake if it has anything to do.
    fn conclude(&mut self, turn: f32, now: Moment, had_arrived: bool) {
        if self.steadied <= now {
            self.face(turn);
        }
        self.drive.resting &= self.route.wish == Vec3::ZERO;
        let busy = self.route.under_way || self.route.wish != Vec3::ZERO;
        if busy || self.target.is_some() || self.arrived != had_arrived {
            self.wakes = Moment::default();
        }
    }

    fn has_clear_run(&self, journey: Journey, world: &World, host: Host) -> bool {
        let (walls, run) = (
            world.surroundings(Filter::only(Layers::SOLID), host),
            journey.goal - self.position(),
        );
        let Some(hit) = walls.sweep(self.capsule(), run) else {
            return true;
        };
        // The goal itself may be too near a wall for the body to fit, but must not be behind one.
        let centre = self.capsule().centre();
        run.length() * (1.0 - hit.fraction) <= journey.within + self.body.radius
            && is_clear(
                world,
                host,
                [centre, centre + run],
                self.target.map(|target| target.who),
            )
    }

    fn find_way(&mut self, chart: &mut Chart, journey: Journey, moved: bool) -> Heading {
        let (route, feet, goal) = (&mut self.route, self.mover.position, journey.goal);
        let floor = journey
            .hovers
            .then(|| chart.navigator.mesh().under(feet))
            .flatten();
        let Some(here) = route
            .walker
            .track(&chart.navigator, floor.map_or(feet, |spot| spot.point))
        else {
            return Heading::NoPath;
        };
        route.tracked = !journey.hovers;
        if moved || route.spot.is_none() {
            let (spot, mesh) = (chart.under(goal), chart.navigator.mesh());
            let reachable = |spot: &Spot| mesh.island(*spot) == mesh.island(here);
            // A target that leaps over a pit or a crate has not gone there.
            let leaping = |old: &Spot| {
                reachable(old)
                    && spot.is_none_or(|spot| goal.y - spot.point.y > self.body.step_height)
                    && old.point.distance(goal) < LONGEST_LEAP
            };
            route.spot = spot
                .filter(reachable)
                .or_else(|| route.spot.filter(leaping));
        }
        let Some(spot) = route.spot else {
            return Heading::NoPath;
        };
        let Some(beacon) = route.beacon.follow(spot, chart.lag(here, spot), chart.tick) else {
            // It is far off, so straight ahead will do until the search gets to it.
            return Heading::Corner(spot.point);
        };
        match route
            .walker
            .steer(&chart.navigator, beacon, journey.id.seat())
        {
            Heading::Corner(_) if has_strayed(feet, here) => Heading::Corner(here.point),
            Heading::Goal(end) if beacon != spot && end.distance(spot.point) > SAME_GOAL => {
                Heading::Corner(end)
            }
            Heading::Goal(_) if beacon != spot => Heading::Goal(spot.point),
            heading => heading,
        }
    }

    fn head(&mut self, heading: Heading, journey: Journey) {
        let Journey {
            goal,
            speed,
            within,
            hovers,
            ..
        } = journey;
        let (route, feet) = (&mut self.route, self.mover.position);
        let toward = |point: Vec3| {
            if hovers {
                point - feet
            } else {
                (point - feet).with_y(0.0)
            }
        };
        let across = (goal - feet).with_y(0.0).length();
        let end = match heading {
            // It carries on as it was.
            Heading::Unknown => {
                route.under_way = true;
                return;
            }
            Heading::Corner(corner) => {
                route.wish = toward(corner + Vec3::Y * CRUISING_HEIGHT).normalize_or_zero() * speed;
                route.under_way = true;
                return;
            }
            Heading::Goal(end) if !hovers => end,
            Heading::Goal(_) => goal,
            // A flyer with no path keeps its height, and climbs whatever it meets.
            Heading::NoPath if hovers && across > within => goal.with_y(
                goal.y
                    .max(feet.y + if route.blocked { across } else { 0.0 }),
            ),
            // It gets as near as it can in a straight line.
            Heading::NoPath => goal,
        };
        let (direction, distance) = toward(end).normalize_and_length();
        let left = distance - (within - ARRIVAL_MARGIN).max(0.0);
        route.wish = Vec3::ZERO;
        if left > NEGLIGIBLE {
            // It brakes half as hard as it can.
            let stoppable = (journey.definition.acceleration * left)
                .sqrt()
                .min(left / journey.dt);
            route.wish = direction * speed.min(stoppable);
        }
        let has_path = matches!(heading, Heading::Goal(_));
        let on_its_floor = has_path || (goal.y - feet.y).abs() <= within + self.body.step_height;
        self.arrived = distance <= within.max(2.0 * NEGLIGIBLE) && on_its_floor;
        route.under_way = has_path && !self.arrived;
    }

    /// Turns by up to `turn` radians toward a target that it sees, or else toward its way.
    fn face(&mut self, turn: f32) {
        let toward = match self.target {
            Some(target) if target.seen || self.route.wish == Vec3::ZERO => {
                target.feet() - self.position()
            }
            _ => self.route.wish,
        };
        let Some(bearing) = toward.with_y(0.0).try_normalize().filter(|_| turn > 0.0) else {
            return;
        };
        // The chord is as good as the arc, for the small turn of one tick.
        if bearing.distance_squared(self.facing) <= turn * turn {
            self.facing = bearing;
        } else {
            let left = Vec3::Y.cross(self.facing);
            let side = if left.dot(bearing) < 0.0 { -left } else { left };
            let (sine, cosine) = libm::sincosf(turn);
            self.facing = (self.facing * cosine + side * sine).normalize();
        }
    }
}
