//! Finding, keeping and losing a target.

use traceur::collide::{Aabb, Scene, ShapeBuilder, Solid, Surface};
use traceur::glam::vec3;

use super::*;
use crate::fixture::preset;

const POST: &str = "[enemies.post]\nmovement = 'stationary'\n";

#[test]
fn it_notices_a_target_within_fourteen_metres() {
    for rate in [30.0, 60.0, 240.0] {
        let mut fight = Fight::at_rate(rate, "", POST);
        let [near, far] = [[13.9, 0.0, 0.0], [0.0, 0.0, 14.1]].map(|at| fight.spawn("post", at));
        fight.wait(0.25);
        assert_eq!(fight.target(near), Some(DUMMY));
        assert_eq!(fight.wait(2.0).target(far), None);
        assert_eq!(fight.times("alerted").len(), 1);
    }
}

#[test]
fn a_wall_hides_a_target_unless_it_needs_no_sight() {
    let mut fight = Fight::new(
        &block([3.0, 0.0, 0.0], [0.1, 3.0, 6.0]),
        &format!("{POST}{HOUND}"),
    );
    let [post, hound] = ["post", "hound"].map(|name| fight.spawn(name, [6.0, 0.0, 0.0]));
    fight.wait(0.3);
    assert_eq!(fight.target(post), None);
    assert!(
        fight
            .enemy(hound)
            .target()
            .is_some_and(|target| !target.seen)
    );
    assert_eq!(
        fight.dummy([0.0, 0.0, 9.0]).wait(0.25).target(post),
        Some(DUMMY)
    );
}

#[test]
fn a_hosts_wall_hides_a_target() {
    let wall = Aabb {
        min: vec3(2.0, 0.0, -3.0),
        max: vec3(3.0, 3.0, 3.0),
    };
    let (mut builder, mut host) = (ShapeBuilder::default(), Scene::default());
    builder.convex(&wall.triangles(), Surface::default());
    host.insert(Solid::new(Arc::new(builder.build())));
    let mut fight = Fight::new("", POST);
    let id = fight.spawn("post", [6.0, 0.0, 0.0]);
    (0..30).for_each(|_| fight.world.step_with(&[], &host));
    assert_eq!(fight.target(id), None);
    assert_eq!(fight.wait(0.25).target(id), Some(DUMMY));
}

#[test]
fn it_loses_a_target_that_has_been_hidden_for_its_memory() {
    let post = format!("{POST}aggro.memory = 2");
    for hiding_place in [[-6.0, 0.0, 0.0], [50.0, 0.0, 0.0]] {
        let mut fight = Fight::new(&block([-3.0, 0.0, 0.0], [0.1, 3.0, 6.0]), &post);
        let id = fight.spawn("post", [6.0, 0.0, 0.0]);
        assert_eq!(
            fight.wait(1.0).dummy([40.0, 0.0, 0.0]).wait(4.0).target(id),
            Some(DUMMY)
        );
        fight.dummy(hiding_place).wait(3.0);
        assert_eq!(fight.target(id), None);
        assert_near(fight.times("lost_target")[0], 7.0, 0.25);
    }
}

#[test]
fn a_chaser_searches_where_it_last_knew_its_target_to_be() {
    let mut fight = Fight::new("", "[enemies.chaser]\naggro.memory = 0.5");
    let id = fight.spawn("chaser", [13.0, 0.0, 0.0]);
    fight
        .wait(0.3)
        .dummy([-60.0, 0.0, 0.0])
        .wait(1.0)
        .dummy([0.0, 0.0, 150.0]);
    assert!(fight.until(20.0, |fight| fight.target(id).is_none()));
    assert!(fight.feet(id).distance(vec3(-60.0, 0.0, 0.0)) < 1.5);
}

#[test]
fn being_shot_alerts_it_from_any_distance() {
    let mut fight = Fight::new("", "");
    let id = fight.spawn("grunt", [90.0, 0.0, 0.0]);
    assert_eq!(fight.wait(1.0).target(id), None);
    assert_eq!(fight.hit(id, 1.0, Vec3::ZERO).target(id), Some(DUMMY));
    assert!(fight.until(20.0, |fight| !fight.blows().is_empty()));
}

#[test]
fn it_attacks_other_teams_and_never_its_own() {
    let mut fight = Fight::new(
        "",
        "[enemies.ally]\nteam = 'players'\nhealth = 500\nabilities = ['melee']",
    );
    let ally = fight.spawn("ally", [3.0, 0.0, 0.0]);
    assert_eq!(fight.wait(1.0).target(ally), None);
    let [one, other] = [15.5, 16.5].map(|x| fight.spawn("grunt", [x, 0.0, 0.0]));
    fight.wait(0.25);
    assert_eq!(fight.target(ally), Some(Who::Enemy(one)));
    assert_eq!(
        [one, other].map(|id| fight.target(id)),
        [Some(Who::Enemy(ally)); 2]
    );
    assert!(fight.until(20.0, |fight| fight.world.enemies().count() == 1));
    assert_eq!(fight.wait(0.1).target(ally), None);
}

#[test]
fn it_picks_the_nearest_in_sight_and_drops_one_that_goes() {
    let mut fight = Fight::new(&block([10.0, 0.0, 2.0], [8.0, 3.0, 0.1]), POST);
    let mut player = |at: [f32; 3]| fight.world.spawn_player(preset("momentum"), at.into(), 0.0);
    for x in [8.0, 9.0, 10.0, 11.0, 12.0] {
        player([x, 0.0, 3.0]);
    }
    let seen = player([10.0, 0.0, -6.0]);
    let id = fight.spawn("post", [10.0, 0.0, 0.0]);
    fight.world.remove_host_target(1);
    assert_eq!(fight.wait(1.0).target(id), Some(Who::Player(seen)));
    fight.dummy(Vec3::ZERO).world.despawn_player(seen);
    assert_eq!(fight.wait(1.0).target(id), Some(DUMMY));
}
