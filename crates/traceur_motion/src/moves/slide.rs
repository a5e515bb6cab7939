//! Sliding and slide-hopping.

use glam::Vec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::control::{self, ENTRY_ALLOWANCE};
use super::ground;
use crate::maths::{count_down, flat};
use crate::{Abilities, Event, Mode, Posture, Step};

/// Crouching at speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Slide {
    /// The least speed at which crouching slides.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub entry_speed: f32,
    /// A slower slide starts at this speed.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub boost_speed: f32,
    /// The wait between boosts. Too short and tapping crouch beats sprinting.
    #[schemars(range(min = 0.0, max = 60.0), extend("unit" = "s"))]
    pub boost_cooldown: f32,
    /// Below this speed the slide ends in a crouch.
    #[schemars(range(min = 0.0, max = 200.0), extend("unit" = "m/s"))]
    pub end_speed: f32,
    /// Speed lost each second, in multiples of the present speed. Too high and hills give no gain.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "1/s"))]
    pub friction: f32,
    /// How fast full sideways input turns the slide.
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "rad/s"))]
    pub steering: f32,
}

impl Default for Slide {
    fn default() -> Self {
        Self {
            entry_speed: 7.5,
            boost_speed: 14.0,
            boost_cooldown: 1.0,
            end_speed: 4.5,
            friction: 0.5,
            steering: 1.5,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SlideMemory {
    cooldown: f32,
    /// Whether this crouch began since the character was last on the ground.
    fresh_crouch: bool,
    was_crouching: bool,
}

impl SlideMemory {
    pub fn elapse(&mut self, dt: f32) {
        count_down(&mut self.cooldown, dt);
    }
}

pub(crate) fn begin(step: &mut Step) {
    let (crouching, memory) = (step.character.wants_crouch, &mut step.character.slide);
    memory.fresh_crouch = crouching && (memory.fresh_crouch || !memory.was_crouching);
    memory.was_crouching = crouching;
    match step.character.mode {
        Mode::Grounded => _ = start(step, step.character.velocity),
        Mode::Sliding
            if !crouching || step.ability(&step.tuning.slide, Abilities::SLIDE).is_none() =>
        {
            step.enter(Mode::Grounded);
        }
        _ => {}
    }
}

/// Landing crouched keeps the part of the velocity that lies along the slope, and no more.
pub(crate) fn begin_on_landing(step: &mut Step, impact: Vec3) -> bool {
    let Some(ground) = step.character.ground else {
        return false;
    };
    let arriving = step.level_velocity() + step.motor.up * impact.dot(step.motor.up);
    start(step, flat(arriving, ground.normal))
}

fn start(step: &mut Step, velocity: Vec3) -> bool {
    let fresh = std::mem::take(&mut step.character.slide.fresh_crouch);
    let crouching = step.character.wants_crouch && step.character.posture == Posture::Crouched;
    let Some(slide) = step
        .ability(&step.tuning.slide, Abilities::SLIDE)
        .filter(|_| crouching)
    else {
        return false;
    };
    let (direction, speed) = velocity.normalize_and_length();
    let boosted = fresh && step.character.slide.cooldown == 0.0 && speed < slide.boost_speed;
    let starting = if boosted { slide.boost_speed } else { speed };
    if speed <= slide.entry_speed * ENTRY_ALLOWANCE || starting <= slide.end_speed {
        return false;
    }
    if boosted {
        step.character.slide.cooldown = slide.boost_cooldown;
    }
    step.character.velocity = direction * starting;
    step.emit(Event::Slid { boosted });
    step.enter(Mode::Sliding);
    true
}

pub(crate) fn run(step: &mut Step) {
    let (Some(slide), Some(floor)) = (&step.tuning.slide, step.character.ground) else {
        return;
    };
    let (up, dt) = (step.motor.up, step.dt);
    step.character.pushed = Vec3::ZERO;

    let pulled = flat(
        step.character.velocity - up * (step.tuning.gravity.falling * dt),
        floor.normal,
    );
    let (heading, speed) = control::brake(pulled, slide.friction * floor.surface.friction, 0.0, dt)
        .normalize_and_length();
    // Only the sideways part of the input counts, and the speed is put back, so steering is free.
    let turn = flat(flat(step.wish, floor.normal), heading) * (slide.steering * dt);
    step.character.velocity = (heading + turn).normalize_or_zero() * speed;

    // The motor keeps level speed where the slope changes; a slide keeps its whole speed.
    let level_speed = step.level_velocity().length();
    step.walk(dt);
    let speed = if level_speed > 0.0 {
        speed * (step.level_velocity().length() / level_speed).min(1.0)
    } else {
        0.0
    };
    step.character.velocity = step.character.velocity.normalize_or_zero() * speed;

    if step.character.ground.is_none() {
        ground::walk_off(step);
    } else if speed <= slide.end_speed {
        step.enter(Mode::Grounded);
    }
}
