//! The keys that every kind of `.map` entity may have.

use glam::{DAffine3, DVec3, Vec3};
use traceur_motion::file::FileError;
use winnow::ascii::float;

use super::geometry::to_metres;
use super::parts::Entity;
use crate::level::draft::Draft;
use crate::level::frame::turn;
use crate::level::properties::Property;

/// A map's angle is 0 along +X, which is a quarter turn to the right of our −Z.
const AHEAD_DEGREES: f64 = 90.0;

impl Entity<'_> {
    pub fn is_a(&self, class: &str) -> bool {
        self.text("classname").eq_ignore_ascii_case(class)
    }

    /// A key's value as Quake reads it: the number that it begins with, or else zero.
    pub fn number(&self, key: &str) -> f64 {
        let number = float::<_, f64, ()>(&mut self.text(key)).ok();
        number.filter(|number| number.is_finite()).unwrap_or(0.0)
    }

    pub fn has_flag(&self, flag: i64) -> bool {
        self.number("spawnflags") as i64 & flag != 0
    }

    /// Its keys, but for those that are `reserved`.
    pub fn properties(&self, reserved: impl Fn(&str) -> bool) -> Vec<Property> {
        let properties = self.pairs.iter().map(|pair| Property {
            key: pair.key.to_ascii_lowercase(),
            value: pair.value.trim().into(),
            place: Some(pair.offset),
        });
        properties.filter(|each| !reserved(&each.key)).collect()
    }

    pub fn origin(&self, draft: &Draft) -> Result<Option<Vec3>, FileError> {
        let origin = self.numbers(draft, "origin")?;
        Ok(origin.map(|origin| to_metres(origin.into())))
    }

    /// Its `origin`, lowered by so many units, and turned by its `angle` or `angles`.
    pub fn frame(&self, draft: &Draft, drop_units: f64) -> Result<DAffine3, FileError> {
        let feet = self.origin(draft)?.unwrap_or_default() - to_metres(DVec3::Z * drop_units);
        let angles = self.numbers(draft, "angles")?;
        let angles = angles.map(|[_pitch, yaw, _roll]| [yaw]);
        let [angle] = self.numbers(draft, "angle")?.or(angles).unwrap_or_default();
        let yaw = libm::remainder(angle - AHEAD_DEGREES, 360.0);
        Ok(DAffine3::from_translation(feet.into()) * turn(DVec3::Y, yaw))
    }

    pub fn numbers<const COUNT: usize>(
        &self,
        draft: &Draft,
        key: &str,
    ) -> Result<Option<[f64; COUNT]>, FileError> {
        let Some(pair) = self.pair(key).filter(|pair| !pair.value.trim().is_empty()) else {
            return Ok(None);
        };
        let finite = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        let numbers: Option<Vec<_>> = pair.value.split_whitespace().map(finite).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.map(Some).ok_or_else(|| {
            let wanted = if COUNT == 1 {
                "a finite number"
            } else {
                "three finite numbers"
            };
            draft.error(Some(pair.offset), format!("`{key}` must be {wanted}"))
        })
    }
}
