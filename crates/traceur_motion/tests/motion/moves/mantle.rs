//! Climbing onto ledges.

use super::*;

/// A block whose front is at x = 1.
fn ledge(height: f32) -> Site {
    Site::default().block([1.0, -9.0, -99.0], [99.0, height, 99.0])
}

/// In the air with the feet at y = 0, about to meet the ledge at 8 m/s.
fn arriving(scene: &Scene, rate: f32) -> Run {
    Run::new("momentum wall_run=false", scene, rate)
        .at([0.59, 0.0, 0.0])
        .moving([8.0, 0.0, 0.0])
}

/// Climbs until the mantle is over, overlapping nothing on the way.
#[track_caller]
fn climb(run: &mut Run, input: Input) {
    run.tick(input);
    while run.mode.name() == "mantling" {
        run.tick(input);
        let capsule = run.capsule(&run.tuning);
        assert!(!run.scene.overlaps(capsule, Default::default()), "{run}");
    }
}

#[test]
fn it_climbs_a_ledge_within_reach_and_keeps_some_speed() {
    for (height, rate) in sweep([0.3, 1.0, 2.18]) {
        for degrees in [0.0, 40.0] {
            let mut run = arriving(&ledge(height).scene(), rate).moving(heading(degrees) * 8.0);
            climb(&mut run, AHEAD.facing(degrees));
            assert_eq!(run.modes(), ["mantling", "grounded"], "{height} m; {run}");
            assert_near!(run.position.y, height + SKIN, 1e-3, "{run}");
            assert!(
                run.velocity.abs_diff_eq(heading(degrees) * 8.0 * 0.6, 1e-3),
                "{run}"
            );
            assert_near!(
                run.path.len() as f32 * run.dt,
                (height + 0.5) / 7.0,
                2.0 * run.dt + 0.01,
                "{run}"
            );
        }
    }
}

#[test]
fn it_needs_reach_input_toward_the_ledge_and_a_floor_on_top() {
    let roof = Site::default().shaped([1.0, -9.0, -9.0], [9.0, 1.0, 9.0], |corner| {
        corner + Vec3::Y * 1.3 * (corner.x - 1.0)
    });
    let cases = [
        (ledge(2.25), AHEAD),
        (ledge(1.0), IDLE),
        (ledge(1.0), AHEAD.facing(60.0)),
        (roof, AHEAD),
    ];
    for (site, input) in cases {
        let mut run = arriving(&site.scene(), 60.0);
        run.hold(input, 0.5);
        assert_eq!(run.modes(), ["airborne"], "{run}");
    }
}

#[test]
fn a_jump_adds_its_height_to_the_reach_and_walking_does_not_mantle() {
    for ((height, buttons, arrives), rate) in sweep([
        (3.65, JUMP, true),
        (3.75, JUMP, false),
        (1.0, SPRINT, false),
    ]) {
        let scene = ledge(height)
            .block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])
            .scene();
        let mut run = Run::new("momentum", &scene, rate);
        run.hold(AHEAD, 0.5);
        run.hold(AHEAD.with(buttons), 1.5);
        assert_eq!(run.position.y > height, arrives, "{height} m; {run}");
    }
}

#[test]
fn it_needs_headroom_which_crouching_can_give() {
    for (room, rate) in sweep([0.9, 1.2, 1.9]) {
        for (top, buttons) in [(9.0, CROUCH), (9.0, SPRINT), (1.2, CROUCH), (1.2, SPRINT)] {
            let scene = ledge(0.6)
                .block([1.0, 0.6 + room, -9.0], [9.0, top + room, 9.0])
                .scene();
            let mut run = arriving(&scene, rate);
            run.tick(AHEAD.with(buttons));
            let fits = room > run.height(&run.tuning);
            // Letting go of crouch half way does not wedge the climb.
            climb(&mut run, AHEAD);
            if fits {
                assert_near!(run.position.y, 0.6 + SKIN, 1e-3, "{room} m; {run}");
            } else {
                assert!(
                    run.position.y < 0.0 || run.position.y > top + room,
                    "{room} m; {run}"
                );
            }
        }
    }
}

