//! A grappling hook: a move of the game's own, with its own button, settings and state.
//!
//! A player swings over a pit that no jump could cross, and the run is rolled back in mid-swing.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use traceur::World;
use traceur::glam::Vec3;
use traceur::level::Level;
use traceur::motion::file::FileError;
use traceur::motion::{Buttons, Event, Flight, Input, Move, Registry, Step};

/// The settings, which a tuning file may give under `[custom.grapple]`.
#[derive(Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Grapple {
    /// How far the hook flies.
    #[schemars(range(min = 1.0, max = 200.0), extend("unit" = "m"))]
    range: f32,
    /// How fast the rope is wound in.
    #[schemars(range(min = 0.0, max = 50.0), extend("unit" = "m/s"))]
    reel: f32,
}

impl Default for Grapple {
    fn default() -> Self {
        Self {
            range: 30.0,
            reel: 3.0,
        }
    }
}

impl Move for Grapple {
    const NAME: &str = "grapple";

    /// Where the hook holds.
    type State = Vec3;

    fn begin(&self, anchor: &mut Vec3, step: &mut Step, button: Buttons) -> bool {
        let throw = || {
            step.motor
                .query
                .ray(step.centre(), step.character.looking() * self.range)
        };
        let Some(hit) = step.pressed.contains(button).then(throw).flatten() else {
            return false;
        };
        *anchor = hit.point;
        step.emit(Event::Custom { name: "hooked" });
        true
    }

    fn run(&self, anchor: &mut Vec3, step: &mut Step, button: Buttons) -> bool {
        let rope = (*anchor - step.centre()).normalize_or_zero();
        let falling =
            step.character.velocity - step.character.up * (step.tuning.gravity.falling * step.dt);
        // The rope only pulls, and only as hard as it must to shorten.
        step.character.velocity = falling + rope * (self.reel - falling.dot(rope)).max(0.0);
        step.fly(step.character.velocity * step.dt, Flight::SKIMMING);
        step.holds(button)
    }
}

/// Two ledges 30 m apart, with a beam high over the middle.
const LEVEL: &str = "
start = { at = [0, 0, 0] }
box = [
    { at = [0, -1, 0], size = [8, 1, 4] },
    { at = [0, -1, -47], size = [8, 1, 30] },
    { at = [0, 18, -17], size = [8, 2, 4] },
]";

fn main() -> Result<(), FileError> {
    let registry = Registry::default().with_move::<Grapple>();
    let tuning = registry.load("momentum", &["custom.grapple.reel=2.5".into()])?;
    let button = registry.button(Grapple::NAME).expect("it was just added");

    let mut world = World::new(
        Arc::new(Level::from_bytes("pit.toml", LEVEL.as_bytes())?),
        60.0,
    );
    let id = world.spawn_player(Arc::new(tuning), Vec3::ZERO, 0.0);
    let run_until = |world: &mut World, end: u64| {
        while world.tick() < end {
            let buttons = if world.tick() < 155 {
                button
            } else {
                Buttons::NONE
            };
            world.step(&[(
                id,
                Input {
                    pitch: 45_f32.to_radians(),
                    buttons,
                    ..Input::default()
                },
            )]);
        }
        let character = world.player(id).expect("it was spawned").character.clone();
        println!(
            "tick {end}: {} at {:.2}",
            character.mode.name(),
            character.position
        );
        character
    };

    assert_eq!(run_until(&mut world, 60).mode.name(), "custom");
    let mut snapshot = world.clone();
    let landed = run_until(&mut world, 360);
    assert!(
        landed.mode.is_on_ground() && landed.position.z < -32.0,
        "the swing fell short"
    );
    assert_eq!(
        run_until(&mut snapshot, 360),
        landed,
        "the snapshot lost the rope"
    );
    Ok(())
}

#[test]
fn the_swing_crosses_the_pit_and_survives_a_rollback() {
    main().unwrap();
}
