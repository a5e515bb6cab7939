//! Props and the characters that push them and stand on them.

use traceur::collide::{Filter, SolidId};

use super::*;

impl Play {
    /// How deep the player is in any solid.
    fn depth(&self) -> f32 {
        let player = self.world.player(self.id).unwrap();
        let capsule = player.character.capsule(&player.tuning);
        let filter = Filter::default().without(player.body());
        let deepest = self.world.scene().deepest(capsule, filter);
        deepest.map_or(0.0, |contact| contact.depth)
    }
}

fn weighing(mass: f32) -> Prop {
    Prop {
        mass,
        ..Prop::default()
    }
}

#[test]
fn walking_into_a_crate_pushes_it_unless_it_is_too_heavy() {
    for rate in RATES {
        for (mass, travel) in [(10.0, 5.0..6.2), (60.0, 4.0..6.2), (300.0, 0.0..0.02)] {
            let mut play = on_floor_at(rate, "");
            let cube = play.add(block(weighing(mass), [0.0, 0.0, -1.0], [1.0; 3]));
            let start = play.wait(0.5).middle(cube);
            let moved = play.walk(2.0).middle(cube) - start;
            assert!(travel.contains(&moved.z.abs()), "{rate} {mass}: {moved}");
            assert!(moved.x.abs() < 0.1 && moved.y.abs() < 0.01, "{moved}");
        }
    }
}

#[test]
fn a_crate_that_is_pushed_against_a_wall_stops_there_and_so_does_the_player() {
    let mut play = Play::on_floor("[[box]]\nat = [0, 0, -4]\nsize = [10, 3, 0.02]");
    let cube = play.add(block(Prop::default(), [0.0, 0.0, -2.0], [1.0; 3]));
    play.hold(3.0, 1.0, Buttons::SPRINT);
    assert_within(play.middle(cube), vec3(0.0, 0.5, -3.49), 0.02);
    assert_within(play.feet(), vec3(0.0, 0.0, -2.59), 0.03);
}

#[test]
fn a_player_stands_on_a_prop_jumps_off_it_and_rides_a_lift_on_it() {
    let mut play = Play::on_floor("");
    let lift = play.add_slab([9.0, 0.0, 0.0], [3.0, 0.2, 3.0]);
    let cube = play.add_cube([9.0, 0.2, 0.0]);
    let top = vec3(9.0, 0.2 + SIDE, 0.0);
    play.go_to(top + Vec3::Y).wait(1.0);
    assert!(play.press(Buttons::JUMP).wait(0.2).feet().y > top.y + 0.5);
    assert_within(play.wait(1.5).feet(), top, 0.01);
    let solid = play.world.thing(cube).unwrap().solid().unwrap();
    let ground = play.player().character.ground.unwrap();
    assert_eq!(ground.solid, SolidId::Scene(solid));
    for _ in 0..60 {
        play.drive(lift, Pose::from_translation(vec3(2.0, 4.0, 0.0) / 60.0));
    }
    assert_within(play.feet(), top + vec3(2.0, 4.0, 0.0), 0.03);
}

#[test]
fn a_hurled_prop_never_pushes_a_player_into_a_wall() {
    for (mass, speed) in [(10.0, 10.0), (5000.0, 10.0), (5000.0, 100.0)] {
        let mut play = Play::on_floor("[[box]]\nat = [0, 0, 0.45]\nsize = [10, 3, 0.02]");
        let cube = play.add(block(weighing(mass), [0.0, 0.3, -2.0], [1.0; 3]));
        play.launch(cube, Vec3::Z * speed);
        for _ in 0..90 {
            let feet = play.tick(0.0, Buttons::NONE).feet();
            assert!(feet.z < 0.045 && feet.y > -0.001, "{mass} {speed}: {feet}");
        }
        assert!(play.depth() < 0.01, "{mass} {speed}: {}", play.depth());
    }
}

#[test]
fn a_huge_prop_that_lands_on_a_player_buries_nobody() {
    for height in [2.5, 30.0] {
        let mut play = Play::on_floor("");
        let slab = play.add(block(weighing(5000.0), [0.0, height, 0.0], [2.0, 1.0, 2.0]));
        for _ in 0..150 {
            let feet = play.tick(0.0, Buttons::NONE).feet();
            assert!(feet.y > -0.001 && play.depth() < 0.1, "{}", play.depth());
        }
        play.walk(1.0).wait(2.0);
        assert!(play.feet().z < -4.0, "{height}: {}", play.feet());
        assert!(play.extent(slab).min.y < 0.01, "it was left in the air");
    }
}

#[test]
fn a_prop_that_appears_round_a_player_is_open_to_them_until_they_leave() {
    let mut play = Play::on_floor("");
    let cube = play.add(coloured(
        block(Prop::default(), [0.0; 3], [1.5; 3]),
        Hue::Red,
    ));
    play.world.set_colour(Some(Hue::Red), None);
    assert_within(play.wait(1.0).feet(), Vec3::ZERO, 0.01);
    assert_within(play.walk(0.5).middle(cube), Vec3::Y * 0.75, 0.01);
    assert!(play.feet().z < -2.0);
    play.hold(1.5, -1.0, Buttons::NONE);
    assert!(play.feet().z < play.extent(cube).min.z && play.middle(cube).z > 1.0);
}
