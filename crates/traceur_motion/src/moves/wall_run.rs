//! Running along walls.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wall::{self, Wall};
use super::{control, ground};
use crate::maths::{closing, cosine, flat};
use crate::{Abilities, Flight, Gait, Mode, Posture, Step};

/// How fast the character is drawn to the wall, in m/s.
const PULL: f32 = 6.0;

/// A wall that turns by more than this cosine (35°) at once has ended.
const GENTLE_TURN: f32 = 0.82;

/// Input that points out from the wall by more than this sine (53°) lets go of it.
const LEAVING: f32 = 0.8;

/// Input must point out by less than this sine (25°) to take hold.
const JOINING: f32 = 0.42;

/// A character flying away from a wall faster than this, in m/s, does not take hold.
const MOST_DRIFT: f32 = 2.0;

/// Running along a wall while airborne with move input.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WallRun {
    /// The speed along the wall that starts a run. Without it, only sprinting does.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub entry_speed: Option<f32>,
    /// Whether sprinting starts a run at any speed.
    pub on_sprint: bool,
    /// The least steep wall. Too low and surf ramps are run along.
    #[schemars(range(min = 30.0, max = 89.0), extend("unit" = "°"))]
    pub least_angle: f32,
    /// How far above the floor a run can start. Too low and it swallows jumps made beside a wall.
    #[schemars(range(min = 0.0, max = 10.0), extend("unit" = "m"))]
    pub clearance: f32,
    /// How the speed along the wall changes.
    pub speed: WallSpeed,
    /// How the vertical speed changes.
    pub vertical: WallVertical,
    /// Below this speed the run ends.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub end_speed: f32,
    /// The longest run.
    #[schemars(range(min = 0.0, max = 600.0), extend("unit" = "s"))]
    pub duration: Option<f32>,
    /// Looking out from the wall by more than this ends the run.
    #[schemars(range(min = 10.0, max = 89.0), extend("unit" = "°"))]
    pub look_away: f32,
    /// The wait before the same wall can be run again. Too short and one wall can be climbed for
    /// ever.
    #[schemars(range(min = 0.0, max = 60.0), extend("unit" = "s"))]
    pub cooldown: f32,
}

impl Default for WallRun {
    fn default() -> Self {
        Self {
            entry_speed: Some(6.0),
            on_sprint: false,
            least_angle: 75.0,
            clearance: 0.4,
            speed: WallSpeed::Build(BuildSpeed::default()),
            vertical: WallVertical::Ease(Ease::default()),
            end_speed: 3.0,
            duration: Some(1.75),
            look_away: 65.0,
            cooldown: 0.8,
        }
    }
}

/// The speed along a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WallSpeed {
    /// Gains speed, and keeps any more that it came with.
    Build(BuildSpeed),
    /// Starts fast and slows.
    Decay(DecaySpeed),
    /// Always this speed.
    Fixed(#[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))] f32),
}

/// Gaining speed along a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BuildSpeed {
    /// The speed that it builds to.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub to: f32,
    /// How fast it builds.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s²"))]
    pub acceleration: f32,
}

impl Default for BuildSpeed {
    fn default() -> Self {
        Self {
            to: 14.0,
            acceleration: 8.0,
        }
    }
}

/// Losing speed along a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DecaySpeed {
    /// The speed that it starts at.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub from: f32,
    /// The speed that it slows to.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub to: f32,
    /// How fast it slows.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s²"))]
    pub deceleration: f32,
}

impl Default for DecaySpeed {
    fn default() -> Self {
        Self {
            from: 35.0,
            to: 15.0,
            deceleration: 10.0,
        }
    }
}

/// The vertical speed on a wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WallVertical {
    /// Keeps the vertical speed that it came with, easing to a slow sink.
    Ease(Ease),
    /// Stays level.
    Level,
    /// Always sinks at this speed.
    Sink(#[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))] f32),
}

/// Easing the vertical speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Ease {
    /// The sinking speed that it settles to.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m/s"))]
    pub sink: f32,
    /// How fast it settles. Too low and a jump carries far up the wall.
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "1/s"))]
    pub response: f32,
}

impl Default for Ease {
    fn default() -> Self {
        Self {
            sink: 1.0,
            response: 4.0,
        }
    }
}

/// A wall-run in progress.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WallRunning {
    /// The wall's normal.
    pub normal: Vec3,
    /// How long the run has lasted, in seconds.
    pub time: f32,
    /// From the capsule's skin to the wall, in metres.
    gap: f32,
}

/// Begins a run, or decides whether the present one goes on.
pub(crate) fn begin(step: &mut Step) {
    let settings = step.ability(&step.tuning.wall_run, Abilities::WALL_RUN);
    let (wall, time) = match step.character.mode {
        Mode::Airborne(_) => (settings.and_then(|settings| join(step, settings)), 0.0),
        Mode::WallRunning(state) => (
            settings.and_then(|settings| follow(step, settings, state)),
            state.time,
        ),
        _ => return,
    };
    match wall {
        Some(Wall { normal, gap }) => {
            step.enter(Mode::WallRunning(WallRunning { normal, time, gap }))
        }
        None => let_go(step),
    }
}

