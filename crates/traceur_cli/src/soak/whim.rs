//! How bots look for trouble.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::ops::Range;

use glam::{DVec3, Vec3};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg32;
use traceur::motion::{Buttons, Input};

use super::places::point_on;
use crate::judge::Judge;
use crate::pilot::yaw_of;

/// How long a bot keeps to one whim.
const WHIM_S: Range<f32> = 0.3..1.5;

/// How far away a bot notices walls, corners and stairs.
const SIGHT_M: f64 = 5.0;

/// The time from one press of a tapped button to the next: from every other tick to a long hold.
const TAP_PERIOD_S: Range<f32> = 0.03..0.9;

/// The tangent of the most that a glancing run turns from square on.
const GLANCE: f64 = 4.0;

const TURN_RAD_PER_S: f32 = 3.0;

/// How often a whim aims at the level, turns as it goes, and presses nothing.
const SEEK_CHANCE: f64 = 0.65;
const TURN_CHANCE: f64 = 0.25;
const PLAIN_CHANCE: f64 = 0.25;

/// How often a whim that presses buttons uses each one, and then holds it instead of tapping it.
const BUTTON_CHANCE: f64 = 0.35;
const HOLD_CHANCE: f64 = 0.4;

/// Forward and right, mostly straight on.
const STICKS: [[f32; 2]; 12] = [
    [1.0, 0.0],
    [1.0, 0.0],
    [1.0, 0.0],
    [1.0, 0.0],
    [1.0, 0.0],
    [1.0, 0.0],
    [1.0, 1.0],
    [1.0, -1.0],
    [0.0, 1.0],
    [-1.0, 0.0],
    [0.3, 0.0],
    [0.0, 0.0],
];

/// What a bot does for the next second or so.
#[derive(Default)]
pub struct Whim {
    seconds_left: f32,
    input: Input,
    turn: f32,
    /// Buttons that go down and up, each with its period.
    taps: Vec<(Buttons, f32)>,
}

impl Whim {
    pub fn is_over(&self) -> bool {
        self.seconds_left <= 0.0
    }

    /// The next tick's input.
    pub fn input(&mut self, dt: f32) -> Input {
        self.seconds_left -= dt;
        self.input.yaw += self.turn * dt;
        let down = self
            .taps
            .iter()
            .filter(|(_, period)| (self.seconds_left / period).fract() < 0.5);
        Input {
            buttons: down.fold(self.input.buttons, |all, tap| all | tap.0),
            ..self.input
        }
    }

    pub fn new(judge: &Judge, feet: Vec3, rival: Option<Vec3>, random: &mut Pcg32) -> Self {
        let [forward, right] = STICKS.choose(random).copied().unwrap_or_default();
        let sought = random
            .random_bool(SEEK_CHANCE)
            .then(|| seek(judge, feet, random));
        let anywhere = random.random_range(-PI..PI);
        // Seams mostly run along the axes and the diagonals.
        let along_seams = (anywhere / FRAC_PI_4).round() * FRAC_PI_4;
        let unaimed = if random.random() {
            anywhere
        } else {
            along_seams
        };
        let at_rival = rival
            .filter(|_| random.random())
            .map(|rival| yaw_of(rival - feet));
        let yaw = at_rival.or(sought.flatten()).unwrap_or(unaimed);
        // Cubing keeps the view mostly level.
        let pitch = random.random_range(-1.0_f32..1.0).powi(3) * FRAC_PI_2;
        let mut whim = Self {
            seconds_left: random.random_range(WHIM_S),
            input: Input {
                forward,
                right,
                yaw,
                pitch,
                buttons: Buttons::NONE,
            },
            ..Self::default()
        };
        if random.random_bool(TURN_CHANCE) {
            whim.turn = random.random_range(-TURN_RAD_PER_S..TURN_RAD_PER_S);
        }
        let chance = if random.random_bool(PLAIN_CHANCE) {
            0.0
        } else {
            BUTTON_CHANCE
        };
        for (_, button) in Buttons::NAMED {
            match (random.random_bool(chance), random.random_bool(HOLD_CHANCE)) {
                (true, true) => whim.input.buttons |= button,
                (true, false) => whim.taps.push((button, random.random_range(TAP_PERIOD_S))),
                (false, _) => {}
            }
        }
        whim
    }
}

/// The yaw toward a wall or a stair's riser: at a corner, at its face, square on, or glancing.
fn seek(judge: &Judge, feet: Vec3, random: &mut Pcg32) -> Option<f32> {
    let feet = feet.as_dvec3();
    let near = judge.geometry.near([feet; 2], SIGHT_M);
    let target = near
        .filter(|&triangle| !judge.is_walkable(triangle))
        .choose(random)?;
    let head_on = target.cross() * target.cross().dot(target.0[0] - feet).signum();
    let corner = target.0.choose(random)? - feet;
    let glancing = head_on + head_on.cross(DVec3::Y) * random.random_range(-GLANCE..GLANCE);
    let ways = [corner, point_on(target, random) - feet, head_on, glancing];
    Some(yaw_of(ways.choose(random)?.as_vec3()))
}
