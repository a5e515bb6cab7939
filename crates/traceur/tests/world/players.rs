//! Several players, spawned and despawned at run time, among a host's solids.

use std::sync::Arc;

use traceur::collide::{Aabb, Scene, ShapeBuilder, Solid, Surface};
use traceur::glam::{Vec3, vec3};
use traceur::motion::{Buttons, Event, Input, SKIN};
use traceur::{PlayerId, World};

use crate::{flat_world, preset};

const FORWARD: Input = Input {
    forward: 1.0,
    right: 0.0,
    yaw: 0.0,
    pitch: 0.0,
    buttons: Buttons::NONE,
};

fn feet(world: &World, id: PlayerId) -> Vec3 {
    world.player(id).unwrap().character.position
}

#[test]
fn players_block_each_other_until_one_is_despawned() {
    let mut world = flat_world();
    let runner = world.spawn_player(preset("momentum"), Vec3::ZERO, 0.0);
    let idler = world.spawn_player(preset("momentum"), Vec3::Z * -3.0, 1.0);
    (0..60).for_each(|_| world.step(&[(runner, FORWARD)]));
    assert!((feet(&world, runner).z - (-3.0 + 0.8 + SKIN)).abs() < 0.001);
    assert_eq!(
        (
            feet(&world, idler).z,
            world.player(idler).unwrap().character.yaw
        ),
        (-3.0, 1.0)
    );

    let mut ghosts = world.clone();
    ghosts.set_characters_collide(false);
    assert!(world.despawn_player(idler).is_some());
    let newcomer = world.spawn_player(preset("puzzle"), Vec3::X * 9.0, 0.0);
    assert!(world.player(idler).is_none() && newcomer != idler);
    for world in [&mut world, &mut ghosts] {
        (0..60).for_each(|_| world.step(&[(runner, FORWARD)]));
        assert!(feet(world, runner).z < -6.0);
    }
}

#[test]
fn a_crowd_spawned_on_one_spot_parts_and_never_overlaps() {
    let mut world = flat_world();
    let ids: Vec<_> = (0..24)
        .map(|_| world.spawn_player(preset("blade"), Vec3::ZERO, 0.0))
        .collect();
    for tick in 0..300 {
        // Everyone runs, jumps and dashes at the middle.
        let charge = |&id: &PlayerId| {
            let (feet, buttons) = (feet(&world, id), Buttons::from_bits_retain(tick / 7 % 16));
            (
                id,
                Input {
                    yaw: libm::atan2f(feet.x, feet.z),
                    buttons,
                    ..FORWARD
                },
            )
        };
        world.step(&ids.iter().map(charge).collect::<Vec<_>>());
        let axes: Vec<_> = world
            .players()
            .map(|(_, player)| player.character.capsule(&player.tuning))
            .collect();
        for (index, one) in axes.iter().enumerate() {
            assert!(one.a.y > 0.49, "pushed into the floor on tick {tick}");
            for other in &axes[..index] {
                let above = (one.a.y - other.b.y).max(other.a.y - one.b.y).max(0.0);
                assert!(
                    (one.a - other.a).with_y(above).length() > 0.99,
                    "tick {tick}: {one:?} and {other:?}"
                );
            }
        }
    }
}

#[test]
fn a_hosts_solids_block_as_the_worlds_own_do() {
    let mut builder = ShapeBuilder::default();
    builder.convex(
        &Aabb {
            min: vec3(-9.0, 0.0, -4.0),
            max: vec3(9.0, 9.0, -3.0),
        }
        .triangles(),
        Surface::default(),
    );
    let wall = Solid::new(Arc::new(builder.build()));
    let mut hosted = flat_world();
    let id = hosted.spawn_player(preset("momentum"), Vec3::ZERO, 0.0);
    let (mut own, mut host) = (hosted.clone(), Scene::default());
    own.scene_mut().insert(wall.clone());
    host.insert(wall);
    for _ in 0..60 {
        own.step(&[(id, FORWARD)]);
        hosted.step_with(&[(id, FORWARD)], &host);
        assert_eq!(feet(&own, id), feet(&hosted, id));
    }
    assert!((feet(&hosted, id).z - (-3.0 + 0.4 + SKIN)).abs() < 0.001);
}

#[test]
fn an_edited_position_is_where_the_next_tick_starts() {
    let mut world = flat_world();
    let id = world.spawn_player(preset("momentum"), Vec3::ZERO, 0.0);
    world.step(&[]);
    world.player_mut(id).unwrap().character.position = vec3(5.0, 0.0, 0.0);
    world.step(&[]);
    assert!(feet(&world, id).distance(vec3(5.0, SKIN, 0.0)) < 0.001);
    let events = world
        .events()
        .iter()
        .map(|event| (event.who, event.motion()));
    assert!(events.eq([(traceur::Who::Player(id), Some(&Event::Teleported))]));
}
