//! No file and no order can exhaust memory or time.

use traceur::combat::PROJECTILE_LIMIT;

use super::*;

#[test]
fn a_pattern_that_passes_the_limit_is_refused_however_it_gets_there() {
    let ring = "[patterns]\nring.shape.radial.count = 1500\n";
    let cases = [
        "it.shape.radial.count = 4000000000",
        "it.shape.burst = { count = 1500, of = 'ring' }",
        "it = { shape.single.of = 'ring', projectile.split = 'ring' }",
    ];
    for case in cases {
        let error = load(&format!("{ring}{case}")).unwrap_err();
        assert_eq!(error.line(), Some(3));
        assert!(
            error
                .cause
                .contains("`it` makes more than the limit of 2000000"),
            "{error}"
        );
    }
}

#[test]
fn many_large_patterns_are_refused_together() {
    let large =
        |index| format!("p{index}.shape.burst = {{ count = 1000, of = 'ring', interval = 0 }}\n");
    let patterns: String = (0..1000).map(large).collect();
    let error = load(&format!(
        "[patterns]\nring.shape.radial.count = 1000\n{patterns}"
    ));
    assert!(error.unwrap_err().cause.contains("limit of 4000000 shots"));
}

#[test]
fn patterns_nest_to_any_depth() {
    let link = |index| format!("p{index}.shape.single.of = 'p{}'\n", index + 1);
    let chain: String = (0..3000).map(link).collect();
    let loaded = load(&format!("[patterns]\n{chain}p3000.shape = 'burst'")).unwrap();
    assert_eq!(loaded.pattern(PatternId::of("p0")).unwrap().shots(), 3);
    let error = load(&format!("[patterns]\n{chain}p3000.shape.single.of = 'p0'")).unwrap_err();
    assert!(error.cause.contains("contains itself") && error.cause.len() < 200);
}

#[test]
fn definitions_are_limited_in_number_and_in_size() {
    let values = |count| String::from_iter((0..count).map(|at| format!("values.v{at} = 1\n")));
    let named = |length| format!("[patterns.{}]", "a".repeat(length));
    // Its movement is one more block.
    let armed = |count: usize| format!("enemies.a.abilities = {:?}", vec!["melee"; count - 1]);
    let cases: [(&dyn Fn(usize) -> String, _); _] =
        [(&values, 10_000), (&named, 200), (&armed, 1000)];
    for (text, limit) in cases {
        load(&text(limit)).unwrap();
        let error = load(&text(limit + 1)).unwrap_err();
        assert!(
            error.cause.contains(&format!("limit of {limit} ")),
            "{error}"
        );
    }
}

#[test]
fn enemies_may_differ_slightly_in_size_without_limit_but_not_greatly() {
    let tall = |step: f32| {
        let enemy = |at: u8| format!("enemies.e{at}.height = {}\n", 2.0 + step * f32::from(at));
        load(&String::from_iter((0..80).map(enemy)))
    };
    tall(0.01).unwrap();
    assert!(tall(0.2).unwrap_err().cause.contains("limit of 64 sizes"));
}

#[test]
fn a_full_world_drops_shots_and_says_so_and_holds_each_in_64_bytes() {
    let text = "patterns.it = { shape.radial.count = 300000, projectile.lifetime = 0.02 }";
    let mut play = range(60.0, "", text);
    for _ in 0..1000 {
        play.shoot(firing("it", SKY, Vec3::X));
    }
    assert_eq!(play.world.projectile_count(), PROJECTILE_LIMIT);
    assert!(play.world.projectile_bytes() <= 64 * PROJECTILE_LIMIT);
    let capped = Event::ProjectilesCapped {
        dropped: 298_000_000,
        limit: PROJECTILE_LIMIT,
    };
    assert_eq!(play.idle().log.last().unwrap().kind, capped.into());
    assert_eq!(play.idle().world.projectile_count(), 0);
    assert!(play.world.projectile_bytes() < 1000);
}

#[test]
fn a_storm_of_hits_all_hurt_though_not_all_are_reported() {
    let text =
        "patterns.it = { shape.spread = { count = 40000, arc = 0 }, projectile.damage = 0.015625 }";
    let mut play = range(60.0, "", text);
    let dummy = play.enemy_at("dummy", [0.0, 0.0, -5.0]);
    play.shoot(firing("it", vec3(0.0, 1.0, -4.3), Vec3::NEG_Z))
        .idle();
    assert_eq!(play.wounds(dummy), 40_000.0 / 64.0);
    assert!(play.log.len() < 17_000);
}
