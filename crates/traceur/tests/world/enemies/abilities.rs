//! Shooting, exploding and striking.

use traceur::glam::vec3;

use super::*;
use crate::fixture::Play;

fn gunner(settings: &str) -> String {
    format!(
        "[enemies.gunner]\nmovement = 'stationary'\nabilities = [{{ shoot = {{ {settings} }} }}]"
    )
}

#[test]
fn a_gun_keeps_its_wind_up_interval_and_reload_at_any_rate() {
    for rate in [30.0, 60.0, 240.0] {
        let gunner = gunner("wind_up = 0.3, interval = 0.5, magazine = 2, reload = 2");
        let mut fight = Fight::at_rate(rate, "", &gunner);
        fight.spawn("gunner", [8.0, 0.0, 0.0]);
        fight.wait(5.4);
        let (start, shots) = (fight.times("alerted")[0], fight.times("fired"));
        assert_eq!(shots.len(), 4);
        for (shot, due) in shots.into_iter().zip([0.3, 1.1, 3.4, 4.2]) {
            assert_near(shot - start, due, 1e-3);
        }
        assert_eq!(
            (fight.times("out_of_rounds").len(), fight.blows().len()),
            (2, 4)
        );
    }
}

#[test]
fn a_wind_up_shows_and_is_spoilt_by_a_stagger_or_by_hiding() {
    let mut fight = Fight::new(
        &block([-3.0, 0.0, 0.0], [0.1, 3.0, 6.0]),
        &gunner("wind_up = 1"),
    );
    let id = fight.spawn("gunner", [8.0, 0.0, 0.0]);
    assert!(fight.until(1.0, |fight| fight.enemy(id).wind_up().is_some()));
    assert_near(fight.wait(0.5).enemy(id).wind_up().unwrap(), 0.5, 1e-3);
    fight.world.stagger(id, 1.0);
    assert_eq!(fight.wait(0.9).enemy(id).wind_up(), None);
    assert_near(fight.wait(0.6).enemy(id).wind_up().unwrap(), 0.5, 0.02);
    fight.dummy([-6.0, 0.0, 0.0]).wait(3.0);
    assert!(fight.times("fired").is_empty());
}

#[test]
fn tokens_limit_how_many_fire_at_once_and_everyone_has_a_turn() {
    for (tokens, most) in [(1, 1), (3, 3), (0, 12)] {
        let settings = format!("pattern = 'burst', interval = 0, tokens = {tokens}");
        let mut fight = Fight::new("", &gunner(&settings));
        let ids: Vec<_> = (0..12)
            .map(|at| fight.spawn("gunner", [8.0, 0.0, at as f32 * 1.5 - 8.0]))
            .collect();
        let mut busiest = 0;
        fight.until(9.0, |fight| {
            let attacks = |&&id: &&EnemyId| {
                fight.enemy(id).wind_up().is_some() || fight.world.is_firing(Who::Enemy(id))
            };
            busiest = busiest.max(ids.iter().filter(attacks).count());
            false
        });
        assert_eq!(busiest, most);
        for id in ids {
            let fired = |(_, event): &(f32, Event)| {
                event.who == Who::Enemy(id) && event.kind.name() == "fired"
            };
            assert!(fight.log.iter().any(fired));
        }
    }
}

#[test]
fn a_token_is_passed_on_when_its_holder_dies() {
    let mut fight = Fight::new("", &gunner("wind_up = 5, tokens = 1"));
    let ids = [-2.0, 2.0].map(|z| fight.spawn("gunner", [8.0, 0.0, z]));
    assert_eq!(
        ids.map(|id| fight.wait(0.3).enemy(id).wind_up().is_some()),
        [true, false]
    );
    assert!(
        fight
            .hit(ids[0], 1e3, Vec3::ZERO)
            .tick()
            .enemy(ids[1])
            .wind_up()
            .is_some()
    );
}

