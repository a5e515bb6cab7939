//! Finds characters that are stuck on nothing.

use glam::DVec3;

use super::{Figure, Judge, Mover, Verdict};

/// A character is still while it stays this near one spot, and stalled if that lasts so long.
const STILL_M: f64 = 0.01;
const STALL_S: f64 = 0.25;

/// The cosine of the turn (10°) beyond which a character wants to go somewhere else.
const SAME_WISH: f64 = 0.985;

/// How far past the capsule's side the way must be clear.
const AHEAD_M: f64 = 0.1;

/// The spacing of the places that are tested along the way.
const STRIDE_M: f64 = 0.02;

/// The way must keep the gap that the character has now, up to this much, give or take rounding.
const SKIN_LIMIT_M: f64 = 0.01;
const ROUNDING_M: f64 = 0.0005;

/// Room to spare over a floor, and under the step height, for whatever gap a motor keeps.
const SPARE_M: f64 = 0.03;

/// How long a character has pushed one way from one spot, in one posture.
#[derive(Default)]
pub struct Stillness {
    feet: DVec3,
    height: f64,
    wish: DVec3,
    seconds: f64,
    /// Whether the way was clear when it was last looked at.
    was_clear: bool,
}

impl Stillness {
    /// Notes a tick. `wish` is the level unit vector along which the character wants to go, or zero.
    pub fn tick(
        &mut self,
        judge: &Judge,
        movers: &[Mover],
        figure: Figure,
        wish: DVec3,
        dt: f64,
    ) -> Option<Verdict> {
        let has_moved = figure.feet.distance(self.feet) > STILL_M || figure.height != self.height;
        if has_moved || wish.dot(self.wish) < SAME_WISH {
            *self = Self {
                feet: figure.feet,
                height: figure.height,
                wish,
                seconds: 0.0,
                was_clear: false,
            };
            return None;
        }
        self.seconds += dt;
        // The way is looked at twice, since a door may have only just opened it.
        if self.seconds < STALL_S / 2.0 {
            return None;
        }
        self.seconds = 0.0;
        let mut wishes = [wish, self.wish].into_iter();
        let is_clear = wishes.all(|wish| judge.is_way_clear(movers, figure, wish));
        (std::mem::replace(&mut self.was_clear, is_clear) && is_clear).then_some(Verdict::Stall)
    }
}

impl Judge {
    /// Whether the capsule can go straight on, either level or onto a floor within a step's height.
    fn is_way_clear(&self, movers: &[Mover], figure: Figure, wish: DVec3) -> bool {
        let ahead = wish * (figure.radius + AHEAD_M);
        let depth = |figure| {
            let depths = movers.iter().map(|mover| mover.depth(figure));
            depths.fold(self.geometry.depth(figure), f64::max)
        };
        // A motor keeps a skin round its capsule, and a slot that is too tight for that is shut.
        let skin = SKIN_LIMIT_M - depth(figure.grown(SKIN_LIMIT_M));
        let is_clear = |from, motion| {
            let mut places = strides(from, motion).map(|feet| figure.at(feet).grown(skin));
            places.all(|place| depth(place) < ROUNDING_M)
        };
        let step_up = || {
            let floor_under = |feet: DVec3| {
                let step = DVec3::Y * self.step_height;
                self.geometry.cast(feet + step, -2.0 * step)
            };
            let footing = |feet| {
                let (point, floor) = floor_under(feet)?;
                self.is_walkable(floor)
                    .then(|| point.y + figure.rest_on(floor))
            };
            let (here, there) = (footing(figure.feet)?, footing(figure.feet + ahead)?);
            // A step is as tall as its riser, which may stand in a dip.
            let mut floors = strides(figure.feet, ahead).map(floor_under);
            let foot = floors.try_fold(here, |lowest, floor| Some(lowest.min(floor?.0.y)))?;
            let lift = DVec3::Y * (there + SPARE_M - figure.feet.y);
            let is_a_step = there >= here && there - foot < self.step_height - SPARE_M;
            let is_standing = figure.feet.y - here < SPARE_M;
            Some(
                is_a_step
                    && is_standing
                    && is_clear(figure.feet, lift)
                    && is_clear(figure.feet + lift, ahead),
            )
        };
        is_clear(figure.feet, ahead) || step_up() == Some(true)
    }
}

/// Closely spaced points along `motion`, leaving out the start.
fn strides(from: DVec3, motion: DVec3) -> impl Iterator<Item = DVec3> {
    let count = (motion.length() / STRIDE_M).ceil();
    (1..=count as u32).map(move |stride| from + motion * f64::from(stride) / count)
}
