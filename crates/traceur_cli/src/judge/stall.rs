//! Finds characters that are stuck on nothing.

use glam::DVec3;

use super::{Figure, Judge, Verdict};

/// A character is still while it stays this near one spot, and stalled if that lasts so long.
const STILL_M: f64 = 0.01;
const STALL_S: f64 = 0.25;

/// The cosine of the turn (10°) beyond which a character wants to go somewhere else.
const SAME_WISH: f64 = 0.985;

/// How far past the capsule's side the way must be clear.
const AHEAD_M: f64 = 0.1;

/// The spacing of the places that are tested along the way.
const STRIDE_M: f64 = 0.02;

/// Room to spare over a floor, and under the step height, for whatever gap a motor keeps.
const SPARE_M: f64 = 0.03;

/// How long a character has pushed one way from one spot.
#[derive(Default)]
pub struct Stillness {
    feet: DVec3,
    wish: DVec3,
    seconds: f64,
}

impl Stillness {
    /// Notes a tick. `wish` is the level unit vector along which the character wants to go, or zero.
    pub fn tick(&mut self, judge: &Judge, figure: Figure, wish: DVec3, dt: f64) -> Option<Verdict> {
        if figure.feet.distance(self.feet) > STILL_M || wish.dot(self.wish) < SAME_WISH {
            *self = Self {
                feet: figure.feet,
                wish,
                seconds: 0.0,
            };
            return None;
        }
        self.seconds += dt;
        if self.seconds < STALL_S {
            return None;
        }
        self.seconds = 0.0;
        [wish, self.wish]
            .iter()
            .all(|&wish| judge.is_way_clear(figure, wish))
            .then_some(Verdict::Stall)
    }
}

impl Judge {
    /// Whether the capsule can go straight on, either level or onto a floor within a step's height.
    fn is_way_clear(&self, figure: Figure, wish: DVec3) -> bool {
        let ahead = wish * (figure.radius + AHEAD_M);
        let is_clear = |from: DVec3, motion: DVec3| {
            let strides = (motion.length() / STRIDE_M).ceil();
            let mut places =
                (1..=strides as u32).map(|stride| from + motion * f64::from(stride) / strides);
            places.all(|feet| self.geometry.depth(figure.at(feet)) == 0.0)
        };
        let step_up = || {
            let [here, there] =
                [figure.feet, figure.feet + ahead].map(|feet| self.footing(figure.at(feet)));
            let lift = DVec3::Y * (there? + SPARE_M - figure.feet.y);
            let is_a_step = (0.0..self.step_height - SPARE_M).contains(&(there? - here?));
            let is_standing = figure.feet.y - here? < SPARE_M;
            Some(
                is_a_step
                    && is_standing
                    && is_clear(figure.feet, lift)
                    && is_clear(figure.feet + lift, ahead),
            )
        };
        is_clear(figure.feet, ahead) || step_up() == Some(true)
    }

    /// The height at which the feet would rest on a walkable floor within a step of where they are.
    fn footing(&self, figure: Figure) -> Option<f64> {
        let step = DVec3::Y * self.step_height;
        let (point, floor) = self.geometry.cast(figure.feet + step, -2.0 * step)?;
        self.is_walkable(floor)
            .then(|| point.y + figure.rest_on(floor))
    }
}