fn join(step: &Step, settings: &WallRun) -> Option<Wall> {
    let (up, velocity, memory) = (step.motor.up, step.level_velocity(), &step.character.wall);
    let sprinting = settings.on_sprint && step.character.gait == Gait::Sprint;
    let triggers =
        |speed: f32| sprinting || settings.entry_speed.is_some_and(|entry| speed >= entry);
    if step.wish == Vec3::ZERO
        || step.character.posture == Posture::Crouched
        || !triggers(velocity.length())
    {
        return None;
    }
    let wall = wall::nearest(step, settings.least_angle, |normal| {
        memory.cooldown == 0.0 || !wall::is_same(normal, memory.last)
    })?;
    let (outward, tangent) = (
        flat(wall.normal, up).normalize(),
        tangent(step, wall.normal),
    );
    let wish = step.wish.normalize_or_zero();
    let joins = triggers(velocity.dot(tangent))
        && velocity.dot(outward) < MOST_DRIFT
        && step.facing.dot(tangent) > cosine(settings.look_away)
        && wish.dot(outward) < JOINING
        && wish.dot(tangent) > -JOINING
        && step
            .motor
            .query
            .ray(step.character.position, -up * settings.clearance)
            .is_none();
    joins.then_some(wall)
}

/// Going on asks less than joining, so that a run does not flicker at its thresholds.
fn follow(step: &Step, settings: &WallRun, state: WallRunning) -> Option<Wall> {
    let wall = wall::facing(step, state.normal, settings.least_angle)?;
    let (outward, tangent) = (
        flat(wall.normal, step.motor.up).normalize(),
        tangent(step, wall.normal),
    );
    let looks_away =
        step.facing.dot(outward) > 0.0 && step.facing.dot(tangent) < cosine(settings.look_away);
    let wish = step.wish.try_normalize()?;
    let goes_on = wall.normal.dot(state.normal) > GENTLE_TURN
        && step.level_velocity().dot(tangent) >= settings.end_speed
        && settings
            .duration
            .is_none_or(|duration| state.time + step.dt / 2.0 < duration)
        && (settings.entry_speed.is_some() || step.character.gait == Gait::Sprint)
        && step.character.posture == Posture::Standing
        && wish.dot(outward) < LEAVING
        && wish.dot(tangent) > -LEAVING
        && !looks_away;
    goes_on.then_some(wall)
}

pub(crate) fn run(step: &mut Step, mut state: WallRunning) {
    let Some(settings) = &step.tuning.wall_run else {
        return;
    };
    let (up, dt, tangent) = (step.motor.up, step.dt, tangent(step, state.normal));
    let velocity = control::with_momentum(step);
    // Once running, the whole level speed goes round a curve.
    let speed = if state.time == 0.0 {
        velocity.dot(tangent)
    } else {
        velocity.length()
    };
    let speed = match settings.speed {
        WallSpeed::Build(build) => {
            (speed.max(settings.end_speed) + build.acceleration * dt).min(build.to.max(speed))
        }
        WallSpeed::Decay(decay) => (decay.from - decay.deceleration * state.time).max(decay.to),
        WallSpeed::Fixed(speed) => speed,
    };
    let rising = match settings.vertical {
        WallVertical::Ease(ease) => {
            step.rising() - (step.rising() + ease.sink) * closing(ease.response, dt)
        }
        WallVertical::Level => 0.0,
        WallVertical::Sink(speed) => -speed,
    };
    let up_wall = flat(up, state.normal);
    step.character.velocity = tangent * speed + up_wall * (rising / up_wall.dot(up));

    let pull = flat(state.normal, up) / flat(state.normal, up).length_squared()
        * -state.gap.clamp(0.0, PULL * dt);
    let report = step.fly(step.character.velocity * dt + pull, Flight::FALLING);
    if let Some(hit) = report
        .wall
        .filter(|hit| hit.face.dot(state.normal) > GENTLE_TURN)
    {
        state.normal = hit.face;
    }
    state.time += dt;
    step.enter(Mode::WallRunning(state));
    ground::land(step, &report);
}

/// Ends any wall-run, and starts that wall's cooldown.
pub(crate) fn let_go(step: &mut Step) {
    if let Some(normal) = step.character.wall() {
        rest(step, normal);
        step.character.wall.grace = step.tuning.jump.map_or(0.0, |jump| jump.coyote_time);
        step.enter(Mode::FALLING);
    }
}

/// Starts a wall's cooldown.
pub(crate) fn rest(step: &mut Step, normal: Vec3) {
    step.character.wall.last = normal;
    step.character.wall.cooldown = step
        .tuning
        .wall_run
        .map_or(0.0, |settings| settings.cooldown);
}

/// The level direction along a wall that is nearer the facing. Pitch has no say in it.
fn tangent(step: &Step, normal: Vec3) -> Vec3 {
    let tangent = normal.cross(step.motor.up).normalize();
    if tangent.dot(step.facing) < 0.0 {
        -tangent
    } else {
        tangent
    }
}
