//! Catching up with whatever changed between ticks.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use traceur_collide::{Capsule, SolidId, find_room, push_out};

use super::{Motor, Mover, SKIN};
use crate::maths::{along_plane, flat};

/// Ticks between checks for overlap when nothing has changed, which undo any drift from rounding.
const TICKS_PER_CHECK: u8 = 32;

/// A mover put down within this height of a floor is standing on it; in metres.
const PLACING_REACH: f32 = 4.0 * SKIN;

/// How far down a mover that is being dug out looks for something to land on, in metres.
const FLOOR_SEARCH: f32 = 100.0;

/// A smaller rise than this written into a grounded velocity is rounding; in m/s.
const LEAST_LAUNCH: f32 = 0.01;

/// How the motor left a mover, which shows what others have changed since.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trail {
    pub(super) position: Vec3,
    /// Where the tick before left it.
    pub(super) began: Vec3,
    up: Vec3,
    rising: f32,
    size: [f32; 2],
    ticks_unchecked: u8,
}

/// Something that befell a mover between ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upset {
    /// Its position was written.
    Teleported,
    /// This solid is pressing it against another. It stays where it is, so the solid should stop,
    /// turn back or kill it.
    Crushed(SolidId),
}

impl Motor<'_> {
    /// Rides the ground and gets out of solids.
    pub(crate) fn recover(&self, mover: &mut Mover) -> Option<Upset> {
        let trail = mover.trail;
        if !mover.position.is_finite() {
            mover.position = trail.map_or(Vec3::ZERO, |trail| trail.position);
        }
        if !mover.velocity.length_squared().is_finite() {
            mover.velocity = Vec3::ZERO;
        }
        mover.up = self.up;

        let Some(trail) =
            trail.filter(|trail| trail.position == mover.position && trail.up == self.up)
        else {
            let teleported = mover.is_displaced();
            self.place(mover);
            if let Some(trail) = &mut mover.trail {
                trail.position = mover.position;
            }
            return teleported.then_some(Upset::Teleported);
        };
        let rides = mover
            .ground
            .is_some_and(|ground| self.query.motion(ground.solid).is_some());
        let disturbed = rides || self.query.disturbs(self.capsule(mover.position));
        let crusher = if disturbed { self.ride(mover) } else { None };
        let resized = trail.size != [self.body.radius, self.body.height];
        if crusher.is_none() && (disturbed || resized || trail.ticks_unchecked == 0) {
            self.free(mover, false);
        }
        let launched = mover.velocity.dot(self.up) > trail.rising.max(0.0) + LEAST_LAUNCH;
        mover
            .ground
            .take_if(|ground| launched && mover.velocity.dot(ground.normal) > LEAST_LAUNCH);
        crusher.map(Upset::Crushed)
    }

    /// Notes how the tick ended.
    pub(crate) fn remember(&self, mover: &mut Mover) {
        mover.trail = Some(Trail {
            position: mover.position,
            began: mover.trail.map_or(mover.position, |trail| trail.position),
            up: self.up,
            rising: mover.velocity.dot(self.up),
            size: [self.body.radius, self.body.height],
            ticks_unchecked: mover.trail.map_or(1, |trail| {
                trail.ticks_unchecked.wrapping_add(1) % TICKS_PER_CHECK
            }),
        });
    }

    /// Stands the mover on ground that is within `reach` below it, unless it is on its way up.
    pub fn settle(&self, mover: &mut Mover, reach: f32) {
        let found = self.find_ground(mover.position, reach, 0.0, self.up, None);
        let leaving = |normal: Vec3| {
            mover.velocity.dot(self.up).min(mover.velocity.dot(normal)) > LEAST_LAUNCH
        };
        mover.ground = None;
        if let Some((feet, ground)) = found.filter(|(_, ground)| !leaving(ground.normal)) {
            (mover.position, mover.ground) = (feet, Some(ground));
            mover.velocity = along_plane(flat(mover.velocity, self.up), ground.normal, self.up);
        }
    }

    fn place(&self, mover: &mut Mover) {
        self.free(mover, true);
        self.settle(mover, PLACING_REACH);
    }

    fn free(&self, mover: &mut Mover, placed: bool) {
        let offset = self
            .way_out(self.capsule(mover.position), placed)
            .unwrap_or_default();
        mover.shift_to(mover.position + offset);
    }

    /// A squeezed capsule stays where it is, so that it crosses no wall. One that is buried, or has
    /// just been placed, goes to the nearest room, and not under the world if it can help it.
    fn way_out(&self, capsule: Capsule, placed: bool) -> Option<Vec3> {
        let deepest = |capsule| self.query.deepest(capsule);
        let has_floor =
            |capsule: Capsule| self.query.ray(capsule.a, -self.up * FLOOR_SEARCH).is_some();
        // A tight fit may still leave room for the body without its skin.
        let bare = capsule.grown(-SKIN);
        let nearest = push_out(capsule, deepest).or_else(|| push_out(bare, deepest));
        if nearest.is_some_and(|offset| {
            offset.dot(self.up) > -bare.radius || has_floor(capsule.moved(offset))
        }) {
            return nearest;
        }
        if !placed && deepest(bare).is_none_or(|contact| contact.depth < bare.radius) {
            return nearest;
        }
        let room = find_room(bare, self.up, |moved| {
            deepest(moved).is_none() && has_floor(moved)
        })
        .or(nearest)
        .or_else(|| find_room(bare, self.up, |moved| deepest(moved).is_none()))?;
        let nearer = room
            - room
                * self
                    .query
                    .sweep(bare.moved(room), -room)
                    .map_or(0.0, |hit| hit.fraction);
        Some(nearer + push_out(capsule.moved(nearer), deepest).unwrap_or_default())
    }
}
