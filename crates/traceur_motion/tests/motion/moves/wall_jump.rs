//! Jumping off walls.

use super::*;

#[test]
fn it_goes_up_and_out_on_the_tick_of_the_press() {
    let cases = [
        ("platformer", 13.416, 6.708),
        ("blade", 20.0, 0.3 * 20.0),
        ("momentum", 7.5, 6.0),
    ];
    for ((preset, up, out), rate) in sweep(cases) {
        let mut run = Run::new(preset, &wall().scene(), rate).moving([10.0, 0.0, 0.0]);
        run.hold(AHEAD.with(SPRINT), 0.5);
        let along = run.velocity.x;
        run.forget();
        run.tick(IDLE.with(SPRINT | JUMP));
        assert!(
            run.events.contains(&Event::WallJumped { normal: -Vec3::Z }),
            "{run}"
        );
        assert_near!(
            run.velocity.y + run.tuning.gravity.while_held() * run.dt,
            up,
            1e-3,
            "{run}"
        );
        assert_near!(-run.velocity.z, out, 1e-3, "{run}");
        assert_near!(
            run.velocity.x,
            if preset == "platformer" { 0.0 } else { along },
            1e-3,
            "{run}"
        );
    }
}

#[test]
fn the_wall_run_does_not_erase_it() {
    for (preset, rate) in sweep(["platformer", "blade", "momentum"]) {
        let mut run = Run::new(preset, &wall().scene(), rate).moving([10.0, 0.0, 0.0]);
        run.hold(AHEAD.with(SPRINT), 0.5);
        let from = run.position;
        run.hold(AHEAD.with(SPRINT | JUMP), 0.25);
        assert_eq!(run.modes(), ["wall_running", "airborne"], "{run}");
        assert!(
            run.position.y > from.y + 1.0 && run.position.z < from.z - 1.0,
            "{run}"
        );
    }
}

#[test]
fn it_comes_before_an_air_jump_and_refills_where_set() {
    for (refills, rate) in sweep([false, true]) {
        let words = format!("platformer dash.budget.cooldown.time=0 wall_jump.refills={refills}");
        let mut run = Run::new(&words, &wall().scene(), rate).at([0.0, 0.0, -2.0]);
        let spend = |run: &mut Run| {
            for button in [DASH, JUMP, DASH, JUMP] {
                run.tick(IDLE.with(button));
                run.hold(IDLE, 0.3);
            }
        };
        spend(&mut run);
        run.hold(AHEAD.facing(90.0), 1.0);
        run.tick(IDLE.with(JUMP));
        run.hold(IDLE, 0.3);
        spend(&mut run);
        let uses = 1 + usize::from(refills);
        assert_eq!(
            ["wall_jumped", "air_jumped", "dashed"].map(|kind| run.count(kind)),
            [1, uses, uses],
            "{run}"
        );
    }
    let mut run = Run::new("platformer", &wall().scene(), 60.0);
    run.tick(IDLE.with(JUMP));
    assert_eq!((run.count("wall_jumped"), run.count("air_jumped")), (1, 0));
}

#[test]
fn a_press_just_after_the_wall_ends_still_counts() {
    let short = Site::default()
        .block([-9.0, -9.0, 0.6], [3.0, 9.0, 2.0])
        .scene();
    for ((late, jumps), rate) in sweep([(0.07, 1), (0.2, 0)]) {
        let mut run = Run::new("momentum", &short, rate).moving([10.0, 0.0, 0.0]);
        run.until_mode(AHEAD, "airborne");
        run.hold(AHEAD, late);
        run.tick(AHEAD.with(JUMP));
        assert_eq!(run.count("wall_jumped"), jumps, "{run}");
    }
}

#[test]
fn one_wall_gives_one_jump_but_a_chimney_can_be_climbed() {
    for (chimney, rate) in sweep([false, true]) {
        let far = if chimney { -1.5 } else { -400.0 };
        let scene = wall()
            .block([-99.0, -99.0, far - 1.0], [99.0, 99.0, far])
            .scene();
        let mut run = Run::new("momentum jump.air_jumps=0", &scene, rate);
        let input = if chimney { IDLE } else { AHEAD.facing(90.0) };
        for _ in 0..2 * rate as usize {
            run.tick(input.with(JUMP));
            run.tick(input);
        }
        let climbed = run.count("wall_jumped") > 1;
        assert_eq!((climbed, run.highest() > 10.0), (chimney, chimney), "{run}");
    }
}

#[test]
fn it_keeps_a_greater_speed_away_from_the_wall() {
    let mut run = Run::new("momentum", &wall().scene(), 60.0).moving([0.0, 12.0, -15.0]);
    run.tick(IDLE.with(JUMP));
    assert_eq!(run.count("wall_jumped"), 1);
    assert!(
        run.velocity
            .abs_diff_eq(vec3(0.0, 12.0 - 22.0 / 60.0, -15.0), 1e-3),
        "{run}"
    );
}
