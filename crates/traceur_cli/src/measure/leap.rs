//! Finds the best timing for a set of moves, then the widest gap or highest ledge that it clears.
//!
//! Presses are added one at a time, each at the tick that helps most, and then all are retimed.
//! The answer comes from bisecting a real ledge, so it includes all the motor's forgiveness.

use glam::{Vec2, vec2};
use traceur::motion::{Abilities, Buttons, Input};

use super::course::{Course, LENGTH_M, Layout, TIME_LIMIT_S, ahead};
use crate::pilot::Pilot;

/// The moves that need no wall and no run-up.
pub const AIR_MOVES: [Abilities; 4] = [
    Abilities::AIR_JUMP,
    Abilities::MANTLE,
    Abilities::DASH,
    Abilities::GLIDE,
];

/// A flight that goes this far is taken to be endless.
const DISTANCE_LIMIT_M: f32 = LENGTH_M / 4.0;

/// The most presses in one flight.
const PRESS_LIMIT: usize = 12;

/// A press is worth adding if it gains this much.
const GAIN_M: f32 = 0.001;

/// Each press is first tried at this many even times, to a little past the end of the flight.
const TIMINGS: usize = 16;
const OVERTIME_S: f32 = 0.5;

/// How often all the presses are retimed after one is added.
const ROUNDS: usize = 2;

/// How many ticks before the edge a running leap begins.
const LEAD_TICKS: f32 = 3.0;

/// The most that forgiveness may add to a flight's reach, and how closely the limit is found.
const FORGIVENESS_M: f32 = 8.0;
const PRECISION_M: f32 = 0.002;

/// The least step between the ledges that are tried until one is reached.
const STRIDE_M: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// From top ground speed, to a ledge of the same height.
    Gap,
    /// From standing against it, to the top of a ledge.
    Ledge,
}

/// A button and the tick on which it is pressed.
type Press = (Buttons, usize);

/// A character's feet after each tick, as distance past the edge and height.
pub type Flight = Vec<Vec2>;

pub struct Leap<'a> {
    pub course: &'a Course,
    pub goal: Goal,
    /// Sprinting or standing, to suit the goal.
    pub runner: &'a Pilot,
    pub moves: &'a [Abilities],
}

