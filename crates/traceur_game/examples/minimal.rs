//! The least that gives a playable character.

use bevy::prelude::*;
use bevy_traceur::{
    Controls, Player, PlayerCamera, Simulation, TraceurPlugins,
    traceur::{level::Level, motion::Tuning},
};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TraceurPlugins))
        .add_systems(Startup, begin)
        .run()
}

fn begin(mut commands: Commands) -> Result {
    let simulation = Simulation::new(Level::load("playground")?, 60.0);
    let player = Player::new(Tuning::load("momentum", &[])?);
    let player = commands
        .spawn((player, simulation.start(), Controls::default()))
        .id();
    commands.spawn((Camera3d::default(), PlayerCamera::on(player)));
    commands.insert_resource(simulation);
    Ok(())
}
