//! A whole `momentum` tick with every ability on, alone and through the world.

use std::hint::black_box;
use std::sync::Arc;

use anyhow::Result;
use traceur::collide::Scene;
use traceur::glam::Vec3;
use traceur::motion::{Character, Input, Tuning};
use traceur::{Options, PlayerId, World};

use super::{
    Contender, HEIGHT, RADIUS, RATE_HERTZ, SLOPE_LIMIT, STEP_HEIGHT, Stance, TICK_SECONDS,
};
use crate::orders::Order;
use crate::stage::Stage;

/// The race speed that the preset's own walk and sprint stand for, in m/s.
const PRESET_SPEED: f32 = 8.0;

/// The preset, with the body that the peers have.
pub fn momentum() -> Result<Tuning> {
    let mut tuning = Tuning::load("momentum", &[])?;
    tuning.body.radius = RADIUS;
    tuning.body.height = HEIGHT;
    tuning.body.step_height = STEP_HEIGHT;
    tuning.body.slope_limit = SLOPE_LIMIT.to_degrees();
    Ok(tuning)
}

/// The same, walking and sprinting faster in proportion to the race's speed.
fn momentum_at(speed: f32) -> Result<Tuning> {
    let mut tuning = momentum()?;
    tuning.ground.speed *= speed / PRESET_SPEED;
    if let Some(sprint) = &mut tuning.sprint {
        sprint.speed *= speed / PRESET_SPEED;
    }
    Ok(tuning)
}

fn stance(character: &Character) -> Stance {
    Stance {
        feet: character.position,
        grounded: character.ground.is_some(),
    }
}

/// Characters stepped one by one, as by a host with its own world.
pub struct Characters {
    scene: Scene,
    tuning: Tuning,
    characters: Vec<Character>,
}

impl Characters {
    pub fn new(stage: &Stage, speed: f32) -> Result<Self> {
        Ok(Self {
            scene: stage.level.scene(),
            tuning: momentum_at(speed)?,
            characters: stage
                .starts
                .iter()
                .map(|&feet| Character::new(feet, 0.0))
                .collect(),
        })
    }
}

impl Contender for Characters {
    fn step(&mut self, orders: &[Order]) -> Result<()> {
        for (character, order) in self.characters.iter_mut().zip(orders) {
            character.step(
                &self.tuning,
                order.input,
                TICK_SECONDS,
                &self.scene,
                &mut |event| {
                    black_box(event);
                },
            );
        }
        Ok(())
    }

    fn stance(&self, index: usize) -> Stance {
        stance(&self.characters[index])
    }

    fn place(&mut self, index: usize, feet: Vec3) -> Result<()> {
        self.characters[index] = Character::new(feet, 0.0);
        Ok(())
    }
}

/// Players in a world.
pub struct Players {
    pub world: World,
    inputs: Vec<(PlayerId, Input)>,
}

impl Players {
    pub fn new(stage: &Stage, speed: f32) -> Result<Self> {
        let tuning = Arc::new(momentum_at(speed)?);
        let options = Options {
            rate: RATE_HERTZ,
            enemies: false,
            ..Options::default()
        };
        let mut world = World::with_options(stage.level.clone(), options);
        world.set_characters_collide(false);
        let spawn = |&feet| {
            (
                world.spawn_player(tuning.clone(), feet, 0.0),
                Input::default(),
            )
        };
        let inputs = stage.starts.iter().map(spawn).collect();
        Ok(Self { world, inputs })
    }
}

impl Contender for Players {
    fn step(&mut self, orders: &[Order]) -> Result<()> {
        for ((_, input), order) in self.inputs.iter_mut().zip(orders) {
            *input = order.input;
        }
        self.world.step(&self.inputs);
        Ok(())
    }

    fn stance(&self, index: usize) -> Stance {
        let player = self.world.player(self.inputs[index].0);
        stance(&player.expect("no player is despawned").character)
    }

    fn place(&mut self, index: usize, feet: Vec3) -> Result<()> {
        let player = self.world.player_mut(self.inputs[index].0);
        player.expect("no player is despawned").character = Character::new(feet, 0.0);
        Ok(())
    }
}
