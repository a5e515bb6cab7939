//! Eight vectors at a time.
//!
//! Everything here is always inlined, so that it takes on the instruction set of its caller. Least
//! and greatest are written as compare and select, which agree between platforms on zeros and NaN.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x8, mask32x8, prelude::*};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// How many things are tested at once.
pub const LANES: usize = 8;

/// Eight vectors in memory, by coordinate.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[repr(align(32))]
pub struct Columns([[f32; LANES]; 3]);

impl Columns {
    pub fn filled(vector: Vec3) -> Self {
        Self(vector.to_array().map(|coordinate| [coordinate; LANES]))
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, vector: Vec3) {
        (self.0[0][lane], self.0[1][lane], self.0[2][lane]) = vector.into();
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vectors<S> {
        let [x, y, z] = &self.0;
        Vectors {
            x: f32x8::load_array_ref(simd, x),
            y: f32x8::load_array_ref(simd, y),
            z: f32x8::load_array_ref(simd, z),
        }
    }
}

/// Eight vectors in registers.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub z: f32x8<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3) -> Self {
        Self {
            x: f32x8::splat(simd, vector.x),
            y: f32x8::splat(simd, vector.y),
            z: f32x8::splat(simd, vector.z),
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self {
            x: self.x * other.x,
            y: self.y * other.y,
            z: self.z * other.z,
        }
    }

    #[inline(always)]
    pub fn least(self, other: Self) -> Self {
        Self {
            x: least(self.x, other.x),
            y: least(self.y, other.y),
            z: least(self.z, other.z),
        }
    }

    #[inline(always)]
    pub fn greatest(self, other: Self) -> Self {
        Self {
            x: greatest(self.x, other.x),
            y: greatest(self.y, other.y),
            z: greatest(self.z, other.z),
        }
    }

    /// The lanes in which no coordinate is above `other`'s.
    #[inline(always)]
    pub fn at_most(self, other: Self) -> mask32x8<S> {
        self.x.simd_le(other.x) & self.y.simd_le(other.y) & self.z.simd_le(other.z)
    }

    #[inline(always)]
    pub fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        Self {
            x: mask.select(yes.x, no.x),
            y: mask.select(yes.y, no.y),
            z: mask.select(yes.z, no.z),
        }
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
            z: self.z + other.z,
        }
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
            z: self.z - other.z,
        }
    }
}

impl<S: Simd> Mul<f32x8<S>> for Vectors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32x8<S>) -> Self {
        Self {
            x: self.x * scale,
            y: self.y * scale,
            z: self.z * scale,
        }
    }
}

#[inline(always)]
pub fn least<S: Simd>(one: f32x8<S>, other: f32x8<S>) -> f32x8<S> {
    one.simd_lt(other).select(one, other)
}

#[inline(always)]
pub fn greatest<S: Simd>(one: f32x8<S>, other: f32x8<S>) -> f32x8<S> {
    one.simd_gt(other).select(one, other)
}

/// Clamps to between 0 and 1. NaN, which comes of dividing nothing by no length, becomes 1.
#[inline(always)]
pub fn unit<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    greatest(
        least(value, f32x8::splat(value.simd, 1.0)),
        f32x8::splat(value.simd, 0.0),
    )
}

/// A set of lanes, which iterates in order.
#[derive(Clone, Copy, Default)]
pub struct LaneSet(pub u32);

impl LaneSet {
    #[inline(always)]
    pub fn of<S: Simd>(mask: mask32x8<S>) -> Self {
        Self(mask.to_bitmask() as u32)
    }
}

impl Iterator for LaneSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.0.trailing_zeros() as usize % LANES;
        self.0 &= self.0 - 1;
        Some(lane)
    }
}
