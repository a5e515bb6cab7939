//! The run that is played when no script is given.

use std::f32::consts::PI;

use glam::Vec3;
use traceur::collide::Filter;
use traceur::motion::{Buttons, Input};

use crate::pilot::Pilot;

#[derive(Clone, Copy)]
enum Act {
    Sprint,
    StrafeJump,
    SlideHop,
    Slide,
    Rest,
}

/// Each act, and the time in seconds at which it ends.
const ACTS: [(Act, f32); 5] = [
    (Act::Sprint, 1.0),
    (Act::StrafeJump, 4.5),
    (Act::SlideHop, 8.0),
    (Act::Slide, 9.0),
    (Act::Rest, 10.5),
];

/// Strafing swings this far to one side for so long, and then to the other.
const SWING_RAD: f32 = 0.35;
const SWING_S: f32 = 0.75;

/// How long the slide between two hops lasts.
const HOP_SLIDE_S: f32 = 0.2;

/// The runner looks this many strides ahead, at about eye height, for walls and drops.
const STRIDES: u8 = 12;
const STRIDE_M: f32 = 1.5;
const LOOK_HEIGHT_M: f32 = 1.0;
const DROP_M: f32 = 6.0;

/// How many turns, each way, it chooses from to avoid them.
const TURNS: u8 = 12;

pub struct Demo {
    heading: f32,
    /// The height of the last ground stood on.
    floor: f32,
    grounded_ticks: usize,
}

impl Demo {
    pub const DESCRIPTION: &str = "the demo run (sprint, strafe-jumps, slide-hops)";

    pub fn new(pilot: &Pilot) -> Self {
        Self {
            heading: pilot.character().yaw,
            floor: pilot.character().position.y,
            grounded_ticks: 0,
        }
    }

    /// The next tick's input, until the demo is over.
    pub fn input(&mut self, pilot: &Pilot) -> Option<Input> {
        let (act, _) = ACTS
            .into_iter()
            .find(|&(_, end)| pilot.world.tick() < pilot.ticks(end) as u64)?;
        if pilot.is_on_ground() {
            self.floor = pilot.character().position.y;
            self.grounded_ticks += 1;
        } else {
            self.grounded_ticks = 0;
        }
        let turns = (0..=TURNS)
            .rev()
            .map(|turn| PI * f32::from(turn) / f32::from(TURNS));
        let headings = turns.flat_map(|turn| [self.heading - turn, self.heading + turn]);
        self.heading = headings.max_by_key(|&heading| self.open_strides(pilot, heading))?;
        let ahead = |forward, buttons| Input {
            forward,
            yaw: self.heading,
            buttons,
            ..Input::default()
        };
        let is_swinging_left = (pilot.world.tick() / pilot.ticks(SWING_S) as u64).is_multiple_of(2);
        let weave = self.heading
            + if is_swinging_left {
                SWING_RAD
            } else {
                -SWING_RAD
            };
        Some(match act {
            Act::Sprint => ahead(1.0, Buttons::SPRINT),
            Act::StrafeJump => pilot.strafe_jump(weave, Buttons::NONE),
            Act::SlideHop if (1..pilot.ticks(HOP_SLIDE_S)).contains(&self.grounded_ticks) => {
                ahead(1.0, Buttons::CROUCH)
            }
            Act::SlideHop => pilot.strafe_jump(weave, Buttons::CROUCH),
            Act::Slide => ahead(1.0, Buttons::CROUCH),
            Act::Rest => ahead(0.0, Buttons::NONE),
        })
    }

    fn open_strides(&self, pilot: &Pilot, heading: f32) -> usize {
        let eye = pilot
            .character()
            .position
            .with_y(self.floor + LOOK_HEIGHT_M);
        let stride = Vec3::new(-libm::sinf(heading), 0.0, -libm::cosf(heading)) * STRIDE_M;
        let meets = |origin, motion| {
            pilot
                .world
                .scene()
                .ray(origin, motion, Filter::default())
                .is_some()
        };
        let points = (0..STRIDES).map(|index| eye + stride * f32::from(index));
        points
            .take_while(|&point| {
                !meets(point, stride) && meets(point + stride, Vec3::NEG_Y * DROP_M)
            })
            .count()
    }
}
