//! A movement of the game's own, with its own settings and state, which files then name like any other.
//!
//! The enemy circles its target and changes direction now and then. The fight is rolled back halfway.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use traceur::combat::Definitions;
use traceur::enemy::{Block, Intent, Moment, Movement, Turn};
use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::Tuning;
use traceur::motion::file::{FileError, Source};
use traceur::{Registry, World};

/// Circles its target.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Circle {
    /// How far from its target it keeps.
    #[schemars(range(min = 1.0, max = 50.0), extend("unit" = "m"))]
    radius: f32,
    /// Its speed round the circle.
    #[schemars(range(min = 0.0, max = 30.0), extend("unit" = "m/s"))]
    speed: f32,
    /// How long it goes each way.
    #[schemars(range(min = 0.1, max = 60.0), extend("unit" = "s"))]
    swap: f32,
}

impl Default for Circle {
    fn default() -> Self {
        Self {
            radius: 6.0,
            speed: 4.0,
            swap: 3.0,
        }
    }
}

/// What each enemy remembers. Snapshots and replays hold it.
#[derive(Default, Serialize, Deserialize)]
struct Orbit {
    clockwise: bool,
    swaps: Moment,
}

impl Block for Circle {
    const NAME: &str = "circle";
    type State = Orbit;
}

impl Movement for Circle {
    fn intend(&self, orbit: &mut Orbit, turn: &mut Turn) -> Intent {
        let Some(target) = turn.target() else {
            return Intent::Stay;
        };
        if turn.has_come(orbit.swaps) {
            *orbit = Orbit {
                clockwise: !orbit.clockwise,
                swaps: turn.after(self.swap),
            };
        }
        let offset = (target.feet() - turn.enemy().position()).with_y(0.0);
        let inward = offset.normalize_or_zero();
        let around = inward.cross(Vec3::Y) * if orbit.clockwise { -1.0 } else { 1.0 };
        let correction = inward * (offset.length() - self.radius);
        Intent::Move((around + correction).normalize_or_zero() * self.speed)
    }
}

const DUELLIST: &str = r#"
[enemies.duellist]
movement = { circle = { radius = 5 } }
abilities = [{ shoot = { projectile = { damage = 1, knock_back = 0 } } }]
"#;

fn main() -> Result<(), FileError> {
    let registry = Registry::default().with_movement::<Circle>();
    let definitions = Definitions::load(&registry, &[Source::new("duellist.toml", DUELLIST)])?;
    let level = Level::from_bytes(
        "yard.toml",
        b"box = [{ at = [0, -1, 0], size = [40, 1, 40] }]",
    )?;

    let mut world = World::new(Arc::new(level), 60.0);
    world.set_definitions(Arc::new(definitions));
    let player = world.spawn_player(Arc::new(Tuning::default()), Vec3::ZERO, 0.0);
    let duellist = world.spawn_enemy("duellist", Vec3::X * 12.0, 0.0).unwrap();

    let four_seconds = |world: &mut World| {
        (0..240).for_each(|_| world.step(&[]));
        world.enemy(duellist).unwrap().position()
    };
    four_seconds(&mut world);
    let mut snapshot = world.clone();
    let place = four_seconds(&mut world);
    assert_eq!(four_seconds(&mut snapshot), place);
    assert!((place.length() - 5.0).abs() < 0.2);

    let health = world.player(player).unwrap().health.current;
    assert!(health < 100.0);
    println!("The duellist is at {place:.1}, and the player has {health} health.");
    Ok(())
}

#[test]
fn the_duellist_circles_and_shoots() {
    main().unwrap();
}
