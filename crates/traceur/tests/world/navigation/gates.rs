//! Doors, colours and hazards, which open and shut the mesh.

use traceur::glam::Vec3;
use traceur::mechanism::Signal;
use traceur::motion::Body;
use traceur::navigation::{Heading, Walker};
use traceur::{Hue, World};

use super::{YARD, block, path, spot, world};

/// A wall across the yard, with a 2 m doorway in its middle that holds a `class`.
fn doorway(class: &str, keys: &str) -> World {
    let walls = [-11.0, 11.0].map(|x| block("box", [x, 0.0, 0.0], [20.0, 4.0, 1.0]));
    let thing = block(class, [0.0; 3], [2.0, 3.0, 0.3]);
    world(&format!("{YARD}{}{thing}{keys}\n", walls.concat()))
}

fn is_passable(world: &World) -> bool {
    path(
        &world.navigator(&Body::default()),
        [4.0, 0.0, 6.0],
        [4.0, 0.0, -6.0],
    )
    .is_some()
}

fn wait(world: &mut World, seconds: usize) {
    (0..60 * seconds).for_each(|_| world.step(&[]));
}

#[test]
fn a_door_blocks_paths_only_while_it_is_closed() {
    let mut world = doorway("door", "receives = 'open'");
    let (mesh, closed) = (world.level().navmesh(&Body::default()), world.clone());
    assert!(!is_passable(&world));
    world.signal("open", Signal::On);
    wait(&mut world, 2);
    assert!(is_passable(&world) && !is_passable(&closed));
    let mut restored = closed.clone();
    restored
        .restore(&world.to_bytes(), &world.level().registry)
        .unwrap();
    assert!(is_passable(&restored));
    world.signal("open", Signal::Off);
    wait(&mut world, 8);
    assert!(!is_passable(&world));
    restored
        .restore(&world.to_bytes(), &world.level().registry)
        .unwrap();
    assert!(!is_passable(&restored));
    assert!(std::ptr::eq(
        world.navigator(&Body::default()).mesh(),
        &*mesh
    ));
}

#[test]
fn a_target_that_leans_on_a_closed_door_is_on_its_own_side() {
    let navigator = doorway("door", "receives = 'open'").navigator(&Body::default());
    let goal = navigator.mesh().under(Vec3::Z * 0.5).unwrap();
    assert!(
        navigator
            .path(spot(&navigator, [4.0, 0.0, 6.0]), goal)
            .is_some()
    );
    assert!(
        navigator
            .path(spot(&navigator, [4.0, 0.0, -6.0]), goal)
            .is_none()
    );
}

#[test]
fn solids_and_hazards_block_only_in_their_colour() {
    for class in ["solid", "hazard"] {
        let mut world = doorway(class, "colours = 'red'");
        for (colour, passable) in [(Hue::Red, false), (Hue::Blue, true), (Hue::Red, false)] {
            world.set_colour(Some(colour), None);
            assert_eq!(is_passable(&world), passable, "a {class} in {colour:?}");
        }
    }
}

#[test]
fn a_bridge_bears_paths_only_in_its_colour() {
    let banks = [-7.0, 7.0].map(|z| block("box", [0.0, -1.0, z], [12.0, 1.0, 8.0]));
    let bridge = block("solid", [0.0, -0.3, 0.0], [2.0, 0.3, 7.0]);
    let mut world = world(&format!("{}{bridge}colours = 'red'\n", banks.concat()));
    for (colour, passable) in [(Hue::Red, true), (Hue::Blue, false)] {
        world.set_colour(Some(colour), None);
        assert_eq!(is_passable(&world), passable, "{colour:?}");
    }
}

#[test]
fn a_walker_gives_up_when_the_way_shuts_and_is_kept_out_of_it() {
    let (mut world, mut walker) = (doorway("solid", "colours = 'red'"), Walker::default());
    for (colour, blocked) in [(Hue::Blue, false), (Hue::Red, true), (Hue::Blue, false)] {
        world.set_colour(Some(colour), None);
        let mut heading = Heading::Unknown;
        for _ in 0..15 {
            world.step(&[]);
            let navigator = world.navigator(&Body::default());
            walker.track(&navigator, Vec3::Z * 2.0);
            heading = walker.steer(&navigator, spot(&navigator, [0.0, 0.0, -6.0]), 7);
            let moved = walker.confine(&navigator, Vec3::NEG_Z * 3.0);
            assert_eq!(moved.z > -1.6, blocked, "{moved}");
        }
        assert_eq!(heading == Heading::NoPath, blocked);
    }
}
