//! Running along walls.

use super::*;

const RUNNERS: [&str; 3] = ["momentum", "blade", "platformer"];
const SPRINTING: Input = Input {
    buttons: SPRINT,
    ..AHEAD
};

/// In the air, going along the wall at 8 m/s.
fn beside(words: &str, scene: &Scene, rate: f32) -> Run {
    Run::new(words, scene, rate).moving([8.0, 0.0, 0.0])
}

fn leaning(degrees: f32) -> Scene {
    let turn = Mat3::from_rotation_x((90.0 - degrees).to_radians());
    let touching = vec3(0.0, 0.4, 0.0) + turn * Vec3::Z * 0.45;
    Site::default()
        .shaped([-99.0, -99.0, 0.0], [99.0, 99.0, 2.0], |corner| {
            touching + turn * corner
        })
        .scene()
}

#[test]
fn it_is_triggered_by_speed_or_by_sprint_and_needs_move_input() {
    let cases = [
        ("momentum", 6.5, AHEAD, true),
        ("momentum", 5.5, SPRINTING, false),
        ("momentum", 20.0, IDLE, false),
        ("momentum", 20.0, AHEAD.with(CROUCH), false),
        ("momentum", 20.0, IDLE.stick(1.0, -1.0), false),
        ("blade", 13.0, AHEAD, true),
        ("blade", 0.0, SPRINTING, true),
        ("blade", 5.0, AHEAD, false),
        ("platformer", 20.0, AHEAD, false),
        ("platformer", 0.0, SPRINTING, true),
        ("platformer", 0.0, SPRINTING.facing(90.0), false),
    ];
    for ((preset, speed, input, runs), rate) in sweep(cases) {
        let mut run = Run::new(preset, &wall().scene(), rate).moving([speed, 0.0, 0.0]);
        run.tick(input);
        assert_eq!(
            run.wall(),
            runs.then_some(-Vec3::Z),
            "{speed} m/s, {input:?}; {run}"
        );
    }
}

#[test]
fn it_needs_air_under_the_feet_and_a_wall_that_allows_it() {
    let smooth = faced(
        [-99.0, -99.0, 0.6],
        [99.0, 99.0, 2.0],
        Surface {
            grip: false,
            ..Surface::default()
        },
    );
    let floored = wall()
        .block([-99.0, -1.0, -99.0], [99.0, -0.2, 99.0])
        .scene();
    for (preset, scene) in RUNNERS
        .into_iter()
        .flat_map(|preset| [(preset, &smooth), (preset, &floored)])
    {
        let mut run = beside(preset, scene, 60.0);
        run.hold(SPRINTING, 1.0);
        assert!(!run.modes().contains(&"wall_running"), "{run}");
    }
}

#[test]
fn speed_builds_decays_or_is_fixed_and_looking_up_does_not_climb() {
    for (time, rate) in sweep([0.5, 1.5]) {
        let eased = -time + (1.0 - f32::exp(-4.0 * time)) / 4.0;
        let cases = [
            ("momentum", f32::min(8.0 + 8.0 * time, 14.0), eased),
            ("blade", 35.0 - 10.0 * time, 0.0),
            ("platformer", 11.0, -time),
        ];
        for (preset, speed, height) in cases {
            let mut run = beside(preset, &wall().scene(), rate);
            run.hold(SPRINTING.pitched(85.0), time);
            assert_near!(
                run.speed(),
                speed,
                if preset == "blade" {
                    10.01 * run.dt
                } else {
                    1e-3
                },
                "{run}"
            );
            assert_near!(run.position.y, height, 1e-3, "{run}");
            assert_near!(
                run.position.z,
                0.6 - run.tuning.body.radius - SKIN,
                1e-3,
                "{run}"
            );
        }
    }
}

#[test]
fn it_keeps_a_greater_speed_and_eases_the_rise_that_it_came_with() {
    for rate in RATES {
        let mut run = Run::new("momentum", &wall().scene(), rate).moving([20.0, 7.0, 0.0]);
        run.hold(AHEAD, 1.0);
        assert_near!(run.speed(), 20.0, 1e-3, "{run}");
        assert_near!(
            run.position.y,
            8.0 * (1.0 - f32::exp(-4.0)) / 4.0 - 1.0,
            0.01,
            "{run}"
        );
    }
}

