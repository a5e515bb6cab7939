//! Jumping, from the ground and in the air.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::air::Gravity;
use super::{dash, wall_jump, wall_run};
use crate::maths::count_down;
use crate::{Abilities, Buttons, Event, Mode, Step};

/// Jumping.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Jump {
    /// How hard it jumps.
    pub strength: JumpStrength,
    /// How many more jumps there are before landing.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub air_jumps: u32,
    /// For how long after running off an edge a jump still counts as from the ground.
    #[schemars(range(min = 0.0, max = 2.0), extend("unit" = "s"))]
    pub coyote_time: f32,
    /// For how long a press that came too early is remembered.
    #[schemars(range(min = 0.0, max = 2.0), extend("unit" = "s"))]
    pub buffer_time: f32,
    /// Whether holding jump jumps again on each landing.
    pub auto_hop: bool,
    /// Whether the rise of a ramp that is being run up adds to the jump.
    pub adds_ramp_speed: bool,
}

impl Default for Jump {
    fn default() -> Self {
        Self {
            strength: JumpStrength::Height(1.5),
            air_jumps: 0,
            coyote_time: 0.12,
            buffer_time: 0.12,
            auto_hop: false,
            adds_ramp_speed: false,
        }
    }
}

/// The strength of a jump, in whichever terms suit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum JumpStrength {
    /// The height of a jump with the button held.
    Height(#[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m"))] f32),
    /// The speed of take-off.
    Speed(#[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s"))] f32),
}

impl Jump {
    /// The speed of take-off, in m/s.
    pub fn speed(&self, gravity: &Gravity) -> f32 {
        match self.strength {
            JumpStrength::Height(height) => (2.0 * gravity.while_held() * height).sqrt(),
            JumpStrength::Speed(speed) => speed,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct JumpMemory {
    /// For how many more seconds the last press is remembered.
    buffer: f32,
    /// Air jumps made since the last landing.
    pub air_jumps: u32,
}

/// Remembers a press until a jump spends it or it is too old. One made in a dash waits for its end.
pub(crate) fn listen(step: &mut Step) {
    if step.pressed.contains(Buttons::JUMP) {
        let time = step.tuning.jump.map_or(0.0, |jump| jump.buffer_time);
        step.character.jump.buffer = time.max(step.dt);
    } else if !matches!(step.character.mode, Mode::Dashing(_)) {
        count_down(&mut step.character.jump.buffer, step.dt);
    }
}

/// Whether a press is waiting to be spent.
pub(crate) fn is_asked(step: &Step) -> bool {
    step.character.jump.buffer > 0.0
}

pub(crate) fn begin(step: &mut Step) {
    let (mode, asked) = (step.character.mode, is_asked(step));
    let has_footing = match mode {
        Mode::Grounded | Mode::Sliding => true,
        Mode::Airborne(air) => air.coyote > 0.0,
        Mode::WallRunning(_) => false,
        Mode::Dashing(state) if dash::is_impulse(step) => state.from_ground,
        _ => return,
    };

    if has_footing
        && let Some(jump) = step.ability(&step.tuning.jump, Abilities::JUMP)
        && (asked || jump.auto_hop && step.holds(Buttons::JUMP))
    {
        let keeps_rise = jump.adds_ramp_speed || mode == Mode::Sliding;
        let ramp = if keeps_rise {
            step.rising().max(0.0)
        } else {
            0.0
        };
        take_off(step, jump.speed(&step.tuning.gravity) + ramp, Event::Jumped);
    } else if asked
        && !mode.is_on_ground()
        && !wall_jump::begin(step)
        && let Some(jump) = step.ability(&step.tuning.jump, Abilities::AIR_JUMP)
        && step.character.jump.air_jumps < jump.air_jumps
    {
        step.character.jump.air_jumps += 1;
        wall_run::let_go(step);
        take_off(
            step,
            jump.speed(&step.tuning.gravity).max(step.rising()),
            Event::AirJumped,
        );
    }
}

/// Leaves whatever held the character at `speed` upward, spending the press and any coyote time.
pub(crate) fn take_off(step: &mut Step, speed: f32, event: Event) {
    step.set_velocity(step.level_velocity(), speed);
    step.character.ground = None;
    step.character.jump.buffer = 0.0;
    step.emit(event);
    step.enter(Mode::FALLING);
}
