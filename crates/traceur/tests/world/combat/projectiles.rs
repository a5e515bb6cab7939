//! How projectiles fly and end.

use traceur::combat::Refusal;

use super::*;

/// How far a path may stray from its true curve, with some room for rounding.
const SAG: f32 = 0.052;

fn one(rate: f32, tables: &str, projectile: &str) -> Play {
    range(
        rate,
        tables,
        &format!("patterns.it.projectile = {{ {projectile} }}"),
    )
}

fn position(play: &Play) -> Vec3 {
    play.world.projectiles().next().unwrap().position
}

#[test]
fn gravity_and_acceleration_follow_their_formulas() {
    let cases = [
        ("gravity = 10", vec3(0.0, -10.0, 0.0)),
        ("acceleration = 30", vec3(18.0, 24.0, 0.0)),
        ("acceleration = -5", vec3(-3.0, -4.0, 0.0)),
    ];
    for (settings, acceleration) in cases {
        for rate in RATES {
            let mut play = one(rate, "", settings);
            play.shoot(firing("it", SKY, vec3(3.0, 4.0, 0.0)));
            for tick in 1..2 * rate as usize {
                let time = tick as f32 / rate;
                let wanted = SKY + vec3(12.0, 16.0, 0.0) * time + acceleration * time * time / 2.0;
                assert_near(position(play.idle()).distance(wanted), 0.0, SAG);
            }
        }
    }
}

#[test]
fn a_braking_shot_stops_and_does_not_come_back() {
    let mut play = one(60.0, "", "acceleration = -20");
    play.shoot(firing("it", SKY, Vec3::X)).wait(4.0);
    assert_near(position(&play).x, 10.0, 0.1);
}

#[test]
fn a_lob_lands_at_its_range() {
    for rate in RATES {
        let mut play = one(rate, "", "gravity = 10");
        play.shoot(firing("it", vec3(5.0, 0.01, 0.0), vec3(1.0, 1.0, 0.0)));
        assert_near(play.time_until("impact", Buttons::NONE), 2.829, 1.0 / rate);
        assert_near(play.impacts()[0].1.x, 5.0 + 20.0 * 20.0 / 10.0, 0.07);
    }
}

#[test]
fn homing_turns_at_its_rate_until_it_hits() {
    for rate in RATES {
        let mut play = one(rate, "", "speed = 10, homing = 90");
        let from = vec3(0.0, 1.0, 25.0);
        let mut order = firing("it", from, Vec3::Z);
        // With nobody ahead and no target, it flies straight.
        play.shoot(order.clone()).wait(1.0);
        assert!(position(&play).abs_diff_eq(from + Vec3::Z * 10.0, 1e-3));

        let text = "patterns.it = { aim = 'fixed', projectile = { speed = 10, homing = 90 } }";
        let mut play = range(rate, "", text);
        (order.target, order.toward) = (Some(play.me()), Vec3::X);
        // A quarter of a circle of radius speed ÷ rate of turn.
        let radius = 10.0 / 90_f32.to_radians();
        play.shoot(order).wait(1.0);
        assert!(position(&play).abs_diff_eq(from + vec3(radius, 0.0, -radius), 0.1));
        play.wait(3.0);
        assert_eq!(play.wounds(play.me()), 10.0);
    }
}

#[test]
fn a_shot_splits_where_and_when_its_life_ends() {
    let text = "[patterns]
        it.projectile = { speed = 10, lifetime = 0.51, split = 'shards' }
        shards = { shape.spread = { count = 2, arc = 180 }, projectile.speed = 4 }";
    for rate in RATES {
        let mut play = range(rate, &wall(3.0), text);
        play.shoot(firing("it", SKY, Vec3::X)).wait(1.0);
        let mut shards: Vec<_> = (play.world.projectiles())
            .map(|it| it.position - SKY)
            .collect();
        shards.sort_by(|a, b| a.z.total_cmp(&b.z));
        assert_eq!(shards.len(), 2);
        for (shard, z) in shards.iter().zip([-1.96, 1.96]) {
            assert!(shard.abs_diff_eq(vec3(5.1, 0.0, z), 2e-3), "{shard}");
        }
        // The shards expire in turn, and one that hits a wall does not split.
        play.wait(4.6)
            .shoot(firing("it", vec3(9.0, 1.0, 0.0), Vec3::NEG_Z));
        assert_eq!(play.wait(1.0).world.projectile_count(), 0);
    }
}

