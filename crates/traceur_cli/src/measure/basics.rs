//! The measurements that need no search: speeds, stopping, and a single jump.

use serde::Serialize;
use traceur::motion::{Abilities, Buttons, Input};

use super::course::{Course, LENGTH_M, Layout, RUN_UP_S, TIME_LIMIT_S, ahead};
use crate::pilot::Pilot;

/// Slower than this is stopped.
const STOPPED_M_PER_S: f32 = 0.01;

/// Horizontal, in m/s. A move that the tuning lacks has none.
#[derive(Serialize)]
pub struct TopSpeeds {
    pub walk: f32,
    pub sprint: Option<f32>,
    pub crouch: Option<f32>,
    pub slide: Option<f32>,
    pub wall_run: Option<f32>,
    pub dash: Option<f32>,
    /// After five seconds of the best air-strafing.
    pub strafe_jump: f32,
}

impl TopSpeeds {
    pub fn new(course: &Course, sprinter: &Pilot) -> Self {
        let tuning = &course.tuning;
        let steady = |buttons| course.run_up(buttons).speed();
        let peak = |wall, ability, buttons| {
            let pilot = course.place(
                sprinter,
                Layout { ledge: None, wall },
                LENGTH_M / 4.0,
                &[ability],
            );
            peak_speed(pilot, |_| ahead(Buttons::SPRINT | buttons))
        };
        Self {
            walk: steady(Buttons::NONE),
            sprint: tuning.sprint.is_some().then(|| sprinter.speed()),
            crouch: tuning.crouch.is_some().then(|| steady(Buttons::CROUCH)),
            slide: tuning
                .slide
                .is_some()
                .then(|| peak(false, Abilities::SLIDE, Buttons::CROUCH)),
            wall_run: tuning
                .wall_run
                .is_some()
                .then(|| peak(true, Abilities::WALL_RUN, Buttons::JUMP)),
            dash: tuning
                .dash
                .is_some()
                .then(|| peak(false, Abilities::DASH, Buttons::DASH)),
            strafe_jump: peak_speed(sprinter.clone(), |pilot| {
                pilot.strafe_jump(0.0, Buttons::NONE)
            }),
        }
    }
}

fn peak_speed(mut pilot: Pilot, input: impl Fn(&Pilot) -> Input) -> f32 {
    let speeds = (0..pilot.ticks(RUN_UP_S)).map(|_| {
        pilot.step(input(&pilot));
        pilot.speed()
    });
    speeds.fold(0.0, f32::max)
}

/// The distance and the time that it takes to stop with no input; infinite if it never does.
pub fn stopping(sprinter: &Pilot) -> (f32, f32) {
    let mut pilot = sprinter.clone();
    for tick in 1..=pilot.ticks(TIME_LIMIT_S) {
        pilot.step(Input::default());
        if pilot.speed() < STOPPED_M_PER_S {
            let distance = sprinter.character().position.z - pilot.character().position.z;
            return (distance, tick as f32 * pilot.world.dt());
        }
    }
    (f32::INFINITY, f32::INFINITY)
}

/// One jump at top ground speed, from take-off until it is back at that height.
#[derive(Default)]
pub struct Jump {
    pub height: f32,
    pub distance: f32,
    pub seconds: f32,
}

impl Jump {
    /// It is made off the edge, so that the moment of return can be found between two ticks.
    pub fn new(course: &Course, sprinter: &Pilot, is_held: bool) -> Self {
        let mut pilot = course.place(sprinter, Layout::default(), 0.0, &[]);
        let start = pilot.character().position;
        let mut jump = Self::default();
        for tick in 0..pilot.ticks(TIME_LIMIT_S) {
            let before = pilot.character().position - start;
            let button = if is_held || tick == 0 {
                Buttons::JUMP
            } else {
                Buttons::NONE
            };
            pilot.step(ahead(Buttons::SPRINT | button));
            let after = pilot.character().position - start;
            let share = if after.y > 0.0 {
                1.0
            } else {
                (before.y / (before.y - after.y)).max(0.0)
            };
            jump.height = jump.height.max(after.y);
            jump.distance += (before.z - after.z) * share;
            jump.seconds += pilot.world.dt() * share;
            if after.y <= 0.0 {
                break;
            }
        }
        jump
    }
}