#[test]
fn it_never_passes_through_what_is_in_the_way() {
    let beam = ledge(2.0).block([0.0, 2.5, -9.0], [0.5, 2.52, 9.0]);
    let pane = ledge(1.0).block([1.1, 1.0, -9.0], [1.11, 9.0, 9.0]);
    for (site, rate) in sweep([&beam, &pane]) {
        let mut run = arriving(&site.clone().scene(), rate);
        run.hold(AHEAD, 0.5);
        assert_eq!(run.modes(), ["airborne"], "{run}");
    }
    for rate in RATES {
        let mut run = arriving(&ledge(2.0).scene(), rate);
        run.tick(AHEAD);
        run.scene.insert(beam.clone().solid());
        climb(&mut run, AHEAD);
        assert_near!(
            run.path.len() as f32 * run.dt,
            0.7 / 7.0,
            3.0 * run.dt + 0.01,
            "{run}"
        );
        assert_eq!(
            run.modes(),
            ["mantling", "airborne"],
            "a blocked climb gives up; {run}"
        );
    }
}

#[test]
fn it_gets_onto_fences_and_leaning_walls() {
    let fence = Site::default().block([1.0, -9.0, -9.0], [1.04, 1.5, 9.0]);
    let leaning = Site::default().shaped([1.0, -9.0, -9.0], [9.0, 1.5, 9.0], |corner| {
        corner + Vec3::X * 0.2 * (corner.y - 0.3)
    });
    for (site, rate) in sweep([&fence, &leaning]) {
        let mut run = arriving(&site.clone().scene(), rate);
        run.until_mode(AHEAD, "mantling");
        climb(&mut run, AHEAD);
        assert_near!(run.position.y, 1.5, 0.02, "{run}");
        assert_eq!(run.mode, Mode::Grounded, "{run}");
    }
}

#[test]
fn it_works_onto_a_moving_solid() {
    let velocities = [
        Vec3::X * 5.0,
        Vec3::X * -5.0,
        Vec3::Y * 8.0,
        Vec3::Y * -8.0,
        Vec3::Z * 10.0,
    ];
    for (velocity, rate) in sweep(velocities) {
        let mut run = arriving(&Scene::default(), rate).moving([12.0, 0.0, 0.0]);
        let platform = run.scene.insert(ledge(1.5).solid());
        run.scene.settle();
        let mut moved = Vec3::ZERO;
        while run.ground.is_none() && run.path.len() < rate as usize {
            moved += velocity * run.dt;
            run.scene.set_pose(platform, Pose::from_translation(moved));
            run.tick(AHEAD);
        }
        assert_eq!(
            (run.count("mantled"), run.mode),
            (1, Mode::Grounded),
            "{velocity}; {run}"
        );
        let on_it = run.position - moved;
        assert!(
            on_it.abs_diff_eq(vec3(1.12, 1.5 + SKIN, on_it.z), 0.01) && on_it.z.abs() < 0.4,
            "{velocity}; {run}"
        );
    }
}

#[test]
fn hopping_up_stairs_is_not_slowed_by_mantles() {
    let stair = |site: Site, index| {
        site.block(
            [5.0 + 0.3 * index as f32, 0.0, -9.0],
            [99.0, 0.2 * (index + 1) as f32, 9.0],
        )
    };
    let scene = (0..30).fold(Site::floor(), stair).scene();
    for (start, rate) in sweep([0.0, 1.1, 2.3, 3.7]) {
        let mut run = Run::new("momentum jump.auto_hop=true", &scene, rate)
            .at([start, 0.0, 0.0])
            .moving([10.0, 0.0, 0.0]);
        run.hold(AHEAD.with(JUMP | SPRINT), 2.0);
        assert!(
            run.count("mantled") == 0 && run.position.x > start + 19.0,
            "{run}"
        );
    }
}
