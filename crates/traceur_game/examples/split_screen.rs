//! Two players in one world: the keyboard and mouse on the left, and a gamepad on the right.

use bevy::{camera::Viewport, prelude::*};
use bevy_traceur::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TraceurPlugins))
        .add_systems(Startup, setup)
        .add_systems(Update, split)
        .run()
}

fn setup(mut commands: Commands) -> Result {
    let simulation = Simulation::new(Level::load("playground")?, 60.0);
    let keyboard = Controls::default().only(|switch| !switch.is_gamepad());
    let mut gamepad = Controls::default().only(|switch| switch.is_gamepad());
    gamepad.mouse_look = false;
    for (order, controls) in (0..).zip([keyboard, gamepad]) {
        let start = simulation.start() * Transform::from_xyz(2.0 * order as f32 - 1.0, 0.0, 0.0);
        let player = commands.spawn((Player::default(), start, controls)).id();
        let behind = PlayerCamera {
            player,
            swapped: true,
        };
        commands.spawn((Camera3d::default(), Camera { order, ..default() }, behind));
    }
    commands.insert_resource(simulation);
    Ok(())
}

fn split(window: Single<&Window>, mut cameras: Query<&mut Camera>) {
    let physical_size = (window.physical_size() / UVec2::new(2, 1)).max(UVec2::ONE);
    for mut camera in &mut cameras {
        camera.viewport = Some(Viewport {
            physical_position: UVec2::X * physical_size * camera.order as u32,
            physical_size,
            ..default()
        });
    }
}
