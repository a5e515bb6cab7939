//! Shot patterns: when each shot goes, and which way.
//!
//! A pattern is laid out once, when it is loaded, as a timetable of shots with all its nested
//! patterns unfolded. Firing one only walks that timetable.

mod aim;
mod burst;
mod layout;
mod radial;
mod sequence;
mod shape;
mod single;
mod spread;
mod wave;

use glam::{Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

pub use self::aim::Aim;
pub use self::layout::{Layout, Slot};
pub use self::shape::{Patterns, Shape};
use super::Projectile;

/// When and where a volley's shots go. It holds nothing of any one shooter's.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// In order of time.
    timetable: Vec<Shot>,
    styles: Vec<Style>,
    duration: f32,
    /// How many projectiles one volley makes, with all that they split into.
    brood: u64,
    /// How many shots were laid out, counting those that fell in its gap.
    pub(super) laid_out: usize,
}

/// One shot of a pattern. Angles are in degrees from the aim.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shot {
    pub time: f32,
    yaw: f32,
    pitch: f32,
    /// What each earlier volley adds to the yaw.
    spin: f32,
    pub style: u8,
}

/// What a shot inherits from the patterns that it is nested in.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Style {
    pub aim: Option<Aim>,
    pub projectile: Projectile,
}

/// A shot pattern: a shape, and modifiers that apply to all of its shots.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Pattern")]
pub(super) struct Written {
    /// When the shots go, and which way. Left out, a single shot.
    pub shape: serde_json::Value,
    /// What the shots' directions are measured from. It overrides that of nested patterns.
    pub aim: Option<Aim>,
    /// How much further to the left each volley turns than the one before.
    #[schemars(range(min = -360.0, max = 360.0), extend("unit" = "°"))]
    pub spin: f32,
    /// The width of an arc, centred on the aim and spinning with it, in which no shot goes.
    #[schemars(range(min = 0.0, max = 360.0), extend("unit" = "°"))]
    pub gap: f32,
    /// How far above the aim the shots go.
    #[schemars(range(min = -90.0, max = 90.0), extend("unit" = "°"))]
    pub pitch: f32,
    /// What is fired. What is given here overrides the settings of nested patterns.
    pub projectile: Projectile,
}

impl Pattern {
    /// How many shots a volley has.
    pub fn shots(&self) -> usize {
        self.timetable.len()
    }

    /// How long a volley lasts, in seconds: until its last shot, or the end of its last wait.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Each shot's angle to the left of the aim in a first volley, in degrees.
    pub fn bearings(&self) -> impl Iterator<Item = f32> {
        self.timetable.iter().map(|shot| shot.yaw)
    }

    pub(super) fn timetable(&self) -> &[Shot] {
        &self.timetable
    }

    pub(super) fn style(&self, shot: &Shot) -> &Style {
        &self.styles[usize::from(shot.style)]
    }
}

impl Shot {
    /// Its unit direction as seen along the aim, which is −Z, after straying by some radians.
    pub fn direction(&self, volley: u32, stray: Vec2) -> Vec3 {
        let yaw = spun(self.yaw, self.spin, volley).to_radians() + stray.x;
        let (left, ahead) = libm::sincosf(yaw);
        let (up, level) = libm::sincosf(self.pitch.to_radians() + stray.y);
        Vec3::new(-left * level, up, -ahead * level)
    }
}

/// `angle + spin × times` less whole turns, still exact after millions of volleys.
fn spun(angle: f32, spin: f32, times: u32) -> f32 {
    let angle = f64::from(angle) + f64::from(spin) * f64::from(times);
    (angle - 360.0 * ((angle / 360.0) as i64) as f64) as f32
}
