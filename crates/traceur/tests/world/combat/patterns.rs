//! Each pattern's directions and timing.

use schemars::JsonSchema;
use serde::Deserialize;
use traceur::collide::Capsule;
use traceur::combat::{Layout, Projectile, Shape, Slot, Team};
use traceur::enemy::HostTarget;

use super::*;

/// Each shot's time in seconds and its degrees to the left of −Z, worked out from where it has got to.
fn observe(play: &mut Play, volley: u32) -> Vec<(f32, f32)> {
    const SECONDS: f32 = 3.0;
    let mut order = firing("it", SKY, Vec3::NEG_Z);
    order.volley = volley;
    let shots = play.shoot(order).wait(SECONDS).world.projectiles();
    let seen = shots.map(|shot| {
        let (flown, velocity) = (shot.position - SKY, shot.velocity);
        assert!(flown.normalize().abs_diff_eq(velocity.normalize(), 1e-4));
        assert_near(flown.y, 0.0, 1e-3);
        let time = SECONDS - flown.length() / velocity.length();
        (time, libm::atan2f(-flown.x, -flown.z).to_degrees())
    });
    seen.collect()
}

#[track_caller]
fn assert_same(mut seen: Vec<(f32, f32)>, wanted: &[(f32, f32)]) {
    for &(time, yaw) in wanted {
        let turn = |other: f32| ((other - yaw + 180.0).rem_euclid(360.0) - 180.0).abs();
        let found = (seen.iter()).position(|it| (it.0 - time).abs() < 1e-3 && turn(it.1) < 0.01);
        seen.remove(found.unwrap_or_else(|| panic!("no shot at {time} s, {yaw}° in {seen:?}")));
    }
    assert_eq!(seen, []);
}

/// Holds the pattern `it` to its timetable at every tick rate.
#[track_caller]
fn expect(definitions: &str, volley: u32, wanted: &[(f32, f32)]) {
    let text = format!("[patterns]\n{definitions}");
    for rate in RATES {
        assert_same(observe(&mut range(rate, "", &text), volley), wanted);
    }
}

#[test]
fn a_single_goes_along_the_aim() {
    expect("it = {}", 0, &[(0.0, 0.0)]);
}

#[test]
fn a_burst_keeps_its_interval_even_within_a_tick() {
    let wanted = |interval: f32| [0.0, 1.0, 2.0, 3.0].map(|index| (index * interval, 0.0));
    expect(
        "it.shape.burst = { count = 4, interval = 0.25 }",
        0,
        &wanted(0.25),
    );
    expect(
        "it.shape.burst = { count = 4, interval = 0.007 }",
        0,
        &wanted(0.007),
    );
}

#[test]
fn a_spread_spans_its_arc() {
    let wanted = [-30.0, -10.0, 10.0, 30.0].map(|yaw| (0.0, yaw));
    expect("it.shape.spread = { count = 4, arc = 60 }", 0, &wanted);
    expect(
        "it.shape.spread = { count = 1, arc = 60 }",
        0,
        &[(0.0, 0.0)],
    );
}

#[test]
fn a_radial_goes_evenly_round_and_leaves_its_gap() {
    let wanted = [0.0, 72.0, 144.0, 216.0, 288.0].map(|yaw| (0.0, yaw));
    expect("it.shape.radial.count = 5", 0, &wanted);
    expect(
        "it = { shape.radial.count = 5, gap = 144 }",
        0,
        &wanted[1..],
    );
    expect(
        "it = { shape.radial.count = 5, gap = 146 }",
        0,
        &wanted[2..4],
    );
    let spun = [(0.0, 174.0), (0.0, 246.0)];
    expect(
        "it = { shape.radial.count = 5, gap = 146, spin = 10 }",
        3,
        &spun,
    );
}

#[test]
fn a_wave_swings_as_a_sine() {
    let yaws = [0.0, 20.0, 34.641, 40.0, 34.641, 20.0, 0.0, -20.0];
    let wanted: Vec<_> = (0..8).map(|at| (at as f32 * 0.1, yaws[at])).collect();
    let wave = "it.shape.wave = { count = 8, interval = 0.1, amplitude = 40, period = 1.2 }";
    expect(wave, 0, &wanted);
}

#[test]
fn a_sequence_waits_for_each_step_to_end() {
    let text = "
        pair.shape.spread = { count = 2, arc = 20 }
        two.shape.burst = { count = 2, interval = 0.3 }
        it.shape.sequence.steps = [{ fire = 'two' }, { wait = 0.5 }, { fire = 'pair' }, { wait = 2 }]";
    expect(
        text,
        0,
        &[(0.0, 0.0), (0.3, 0.0), (0.8, 10.0), (0.8, -10.0)],
    );
    let loaded = load(&format!("[patterns]{text}")).unwrap();
    let pattern = loaded.pattern(PatternId::of("it")).unwrap();
    assert_near(pattern.duration(), 2.8, 1e-5);
}

#[test]
fn nested_patterns_add_their_angles_and_times() {
    let text = "
        pair.shape.spread = { count = 2, arc = 10 }
        stream.shape.burst = { count = 2, interval = 0.2, of = 'pair' }
        it.shape.radial = { count = 2, of = 'stream' }";
    let both = |yaw| [(0.0, yaw), (0.2, yaw)];
    expect(text, 0, [5.0, -5.0, 185.0, 175.0].map(both).as_flattened());
}

