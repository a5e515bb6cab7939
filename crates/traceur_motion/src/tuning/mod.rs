//! Every setting of a character, grouped by ability.

mod contradictions;
mod load;
mod merge;
#[cfg(test)]
mod reference;
mod save;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::contradictions::Contradiction;
pub use crate::motor::Body;
pub use crate::moves::air::{Air, Gravity};
pub use crate::moves::climb::Climb;
pub use crate::moves::control::{
    AirAcceleration, AirStyle, Approach, GroundAcceleration, GroundStyle, Steer,
};
pub use crate::moves::dash::{
    Charges, Cooldown, Dash, DashBudget, DashKind, ImpulseDash, TimedDash,
};
pub use crate::moves::glide::Glide;
pub use crate::moves::ground::Walk;
pub use crate::moves::jump::{Jump, JumpStrength};
pub use crate::moves::mantle::Mantle;
pub use crate::moves::slide::Slide;
pub use crate::moves::stance::{Crouch, Sprint};
pub use crate::moves::surf::Surf;
pub use crate::moves::swim::Swim;
pub use crate::moves::wall_jump::WallJump;
pub use crate::moves::wall_run::{BuildSpeed, DecaySpeed, Ease, WallRun, WallSpeed, WallVertical};

/// The built-in tunings: each one's name and its file.
pub const PRESETS: [(&str, &str); 7] = [
    ("momentum", include_str!("../../presets/momentum.toml")),
    ("blade", include_str!("../../presets/blade.toml")),
    ("platformer", include_str!("../../presets/platformer.toml")),
    ("puzzle", include_str!("../../presets/puzzle.toml")),
    ("quake", include_str!("../../presets/quake.toml")),
    ("quake3", include_str!("../../presets/quake3.toml")),
    ("source", include_str!("../../presets/source.toml")),
];

/// How a character moves. The default only walks and falls; the presets add abilities.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// The capsule, and what it can walk on.
    pub body: Body,
    /// Moving on the ground.
    pub ground: Walk,
    /// Moving in the air.
    pub air: Air,
    /// Gravity.
    pub gravity: Gravity,
    /// Jumping.
    pub jump: Option<Jump>,
    /// Sprinting.
    pub sprint: Option<Sprint>,
    /// Crouching.
    pub crouch: Option<Crouch>,
    /// Sliding, by crouching at speed.
    pub slide: Option<Slide>,
    /// Running along walls.
    pub wall_run: Option<WallRun>,
    /// Jumping off walls.
    pub wall_jump: Option<WallJump>,
    /// Climbing onto ledges.
    pub mantle: Option<Mantle>,
    /// Dashing.
    pub dash: Option<Dash>,
    /// Gliding.
    pub glide: Option<Glide>,
    /// Swimming.
    pub swim: Option<Swim>,
    /// Climbing ladders.
    pub climb: Option<Climb>,
    /// Riding steep ramps.
    pub surf: Option<Surf>,
    /// The camera.
    pub camera: crate::camera::Settings,
    /// The settings of a game's own moves, by name.
    pub custom: BTreeMap<String, serde_json::Value>,
    /// A game's own moves, as given by [`Registry::equip`](crate::Registry::equip).
    #[serde(skip)]
    pub moves: crate::Moves,
}
