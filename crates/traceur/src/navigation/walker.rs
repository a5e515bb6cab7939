//! What one walker remembers of the mesh.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Navigator, Spot};

/// How many corners ahead a walker plans.
const CORNERS: usize = 3;

/// Feet this far off the mesh in plan, in metres, are looked for afresh.
const STRAY_METRES: f32 = 0.1;

/// A corner within this share of the body's radius has been rounded.
const ROUNDED: f32 = 0.3;

/// Within this many radii of a corner, a walker looks each tick for the one after.
const NEARING: f32 = 3.0;

/// A goal that has moved less than this, in metres, keeps its plan.
const GOAL_DRIFT_METRES: f32 = 1.0;

/// Where a walker should go now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    /// Its turn to plan has not yet come. It has not arrived.
    Unknown,
    /// To a corner on the way.
    Corner(Vec3),
    /// Straight to the goal.
    Goal(Vec3),
    /// Nothing joins it to the goal, or it is off the mesh.
    NoPath,
}

/// A body's place on the mesh, and the next few corners of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    spot: Option<Spot>,
    plan: Option<Plan>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Plan {
    goal: Vec3,
    /// The state of the doors that it was made for.
    stamp: u32,
    corners: [Vec3; CORNERS],
    count: u8,
    after: After,
}

/// What follows a plan's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum After {
    #[default]
    NoPath,
    MoreCorners,
    Goal,
}

impl Plan {
    fn new(navigator: &Navigator, from: Spot, goal: Spot) -> Self {
        let mut plan = Self {
            goal: goal.point,
            stamp: navigator.stamp,
            ..Self::default()
        };
        navigator.plan(from, goal, |corner| {
            if corner == goal {
                plan.after = After::Goal;
                return false;
            }
            plan.after = After::MoreCorners;
            plan.corners[usize::from(plan.count)] = corner.point;
            plan.count += 1;
            usize::from(plan.count) < CORNERS
        });
        plan
    }

    fn corners(&self) -> &[Vec3] {
        &self.corners[..usize::from(self.count).min(CORNERS)]
    }

    /// The corner or the goal that comes after `skipped` corners.
    fn ahead(&self, skipped: usize, goal: Vec3) -> Option<Vec3> {
        let corner = self.corners().get(skipped).copied();
        corner.or((self.after == After::Goal).then_some(goal))
    }

    /// Whether it still leads from `from` to `goal`.
    fn holds(&self, navigator: &Navigator, from: Spot, goal: Vec3) -> bool {
        self.stamp == navigator.stamp
            && self.goal.distance(goal) < GOAL_DRIFT_METRES
            && (self.after != After::MoreCorners || self.count > 1)
            && (self.ahead(0, goal)).is_none_or(|next| navigator.reaches(from, next))
    }

    fn drop_rounded_corner(&mut self, navigator: &Navigator, from: Spot, goal: Vec3) {
        let Some(corner) = self.corners().first() else {
            return;
        };
        let radii = corner.xz().distance(from.point.xz()) / navigator.mesh().body.radius;
        let sees_next = || (self.ahead(1, goal)).is_some_and(|next| navigator.reaches(from, next));
        if radii < NEARING && (sees_next() || radii < ROUNDED) {
            self.corners.rotate_left(1);
            self.count -= 1;
        }
    }
}

impl Walker {
    /// Follows the feet over the mesh; call it first on each tick. `None` if they are off it.
    pub fn track(&mut self, navigator: &Navigator, feet: Vec3) -> Option<Spot> {
        let mesh = navigator.mesh();
        let followed = self.on_open_mesh(navigator).and_then(|spot| {
            let (polygon, point) = navigator.slide(spot, feet.xz());
            let spot = mesh.spot(polygon, point);
            let near = point.distance_squared(feet.xz()) < STRAY_METRES * STRAY_METRES
                && (spot.point.y - feet.y).abs() < mesh.body.height / 2.0;
            near.then_some(spot)
        });
        let spot = followed.or_else(|| navigator.snap(feet));
        let stride = (spot.zip(self.spot)).map(|(now, was)| now.point.distance_squared(was.point));
        if stride.is_none_or(|squared| squared > mesh.body.height * mesh.body.height) {
            self.plan = None;
        }
        self.spot = spot;
        spot
    }

    /// The way to `goal`. Walkers take turns to plan by their `seat`, which may be any number, so a
    /// crowd that all want a path at once is served over a quarter of a second.
    pub fn steer(&mut self, navigator: &Navigator, goal: Spot, seat: u32) -> Heading {
        let Some((from, goal)) = self.on_open_mesh(navigator).zip(navigator.opened(goal)) else {
            self.plan = None;
            return Heading::NoPath;
        };
        if from.polygon == goal.polygon {
            self.plan = Some(Plan::new(navigator, from, goal));
            return Heading::Goal(goal.point);
        }
        if let Some(plan) = &mut self.plan {
            plan.drop_rounded_corner(navigator, from, goal.point);
        }
        let spent = |plan: Plan| plan.count == 0 && plan.after == After::MoreCorners;
        let stale = |plan: Plan| !plan.holds(navigator, from, goal.point);
        if self.plan.is_some_and(spent)
            || seat % navigator.period == navigator.turn && self.plan.is_none_or(stale)
        {
            self.plan = Some(Plan::new(navigator, from, goal));
        }
        // A target may outrun a plan a little, but a new goal altogether needs a new one.
        let leap = 10.0 * GOAL_DRIFT_METRES;
        match self.plan {
            Some(plan) if plan.goal.distance_squared(goal.point) < leap * leap => {
                match (plan.corners().first(), plan.after) {
                    (Some(&corner), _) => Heading::Corner(corner),
                    (None, After::Goal) => Heading::Goal(goal.point),
                    (None, _) => Heading::NoPath,
                }
            }
            _ => Heading::Unknown,
        }
    }

    /// As much of the level `motion` as keeps it on open mesh, sliding along edges. Off the mesh
    /// that is all of it.
    pub fn confine(&self, navigator: &Navigator, motion: Vec3) -> Vec3 {
        let Some(spot) = self.on_open_mesh(navigator) else {
            return motion;
        };
        let wanted = spot.point.xz() + motion.xz();
        let (_, reached) = navigator.slide(spot, wanted);
        let lost = wanted - reached;
        motion - Vec3::new(lost.x, 0.0, lost.y)
    }

    /// Where it was last tracked to.
    pub fn spot(&self) -> Option<Spot> {
        self.spot
    }

    /// The next few corners of its path.
    pub fn corners(&self) -> &[Vec3] {
        self.plan.as_ref().map_or(&[], Plan::corners)
    }

    fn on_open_mesh(&self, navigator: &Navigator) -> Option<Spot> {
        self.spot.filter(|&spot| navigator.bears(spot))
    }
}
