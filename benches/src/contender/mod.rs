//! Who is timed, and the body that they all move.

mod box3d;
mod jolt;
mod motor;
pub mod rapier;
pub mod runner;
mod tick;

use anyhow::Result;
use clap::ValueEnum;
use traceur::glam::Vec3;

use crate::orders::Order;
use crate::stage::Stage;
use runner::Runners;
pub use tick::Players;

/// The length of a tick.
pub const TICK_SECONDS: f32 = 1.0 / RATE_HERTZ;
const RATE_HERTZ: f32 = 60.0;
/// The capsule's radius, in metres.
pub const RADIUS: f32 = 0.4;
/// The capsule's whole height, in metres.
pub const HEIGHT: f32 = 1.8;
/// The steepest floor, in radians.
pub const SLOPE_LIMIT: f32 = std::f32::consts::FRAC_PI_4;
/// The tallest stair, up or down, in metres.
/// The default preset's, which clears the 0.5 m stairs of Quake levels.
const STEP_HEIGHT: f32 = 0.57;

/// A crowd of characters on a stage. They pass through each other.
pub trait Contender {
    /// Moves every character for one tick. Only this is timed.
    fn step(&mut self, orders: &[Order]) -> Result<()>;
    /// Where a character is.
    fn stance(&self, index: usize) -> Stance;
    /// Puts a character at rest at `feet`.
    fn place(&mut self, index: usize, feet: Vec3) -> Result<()>;
}

/// Where a character is, and whether it stands on something.
#[derive(Clone, Copy)]
pub struct Stance {
    pub feet: Vec3,
    pub grounded: bool,
}

/// A contender's name.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Entrant {
    /// Traceur's motor alone: `Mover::advance`.
    Motor,
    /// A whole `momentum` tick with every ability on: `Character::step`.
    Tick,
    /// The same tick through `World::step`.
    World,
    /// Jolt's `CharacterVirtual`.
    Jolt,
    /// Rapier's `KinematicCharacterController`.
    Rapier,
    /// A mover after Box3D's sample.
    Box3d,
}

impl Entrant {
    /// What the table calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Motor => "Traceur motor",
            Self::Tick => "Traceur tick",
            Self::World => "Traceur world",
            Self::Jolt => "Jolt",
            Self::Rapier => "Rapier",
            Self::Box3d => "Box3D",
        }
    }

    /// Builds its world, with a character at each of the stage's starts.
    pub fn enter(self, stage: &Stage, speed: f32) -> Result<Box<dyn Contender>> {
        Ok(match self {
            Self::Motor => Box::new(Runners::<motor::Traceur>::new(stage, speed)?),
            Self::Tick => Box::new(tick::Characters::new(stage, speed)?),
            Self::World => Box::new(tick::Players::new(stage, speed)?),
            Self::Jolt => Box::new(Runners::<jolt::Jolt>::new(stage, speed)?),
            Self::Rapier => Box::new(Runners::<rapier::Rapier>::new(stage, speed)?),
            Self::Box3d => Box::new(Runners::<box3d::Box3d>::new(stage, speed)?),
        })
    }
}
