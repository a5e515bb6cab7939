//! Sprinting and crouching.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur_collide::Capsule;

use crate::{Abilities, Buttons, Event, Mode, SKIN, Step};

/// Running faster.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sprint {
    /// Sprinting speed.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// Under the approach style, the response while sprinting, if it differs.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "1/s"))]
    pub response: Option<f32>,
    /// Whether a press switches sprinting on and off. Otherwise it is held.
    pub toggle: bool,
}

impl Default for Sprint {
    fn default() -> Self {
        Self {
            speed: 10.0,
            response: None,
            toggle: false,
        }
    }
}

/// Getting low.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Crouch {
    /// The capsule's whole height when crouched.
    #[schemars(range(min = 0.1, max = 40.0), extend("unit" = "m"))]
    pub height: f32,
    /// Speed while crouched.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// Under the approach style, the response while crouched, if it differs.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "1/s"))]
    pub response: Option<f32>,
    /// Whether a press switches crouching on and off. Otherwise it is held.
    pub toggle: bool,
}

impl Default for Crouch {
    fn default() -> Self {
        Self {
            height: 1.0,
            speed: 3.0,
            response: None,
            toggle: false,
        }
    }
}

/// How tall a character is standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Posture {
    /// At full height.
    Standing,
    /// At the crouching height, with the feet where they were.
    Crouched,
}

/// How fast a character means to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// At the ordinary speed.
    Walk,
    /// At the sprinting speed, when standing.
    Sprint,
}

pub(crate) fn update(step: &mut Step) {
    let wanted = |button, toggle, now| {
        if toggle {
            now != step.pressed.contains(button)
        } else {
            step.holds(button)
        }
    };
    let sprint = step.ability(&step.tuning.sprint, Abilities::SPRINT);
    let sprints = sprint.is_some_and(|sprint| {
        wanted(
            Buttons::SPRINT,
            sprint.toggle,
            step.character.gait == Gait::Sprint,
        )
    });
    let mode = step.character.mode;
    let crouch = step.ability(&step.tuning.crouch, Abilities::CROUCH);
    let crouches = crouch.is_some_and(|crouch| {
        // In water the button dives, so it is always held.
        let toggle = crouch.toggle && mode != Mode::Swimming;
        wanted(Buttons::CROUCH, toggle, step.character.wants_crouch)
    });
    // A mantle found room for the body as it was.
    let stands = !crouches && !matches!(mode, Mode::Mantling(_));
    step.character.gait = if sprints { Gait::Sprint } else { Gait::Walk };
    step.character.wants_crouch = crouches;

    let (posture, event) = match step.character.posture {
        Posture::Standing if crouches => (Posture::Crouched, Event::Crouched),
        Posture::Crouched if stands && has_headroom(step) => (Posture::Standing, Event::Stood),
        _ => return,
    };
    step.character.posture = posture;
    step.motor.body.height = step.character.height(step.tuning);
    step.emit(event);
}

/// The speed asked for on the ground, and the response if it is not the style's own.
pub(crate) fn pace(step: &Step) -> (f32, Option<f32>) {
    match (step.character.posture, step.tuning.crouch) {
        (Posture::Crouched, Some(crouch)) => (crouch.speed, crouch.response),
        _ => upright_pace(step),
    }
}

/// The same whatever the posture, since tucking the legs up does not weaken control in the air.
pub(crate) fn upright_pace(step: &Step) -> (f32, Option<f32>) {
    match (step.character.gait, step.tuning.sprint) {
        (Gait::Sprint, Some(sprint)) => (sprint.speed, sprint.response),
        _ => (step.tuning.ground.speed, None),
    }
}

fn has_headroom(step: &Step) -> bool {
    let crouched = step.motor.capsule(step.character.position);
    // A slimmer head is not held down by a wall that the body is touching.
    let head = Capsule::sphere(crouched.b, crouched.radius - SKIN / 4.0);
    let growth = step.tuning.body.height - step.motor.body.height;
    step.motor
        .query
        .sweep(head, step.motor.up * growth)
        .is_none()
}
