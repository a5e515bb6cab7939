//! Your own glTF scene as the ground, with its own materials. Save over it, and it reloads.

use bevy::prelude::*;
use bevy_traceur::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TraceurPlugins))
        .add_systems(Startup, setup)
        .run()
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let scene = WorldAssetRoot(assets.load("courtyard.gltf#Scene0"));
    commands.spawn((scene, Solid::default()));

    let start = Transform::from_xyz(0.0, 0.0, 10.0);
    let player = (Player::default(), start, Controls::default());
    let player = commands.spawn(player).id();
    commands.spawn((Camera3d::default(), PlayerCamera::on(player)));
    let sun = Transform::default().looking_to(Vec3::new(-1.0, -2.0, -1.5), Dir3::Y);
    commands.spawn((
        DirectionalLight {
            illuminance: 3000.0,
            ..default()
        },
        sun,
    ));
}
