//! Walking, flying and standing.

use traceur::collide::{Aabb, Filter, Layers, Pose, Scene, ShapeBuilder, Solid, Surface};
use traceur::glam::vec3;
use traceur::mechanism::{Common, Figure, classes};
use traceur::{Entity, Hue};

use super::*;
use crate::fixture::Play;

pub fn slab(at: [f32; 3], size: [f32; 3]) -> Entity {
    let pose = Pose::from_translation(at.into());
    Entity::with_figure(
        Arc::new(classes::Solid {}),
        pose,
        Figure::block(size.into(), None),
    )
}

#[test]
fn a_chaser_runs_at_its_speed_facing_its_target_and_stops_at_its_distance() {
    for rate in [30.0, 60.0, 240.0] {
        let mut fight = Fight::at_rate(
            rate,
            "",
            &format!("{HOUND}movement.ground_chase = {{ speed = 8, distance = 3 }}"),
        );
        let id = fight.spawn("hound", [30.0, 0.0, 0.0]);
        let start = fight.wait(1.0).feet(id);
        assert_near(start.distance(fight.wait(1.0).feet(id)), 8.0, 0.05);
        assert!(fight.enemy(id).facing().distance(Vec3::NEG_X) < 1e-3);
        assert_near(fight.wait(3.0).feet(id).x, 3.0 + 0.8, 0.35);
        assert!(fight.enemy(id).has_arrived() && fight.enemy(id).velocity() == Vec3::ZERO);
    }
}

#[test]
fn with_no_route_a_patrol_paces_and_turns_back_at_what_it_cannot_pass() {
    let text = "[enemies.guard]\nmovement.patrol = { speed = 6, length = 10, wait = 0 }";
    let mut fight = Fight::new(&block([70.0, 0.0, -10.0], [8.0, 5.0, 8.0]), text);
    let ids = [50.0, 70.0].map(|x| fight.spawn("guard", [x, 0.0, 0.0]));
    let mut furthest = [0.0_f32; 2];
    let mut returned = [false; 2];
    fight.until(8.0, |fight| {
        for (index, id) in ids.into_iter().enumerate() {
            furthest[index] = furthest[index].max(-fight.feet(id).z);
            returned[index] |= furthest[index] > 5.0 && fight.feet(id).z > -0.4;
        }
        false
    });
    assert_near(furthest[0], 10.0, 0.3);
    assert_eq!(returned, [true; 2]);
}

#[test]
fn a_flyer_goes_round_a_wall_and_through_a_door_at_any_speed() {
    let room = [
        block([5.0, 0.0, -4.0], [0.05, 4.0, 12.0]),
        block([5.0, 0.0, 6.8], [0.05, 4.0, 6.4]),
        block([5.0, 2.2, 2.8], [0.05, 1.8, 1.6]),
        block([0.0, 4.0, 0.0], [30.0, 0.2, 20.0]),
    ];
    for speed in [3, 12, 60] {
        let text = format!(
            "{HOUND}radius = 0.3\nheight = 0.6\nacceleration = {}\nmovement.hover_chase.speed = {speed}",
            10 * speed
        );
        let mut fight = Fight::new(&room.concat(), &text);
        let id = fight.spawn("hound", [8.0, 3.0, -3.0]);
        let mut before = fight.enemy(id).capsule().centre();
        assert!(
            fight.until(8.0, |fight| {
                let (capsule, walls) = (fight.enemy(id).capsule(), Filter::only(Layers::SOLID));
                assert!(!fight.world.scene().overlaps(capsule, walls));
                let after = capsule.centre();
                assert!((before.x > 5.0) == (after.x > 5.0) || (after.z - 2.8).abs() < 1.5);
                before = after;
                fight.enemy(id).has_arrived()
            }),
            "{speed} m/s: {before}"
        );
    }
}

#[test]
fn a_flyer_goes_over_a_wall_that_has_no_way_round_but_not_through_a_lid() {
    let pen: String = [[3.0, 0.0], [-3.0, 0.0], [0.0, 3.0], [0.0, -3.0]]
        .map(|[x, z]| {
            block(
                [x, 0.0, z],
                if x == 0.0 {
                    [6.1, 4.0, 0.1]
                } else {
                    [0.1, 4.0, 6.1]
                },
            )
        })
        .concat();
    for lid in [String::new(), block([0.0, 4.0, 0.0], [6.1, 0.1, 6.1])] {
        let mut fight = Fight::new(
            &format!("{pen}{lid}"),
            &format!("{HOUND}movement = 'hover_chase'"),
        );
        let id = fight.spawn("hound", [8.0, 1.0, 0.0]);
        assert_eq!(
            fight.until(10.0, |fight| fight.enemy(id).has_arrived()),
            lid.is_empty()
        );
    }
}

