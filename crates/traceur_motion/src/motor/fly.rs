//! Moving through the air.

use glam::Vec3;
use traceur_collide::Planes;

use super::walk::NEGLIGIBLE;
use super::{MAX_SWEEPS, Motor, Mover, Report, SKIN};
use crate::maths::flat;

/// How a flight treats floors and steep faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// Whether coming down on a floor lands. If not, the flight skims along it.
    pub lands: bool,
    /// The speed into a steep face that it stops as a wall would, in m/s. Without this, running at
    /// the face would climb it. Speed beyond this is turned up the face.
    ///
    /// A face that absorbs without limit also leaves the speed of a fall as it is. Turned outward,
    /// that speed would be lost to whoever sets the level velocity, and the slide would crawl.
    pub absorbs: f32,
    /// The level speed along a steep face, in m/s, from which it absorbs nothing and can be surfed.
    pub surfs_from: f32,
}

impl Flight {
    /// Lands, and gains no height from steep faces.
    pub const FALLING: Self = Self {
        lands: true,
        absorbs: f32::INFINITY,
        surfs_from: f32::INFINITY,
    };
    /// Slides along everything.
    pub const SKIMMING: Self = Self {
        lands: false,
        absorbs: 0.0,
        surfs_from: 0.0,
    };
}

impl Motor<'_> {
    /// Moves by `motion` over `dt` seconds, sliding along what is in the way.
    ///
    /// The motion is given apart from the velocity, which is that at the tick's end, so that arcs
    /// are exact. After landing, the rest of the tick is walked.
    pub fn fly(&self, mover: &mut Mover, motion: Vec3, dt: f32, flight: Flight) -> Report {
        let (mut wanted_motion, mut wanted_velocity) = (motion, mover.velocity);
        let (mut motion, mut left) = (motion, 1.0);
        let (mut faces, mut deflecting) = (Planes::default(), Planes::default());
        let mut report = Report::default();
        mover.ground = None;

        for _ in 0..MAX_SWEEPS {
            if (motion * left).length_squared() < NEGLIGIBLE * NEGLIGIBLE {
                mover.velocity = faces.nearest(mover.velocity).unwrap_or(Vec3::ZERO);
                break;
            }
            let Some(hit) = self.sweep(&mut mover.position, motion * left) else {
                break;
            };
            left *= 1.0 - hit.fraction;

            let footing = self.footing(&hit, mover.position);
            if let Some(ground) = footing {
                let descending = motion.dot(ground.normal) < -NEGLIGIBLE;
                if descending && flight.lands {
                    mover.ground = footing;
                    break;
                }
                // Clipping a stair or the lip of a ledge hops over it, and costs no speed.
                let lip = self.height(ground.point, mover.position) + SKIN;
                let clips = !descending || !self.is_floor(hit.normal);
                if clips && lip > SKIN && self.sweep(&mut mover.position, self.up * lip).is_none() {
                    report.stepped += lip;
                    continue;
                }
            }

            let mut absorbs = 0.0;
            if !self.is_floor(hit.normal) {
                report.wall = Some(hit);
                absorbs = self.absorption(hit.normal, wanted_velocity, flight);
                wanted_velocity = self.absorb(wanted_velocity, hit.normal, absorbs);
                wanted_motion = self.absorb(wanted_motion, hit.normal, absorbs * dt);
            }
            faces.push(hit.normal, 0.0);
            if absorbs.is_finite() {
                deflecting.push(hit.normal, 0.0);
            }
            if flight.lands && wanted_motion.dot(self.up) < 0.0 && self.downhill(&faces).is_none() {
                mover.ground = Some(self.wedged(&hit, mover.position));
                break;
            }
            motion = faces.nearest(wanted_motion).unwrap_or(Vec3::ZERO);
            mover.velocity = deflecting.nearest(wanted_velocity).unwrap_or(Vec3::ZERO);
        }

        if mover.ground.is_some() {
            report.impact = Some(mover.velocity);
            let walked = self.walk(mover, dt * left);
            report.wall = walked.wall.or(report.wall);
            report.stepped += walked.stepped;
        }
        report
    }

    /// How much speed this face absorbs, in m/s.
    fn absorption(&self, normal: Vec3, velocity: Vec3, flight: Flight) -> f32 {
        let sideways = normal.cross(self.up).normalize_or_zero();
        if normal.dot(self.up) <= 0.0 || velocity.dot(sideways).abs() >= flight.surfs_from {
            0.0
        } else {
            flight.absorbs
        }
    }

    /// Takes up to `most` of the level motion toward a face, and only what would enter it.
    fn absorb(&self, vector: Vec3, normal: Vec3, most: f32) -> Vec3 {
        let (outward, sine) = flat(normal, self.up).normalize_and_length();
        let entering = -vector.dot(normal) / sine;
        vector + outward * entering.min(-vector.dot(outward)).min(most).max(0.0)
    }
}