#[test]
fn shards_aim_at_the_target_only_if_their_pattern_says_so() {
    for (aim, wounds) in [("", 0.0), ("aim = 'at'", 10.0)] {
        let it = "{ aim = 'fixed', projectile = { lifetime = 0.5, split = 'shard' } }";
        let mut play = range(
            60.0,
            "",
            &format!("[patterns]\nit = {it}\nshard = {{ {aim} }}"),
        );
        let mut order = firing("it", vec3(0.0, 1.0, -5.0), Vec3::X);
        order.target = Some(play.me());
        play.shoot(order).wait(1.5);
        assert_eq!(play.wounds(play.me()), wounds);
    }
}

#[test]
fn shots_pass_their_own_team_and_the_dead_and_hit_anyone_else() {
    let mut play = one(60.0, "", "damage = 7, knock_back = 3");
    let [shooter, friend] = [-8.0, -4.0].map(|z| play.enemy_at("dummy", [0.0, 0.0, z]));
    let (me, order) = (play.me(), firing("it", vec3(0.0, 1.0, -8.0), Vec3::Z));
    play.shoot(Firing {
        by: shooter,
        ..order.clone()
    });
    play.time_until("hurt", Buttons::NONE);
    assert_eq!(
        [shooter, friend, me].map(|who| play.wounds(who)),
        [0.0, 0.0, 7.0]
    );
    assert_near(play.player().character.velocity.z, 3.0, 1e-3);
    assert_eq!(play.log.last().unwrap().by, Some(shooter));

    play.player().health.current = 0.0;
    play.shoot(Firing {
        by: shooter,
        ..order
    })
    .wait(0.6);
    assert!(position(&play).z > 3.0);
}

#[test]
fn what_cannot_be_fired_is_refused_and_wild_settings_do_no_harm() {
    let mut play = one(60.0, "", "");
    let refusal = play.world.fire(firing("nothing", SKY, Vec3::X));
    assert_eq!(refusal, Err(Refusal::UnknownPattern));
    for (from, toward) in [
        (Vec3::NAN, Vec3::X),
        (SKY, Vec3::ZERO),
        (SKY, Vec3::INFINITY),
    ] {
        assert_eq!(
            play.world.fire(firing("it", from, toward)),
            Err(Refusal::NoDirection)
        );
    }
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, f32::MAX].map(Some) {
        let mut order = firing("radial", vec3(3.0, 1.0, 0.0), Vec3::Y);
        let it = &mut order.projectile;
        (it.speed, it.lifetime, it.gravity, it.acceleration) = (wild, wild, wild, wild);
        (it.homing, it.radius, it.knock_back) = (wild, wild, wild);
        play.shoot(order).wait(0.2);
        assert!(
            play.world
                .projectiles()
                .all(|shot| shot.position.is_finite())
        );
        assert!(play.feet().is_finite());
    }
}

#[test]
fn a_fight_goes_on_the_same_from_a_snapshot_of_any_tick() {
    let text = "[patterns]
        shards = { shape = 'wave', projectile = { gravity = 9, blast.damage = 1 } }
        it = { shape.burst.of = 'radial', projectile = { homing = 60, lifetime = 0.3, split = 'shards' } }";
    let fresh = range(60.0, &wall(6.0), text);
    let mut play = fresh.clone().armed("rifle").armed("sword");
    let by = play.enemy_at("dummy", [0.0, 0.0, -3.0]);
    play.shoot(Firing {
        by,
        ..firing("it", vec3(0.0, 1.0, -3.0), Vec3::X)
    });
    let buttons = Buttons::FIRE | Buttons::CUT | Buttons::PARRY;
    for _ in 0..8 {
        let mut twin = fresh.clone();
        (twin
            .world
            .restore(&play.world.to_bytes(), &Registry::default()))
        .unwrap();
        for each in [&mut play, &mut twin] {
            each.hold(0.1, 0.0, buttons);
        }
        assert_eq!(play.world.state_hash(), twin.world.state_hash());
    }
    assert!(play.count("exploded") > 0 && play.count("parried") > 0);
}
