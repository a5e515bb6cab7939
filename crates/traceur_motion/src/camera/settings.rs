//! The `[camera]` table of a tuning file. Angles are degrees here, as in files.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the camera follows a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(rename = "Camera")]
pub struct Settings {
    /// Where the camera sits.
    pub view: View,
    /// How devices turn the view.
    pub look: LookSettings,
    /// The height of the eye, and how it eases.
    pub eye: EyeSettings,
    /// The first-person spring, which gives jumps and landings their weight.
    pub spring: SpringSettings,
    /// The first-person tilt from acceleration and walls.
    pub lean: LeanSettings,
    /// The lens, which widens with speed.
    pub field_of_view: FieldOfViewSettings,
    /// The third-person camera.
    pub orbit: OrbitSettings,
}

/// Where the camera sits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// At the character's eye.
    #[default]
    FirstPerson,
    /// Behind the character, whose body is drawn.
    Orbit,
}

/// How devices turn the view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LookSettings {
    /// The turn for one count of mouse movement.
    #[schemars(range(min = 0.0, max = 2.0), extend("unit" = "°/count"))]
    pub mouse: f32,
    /// The rate of turn with a stick at full tilt.
    #[schemars(range(min = 0.0, max = 1440.0), extend("unit" = "°/s"))]
    pub stick: f32,
    /// Whether pushing forward looks down.
    pub invert: bool,
}

impl Default for LookSettings {
    fn default() -> Self {
        Self {
            mouse: 0.1,
            stick: 200.0,
            invert: false,
        }
    }
}

/// The height of the eye, and how it eases.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct EyeSettings {
    /// The eye's height as a share of the capsule's.
    #[schemars(range(min = 0.1, max = 1.0), extend("unit" = "×"))]
    pub height: f32,
    /// The time to go halfway on crouching or standing. Zero snaps.
    #[schemars(range(min = 0.0, max = 1.0), extend("unit" = "s"))]
    pub crouch_half_life: f32,
    /// The time to catch up half of a stair. Zero jolts; too long leaves the eye low on stairs.
    #[schemars(range(min = 0.0, max = 1.0), extend("unit" = "s"))]
    pub stair_half_life: f32,
    /// The time to roll halfway to a new up direction. Zero snaps.
    #[schemars(range(min = 0.0, max = 2.0), extend("unit" = "s"))]
    pub up_half_life: f32,
}

impl Default for EyeSettings {
    fn default() -> Self {
        Self {
            height: 0.9,
            crouch_half_life: 0.05,
            stair_half_life: 0.05,
            up_half_life: 0.1,
        }
    }
}

/// A damped spring that trails the eye. Its lag shifts and pitches the view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SpringSettings {
    /// The time for a bounce to die down by half. Longer wobbles more.
    #[schemars(range(min = 0.005, max = 2.0), extend("unit" = "s"))]
    pub half_life: f32,
    /// How fast it bounces. Lower trails further behind.
    #[schemars(range(min = 1.0, max = 100.0), extend("unit" = "rad/s"))]
    pub frequency: f32,
    /// The share of the lag that shifts the eye. Zero turns the shift off.
    #[schemars(range(min = 0.0, max = 1.0), extend("unit" = "×"))]
    pub offset: f32,
    /// The nod for each metre of vertical lag. Zero turns the nod off.
    #[schemars(range(min = 0.0, max = 20.0), extend("unit" = "°/m"))]
    pub pitch: f32,
}

impl Default for SpringSettings {
    fn default() -> Self {
        Self {
            half_life: 0.075,
            frequency: 18.0,
            offset: 0.05,
            pitch: 2.0,
        }
    }
}

