//! Damage, healing, blasts, death and respawning.

use traceur::combat::{Blast, Damage};

use super::*;

fn blow(amount: f32) -> Damage {
    Damage {
        amount,
        ..Damage::default()
    }
}

#[test]
fn health_stays_between_none_and_full() {
    let mut play = range(60.0, "", "");
    let me = play.me();
    assert!(!play.world.heal(me, 10.0));
    for amount in [30.0, f32::NAN, -50.0] {
        assert!(play.world.damage(me, blow(amount)));
    }
    assert!(!play.world.heal(me, f32::NAN) && !play.world.heal(me, -5.0));
    assert!(play.world.heal(me, 10.0));
    assert_eq!(play.wounds(me), 20.0);
    assert!(play.world.heal(me, f32::INFINITY));
    assert_eq!(play.wounds(me), 0.0);
    play.world.damage(me, blow(500.0));
    assert_eq!(play.wounds(me), 100.0);
    assert!(!play.world.heal(me, 10.0) && !play.world.damage(me, blow(1.0)));
    assert_eq!(
        ["hurt", "healed", "died"].map(|kind| play.idle().count(kind)),
        [2, 2, 1]
    );
}

#[test]
fn the_dead_do_nothing_and_come_back_whole_at_the_checkpoint() {
    for rate in RATES {
        let mut play = range(rate, "", "").armed("rifle");
        play.player().checkpoint = (vec3(7.0, 0.0, 7.0), 1.0);
        let (me, shots) = (play.me(), play.hold(0.5, 0.0, Buttons::FIRE).count("fired"));
        play.world.damage(me, blow(100.0));
        assert_near(
            play.time_until("respawned", Buttons::FIRE),
            1.0,
            1.01 / rate,
        );
        assert_eq!(play.count("fired"), shots);
        assert!(play.feet().abs_diff_eq(vec3(7.0, 0.0, 7.0), 0.01));
        assert_eq!(
            (play.wounds(me), play.player().arms.gun().unwrap().rounds),
            (0.0, 30)
        );
    }
}

#[test]
fn an_infinite_blow_respawns_at_once_unless_the_game_has_its_own_rule() {
    let mut play = range(60.0, "", "");
    let me = play.go_to([5.0, 0.0, 0.0]).me();
    play.world.damage(me, blow(f32::INFINITY));
    assert!(play.world.is_alive(me) && play.feet().x == 0.0);

    play.player().arms.respawn_delay = f32::INFINITY;
    play.world.damage(me, blow(f32::INFINITY));
    assert!(!play.wait(3.0).world.is_alive(me));
    play.world.revive(play.id);
    assert!(play.world.is_alive(me));
}

#[test]
fn a_blast_falls_off_to_its_radius_and_stops_at_walls() {
    let mut play = range(60.0, &wall(1.0), "");
    play.go_to([0.0, 0.0, 1.4]).idle();
    let feet = [
        [2.4, 0.0, 0.0],
        [-3.4, 0.0, 0.0],
        [0.0, 0.0, 4.5],
        [0.0, 0.0, -2.0],
    ];
    let dummies = feet.map(|feet| play.enemy_at("dummy", feet));
    let blast = Blast {
        radius: 4.0,
        damage: 80.0,
        knock_back: 8.0,
    };
    play.world.explode(vec3(0.0, 0.9, 0.0), blast, None);
    play.idle();
    for (dummy, wanted) in dummies.into_iter().zip([40.0, 20.0, 0.0, 0.0]) {
        assert_near(play.wounds(dummy), wanted, 0.01);
    }
    assert_near(play.wounds(play.me()), 60.0, 0.01);
    assert_near(play.player().character.velocity.z, 6.0, 0.01);
}

#[test]
fn a_blast_spares_its_makers_team_even_once_the_maker_is_gone() {
    let mut play = range(60.0, "", "");
    let [maker, friend] = [1.5, 2.5].map(|x| play.enemy_at("dummy", [x, 0.0, 0.0]));
    (play.world).explode(vec3(1.5, 0.9, 0.0), Blast::default(), Some(maker));
    play.world.damage(maker, blow(f32::INFINITY));
    play.idle();
    assert!(play.wounds(friend) == 0.0 && play.wounds(play.me()) > 0.0);
}
