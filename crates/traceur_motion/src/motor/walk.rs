//! Moving along the ground.

use glam::Vec3;
use traceur_collide::{Hit, Planes};

use super::floor::{OVERHANG, STEP_ALLOWANCE};
use super::{Ground, MAX_SWEEPS, Motor, Mover, Report, SKIN};
use crate::maths::{along_plane, flat, rise};

/// Motion shorter than this, in metres, is not worth a sweep.
pub const NEGLIGIBLE: f32 = 1e-6;

/// A smaller jolt than this, in metres, is not a step.
const LEAST_STEP: f32 = 0.005;

/// An incline whose normal rises by less than this is climbed straight up.
const SHEER: f32 = 0.02;

/// The surface that the capsule is following.
#[derive(Clone, Copy)]
struct Incline {
    normal: Vec3,
    /// Heading into the front of a step: how far there is still to rise.
    to_climb: Option<f32>,
}

impl Incline {
    fn of_floor(normal: Vec3) -> Self {
        Self {
            normal,
            to_climb: None,
        }
    }

    /// The motion that follows this incline over `across`, and the share of `across` that it covers.
    fn follow(self, across: Vec3, up: Vec3) -> (Vec3, f32) {
        let Some(to_climb) = self.to_climb else {
            return (along_plane(across, self.normal, up), 1.0);
        };
        let (into, gentleness) = (-across.dot(self.normal), self.normal.dot(up).max(0.0));
        if into < to_climb * gentleness {
            (across + up * (into / gentleness), 1.0)
        } else {
            let share = to_climb * gentleness / into;
            (across * share + up * to_climb, share)
        }
    }

    /// The level direction in which a wall blocks a capsule that is following this incline.
    fn blocking(self, wall: Vec3, up: Vec3) -> Option<Vec3> {
        let downhill = flat(self.normal, up) / self.normal.dot(up).max(SHEER);
        (flat(wall, up) - downhill * wall.dot(up)).try_normalize()
    }
}

