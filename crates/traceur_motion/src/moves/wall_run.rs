//! Running along walls.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::control::{self, ENTRY_ALLOWANCE};
use super::ground;
use super::wall::{self, Search, Wall};
use crate::maths::{closing, cosine, flat};
use crate::{Abilities, Flight, Gait, Mode, Posture, Step};

/// How fast the character is drawn to the wall, in m/s.
const PULL: f32 = 6.0;

/// A wall that falls back by more than this at once has ended; in metres.
const HOLD: f32 = 0.25;

/// A run that would cancel a jump's rise waits until this share of the jump's speed is left.
const RISE_LEFT: f32 = 0.5;

/// A wall that turns by more than this cosine (35°) at once has ended.
const GENTLE_TURN: f32 = 0.82;

/// Input that points out from the wall by more than this sine (53°) lets go of it.
const LEAVING: f32 = 0.8;

/// Input must point out by less than this sine (25°) to take hold.
const JOINING: f32 = 0.42;

/// A character flying or pushed away from a wall faster than this, in m/s, has no hold on it.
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
    /// How far from the capsule a wall can be caught or jumped off. Too low and runs are missed; too
    /// high and walls snatch at jumps.
    #[schemars(range(min = 0.01, max = 5.0), extend("unit" = "m"))]
    pub reach: f32,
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
    /// The wait before the same wall can be run again.
    #[schemars(range(min = 0.0, max = 60.0), extend("unit" = "s"))]
    pub cooldown: f32,
    /// Whether the same wall can be run again above where it was left, and so climbed for ever.
    pub regains_height: bool,
}

impl Default for WallRun {
    fn default() -> Self {
        Self {
            entry_speed: Some(6.0),
            on_sprint: false,
            least_angle: 75.0,
            reach: 0.5,
            clearance: 0.4,
            speed: WallSpeed::Build(BuildSpeed::default()),
            vertical: WallVertical::Ease(Ease::default()),
            end_speed: 3.0,
            duration: Some(1.75),
            look_away: 65.0,
            cooldown: 0.8,
            regains_height: false,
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
    let hold = |step: &mut Step, Wall { normal, gap }, time| {
        step.enter(Mode::WallRunning(WallRunning { normal, time, gap }))
    };
    match (step.character.mode, settings) {
        (Mode::Airborne(_), Some(settings)) => {
            if let Some(wall) = join(step, settings) {
                if !settings.regains_height && wall::height_regained(step, wall.normal).is_some() {
                    step.set_velocity(step.level_velocity(), step.rising().min(0.0));
                }
                hold(step, wall, 0.0);
            }
        }
        (Mode::WallRunning(state), Some(settings)) => match follow(step, state) {
            Some(wall) if goes_on(step, settings, wall, state.time) => hold(step, wall, state.time),
            Some(_) => let_go(step),
            None => {
                // The wall has ended, so the next in line with it is a new one.
                let_go(step);
                step.character.wall.left_at = None;
            }
        },
        _ => let_go(step),
    }
}

fn join(step: &Step, settings: &WallRun) -> Option<Wall> {
    let (up, velocity) = (step.motor.up, step.level_velocity());
    let sprinting = settings.on_sprint && step.character.gait == Gait::Sprint;
    let triggers = |speed: f32| {
        sprinting
            || settings
                .entry_speed
                .is_some_and(|entry| speed >= entry * ENTRY_ALLOWANCE)
    };
    let cancels_jump = !matches!(settings.vertical, WallVertical::Ease(_))
        && step
            .tuning
            .jump
            .is_some_and(|jump| step.rising() > RISE_LEFT * jump.speed(&step.tuning.gravity));
    if step.wish == Vec3::ZERO
        || cancels_jump
        || step.character.posture == Posture::Crouched
        || !triggers(velocity.length())
    {
        return None;
    }
    let wall = Search::of(step).nearest(step, |normal| {
        wall::height_regained(step, normal).is_none_or(|height| {
            step.character.wall.cooldown == 0.0 && (settings.regains_height || height <= 0.0)
        })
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
        && has_room(step, settings, wall.normal, tangent);
    joins.then_some(wall)
}

/// Whether the floor is far enough below, and no corner is just ahead.
fn has_room(step: &Step, settings: &WallRun, normal: Vec3, tangent: Vec3) -> bool {
    let (motor, mut feet) = (&step.motor, step.character.position);
    let below = motor.query.ray(feet, -motor.up * settings.clearance);
    below.is_none_or(|hit| !motor.is_floor(hit.face))
        && motor
            .sweep(&mut feet, tangent * motor.body.radius)
            .is_none_or(|hit| hit.face.dot(normal) > GENTLE_TURN)
}

/// The wall where the run has got to. A look ahead bridges the cracks between panels.
fn follow(step: &Step, state: WallRunning) -> Option<Wall> {
    let mut search = Search::of(step);
    search.reach = HOLD + state.gap.max(0.0);
    let ahead = tangent(step, state.normal) * step.motor.body.radius;
    [step.centre(), step.centre() + ahead]
        .into_iter()
        .find_map(|waist| {
            search
                .facing(step, waist, state.normal)
                .filter(|wall| wall.normal.dot(state.normal) > GENTLE_TURN)
        })
}

/// Going on asks less than joining, so that a run does not flicker at its thresholds.
fn goes_on(step: &Step, settings: &WallRun, wall: Wall, time: f32) -> bool {
    let outward = flat(wall.normal, step.motor.up).normalize();
    let (tangent, wish) = (tangent(step, wall.normal), step.wish.normalize_or_zero());
    let looks_away =
        step.facing.dot(outward) > 0.0 && step.facing.dot(tangent) < cosine(settings.look_away);
    wish != Vec3::ZERO
        && step.character.pushed.dot(outward) < MOST_DRIFT
        && step.level_velocity().dot(tangent) >= settings.end_speed
        && settings
            .duration
            .is_none_or(|duration| time + step.dt / 2.0 < duration)
        && (settings.entry_speed.is_some() || step.character.gait == Gait::Sprint)
        && step.character.posture == Posture::Standing
        && wish.dot(outward) < LEAVING
        && wish.dot(tangent) > -LEAVING
        && !looks_away
}

pub(crate) fn run(step: &mut Step, mut state: WallRunning) {
    let Some(settings) = &step.tuning.wall_run else {
        return;
    };
    let (up, dt, tangent) = (step.motor.up, step.dt, tangent(step, state.normal));
    // The motion that rises by a metre on this wall, which may lean.
    let up_wall = flat(up, state.normal) / flat(up, state.normal).dot(up);
    let velocity = control::with_momentum(step) - flat(up_wall, up) * step.rising();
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
    let was = step.rising();
    let (before, rising) = match settings.vertical {
        WallVertical::Ease(ease) => (was, was - (was + ease.sink) * closing(ease.response, dt)),
        WallVertical::Level => (0.0, 0.0),
        WallVertical::Sink(speed) => (-speed, -speed),
    };
    step.character.velocity = tangent * speed + up_wall * rising;

    let motion = (tangent * speed + up_wall * ((before + rising) / 2.0)) * dt;
    let pull = flat(state.normal, up) / flat(state.normal, up).length_squared()
        * -state.gap.clamp(0.0, PULL * dt);
    let report = step.fly(motion + pull, Flight::FALLING);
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
        wall::rest(step, normal);
        step.character.wall.grace = step.tuning.jump.map_or(0.0, |jump| jump.coyote_time);
        step.enter(Mode::FALLING);
    }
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
