//! Sliding and slide-hopping.

use super::*;

/// On the first tick of a slide from a sprint.
fn sliding(words: &str, scene: &Scene, rate: f32) -> Run {
    let mut run = Run::new(words, scene, rate);
    run.hold(AHEAD.with(SPRINT), 1.0);
    run.forget();
    run.tick(IDLE.with(CROUCH));
    assert_eq!(run.mode, Mode::Sliding, "{run}");
    run
}

fn boosts(run: &Run) -> usize {
    run.events
        .iter()
        .filter(|&&event| event == Event::Slid { boosted: true })
        .count()
}

#[test]
fn it_starts_at_the_greater_of_the_speed_and_the_boost_above_the_entry_speed() {
    let cases = [
        ("momentum", 7.0, None),
        ("momentum", 8.0, Some(14.0)),
        ("momentum", 20.0, Some(20.0)),
        ("blade", 15.0, Some(25.0)),
    ];
    for ((preset, speed, starts), rate) in sweep(cases) {
        let mut run = Run::new(preset, &floor(), rate).moving([speed, 0.0, 0.0]);
        run.tick(IDLE.with(CROUCH));
        assert_eq!(run.mode == Mode::Sliding, starts.is_some(), "{run}");
        if let Some(starts) = starts {
            let friction = run.tuning.slide.unwrap().friction;
            assert_near!(
                run.speed(),
                starts * (1.0 - friction * run.dt),
                1e-3,
                "{run}"
            );
        }
    }
}

#[test]
fn it_outlasts_braking_and_ends_once_in_a_crouch() {
    for ((preset, from, to, friction), rate) in
        sweep([("momentum", 14.0, 4.5, 0.3), ("blade", 30.0, 15.0, 0.8)])
    {
        let mut run = sliding(preset, &floor(), rate);
        let time = run.until_mode(IDLE.with(CROUCH), "grounded");
        assert_near!(time, f32::ln(from / to) / friction, 2.0 * run.dt, "{run}");
        run.hold(AHEAD.with(CROUCH), 1.0);
        assert_eq!(
            (run.modes(), run.posture),
            (vec!["sliding", "grounded"], Posture::Crouched)
        );
    }
}

#[test]
fn gravity_pulls_along_the_slope() {
    for (degrees, rate) in sweep([-20.0_f32, -40.0, 10.0]) {
        let mut run = sliding("momentum", &Site::default().slope(degrees).scene(), rate);
        let (from, terminal) = (
            run.velocity.length(),
            -22.0 * degrees.to_radians().sin() / 0.3,
        );
        run.hold(IDLE.with(CROUCH), 0.5);
        let speed = terminal + (from - terminal) * f32::exp(-0.3 * 0.5);
        assert_near!(run.velocity.length(), speed, 0.1, "{run}");
        assert_eq!(speed > from, degrees < 0.0);
    }
}

#[test]
fn steering_turns_at_its_rate_and_neither_adds_nor_takes_speed() {
    for ((preset, steering), rate) in sweep([("momentum", 1.5_f32), ("blade", 5.0)]) {
        let mut straight = sliding(preset, &floor(), rate);
        let mut steered = straight.clone();
        straight.hold(IDLE.with(CROUCH), 1.0 / 3.0);
        for _ in 1..straight.path.len() {
            steered.tick(IDLE.stick(0.0, 1.0).facing(steered.course()).with(CROUCH));
        }
        assert_near!(steered.speed(), straight.speed(), 1e-3, "{steered}");
        assert_near!(
            steered.course(),
            (steering / 3.0).to_degrees(),
            1.0,
            "{steered}"
        );
    }
}

#[test]
fn tapping_crouch_boosts_once_a_cooldown() {
    for rate in RATES {
        let mut run = sliding("momentum", &floor(), rate);
        while run.path.len() < (2.5 * rate) as usize {
            run.tick(AHEAD.with(SPRINT));
            run.tick(AHEAD.with(SPRINT | CROUCH));
            assert!(run.speed() <= 14.0, "{run}");
        }
        assert_eq!(boosts(&run), 3, "{run}");
    }
}

#[test]
fn a_landing_is_boosted_only_if_crouch_was_pressed_in_the_air() {
    for (held, rate) in sweep([CROUCH, Buttons::NONE]) {
        let mut run = sliding("momentum slide.boost_cooldown=0", &floor(), rate);
        run.hold(IDLE.with(CROUCH), 1.0);
        let speed = run.speed();
        run.forget();
        run.tick(IDLE.with(CROUCH | JUMP));
        run.hold(IDLE.with(held), 0.2);
        assert_near!(run.speed(), speed, 1e-4, "the jump keeps it all; {run}");
        run.until_mode(IDLE.with(CROUCH), "sliding");
        assert_near!(
            run.speed(),
            if held == CROUCH { speed } else { 14.0 },
            1e-3,
            "{run}"
        );
    }
}

#[test]
fn landing_crouched_keeps_the_velocity_along_the_slope_and_no_more() {
    for (degrees, rate) in sweep([0.0_f32, -20.0, -40.0]) {
        let scene = Site::default().slope(degrees).scene();
        let mut run = Run::new("momentum slide.boost_speed=0", &scene, rate)
            .at([0.0, 20.0, 0.0])
            .moving([9.0, 0.0, 0.0]);
        let fall = 22.0 * run.until_mode(IDLE.with(CROUCH), "sliding");
        let (sine, cosine) = degrees.to_radians().sin_cos();
        assert_near!(
            run.velocity.length(),
            9.0 * cosine - fall * sine,
            1e-2,
            "{run}"
        );
    }
}

#[test]
fn a_chain_of_slide_hops_beats_sprinting() {
    for rate in RATES {
        let mut run = sliding("momentum", &floor(), rate);
        let start = run.position.x;
        for _ in 0..8 {
            run.tick(AHEAD.with(SPRINT | JUMP));
            run.until_mode(AHEAD.with(SPRINT | CROUCH), "sliding");
            run.hold(AHEAD.with(SPRINT | CROUCH), 0.1);
        }
        let mean = (run.position.x - start) / (run.path.len() as f32 * run.dt);
        assert!(mean >= 1.3 * 10.0, "{mean} m/s; {run}");
    }
}

#[test]
fn a_surface_scales_its_friction() {
    let ice = faced(
        [-9.0, -1.0, -9.0],
        [99.0, 0.0, 9.0],
        Surface {
            friction: 0.1,
            ..Surface::default()
        },
    );
    let mut run = Run::new("momentum", &ice, 60.0).moving([20.0, 0.0, 0.0]);
    run.hold(IDLE.with(CROUCH), 2.0);
    assert_near!(
        run.speed(),
        20.0 * f32::exp(-0.3 * 0.1 * 2.0),
        1e-2,
        "{run}"
    );
}
