//! From where an enemy wants to be to the velocity that it wishes for.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use traceur_collide::{Filter, Layers};
use traceur_motion::{Body, Query};

use super::{Definition, Enemy, EnemyId, Intent, Moment, Turn};
use crate::navigation::{Heading, Navigator, Spot, Walker};
use crate::{Host, World};

/// An enemy aims this far inside the distance that counts as arriving, in metres.
const ARRIVAL_MARGIN: f32 = 0.05;
/// A goal nearer than this is not worth moving for, in metres.
const NEGLIGIBLE: f32 = 0.005;
/// How high a flyer's feet are over a path that it follows, in metres.
const CRUISING_HEIGHT: f32 = 0.7;
/// A goal that leaves the ground this near to its last footing is probably jumping; in metres.
const LONGEST_LEAP: f32 = 12.0;

/// Feet further than this from the navmesh have to walk back to it, in metres.
const STRAY: f32 = 0.1;

/// An enemy's way to its goal.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Route {
    /// The velocity that it would have with nobody in the way.
    pub wish: Vec3,
    /// Whether `walker` has been told where the feet are on this tick.
    pub tracked: bool,
    pub walker: Walker,
    goal: Option<Vec3>,
    /// The place on the navmesh that stands for the goal.
    spot: Option<Spot>,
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
        let spot = if self.tracked {
            self.walker.spot()
        } else {
            self.walker.track(navigator, feet)
        };
        spot.is_some_and(|spot| !has_strayed(feet, spot))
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

/// What all enemies share while they find their ways in one tick.
#[derive(Default)]
pub(super) struct Routes {
    navigators: SmallVec<[(Body, Navigator); 2]>,
    /// The last goal that was looked up, since a crowd is mostly after the same one.
    last: Option<(usize, Vec3, Option<Spot>)>,
}

/// The body whose navmesh an enemy uses. Most flyers fit wherever a walker does, and share its mesh.
fn mesh_body(definition: &Definition, hovers: bool) -> Body {
    let (body, usual) = (definition.body, Body::default());
    if !hovers {
        return body;
    }
    Body {
        radius: body.radius.max(usual.radius),
        height: (body.height + CRUISING_HEIGHT).max(usual.height),
        ..body
    }
}

/// Bakes the navmeshes that a kind of enemy needs, so that it is not done in the middle of a fight.
pub(super) fn prepare(world: &World, definition: &Definition) {
    for hovers in [false, true] {
        if !definition.rooted && definition.states.iter().any(|state| state.hovers == hovers) {
            world.navigator(&mesh_body(definition, hovers));
        }
    }
}

impl Turn<'_> {
    /// The navmesh that the enemy moves on, with the doors that are shut now.
    pub fn navigator(&self) -> Navigator {
        let hovers = self.definition.state(self.enemy().state).hovers;
        self.world.navigator(&mesh_body(self.definition, hovers))
    }
}

impl Routes {
    pub fn navigator(&mut self, world: &World, body: Body) -> &Navigator {
        let index = self.index(world, body);
        &self.navigators[index].1
    }

    fn index(&mut self, world: &World, body: Body) -> usize {
        let known = self.navigators.iter().position(|(other, _)| *other == body);
        known.unwrap_or_else(|| {
            self.navigators.push((body, world.navigator(&body)));
            self.navigators.len() - 1
        })
    }

    /// Sets the enemy's wish, and notes whether it has arrived.
    pub fn follow(
        &mut self,
        world: &mut World,
        host: Host,
        id: EnemyId,
        definition: &Definition,
        intent: Intent,
        glancing: bool,
    ) {
        let enemy = &mut world.enemies.living[id];
        let (was_going, had_arrived) = (enemy.route.goal, enemy.arrived);
        let route = &mut enemy.route;
        (route.wish, route.goal, route.under_way, route.tracked) = (Vec3::ZERO, None, false, false);
        enemy.arrived = intent == Intent::Arrived;
        match intent {
            Intent::Move(velocity) if velocity.is_finite() => route.wish = velocity,
            Intent::Go { to, speed, within } if (to * speed * within).is_finite() => {
                let hovers = definition.state(enemy.state).hovers;
                if hovers && (glancing || was_going.is_none()) {
                    let direct = has_clear_run(world, host, id, to, within);
                    world.enemies.living[id].route.direct = direct;
                }
                let index = self.index(world, mesh_body(definition, hovers));
                let enemy = &mut world.enemies.living[id];
                enemy.route.goal = Some(to);
                enemy.route.direct &= hovers;
                let heading = if enemy.route.direct {
                    Heading::Goal(to)
                } else {
                    self.heading(index, enemy, id, hovers, was_going != Some(to))
                };
                let pace = Pace {
                    speed,
                    within,
                    braking: definition.acceleration / 2.0,
                    dt: 1.0 / world.options.rate,
                };
                enemy.head(heading, to, hovers, pace);
            }
            _ => {}
        }
        let enemy = &mut world.enemies.living[id];
        if enemy.steadied <= Moment(world.tick) {
            enemy.face(definition.turn_speed / world.options.rate);
        }
        enemy.drive.resting &= enemy.route.wish == Vec3::ZERO;
        let busy = enemy.route.under_way || enemy.route.wish != Vec3::ZERO;
        if busy || enemy.target.is_some() || enemy.arrived != had_arrived {
            enemy.wakes = Moment::default();
        }
    }

