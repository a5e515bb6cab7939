//! Bad input is reported once, and the game goes on.

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    world_serialization::WorldSerializationPlugin,
};
use traceur::mechanism::classes::Door;

use super::game::{Game, assert_near};
use crate::*;

fn mesh(topology: PrimitiveTopology, corners: &[Vec3]) -> Mesh {
    Mesh::new(topology, RenderAssetUsages::all())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.to_vec())
}

#[test]
fn a_mesh_that_cannot_be_a_solid() {
    use PrimitiveTopology::*;
    let mut game = Game::new(&[]);
    let mut extracted = Mesh::from(Cuboid::default());
    extracted.take_gpu_data().unwrap();
    let stray = mesh(TriangleList, &Vec3::AXES).with_inserted_indices(Indices::U16(vec![0, 1, 7]));
    for (mesh, cause) in [
        (mesh(LineList, &[Vec3::X, Vec3::Y]), "points or lines"),
        (mesh(TriangleList, &[Vec3::X; 3]), "no triangle"),
        (
            mesh(TriangleList, &[Vec3::X, Vec3::Y, Vec3::NAN]),
            "not finite",
        ),
        (Mesh::new(TriangleList, default()), "no positions"),
        (stray, "past its last vertex"),
        (extracted, "MAIN_WORLD"),
    ] {
        let mesh = game.mesh(mesh);
        let solid = game.spawn((Solid::default(), mesh.clone()));
        let door = game.spawn((Solid::default(), Thing::new(Door::default()), mesh));
        game.ticks(5);
        for entity in [solid, door] {
            assert!(game.fault(entity).contains(cause), "{}", game.fault(entity));
        }
    }
    assert_near(game.feet().length(), 0.0, 0.01);
}

#[test]
fn a_transform_that_is_not_finite_at_first_or_later() {
    let kinds: [fn(&mut EntityWorldMut); 5] = [
        |it| _ = it.insert(Player::default()),
        |it| _ = it.insert(Enemy::new("spiral_turret")),
        |it| _ = it.insert(Thing::new(Door::default())),
        |it| _ = it.insert(Solid::cuboid(Vec3::ONE)),
        |it| _ = it.insert(Target::default()),
    ];
    let good = Transform::from_xyz(90.0, 0.0, 0.0);
    let bad = [
        good.with_translation(Vec3::NAN),
        good.with_rotation(Quat::NAN),
    ];
    let mut game = Game::new(&[]);
    let solids = |game: &Game| {
        game.simulation().scene().solids().count() + game.simulation().host_targets().count()
    };
    for kind in kinds {
        for steps in [[bad[0], bad[0], good], [good, bad[0], bad[1]]] {
            let (entity, before) = (game.spawn(()), solids(&game));
            kind(&mut game.entity(entity));
            for transform in steps {
                game.entity(entity).insert(transform);
                game.ticks(3);
            }
            assert_eq!(game.log().faults, [entity]);
            assert_eq!(solids(&game), before + 1);
            let mut all = game.simulation().scene().solids();
            assert!(all.all(|(_, solid)| solid.bounds().centre().is_finite()));
            drop(all);
            game.entity(entity).despawn();
            game.ticks(1);
            game.app
                .world_mut()
                .resource_mut::<super::game::Log>()
                .faults
                .clear();
        }
    }
}

#[test]
fn a_missing_asset_holds_nobody_back() {
    let mut game = Game::void(|app| {
        app.add_plugins(WorldSerializationPlugin);
    });
    let mesh = game.spawn((
        Solid::default(),
        Mesh3d(game.load("lost.glb#Mesh0/Primitive0")),
    ));
    let scene = game.spawn((
        Solid::default(),
        WorldAssetRoot(game.load("gone.glb#Scene0")),
    ));
    let (level, tuning) = (game.load("level.map"), game.load("tuning.toml"));
    game.app.insert_resource(LevelFile::asset(level));
    game.edit().insert(TuningFile::asset(tuning));
    game.wait_for(|game| {
        game.log().faults.len() >= 3 && game.simulation().id(game.player).is_some()
    });
    game.ticks(10);
    for (entity, name) in [
        (mesh, "lost.glb"),
        (scene, "gone.glb"),
        (game.player, "tuning.toml"),
    ] {
        assert!(game.fault(entity).contains(name), "{}", game.fault(entity));
    }
    let level = game.app.world().resource::<LevelFile>();
    assert_eq!(level.error.as_ref().unwrap().name, "level.map");
}

#[test]
fn an_unknown_name_suggests_the_right_one() {
    let mut game = Game::new(&[]);
    let enemy = game.spawn(Enemy::new("grnt"));
    let turret = game.spawn(Transform::default());
    game.entity(turret).fire("radail", Vec3::X);
    game.edit().give_weapon("pistl");
    game.ticks(5);
    for (entity, name) in [
        (enemy, "grunt"),
        (turret, "radial"),
        (game.player, "pistol"),
    ] {
        assert!(game.fault(entity).contains(name), "{}", game.fault(entity));
    }
}
