//! `traceur solve`.

use traceur::motion::tuning::{AirStyle, DashBudget, DashKind};
use traceur::motion::{PRESETS, Tuning};

use super::{Desk, Reply};

/// The length of the run-up, in metres.
const RUN_UP: f32 = 20.0;

/// Two thin ledges, with the finish a few steps along the far one.
fn gap(metres: f32) -> String {
    let (start, near, far) = (RUN_UP - 1.0, RUN_UP / 2.0, -metres - 10.0);
    format!(
        "start.at = [0, 0, {start}]
        box = [{{ at = [0, -1, {near}], size = [4, 1, {RUN_UP}] }}, {{ at = [0, -1, {far}], size = [4, 1, 20] }}]
        finish = [{{ at = [0, 0, {far}] }}]"
    )
}

/// No straight run-up carries anyone further than the longest flight at the highest speed.
fn bound(tuning: &Tuning) -> f32 {
    let (jump, gravity, body) = (tuning.jump.unwrap(), tuning.gravity, tuning.body);
    let (jumps, speed) = (1.0 + jump.air_jumps as f32, jump.speed(&gravity));
    let rise = speed / gravity.while_held();
    let drop = speed * rise / 2.0 * jumps
        + tuning
            .mantle
            .map_or(body.step_height, |mantle| mantle.reach)
        + body.radius;
    let fall = (2.0 * drop * jumps / gravity.falling).sqrt();
    let fall = fall + tuning.glide.map_or(0.0, |glide| drop / glide.fall_speed);
    let mut time = jump.coyote_time + jumps * rise + fall;

    let running = tuning
        .sprint
        .map_or(tuning.ground.speed, |sprint| sprint.speed);
    let mut speed = tuning
        .slide
        .map_or(running, |slide| slide.boost_speed.max(running));
    let mut extra = 2.0 * body.radius;
    if let Some(dash) = tuning.dash {
        let uses = match dash.budget {
            DashBudget::Charges(charges) => {
                charges.count as f32 + (time + RUN_UP / running) / charges.recharge
            }
            DashBudget::Cooldown(cooldown) => 1.0 + cooldown.air_uses as f32,
        };
        match dash.kind {
            DashKind::Impulse(impulse) => {
                speed += uses * impulse.ground.max(impulse.air);
                time += uses * (impulse.weightless + rise);
            }
            DashKind::Timed(timed) => {
                extra += uses * timed.speed * timed.duration;
                time += uses * (timed.duration + fall);
            }
        }
    }
    if let AirStyle::Accelerate(air) = tuning.air.style {
        // A tick of input adds at most twice its gain times its limit to the square of the speed.
        let limit = air.cap.unwrap_or(running);
        let gain = limit.min(air.acceleration * running / 60.0);
        speed = (speed * speed + 2.0 * gain * limit * 60.0 * (time + RUN_UP / running)).sqrt();
    }
    speed * time + extra
}

fn assert_no_route(reply: &Reply) {
    assert_eq!(reply.status, 1, "{reply:?}");
    assert!(
        reply.out.contains("no route found") && !reply.out.contains("impossible"),
        "{reply:?}"
    );
}

#[test]
fn every_preset_crosses_nine_tenths_of_its_widest_gap() {
    for (preset, _) in PRESETS {
        let widest = Desk::new()
            .run(&format!("measure --json --tuning {preset}"))
            .json()["max_gap"]
            .as_f64();
        let desk = Desk::new().with("gap.toml", gap(0.9 * widest.unwrap() as f32));
        let reply = desk.run(&format!(
            "solve gap.toml --tuning {preset} --ticks 3000000 --first"
        ));
        assert_eq!(reply.status, 0, "{preset}: {reply:?}");
    }
}

#[test]
fn no_preset_crosses_more_than_its_arithmetic_allows() {
    for (preset, _) in PRESETS {
        let desk = Desk::new().with("gap.toml", gap(bound(&Tuning::preset(preset).unwrap())));
        assert_no_route(&desk.run(&format!("solve gap.toml --tuning {preset} --ticks 200000")));
    }
}

#[test]
fn the_built_in_levels_are_finished_and_the_replays_confirm_it() {
    for level in ["puzzle", "playground"] {
        let desk = Desk::new();
        let reply = desk.run(&format!(
            "solve {level} --ticks 10000000 --first --record route.replay --plot route.svg"
        ));
        assert!(
            reply.status == 0 && reply.out.contains("found a route"),
            "{reply:?}"
        );
        assert!(desk.read("route.svg").contains("finish"));
        let last = desk.run("replay route.replay --trace -").json();
        assert!(
            last["events"]
                .as_array()
                .unwrap()
                .iter()
                .any(|event| event["kind"] == "finished"),
            "{last}"
        );
    }
}

#[test]
fn a_budget_in_ticks_gives_one_route_on_any_number_of_threads() {
    let desk = Desk::new().with("gap.toml", gap(12.0));
    let route = |threads, seed| {
        let mut command = desk.command(&format!(
            "solve gap.toml --ticks 100000 --seed {seed} --record route.replay"
        ));
        assert_eq!(
            Reply::of(command.env("RAYON_NUM_THREADS", threads)).status,
            0
        );
        desk.run("replay route.replay --trace -").out
    };
    let first = route("1", 1);
    assert!(first == route("3", 1) && first != route("1", 2));
}

#[test]
fn when_time_runs_out_it_plots_how_close_it_came_and_records_nothing() {
    let desk = Desk::new().with("gap.toml", gap(100.0));
    let reply = desk
        .run("solve gap.toml --tuning puzzle --seconds 0.2 --plot reach.svg --record route.replay");
    assert_no_route(&reply);
    // The finish begins 108.5 m past the brink.
    assert!(reply.out.contains("closest   10"), "{reply:?}");
    assert!(desk.read("reach.svg").contains("closest: 10"));
    assert!(!desk.0.path().join("route.replay").exists());
}

#[test]
fn what_cannot_be_searched_is_refused() {
    for (line, message) in [
        ("solve floor.toml", "floor.toml: has no finish"),
        ("solve playground --seconds -1", "number of seconds"),
        ("solve playground --seconds nan", "number of seconds"),
        (
            "solve playground --record - --plot -",
            "both --record and --plot",
        ),
        (
            "solve playground --record no/route.replay",
            "its folder does not exist",
        ),
    ] {
        let reply = Desk::new().run(line);
        assert!(
            reply.status == 2 && reply.messages.contains(message),
            "{line}: {reply:?}"
        );
    }
}