impl Motor<'_> {
    /// Moves a grounded mover for `dt` seconds, keeping its level speed over slopes and steps.
    #[inline]
    pub fn walk(&self, mover: &mut Mover, dt: f32) -> Report {
        let Some(ground) = &mut mover.ground else {
            return Report::default();
        };
        let level = flat(mover.velocity, self.up);
        let velocity = along_plane(level, ground.normal, self.up);
        let (origin, motion) = (mover.position, velocity * dt);
        let moves = motion.length_squared() > NEGLIGIBLE * NEGLIGIBLE;
        let hit = if moves {
            self.sweep(&mut mover.position, motion)
        } else {
            None
        };
        // Most ticks meet nothing and stay on one face, so that there is nothing more to ask.
        if hit.is_none() && ground.carry(mover.position - origin) {
            mover.velocity = velocity;
            return Report::default();
        }
        let start = *ground;
        self.walk_on(mover, dt, origin, start, hit)
    }

    /// The rest of a walk, whose first sweep went from `origin` and met `hit`.
    fn walk_on(
        &self,
        mover: &mut Mover,
        dt: f32,
        origin: Vec3,
        start: Ground,
        mut hit: Option<Hit>,
    ) -> Report {
        let up = self.up;
        let wanted = flat(mover.velocity, up);
        let (mut feet, mut velocity, mut time_left) = (mover.position, wanted, dt);
        let (mut support, mut incline, mut climbed) =
            (start, Incline::of_floor(start.normal), false);
        let mut walls = Planes::default();
        let mut report = Report::default();

        let (mut motion, mut share) = incline.follow(wanted * dt, up);
        for sweeps in 0..MAX_SWEEPS {
            let fraction = hit.as_ref().map_or(1.0, |hit| hit.fraction);
            let risen = motion.dot(up) * fraction;
            time_left *= 1.0 - share * fraction;
            incline.to_climb = incline.to_climb.map(|height| height - risen);
            match &hit {
                None => incline = Incline::of_floor(support.normal),
                Some(hit) if let Some(ground) = self.firm(hit, support.normal) => {
                    (support, incline) = (ground, Incline::of_floor(hit.normal));
                }
                Some(hit) if let Some(tread) = self.tread(hit, feet, &support) => {
                    let to_climb = Some(self.height(tread.point, feet) + SKIN);
                    (support, incline, climbed) = (
                        tread,
                        Incline {
                            normal: hit.normal,
                            to_climb,
                        },
                        true,
                    );
                }
                // The slope may not reach under the ceiling. If not, the next sweep finds it again.
                Some(hit)
                    if hit.normal.dot(up) < -OVERHANG
                        && motion.dot(up) > 0.0
                        && (sweeps == 0 || risen > SKIN)
                        && incline.to_climb.is_none() =>
                {
                    incline = Incline::of_floor(up);
                }
                Some(hit)
                    if let Some(crease) = report.wall.and_then(|wall| self.trough(&wall, hit)) =>
                {
                    incline = Incline::of_floor(flat(up, crease).normalize());
                    velocity = wanted.project_onto(flat(crease, up));
                    (walls, report.wall) = (Planes::default(), None);
                }
                Some(hit) => {
                    report.wall = Some(*hit);
                    let mut wall = hit.normal;
                    // A step with no headroom is itself the wall.
                    if wall.dot(up) < -OVERHANG && incline.normal.dot(up) < SHEER {
                        feet -= motion * fraction;
                        (wall, incline) = (incline.normal, Incline::of_floor(start.normal));
                    }
                    walls.push(
                        incline.blocking(wall, up).unwrap_or(-velocity.normalize()),
                        0.0,
                    );

                    velocity = walls.nearest(wanted).unwrap_or(Vec3::ZERO);
                }
            }
            let across = velocity * time_left;
            if across.length_squared() < NEGLIGIBLE * NEGLIGIBLE {
                break;
            }
            if incline.to_climb.is_some() && across.dot(incline.normal) > -NEGLIGIBLE {
                incline = Incline::of_floor(up);
            }
            (motion, share) = incline.follow(across, up);
            hit = self.sweep(&mut feet, motion);
        }

        mover.ground = None;
        if support == start && support.carry(feet - origin) {
            mover.ground = Some(support);
        } else if let Some((landing, ground)) =
            self.follow_ground(origin, feet, &start, climbed.then_some(&support))
        {
            (feet, support, mover.ground) = (landing, ground, Some(ground));
            report.stepped = self.jolt(feet - origin, &start, &ground);
        }
        mover.position = feet;
        mover.velocity = along_plane(velocity, support.normal, up);
        report
    }

    /// Snaps down to ground that is no more than a step, or the steepest slope, below where it was.
    #[inline]
    fn follow_ground(
        &self,
        origin: Vec3,
        feet: Vec3,
        start: &Ground,
        stair: Option<&Ground>,
    ) -> Option<(Vec3, Ground)> {
        let travel = flat(feet - origin, self.up).length();
        let steepest = (1.0 - self.floor_cosine * self.floor_cosine).sqrt() / self.floor_cosine;
        let (step, slope) = (self.body.step_height, travel * steepest);
        // A long stride may pass several stairs.
        let drop = if travel > self.body.radius / 2.0 {
            step + slope
        } else {
            step.max(slope)
        } + STEP_ALLOWANCE;
        let risen = self.height(feet, origin);
        self.find_ground(feet, drop + risen.max(0.0), travel, start.normal, stair)
            .filter(|(_, ground)| self.height(ground.point, start.point) >= risen.min(0.0) - drop)
            // Slipping may keep a runner on the ground, but never hurry one along.
            .filter(|&(landing, _)| flat(landing - origin, self.up).length() <= travel + 2.0 * SKIN)
    }

    /// The part of a change in height that neither the old slope nor the new one accounts for.
    #[inline]
    fn jolt(&self, moved: Vec3, from: &Ground, to: &Ground) -> f32 {
        let (across, height) = (flat(moved, self.up), moved.dot(self.up));
        let (before, after) = (
            rise(across, from.normal, self.up),
            rise(across, to.normal, self.up),
        );
        let jolt = height - height.max(before.min(after)).min(before.max(after));
        if jolt.abs() > LEAST_STEP { jolt } else { 0.0 }
    }
}
