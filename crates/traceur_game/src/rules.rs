//! The game's own keys, and what happens when the player falls out of the level.

use bevy::prelude::*;
use bevy_traceur::{
    Aim, Control, Controls, Inspector, Motion, PlayerCamera, Pointer, Shortcut, Simulation, Switch,
    TraceurSystems,
};
use traceur::motion::{Character, camera::Look};

use crate::hud::Help;

/// How far past the level's bounds a player falls, in metres, before starting again.
const FALL_MARGIN: f32 = 25.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        obey_shortcuts.before(TraceurSystems::Edit),
    )
    .add_systems(FixedUpdate, catch_falls.before(TraceurSystems::Edit));
}

/// Where the player starts again, if not at the level's own start.
#[derive(Component)]
pub struct Home(pub Option<Vec3>);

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
            &[Switch::Key(Key::KeyR), Switch::Pad(Pad::Select)],
        ),
        (
            "camera",
            &[Switch::Key(Key::KeyV), Switch::Pad(Pad::RightThumb)],
        ),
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
    simulation: Res<Simulation>,
    mut time: ResMut<Time<Virtual>>,
    (mut inspector, mut pointer): (ResMut<Inspector>, ResMut<Pointer>),
    mut help: Single<&mut Visibility, With<Help>>,
    mut camera: Single<&mut PlayerCamera>,
    mut player: Single<(&Home, &mut Motion, &mut Aim)>,
) {
    for shortcut in shortcuts.read() {
        match shortcut.name {
            "pause" => time.toggle(),
            "restart" => {
                let (home, motion, aim) = &mut *player;
                restart(&simulation, home, motion, aim);
            }
            "camera" => camera.swapped ^= true,
            "help" => help.toggle_inherited_hidden(),
            "panel" => {
                inspector.panel ^= true;
                pointer.free = inspector.panel;
            }
            "debug_view" => inspector.debug_view ^= true,
            _ => {}
        }
    }
}

fn catch_falls(simulation: Res<Simulation>, mut players: Query<(&Home, &mut Motion, &mut Aim)>) {
    let bounds = simulation.level().bounds;
    for (home, mut motion, mut aim) in &mut players {
        let back_inside = motion.position.clamp(bounds.min, bounds.max) - motion.position;
        if back_inside.dot(motion.up) > FALL_MARGIN {
            restart(&simulation, home, &mut motion, &mut aim);
        }
    }
}

fn restart(simulation: &Simulation, home: &Home, motion: &mut Motion, aim: &mut Aim) {
    let start = simulation.level().start;
    motion.0 = Character::new(home.0.unwrap_or(start.position), start.yaw);
    aim.0 = Look {
        yaw: start.yaw,
        pitch: 0.0,
    };
}