    fn heading(
        &mut self,
        index: usize,
        enemy: &mut Enemy,
        id: EnemyId,
        hovers: bool,
        moved: bool,
    ) -> Heading {
        let navigator = &self.navigators[index].1;
        let (mesh, route, mut feet) = (navigator.mesh(), &mut enemy.route, enemy.mover.position);
        if hovers {
            feet = mesh.under(feet).map_or(feet, |spot| spot.point);
        }
        let (Some(here), Some(goal)) = (route.walker.track(navigator, feet), route.goal) else {
            return Heading::NoPath;
        };
        route.tracked = !hovers;
        if moved || route.spot.is_none() {
            let spot = match self.last {
                Some((at, point, spot)) if (at, point) == (index, goal) => spot,
                _ => self.last.insert((index, goal, mesh.under(goal))).2,
            };
            // A target that leaps over a pit or a crate has not gone there.
            let reachable = |spot: &Spot| mesh.island(*spot) == mesh.island(here);
            let leaping = |old: &Spot| {
                reachable(old)
                    && spot.is_none_or(|spot| goal.y - spot.point.y > enemy.body.step_height)
                    && old.point.distance(goal) < LONGEST_LEAP
            };
            route.spot = spot.filter(reachable).or(route.spot.filter(leaping));
        }
        match route
            .spot
            .map(|spot| route.walker.steer(navigator, spot, id.seat()))
        {
            Some(Heading::Corner(_)) if has_strayed(enemy.mover.position, here) => {
                Heading::Corner(here.point)
            }
            heading => heading.unwrap_or(Heading::NoPath),
        }
    }
}

#[derive(Clone, Copy)]
struct Pace {
    speed: f32,
    within: f32,
    /// In m/s².
    braking: f32,
    dt: f32,
}

impl Enemy {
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

    fn head(&mut self, heading: Heading, goal: Vec3, hovers: bool, pace: Pace) {
        let feet = self.position();
        let toward = |point: Vec3| {
            if hovers {
                point - feet
            } else {
                (point - feet).with_y(0.0)
            }
        };
        let end = match heading {
            Heading::Unknown => {
                self.route.under_way = true;
                return;
            }
            Heading::Corner(corner) => {
                self.route.under_way = true;
                self.route.wish =
                    toward(corner + Vec3::Y * CRUISING_HEIGHT).normalize_or_zero() * pace.speed;
                return;
            }
            Heading::Goal(end) if !hovers => end,
            // With no path, it gets as near as it can in a straight line.
            Heading::Goal(_) | Heading::NoPath => goal,
        };
        let (direction, distance) = toward(end).normalize_and_length();
        let left = distance - (pace.within - ARRIVAL_MARGIN).max(0.0);
        if left > NEGLIGIBLE {
            let stoppable = (2.0 * pace.braking * left).sqrt().min(left / pace.dt);
            self.route.wish = direction * pace.speed.min(stoppable);
        }
        let has_path = matches!(heading, Heading::Goal(_));
        let on_its_floor =
            has_path || (goal.y - feet.y).abs() <= pace.within + self.body.step_height;
        self.arrived = distance <= pace.within.max(2.0 * NEGLIGIBLE) && on_its_floor;
        self.route.under_way = has_path && !self.arrived;
    }
}

fn has_clear_run(world: &World, host: Host, id: EnemyId, to: Vec3, within: f32) -> bool {
    let enemy = &world.enemies.living[id];
    let walls = world.surroundings(Filter::only(Layers::SOLID), host);
    let run = to - enemy.position();
    let Some(hit) = walls.sweep(enemy.capsule(), run) else {
        return true;
    };
    // The goal itself may be too near a wall for the body to fit, but must not be behind one.
    run.length() * (1.0 - hit.fraction) <= within + enemy.body.radius
        && walls.ray(enemy.capsule().centre(), run).is_none()
}
