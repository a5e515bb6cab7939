use avian3d::prelude::*;
use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use traceur::combat::Blast;

use super::game::{Game, RATE, assert_near};
use crate::*;

fn void() -> Game {
    Game::void(|app| {
        app.add_plugins((
            TransformPlugin,
            bevy::world_serialization::WorldSerializationPlugin,
            PhysicsPlugins::default(),
        ));
    })
}

/// The player stands on a static floor at the origin.
fn game() -> Game {
    let mut game = void();
    game.spawn((RigidBody::Static, Collider::half_space(Vec3::Y)));
    game.ticks(30);
    game
}

fn landing(game: &mut Game, x: f32) -> f32 {
    game.teleport(x, 3.0, 0.0);
    game.ticks(40);
    game.feet().y
}

#[test]
fn every_shape_is_stood_on_whether_static_or_not() {
    let corners = [
        Vec3::new(-1.0, 1.0, -1.0),
        Vec3::new(0.0, 1.0, 1.0),
        Vec3::new(1.0, 1.0, -1.0),
    ];
    let cube = Mesh::from(Cuboid::new(2.0, 2.0, 2.0));
    let parts = vec![
        (Vec3::Y * 0.5, Quat::IDENTITY, Collider::sphere(0.5)),
        (Vec3::ZERO, Quat::IDENTITY, Collider::cuboid(1.0, 0.5, 1.0)),
    ];
    // The top of each is 1 m above its origin.
    let shapes = [
        Collider::cuboid(2.0, 2.0, 2.0),
        Collider::round_cuboid(1.6, 1.6, 1.6, 0.2),
        Collider::sphere(1.0),
        Collider::capsule(0.5, 1.0),
        Collider::cylinder(1.0, 2.0),
        Collider::cone(2.0, 2.0),
        Collider::convex_hull_from_mesh(&cube).unwrap(),
        Collider::trimesh_from_mesh(&cube).unwrap(),
        Collider::triangle(corners[0], corners[1], corners[2]),
        Collider::heightfield(vec![vec![1.0; 3]; 3], Vec3::new(2.0, 1.0, 2.0)),
        Collider::voxels(
            Vec3::ONE,
            &[
                IVec3::ZERO,
                IVec3::NEG_X,
                IVec3::NEG_Z,
                IVec3::new(-1, 0, -1),
            ],
        ),
        Collider::segment(Vec3::new(-1.0, 1.0, 0.0), Vec3::new(1.0, 1.0, 0.0)),
        Collider::compound(parts),
    ];
    let mut game = game();
    for shape in shapes {
        for body in [RigidBody::Static, RigidBody::Kinematic] {
            let place = Transform::from_xyz(9.0, 0.5, 0.0);
            let collider = game.spawn((body, shape.clone(), place));
            let height = landing(&mut game, 9.0);
            assert!(
                (height - 1.505).abs() < 0.003,
                "{height} on {body:?} {shape:?}"
            );
            let ground = game.get::<Motion>().ground.unwrap().solid;
            assert_eq!(game.simulation().solid_entity(ground), Some(collider));
            // Beside the floor and the player.
            let mirrored = game.simulation().scene().solids().count() > 2;
            assert_eq!(mirrored, body.is_static());
            game.entity(collider).despawn();
        }
    }
    game.ticks(40);
    assert_near(game.feet().y, 0.0, 0.01);
}

#[test]
fn a_half_space_is_level_and_fast_far_from_its_origin() {
    let mut game = game();
    game.teleport(700.0, 0.1, 300.0);
    game.key(KeyCode::KeyW, true);
    game.ticks(60);
    for _ in 0..60 {
        game.ticks(1);
        assert_near(game.feet().y, 0.005, 0.001);
        assert_near(game.get::<Motion>().ground_speed(), 7.0, 0.01);
    }
}

#[test]
fn sensors_layers_and_scale_are_respected_as_they_change() {
    let mut game = game();
    let block = game.spawn((
        Collider::cuboid(2.0, 2.0, 2.0),
        Transform::from_xyz(9.0, 0.0, 0.0),
    ));
    type Edit = fn(&mut EntityWorldMut);
    let edits: [(Edit, f32); 10] = [
        (|_| {}, 1.0),
        (|it| _ = it.insert(Sensor), 0.0),
        (|it| _ = it.remove::<Sensor>(), 1.0),
        (|it| _ = it.insert(ColliderDisabled), 0.0),
        (|it| _ = it.remove::<ColliderDisabled>(), 1.0),
        (|it| _ = it.insert(Disabled), 0.0),
        (|it| _ = it.remove::<Disabled>(), 1.0),
        (|it| it.get_mut::<Transform>().unwrap().scale.y = 2.0, 2.0),
        (
            |it| it.get_mut::<Transform>().unwrap().translation.y = -0.5,
            1.5,
        ),
        (|it| _ = it.insert(CollisionLayers::new(0b01, 0b10)), 0.0),
    ];
    for (index, (edit, height)) in edits.into_iter().enumerate() {
        edit(&mut game.entity(block));
        let found = landing(&mut game, 9.0);
        assert!((found - height).abs() < 0.01, "{found} after edit {index}");
    }
    game.app
        .world_mut()
        .resource_mut::<AvianSettings>()
        .layers
        .memberships = LayerMask(0b10);
    assert_near(landing(&mut game, 9.0), 1.5, 0.01);
    game.app.insert_resource(Simulation::default());
    assert_near(landing(&mut game, 9.0), 1.5, 0.01);
}

