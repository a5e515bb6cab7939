//! Triggers, checkpoints, hazards, pads, teleporters, pickups and the finish.

use traceur::glam::{Vec3, vec3};
use traceur::mechanism::Signal;
use traceur::motion::{Abilities, Buttons};

use super::{assert_near, at_every_rate};
use crate::fixture::{FLOOR, Play, level};

/// The highest that the feet get in so many seconds.
fn apex(play: &mut Play, seconds: f32) -> Vec3 {
    let path =
        (0..(seconds / play.world.dt()) as usize).map(|_| play.tick(0.0, Buttons::NONE).feet());
    path.max_by(|a, b| a.y.total_cmp(&b.y)).unwrap()
}

#[test]
fn a_thin_trigger_notices_a_player_who_crosses_it_within_one_tick() {
    for start in 0..10 {
        let mut play =
            Play::on_floor("[[trigger]]\nat = [0, 0, -20]\nsize = [4, 40, 0.01]\ntext = 'Hello'");
        play.go_to([0.0, 20.0, start as f32 * 0.5])
            .player()
            .character
            .velocity
            .z = -300.0;
        assert_eq!(play.wait(0.3).count("text"), 1);
    }
}

#[test]
fn a_trigger_can_repeat_fire_once_or_ask_for_a_facing() {
    let texts = |keys: &str| {
        Play::on_floor(&format!("[[trigger]]\nat = [0, 0, 0]\ntext = 'x'\n{keys}"))
            .wait(2.2)
            .count("text")
    };
    let keys = [
        "",
        "every = 0.5",
        "every = 0.5\nonce = true",
        "facing = [0, 0, -1]",
        "facing = [0, 0, 1]",
        "by = 'props'",
    ];
    assert_eq!(keys.map(texts), [1, 5, 1, 1, 0, 0]);
}

#[test]
fn a_hazard_or_the_kill_plane_sends_a_player_back_to_the_last_checkpoint() {
    let mut play =
        Play::on_floor("[[checkpoint]]\nat = [9, 0, 0]\nyaw = 90\n[[hazard]]\nat = [20, 0, 0]");
    assert_near(
        play.go_to([20.0, 0.0, 0.0]).wait(2.0).feet(),
        Vec3::ZERO,
        0.02,
    );
    play.go_to([9.5, 0.0, 0.5])
        .wait(0.1)
        .go_to([20.0, 0.0, 0.0])
        .wait(2.0);
    assert_near(play.feet(), [9.0, 0.0, 0.0], 0.02);
    assert_near(play.player().character.facing(), Vec3::NEG_X, 1e-5);
    assert_near(
        play.go_to([900.0, 0.0, 0.0]).wait(5.0).feet(),
        [9.0, 0.0, 0.0],
        0.02,
    );
    assert_eq!([play.count("checkpoint"), play.count("died")], [1, 3]);
}

#[test]
fn a_hazard_hurts_at_its_interval_and_only_while_powered() {
    for mut play in
        at_every_rate("[[hazard]]\nat = [0, 0, 0]\ndamage = 30\nevery = 0.5\nreceives = 'on'")
    {
        assert_eq!(play.wait(3.0).count("died"), 0);
        // The fourth blow, which passes 100, falls at 1.5 s.
        assert_eq!(play.send("on", Signal::On).wait(1.4).count("died"), 0);
        assert_eq!(play.wait(0.25).count("died"), 1);
    }
}

#[test]
fn a_pad_throws_to_the_height_of_its_speed_and_keeps_a_run() {
    for mut play in at_every_rate("[[pad]]\nat = [0, 0, 0]\nvelocity = [0, 11, 0]") {
        let height = apex(&mut play, 0.9).y;
        assert!(
            (height - 11.0 * 11.0 / (2.0 * 22.0)).abs() < 0.02,
            "{height}"
        );
    }
    let mut play = Play::on_floor("[[pad]]\nat = [0, 0, -6]");
    let velocity = play.walk(1.2).player().character.velocity;
    assert!(
        velocity.y > 0.0 && (velocity.z + 7.0).abs() < 0.01,
        "{velocity}"
    );
}

