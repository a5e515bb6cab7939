//! Enemies.

mod abilities;
mod aggro;
mod cover;
mod definitions;
mod life;
mod movements;
mod paths;
mod placed;
mod states;

use std::sync::Arc;

use traceur::collide::Capsule;
use traceur::combat::{self, Damage, Definitions, Team};
use traceur::enemy::{Enemy, EnemyId, HostTarget};
use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::file::{FileError, Source};
use traceur::{Event, EventKind, Options, Registry, Who, World};

use crate::fixture::level;

/// A floor at height 0, from −70 to 200 in X. It is narrow, so that its navmesh bakes quickly.
const FLOOR: &str = "start.at = [0, 0, 0]\n[[box]]\nat = [65, -1, 0]\nsize = [270, 1, 44]\n";

/// A target that stands where it is put, and takes any beating.
const DUMMY: Who = Who::Host(1);

/// An enemy that always knows where the dummy is.
const HOUND: &str = "[enemies.hound]\naggro = { range = 1000, needs_sight = false }\n";

fn load(definitions: &str) -> Result<Definitions, FileError> {
    Definitions::load(
        &Registry::default(),
        &[Source::new("test.toml", definitions)],
    )
}

/// A `[[box]]` table.
fn block(at: [f32; 3], size: [f32; 3]) -> String {
    format!("[[box]]\nat = {at:?}\nsize = {size:?}\n")
}

/// A world, and all that has happened in it, each with the time at which its tick began.
#[derive(Clone)]
struct Fight {
    world: World,
    log: Vec<(f32, Event)>,
}

impl Fight {
    /// On [`FLOOR`] with these tables after it, with the dummy at the origin.
    fn new(tables: &str, definitions: &str) -> Self {
        Self::with(
            level(&format!("{FLOOR}{tables}")),
            definitions,
            Options::default(),
        )
    }

    fn at_rate(rate: f32, tables: &str, definitions: &str) -> Self {
        let options = Options {
            rate,
            ..Options::default()
        };
        Self::with(level(&format!("{FLOOR}{tables}")), definitions, options)
    }

    fn with(level: Arc<Level>, definitions: &str, options: Options) -> Self {
        let mut fight = Self {
            world: World::with_options(level, options),
            log: Vec::new(),
        };
        fight.define(definitions).dummy(Vec3::ZERO);
        fight
    }

    fn define(&mut self, definitions: &str) -> &mut Self {
        let definitions = load(definitions).unwrap_or_else(|error| panic!("{error}"));
        self.world.set_definitions(definitions.into());
        self
    }

    fn dummy(&mut self, feet: impl Into<Vec3>) -> &mut Self {
        let target = HostTarget {
            capsule: Capsule::standing(feet.into(), Vec3::Y, 0.4, 1.8),
            velocity: Vec3::ZERO,
            team: Team::players(),
        };
        self.world.set_host_target(1, target);
        self
    }

    fn spawn(&mut self, name: &str, feet: impl Into<Vec3>) -> EnemyId {
        self.world.spawn_enemy(name, feet.into(), 0.0).unwrap()
    }

    fn enemy(&self, id: EnemyId) -> &Enemy {
        self.world.enemy(id).expect("it is alive")
    }

    fn feet(&self, id: EnemyId) -> Vec3 {
        self.enemy(id).position()
    }

    fn state(&self, id: EnemyId) -> &str {
        &self.enemy(id).state(&self.world).unwrap().name
    }

    fn target(&self, id: EnemyId) -> Option<Who> {
        self.enemy(id).target().map(|target| target.who)
    }

    fn hit(&mut self, id: EnemyId, amount: f32, push: Vec3) -> &mut Self {
        let (by, at) = (Some(DUMMY), Vec3::ZERO);
        self.world.damage(
            Who::Enemy(id),
            Damage {
                amount,
                by,
                push,
                at,
            },
        );
        self
    }

    fn now(&self) -> f32 {
        self.world.tick() as f32 * self.world.dt()
    }

    fn tick(&mut self) -> &mut Self {
        let now = self.now();
        self.world.step(&[]);
        self.log
            .extend(self.world.events().iter().map(|event| (now, event.clone())));
        self
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        self.until(seconds, |_| false);
        self
    }

    /// Runs until `done`, which is asked after each tick. Returns whether that came in time.
    fn until(&mut self, seconds: f32, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        (0..(seconds / self.world.dt()).round() as usize).any(|_| done(self.tick()))
    }

    /// When each event of this kind happened.
    fn times(&self, kind: &str) -> Vec<f32> {
        let events = self
            .log
            .iter()
            .filter(|(_, event)| event.kind.name() == kind);
        events.map(|&(time, _)| time).collect()
    }

    /// The damage and the push of each blow that the dummy has taken.
    fn blows(&self) -> Vec<(f32, Vec3)> {
        let events = self.log.iter().filter(|(_, event)| event.who == DUMMY);
        let blow = |(_, event): &(f32, Event)| match event.kind {
            EventKind::Combat(combat::Event::Hurt { amount, push }) => Some((amount, push)),
            _ => None,
        };
        events.filter_map(blow).collect()
    }

    /// Each state that anyone has come to, and when.
    fn states(&self) -> Vec<(&str, f32)> {
        let changes = self
            .log
            .iter()
            .filter_map(|(time, event)| match &event.kind {
                EventKind::Enemy(traceur::enemy::Event::ChangedState { state }) => {
                    Some((&**state, *time))
                }
                _ => None,
            });
        changes.collect()
    }
}

#[track_caller]
fn assert_near(found: f32, wanted: f32, within: f32) {
    assert!(
        (found - wanted).abs() <= within,
        "{found} is not within {within} of {wanted}"
    );
}