#[test]
fn a_kinematic_bodys_child_carries_its_rider_with_no_lag() {
    let mut game = game();
    let body = game.spawn((RigidBody::Kinematic, Transform::from_xyz(0.0, 1.0, 0.0)));
    game.spawn((
        Collider::cuboid(2.0, 0.2, 2.0),
        Transform::from_xyz(3.0, 0.0, 0.0),
        ChildOf(body),
    ));
    assert_near(landing(&mut game, 3.0), 1.1, 0.01);
    game.entity(body).insert((
        LinearVelocity(Vec3::new(10.0, 2.0, 0.0)),
        AngularVelocity(Vec3::Y),
    ));
    for _ in 0..60 {
        game.ticks(1);
        let seat = *game.transform(body) * Vec3::new(3.0, 0.105, 0.0);
        assert_near(game.feet().distance(seat), 0.0, 0.002);
    }
    let (yaw, ..) = game.transform(body).rotation.to_euler(EulerRot::YXZ);
    assert!(yaw > 0.9);
    assert_near(game.get::<Aim>().yaw, yaw, 0.001);
}

#[test]
fn a_light_body_is_pushed_and_a_heavy_one_blocks() {
    for (mass, pushed) in [(10.0, true), (5000.0, false)] {
        let mut game = game();
        let shape = (
            Collider::cuboid(1.0, 1.0, 1.0),
            Mass(mass),
            Transform::from_xyz(0.0, 0.5, -2.0),
        );
        let block = game.spawn((RigidBody::Dynamic, shape));
        // Long enough for it to fall asleep.
        game.ticks(90);
        game.key(KeyCode::KeyW, true);
        game.ticks(2 * RATE as u32);
        let z = game.place(block).z;
        assert!(if pushed { z < -5.0 } else { z > -2.05 }, "{z}");
        assert_near(game.feet().z - z, 0.95, 0.15);
    }
}

#[test]
fn a_ball_that_rolls_into_a_character_stops() {
    let mut game = game();
    let ball = (
        Collider::sphere(1.0),
        Transform::from_xyz(0.0, 1.0, -3.0),
        LinearVelocity(Vec3::Z * 4.0),
    );
    let ball = game.spawn((RigidBody::Dynamic, ball));
    game.ticks(120);
    assert!(game.place(ball).z < -1.0 && game.feet().z < 0.3);
}

#[test]
fn a_moving_collider_blocks_sight_shots_and_the_camera() {
    let mut game = game();
    let wall = (
        Collider::cuboid(40.0, 20.0, 1.0),
        Transform::from_xyz(0.0, 0.0, 2.5),
    );
    let wall = game.spawn((RigidBody::Kinematic, wall));
    let enemy = game.spawn((
        Enemy::new("spiral_turret"),
        Transform::from_xyz(0.0, 0.0, 6.0),
    ));
    let camera = game.camera;
    game.entity(camera)
        .get_mut::<PlayerCamera>()
        .unwrap()
        .swapped = true;
    game.entity(enemy).fire("single", Vec3::NEG_Z);
    game.ticks(60);
    assert!(game.events("alerted").is_empty());
    assert_eq!(game.events("impact")[0].entity, Some(wall));
    assert!((1.0..2.0).contains(&game.eye().translation.z));

    game.entity(wall).despawn();
    game.ticks(60);
    assert_eq!(game.events("alerted").len(), 1);
}

#[test]
fn a_players_own_collider_sets_off_sensors_and_does_not_block_it() {
    let mut game = game();
    let body = (RigidBody::Kinematic, Collider::capsule(0.4, 1.0));
    game.spawn((
        body,
        Transform::from_xyz(0.0, 0.9, 0.0),
        ChildOf(game.player),
    ));
    let zone = (
        Collider::cuboid(4.0, 4.0, 4.0),
        Sensor,
        CollidingEntities::default(),
    );
    let zone = game.spawn((zone, Transform::from_xyz(0.0, 2.5, -6.0)));
    game.key(KeyCode::KeyW, true);
    for (ticks, inside) in [(10, false), (45, true), (60, false)] {
        game.ticks(ticks);
        let found = game.app.world().get::<CollidingEntities>(zone).unwrap();
        assert_eq!(!found.is_empty(), inside, "at {}", game.feet());
    }
}

