//! Dashing.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{control, ground, stance, surf, wall_run};
use crate::maths::{along_plane, count_down, flat};
use crate::{Abilities, Buttons, Event, Flight, Mode, Step, Tuning};

/// How much of the wall's normal is added to the facing in a dash from a wall-run.
const OFF_WALL: f32 = 0.3;

/// A dash that ends within this height of a floor ends standing on it; in metres.
const SETTLE: f32 = 0.05;

/// Dashing along the input, or with none, along the facing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Dash {
    /// What a dash does.
    pub kind: DashKind,
    /// What limits dashes.
    pub budget: DashBudget,
}

impl Default for Dash {
    fn default() -> Self {
        Self {
            kind: DashKind::Impulse(ImpulseDash::default()),
            budget: DashBudget::Charges(Charges::default()),
        }
    }
}

/// What a dash does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DashKind {
    /// Adds speed, with a weightless moment.
    Impulse(ImpulseDash),
    /// Goes at a fixed, level velocity for a time.
    Timed(TimedDash),
}

/// A dash that adds speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ImpulseDash {
    /// The speed added on the ground.
    #[schemars(range(min = 0.0, max = 500.0), extend("unit" = "m/s"))]
    pub ground: f32,
    /// The speed added in the air.
    #[schemars(range(min = 0.0, max = 500.0), extend("unit" = "m/s"))]
    pub air: f32,
    /// For how long gravity is off.
    #[schemars(range(min = 0.0, max = 5.0), extend("unit" = "s"))]
    pub weightless: f32,
}

impl Default for ImpulseDash {
    fn default() -> Self {
        Self {
            ground: 10.0,
            air: 7.0,
            weightless: 0.15,
        }
    }
}

/// A dash of a fixed distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TimedDash {
    /// Its speed.
    #[schemars(range(min = 0.0, max = 500.0), extend("unit" = "m/s"))]
    pub speed: f32,
    /// How long it lasts.
    #[schemars(range(min = 0.01, max = 5.0), extend("unit" = "s"))]
    pub duration: f32,
}

impl Default for TimedDash {
    fn default() -> Self {
        Self {
            speed: 30.0,
            duration: 0.15,
        }
    }
}

/// What limits dashes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DashBudget {
    /// Each dash spends a charge, and they come back one at a time.
    Charges(Charges),
    /// A wait between dashes, and so many between landings.
    Cooldown(Cooldown),
}

/// Charges that come back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Charges {
    /// How many there are.
    #[schemars(range(min = 1, max = 100))]
    pub count: u32,
    /// How long each takes to come back.
    #[schemars(range(min = 0.0, max = 600.0), extend("unit" = "s"))]
    pub recharge: f32,
}

impl Default for Charges {
    fn default() -> Self {
        Self {
            count: 1,
            recharge: 1.5,
        }
    }
}

/// A wait and an allowance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Cooldown {
    /// The wait from the start of one dash to the next.
    #[schemars(range(min = 0.0, max = 600.0), extend("unit" = "s"))]
    pub time: f32,
    /// How many dashes there are between landings.
    #[schemars(range(min = 0, max = 100))]
    pub air_uses: u32,
}

impl Default for Cooldown {
    fn default() -> Self {
        Self {
            time: 0.75,
            air_uses: 1,
        }
    }
}

/// A dash in progress.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dashing {
    /// The level unit direction.
    pub direction: Vec3,
    /// In seconds.
    pub time_left: f32,
    /// Whether it began on the ground, so that a jump out of it is from the ground too.
    pub from_ground: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DashesUsed {
    /// Charges spent. A cooldown is one charge.
    spent: u32,
    /// Seconds until the next comes back.
    wait: f32,
    pub in_air: u32,
}

impl DashBudget {
    /// The charges, the time for each to come back, and the uses between landings.
    fn limits(self) -> (u32, f32, u32) {
        match self {
            Self::Charges(charges) => (charges.count, charges.recharge, u32::MAX),
            Self::Cooldown(cooldown) => (1, cooldown.time, cooldown.air_uses),
        }
    }
}

