//! Guns.

use traceur::Entity;
use traceur::mechanism::classes::Target;

use super::*;

/// Each tracer's degrees from −Z.
fn strays(play: &Play) -> Vec<f32> {
    let lines = play.log.iter().filter_map(|event| match event.kind {
        EventKind::Combat(Event::Tracer { to }) => Some(to - event.at),
        _ => None,
    });
    (lines.map(|line| libm::atan2f(line.truncate().length(), -line.z).to_degrees())).collect()
}

fn gun(rate: f32, settings: &str) -> Play {
    let text = format!("[weapons.it.gun]\nprojectile.hitscan = 100\n{settings}");
    range(rate, &wall(20.0), &text).armed("it")
}

fn rounds(play: &mut Play) -> u32 {
    play.player().arms.gun().unwrap().rounds
}

#[test]
fn a_pistol_hits_at_once_and_once_a_pull_and_not_through_a_wall() {
    let mut play = range(60.0, &wall(60.0), "").armed("pistol");
    let [near, far] = [-50.0, -70.0].map(|z| play.enemy_at("dummy", [0.0, 0.0, z]));
    play.look_at([0.0, 1.0, -50.0]).tick(0.0, Buttons::FIRE);
    assert_eq!(play.wounds(near), 20.0);
    assert_eq!(play.hold(1.0, 0.0, Buttons::FIRE).count("tracer"), 1);

    play.go_to([0.0, 0.0, -55.0])
        .idle()
        .look_at([0.0, 1.0, -70.0]);
    let (who, at) = play.press(Buttons::FIRE).impacts()[1];
    assert_eq!((who, play.wounds(far)), (Who::World, 0.0));
    assert_near(at.z, -60.0, 1e-3);
}

#[test]
fn a_rifle_empties_thirty_rounds_on_time_and_reloads_itself() {
    for rate in RATES {
        let mut play = range(rate, "", "").armed("rifle");
        assert_near(
            play.time_until("reload_began", Buttons::FIRE),
            2.9,
            1.01 / rate,
        );
        assert_eq!((play.count("tracer"), rounds(&mut play)), (30, 0));
        assert_near(play.time_until("reloaded", Buttons::FIRE), 1.6, 1.0 / rate);
        assert_eq!((play.count("tracer"), rounds(&mut play)), (31, 29));
    }
}

#[test]
fn the_rate_of_fire_is_the_same_at_any_tick_rate() {
    for rate in RATES {
        let mut play = gun(rate, "interval = 0.013\nautomatic = true\nmagazine = 500");
        assert_eq!(play.hold(1.0, 0.0, Buttons::FIRE).count("tracer"), 77);
    }
}

#[test]
fn neither_tapping_nor_changing_gun_beats_the_interval() {
    let mut play = gun(60.0, "interval = 0.5").armed("pistol").armed("it");
    for _ in 0..7 {
        play.press(Buttons::FIRE).press(Buttons::NEXT_WEAPON);
    }
    assert_eq!(play.count("tracer"), 1);
    assert_eq!(play.player().arms.guns().len(), 2);
    assert_eq!(play.hold(0.1, 0.0, Buttons::FIRE).count("tracer"), 2);
    assert_eq!(rounds(&mut play), 11);
}

#[test]
fn only_a_used_gun_reloads_and_changing_gun_abandons_it() {
    let mut play = gun(60.0, "magazine = 5").armed("pistol").armed("it");
    assert_eq!(play.press(Buttons::RELOAD).count("reload_began"), 0);
    play.press(Buttons::FIRE).press(Buttons::RELOAD).wait(0.5);
    assert_eq!(play.press(Buttons::FIRE).count("tracer"), 1);
    play.press(Buttons::NEXT_WEAPON).press(Buttons::NEXT_WEAPON);
    assert_eq!(rounds(play.wait(2.0)), 4);
    assert_eq!(rounds(play.press(Buttons::RELOAD).wait(1.0)), 5);
}

#[test]
fn spread_grows_to_its_most_and_recovers() {
    let settings = "automatic = true\ninterval = 0.02\nmagazine = 500
        spread = { least = 0, most = 3, growth = 1, recovery = 2 }";
    let mut play = gun(60.0, settings);
    let seen = strays(play.hold(8.0, 0.0, Buttons::FIRE));
    assert!(seen[0] < 1e-3 && seen[1] <= 1.0 && seen.iter().all(|&angle| angle <= 3.0));
    // Spread evenly over a disc, a quarter fall within half its radius.
    let inner = seen.iter().filter(|&&angle| angle < 1.5).count();
    assert_near(inner as f32 / seen.len() as f32, 0.26, 0.06);
    let spread = |play: &mut Play| play.player().arms.gun().unwrap().spread.to_degrees();
    assert_near(spread(play.wait(1.0)), 1.0, 0.05);
    assert_eq!(spread(play.wait(1.0)), 0.0);
}

