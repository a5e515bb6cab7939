//! A scene that Avian already simulates: stand on it, ride the turntable and push the balls.

use bevy::prelude::*;
use bevy_traceur::{avian3d::prelude::*, prelude::*};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), TraceurPlugins))
        .add_systems(Startup, setup)
        .run()
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut look = |mesh: Mesh, hue: f32| {
        let material = materials.add(Color::hsl(hue, 0.5, 0.5));
        (Mesh3d(meshes.add(mesh)), MeshMaterial3d(material))
    };
    let floor = Cuboid::new(60.0, 1.0, 60.0);
    commands.spawn((
        (
            RigidBody::Static,
            floor.collider(),
            look(floor.into(), 90.0),
        ),
        Transform::from_xyz(0.0, -0.5, 0.0),
    ));
    let arm = Cuboid::new(8.0, 0.3, 2.0);
    commands.spawn((
        (
            RigidBody::Kinematic,
            arm.collider(),
            look(arm.into(), 220.0),
        ),
        // Players are interpolated between ticks, so what they ride should be too.
        (AngularVelocity(Vec3::Y * 0.6), TransformInterpolation),
        Transform::from_xyz(-5.0, 0.2, -10.0),
    ));
    let ball = Sphere::new(0.8);
    for x in [0.0, 2.0, 4.0] {
        commands.spawn((
            (RigidBody::Dynamic, ball.collider(), look(ball.into(), 10.0)),
            (Transform::from_xyz(x, 2.0, -6.0), TransformInterpolation),
        ));
    }

    let player = commands
        .spawn((Player::default(), Controls::default()))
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
}
