//! The game's own keys.

use bevy::prelude::*;
use bevy_traceur::{
    Control, Controls, Inspector, PlayerCamera, Pointer, Shortcut, Switch, TraceurSystems,
};

use crate::{
    hud::Help,
    menu::{Menu, Page},
    session,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        obey_shortcuts.before(TraceurSystems::Edit),
    );
}

/// The default controls, with the game's shortcuts.
pub fn controls() -> Controls {
    use {GamepadButton as Pad, KeyCode as Key};
    let shortcuts: [(_, &[_]); 6] = [
        (
            "pause",
            &[Switch::Key(Key::Escape), Switch::Pad(Pad::Start)],
        ),
        (
            "restart",
            &[Switch::Key(Key::Backspace), Switch::Pad(Pad::Select)],
        ),
        ("camera", &[Switch::Key(Key::KeyV)]),
        ("help", &[Switch::Key(Key::F1)]),
        ("panel", &[Switch::Key(Key::F2)]),
        ("debug_view", &[Switch::Key(Key::F3)]),
    ];
    let add =
        |controls: Controls, (name, switches)| controls.with(name, Control::Shortcut, switches);
    shortcuts.into_iter().fold(Controls::default(), add)
}

fn obey_shortcuts(
    mut shortcuts: MessageReader<Shortcut>,
    menu: Res<Menu>,
    (mut inspector, mut pointer): (ResMut<Inspector>, ResMut<Pointer>),
    mut help: Query<&mut Visibility, With<Help>>,
    mut camera: Single<&mut PlayerCamera>,
    mut commands: Commands,
) {
    for shortcut in shortcuts.read() {
        // The menu sees to `pause`, in turn with its other keys.
        match (shortcut.name, menu.page()) {
            ("restart", None | Some(Page::Pause | Page::Results)) => {
                commands.queue(session::restart);
            }
            ("camera", None) => camera.swapped ^= true,
            ("help", None) => help
                .iter_mut()
                .for_each(|mut it| it.toggle_inherited_hidden()),
            ("panel", None | Some(Page::Pause)) => {
                inspector.panel ^= true;
                pointer.free = inspector.panel;
            }
            ("debug_view", None | Some(Page::Pause)) => inspector.debug_view ^= true,
            _ => {}
        }
    }
}