impl Leap<'_> {
    /// The greatest gap or height, infinite if there is none, and the flight that achieves it.
    pub fn best(&self) -> (f32, Flight) {
        let plan = self.plan();
        let (mut flight, _) = self.fly(self.start(None, self.moves), &plan);
        let reach = self.score(&flight);
        if self.is_endless(&plan) {
            return (f32::INFINITY, flight);
        }
        let (mut cleared, mut missed) = (0.0_f32, reach + self.mantle_reach() + FORGIVENESS_M);
        while missed - cleared > PRECISION_M {
            // The search comes down from above, since a ledge that is much too near can get in the way.
            let stride = STRIDE_M.max((reach - missed) / 2.0);
            let size = cleared.midpoint(missed).max(missed - stride);
            let ledge = if self.goal == Goal::Gap {
                [size, 0.0]
            } else {
                [0.0, size]
            };
            match self.fly(self.start(Some(ledge), self.moves), &plan) {
                (success, true) => (cleared, flight) = (size, success),
                (_, false) => missed = size,
            }
        }
        (cleared, flight)
    }

    fn plan(&self) -> Vec<Press> {
        let mut plan = vec![(Buttons::JUMP, 0)];
        if self.goal == Goal::Gap {
            // Timed with no air moves, so that a late press cannot spend an air jump.
            let moves = if self.moves.iter().all(|found| AIR_MOVES.contains(found)) {
                &[]
            } else {
                self.moves
            };
            self.retime(&self.start(None, moves), &mut plan, 0);
        }
        let start = self.start(None, self.moves);
        let mut best = self.score(&self.fly(start.clone(), &plan).0);
        while !self.is_endless(&plan) {
            let longer = [Buttons::JUMP, Buttons::DASH].map(|button| {
                let mut longer = [plan.as_slice(), &[(button, plan[0].1 + 2)]].concat();
                (self.retime(&start, &mut longer, plan.len()), longer)
            });
            let better = longer
                .into_iter()
                .filter(|(score, _)| *score > best + GAIN_M);
            let Some((_, longer)) = better.max_by(|a, b| a.0.total_cmp(&b.0)) else {
                break;
            };
            plan = longer;
            for index in std::iter::repeat_n(1..plan.len(), ROUNDS).flatten() {
                best = self.retime(&start, &mut plan, index);
            }
        }
        plan
    }

    /// Whether a plan has outrun the search, which then finds no limit.
    fn is_endless(&self, plan: &[Press]) -> bool {
        let (flight, _) = self.fly(self.start(None, self.moves), plan);
        plan.len() > PRESS_LIMIT
            || self.score(&flight) > DISTANCE_LIMIT_M
            || flight.len() >= self.runner.ticks(TIME_LIMIT_S)
    }

    /// Moves one press to its best tick, coarsely and then finely, and gives the score.
    fn retime(&self, start: &Pilot, plan: &mut [Press], index: usize) -> f32 {
        let earliest = if index == 0 { 0 } else { plan[0].1 + 1 };
        let (flight, _) = self.fly(start.clone(), plan);
        let mut best = (self.score(&flight), plan[index].1);
        let mut stride = (flight.len() + start.ticks(OVERTIME_S)).div_ceil(TIMINGS);
        let mut ticks: Vec<_> = (0..=TIMINGS).map(|step| earliest + step * stride).collect();
        loop {
            for &tick in &ticks {
                plan[index].1 = tick;
                let score = self.score(&self.fly(start.clone(), plan).0);
                if score > best.0 {
                    best = (score, tick);
                }
            }
            plan[index].1 = best.1;
            if stride == 1 {
                return best.0;
            }
            stride = stride.div_ceil(2);
            ticks = vec![best.1.saturating_sub(stride).max(earliest), best.1 + stride];
        }
    }

    fn start(&self, ledge: Option<[f32; 2]>, moves: &[Abilities]) -> Pilot {
        let back = match self.goal {
            Goal::Gap => self.runner.speed() * LEAD_TICKS / self.course.rate,
            Goal::Ledge => 1.1 * self.course.tuning.body.radius,
        };
        let layout = Layout {
            ledge,
            wall: moves.contains(&Abilities::WALL_RUN),
        };
        self.course.place(self.runner, layout, back, moves)
    }

    /// Follows `plan` until the character stands beyond the runway, which is a success, or has
    /// come down on the runway again, or has fallen too low to reach any ledge.
    fn fly(&self, mut pilot: Pilot, plan: &[Press]) -> (Flight, bool) {
        let depth = self.mantle_reach() + FORGIVENESS_M;
        let mut flight = vec![side_view(&pilot)];
        for tick in 0..pilot.ticks(TIME_LIMIT_S) {
            pilot.step(self.input(plan, tick));
            let feet = side_view(&pilot);
            flight.push(feet);
            let is_spent = plan.iter().all(|&(_, pressed)| pressed < tick);
            if pilot.is_on_ground() && feet.x > self.course.tuning.body.radius {
                return (flight, true);
            }
            let is_back_down = pilot.is_on_ground()
                && tick > plan[0].1
                && feet.x <= 0.0
                && feet.y <= flight[0].y + GAIN_M;
            if is_back_down || (is_spent && feet.y < -depth && pilot.character().velocity.y <= 0.0)
            {
                break;
            }
        }
        (flight, false)
    }

    fn score(&self, flight: &Flight) -> f32 {
        match self.goal {
            Goal::Gap => distance_at(flight, -self.mantle_reach()),
            Goal::Ledge => flight.iter().map(|feet| feet.y).fold(0.0, f32::max),
        }
    }

    fn input(&self, plan: &[Press], tick: usize) -> Input {
        let presses = |button, tick| plan.contains(&(button, tick));
        // Jump stays down, for the highest arc, but for the tick before each new press.
        let holds_jump = tick >= plan[0].1
            && (presses(Buttons::JUMP, tick) || !presses(Buttons::JUMP, tick + 1));
        let buttons = [
            (Buttons::SPRINT, true),
            (Buttons::GLIDE, self.goal == Goal::Gap),
            (Buttons::JUMP, holds_jump),
            (Buttons::DASH, presses(Buttons::DASH, tick)),
            (
                Buttons::CROUCH,
                self.moves.contains(&Abilities::SLIDE) && tick <= plan[0].1,
            ),
        ];
        let down = buttons.into_iter().filter(|&(_, is_down)| is_down);
        ahead(down.fold(Buttons::NONE, |all, (button, _)| all | button))
    }

    fn mantle_reach(&self) -> f32 {
        let mantle = self.course.tuning.mantle.as_ref();
        mantle
            .filter(|_| self.moves.contains(&Abilities::MANTLE))
            .map_or(0.0, |mantle| mantle.reach)
    }
}

fn side_view(pilot: &Pilot) -> Vec2 {
    let feet = pilot.character().position;
    vec2(-feet.z, feet.y)
}

/// How far past the edge a flight is when it last falls through `height` above its start.
fn distance_at(flight: &Flight, height: f32) -> f32 {
    let height = flight[0].y + height;
    let last = flight
        .iter()
        .rposition(|feet| feet.y >= height)
        .unwrap_or_default();
    let (above, below) = (flight[last], flight.get(last + 1));
    below
        .map_or(above, |&below| {
            above.lerp(below, (above.y - height) / (above.y - below.y))
        })
        .x
}
