//! What a projectile is, as files write it and as it flies.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;
use crate::combat::{Blast, PatternId};

/// The longest life of a projectile, in seconds.
pub(super) const LONGEST_LIFE: f32 = 60.0;

/// No setting's size passes this, even when it comes from code, so positions stay finite.
const LARGEST: f32 = 1e6;

/// A projectile that brakes keeps this speed, in m/s, and so its direction.
const LEAST_SPEED: f32 = 0.01;

/// What is fired. A setting that is left out comes from the pattern, or else has its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Projectile {
    /// Its speed as it leaves; 20 by default.
    #[schemars(range(min = LEAST_SPEED, max = 1e5), extend("unit" = "m/s"))]
    pub speed: Option<f32>,
    /// The health that a hit takes; 10 by default.
    #[schemars(range(min = 0.0, max = LARGEST))]
    pub damage: Option<f32>,
    /// The speed that a hit adds to a character or a prop; 1 by default.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s"))]
    pub knock_back: Option<f32>,
    /// How long it flies; 5 by default.
    #[schemars(range(min = 0.001, max = LONGEST_LIFE), extend("unit" = "s"))]
    pub lifetime: Option<f32>,
    /// Its size against characters; 0.1 by default. Walls stop its centre.
    #[schemars(range(min = 0.0, max = 10.0), extend("unit" = "m"))]
    pub radius: Option<f32>,
    /// How fast it gains speed. Below zero, it brakes to a stop.
    #[schemars(range(min = -1000.0, max = 1000.0), extend("unit" = "m/s²"))]
    pub acceleration: Option<f32>,
    /// How fast it falls.
    #[schemars(range(min = -1000.0, max = 1000.0), extend("unit" = "m/s²"))]
    pub gravity: Option<f32>,
    /// How fast it can turn toward its target.
    #[schemars(range(min = 0.0, max = 3600.0), extend("unit" = "°/s"))]
    pub homing: Option<f32>,
    /// A pattern to fire from where it is, the way that it is going, when its life runs out.
    #[schemars(extend("names" = "pattern"))]
    pub split: Option<Name>,
    /// An explosion wherever it ends.
    pub blast: Option<Blast>,
    /// If given, it takes no time: it hits at once whatever is within this range.
    #[schemars(range(min = 0.01, max = 1e4), extend("unit" = "m"))]
    pub hitscan: Option<f32>,
}

impl Projectile {
    /// These settings, and those of `inner` where these have none.
    pub(in crate::combat) fn over(&self, inner: &Self) -> Self {
        Self {
            speed: self.speed.or(inner.speed),
            damage: self.damage.or(inner.damage),
            knock_back: self.knock_back.or(inner.knock_back),
            lifetime: self.lifetime.or(inner.lifetime),
            radius: self.radius.or(inner.radius),
            acceleration: self.acceleration.or(inner.acceleration),
            gravity: self.gravity.or(inner.gravity),
            homing: self.homing.or(inner.homing),
            split: self.split.clone().or_else(|| inner.split.clone()),
            blast: self.blast.or(inner.blast),
            hitscan: self.hitscan.or(inner.hitscan),
        }
    }
}

/// A [`Projectile`] with every setting decided. What is in the air keeps its own through a reload.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub speed: f32,
    pub damage: f32,
    pub knock_back: f32,
    pub lifetime: f32,
    pub radius: f32,
    pub acceleration: f32,
    pub gravity: f32,
    /// In radians a second.
    pub homing: f32,
    pub split: Option<PatternId>,
    pub blast: Option<Blast>,
    pub hitscan: Option<f32>,
}

impl Flight {
    pub fn new(settings: &Projectile) -> Self {
        let sound = |setting: Option<f32>| {
            let number = setting.filter(|number| !number.is_nan());
            number.map(|number| number.clamp(-LARGEST, LARGEST))
        };
        let or = |setting, default| sound(setting).unwrap_or(default);
        Self {
            speed: or(settings.speed, 20.0).max(LEAST_SPEED),
            damage: or(settings.damage, 10.0),
            knock_back: or(settings.knock_back, 1.0),
            lifetime: or(settings.lifetime, 5.0).min(LONGEST_LIFE),
            radius: or(settings.radius, 0.1).abs(),
            acceleration: or(settings.acceleration, 0.0),
            gravity: or(settings.gravity, 0.0),
            homing: or(settings.homing, 0.0).abs().to_radians(),
            split: settings.split.as_deref().map(PatternId::of),
            blast: settings.blast,
            hitscan: sound(settings.hitscan),
        }
    }

    /// Whether [`Self::new`] could have made it.
    pub fn is_sound(&self) -> bool {
        let sizes = [self.speed, self.radius, self.homing];
        let hitscan = self.hitscan.unwrap_or_default();
        let others = [
            self.damage,
            self.knock_back,
            self.acceleration,
            self.gravity,
            hitscan,
        ];
        self.lifetime <= LONGEST_LIFE
            && sizes.iter().all(|size| (0.0..=LARGEST).contains(size))
            && others.iter().all(|number| number.abs() <= LARGEST)
    }

    pub fn homes(&self) -> bool {
        self.homing > 0.0
    }

    /// The most by which its velocity can change in a second, at `speed`.
    pub fn bend(&self, speed: f32) -> f32 {
        self.acceleration.abs() + self.gravity.abs() + self.homing * speed
    }

    /// What `velocity` becomes in `seconds`, with its target in the direction `quarry`.
    pub fn steer(&self, mut velocity: Vec3, quarry: Option<Vec3>, seconds: f32) -> Vec3 {
        if self.acceleration != 0.0 || quarry.is_some() {
            let (heading, speed) = velocity.normalize_and_length();
            let wanted = quarry.and_then(Vec3::try_normalize);
            let heading = wanted.map_or(heading, |to| turn(heading, to, self.homing * seconds));
            velocity = heading * (speed + self.acceleration * seconds).max(LEAST_SPEED);
        }
        velocity - Vec3::Y * (self.gravity * seconds)
    }
}

/// The unit vector `from`, turned toward `to` by at most `angle` radians.
fn turn(from: Vec3, to: Vec3, angle: f32) -> Vec3 {
    let (sine, cosine) = libm::sincosf(angle.min(std::f32::consts::PI));
    if from.dot(to) >= cosine {
        return to;
    }
    let side = from.cross(to).cross(from).try_normalize();
    from * cosine + side.unwrap_or_else(|| from.any_orthogonal_vector().normalize()) * sine
}