impl DashesUsed {
    pub fn elapse(&mut self, tuning: &Tuning, dt: f32) {
        if self.spent > 0 {
            let surplus = (dt - self.wait).max(0.0);
            count_down(&mut self.wait, dt);
            if self.wait == 0.0 {
                self.spent -= 1;
                self.wait = tuning.dash.map_or(0.0, |dash| dash.budget.limits().1) - surplus;
            }
        }
    }

    fn spend(&mut self, budget: DashBudget, on_ground: bool) -> bool {
        let (charges, recharge, air_uses) = budget.limits();
        if self.spent >= charges || !on_ground && self.in_air >= air_uses {
            return false;
        }
        if self.spent == 0 {
            self.wait = recharge;
        }
        self.spent += 1;
        self.in_air += u32::from(!on_ground);
        true
    }
}

/// Only an impulse can be jumped out of: a timed dash always covers its distance.
pub(crate) fn is_impulse(step: &Step) -> bool {
    matches!(
        step.tuning.dash.map(|dash| dash.kind),
        Some(DashKind::Impulse(_))
    )
}

pub(crate) fn begin(step: &mut Step) {
    let (mode, floor, up) = (step.character.mode, step.character.ground, step.motor.up);
    let dashing = matches!(mode, Mode::Dashing(_));
    let Some(dash) = step.ability(&step.tuning.dash, Abilities::DASH) else {
        if dashing {
            end(step);
        }
        return;
    };
    let asked = step.pressed.contains(Buttons::DASH) && (mode.is_free() || dashing);
    if !asked || !step.character.dashes.spend(dash.budget, floor.is_some()) {
        return;
    }
    let mut direction = step.wish.normalize_or(step.facing);
    if let Some(normal) = step.character.wall() {
        step.character.velocity = flat(step.character.velocity, normal);
        direction = flat(step.facing + normal * OFF_WALL, up).normalize();
        wall_run::let_go(step);
    }
    let time_left = match dash.kind {
        DashKind::Impulse(impulse) => {
            if let Some(floor) = floor {
                step.character
                    .push(along_plane(direction, floor.normal, up).normalize() * impulse.ground);
            } else {
                step.set_velocity(step.level_velocity(), step.rising().max(0.0));
                step.character.push(direction * impulse.air);
            }
            impulse.weightless
        }
        DashKind::Timed(timed) => timed.duration,
    };
    step.emit(Event::Dashed);
    step.enter(Mode::Dashing(Dashing {
        direction,
        time_left,
        from_ground: floor.is_some(),
    }));
}

pub(crate) fn run(step: &mut Step, mut state: Dashing) {
    let Some(dash) = &step.tuning.dash else {
        return;
    };
    let time = state.time_left.min(step.dt);
    count_down(&mut state.time_left, step.dt);
    let skimming = Flight {
        lands: false,
        ..surf::flight(step)
    };
    match dash.kind {
        DashKind::Impulse(_) => {
            let level = control::in_air(step, stance::upright_pace(step).0);
            step.set_velocity(level, step.rising());
            step.fly(step.character.velocity * step.dt, skimming);
        }
        DashKind::Timed(timed) => {
            step.character.pushed = Vec3::ZERO;
            step.character.velocity = state.direction * timed.speed;
            if step.character.ground.is_some() {
                step.walk(time);
            } else {
                step.fly(step.character.velocity * time, skimming);
            }
        }
    }
    step.enter(Mode::Dashing(state));
    if state.time_left == 0.0 {
        end(step);
    }
}

fn end(step: &mut Step) {
    if !is_impulse(step) {
        let pace = stance::upright_pace(step).0;
        step.character.velocity = step.level_velocity().clamp_length_max(pace);
    }
    if step.character.ground.is_none() {
        step.motor.settle(step.character, SETTLE);
    }
    ground::stand_or_fall(step);
}
