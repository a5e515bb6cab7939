//! Gliding.

use super::*;

#[test]
fn its_button_limits_the_fall() {
    let cases = [
        ("platformer", JUMP, 1.75),
        ("platformer", GLIDE, 1.75),
        ("momentum", GLIDE, 2.5),
    ];
    for ((preset, button, speed), rate) in sweep(cases) {
        let mut run = Run::new(preset, &Scene::default(), rate);
        run.abilities -= Abilities::AIR_JUMP;
        run.hold(IDLE, 1.0);
        let from = run.position.y;
        run.hold(IDLE.with(button), 2.0);
        assert_near!(from - run.position.y, 2.0 * speed, 1e-3, "{run}");
        assert_eq!(run.events, [Event::Glided]);
        run.hold(IDLE, 0.5);
        assert_near!(
            run.velocity.y,
            -speed - run.tuning.gravity.falling / 2.0,
            1e-3,
            "{run}"
        );
    }
}

#[test]
fn it_leaves_the_rise_alone_and_jump_glides_only_where_set() {
    for ((preset, height, landing), rate) in
        sweep([("platformer", 5.0, 1.75), ("momentum", 1.5, 66_f32.sqrt())])
    {
        let mut run = Run::new(preset, &floor(), rate);
        run.until_mode(IDLE.with(JUMP), "grounded");
        assert_near!(run.highest() - SKIN, height, 0.01, "{run}");
        let before = &run.path[run.path.len() - 2];
        assert_near!(-before.velocity.y, landing, 22.0 * run.dt, "{run}");
    }
}

#[test]
fn it_does_not_hover_after_an_air_dash() {
    for ((preset, speed), rate) in sweep([("platformer", 1.75), ("momentum", 2.5)]) {
        let mut run = Run::new(preset, &Scene::default(), rate);
        run.hold(IDLE.with(GLIDE), 0.5);
        run.hold(IDLE.with(GLIDE | DASH), 0.5);
        assert_eq!(run.modes(), ["airborne", "dashing", "airborne"]);
        assert_near!(run.velocity.y, -speed, 1e-4, "{run}");
    }
}