#[test]
fn an_aimed_pad_has_the_top_of_its_arc_at_the_marker_under_every_preset() {
    let text = format!(
        "{FLOOR}[[pad]]\nat = [0, 0, 0]\nto = 'top'\n[[marker]]\nname = 'top'\nat = [6, 8, -3]"
    );
    for (tuning, _) in traceur::motion::tuning::PRESETS {
        let top = apex(&mut Play::new(level(&text), tuning, 240.0), 1.2);
        assert_near(top, [6.0, 8.0, -3.0], 0.05);
    }
}

#[test]
fn a_teleporter_turns_the_view_and_the_velocity_to_its_exit() {
    let mut play = Play::on_floor(
        "[[teleporter]]\nat = [0, 0, -6]\nto = 'exit'\n[[marker]]\nname = 'exit'\nat = [50, 0, 0]\nyaw = 90",
    );
    while play.count("warped") == 0 {
        assert!(play.tick(1.0, Buttons::NONE).world.tick() < 100);
    }
    assert_eq!(play.feet(), vec3(50.0, 0.0, 0.0));
    assert_near(play.player().character.velocity, [-7.0, 0.0, 0.0], 0.01);
    assert_near(play.walk(1.0).feet(), [43.0, 0.0, 0.0], 0.05);
    assert_eq!(play.count("teleported"), 1);
}

#[test]
fn teleporters_that_lead_to_each_other_send_a_player_once() {
    let mut play = Play::on_floor(
        "[[teleporter]]\nat = [0, 0, 0]\nname = 'a'\nto = 'b'
        [[teleporter]]\nat = [30, 0, 0]\nname = 'b'\nto = 'a'",
    );
    assert_near(play.wait(1.0).feet(), [30.0, 0.0, 0.0], 0.02);
    play.go_to([30.0, 0.0, 5.0])
        .wait(0.1)
        .go_to([30.0, 0.0, 0.0]);
    assert_near(play.wait(1.0).feet(), Vec3::ZERO, 0.02);
    assert_eq!(play.count("warped"), 2);
}

#[test]
fn a_pickup_grants_its_ability_once_and_holds_its_signal_after_it_has_gone() {
    let text = format!(
        "kit = {{ abilities = ['jump'] }}\n{FLOOR}[[pickup]]\nat = [0, 0, -4]\nability = 'dash'\nsends = 'got'"
    );
    let mut play = Play::new(level(&text), "momentum", 60.0);
    assert_eq!(play.press(Buttons::DASH).count("dashed"), 0);
    assert_eq!(play.walk(1.0).press(Buttons::DASH).count("dashed"), 1);
    assert!(!play.player().character.abilities.contains(Abilities::GLIDE));
    assert!(play.world.is_held("got"));
    assert_eq!(
        (play.count("picked_up"), play.world.things().count()),
        (1, 0)
    );
}

#[test]
fn health_is_left_for_a_player_who_needs_it() {
    let mut play = Play::on_floor(
        "[[pickup]]\nat = [0, 0, 0]\nhealth = 50\n[[hazard]]\nat = [9, 0, 0]\ndamage = 20",
    );
    let whole = play.player().health;
    assert_eq!(play.wait(0.1).count("picked_up"), 0);
    assert_ne!(play.go_to([9.0, 0.0, 0.0]).wait(0.1).player().health, whole);
    assert_eq!(play.go_to(Vec3::ZERO).wait(0.1).count("picked_up"), 1);
    assert_eq!(play.player().health, whole);
}

#[test]
fn the_finish_is_reached_once_and_keeps_the_time() {
    let mut play = Play::on_floor("[[finish]]\nat = [9, 0, 0]");
    play.wait(1.0)
        .go_to([9.0, 0.0, 0.0])
        .wait(0.5)
        .go_to(Vec3::ZERO)
        .wait(0.5);
    assert_eq!(play.go_to([9.0, 0.0, 0.0]).wait(0.5).count("finished"), 1);
    assert_eq!(play.player().finished, Some(61));
}

#[test]
fn a_pad_aimed_at_its_own_height_lands_the_player_there() {
    let pad = "[[pad]]\nat = [0, 0, 0]\nto = 'far'\n[[marker]]\nname = 'far'\nat = [15, 0, 0]";
    let mut play = Play::on_floor(pad);
    play.wait(0.2).log.clear();
    while play.count("landed") == 0 {
        assert!(play.tick(0.0, Buttons::NONE).world.tick() < 200);
    }
    assert_near(play.feet(), [15.0, 0.0, 0.0], 0.2);
}
