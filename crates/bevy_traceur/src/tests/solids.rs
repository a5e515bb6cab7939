use bevy::{
    ecs::entity_disabling::Disabled, prelude::*, world_serialization::WorldSerializationPlugin,
};

use super::game::{Game, RATE, assert_near};
use crate::*;

/// Where the player comes to rest when dropped from 12 m.
fn landing(game: &mut Game, x: f32, z: f32) -> f32 {
    game.teleport(x, 12.0, z);
    game.ticks(90);
    game.feet().y
}

#[test]
fn a_mesh_is_solid_as_it_is_spawned_moved_scaled_edited_and_despawned() {
    let mut game = Game::new(&[]);
    let mesh = game.mesh(Cuboid::new(2.0, 2.0, 2.0));
    let block = game.spawn((
        Solid::default(),
        mesh.clone(),
        Transform::from_xyz(9.0, 1.0, 0.0),
    ));
    assert_near(landing(&mut game, 9.0, 0.0), 2.0, 0.01);
    let ground = game.get::<Motion>().ground.unwrap().solid;
    assert_eq!(game.simulation().solid_entity(ground), Some(block));

    game.transform(block).translation.x = 30.0;
    game.ticks(60);
    assert_near(game.feet().distance(Vec3::X * 9.0), 0.0, 0.01);
    game.transform(block).scale = Vec3::new(-1.0, 3.0, 1.0);
    assert_near(landing(&mut game, 30.0, 0.0), 4.0, 0.01);
    // A mirrored mesh still has its inside on the inside.
    assert!((game.simulation().scene()).contains(Vec3::new(30.0, 1.0, 0.0), default()));

    let mut meshes = game.app.world_mut().resource_mut::<Assets<Mesh>>();
    meshes.get_mut(&mesh.0).unwrap().translate_by(Vec3::Y);
    assert_near(landing(&mut game, 30.0, 0.0), 7.0, 0.01);
    game.entity(block).remove::<Solid>();
    assert_near(landing(&mut game, 30.0, 0.0), 0.0, 0.01);
    game.entity(block).insert(Solid::default());
    assert_near(landing(&mut game, 30.0, 0.0), 7.0, 0.01);
    game.entity(block).insert(Disabled);
    assert_near(landing(&mut game, 30.0, 0.0), 0.0, 0.01);
    game.entity(block).remove::<Disabled>();
    assert_near(landing(&mut game, 30.0, 0.0), 7.0, 0.01);
    game.entity(block).despawn();
    game.ticks(90);
    assert_near(game.feet().y, 0.0, 0.01);
}

#[test]
fn copies_of_a_large_mesh_share_a_shape_and_move_apart() {
    let mut game = Game::new(&[]);
    let (before, drum) = (game.shapes(), game.mesh(Cylinder::new(2.0, 2.0)));
    let [_, second, _] =
        [(10.0, 0.0, 1.0), (20.0, 1.0, 1.0), (30.0, 0.0, 3.0)].map(|(x, y, tall)| {
            let place = Transform::from_xyz(x, y, 0.0).with_scale(Vec3::new(1.0, tall, 1.0));
            game.spawn((Solid::default(), drum.clone(), place))
        });
    assert_near(landing(&mut game, 20.0, 0.0), 2.0, 0.01);
    game.transform(second).translation = Vec3::new(40.0, 3.0, 0.0);
    for (x, top) in [(10.0, 1.0), (20.0, 0.0), (30.0, 3.0), (40.0, 4.0)] {
        assert_near(landing(&mut game, x, 0.0), top, 0.01);
    }
    assert_eq!(game.shapes() - before, 2);
}

#[test]
fn a_child_of_a_moving_solid_carries_its_rider_in_the_same_tick() {
    let mut game = Game::new(&[]);
    let mesh = game.mesh(Cuboid::new(4.0, 0.2, 4.0));
    let root = game.spawn((Solid::default(), Transform::from_xyz(0.0, 2.0, 0.0)));
    game.spawn((mesh, ChildOf(root), Transform::from_xyz(0.0, 1.0, 0.0)));
    assert_near(landing(&mut game, 0.0, 0.0), 3.1, 0.01);
    for _ in 0..30 {
        game.transform(root).translation += Vec3::new(10.0, 2.0, 0.0) / RATE;
        game.ticks(1);
        let offset = game.feet() - game.place(root);
        assert_near(offset.distance(Vec3::Y * 1.105), 0.0, 0.001);
    }
}

#[test]
fn water_is_swum_in_and_ice_is_slid_on() {
    let mut game = Game::new(&[]);
    let matter = Matter::Water;
    game.spawn(Solid {
        matter,
        ..Solid::cuboid(Vec3::splat(8.0))
    });
    game.ticks(5);
    assert_eq!(game.get::<Motion>().mode.name(), "swimming");

    let ice = Solid {
        friction: 0.0,
        ..Solid::cuboid(Vec3::new(40.0, 2.0, 40.0))
    };
    game.spawn((ice, Transform::from_xyz(90.0, 0.0, 0.0)));
    landing(&mut game, 90.0, 0.0);
    game.edit().set_velocity(Vec3::X * 5.0);
    game.ticks(60);
    assert_near(game.get::<Motion>().ground_speed(), 5.0, 0.01);
}

#[test]
fn a_player_waits_for_a_solid_scene_and_leaves_out_what_is_not_solid() {
    let mut game = Game::void(|app| {
        app.add_plugins(WorldSerializationPlugin);
    });
    let slab = game.mesh(Cuboid::new(9.0, 1.0, 9.0));
    let mut scene = World::new();
    scene.spawn((slab.clone(), Transform::from_xyz(0.0, -2.0, 0.0)));
    scene.spawn((slab, NotSolid, Transform::from_xyz(0.0, -0.6, 0.0)));
    let (send, receive) = std::sync::mpsc::channel::<()>();
    let server = game.app.world().resource::<AssetServer>();
    let handle = server.add_async(async move { receive.recv().map(|()| WorldAsset::new(scene)) });
    game.spawn((
        Solid::default(),
        WorldAssetRoot(handle),
        Transform::from_scale(Vec3::splat(2.0)),
    ));
    game.ticks(120);
    assert_eq!(game.simulation().id(game.player), None);

    send.send(()).unwrap();
    game.wait_for(|game| game.simulation().id(game.player).is_some());
    game.ticks(60);
    assert_near(game.feet().y, -3.0, 0.01);
}
