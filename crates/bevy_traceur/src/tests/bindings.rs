use crate::*;
use bevy::{
    input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
};
use traceur::motion::{
    Buttons,
    file::{FileError, Source},
};

use super::game::Game;

fn rebound(text: &str) -> Result<Controls, FileError> {
    Controls::default().rebound(&Source::new("keys.toml", text))
}

#[test]
fn a_file_rebinds_while_playing_and_takes_switches_from_other_controls() {
    let mut game = Game::new(&[]);
    game.edit()
        .insert(rebound("jump = [\"w\", \"WheelDown\"]").unwrap());
    game.key(KeyCode::Space, true);
    game.ticks(5);
    assert_eq!(game.jumps(), 0);
    game.key(KeyCode::KeyW, true);
    game.ticks(5);
    assert_eq!(
        (game.jumps(), game.get::<Motion>().ground_speed()),
        (1, 0.0)
    );
    game.key(KeyCode::KeyW, false);
    for (y, jumps) in [(1.0, 1), (-1.0, 2)] {
        let (unit, window, phase) = (
            MouseScrollUnit::Line,
            Entity::PLACEHOLDER,
            TouchPhase::Moved,
        );
        game.app.world_mut().write_message(MouseWheel {
            unit,
            x: 0.0,
            y,
            window,
            phase,
        });
        game.ticks(5);
        assert_eq!(game.jumps(), jumps);
    }
}

#[test]
fn a_games_own_buttons_and_shortcuts_are_bound_like_the_rest() {
    let mut game = Game::new(&[]);
    let controls = Controls::default()
        .with("grapple", Control::Button(Buttons::custom(3)), &[])
        .with("map", Control::Shortcut, &[Switch::Key(KeyCode::KeyM)]);
    let controls = controls.rebound(&Source::new("keys.toml", "grapple = [\"G\"]"));
    game.edit().insert(controls.unwrap());
    game.key(KeyCode::KeyG, true);
    game.ticks(1);
    assert_eq!(game.log().buttons, [Buttons::custom(3)]);

    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.key(KeyCode::KeyM, true);
    game.ticks(5);
    let sent: Vec<_> = game
        .app
        .world_mut()
        .resource_mut::<Messages<Shortcut>>()
        .drain()
        .collect();
    assert_eq!(
        sent,
        [Shortcut {
            player: game.player,
            name: "map"
        }]
    );
}

#[test]
fn a_bad_file_names_its_line_and_the_likely_word() {
    for (text, wanted) in [
        ("\njmup = [\"Space\"]", "did you mean `jump`?"),
        ("jump = [\n\"Spcae\"]", "did you mean `Space`?"),
        ("\njump = \"Space\"", "must be a list"),
        ("\njump = [4]", "must be text"),
    ] {
        let error = rebound(text).unwrap_err();
        assert_eq!(error.line(), Some(2), "{error}");
        assert!(error.cause.contains(wanted), "{error}");
    }
}