#[test]
fn a_shot_knocks_a_dynamic_body_with_nothing_mirrored() {
    let mut game = game();
    game.app.world_mut().resource_mut::<AvianSettings>().mirror = false;
    let block = (
        RigidBody::Dynamic,
        Collider::cuboid(1.0, 1.0, 1.0),
        GravityScale(0.0),
    );
    let block = game.spawn((block, Transform::from_xyz(0.0, 1.6, -4.0)));
    game.edit().give_weapon("shotgun");
    game.ticks(60);
    assert_eq!(game.simulation().scene().solids().count(), 1);
    assert_near(game.feet().y, 0.0, 0.01);
    let mut mouse = game
        .app
        .world_mut()
        .resource_mut::<ButtonInput<MouseButton>>();
    mouse.press(MouseButton::Left);
    game.ticks(30);
    assert!(game.place(block).z < -4.1, "{}", game.place(block));
}

#[test]
fn a_blast_pushes_a_body_once_however_many_colliders_it_has_unless_it_is_disabled() {
    // The nearest face is 1 m into a blast of 4 m, and 40 kg is four times what takes all of it.
    for (mass, disabled, speed) in [(2.0, false, 6.0), (40.0, false, 1.5), (2.0, true, 0.0)] {
        let (mut game, centre) = (game(), Vec3::new(20.0, 9.0, 0.0));
        let place = Transform::from_translation(centre + Vec3::NEG_Z * 1.5);
        let weight = (Mass(mass), NoAutoMass, GravityScale(0.0));
        let body = game.spawn((RigidBody::Dynamic, weight, place));
        for x in [-1.5, 0.0, 1.5] {
            let part = (
                Collider::cuboid(1.0, 1.0, 1.0),
                Transform::from_xyz(x, 0.0, 0.0),
            );
            game.spawn((part, ChildOf(body)));
        }
        // Long enough for it to fall asleep.
        game.ticks(90);
        if disabled {
            game.entity(body).insert(RigidBodyDisabled);
        }
        let blast = Blast {
            radius: 4.0,
            knock_back: 8.0,
            ..default()
        };
        game.simulation_mut().explode(centre, blast, None);
        game.ticks(1);
        game.entity(body).remove::<RigidBodyDisabled>();
        // Avian takes a step to wake it.
        game.ticks(1);
        let from = game.place(body);
        game.ticks(RATE as u32);
        let wanted = from + Vec3::NEG_Z * speed;
        assert_near(game.place(body).distance(wanted), 0.0, 0.01);
    }
}

#[test]
fn a_collider_has_its_own_friction_or_else_its_bodys() {
    let mut game = game();
    let body = game.spawn((RigidBody::Static, Friction::ZERO));
    let rink = game.spawn((Collider::cuboid(90.0, 2.0, 90.0), ChildOf(body)));
    let coasts = |game: &mut Game| {
        landing(game, 0.0);
        game.edit().set_velocity(Vec3::X * 5.0);
        game.ticks(60);
        game.get::<Motion>().ground_speed()
    };
    assert_near(coasts(&mut game), 5.0, 0.01);
    game.entity(rink).insert(Friction::default());
    assert_eq!(coasts(&mut game), 0.0);
    game.entity(rink).remove::<Friction>();
    assert_near(coasts(&mut game), 5.0, 0.01);
    game.entity(body).remove::<Friction>();
    assert_eq!(coasts(&mut game), 0.0);
}

#[test]
fn a_player_waits_for_a_collider_that_is_yet_to_be_made_from_a_mesh() {
    let mut game = void();
    let (send, receive) = std::sync::mpsc::channel::<()>();
    let server = game.app.world().resource::<AssetServer>();
    let sheet = Mesh::from(Plane3d::new(Vec3::Y, Vec2::splat(9.0)));
    let sheet = Mesh3d(server.add_async(async move { receive.recv().map(|()| sheet) }));
    game.spawn((
        RigidBody::Static,
        ColliderConstructor::TrimeshFromMesh,
        sheet,
    ));
    game.ticks(60);
    assert_eq!(game.simulation().id(game.player), None);
    send.send(()).unwrap();
    game.wait_for(|game| game.simulation().id(game.player).is_some());
    assert_eq!(game.simulation().scene().solids().count(), 2);
    game.ticks(60);
    assert_near(game.feet().y, 0.0, 0.01);
}

#[test]
fn a_wide_cylinder_is_round_to_a_millimetre_and_its_copies_share_a_shape() {
    let mut game = game();
    let (radius, places) = (150.0, [Vec3::X * 200.0, Vec3::Z * 300.0]);
    let drum = Collider::cylinder(radius, 8.0);
    for (place, turn) in places.into_iter().zip([0.3, 2.0]) {
        let place = Transform::from_translation(place).with_rotation(Quat::from_rotation_y(turn));
        game.spawn((RigidBody::Static, drum.clone(), place));
    }
    game.ticks(1);
    let scene = game.simulation().scene();
    for (centre, degrees) in places
        .into_iter()
        .flat_map(|it| (0..360).map(move |turn| (it, turn)))
    {
        let out = Quat::from_rotation_y((degrees as f32).to_radians()) * Vec3::X;
        let hit = scene.ray(
            centre + Vec3::Y * 3.0 + out * (radius + 1.0),
            -2.0 * out,
            default(),
        );
        assert_near(2.0 * hit.unwrap().fraction, 1.0005, 0.0006);
    }
    assert_eq!(game.shapes(), 2, "beside the floor's");
}
