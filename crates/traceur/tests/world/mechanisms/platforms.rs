//! Platforms and rotators.

use traceur::glam::{Vec3, vec3};
use traceur::mechanism::Signal;
use traceur::motion::Buttons;

use super::{assert_near, at_every_rate};
use crate::fixture::{Play, preset};

/// Legs of 3 m and 4 m, and 5 m back to the start.
const TRIANGLE: &str = "[[platform]]\nat = [20, 1, 0]\nspeed = 2\npath = [[3, 0, 0], [3, 0, 4]]\n";

#[test]
fn a_loop_keeps_its_speed_round_corners_at_any_rate() {
    for mut play in at_every_rate(&format!("{TRIANGLE}route = 'loop'")) {
        assert_near(play.wait(2.0).offset("platform"), [3.0, 0.0, 1.0], 0.002);
        // 9 m is 2 m along the way back.
        assert_near(play.wait(2.5).offset("platform"), [1.8, 0.0, 2.4], 0.002);
        assert_near(play.wait(2.0).offset("platform"), [1.0, 0.0, 0.0], 0.002);
    }
}

#[test]
fn ping_pong_rests_at_each_end_and_comes_back_the_same_way() {
    for mut play in at_every_rate(&format!("{TRIANGLE}wait = 1")) {
        assert_near(play.wait(4.0).offset("platform"), [3.0, 0.0, 4.0], 0.002);
        assert_near(play.wait(3.0).offset("platform"), [2.0, 0.0, 0.0], 0.002);
        assert_near(play.wait(2.5).offset("platform"), [1.0, 0.0, 0.0], 0.002);
    }
}

#[test]
fn a_rewinding_platform_runs_while_held_and_goes_back_when_let_go() {
    let mut play = Play::on_floor(&format!("{TRIANGLE}route = 'rewind'\nreceives = 'go'"));
    assert_eq!(play.wait(1.0).offset("platform"), Vec3::ZERO);
    play.send("go", Signal::On).wait(2.0);
    assert_near(play.offset("platform"), [3.0, 0.0, 1.0], 0.002);
    assert_near(play.wait(5.0).offset("platform"), [3.0, 0.0, 4.0], 1e-5);
    play.send("go", Signal::Off).wait(3.0);
    assert_near(play.offset("platform"), [1.0, 0.0, 0.0], 0.002);
    assert_eq!(play.wait(1.0).offset("platform"), Vec3::ZERO);
    assert!(play.world.is_at_rest());
}

#[test]
fn a_path_can_pass_through_markers_and_stop_for_a_signal() {
    let mut play = Play::on_floor(
        "[[platform]]\nat = [20, 1, 0]\nvia = ['a', 'b']\nstops = [1]\nreceives = 'go'\npowered = true
        [[marker]]\nname = 'a'\nat = [20, 4, 0]
        [[marker]]\nname = 'b'\nat = [26, 4, 0]",
    );
    assert_near(play.wait(3.0).offset("platform"), [0.0, 3.0, 0.0], 1e-5);
    play.send("go", Signal::Pulse).wait(1.0);
    assert_near(play.offset("platform"), [3.0, 3.0, 0.0], 0.002);
}

#[test]
fn a_path_of_no_length_neither_hangs_nor_moves() {
    for route in ["loop", "ping_pong", "rewind", "lift"] {
        for path in ["[]", "[[0, 0, 0]]", "[[0, 0, 0], [1e-30, 0, 0], [0, 0, 0]]"] {
            let mut play = Play::on_floor(&format!(
                "[[platform]]\nat = [0, -0.2, 0]\nroute = '{route}'\npath = {path}\nspeed = 10000"
            ));
            assert_near(play.wait(0.5).offset("platform"), Vec3::ZERO, 1e-6);
            assert_near(play.feet(), [0.0, 0.1, 0.0], 0.02);
        }
    }
}

#[test]
fn a_lift_rises_when_boarded_waits_under_its_rider_and_returns_when_left() {
    let lift = "[[platform]]\nat = [0, 0, -5]\nroute = 'lift'\npath = [[0, 6, 0]]";
    for mut play in at_every_rate(lift) {
        assert_eq!(
            play.go_to([0.0, 0.0, -3.0]).wait(1.0).offset("platform"),
            Vec3::ZERO
        );
        play.go_to([0.0, 0.305, -5.0]).wait(8.0);
        assert_near(play.feet(), [0.0, 6.305, -5.0], 0.002);
        assert_eq!(
            play.go_to([9.0, 0.0, 0.0]).wait(1.9).offset("platform").y,
            6.0
        );
        assert_eq!(play.wait(2.3).offset("platform"), Vec3::ZERO);
        assert_eq!([play.count("started"), play.count("stopped")], [2, 2]);
    }
}

