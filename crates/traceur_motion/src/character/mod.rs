//! A character: a mover with modes and abilities.

mod abilities;
mod driver;
mod mode;
mod step;

use std::ops::{Deref, DerefMut};

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};
use traceur_collide::Capsule;

pub use self::abilities::Abilities;
pub use self::mode::Mode;
pub use self::step::Step;
use crate::maths::flat;
use crate::moves::dash::DashesUsed;
use crate::moves::jump::JumpMemory;
use crate::moves::slide::SlideMemory;
use crate::moves::wall::WallMemory;
use crate::{Buttons, Gait, Input, Mover, Posture, Tuning};

/// All of a character's state. Copy it to take a snapshot.
///
/// It dereferences to its [`Mover`], which has `position`, `velocity`, `up` and `ground`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// Its place and motion.
    pub mover: Mover,
    /// The change of velocity over the last tick, in m/s².
    pub acceleration: Vec3,
    /// The view's heading in radians: 0 faces −Z and positive turns left.
    pub yaw: f32,
    /// The view's pitch in radians: positive looks up.
    pub pitch: f32,
    /// What it is doing.
    pub mode: Mode,
    /// Standing or crouched.
    pub posture: Posture,
    /// Walking or sprinting.
    pub gait: Gait,
    /// Which of its tuning's abilities it may use. Change this at any time.
    pub abilities: Abilities,
    /// The part of the velocity that came from pushes, which input does not erase.
    pub(crate) pushed: Vec3,
    /// Whether it keeps its momentum until it lands, whatever its air style.
    pub(crate) is_thrown: bool,
    pub(crate) held: Buttons,
    pub(crate) wants_crouch: bool,
    /// For how many more seconds no ladder can be taken hold of.
    pub(crate) ladder_cooldown: f32,
    pub(crate) jump: JumpMemory,
    pub(crate) slide: SlideMemory,
    pub(crate) wall: WallMemory,
    pub(crate) dashes: DashesUsed,
    /// The state of each of a game's own moves.
    pub(crate) custom: Vec<Vec<u8>>,
}

impl Character {
    /// At rest with its feet at `position`, facing `yaw` radians, with every ability allowed.
    pub fn new(position: Vec3, yaw: f32) -> Self {
        Self {
            mover: Mover::new(position),
            acceleration: Vec3::ZERO,
            yaw,
            pitch: 0.0,
            mode: Mode::FALLING,
            posture: Posture::Standing,
            gait: Gait::Walk,
            abilities: Abilities::all(),
            pushed: Vec3::ZERO,
            is_thrown: false,
            held: Buttons::NONE,
            wants_crouch: false,
            ladder_cooldown: 0.0,
            jump: JumpMemory::default(),
            slide: SlideMemory::default(),
            wall: WallMemory::default(),
            dashes: DashesUsed::default(),
            custom: Vec::new(),
        }
    }

    /// Adds to the velocity, as a jump pad or a blast does. Unlike a write to `velocity`, this
    /// outlasts the approach and instant styles.
    pub fn push(&mut self, velocity: Vec3) {
        if velocity.is_finite() {
            self.mover.velocity += velocity;
            self.pushed += flat(velocity, self.up);
        }
    }

    /// Replaces the velocity, so that it outlasts the approach and instant styles as a
    /// [push](Self::push) does, and ends any move that would override it.
    pub fn launch(&mut self, velocity: Vec3) {
        (self.mover.velocity, self.pushed) = (Vec3::ZERO, Vec3::ZERO);
        self.is_thrown = false;
        self.push(velocity);
        if let Mode::WallRunning(_) | Mode::Mantling(_) | Mode::Dashing(_) = self.mode {
            self.mode = Mode::FALLING;
        }
    }

    /// [Launches](Self::launch) it at a target. The approach and instant styles would bring it down
    /// short, so for this flight they give way to the accelerate style.
    pub fn throw(&mut self, velocity: Vec3) {
        self.launch(velocity);
        self.is_thrown = true;
    }

    /// Teleports it, at rest and with no move under way. It keeps its abilities and its up.
    pub fn restart(&mut self, position: Vec3, yaw: f32) {
        *self = Self {
            mover: self.mover,
            abilities: self.abilities,
            held: self.held,
            ..Self::new(position, yaw)
        };
        (self.position, self.velocity, self.ground) = (position, Vec3::ZERO, None);
    }

    /// Where it sees from, before any camera effect.
    pub fn eye(&self, tuning: &Tuning) -> Vec3 {
        self.position + self.up * self.height(tuning) * tuning.camera.eye.height
    }

    /// The capsule's height in its present posture.
    pub fn height(&self, tuning: &Tuning) -> f32 {
        match (self.posture, &tuning.crouch) {
            (Posture::Crouched, Some(crouch)) => crouch.height,
            _ => tuning.body.height,
        }
    }

    /// The space that it takes up.
    pub fn capsule(&self, tuning: &Tuning) -> Capsule {
        Capsule::standing(
            self.position,
            self.up,
            tuning.body.radius,
            self.height(tuning),
        )
    }

    /// The normal of the wall that it is running along.
    pub fn wall(&self) -> Option<Vec3> {
        match self.mode {
            Mode::WallRunning(run) => Some(run.normal),
            _ => None,
        }
    }

    /// The least rotation that takes +Y to its `up`. Yaw and pitch are measured within this.
    pub fn frame(&self) -> Mat3 {
        let Vec3 { x, y, z } = self.up;
        let lean = x * x + z * z;
        if lean < 1e-12 {
            // Upside down, any half turn would do; a roll keeps the heading.
            return Mat3::from_diagonal(Vec3::new(y.signum(), y.signum(), 1.0));
        }
        let fold = (1.0 - y) / lean;
        let right = Vec3::new(1.0 - x * x * fold, -x, -x * z * fold);
        Mat3::from_cols(right, self.up, right.cross(self.up))
    }

    /// The level unit direction of the view.
    pub fn facing(&self) -> Vec3 {
        let (sine, cosine) = libm::sincosf(self.yaw);
        self.frame() * Vec3::new(-sine, 0.0, -cosine)
    }

    /// The unit direction of the view.
    pub fn looking(&self) -> Vec3 {
        let (sine, cosine) = libm::sincosf(self.pitch);
        self.facing() * cosine + self.up * sine
    }

    /// The input that does nothing and keeps the view.
    pub fn neutral_input(&self) -> Input {
        Input {
            yaw: self.yaw,
            pitch: self.pitch,
            ..Input::default()
        }
    }
}

impl Deref for Character {
    type Target = Mover;

    fn deref(&self) -> &Mover {
        &self.mover
    }
}

impl DerefMut for Character {
    fn deref_mut(&mut self) -> &mut Mover {
        &mut self.mover
    }
}
