//! A scene, an input and an expectation, in few words.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::{Buttons, Input, Tuning};
use traceur::{Event, Player, PlayerId, World};

/// A floor whose top is at height 0, with the start at the origin. Tables may follow it.
pub const FLOOR: &str =
    "start = { at = [0, 0, 0] }\n[[box]]\nat = [0, -1, 0]\nsize = [400, 1, 400]\n";

pub fn level(text: &str) -> Arc<Level> {
    let level = Level::from_bytes("test.toml", text.as_bytes());
    Arc::new(level.unwrap_or_else(|error| panic!("{error}")))
}

pub fn flat_world() -> World {
    World::new(level(FLOOR), 60.0)
}

pub fn preset(name: &str) -> Arc<Tuning> {
    Arc::new(Tuning::preset(name).unwrap())
}

/// One of the real levels that may lie beside the repository, such as `recast/dungeon.obj`.
pub fn real_level(name: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/levels");
    Some(folder.join(name)).filter(|path| path.exists())
}

/// A world with one player, and all that has happened in it.
#[derive(Clone)]
pub struct Play {
    pub world: World,
    pub id: PlayerId,
    pub log: Vec<Event>,
}

impl Play {
    /// On [`FLOOR`] with these tables after it, under `momentum` at 60 Hz.
    pub fn on_floor(tables: &str) -> Self {
        Self::new(level(&format!("{FLOOR}{tables}")), "momentum", 60.0)
    }

    pub fn new(level: Arc<Level>, tuning: &str, rate: f32) -> Self {
        let (start, mut world) = (level.start, World::new(level, rate));
        let id = world.spawn_player(preset(tuning), start.position, start.yaw);
        let log = Vec::new();
        Self { world, id, log }
    }

    pub fn player(&mut self) -> &mut Player {
        self.world.player_mut(self.id).unwrap()
    }

    pub fn feet(&self) -> Vec3 {
        self.world.player(self.id).unwrap().character.position
    }

    /// One tick, keeping the view.
    pub fn tick(&mut self, forward: f32, buttons: Buttons) -> &mut Self {
        let input = Input {
            forward,
            buttons,
            ..self.player().character.neutral_input()
        };
        self.world.step(&[(self.id, input)]);
        self.log.extend_from_slice(self.world.events());
        self
    }

    pub fn hold(&mut self, seconds: f32, forward: f32, buttons: Buttons) -> &mut Self {
        for _ in 0..(seconds / self.world.dt()).round() as usize {
            self.tick(forward, buttons);
        }
        self
    }

    pub fn wait(&mut self, seconds: f32) -> &mut Self {
        self.hold(seconds, 0.0, Buttons::NONE)
    }

    pub fn walk(&mut self, seconds: f32) -> &mut Self {
        self.hold(seconds, 1.0, Buttons::NONE)
    }

    /// One tick with the button down and one with it up.
    pub fn press(&mut self, button: Buttons) -> &mut Self {
        self.tick(0.0, button).tick(0.0, Buttons::NONE)
    }

    /// Teleports the player, at rest.
    pub fn go_to(&mut self, feet: impl Into<Vec3>) -> &mut Self {
        let character = &mut self.player().character;
        (character.position, character.velocity) = (feet.into(), Vec3::ZERO);
        self
    }

    pub fn look_at(&mut self, point: impl Into<Vec3>) -> &mut Self {
        let player = self.player();
        let to = (point.into() - player.eye()).normalize();
        player.character.yaw = libm::atan2f(-to.x, -to.z);
        player.character.pitch = libm::asinf(to.y);
        self
    }

    /// How many events of this kind there have been, such as `door_opened`.
    pub fn count(&self, kind: &str) -> usize {
        let kinds = self.log.iter().map(|event| event.kind.name());
        kinds.filter(|name| name == kind).count()
    }
}