#[test]
fn a_turret_falls_to_the_floor_unless_it_hovers() {
    let mut fight = Fight::new("", "[enemies.lamp]\nhovers = true\nmovement = 'stationary'");
    let ids =
        [("lamp", 40.0), ("spiral_turret", 50.0)].map(|(name, x)| fight.spawn(name, [x, 5.0, 0.0]));
    fight.wait(1.0);
    assert_near(fight.feet(ids[0]).y, 5.0, 0.0);
    assert_near(fight.feet(ids[1]).y, 0.0, 0.01);
}

#[test]
fn one_that_dozes_rides_a_platform_and_falls_when_it_goes() {
    let mut fight = Fight::new("", "");
    let platform = fight.world.spawn(slab([50.0, 3.0, 0.0], [4.0, 0.5, 4.0]));
    let id = fight.spawn("grunt", [50.0, 3.5, 0.0]);
    fight.wait(1.0);
    for tick in 1..=60 {
        let shift = vec3(0.1, -0.02, 0.0) * tick as f32;
        fight.world.move_thing(
            platform,
            Pose::from_translation(vec3(50.0, 3.0, 0.0) + shift),
        );
        assert!(fight.tick().feet(id).distance(vec3(50.0, 3.5, 0.0) + shift) < 0.01);
    }
    fight.wait(0.5).world.despawn(platform);
    assert_near(fight.wait(1.0).feet(id).y, 0.0, 0.01);
}

#[test]
fn a_colour_blocks_a_path_only_while_it_shows() {
    let corridor = block([0.0, -1.0, 0.0], [30.0, 1.0, 3.0]);
    let mut stage = Level::clone(&level(&format!("start.at = [0, 0, 0]\n{corridor}")));
    let colours = [Hue::ALL[0]].into_iter().collect();
    stage.entities.push(
        slab([5.0, 0.0, 0.0], [0.5, 3.0, 3.0])
            .with(Common {
                colours,
                ..Common::default()
            })
            .into(),
    );
    let mut fight = Fight::with(stage.into(), HOUND, Options::default());
    fight.world.set_colour(Some(Hue::ALL[0]), None);
    let id = fight.spawn("hound", [12.0, 0.0, 0.0]);
    assert!(!fight.until(4.0, |fight| fight.feet(id).x < 5.0
        || fight.feet(id).y < -0.1));
    fight.world.set_colour(Some(Hue::ALL[1]), None);
    assert!(fight.until(3.0, |fight| fight.enemy(id).has_arrived()));
}

#[test]
fn a_walker_gets_round_what_the_navmesh_does_not_know_of() {
    for offset in [0.0, 0.3, -0.9] {
        let mut fight = Fight::new(
            "",
            &format!("{HOUND}[enemies.post]\nradius = 1\nmovement = 'stationary'"),
        );
        fight
            .world
            .spawn(slab([10.0, 0.0, offset], [1.0, 1.5, 3.0]));
        fight.spawn("post", [5.0, 0.0, offset]);
        let id = fight.spawn("hound", [15.0, 0.0, 0.0]);
        assert!(
            fight.until(6.0, |fight| fight.enemy(id).has_arrived()),
            "{}",
            fight.feet(id)
        );
    }
}

#[test]
fn on_a_hosts_floor_it_chases_as_far_as_the_edge() {
    let floor = Aabb {
        min: vec3(4.0, 19.0, -5.0),
        max: vec3(15.0, 20.0, 5.0),
    };
    let (mut builder, mut host) = (ShapeBuilder::default(), Scene::default());
    builder.convex(&floor.triangles(), Surface::default());
    host.insert(Solid::new(Arc::new(builder.build())));
    let mut fight = Fight::new("", HOUND);
    let id = fight
        .dummy([0.0, 20.0, 0.0])
        .spawn("hound", [12.0, 20.0, 0.0]);
    (0..240).for_each(|_| fight.world.step_with(&[], &host));
    assert!(
        fight.feet(id).distance(vec3(4.4, 20.0, 0.0)) < 0.2,
        "{}",
        fight.feet(id)
    );
}

#[test]
fn a_crowd_does_not_push_a_player_and_a_player_cannot_walk_through_an_enemy() {
    let mut play = Play::on_floor("");
    play.world.set_definitions(
        load(&format!("{HOUND}movement.ground_chase.distance = 0"))
            .unwrap()
            .into(),
    );
    for at in 0..30 {
        play.world.spawn_enemy(
            "hound",
            vec3(5.0 + (at / 5) as f32, 0.0, (at % 5) as f32),
            0.0,
        );
    }
    assert!(play.wait(4.0).feet().length() < 0.02);

    let mut play = Play::on_floor("");
    play.world.set_definitions(
        load("[enemies.post]\nmovement = 'stationary'")
            .unwrap()
            .into(),
    );
    play.world.spawn_enemy("post", vec3(0.0, 0.0, -3.0), 0.0);
    assert_near(play.walk(1.0).feet().z, -2.2, 0.02);
}
