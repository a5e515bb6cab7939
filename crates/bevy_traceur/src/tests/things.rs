use bevy::prelude::*;
use traceur::{
    mechanism::{
        Signal,
        classes::{Door, Marker, Pickup, Plate, Platform, Rotator, Teleporter, Waypoint},
    },
    props::Prop,
};

use super::game::{Game, assert_near};
use crate::*;

fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

fn rising(height: f32) -> Door {
    Door {
        slide: Some([0.0, height, 0.0]),
        speed: 30.0,
        ..default()
    }
}

/// Frames of 4 to 20 ms. Multiples of the golden ratio scatter evenly and never repeat.
fn uneven(frames: u32) -> impl Iterator<Item = f32> {
    (0..frames).map(|frame| 0.004 + 0.016 * (frame as f32 * 0.618_034).fract())
}

#[test]
fn a_door_is_signalled_moved_changed_and_despawned() {
    let mut game = Game::new(&[]);
    let door = game.spawn((Thing::new(rising(3.0)).receives("open"), at(0.0, 0.0, -2.0)));
    game.key(KeyCode::KeyW, true);
    game.ticks(60);
    assert_near(game.feet().z, -2.0 + 0.15 + 0.4, 0.01);
    game.simulation_mut().signal("open", Signal::On);
    game.ticks(60);
    assert!(game.feet().z < -4.0);
    assert_eq!(game.events("door_opened")[0].entity, Some(door));

    // It stays open as it moves, and shuts in its new place.
    game.transform(door).translation.x = 20.0;
    game.ticks(10);
    assert_near(
        game.place(door).distance(Vec3::new(20.0, 3.0, -2.0)),
        0.0,
        0.001,
    );
    game.simulation_mut().signal("open", Signal::Off);
    game.ticks(30);
    assert_near(
        game.place(door).distance(Vec3::new(20.0, 0.0, -2.0)),
        0.0,
        0.001,
    );

    game.entity(door)
        .get_mut::<Thing>()
        .unwrap()
        .set(rising(5.0));
    game.simulation_mut().signal("open", Signal::On);
    game.ticks(30);
    assert_near(
        game.place(door).distance(Vec3::new(20.0, 5.0, -2.0)),
        0.0,
        0.001,
    );
    assert_eq!(game.simulation().things().count(), 1);
    game.entity(door).despawn();
    assert_eq!(game.simulation().things().count(), 0);
}

#[test]
fn a_platform_made_of_meshes_under_a_scaled_parent_glides_with_its_rider() {
    let mut game = Game::new(&[]);
    let parent = game.spawn(at(0.0, 1.0, 0.0).with_scale(Vec3::splat(2.0)));
    let path = vec![Waypoint([90.0, 0.0, 0.0])];
    let thing = Thing::new(Platform { path, ..default() });
    let platform = game.spawn((thing, Solid::default(), ChildOf(parent)));
    let slab = game.mesh(Cuboid::new(4.0, 0.5, 4.0));
    game.spawn((slab, ChildOf(platform), at(0.0, 0.25, 0.0)));
    game.teleport(0.0, 2.1, 0.0);
    game.ticks(90);
    assert_near(game.feet().y, 2.0, 0.01);

    let gap = |game: &Game| game.place(game.player).x - 2.0 * game.place(platform).x;
    let boarded = gap(&game);
    for seconds in uneven(100) {
        let before = game.place(platform).x;
        game.frame(seconds);
        assert_near(2.0 * (game.place(platform).x - before) / seconds, 3.0, 0.03);
        assert_near(gap(&game), boarded, 0.001);
    }
}

#[test]
fn a_turning_platform_turns_the_view_evenly() {
    let mut game = Game::new(&[]);
    game.spawn(Thing::new(Rotator {
        speed: 90.0,
        ..default()
    }));
    game.teleport(0.0, 0.35, 0.0);
    game.ticks(60);
    // Long enough to pass half a turn, where the angle wraps.
    for seconds in uneven(400) {
        let before = *game.eye().forward();
        game.frame(seconds);
        let turn = before.cross(*game.eye().forward()).y.asin();
        assert_near(turn.to_degrees() / seconds, 90.0, 1.0);
    }
}

#[test]
fn a_teleporter_turns_the_view_at_once() {
    let mut game = Game::new(&[]);
    let west = at(50.0, 0.0, 0.0).looking_to(Dir3::NEG_X, Dir3::Y);
    game.spawn((Thing::new(Marker {}).named("there"), west));
    let to = Some("there".into());
    game.spawn(Thing::new(Teleporter { to, ..default() }));
    for seconds in uneven(30) {
        game.frame(seconds);
        let facing = if game.eye().translation.x > 0.1 {
            Vec3::NEG_X
        } else {
            Vec3::NEG_Z
        };
        assert_near(game.eye().forward().dot(facing), 1.0, 0.01);
    }
    assert!(game.eye().translation.x > 40.0);
}

#[test]
#[cfg(feature = "props")]
fn a_prop_falls_onto_a_plate_and_is_teleported_and_thrown() {
    let mut game = Game::new(&[]);
    game.spawn((
        Thing::new(Plate::default()).sends("down"),
        at(5.0, 0.0, 0.0),
    ));
    let prop = game.spawn((Thing::new(Prop::default()), at(5.0, 2.0, 0.0)));
    game.ticks(180);
    assert!(game.simulation().is_held("down"));

    game.transform(prop).translation = Vec3::new(9.0, 2.0, 0.0);
    game.ticks(180);
    assert_near(game.place(prop).distance(Vec3::X * 9.0), 0.0, 0.02);
    assert!(!game.simulation().is_held("down"));
    // v² = 2gh.
    game.entity(prop).add_impulse(Vec3::Y * 10.0);
    game.ticks(31);
    assert_near(game.place(prop).y, 2.5, 0.15);
}

#[test]
fn a_pickup_is_despawned_after_its_observers_unless_one_keeps_it() {
    let mut game = Game::new(&[]);
    let pickup = || {
        Thing::new(Pickup {
            key: Some("key".into()),
            ..default()
        })
    };
    let [taken, kept] = [(); 2].map(|()| game.spawn(pickup()));
    game.entity(kept)
        .observe(|on: On<Happened>, mut commands: Commands| {
            commands.entity(on.entity).remove::<Thing>();
        });
    game.ticks(5);
    assert!(!game.exists(taken) && game.exists(kept));
    let events = game.events("picked_up");
    assert_eq!((events.len(), events[0].by), (2, Some(game.player)));
}
