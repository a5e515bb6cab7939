//! Exponential easing, which gives the same curve however time is cut into frames.

use std::f32::consts::LN_2;

/// The share of a gap that is left after `dt`. A half-life of zero leaves none.
pub(super) fn left_after(half_life: f32, dt: f32) -> f32 {
    if half_life > 0.0 {
        libm::exp2f(-dt / half_life)
    } else {
        0.0
    }
}

/// The half-life of a decay that falls to 1/e in `time`.
pub(super) fn half_life_of(time: f32) -> f32 {
    time * LN_2
}
