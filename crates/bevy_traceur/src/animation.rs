//! What an animator needs to know of a character.

use bevy::prelude::*;
use traceur::{
    Who,
    motion::{Gait, Mode, Posture},
};

use crate::{Simulated, Simulation};

/// Put this on a player or an enemy, and after each tick it holds what chooses and blends its clips.
///
/// Moments, such as a jump, a landing or a shot, are [`WorldEvent`](crate::WorldEvent)s.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Debug, PartialEq, Clone)]
pub struct Animation {
    /// What it is doing.
    pub activity: Activity,
    /// For how many seconds it has been doing that.
    pub elapsed: f32,
    /// Its velocity in m/s, as its `Transform` sees it: −Z is forward, X is right and Y is up. A
    /// platform's motion is no part of it.
    pub velocity: Vec3,
    /// Its speed in m/s, leaving out rising and falling.
    pub speed: f32,
    /// Whether it is crouched.
    pub crouched: bool,
    /// Whether it is sprinting.
    pub sprinting: bool,
    /// The side of the wall that it is running along: −1 for left, 1 for right and 0 for none.
    pub wall_side: f32,
    /// How far it looks up, in radians.
    pub pitch: f32,
    /// How far an enemy's wind-up or fuse has run, from 0 to 1.
    pub wind_up: Option<f32>,
    /// The health that it has left, from 0 to 1.
    pub health: f32,
}

/// What a character is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect)]
pub enum Activity {
    /// Standing, walking or running.
    #[default]
    Grounded,
    /// Jumping, falling or flying.
    Airborne,
    /// Falling slowly, with the glide held.
    Gliding,
    /// Sliding along the ground.
    Sliding,
    /// Running along a wall.
    WallRunning,
    /// Climbing onto a ledge.
    Mantling,
    /// Dashing.
    Dashing,
    /// Swimming.
    Swimming,
    /// On a ladder.
    Climbing,
    /// In a game's own move, by its place in the registry.
    Custom(usize),
}

impl From<Mode> for Activity {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Grounded => Self::Grounded,
            Mode::Airborne(air) if air.gliding => Self::Gliding,
            Mode::Airborne(_) => Self::Airborne,
            Mode::Sliding => Self::Sliding,
            Mode::WallRunning(_) => Self::WallRunning,
            Mode::Mantling(_) => Self::Mantling,
            Mode::Dashing(_) => Self::Dashing,
            Mode::Swimming => Self::Swimming,
            Mode::Climbing => Self::Climbing,
            Mode::Custom(index) => Self::Custom(index),
        }
    }
}

pub fn describe(
    simulation: Res<Simulation>,
    mut characters: Query<(&Simulated, &Transform, &mut Animation)>,
) {
    for (&Simulated(who), transform, mut animation) in &mut characters {
        let Some((body, health)) = simulation.body(who).zip(simulation.health(who)) else {
            continue;
        };
        let inward = transform.rotation.inverse();
        let velocity = inward * body.velocity;
        let mut now = Animation {
            velocity,
            speed: velocity.xz().length(),
            health: health.share(),
            ..default()
        };
        if let Who::Player(id) = who
            && let Some(traceur::Player { character, .. }) = simulation.player(id)
        {
            now.activity = character.mode.into();
            now.crouched = character.posture == Posture::Crouched;
            now.sprinting = character.gait == Gait::Sprint;
            now.wall_side = (character.wall()).map_or(0.0, |normal| -(inward * normal).x.signum());
            now.pitch = character.pitch;
        } else if let Who::Enemy(id) = who
            && let Some(enemy) = simulation.enemy(id)
        {
            if !enemy.is_grounded() {
                now.activity = Activity::Airborne;
            }
            now.wind_up = enemy.wind_up();
        }
        if now.activity == animation.activity {
            now.elapsed = animation.elapsed + simulation.dt();
        }
        *animation = now;
    }
}
