//! Spawning, blows, teleports, death and snapshots.

use traceur::Placing;
use traceur::collide::{Filter, SolidId};
use traceur::glam::vec3;

use super::*;

#[test]
fn an_id_names_one_enemy_only() {
    let mut fight = Fight::new("", "");
    let first = fight.spawn("grunt", [50.0, 0.0, 0.0]);
    assert!(fight.world.despawn_enemy(first));
    let second = fight.spawn("grunt", [60.0, 0.0, 0.0]);
    assert!(fight.world.enemy(first).is_none() && !fight.world.despawn_enemy(first));
    let hit = fight
        .world
        .scene()
        .ray(vec3(40.0, 1.0, 0.0), Vec3::X * 30.0, Filter::default())
        .unwrap();
    assert_eq!(hit.solid, SolidId::Scene(fight.enemy(second).body()));
    assert_eq!(fight.world.owner(hit.solid), Some(Who::Enemy(second)));
    assert!(fight.world.spawn_enemy("nobody", Vec3::ZERO, 0.0).is_none());
    assert!(fight.world.spawn_enemy("grunt", Vec3::NAN, 0.0).is_none());
}

#[test]
fn it_dies_when_its_health_is_gone() {
    let mut fight = Fight::new("", "");
    let id = fight.spawn("grunt", [50.0, 0.0, 0.0]);
    assert_eq!(
        fight.hit(id, 49.0, Vec3::ZERO).enemy(id).health.current,
        1.0
    );
    assert!(fight.hit(id, 1.0, Vec3::ZERO).world.enemy(id).is_none());
    assert_eq!(fight.tick().times("died").len(), 1);
}

#[test]
fn a_teleported_chaser_starts_again_from_its_new_place() {
    let mut fight = Fight::new(&block([-5.0, 0.0, 0.0], [1.0, 3.0, 10.0]), HOUND);
    let id = fight.spawn("hound", [30.0, 0.0, 0.0]);
    let position = vec3(-9.0, 0.0, 0.0);
    fight.wait(1.0).world.put(
        Who::Enemy(id),
        Placing {
            position,
            ..Placing::default()
        },
    );
    assert!(fight.tick().feet(id).distance(position) < 0.05);
    assert!(fight.until(4.0, |fight| fight.enemy(id).has_arrived()));
}

#[test]
fn a_knock_back_slides_or_throws_it_by_its_share() {
    let text = "[values]\nnone = 0\n[enemies.light]\nmovement.ground_chase.speed = 'none'
        [enemies.heavy]\nknock_back = 0.5\nmovement.ground_chase.speed = 'none'";
    for rate in [30.0, 60.0, 240.0] {
        for (name, share) in [("light", 1.0), ("heavy", 0.5), ("spiral_turret", 0.0)] {
            let mut fight = Fight::at_rate(rate, "", text);
            let id = fight.spawn(name, [50.0, 0.0, 0.0]);
            // The ground takes the speed away at 6 a second, so it slides a sixth of it.
            let start = fight
                .wait(0.5)
                .hit(id, 0.0, Vec3::X * 12.0)
                .wait(1.5)
                .feet(id);
            assert_near(start.x, 50.0 + 2.0 * share, 0.05);
            let mut top = 0.0_f32;
            fight.hit(id, 0.0, Vec3::Y * 11.0).until(1.5, |fight| {
                top = top.max(fight.feet(id).y);
                false
            });
            assert_near(
                top - start.y,
                (11.0 * share) * (11.0 * share) / (2.0 * 22.0),
                0.02,
            );
        }
    }
}

#[test]
fn one_that_is_knocked_off_the_edge_dies_at_the_kill_plane() {
    let mut fight = Fight::new("", "");
    fight.world.set_kill_plane(Some(-10.0));
    let id = fight.spawn("grunt", [198.0, 0.0, 0.0]);
    fight.wait(0.5).hit(id, 1.0, vec3(20.0, 3.0, 0.0));
    assert!(fight.until(2.0, |fight| fight.world.enemy(id).is_none()));
    assert_eq!(fight.times("died").len(), 1);
}

#[test]
fn a_hazard_kills_one_that_is_thrown_in_and_is_walked_round_by_others() {
    let mut fight = Fight::new("[[hazard]]\nat = [6, 0, 0]\nsize = [2, 1, 6]", HOUND);
    let id = fight.spawn("hound", [10.0, 0.0, 0.0]);
    assert!(fight.until(4.0, |fight| fight.enemy(id).has_arrived()));
    assert!(fight.times("hurt").is_empty());
    fight.world.put(
        Who::Enemy(id),
        Placing {
            position: vec3(6.0, 0.0, 0.0),
            ..Placing::default()
        },
    );
    assert!(!fight.wait(0.2).times("hurt").is_empty());
}

#[test]
fn a_stagger_holds_it_still() {
    let mut fight = Fight::new("", HOUND);
    let id = fight.spawn("hound", [30.0, 0.0, 0.0]);
    fight.wait(1.0).world.stagger(id, 1.0);
    let stopped = fight.wait(0.2).feet(id);
    assert_eq!(fight.wait(0.75).feet(id), stopped);
    assert!(fight.wait(0.5).feet(id).x < stopped.x - 1.0);
}

#[test]
fn a_fight_plays_on_alike_from_a_clone_and_from_bytes() {
    let walls = block([10.0, 0.0, 0.0], [0.5, 3.0, 5.0]) + &block([0.0, 0.0, 8.0], [5.0, 1.1, 0.5]);
    let stage = level(&format!("{FLOOR}{walls}"));
    let mut fight = Fight::with(stage.clone(), "", Options::default());
    let names = ["grunt", "soldier", "kamikaze", "soldier", "spiral_turret"];
    for (at, name) in names.into_iter().cycle().take(12).enumerate() {
        fight.spawn(name, [2.0 + at as f32, 0.0, 5.0]);
    }
    for _ in 0..8 {
        let (mut clone, mut restored) = (
            fight.clone(),
            Fight::with(stage.clone(), "", Options::default()),
        );
        restored
            .world
            .restore(&fight.world.to_bytes(), &Registry::default())
            .unwrap();
        let hashes =
            [&mut fight, &mut clone, &mut restored].map(|fight| fight.wait(0.7).world.state_hash());
        assert_eq!(hashes, [hashes[0]; 3]);
    }
    assert!(fight.blows().len() > 10);
}

#[test]
fn those_that_doze_allocate_nothing() {
    let mut fight = Fight::new("", "");
    for at in 0..100 {
        fight.spawn("soldier", [50.0 + at as f32, 0.0, 0.0]);
    }
    fight.wait(1.0);
    let counted = allocation_counter::measure(|| (0..60).for_each(|_| fight.world.step(&[])));
    assert_eq!(counted.count_total, 0);
}
