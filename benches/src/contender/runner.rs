//! The little game logic that a bare motor needs, written once so that all four get the same:
//! run along the heading, jump and fall.

use anyhow::Result;
use traceur::glam::Vec3;
use traceur::motion::Buttons;

use super::{Contender, Stance, TICK_SECONDS};
use crate::orders::Order;
use crate::stage::Stage;

/// In m/s².
pub const GRAVITY: f32 = 22.0;
/// In m/s: enough to rise about 1.5 m.
const JUMP_SPEED: f32 = 8.0;

/// Something that moves capsules through a stage at the velocity that it is given.
pub trait Motor: Sized {
    /// What it keeps for each character.
    type Capsule;

    /// Builds the stage's solids.
    fn new(stage: &Stage) -> Result<Self>;
    /// Makes a character with its feet at `feet`.
    fn spawn(&mut self, feet: Vec3) -> Result<Self::Capsule>;
    /// Moves one for a tick. `velocity` is level while the character stands on the ground.
    fn advance(&mut self, capsule: &mut Self::Capsule, velocity: Vec3) -> Result<Stance>;
}

/// A motor's crowd.
pub struct Runners<M: Motor> {
    motor: M,
    speed: f32,
    runners: Vec<Runner<M>>,
}

struct Runner<M: Motor> {
    capsule: M::Capsule,
    stance: Stance,
    /// Vertical speed, in m/s.
    rise: f32,
}

impl<M: Motor> Runner<M> {
    fn new(motor: &mut M, feet: Vec3) -> Result<Self> {
        Ok(Self {
            capsule: motor.spawn(feet)?,
            stance: Stance {
                feet,
                grounded: false,
            },
            rise: 0.0,
        })
    }
}

impl<M: Motor> Runners<M> {
    pub fn new(stage: &Stage, speed: f32) -> Result<Self> {
        let mut motor = M::new(stage)?;
        let runners = stage
            .starts
            .iter()
            .map(|&feet| Runner::new(&mut motor, feet));
        let runners = runners.collect::<Result<_>>()?;
        Ok(Self {
            motor,
            speed,
            runners,
        })
    }
}

impl<M: Motor> Contender for Runners<M> {
    fn step(&mut self, orders: &[Order]) -> Result<()> {
        for (runner, order) in self.runners.iter_mut().zip(orders) {
            let standing = runner.stance.grounded && runner.rise <= 0.0;
            let rise = match (standing, order.input.buttons.contains(Buttons::JUMP)) {
                (true, true) => JUMP_SPEED,
                (true, false) => 0.0,
                (false, _) => runner.rise - GRAVITY * TICK_SECONDS,
            };
            let velocity = order.heading * self.speed + Vec3::Y * rise;
            let stance = self.motor.advance(&mut runner.capsule, velocity)?;

            // A ceiling or a crevice takes away vertical speed, but a stair or a slope adds none.
            let achieved = (stance.feet.y - runner.stance.feet.y) / TICK_SECONDS;
            runner.rise = achieved.clamp(rise.min(0.0), rise.max(0.0));
            runner.stance = stance;
        }
        Ok(())
    }

    fn stance(&self, index: usize) -> Stance {
        self.runners[index].stance
    }

    fn place(&mut self, index: usize, feet: Vec3) -> Result<()> {
        self.runners[index] = Runner::new(&mut self.motor, feet)?;
        Ok(())
    }
}
