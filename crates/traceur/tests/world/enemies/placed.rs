//! The `enemy` class.

use traceur::enemy::Spawner;
use traceur::mechanism::classes::{Marker, Solid};
use traceur::mechanism::{Common, Signal};
use traceur::{Entity, Names};

use super::*;

fn names(name: &str) -> Names {
    name.split_whitespace().collect()
}

pub fn marker(name: &str, at: [f32; 3]) -> Entity {
    Entity::new(Marker {}, at.into()).with(Common {
        name: Some(name.into()),
        ..Common::default()
    })
}

pub fn spawner(definition: &str, at: [f32; 3], receives: &str, sends: &str) -> Entity {
    let spawner = Spawner {
        definition: definition.into(),
        most: 2,
        ..Spawner::default()
    };
    let common = Common {
        receives: names(receives),
        sends: names(sends),
        ..Common::default()
    };
    Entity::new(spawner, at.into()).with(common)
}

fn barrier(removed_by: &str) -> Entity {
    let common = Common {
        removed_by: names(removed_by),
        ..Common::default()
    };
    Entity::new(Solid {}, Vec3::Z * 9.0).with(common)
}

#[test]
fn a_level_places_an_enemy_and_no_enemies_leaves_it_out() {
    let text = format!("{FLOOR}[[enemy]]\ndefinition = 'soldier'\nat = [30, 0, 5]\nyaw = 90");
    let world = World::new(level(&text), 60.0);
    let [(_, soldier)] = world.enemies().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(soldier.position(), Vec3::new(30.0, 0.0, 5.0));
    assert!(soldier.facing().distance(Vec3::NEG_X) < 1e-5);
    let options = Options {
        enemies: false,
        ..Options::default()
    };
    assert_eq!(
        World::with_options(level(&text), options).enemies().count(),
        0
    );
}

#[test]
fn it_sends_when_its_enemy_dies_or_at_once_if_there_are_no_enemies() {
    for enemies in [true, false] {
        let mut fight = Fight::with(
            level(FLOOR),
            "",
            Options {
                enemies,
                ..Options::default()
            },
        );
        let barrier = fight.world.spawn(barrier("dead"));
        fight
            .world
            .spawn(spawner("grunt", [50.0, 0.0, 0.0], "", "dead"));
        assert_eq!(fight.wait(0.5).world.thing(barrier).is_some(), enemies);
        for id in fight.world.enemies().map(|(id, _)| id).collect::<Vec<_>>() {
            fight.hit(id, 1e3, Vec3::ZERO);
        }
        assert!(fight.tick().world.thing(barrier).is_none());
    }
}

#[test]
fn a_spawner_waits_for_each_signal_and_keeps_to_its_most() {
    let mut fight = Fight::new("", "");
    let thing = fight
        .world
        .spawn(spawner("grunt", [50.0, 0.0, 0.0], "go", ""));
    assert_eq!(fight.wait(0.5).world.enemies().count(), 0);
    for alive in [1, 2, 2] {
        fight.world.signal("go", Signal::Pulse);
        assert_eq!(fight.tick().world.enemies().count(), alive);
    }
    assert_eq!(fight.times("appeared").len(), 2);
    fight.world.despawn(thing);
    assert_eq!(fight.world.enemies().count(), 0);
}

#[test]
fn a_patrol_goes_round_its_route_and_waits_at_each_marker() {
    let mut fight = Fight::new(
        &block([55.0, 0.0, 0.0], [1.0, 3.0, 3.0]),
        "[enemies.guard]\nmovement.patrol = { speed = 6, wait = 0.5 }",
    );
    let corners = [[60.0, 0.0, 0.0], [60.0, 0.0, 8.0], [50.0, 0.0, 0.0]];
    for (name, at) in ["a", "b", "c"].into_iter().zip(corners) {
        fight.world.spawn(marker(name, at));
    }
    let guard = Spawner {
        definition: "guard".into(),
        route: names("a b c"),
        ..Spawner::default()
    };
    fight.world.spawn(Entity::new(guard, corners[2].into()));
    let (id, _) = fight.tick().world.enemies().next().unwrap();
    for corner in corners.into_iter().cycle().take(5) {
        assert!(fight.until(4.0, |fight| fight.enemy(id).has_arrived()));
        assert!(fight.feet(id).distance(corner.into()) < 0.31);
        let arrived = fight.now();
        assert!(fight.until(1.0, |fight| !fight.enemy(id).has_arrived()));
        assert_near(fight.now() - arrived, 0.5, 0.04);
    }
}
