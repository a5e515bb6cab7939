//! Health, patterns, projectiles and weapons.

mod definitions;
mod guns;
mod health;
mod limits;
mod patterns;
mod projectiles;
mod sweeps;
mod sword;

use std::sync::Arc;

use traceur::collide::{Aabb, Pose, ShapeBuilder, Solid, Surface};
use traceur::combat::{Definitions, Event, Firing, PatternId};
use traceur::glam::{Vec3, vec3};
use traceur::motion::Buttons;
use traceur::motion::file::{FileError, Source};
use traceur::{EventKind, Registry, Who};

use crate::fixture::{FLOOR, Play, level};

const RATES: [f32; 4] = [30.0, 60.0, 144.0, 240.0];

/// Far from the floor and the player.
const SKY: Vec3 = vec3(0.0, 500.0, 0.0);

/// An enemy of the default size that only stands there.
const DUMMY: &str = "
[enemies.dummy]
health = 1000
movement = 'stationary'
knock_back = 0
";

fn load(text: &str) -> Result<Definitions, FileError> {
    let built_in = Definitions::built_in();
    built_in.with(&Registry::default(), &[Source::new("mine.toml", text)])
}

/// A player who has settled on the floor among `tables`, with these definitions and a `dummy`.
fn range(rate: f32, tables: &str, definitions: &str) -> Play {
    let mut play = Play::new(level(&format!("{FLOOR}{tables}")), "momentum", rate);
    let loaded = load(&format!("{definitions}\n{DUMMY}"));
    (play.world).set_definitions(Arc::new(loaded.unwrap_or_else(|error| panic!("{error}"))));
    play.wait(0.2).log.clear();
    play
}

/// A wall across the level, 1 cm thick and 20 m high, whose near face is `distance` ahead.
fn wall(distance: f32) -> String {
    let z = -distance - 0.005;
    format!("[[box]]\nat = [0, 0, {z}]\nsize = [400, 20, 0.01]\n")
}

fn slab(centre: Vec3, size: Vec3) -> Solid {
    let (min, max) = (-size / 2.0, size / 2.0);
    let mut builder = ShapeBuilder::default();
    builder.convex(&Aabb { min, max }.triangles(), Surface::default());
    Solid::new(Arc::new(builder.build())).at(Pose::from_translation(centre))
}

fn firing(pattern: &str, from: Vec3, toward: Vec3) -> Firing {
    Firing::new(PatternId::of(pattern), Who::World, from, toward)
}

#[track_caller]
fn assert_near(found: f32, wanted: f32, margin: f32) {
    assert!((found - wanted).abs() <= margin, "{found} is not {wanted}");
}

impl Play {
    fn me(&self) -> Who {
        Who::Player(self.id)
    }

    fn idle(&mut self) -> &mut Self {
        self.tick(0.0, Buttons::NONE)
    }

    fn armed(mut self, weapon: &str) -> Self {
        assert!(self.world.give_weapon(self.id, weapon));
        self
    }

    fn enemy_at(&mut self, name: &str, feet: impl Into<Vec3>) -> Who {
        Who::Enemy(self.world.spawn_enemy(name, feet.into(), 0.0).unwrap())
    }

    fn shoot(&mut self, firing: Firing) -> &mut Self {
        self.world.fire(firing).unwrap();
        self
    }

    /// The health that it has lost.
    fn wounds(&self, who: Who) -> f32 {
        let health = self.world.health(who).unwrap();
        health.max - health.current
    }

    /// Whom and where each shot has struck.
    fn impacts(&self) -> Vec<(Who, Vec3)> {
        let is_impact = |kind: &_| matches!(kind, &EventKind::Combat(Event::Impact { .. }));
        let impacts = self.log.iter().filter(|event| is_impact(&event.kind));
        impacts.map(|event| (event.who, event.at)).collect()
    }

    /// Holds buttons until an event of this kind, and returns the seconds that passed.
    fn time_until(&mut self, kind: &str, buttons: Buttons) -> f32 {
        for ticks in 1..5000 {
            self.tick(0.0, buttons);
            if (self.world.events().iter()).any(|event| event.kind.name() == kind) {
                return ticks as f32 * self.world.dt();
            }
        }
        panic!("no `{kind}`");
    }
}
