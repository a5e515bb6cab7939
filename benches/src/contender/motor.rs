//! Traceur's motor alone.

use anyhow::Result;
use traceur::collide::Scene;
use traceur::glam::Vec3;
use traceur::motion::{Body, Mover};

use super::runner::Motor;
use super::{Stance, TICK_SECONDS, tick};
use crate::stage::Stage;

pub struct Traceur {
    scene: Scene,
    body: Body,
}

impl Motor for Traceur {
    type Capsule = Mover;

    fn new(stage: &Stage) -> Result<Self> {
        Ok(Self {
            scene: stage.level.scene(),
            body: tick::momentum()?.body,
        })
    }

    fn spawn(&mut self, feet: Vec3) -> Result<Mover> {
        Ok(Mover::new(feet))
    }

    fn advance(&mut self, mover: &mut Mover, velocity: Vec3) -> Result<Stance> {
        mover.velocity = velocity;
        mover.advance(&self.body, TICK_SECONDS, &self.scene);
        Ok(Stance {
            feet: mover.position,
            grounded: mover.ground.is_some(),
        })
    }
}
