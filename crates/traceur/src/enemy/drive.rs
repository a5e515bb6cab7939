//! From the velocity that an enemy wishes for to the one that it has.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_motion::maths::closing;
use traceur_motion::{Query, Report};

use super::Enemy;
use super::crowd::Jostle;
use super::snag::Snag;
use crate::navigation::Navigator;

/// In m/s².
const GRAVITY: f32 = 22.0;
/// The share of a knock-back that the ground, or a flyer, takes away; per second.
const DRAG: f32 = 6.0;
/// A slower knock-back than this is over, in m/s.
const LEAST_KNOCK: f32 = 0.1;
/// The fastest that an enemy is thrown, in m/s.
const GREATEST_KNOCK: f32 = 200.0;

/// What an enemy's velocity is made of.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Drive {
    /// Whether it is at rest on firm ground, where it costs nothing until that changes.
    pub resting: bool,
    /// How many deep it stands in the press round one who has arrived.
    pub place_in_queue: Option<u8>,
    /// The part that is its own doing.
    steered: Vec3,
    /// The part that is due to blows, which the navmesh does not hold back.
    knocked: Vec3,
    snag: Snag,
}

impl Drive {
    /// In m/s.
    pub fn top_speed(&self) -> f32 {
        (self.steered.abs() + self.knocked.abs()).element_sum()
    }
}

/// What one tick's move depends on.
pub(super) struct Stride<'a> {
    pub acceleration: f32,
    pub hovers: bool,
    pub jostle: &'a Jostle,
    /// The navmesh, if it keeps to one.
    pub navigator: Option<&'a Navigator>,
    pub seat: u32,
    pub dt: f32,
}

impl Enemy {
    /// Adds to its velocity.
    pub(super) fn knock(&mut self, push: Vec3) {
        if push.is_finite() && push != Vec3::ZERO {
            self.drive.knocked = (self.drive.knocked + push).clamp_length_max(GREATEST_KNOCK);
            self.drive.resting = false;
        }
    }

    pub(super) fn stride(&mut self, stride: &Stride, query: &dyn Query) -> Report {
        let before = self.position();
        // Thrown clear of the ground, a walker has nothing to push against.
        if stride.hovers || self.is_grounded() || self.drive.knocked == Vec3::ZERO {
            self.drive.steered = self.steer(stride, query);
        }
        let report = self.advance(stride.hovers, stride.dt, query);

        let (drive, route, mover) = (&mut self.drive, &mut self.route, &self.mover);
        drive.place_in_queue = stride.jostle.place_in_queue;
        drive.snag.watch(mover.position, route, report.wall, stride);
        drive.resting = mover.position == before
            && [mover.velocity, route.wish, stride.jostle.nudge] == [Vec3::ZERO; 3]
            && (stride.hovers || mover.ground.is_some());
        (route.tracked, route.blocked) = (false, report.wall.is_some());
        report
    }

    /// Brings its own velocity toward its wish, short of its neighbours and of any drop.
    fn steer(&mut self, stride: &Stride, query: &dyn Query) -> Vec3 {
        let (jostle, dt) = (stride.jostle, stride.dt);
        let mut wish = jostle.add_nudge(self.drive.snag.divert(self.route.wish));
        if !stride.hovers {
            wish.y = 0.0;
        }
        let mut velocity = jostle.give_way(
            self.drive
                .steered
                .move_towards(wish, stride.acceleration * dt),
        );
        if let Some(navigator) = stride.navigator.filter(|_| velocity != Vec3::ZERO) {
            velocity.y = 0.0;
            if self.route.is_on_mesh(navigator, self.mover.position) {
                velocity = self
                    .route
                    .walker
                    .confine(navigator, velocity * dt)
                    .with_y(0.0)
                    / dt;
            } else if self.is_grounded() && self.is_at_edge(velocity * dt, query) {
                velocity = Vec3::ZERO;
            }
        }
        jostle.hold_back(velocity)
    }

    /// Off the navmesh, as on a lift or a host's floor, it has to feel for a drop.
    fn is_at_edge(&self, motion: Vec3, query: &dyn Query) -> bool {
        let ahead = motion + motion.normalize_or_zero() * self.body.radius;
        let reach = Vec3::Y * (self.body.step_height + ahead.length());
        let above = self.position() + reach;
        query.ray(above + ahead, -2.0 * reach).is_none() && query.ray(above, ahead).is_none()
    }

    /// Drag and gravity each give the tick's mean velocity, so distances hold at any tick rate.
    fn advance(&mut self, hovers: bool, dt: f32, query: &dyn Query) -> Report {
        let (drive, mover) = (&mut self.drive, &mut self.mover);
        let half_fall = if hovers { 0.0 } else { GRAVITY * dt / 2.0 };
        let lift = if hovers {
            0.0
        } else {
            std::mem::take(&mut drive.knocked.y)
        };
        let rise = match mover.ground {
            _ if hovers => 0.0,
            Some(_) => (lift - half_fall).max(0.0),
            None => mover.velocity.y + lift - half_fall,
        };
        let mut knocked = drive.knocked;
        if knocked != Vec3::ZERO && (hovers || mover.ground.is_some() && rise == 0.0) {
            let lost = closing(DRAG, dt);
            drive.knocked *= 1.0 - lost;
            knocked *= lost / (DRAG * dt);
        }
        mover.ground.take_if(|_| hovers);
        mover.velocity = drive.steered + knocked + Vec3::Y * rise;
        let report = mover.advance(&self.body, dt, query);
        if mover.ground.is_none() {
            mover.velocity.y -= half_fall;
        }

        if let Some(wall) = report.wall.filter(|_| drive.knocked != Vec3::ZERO) {
            let normal = if hovers {
                wall.normal
            } else {
                wall.normal.with_y(0.0).normalize_or_zero()
            };
            drive.knocked -= normal * drive.knocked.dot(normal).min(0.0);
        }
        if drive.knocked.length_squared() < LEAST_KNOCK * LEAST_KNOCK {
            drive.knocked = Vec3::ZERO;
        }
        report
    }
}
