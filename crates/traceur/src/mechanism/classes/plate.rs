//! Pressure plates.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::Aabb;

use super::Whom;
use super::switch::flip;
use crate::level::Colour;
use crate::mechanism::{Body, Cause, Mechanism, Sensor, Turn};

/// How far above a plate or a lift its load is noticed, in metres.
pub const LOAD_HEIGHT: f32 = 0.15;

/// A pressure plate, which holds its signals while a character or a prop is on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Plate {
    /// Whom it notices.
    pub by: Whom,
}

impl Mechanism for Plate {
    const CLASS: &str = "plate";
    const BODY: Body = Body::solid([1.6, 0.08, 1.6], Colour::YELLOW);
    type State = ();

    fn react(&self, _: &mut (), cause: Cause, turn: &mut Turn) {
        if let Cause::Entered(_) | Cause::Left(_) = cause {
            flip(self.by.occupy(turn), turn);
        }
    }

    fn sensor(&self, bounds: Aabb) -> Sensor {
        above(bounds, LOAD_HEIGHT)
    }
}

/// A sensor for whatever rests on a solid, which leaves out a rim of up to this width.
pub(super) fn above(bounds: Aabb, rim: f32) -> Sensor {
    let rim = (bounds.size() * 0.45).min(Vec3::splat(rim));
    Sensor::Carried(Aabb {
        min: (bounds.min + rim).with_y(bounds.max.y - LOAD_HEIGHT),
        max: (bounds.max - rim).with_y(bounds.max.y + LOAD_HEIGHT),
    })
}
