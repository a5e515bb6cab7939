//! Your own model behind an orbiting camera, posed from the `Animation` component.

use bevy::prelude::*;
use bevy_traceur::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TraceurPlugins))
        .add_systems(Startup, setup)
        .add_systems(Update, pose)
        .run()
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) -> Result {
    commands.insert_resource(Simulation::new(Level::load("playground")?, 60.0));
    let model = (
        Mesh3d(meshes.add(Mesh::from(Cone::new(0.4, 1.8)).translated_by(Vec3::Y * 0.9))),
        MeshMaterial3d(materials.add(Color::srgb(0.1, 0.6, 0.4))),
    );
    // This preset's camera orbits.
    let player = Player::new(Tuning::load("platformer", &[])?);
    let player = commands
        .spawn((player, AtStart, Controls::default(), Animation::default()))
        .insert((Visibility::default(), children![model]))
        .id();
    commands.spawn((Camera3d::default(), PlayerCamera::on(player)));
    let sun = Transform::default().looking_to(Vec3::new(-1.0, -2.0, -1.5), Dir3::Y);
    commands.spawn((
        DirectionalLight {
            illuminance: 3000.0,
            ..default()
        },
        sun,
    ));
    Ok(())
}

/// A rigged model would choose and blend its clips here.
fn pose(player: Single<(&Animation, &Children)>, mut models: Query<&mut Transform>) -> Result {
    let (animation, children) = *player;
    let stretch = match animation.activity {
        Activity::Airborne => 1.0 + 0.02 * animation.velocity.y.abs().min(15.0),
        Activity::Gliding => 0.6,
        _ => 1.0,
    };
    let (lean, roll) = (-0.02 * animation.speed, 0.4 * animation.wall_side);
    *models.get_mut(children[0])? = Transform {
        rotation: Quat::from_euler(EulerRot::XYZ, lean, 0.0, roll),
        scale: Vec3::new(1.0 / stretch, stretch, 1.0 / stretch),
        ..default()
    };
    Ok(())
}
