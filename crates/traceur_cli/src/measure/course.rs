//! The test track: a long runway that ends at z = 0 in a drop, and the blocks that trials add.

use std::sync::Arc;

use glam::{Vec3, vec3};
use traceur::World;
use traceur::level::Level;
use traceur::motion::{Abilities, Buttons, Input, Tuning};

use crate::pilot::Pilot;

/// The length of the runway and of every block.
pub const LENGTH_M: f32 = 4000.0;

/// How wide they are, and how far down they reach.
const WIDTH_M: f32 = 200.0;

/// A run has reached its top speed after this long.
pub const RUN_UP_S: f32 = 5.0;

/// Nothing is followed for longer.
pub const TIME_LIMIT_S: f32 = 60.0;

/// Long enough for a character to settle on the ground.
const SETTLE_S: f32 = 0.5;

/// The gap between a runner and a wall beside them.
const WALL_GAP_M: f32 = 0.05;

/// What stands past the end of the runway.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// A block whose near top edge is this far on and this far up.
    pub ledge: Option<[f32; 2]>,
    /// A wall along the right-hand side.
    pub wall: bool,
}

pub struct Course {
    pub tuning: Arc<Tuning>,
    pub rate: f32,
}

impl Course {
    /// A player standing still at the far end of the runway, facing the edge.
    pub fn stand(&self) -> Pilot {
        let feet = Vec3::Z * LENGTH_M * 0.9;
        let mut pilot = Pilot::new(self.world(Layout::default()), &self.tuning, feet, 0.0);
        for _ in 0..pilot.ticks(SETTLE_S) {
            pilot.step(Input::default());
        }
        pilot
    }

    /// A player at the steady speed that `buttons` give.
    pub fn run_up(&self, buttons: Buttons) -> Pilot {
        let mut pilot = self.stand();
        for _ in 0..pilot.ticks(RUN_UP_S) {
            pilot.step(ahead(buttons));
        }
        pilot
    }

    /// A copy of `runner` in another layout, `back` metres before the edge, able only to sprint,
    /// crouch, jump and use `moves`.
    pub fn place(&self, runner: &Pilot, layout: Layout, back: f32, moves: &[Abilities]) -> Pilot {
        let mut pilot = Pilot::new(self.world(layout), &self.tuning, Vec3::ZERO, 0.0);
        let character = pilot.character_mut();
        *character = runner.character().clone();
        character.position.z = back;
        for (_, ability) in Abilities::NAMED {
            let is_basic =
                [Abilities::SPRINT, Abilities::CROUCH, Abilities::JUMP].contains(&ability);
            character
                .abilities
                .set(ability, is_basic || moves.contains(&ability));
        }
        pilot
    }

    fn world(&self, layout: Layout) -> World {
        let block = |x: f32, top: f32, z: f32| {
            let [at, size] = [vec3(x, -WIDTH_M, z), vec3(WIDTH_M, WIDTH_M + top, LENGTH_M)];
            format!("[[box]]\nat = {at}\nsize = {size}\n")
        };
        let mut text = "start.at = [0, 0, 1]\n".to_owned() + &block(0.0, 0.0, LENGTH_M / 2.0);
        if let Some([gap, height]) = layout.ledge {
            text += &block(0.0, height, -gap - LENGTH_M / 2.0);
        }
        if layout.wall {
            text += &block(
                WIDTH_M / 2.0 + self.tuning.body.radius + WALL_GAP_M,
                WIDTH_M,
                0.0,
            );
        }
        let level = Level::from_bytes("course.toml", text.as_bytes());
        World::new(
            Arc::new(level.expect("the course is within a level's limits")),
            self.rate,
        )
    }
}

pub fn ahead(buttons: Buttons) -> Input {
    Input {
        forward: 1.0,
        buttons,
        ..Input::default()
    }
}