/// The view's tilt back from acceleration, and away from a wall being run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct LeanSettings {
    /// The smoothing time while acceleration grows. Shorter is twitchier.
    #[schemars(range(min = 0.0, max = 5.0), extend("unit" = "s"))]
    pub attack: f32,
    /// The smoothing time while acceleration fades.
    #[schemars(range(min = 0.0, max = 5.0), extend("unit" = "s"))]
    pub decay: f32,
    /// The tilt for each m/s² when not sliding. Zero turns it off.
    #[schemars(range(min = 0.0, max = 2.0), extend("unit" = "°/(m/s²)"))]
    pub walking: f32,
    /// The tilt for each m/s² in a slide. Zero turns it off.
    #[schemars(range(min = 0.0, max = 2.0), extend("unit" = "°/(m/s²)"))]
    pub sliding: f32,
    /// How fast one of those strengths blends into the other.
    #[schemars(range(min = 0.1, max = 100.0), extend("unit" = "1/s"))]
    pub response: f32,
    /// The most that acceleration tilts the view. Too high, and a dash throws the aim.
    #[schemars(range(min = 0.0, max = 45.0), extend("unit" = "°"))]
    pub limit: f32,
    /// The roll away from a wall being run. Zero turns it off.
    #[schemars(range(min = 0.0, max = 45.0), extend("unit" = "°"))]
    pub wall_roll: f32,
    /// The time to roll halfway there, and halfway back.
    #[schemars(range(min = 0.0, max = 1.0), extend("unit" = "s"))]
    pub wall_half_life: f32,
}

impl Default for LeanSettings {
    fn default() -> Self {
        Self {
            attack: 0.5,
            decay: 0.3,
            walking: 0.075,
            sliding: 0.2,
            response: 5.0,
            limit: 5.0,
            wall_roll: 10.0,
            wall_half_life: 0.08,
        }
    }
}

/// The lens, which widens with speed and kicks on dashes, slides and wall-runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FieldOfViewSettings {
    /// The angle from the bottom of the picture to the top, at rest.
    #[schemars(range(min = 20.0, max = 110.0), extend("unit" = "°"))]
    pub vertical: f32,
    /// The most that speed adds. Zero turns it off.
    #[schemars(range(min = 0.0, max = 30.0), extend("unit" = "°"))]
    pub widen: f32,
    /// The speed at which widening starts.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub widen_from: f32,
    /// The further speed over which it reaches its most.
    #[schemars(range(min = 0.1, max = 100.0), extend("unit" = "m/s"))]
    pub widen_over: f32,
    /// What a dash, slide or wall-run adds for a moment. Zero turns it off.
    #[schemars(range(min = 0.0, max = 30.0), extend("unit" = "°"))]
    pub kick: f32,
    /// The time for a kick to fade by half.
    #[schemars(range(min = 0.01, max = 2.0), extend("unit" = "s"))]
    pub kick_half_life: f32,
    /// The time for the lens to follow halfway. Zero snaps.
    #[schemars(range(min = 0.0, max = 1.0), extend("unit" = "s"))]
    pub half_life: f32,
}

impl Default for FieldOfViewSettings {
    fn default() -> Self {
        Self {
            vertical: 70.0,
            widen: 12.0,
            widen_from: 7.0,
            widen_over: 15.0,
            kick: 8.0,
            kick_half_life: 0.2,
            half_life: 0.06,
        }
    }
}

/// The third-person camera, and the body that it shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OrbitSettings {
    /// How far behind the eye the camera sits when nothing is in the way.
    #[schemars(range(min = 0.0, max = 50.0), extend("unit" = "m"))]
    pub distance: f32,
    /// How far right of the eye it sits. Negative is over the left shoulder.
    #[schemars(range(min = -5.0, max = 5.0), extend("unit" = "m"))]
    pub shoulder: f32,
    /// How far above the eye it aims, which puts the body lower in the picture.
    #[schemars(range(min = -5.0, max = 5.0), extend("unit" = "m"))]
    pub framing: f32,
    /// The time to catch up halfway with the body. Zero is rigid; too long loses a fast body.
    #[schemars(range(min = 0.0, max = 1.0), extend("unit" = "s"))]
    pub follow_half_life: f32,
    /// The time to back halfway out once a wall has passed. Pulling in is always instant.
    #[schemars(range(min = 0.0, max = 2.0), extend("unit" = "s"))]
    pub recover_half_life: f32,
    /// The time for the body to turn halfway to its travel.
    #[schemars(range(min = 0.0, max = 1.0), extend("unit" = "s"))]
    pub turn_half_life: f32,
}

impl Default for OrbitSettings {
    fn default() -> Self {
        Self {
            distance: 4.0,
            shoulder: 0.5,
            framing: 0.3,
            follow_half_life: 0.04,
            recover_half_life: 0.15,
            turn_half_life: 0.05,
        }
    }
}
