//! Swimming.

use super::*;

/// Water whose surface is y = 0, round the site.
fn flooded(site: Site) -> Scene {
    with_volume(
        site,
        Layers::WATER,
        [-300.0, -99.0, -300.0],
        [300.0, 0.0, 300.0],
    )
}

/// The height of a floating character's feet.
fn afloat(run: &Run) -> f32 {
    -0.7 * run.tuning.body.height
}

fn floating(words: &str, site: Site, rate: f32) -> Run {
    let mut run = Run::new(words, &flooded(site), rate).at([0.0, -1.6, 0.0]);
    run.hold(IDLE, 2.0);
    run.forget();
    run
}

#[test]
fn a_dive_is_slowed_and_comes_up_to_float() {
    for (preset, rate) in sweep(presets()) {
        let mut run = Run::new(preset, &flooded(Site::default()), rate).at([0.0, 5.0, 0.0]);
        run.until_mode(IDLE, "swimming");
        let (from, speed) = (run.position.y, -run.velocity.y);
        run.until(IDLE, |character| character.velocity.y > 0.0);
        assert_near!(
            from - run.position.y,
            (speed - f32::ln(1.0 + speed)) / 4.0,
            speed * run.dt,
            "{run}"
        );
        run.hold(IDLE, 12.0);
        assert_near!(run.position.y, afloat(&run), 1e-3, "{run}");
        assert_eq!(run.modes(), ["airborne", "swimming"], "{run}");
    }
}

#[test]
fn strokes_follow_the_view_and_the_buttons() {
    let cases = [
        (AHEAD.pitched(-30.0), vec3(0.75_f32.sqrt(), -0.5, 0.0) * 5.0),
        (IDLE.stick(0.0, 1.0).pitched(50.0), Vec3::Z * 5.0),
        (IDLE.with(JUMP), Vec3::Y * 5.0),
        (IDLE.with(CROUCH), Vec3::Y * -5.0),
        (IDLE, Vec3::Y),
    ];
    for ((input, velocity), rate) in sweep(cases) {
        let mut run = Run::new(
            "momentum crouch.toggle=true",
            &flooded(Site::default()),
            rate,
        )
        .at([0.0, -40.0, 0.0]);
        run.hold(input, 0.5);
        assert!(
            run.velocity
                .abs_diff_eq(velocity * (1.0 - f32::exp(-2.0)), 1e-3),
            "{run}"
        );
    }
}

#[test]
fn swimming_up_stops_at_the_surface_without_bouncing() {
    for (preset, rate) in sweep(presets()) {
        let mut run = Run::new(preset, &flooded(Site::default()), rate).at([0.0, -8.0, 0.0]);
        run.hold(AHEAD.pitched(70.0).with(JUMP), 5.0);
        assert_eq!(run.modes(), ["swimming"], "{run}");
        assert_near!(run.position.y, afloat(&run), 1e-3, "{run}");
    }
}

#[test]
fn a_hop_reaches_its_height_and_spends_no_other_jump() {
    for (preset, rate) in sweep(presets()) {
        let mut run = floating(preset, Site::default(), rate);
        run.until_mode(IDLE.with(JUMP), "swimming");
        assert_near!(run.highest(), 0.7, 0.02, "{run}");
        assert_eq!(
            (run.count("jumped"), run.count("air_jumped")),
            (1, 0),
            "{run}"
        );
    }
}

#[test]
fn holding_jump_at_a_bank_gets_out_onto_it() {
    for (preset, rate) in sweep(presets()) {
        for height in [-1.0, -0.3, 0.0, 0.5] {
            let mut run = floating(
                preset,
                Site::default().block([4.0, -9.0, -9.0], [99.0, height, 9.0]),
                rate,
            );
            run.position.y -= 1.0;
            run.until(AHEAD.with(JUMP), |character| {
                character.ground.is_some() && character.position.x > 4.0
            });
            assert!(
                run.count("jumped") <= 1 && run.count("wall_jumped") == 0,
                "{height} m; {run}"
            );
        }
    }
}

#[test]
fn it_wades_out_up_a_beach_or_stairs_and_back_in_without_flickering() {
    let stair = |site: Site, index| {
        site.block(
            [3.0 + 0.35 * index as f32, -9.0, -9.0],
            [99.0, 0.25 * index as f32 - 3.0, 9.0],
        )
    };
    let beach = |degrees: f32| {
        let rise = degrees.to_radians().tan();
        Site::default().shaped([-9.0, -1.0, -9.0], [99.0, 0.0, 9.0], |corner| {
            corner + Vec3::Y * (rise * corner.x - 2.0)
        })
    };
    for site in [
        beach(5.0),
        beach(25.0),
        beach(42.0),
        (0..16).fold(Site::default(), stair),
    ] {
        for (preset, rate) in sweep(presets()) {
            for tilt in [1.0, 0.4] {
                let mut run = floating(preset, site.clone(), rate);
                run.until(IDLE.stick(tilt, 0.0), |character| {
                    character.position.y > 0.2
                });
                run.until(IDLE.stick(-tilt, 0.0), |character| {
                    character.position.x < 0.0
                });
                assert_eq!(run.modes(), ["swimming", "grounded", "swimming"], "{run}");
            }
        }
    }
}

#[test]
fn shallows_are_waded_standing_or_crouched() {
    for (depth, rate) in sweep([0.6, 0.8, 1.2]) {
        let mut run = Run::new(
            "momentum",
            &flooded(Site::default().block([-9.0, -9.0, -9.0], [99.0, -depth, 9.0])),
            rate,
        )
        .at([0.0, -depth, 0.0]);
        run.hold(AHEAD.with(CROUCH), 1.0);
        run.hold(AHEAD, 1.0);
        assert_eq!(run.modes(), ["grounded"], "{run}");
    }
}

#[test]
fn a_steep_bank_is_not_swum_up() {
    for (preset, rate) in sweep(presets()) {
        let mut run =
            Run::new(preset, &flooded(Site::default().slope(65.0)), rate).at([-4.0, -1.6, 0.0]);
        run.hold(AHEAD, 4.0);
        assert_eq!(run.modes(), ["swimming"], "{run}");
    }
}

#[test]
fn diving_tucks_the_body_through_a_low_tunnel() {
    let tunnel = Site::default()
        .block([-9.0, -5.0, -9.0], [99.0, -4.0, 9.0])
        .block([6.0, -2.8, -9.0], [9.0, 9.0, 9.0]);
    for (preset, rate) in sweep(["momentum", "quake"]) {
        let mut run = floating(preset, tunnel.clone(), rate);
        run.until(AHEAD.with(CROUCH), |character| character.position.x > 7.0);
        run.hold(AHEAD, 2.0);
        assert!(
            run.position.x > 10.0 && run.posture == Posture::Standing,
            "{run}"
        );
    }
}
