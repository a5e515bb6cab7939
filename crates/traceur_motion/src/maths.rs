//! The pure functions under every move.

use glam::Vec3;

/// A timer within this many seconds of zero has run out, whatever rounding left in it.
const TIMER_ROUNDING: f32 = 1e-4;

/// The part of `vector` that is square to the unit `normal`.
#[inline]
pub fn flat(vector: Vec3, normal: Vec3) -> Vec3 {
    vector - normal * vector.dot(normal)
}

/// How far a plane rises over the level displacement `across`.
#[inline]
pub fn rise(across: Vec3, normal: Vec3, up: Vec3) -> f32 {
    -across.dot(normal) / normal.dot(up)
}

/// The level vector `across`, raised or lowered to lie in a plane.
#[inline]
pub fn along_plane(across: Vec3, normal: Vec3, up: Vec3) -> Vec3 {
    across + up * rise(across, normal, up)
}

/// The share of a gap that closes in `dt` seconds at `response` per second, at any tick rate.
#[inline]
pub fn closing(response: f32, dt: f32) -> f32 {
    1.0 - libm::expf(-response * dt)
}

/// Runs a timer down to zero.
#[inline]
pub fn count_down(timer: &mut f32, dt: f32) {
    *timer = if *timer - dt < TIMER_ROUNDING {
        0.0
    } else {
        *timer - dt
    };
}

/// The cosine of an angle in degrees.
#[inline]
pub fn cosine(degrees: f32) -> f32 {
    libm::cosf(degrees.to_radians())
}
