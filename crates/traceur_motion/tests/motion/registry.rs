//! A game's own moves.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;
use traceur_motion::{Buttons, Character, Flight, Input, Move, Registry, Step, Tuning};

use crate::assert_near;
use crate::fixture::Site;

/// Rises steadily for ten ticks.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Rocket {
    #[schemars(range(min = 0.0, max = 50.0))]
    speed: f32,
}

impl Move for Rocket {
    const NAME: &str = "rocket";
    type State = u32;

    fn begin(&self, fuel: &mut u32, step: &mut Step, button: Buttons) -> bool {
        *fuel = 10;
        step.pressed.contains(button)
    }

    fn run(&self, fuel: &mut u32, step: &mut Step, _: Buttons) -> bool {
        step.fly(Vec3::Y * self.speed * step.dt, Flight::SKIMMING);
        *fuel -= 1;
        *fuel > 0
    }
}

fn load(text: &str) -> Result<Tuning, traceur_motion::file::FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Registry::default()
        .with_move::<Rocket>()
        .load(file.path().to_str().unwrap(), &[])
}

#[test]
fn a_move_has_settings_a_button_an_ability_and_state_that_serialises() {
    let tuning = load("[custom.rocket]\nspeed = 3")
        .unwrap()
        .with(&["custom.rocket.speed=6".into()])
        .unwrap();
    let (scene, registry) = (Site::floor().scene(), tuning.moves.registry());
    let input = Input {
        buttons: registry.button("rocket").unwrap(),
        ..Input::default()
    };
    let run = |character: &mut Character, ticks: u32| {
        (0..ticks).for_each(|_| character.step(&tuning, input, 1.0 / 60.0, &scene, &mut |_| ()))
    };

    let mut character = Character::new(Vec3::ZERO, 0.0);
    run(&mut character, 4);
    let mut restored: Character =
        serde_json::from_str(&serde_json::to_string(&character).unwrap()).unwrap();
    run(&mut restored, 6);
    assert_near!(restored.position.y, 6.0 * 10.0 / 60.0, 0.01);
    assert_eq!(
        (character.mode.name(), restored.mode.name()),
        ("custom", "airborne")
    );

    character
        .abilities
        .remove(registry.ability("rocket").unwrap());
    run(&mut character, 1);
    assert_eq!(character.mode.name(), "airborne");
}

#[test]
fn a_moves_bad_settings_are_refused_with_their_line() {
    for (text, line, cause) in [
        ("\n[custom.roket]", 2, "`rocket`"),
        ("[custom.rocket]\n\nsped = 1", 3, "`speed`"),
        ("[custom.rocket]\nspeed = 51", 2, "from 0 to 50"),
    ] {
        let error = load(text).unwrap_err();
        assert!(
            error.line() == Some(line) && error.cause.contains(cause),
            "{error}"
        );
    }
    assert!(
        load("")
            .unwrap()
            .with(&["custom.rocket.speed=51".into()])
            .is_err()
    );
}
