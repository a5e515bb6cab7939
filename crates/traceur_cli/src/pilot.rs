//! One player in a world of their own, who can be copied to try things out.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use traceur::motion::{Buttons, Character, Input, Tuning};
use traceur::{Player, PlayerId, World};

/// How many angles between ahead and sideways are tried for an air-strafe.
const STRAFE_ANGLES: u8 = 30;

#[derive(Clone)]
pub struct Pilot {
    pub world: World,
    pub id: PlayerId,
}

impl Pilot {
    pub fn new(mut world: World, tuning: &Arc<Tuning>, feet: Vec3, yaw: f32) -> Self {
        let id = world.spawn_player(tuning.clone(), feet, yaw);
        Self { world, id }
    }

    pub fn player(&self) -> &Player {
        (self.world.player(self.id)).expect("a pilot is never despawned")
    }

    pub fn character(&self) -> &Character {
        &self.player().character
    }

    pub fn character_mut(&mut self) -> &mut Character {
        &mut self
            .world
            .player_mut(self.id)
            .expect("a pilot is never despawned")
            .character
    }

    pub fn step(&mut self, input: Input) {
        self.world.step(&[(self.id, input)]);
    }

    pub fn is_on_ground(&self) -> bool {
        self.character().ground.is_some()
    }

    /// Horizontal speed.
    pub fn speed(&self) -> f32 {
        self.character().velocity.xz().length()
    }

    /// How many ticks last `seconds`.
    pub fn ticks(&self, seconds: f32) -> usize {
        (seconds / self.world.dt()).round() as usize
    }

    /// Hops, with `buttons` held in the air, where it turns toward `heading` at whichever angle
    /// gains most speed. Trying the angles out works for any style of air control.
    pub fn strafe_jump(&self, heading: f32, buttons: Buttons) -> Input {
        let input = |yaw, buttons| Input {
            forward: 1.0,
            yaw,
            buttons: buttons | Buttons::SPRINT,
            ..Input::default()
        };
        if self.is_on_ground() {
            return input(heading, Buttons::JUMP);
        }
        let travel = yaw_of(self.character().velocity);
        let side = libm::sinf(heading - travel).signum();
        let angles = (0..=STRAFE_ANGLES)
            .rev()
            .map(|step| FRAC_PI_2 * f32::from(step) / f32::from(STRAFE_ANGLES));
        // Only the character is tried, so that the cost does not grow with the world.
        let (tuning, solids) = (&self.player().tuning, self.world.query(self.id));
        let trials = angles.map(|angle| {
            let (mut trial, input) = (
                self.character().clone(),
                input(travel + side * angle, buttons),
            );
            trial.step(tuning, input, self.world.dt(), &solids, &mut drop);
            (trial.velocity.xz().length(), input)
        });
        trials
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(input(heading, buttons), |best| best.1)
    }
}

/// The yaw that faces along `direction`.
pub fn yaw_of(direction: Vec3) -> f32 {
    libm::atan2f(-direction.x, -direction.z)
}