#[test]
fn a_leaning_wall_is_run_if_steep_enough_and_gives_no_extra_speed() {
    for (degrees, rate) in sweep([48.0, 52.0, 60.0, 77.0, 90.0]) {
        let mut run = beside("platformer", &leaning(degrees), rate);
        run.hold(SPRINTING, 1.0);
        assert_eq!(
            run.modes(),
            [if degrees > 50.0 {
                "wall_running"
            } else {
                "airborne"
            }],
            "{degrees}° {run}"
        );
        if degrees > 75.0 {
            let mut run = Run::new("momentum", &leaning(degrees), rate).moving([14.0, 8.0, 0.0]);
            run.hold(AHEAD, 1.0);
            assert_eq!(run.modes(), ["wall_running"], "{degrees}° {run}");
            assert_near!(run.velocity.x, 14.0, 0.15, "{degrees}° {run}");
        } else if degrees > 50.0 {
            assert_near!(run.position.y, -1.0, 1e-2, "{degrees}° {run}");
        }
    }
}

#[test]
fn it_never_drops_at_a_seam_or_a_crack() {
    let quads = Site::default().grid([70, 4], |i, j| vec3(i, j, 0.6));
    let panels = (-1..70).map(|i| i as f32).fold(Site::default(), |site, x| {
        site.block([x, -4.0, 0.6], [x + 0.95, 4.0, 1.0])
    });
    for (scene, steady) in [(quads.scene(), 1e-3), (panels.scene(), 2e-3)] {
        for (preset, rate) in sweep(RUNNERS) {
            for degrees in [0.0, 30.0] {
                let mut run = beside(preset, &scene, rate).at([0.3, 0.0, 0.0]);
                run.hold(SPRINTING.facing(degrees), 1.7);
                assert_eq!(run.modes(), ["wall_running"], "{run}");
                for past in &run.path[(0.1 * rate) as usize..] {
                    assert_near!(
                        past.position.z,
                        0.6 - run.tuning.body.radius - SKIN,
                        steady,
                        "{run}"
                    );
                }
            }
        }
    }
}

#[test]
fn it_follows_gentle_curves_inside_and_out() {
    for (side, rate) in sweep([1.0, -1.0]) {
        // A drum of 10 m radius in 10° facets, which bends toward +z or −z.
        let centre = Vec3::Z * (0.6 + side * 9.96);
        let drum = Site::default().grid([18, 1], |i, j| {
            centre + heading(10.0 * i + 5.0) * 10.0 + Vec3::Y * 9.0 * j
        });
        let scene = drum.scene();
        for preset in RUNNERS {
            let mut run = beside(preset, &scene, rate);
            for _ in 0..(1.5 * rate) as usize {
                run.tick(SPRINTING.facing(run.course()));
            }
            assert_eq!(run.modes(), ["wall_running"], "side {side}; {run}");
            assert!(run.speed() > 10.5, "side {side}; {run}");
            assert_near!(
                (run.position - centre).with_y(0.0).length(),
                10.0 + side * run.tuning.body.radius,
                0.2,
                "{run}"
            );
        }
    }
}

#[test]
fn it_picks_the_nearer_of_two_walls_and_the_tangent_nearer_the_facing() {
    let corridor = wall()
        .block([-99.0, -99.0, -2.0], [99.0, 99.0, -0.6])
        .scene();
    for (side, degrees) in [(1.0, 0.0), (-1.0, 0.0), (1.0, 170.0), (-1.0, 190.0)] {
        let mut run = Run::new("platformer", &corridor, 60.0).at(Vec3::Z * side * 0.03);
        run.tick(SPRINTING.facing(degrees));
        assert_eq!(run.wall(), Some(Vec3::Z * -side), "{run}");
        assert_near!(
            run.velocity.x,
            11.0 * heading(degrees).x.signum(),
            1e-3,
            "{run}"
        );
    }
}

#[test]
fn going_on_asks_less_than_joining() {
    let mut run = beside("momentum wall_run.speed.fixed=4", &wall().scene(), 60.0);
    run.tick(AHEAD);
    run.hold(AHEAD.facing(-40.0), 1.0);
    assert_eq!(run.modes(), ["wall_running"], "{run}");
}

#[test]
fn it_ends_for_each_of_its_reasons() {
    type Ending = fn(&mut Run) -> Input;
    let endings: [Ending; 6] = [
        |_| IDLE,
        |_| IDLE.stick(0.0, 1.0).facing(-70.0),
        |_| IDLE.stick(0.0, -1.0),
        |_| AHEAD.with(CROUCH),
        |run| {
            run.velocity.x = 2.0;
            AHEAD
        },
        |run| {
            run.push(Vec3::Z * -5.0);
            AHEAD
        },
    ];
    for (ending, rate) in sweep(endings) {
        let mut run = beside("momentum", &wall().scene(), rate);
        run.hold(AHEAD, 0.5);
        let input = ending(&mut run);
        run.tick(input);
        assert_eq!(run.modes(), ["wall_running", "airborne"], "{input:?} {run}");
    }
}

