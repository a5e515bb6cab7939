use bevy::{ecs::system::RunSystemOnce, prelude::*, render::storage::ShaderBuffer};
use traceur::{
    Hue, Who,
    combat::{Definitions, Firing},
    level::Level,
};

use super::{
    batches::{self, Batches},
    canvas::{self, Canvas},
    enemies::anatomy::{Anatomy, Carriage},
    material::{Flat, Materials},
    pattern, projectiles,
};
use crate::{PlayerCamera, Simulation};

#[test]
fn any_two_patterns_differ_over_a_fifth_of_a_tile() {
    let marks = Hue::ALL.map(|hue| {
        let pixels = pattern(&[hue]).data.unwrap();
        Vec::from_iter(pixels.chunks(4).map(|pixel| pixel[3] > 127))
    });
    for (first, own) in marks.iter().enumerate() {
        for (second, theirs) in marks[..first].iter().enumerate() {
            let differing = own.iter().zip(theirs).filter(|(a, b)| a != b).count();
            assert!(5 * differing > own.len(), "{first} and {second}");
        }
    }
}

#[test]
fn an_enemys_parts_follow_its_blocks() {
    let definitions = Definitions::built_in();
    let parts = |name| {
        let kind = definitions.enemy_named(name).unwrap();
        let it = Anatomy::of(definitions.enemy(kind).unwrap(), &definitions);
        (
            it.carriage,
            it.barrels.len(),
            it.hammer,
            it.bomb.is_some(),
            it.shield,
            it.badge,
        )
    };
    assert_eq!(
        parts("grunt"),
        (Carriage::Legs, 0, true, false, false, false)
    );
    assert_eq!(
        parts("soldier"),
        (Carriage::Legs, 1, false, false, true, false)
    );
    assert_eq!(
        parts("kamikaze"),
        (Carriage::Rotor, 0, false, true, false, false)
    );
    assert_eq!(
        parts("spiral_turret"),
        (Carriage::Plinth, 4, false, false, false, false)
    );
}

#[test]
fn a_hundred_thousand_projectiles_take_a_hundred_entities_and_none_behind_the_camera_is_painted() {
    let level = Level::from_bytes(
        "floor.toml",
        b"box = [{ at = [0, -1, 0], size = [9, 1, 9] }]",
    );
    let mut simulation = Simulation::new(level.unwrap(), 60.0);
    let ring = simulation.definitions().pattern_named("radial").unwrap();
    for _ in 0..100_000 / 16 {
        let firing = Firing::new(ring, Who::World, Vec3::Y * 10.0, Vec3::NEG_Z);
        simulation.fire(firing).unwrap();
    }
    simulation.step(&[]);

    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default()))
        .init_asset::<Mesh>()
        .init_asset::<Image>()
        .init_asset::<Flat>()
        .init_asset::<ShaderBuffer>()
        .init_resource::<Materials>()
        .init_resource::<Batches>()
        .init_resource::<Canvas>()
        .insert_resource(simulation);
    let world = app.world_mut();
    world.run_system_once(projectiles::paint).unwrap();
    world.run_system_once(batches::send).unwrap();
    assert_eq!(world.resource::<Canvas>().opaque.len(), 100_000);
    let entities = world.query::<&Mesh3d>().iter(world).count();
    assert!((98..=100).contains(&entities), "{entities}");

    let place = Transform::from_xyz(0.0, 10.0, 20.0);
    let camera = world.spawn(PlayerCamera::on(Entity::PLACEHOLDER)).id();
    for (way, painted) in [(Vec3::NEG_Z, 100_000), (Vec3::Z, 0)] {
        world
            .entity_mut(camera)
            .insert(place.looking_to(way, Vec3::Y));
        world.run_system_once(canvas::clear).unwrap();
        world.run_system_once(projectiles::paint).unwrap();
        assert_eq!(world.resource::<Canvas>().opaque.len(), painted);
    }
}
