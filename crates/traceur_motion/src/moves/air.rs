//! Falling and air-strafing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::control::{self, AirAcceleration, AirStyle};
use super::surf::{self, Ramp};
use super::{glide, ground, mantle, stance};
use crate::maths::count_down;
use crate::{Buttons, Event, Mode, Step};

/// Moving in the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Air {
    /// How input changes the velocity.
    pub style: AirStyle,
    /// Under the approach and instant styles, how long a wall jump or other push takes to fade by
    /// half.
    #[schemars(range(min = 0.01, max = 10.0), extend("unit" = "s"))]
    pub push_half_life: f32,
}

impl Default for Air {
    fn default() -> Self {
        Self {
            style: AirStyle::Accelerate(AirAcceleration::default()),
            push_half_life: 0.25,
        }
    }
}

/// Gravity, chosen by the sign of the vertical speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Gravity {
    /// While rising with jump released.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s²"))]
    pub rising: f32,
    /// While rising with jump held. Less than `rising` makes the height of a jump depend on the
    /// hold.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s²"))]
    pub held: Option<f32>,
    /// While falling. More than `rising` makes jumps feel snappy.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s²"))]
    pub falling: f32,
    /// Gravity makes no fall faster than this.
    #[schemars(range(min = 0.1, max = 1000.0), extend("unit" = "m/s"))]
    pub terminal_speed: f32,
}

impl Default for Gravity {
    fn default() -> Self {
        Self {
            rising: 22.0,
            held: None,
            falling: 22.0,
            terminal_speed: 120.0,
        }
    }
}

/// The timers of a character in the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Airborne {
    /// For how many more seconds a jump counts as from the ground.
    pub coyote: f32,
    /// Whether it is gliding.
    pub gliding: bool,
    /// How far it rose in the last tick, if jump was held.
    pub(crate) held_rise: f32,
    pub(crate) ramp: Option<Ramp>,
}

impl Airborne {
    pub(crate) const FALLING: Self = Self {
        coyote: 0.0,
        gliding: false,
        held_rise: 0.0,
        ramp: None,
    };
}

impl Gravity {
    /// The gravity while rising with jump held.
    pub fn while_held(&self) -> f32 {
        self.held.unwrap_or(self.rising)
    }

    /// The height gained over `dt` seconds and the vertical speed after it.
    ///
    /// The tick is split at the apex and at `fastest_fall`, so arcs are exact at any tick rate.
    pub fn arc(&self, rising: f32, held: bool, fastest_fall: f32, dt: f32) -> (f32, f32) {
        let (mut height, mut speed, mut time_left) = (0.0, rising, dt);
        let upward = if held { self.while_held() } else { self.rising };
        for (gravity, until) in [(upward, 0.0), (self.falling, -fastest_fall)] {
            if speed > until && time_left > 0.0 {
                let time = time_left.min((speed - until) / gravity);
                let after = if time < time_left {
                    until
                } else {
                    speed - gravity * time
                };
                height += (speed + after) / 2.0 * time;
                (speed, time_left) = (after, time_left - time);
            }
        }
        (height + speed * time_left, speed)
    }
}

pub(crate) fn run(step: &mut Step, mut state: Airborne) {
    let (gravity, held) = (&step.tuning.gravity, step.holds(Buttons::JUMP));
    let mut rising = step.rising();
    if !held && rising > 0.0 && state.held_rise > 0.0 {
        // Jump was let go during the last tick. Taking back what holding gained in it makes a tap
        // the same height at any tick rate.
        rising = (rising * rising
            - 2.0 * (gravity.rising - gravity.while_held()) * state.held_rise)
            .max(0.0)
            .sqrt();
    }
    let glide = glide::fall_speed(step);
    let fastest_fall = glide.unwrap_or(gravity.terminal_speed);
    let (height, rising) = gravity.arc(
        glide.map_or(rising, |limit| rising.max(-limit)),
        held,
        fastest_fall,
        step.dt,
    );

    let was_gliding = std::mem::replace(&mut state.gliding, glide.is_some() && rising < 0.0);
    if state.gliding && !was_gliding {
        step.emit(Event::Glided);
    }
    state.held_rise = if held { height } else { 0.0 };
    count_down(&mut state.coyote, step.dt);

    let mut level = control::in_air(step, stance::upright_pace(step).0);
    if let Some(ramp) = state.ramp {
        level = ramp.limit(step, level, height / step.dt);
    }
    step.set_velocity(level, rising);
    let report = step.fly(level * step.dt + step.motor.up * height, surf::flight(step));
    state.ramp = Ramp::after(step, &report, state.ramp);
    step.enter(Mode::Airborne(state));
    if !ground::land(step, &report) {
        mantle::begin(step, &report, level);
    }
}
