use traceur::enemy::Spawner;
use traceur::mechanism::classes::Pickup;

use super::*;

#[test]
fn monsters_become_enemies_that_stand_on_the_floor_and_the_player_is_armed() {
    for (class, definition) in [
        ("army", "soldier"),
        ("dog", "grunt"),
        ("wizard", "kamikaze"),
        ("shambler", "spiral_turret"),
        ("from_a_mod", "grunt"),
    ] {
        let mut play = play(&[point(&format!(
            "monster_{class} origin=2000 0 24; angle=90; targetname=a"
        ))]);
        let entity = play.world.level().entities[0].clone();
        assert_eq!(
            &*entity.settings::<Spawner>().unwrap().definition,
            definition
        );
        let (_, enemy) = play.world.enemies().next().unwrap();
        assert_near(units(enemy.position()), [2000.0, 0.0, 0.0], 0.01);
        assert_near(units(enemy.facing()), [0.0, 32.0, 0.0], 0.01);
        assert!(play.player().arms.gun().is_some());
    }
    let absent = ["monster_zombie spawnflags=1", "monster_ogre spawnflags=512"];
    let mut peaceful = play(&absent.map(point));
    assert!(peaceful.world.enemies().count() == 0 && peaceful.player().arms.gun().is_none());
}

#[test]
fn a_monster_fires_its_target_as_it_dies() {
    let mut play = play(&[
        point("monster_army origin=2000 0 24; target=a"),
        point("trigger_relay targetname=a; message=Dead."),
    ]);
    assert_eq!(play.wait(0.1).count("text"), 0);
    let (id, _) = play.world.enemies().next().unwrap();
    play.world.kill_enemy(id, None);
    assert_eq!(play.wait(0.1).count("text"), 1);
}

#[test]
fn items_become_pickups_on_the_floor() {
    for (keys, x, weapon, health) in [
        ("weapon_supershotgun ", 100.0, Some("shotgun"), 0.0),
        ("weapon_nailgun ", 100.0, Some("rifle"), 0.0),
        ("weapon_rocketlauncher ", 100.0, Some("launcher"), 0.0),
        ("weapon_railgun ", 100.0, Some("pistol"), 0.0),
        ("item_health ", 116.0, None, 25.0),
        ("item_health spawnflags=1;", 116.0, None, 15.0),
        ("item_health spawnflags=2;", 116.0, None, 100.0),
    ] {
        let mut play = play(&[point(&format!("{keys} origin={} {} 200", 100, 100.0 - x))]);
        let entity = play.world.level().entities[0].clone();
        let pickup = entity.settings::<Pickup>().unwrap();
        assert_eq!((pickup.weapon.as_deref(), pickup.health), (weapon, health));
        assert_near(units(entity.pose.translation), [x, 0.0, 0.0], 0.01);
        play.player().health.current = 1.0;
        assert_eq!(play.walk(1.0).count("picked_up"), 1);
    }
}

#[test]
fn an_item_that_gives_nothing_is_kept_only_to_fire_its_target() {
    let mut play = play(&[
        point("item_armor1 origin=100 0 0; target=a"),
        point("item_armor2 origin=150 0 0"),
        point("trigger_relay targetname=a; message=Taken."),
    ]);
    play.walk(1.0);
    assert_eq!((play.count("picked_up"), play.count("text")), (1, 1));
}
