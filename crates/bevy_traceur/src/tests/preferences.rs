//! What a person may choose without touching the rules.

use crate::*;
use bevy::prelude::*;
use traceur::motion::{Buttons, Posture};

use super::game::{Game, assert_near};

fn tap(game: &mut Game, key: KeyCode) {
    for down in [true, false] {
        game.key(key, down);
        game.ticks(5);
    }
}

fn controls(game: &mut Game) -> Mut<'_, Controls> {
    game.app.world_mut().get_mut(game.player).unwrap()
}

#[test]
fn preferences_change_the_view_and_not_the_simulation() {
    let own = Preferences {
        mouse: 2.0,
        invert: true,
        field_of_view: 15.0,
        spring: 0.0,
        lean: 0.0,
        widen: 0.0,
        kick: 0.0,
        ..default()
    };
    let [usual, own] = [Preferences::default(), own].map(|preferences| {
        let mut game = Game::new(&["camera.field_of_view.vertical=70"]);
        game.edit().insert(preferences);
        game.key(KeyCode::KeyW, true);
        tap(&mut game, KeyCode::Space);
        tap(&mut game, KeyCode::KeyQ);
        let (hash, nod) = (game.simulation().state_hash(), game.eye().forward().y);
        let Some(Projection::Perspective(lens)) = game.app.world().get(game.camera) else {
            panic!("the camera has no lens");
        };
        let lens = lens.fov.to_degrees();
        game.mouse(50.0, 50.0);
        game.ticks(1);
        (hash, nod, lens, *game.get::<Aim>())
    });
    assert_eq!(own.0, usual.0);
    assert!(
        own.1.abs() < 1e-6 && usual.1.abs() > 1e-4,
        "{own:?} {usual:?}"
    );
    assert_near(own.2, 85.0, 1e-3);
    assert_near(own.3.yaw / usual.3.yaw, 2.0, 1e-4);
    assert_near(own.3.pitch / usual.3.pitch, -2.0, 1e-4);
}

#[test]
fn a_toggled_button_holds_until_its_next_press_whatever_the_tuning_says() {
    for tuned in ["crouch.toggle=false", "crouch.toggle=true"] {
        let mut game = Game::new(&[tuned]);
        controls(&mut game).toggles = Buttons::CROUCH;
        game.ticks(1);
        for posture in [Posture::Crouched, Posture::Standing, Posture::Crouched] {
            tap(&mut game, KeyCode::KeyC);
            assert_eq!(game.get::<Motion>().posture, posture, "{tuned}");
        }
    }
}

#[test]
fn the_press_that_ends_a_pause_does_nothing_in_the_game() {
    let mut game = Game::new(&[]);
    let toggle = |game: &mut Game| {
        game.app
            .world_mut()
            .resource_mut::<Time<Virtual>>()
            .toggle()
    };
    toggle(&mut game);
    game.key(KeyCode::Space, true);
    game.ticks(1);
    toggle(&mut game);
    game.ticks(10);
    game.key(KeyCode::Space, false);
    game.ticks(1);
    assert_eq!(game.jumps(), 0);
    tap(&mut game, KeyCode::Space);
    assert_eq!(game.jumps(), 1);
}

#[test]
fn a_prompt_names_the_binding_on_the_device_that_was_used_last() {
    let read = |game: &Game| {
        let prompts = game.app.world().resource::<Prompts>();
        let phrases = prompts.phrases("{move}, {{jump} {glide}{x} {");
        String::from_iter(phrases.into_iter().map(|phrase| match phrase {
            Phrase::Words(words) => words.to_owned(),
            Phrase::Key(caption) => format!("[{caption}]"),
        }))
    };
    let mut game = Game::new(&[]);
    assert_eq!(read(&game), "[W A S D], {[Space] [F]{x} {");

    let pad = game.plug_in();
    game.push(pad, GamepadButton::North, 1.0);
    game.ticks(2);
    assert_eq!(read(&game), "[Left stick], {[A] [LB]{x} {");

    *controls(&mut game).switches_mut("jump").unwrap() = vec![Switch::Wheel(-1.0)];
    controls(&mut game).switches_mut("glide").unwrap().clear();
    tap(&mut game, KeyCode::KeyP);
    assert_eq!(read(&game), "[W A S D], {[Wheel down] [unbound]{x} {");
}