#[test]
fn it_times_out_and_the_same_wall_must_cool_down() {
    for ((preset, duration, cooldown), rate) in
        sweep([("momentum", 1.75, 0.8), ("blade", 3.0, 0.3)])
    {
        let mut run = beside(preset, &wall().scene(), rate);
        assert_near!(
            run.until_mode(SPRINTING, "airborne") - run.dt,
            duration,
            run.dt,
            "{run}"
        );
        assert_near!(
            run.until_mode(SPRINTING, "wall_running"),
            cooldown,
            run.dt,
            "{run}"
        );
    }
}

#[test]
fn the_next_panel_in_line_is_a_new_wall_and_a_corner_is_not_followed() {
    let panel = |site: Site, x: f32| site.block([x, -9.0, 0.6], [x + 6.0, 9.0, 5.0]);
    let scene = panel(panel(Site::default(), -1.0), 8.0).scene();
    for (preset, rate) in sweep(RUNNERS) {
        let mut run = beside(preset, &scene, rate);
        run.until(SPRINTING, |character| character.position.x > 17.0);
        assert_eq!(
            run.modes(),
            ["wall_running", "airborne", "wall_running", "airborne"],
            "{run}"
        );
        assert_near!(run.course(), 0.0, 0.5, "{run}");
    }
}

#[test]
fn nobody_hovers_in_a_corner() {
    let corner = wall().block([3.0, -500.0, -99.0], [4.0, 99.0, 1.0]).scene();
    for (preset, rate) in sweep(RUNNERS) {
        let mut run = beside(preset, &corner, rate);
        run.hold(SPRINTING.facing(45.0), 2.0);
        assert_eq!(run.modes(), ["wall_running", "airborne"], "{run}");
    }
}

#[test]
fn a_chain_of_wall_runs_beats_sprinting() {
    let corridor = Site::floor()
        .block([-9.0, 0.0, 0.6], [500.0, 99.0, 2.0])
        .block([-9.0, 0.0, -4.0], [500.0, 99.0, -3.0]);
    for rate in RATES {
        let mut run = Run::new("momentum", &corridor.clone().scene(), rate);
        run.hold(SPRINTING, 1.0);
        let start = run.position.x;
        run.forget();
        for _ in 0..5 {
            run.until_mode(SPRINTING.with(JUMP), "wall_running");
            run.hold(SPRINTING, 1.0);
        }
        let mean = (run.position.x - start) / (run.path.len() as f32 * run.dt);
        assert!(
            mean >= 1.3 * 10.0 && run.count("landed") == 0,
            "{mean} m/s; {run}"
        );
    }
}

#[test]
fn one_wall_can_be_climbed_only_where_set() {
    for (regains, rate) in sweep([false, true]) {
        let words = format!(
            "momentum wall_run.cooldown=0.2 wall_jump.out=1 wall_run.regains_height={regains}"
        );
        let mut run = beside(&words, &wall().scene(), rate);
        for _ in 0..8 {
            run.until_mode(IDLE.stick(0.0, 1.0), "wall_running");
            run.hold(AHEAD, 0.2);
            run.tick(AHEAD.with(JUMP));
        }
        assert_eq!(run.position.y > 0.0, regains, "{run}");
    }
}

#[test]
fn a_wall_within_reach_draws_the_runner_in() {
    for ((gap, runs), rate) in sweep([(0.48, true), (0.52, false)]) {
        let mut run = beside("momentum", &wall().scene(), rate).at([0.0, 0.0, 0.2 - gap]);
        run.hold(AHEAD, 0.2);
        assert_near!(
            run.position.z,
            0.2 - if runs { SKIN } else { gap },
            1e-3,
            "{run}"
        );
    }
}

#[test]
fn a_run_that_cancels_the_rise_lets_a_jump_gain_most_of_its_height_first() {
    let scene = wall().block([-9.0, -1.0, -9.0], [99.0, 0.0, 9.0]).scene();
    for ((preset, height), rate) in sweep([("platformer", 5.0), ("blade", 5.556)]) {
        let mut run = Run::new(preset, &scene, rate);
        run.until_mode(SPRINTING.with(JUMP), "wall_running");
        assert_near!(run.position.y, 0.75 * height, 10.0 * run.dt, "{run}");
    }
}