#[test]
fn a_spiral_spins_on_through_nesting_and_from_volley_to_volley() {
    let text = "
        arms = { shape.radial.count = 2, spin = 10 }
        it.shape.burst = { count = 2, interval = 0.5, of = 'arms' }";
    for volley in [0, 1, 36_000_001] {
        let turn = (volley % 18) as f32 * 20.0;
        let ring = |(time, yaw)| [(time, yaw), (time, yaw + 180.0)];
        let wanted = [(0.0, turn), (0.5, turn + 10.0)].map(ring);
        expect(text, volley, wanted.as_flattened());
    }
}

#[test]
fn an_outer_modifier_overrides_an_inner_and_the_shooter_overrides_both() {
    let text = "[patterns]
        inner.projectile = { speed = 5, radius = 0.3 }
        it = { shape.single.of = 'inner', pitch = 30, projectile.speed = 8 }";
    for (speed, wanted) in [(None, 8.0), (Some(2.0), 2.0)] {
        let mut order = firing("it", SKY, Vec3::X);
        order.projectile = Projectile {
            speed,
            ..Projectile::default()
        };
        let mut play = range(60.0, "", text);
        let shot = play.shoot(order).idle().world.projectiles().next().unwrap();
        assert!((shot.velocity).abs_diff_eq(vec3(0.866_025, 0.5, 0.0) * wanted, 1e-4));
        assert_eq!(shot.radius, 0.3);
    }
}

#[test]
fn aim_is_at_the_target_or_ahead_of_it_or_fixed() {
    // A shot at 10 m/s meets a target that crosses 8 m away at 6 m/s after a second: 6² + 8² = 10².
    // One that crosses faster than the shot cannot be met.
    let cases = [
        ("at", 6.0, vec3(0.0, 0.0, -10.0)),
        ("ahead", 6.0, vec3(0.0, 6.0, -8.0)),
        ("ahead", 11.0, vec3(0.0, 0.0, -10.0)),
        ("fixed", 6.0, vec3(10.0, 0.0, 0.0)),
    ];
    for (aim, speed, wanted) in cases {
        let text = format!("patterns.it = {{ aim = '{aim}', projectile.speed = 10 }}");
        let mut play = range(60.0, "", &text);
        let target = HostTarget {
            capsule: Capsule::sphere(SKY - Vec3::Z * 8.0, 0.5),
            velocity: Vec3::Y * speed,
            team: Team::players(),
        };
        play.world.set_host_target(1, target);
        let mut order = firing("it", SKY, Vec3::X);
        order.target = Some(Who::Host(1));
        let shot = play.shoot(order).idle().world.projectiles().next().unwrap();
        assert!(shot.velocity.abs_diff_eq(wanted, 1e-3), "{aim}: {shot:?}");
    }
}

#[test]
fn shooters_share_a_pattern_and_each_keeps_its_own_place_in_it() {
    let mut play = range(
        60.0,
        "",
        "patterns.it.shape.burst = { count = 4, interval = 0.5 }",
    );
    let [first, second] = [10.0, 20.0].map(|x| play.enemy_at("dummy", [x, 0.0, 30.0]));
    let order = |by, x| Firing {
        by,
        ..firing("it", vec3(x, 1.0, 30.0), Vec3::Z)
    };
    play.shoot(order(first, 10.0)).wait(0.7);
    play.shoot(order(second, 20.0)).wait(0.4);
    let fired = |play: &Play, by| {
        play.world
            .projectiles()
            .filter(|shot| shot.by == by)
            .count()
    };
    assert_eq!((fired(&play, first), fired(&play, second)), (3, 1));

    // One dies, and the other is moved.
    let Who::Enemy(id) = first else {
        unreachable!()
    };
    play.world.kill_enemy(id, None);
    let mut placing = play.world.locate(second).unwrap();
    placing.position.x = 50.0;
    play.world.put(second, placing);
    assert!(play.world.is_firing(second) && !play.world.is_firing(first));
    play.wait(1.5);
    assert_eq!((fired(&play, first), fired(&play, second)), (3, 4));
    let moved = (play.world.projectiles()).filter(|shot| (shot.position.x - 50.0).abs() < 0.01);
    assert_eq!(moved.count(), 3);
    assert!(!play.world.is_firing(second));
}

#[test]
fn a_game_adds_a_shape_of_its_own() {
    #[derive(Debug, Default, Deserialize, JsonSchema)]
    #[serde(default)]
    struct Flank {
        angle: f32,
    }
    impl Shape for Flank {
        fn lay_out(&self, layout: &mut Layout) -> Result<(), String> {
            for (time, yaw) in [(0.4, self.angle), (0.0, -self.angle)] {
                layout.add(
                    Slot {
                        time,
                        yaw,
                        pitch: 0.0,
                    },
                    None,
                )?;
            }
            Ok(())
        }
    }
    let registry = Registry::default().with_pattern::<Flank>("flank");
    let text = "values.wide = 70\npatterns.it.shape.flank.angle = 'wide'";
    let loaded = Definitions::load(&registry, &[Source::new("mine.toml", text)]);
    let mut play = range(60.0, "", "");
    play.world.set_definitions(Arc::new(loaded.unwrap()));
    assert_same(observe(&mut play, 0), &[(0.0, -70.0), (0.4, 70.0)]);
    assert!(
        Definitions::schema(&registry)
            .as_value()
            .to_string()
            .contains("\"flank\"")
    );
}
