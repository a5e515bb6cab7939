//! The sword.

use traceur::combat::Damage;

use super::*;

fn is_marked(play: &Play, who: Who) -> bool {
    matches!(who, Who::Enemy(id) if play.world.is_marked(id))
}

/// Sends a shot at the player's chest from `shooter`, who has no need to aim.
fn shoot_from(play: &mut Play, shooter: Who, hitscan: Option<f32>) {
    let from = play.world.body(shooter).unwrap().capsule.centre();
    let mut order = firing("single", from, Vec3::Y);
    (order.by, order.target) = (shooter, Some(play.me()));
    (order.projectile.speed, order.projectile.hitscan) = (Some(100.0), hitscan);
    play.shoot(order);
}

#[test]
fn a_cut_marks_exactly_what_touches_its_box() {
    let ball =
        "enemies.ball = { radius = 0.4, height = 0.8, hovers = true, movement = 'stationary' }";
    // Right, up and ahead of the eye: 2 cm to each side of touching each face, and a far edge.
    let touching = [
        (vec3(1.05, 0.0, 2.0), Vec3::X),
        (vec3(-1.05, 0.0, 2.0), Vec3::NEG_X),
        (vec3(0.0, 1.05, 2.0), Vec3::Y),
        (vec3(0.0, -1.05, 2.0), Vec3::NEG_Y),
        (vec3(0.0, 0.0, 4.4), Vec3::Z),
        (vec3(0.89, 0.0, 4.32), vec3(0.6, 0.0, 0.8)),
    ];
    for (yaw, pitch) in [(0.0, 0.0), (2.2, 0.6)] {
        let mut play = range(60.0, "", ball).armed("sword");
        let character = &mut play.player().character;
        (character.yaw, character.pitch) = (yaw, pitch);
        let (ahead, right) = (character.looking(), character.facing().cross(Vec3::Y));
        let eye = play.player().eye();
        let cases = touching
            .into_iter()
            .flat_map(|(centre, out)| [(centre - out * 0.02, true), (centre + out * 0.02, false)]);
        for (offset, wanted) in cases.chain([(vec3(0.0, 0.0, -1.5), false)]) {
            let mut play = play.clone();
            let centre = eye + right * offset.x + right.cross(ahead) * offset.y + ahead * offset.z;
            let enemy = play.enemy_at("ball", centre - Vec3::Y * 0.4);
            assert_eq!(
                is_marked(play.tick(0.0, Buttons::CUT), enemy),
                wanted,
                "{offset}"
            );
        }
    }
}

#[test]
fn a_cut_marks_every_enemy_in_line_but_none_behind_a_wall() {
    let mut play = range(60.0, &wall(3.0), "").armed("sword");
    let enemies = [-1.0, -2.0, -3.5].map(|z| play.enemy_at("dummy", [0.0, 0.0, z]));
    play.press(Buttons::CUT);
    assert_eq!(
        enemies.map(|who| is_marked(&play, who)),
        [true, true, false]
    );
}

#[test]
fn cuts_keep_their_interval() {
    for rate in RATES {
        let mut play = range(rate, "", "").armed("sword");
        play.tick(0.0, Buttons::CUT).idle();
        assert_near(
            play.time_until("cut", Buttons::CUT) + 1.0 / rate,
            0.3,
            0.99 / rate,
        );
    }
}

#[test]
fn all_the_marked_take_the_cut_together_when_sheathing_ends() {
    for rate in RATES {
        let mut play = range(rate, "", "").armed("sword");
        let feet = [
            [0.0, 0.0, -2.0],
            [2.0, 0.0, 0.0],
            [-2.0, 0.0, 0.0],
            [0.0, 0.0, -3.5],
        ];
        let [first, second, spared, gone] = feet.map(|feet| play.enemy_at("dummy", feet));
        play.hold(0.5, 0.0, Buttons::CUT).look_at([2.0, 1.6, 0.0]);
        play.hold(0.3, 0.0, Buttons::CUT)
            .look_at([-2.0, 1.6, 0.0])
            .wait(3.0);
        (play.world).damage(
            gone,
            Damage {
                amount: 1e4,
                ..Damage::default()
            },
        );
        play.tick(0.0, Buttons::SHEATHE).log.clear();

        // It cannot cut meanwhile, and a second press does not start it again.
        play.hold(1.0, 0.0, Buttons::CUT)
            .tick(0.0, Buttons::SHEATHE);
        assert_eq!(play.count("hurt") + play.count("cut"), 0);
        assert_near(
            play.time_until("sheathed", Buttons::NONE) + 1.0 / rate,
            0.5,
            0.5 / rate,
        );
        assert_eq!(
            [first, second, spared].map(|who| play.wounds(who)),
            [100.0, 100.0, 0.0]
        );
        assert!(!is_marked(&play, first));
    }
}

#[test]
fn a_parry_sends_shots_from_the_front_back_at_wherever_their_shooter_now_is() {
    for hitscan in [None, Some(50.0)] {
        let mut play = range(60.0, "", "").armed("sword");
        let [front, behind] = [-8.0, 8.0].map(|z| play.enemy_at("dummy", [3.0, 0.0, z]));
        play.tick(0.0, Buttons::PARRY);
        shoot_from(&mut play, front, hitscan);
        shoot_from(&mut play, behind, hitscan);
        let mut placing = play.world.locate(front).unwrap();
        placing.position.x = -6.0;
        play.world.put(front, placing);
        play.wait(1.0);
        assert_eq!(
            [front, behind, play.me()].map(|who| play.wounds(who)),
            [10.0, 0.0, 10.0]
        );
    }
}

#[test]
fn a_parry_lasts_its_time_and_cannot_be_kept_up() {
    for rate in RATES {
        let mut play = range(rate, "", "").armed("sword");
        let (attacker, me) = (play.enemy_at("dummy", [0.0, 0.0, -1.5]), play.me());
        let presses = [Buttons::PARRY, Buttons::NONE].into_iter().cycle();
        let parried = presses.take((0.45 * rate) as usize).filter(|&buttons| {
            let world = &mut play.tick(0.0, buttons).world;
            !world.strike(attacker, me, Damage::default())
        });
        assert_near(parried.count() as f32 / rate, 0.3, 0.99 / rate);
    }
}

#[test]
fn a_parry_staggers_a_melee_attacker_that_it_faces() {
    let brute =
        "enemies.brute = { movement = 'stationary', abilities = [{ melee.wind_up = 0.2 }] }";
    for (z, staggers) in [(-1.2, true), (1.2, false)] {
        let mut play = range(60.0, "", brute).armed("sword");
        play.enemy_at("brute", [0.0, 0.0, z]);
        let mut rehearsal = play.clone();
        let until = rehearsal.time_until("hurt", Buttons::NONE);
        play.wait(until - 0.1).press(Buttons::PARRY).wait(0.3);
        assert_eq!(play.count("staggered") == 1, staggers);
        assert_eq!(play.wounds(play.me()) == 0.0, staggers);
    }
}