#[test]
fn a_flying_kamikaze_is_made_of_text_alone() {
    let text = "[enemies.wasp]\nradius = 0.3\nheight = 0.6\nmovement = 'hover_chase'
        abilities = [{ explode = { trigger = 1, fuse = 0.5, radius = 4, damage = 40, knock_back = 10 } }]";
    let islands = block([0.0, -1.0, 0.0], [1.0; 3]) + &block([10.0, -1.0, 0.0], [1.0; 3]);
    let mut fight = Fight::with(
        level(&format!("start.at = [0, 0, 0]\n{islands}")),
        text,
        Options::default(),
    );
    let id = fight.spawn("wasp", [10.0, 4.0, 0.0]);
    let mut centre = Vec3::ZERO;
    assert!(fight.until(5.0, |fight| {
        fight
            .world
            .enemy(id)
            .inspect(|wasp| centre = wasp.capsule().centre())
            .is_none()
    }));
    assert_near(
        fight.times("exploded")[0] - fight.times("wound_up")[0],
        0.5,
        1e-3,
    );
    assert_eq!(fight.times("died").len(), 1);
    // The blast falls off evenly from its middle to the dummy's skin.
    let on_axis = Vec3::Y * centre.y.clamp(0.4, 1.4);
    let share = 1.0 - (centre.distance(on_axis) - 0.4) / 4.0;
    let [(damage, push)] = fight.blows()[..] else {
        panic!("{:?}", fight.blows())
    };
    assert_near(damage, 40.0 * share, 0.1);
    assert_near(push.length(), 10.0 * share, 0.1);
    assert!(push.x < 0.0 && share > 0.7);
}

#[test]
fn a_kamikaze_that_is_killed_first_does_not_go_off() {
    let mut fight = Fight::new("", "");
    let id = fight.spawn("kamikaze", [6.0, 1.0, 0.0]);
    assert!(fight.until(3.0, |fight| fight.enemy(id).wind_up().is_some()));
    fight.hit(id, 1e3, Vec3::ZERO).wait(2.0);
    assert!(fight.times("exploded").is_empty());
}

#[test]
fn a_spiral_turret_is_made_of_text_alone() {
    let text = "[values]\narms = 3
        [patterns.swirl]\nshape.radial = { count = 'arms' }\naim = 'fixed'\nspin = 10
        [enemies.mill]\nturn_speed = 0\nmovement = 'stationary'
        abilities = [{ shoot = { pattern = 'swirl', wind_up = 0, interval = 0.2 } }]";
    let mut fight = Fight::new("", text);
    let id = fight.spawn("mill", [13.0, 0.0, 0.0]);
    assert!(fight.until(2.0, |fight| fight.times("fired").len() == 3));
    let bearing =
        |velocity: Vec3| libm::atan2f(-velocity.x, -velocity.z).to_degrees().round() as i32;
    let mut bearings: Vec<_> = fight
        .world
        .projectiles()
        .map(|shot| bearing(shot.velocity).rem_euclid(360))
        .collect();
    bearings.sort_unstable();
    assert_eq!(bearings, [0, 10, 20, 120, 130, 140, 240, 250, 260]);
    assert_near(fight.feet(id).x, 13.0, 0.0);
}

#[test]
fn a_blow_lands_after_its_wind_up_and_misses_one_who_has_stepped_back() {
    let mut fight = Fight::new("", "");
    let id = fight.spawn("grunt", [6.0, 0.0, 0.0]);
    assert!(fight.until(3.0, |fight| !fight.blows().is_empty()));
    assert_near(
        fight.times("hurt")[0] - fight.times("wound_up")[0],
        0.4,
        1e-3,
    );
    assert!(fight.blows()[0].1.distance(vec3(-5.0, 0.0, 0.0)) < 0.01);
    assert!(fight.until(1.0, |fight| fight.enemy(id).wind_up().is_some()));
    fight.dummy([-2.0, 0.0, 0.0]).wait(0.45);
    assert_eq!((fight.times("swung").len(), fight.blows().len()), (2, 1));
}

#[test]
fn no_blow_lands_through_a_wall() {
    let text = format!("{HOUND}movement = 'stationary'\nabilities = ['melee']");
    let mut fight = Fight::new(&block([0.5, 0.0, 0.0], [0.05, 3.0, 6.0]), &text);
    fight.spawn("hound", [1.0, 0.0, 0.0]);
    assert!(fight.wait(3.0).blows().is_empty());
    assert!(!fight.dummy([2.0, 0.0, 0.0]).wait(1.0).blows().is_empty());
}

#[test]
fn each_built_in_enemy_hurts_a_player_who_stands_about() {
    for name in ["grunt", "kamikaze", "soldier", "spiral_turret"] {
        let mut play = Play::on_floor(&block([0.0, 0.0, -12.0], [3.0, 3.0, 0.5]));
        play.world
            .spawn_enemy(name, vec3(1.0, 0.0, -8.0), 0.0)
            .unwrap();
        assert!(play.wait(8.0).count("hurt") > 0, "{name}");
        let hurt = |event: &&Event| event.kind.name() == "hurt";
        assert!(
            play.log
                .iter()
                .filter(hurt)
                .any(|event| event.who == Who::Player(play.id)),
            "{name}"
        );
    }
}
