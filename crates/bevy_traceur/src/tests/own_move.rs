use std::fs;

use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;
use traceur::motion::{Buttons, Flight, Move, Registry, Step, file::Source};

use super::{
    files::save,
    game::{Game, assert_near},
};
use crate::*;

#[derive(Deserialize, JsonSchema)]
#[serde(default)]
struct Rocket {
    /// How fast it rises.
    speed: f32,
}

impl Default for Rocket {
    fn default() -> Self {
        Self { speed: 3.0 }
    }
}

impl Move for Rocket {
    const NAME: &str = "rocket";
    type State = f32;

    fn begin(&self, _: &mut f32, step: &mut Step, button: Buttons) -> bool {
        step.holds(button)
    }

    fn run(&self, _: &mut f32, step: &mut Step, button: Buttons) -> bool {
        step.character.velocity = Vec3::Y * self.speed;
        step.fly(step.character.velocity * step.dt, Flight::SKIMMING);
        step.holds(button)
    }
}

pub fn registry() -> Registry {
    Registry::default().with_move::<Rocket>()
}

#[test]
fn it_is_bound_by_name_and_survives_a_reload() {
    let mut game = Game::new(&[]);
    let path = game.path("mine.toml");
    fs::write(&path, "").unwrap();
    let keys = Source::new("keys.toml", "rocket = [\"G\"]");
    game.edit().insert((
        Player::new(registry().load("momentum", &[]).unwrap()),
        Controls::default()
            .with_moves(&registry())
            .rebound(&keys)
            .unwrap(),
        TuningFile::new(&path),
    ));
    game.key(KeyCode::KeyG, true);
    game.ticks(60);
    assert_near(game.get::<Motion>().position.y, 3.0, 0.1);

    save(&mut game, &path, "[custom.rocket]\nspeed = 8");
    game.ticks(1);
    assert_eq!(game.get::<Motion>().velocity, Vec3::Y * 8.0);
}
