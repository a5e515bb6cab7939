//! The keys of a TOML level, with their units and limits.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::level::COORDINATE_LIMIT_METRES as FAR;

/// The newest version of the format.
pub const FORMAT: u32 = 1;

/// The thinnest block.
const THIN_METRES: f64 = 0.001;

/// The most copies in one repeat, and the most steps in one flight.
const COUNT_LIMIT: usize = 100_000;

/// A level made of blocks, or a part of one that is placed as a whole.
#[derive(Deserialize, JsonSchema)]
pub struct Group {
    /// The version of the format that the file is written in.
    #[serde(rename = "format")]
    #[schemars(range(min = 1, max = FORMAT))]
    _format: Option<u32>,
    /// The level's title, or a note of what the group is.
    pub name: Option<String>,
    /// Where its origin goes, in metres.
    #[serde(default)]
    #[schemars(inner(range(min = -FAR, max = FAR)))]
    pub at: [f64; 3],
    /// Turns all of it to the left.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360), extend("unit" = "°"))]
    pub yaw: f64,
    /// Where the player begins; left out, a safe floor is found.
    #[schemars(with = "Option<StartEntry>")]
    pub start: Option<Spanned<StartEntry>>,
    /// Text that stands in the level.
    #[serde(default)]
    pub label: Vec<LabelEntry>,
}

#[derive(Deserialize, JsonSchema)]
pub struct StartEntry {
    /// The player's feet, in metres.
    #[schemars(inner(range(min = -FAR, max = FAR)))]
    pub at: [f64; 3],
    /// The way that the player faces: 0 is −Z and positive turns left.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360), extend("unit" = "°"))]
    pub yaw: f64,
}

#[derive(Deserialize, JsonSchema)]
pub struct LabelEntry {
    /// What it says.
    pub text: String,
    /// Its centre, in metres.
    #[schemars(inner(range(min = -FAR, max = FAR)))]
    pub at: [f64; 3],
}

#[derive(Deserialize, JsonSchema)]
pub struct Placement {
    /// The middle of its base, in metres. It turns about this point.
    #[serde(default)]
    #[schemars(inner(range(min = -FAR, max = FAR)))]
    pub at: [f64; 3],
    /// Turns it to the left.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360), extend("unit" = "°"))]
    pub yaw: f64,
    /// Raises its far end.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360), extend("unit" = "°"))]
    pub pitch: f64,
    /// Raises its right side.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360), extend("unit" = "°"))]
    pub roll: f64,
    /// Copies of it. Each entry repeats all that came before, so two make a grid.
    #[serde(default)]
    #[schemars(length(max = 8))]
    pub repeat: Vec<Repeat>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Block {
    /// Its width, height and length, in metres.
    #[schemars(inner(range(min = THIN_METRES, max = 2.0 * FAR)))]
    pub size: Option<[f64; 3]>,
    /// How many steps a flight of stairs has; left out, each rises about 0.2 m.
    #[schemars(range(min = 1, max = COUNT_LIMIT))]
    pub steps: Option<usize>,
    /// A palette name or `#rrggbb`.
    #[schemars(with = "Option<String>")]
    pub colour: Option<Spanned<String>>,
    /// Scales ground friction: 1 is normal and ice is near 0.
    #[serde(default = "normal_friction")]
    #[schemars(range(min = 0, max = 100))]
    pub friction: f32,
    /// Whether its walls can be run along.
    #[serde(default = "yes")]
    pub wall_run: bool,
    /// Whether it is drawn.
    pub visible: Option<bool>,
    /// Whether it is only drawn, and does nothing to a character.
    #[serde(default)]
    pub decor: bool,
}

#[derive(Deserialize, JsonSchema)]
pub struct Repeat {
    /// How many there are, counting the first.
    #[schemars(range(min = 1, max = COUNT_LIMIT))]
    pub count: usize,
    /// From each to the next, in metres along the axes of the level or group.
    #[serde(default)]
    #[schemars(inner(range(min = -FAR, max = FAR)))]
    pub step: [f64; 3],
    /// How far each copy, and the step after it, turns to the left.
    #[serde(default)]
    #[schemars(range(min = -360, max = 360), extend("unit" = "°"))]
    pub turn: f64,
}

fn normal_friction() -> f32 {
    1.0
}

fn yes() -> bool {
    true
}