#[test]
fn recoil_raises_the_next_shot_by_what_is_left_of_it() {
    for rate in [30.0, 60.0, 240.0] {
        let settings = "automatic = true\ninterval = 0.2\nrecoil = { kick = 4, half_life = 0.1 }";
        let mut play = gun(rate, settings);
        let seen = strays(play.hold(0.5, 0.0, Buttons::FIRE));
        for (found, wanted) in seen.into_iter().zip([0.0, 1.0, 1.25]) {
            assert_near(found, wanted, 0.01);
        }
        let heights: Vec<_> = play.impacts().iter().map(|impact| impact.1.y).collect();
        assert!(heights.len() == 3 && heights.is_sorted());
    }
}

#[test]
fn a_shotgun_scatters_eight_pellets_for_one_round() {
    let mut play = range(60.0, &wall(5.0), "").armed("shotgun");
    let seen = strays(play.press(Buttons::FIRE));
    assert_eq!(
        (seen.len(), play.count("fired"), rounds(&mut play)),
        (8, 1, 5)
    );
    assert!(seen.iter().all(|&angle| angle <= 4.0) && seen.iter().any(|&angle| angle > 1.0));
}

#[test]
fn a_gun_fires_any_pattern_along_the_view_as_it_turns() {
    let mut play = gun(60.0, "pattern = 'burst'");
    play.press(Buttons::FIRE).player().character.yaw = 10_f32.to_radians();
    let seen = strays(play.wait(0.5));
    assert_eq!(
        Vec::from_iter(seen.iter().map(|angle| angle.round())),
        [0.0, 10.0, 10.0]
    );
}

#[test]
fn a_homing_gun_picks_the_foe_nearest_its_aim() {
    let mut play = range(60.0, "", "weapons.it.gun.projectile.homing = 180").armed("it");
    let [near, far] = [-3.0, 9.0].map(|x| play.enemy_at("dummy", [x, 0.0, -20.0]));
    play.press(Buttons::FIRE).wait(2.0);
    assert_eq!((play.wounds(near), play.wounds(far)), (10.0, 0.0));
}

#[test]
fn a_launchers_blast_can_be_jumped_off() {
    for rate in RATES {
        let mut play = range(rate, "", "").armed("launcher");
        play.player().character.pitch = -89_f32.to_radians();
        play.press(Buttons::FIRE);
        let heights = (0..rate as usize).map(|_| play.idle().feet().y);
        // 14 m/s under a gravity of 22, and three times the preset's jump.
        assert_near(heights.fold(0.0, f32::max), 14.0 * 14.0 / 44.0, 0.1);
        assert_eq!(play.wounds(play.me()), 0.0);
    }
}

#[test]
fn every_weapon_works_a_shootable_switch_that_no_wall_hides() {
    for weapon in ["pistol", "rifle", "shotgun", "launcher", "sword"] {
        for (tables, works) in [(String::new(), true), (wall(2.5), false)] {
            let mut play = range(60.0, &tables, "").armed(weapon);
            let id = (play.world).spawn(Entity::new(Target::default(), vec3(0.0, 1.2, -3.0)));
            play.press(Buttons::FIRE | Buttons::CUT).wait(0.3);
            assert_eq!(play.world.thing(id).unwrap().is_on(), works, "{weapon}");
        }
    }
}

#[cfg(feature = "props")]
#[test]
fn every_weapon_pushes_a_prop_away() {
    for weapon in ["pistol", "rifle", "shotgun", "launcher", "sword"] {
        let mut play = range(60.0, "", "").armed(weapon);
        let prop = Entity::new(traceur::props::Prop::default(), vec3(0.0, 0.0, -3.0));
        let id = play.world.spawn(prop);
        play.wait(0.3).look_at([0.0, 0.3, -3.0]);
        play.press(Buttons::FIRE | Buttons::CUT).wait(0.5);
        assert!(play.world.thing(id).unwrap().centre().z < -3.01, "{weapon}");
    }
}
