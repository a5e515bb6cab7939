//! What the camera needs to know of a character after one tick.

use glam::{Mat3, Vec3};

use crate::{Character, Mode, Tuning};

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub feet: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// Turns +Y to the character's up.
    pub frame: Mat3,
    pub yaw: f32,
    /// The capsule's, in its present posture.
    pub height: f32,
    pub radius: f32,
    pub sliding: bool,
    /// Whether it is climbing a ledge or a ladder, and so faces that and not its travel.
    pub climbing: bool,
    /// The normal of the wall being run.
    pub wall: Option<Vec3>,
}

impl Sample {
    pub fn of(character: &Character, tuning: &Tuning) -> Self {
        Self {
            feet: character.position,
            velocity: character.velocity,
            acceleration: character.acceleration,
            frame: character.frame(),
            yaw: character.yaw,
            height: character.height(tuning),
            radius: tuning.body.radius,
            sliding: character.mode == Mode::Sliding,
            climbing: matches!(character.mode, Mode::Climbing | Mode::Mantling(_)),
            wall: character.wall(),
        }
    }

    pub fn up(&self) -> Vec3 {
        self.frame.y_axis
    }
}
