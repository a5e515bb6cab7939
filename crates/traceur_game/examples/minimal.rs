//! The least that gives a playable character.

use bevy::prelude::*;
use bevy_traceur::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TraceurPlugins))
        .add_systems(Startup, setup)
        .run()
}

fn setup(mut commands: Commands) -> Result {
    commands.insert_resource(Simulation::new(Level::load("playground")?, 60.0));
    let player = (Player::default(), AtStart, Controls::default());
    let player = commands.spawn(player).id();
    commands.spawn((Camera3d::default(), PlayerCamera::on(player)));
    Ok(())
}