#[test]
fn a_rider_stays_put_through_corners_and_a_jump_takes_the_platforms_velocity() {
    let text = "[[platform]]\nat = [0, 2, 0]\nspeed = 10\npath = [[5, 0, 0], [5, 4, 3], [5, 4, 90]]\nreceives = 'go'";
    for mut play in at_every_rate(text) {
        play.go_to([0.5, 2.305, 0.0])
            .wait(0.2)
            .send("go", Signal::On);
        let seat = play.feet();
        for _ in 0..(1.5 / play.world.dt()) as usize {
            play.tick(0.0, Buttons::NONE);
            assert_near(play.feet() - play.offset("platform"), seat, 0.001);
        }
        play.tick(0.0, Buttons::JUMP);
        assert_near(
            play.player().character.velocity.with_y(0.0),
            [0.0, 0.0, 10.0],
            0.02,
        );
    }
}

#[test]
fn a_rotator_carries_its_rider_round_and_turns_their_view() {
    for mut play in at_every_rate(
        "[[rotator]]\nat = [0, 1, 0]\nsize = [8, 0.3, 8]\nspeed = 30\nreceives = 'go'",
    ) {
        play.go_to([3.0, 1.305, 0.0])
            .wait(0.2)
            .send("go", Signal::On)
            .wait(3.0);
        assert_near(play.feet(), [0.0, 1.305, -3.0], 0.005);
        let yaw = play.player().character.yaw.to_degrees();
        assert!((yaw - 90.0).abs() < 0.05, "{yaw}");
    }
}

#[test]
fn a_press_never_enters_the_player_and_stops_reverses_or_hurts() {
    for crush in ["stop", "reverse", "hurt"] {
        for speed in [2, 20] {
            let mut play = Play::on_floor(&format!(
                "[[platform]]\nat = [0, 3, 0]\npath = [[0, -3, 0]]\nspeed = {speed}\ncrush = '{crush}'\ndamage = {}",
                if crush == "hurt" { 1 } else { 0 }
            ));
            let (whole, mut highest_since) = (play.player().health, f32::NEG_INFINITY);
            for _ in 0..120 {
                let underside = 3.0 + play.tick(0.0, Buttons::NONE).offset("platform").y;
                assert!(
                    underside >= 1.8,
                    "{crush} at {speed} m/s reached {underside}"
                );
                assert_near(play.feet(), Vec3::ZERO, 0.02);
                if play.count("crushed") > 0 {
                    highest_since = highest_since.max(underside);
                }
            }
            assert!(play.count("crushed") > 0);
            assert_eq!(
                highest_since > 2.6,
                crush == "reverse",
                "{crush} at {speed} m/s"
            );
            assert_eq!(play.player().health != whole, crush == "hurt");
            if crush == "stop" {
                let lowest = (0..120).map(|_| {
                    play.go_to(vec3(9.0, 0.0, 0.0))
                        .wait(1.0 / 60.0)
                        .offset("platform")
                        .y
                });
                assert!(
                    lowest.fold(0.0, f32::min) < -2.6,
                    "it goes on once the way is clear"
                );
            }
        }
    }
}

#[test]
fn a_press_that_takes_its_move_back_does_not_catch_its_rider() {
    const THICKNESS: f32 = 0.5;
    for speed in [2, 6, 20] {
        let mut play = Play::on_floor(&format!(
            "[[platform]]\nat = [0, 3, 0]\nsize = [40, {THICKNESS}, 40]\npath = [[0, -3, 0]]
            speed = {speed}\ncrush = 'stop'\nreceives = 'go'"
        ));
        let victim = vec3(9.0, 0.0, 0.0);
        play.world.spawn_player(preset("momentum"), victim, 0.0);
        play.go_to([0.0, 3.0 + THICKNESS, 0.0]).wait(0.2);
        play.send("go", Signal::On);
        for _ in 0..120 {
            let top = 3.0 + THICKNESS + play.tick(1.0, Buttons::NONE).offset("platform").y;
            let gap = play.feet().y - top;
            assert!((0.0..0.01).contains(&gap), "{gap} m over it at {speed} m/s");
        }
        assert!(play.count("crushed") > 1);
        assert!(play.feet().z < -9.0, "the rider walks on: {}", play.feet());
    }
}

#[test]
fn a_wired_lift_waits_for_its_signal_even_when_boarded() {
    let mut play = Play::on_floor(
        "[[platform]]\nat = [0, -0.2, 0]\nroute = 'lift'\npath = [[0, 6, 0]]\nreceives = 'go'",
    );
    assert_eq!(play.wait(3.0).offset("platform"), Vec3::ZERO);
    assert_near(
        play.send("go", Signal::Pulse).wait(9.0).feet(),
        [0.0, 6.105, 0.0],
        0.01,
    );
}

#[test]
fn a_rotator_turns_about_an_origin_that_is_off_centre() {
    let mut play = Play::on_floor(
        "[[rotator]]\nat = [20, 1, 0]\nspeed = 90\nbox = [{ at = [5, 0, 0], size = [2, 2, 2] }]",
    );
    assert_near(
        play.wait(1.0).first("rotator").1.centre(),
        [20.0, 2.0, -5.0],
        0.01,
    );
}
