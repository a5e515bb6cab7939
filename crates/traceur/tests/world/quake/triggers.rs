use traceur::mechanism::Mention;

use super::*;

const AHEAD: Corners = [[100, -64, 0], [164, 64, 16]];

#[test]
fn triggers_fire_once_or_at_every_wait() {
    for (keys, count) in [
        ("trigger_once ", 1),
        ("trigger_secret ", 1),
        ("trigger_multiple wait=-1;", 1),
        ("trigger_multiple wait=1;", 3),
        ("trigger_multiple ", 13),
        ("trigger_once spawnflags=1;", 0),
        ("trigger_once angle=180;", 0),
        ("trigger_once angle=360;", 1),
    ] {
        let mut play = play(&[block(&format!("{keys} message=Hello."), HERE)]);
        assert_eq!(play.wait(2.5).count("text"), count, "{keys}");
    }
}

#[test]
fn relays_and_counters_pass_signals_on_after_their_delays() {
    let mut play = play(&[
        block("trigger_multiple target=a; wait=1; delay=0.5", HERE),
        point("trigger_counter targetname=a; count=3; target=b"),
        point("trigger_relay targetname=b; delay=2; target=c"),
        point("trigger_once targetname=c; message=Done."),
    ]);
    assert_eq!(play.wait(4.45).count("text"), 0);
    assert_eq!(play.wait(0.15).count("text"), 1);
    assert_eq!(play.wait(6.0).count("text"), 1);
}

#[test]
fn a_killtarget_removes_walls_and_triggers_but_not_what_they_have_sent() {
    let mut play = play(&[
        block("func_wall targetname=x", [[100, -400, 0], [116, 400, 128]]),
        block(
            "trigger_multiple targetname=x; wait=1; delay=2; message=Late.",
            HERE,
        ),
        block("trigger_once killtarget=x; delay=0.5", HERE),
    ]);
    assert_eq!(play.wait(4.0).count("text"), 1);
    assert!(units(play.walk(1.0).feet()).x > 200.0);
}

#[test]
fn a_trigger_with_health_blocks_until_it_is_shot() {
    let pane = [[100, -400, 0], [116, 400, 128]];
    let mut play = play(&[block("trigger_once health=1; message=Ow.", pane)]);
    assert!(units(play.walk(1.0).feet()).x < 100.0 && play.count("text") == 0);
    shoot(&mut play, metres([100.0, 0.0, 50.0]));
    assert!(units(play.walk(1.0).feet()).x > 200.0 && play.count("text") == 1);
}

#[test]
fn only_a_target_that_the_file_lacks_is_left_unreceived() {
    let play = play(&[
        block("trigger_once target=lamp; killtarget=lamp", HERE),
        block("trigger_once target=hard", HERE),
        block("trigger_once target=absent", HERE),
        block("trigger_teleport target=nowhere", AHEAD),
        point("light targetname=lamp"),
        block("func_door targetname=hard; spawnflags=512", AHEAD),
    ]);
    let entities = || play.world.level().entities.iter();
    let sent = entities().flat_map(|entity| entity.common.sends.iter().cloned());
    assert_eq!(Vec::from_iter(sent), ["absent".into()]);
    let mentions = entities().flat_map(|entity| entity.mechanism().mentions());
    assert_eq!(
        Vec::from_iter(mentions),
        [Mention::Marker("nowhere".into())]
    );
}

#[test]
fn quake_entities_and_ours_hear_each_other() {
    let mut play = play(&[
        block("trigger_once target=a", HERE),
        point("or receives=a; sends=b"),
        point("trigger_relay targetname=b; message=Heard."),
    ]);
    assert_eq!(play.wait(0.1).count("text"), 1);
}

#[test]
fn a_teleporter_sends_a_player_out_along_its_destinations_angle() {
    for (game, class, height, speed) in [
        ("", "info_teleport_destination", 103.0, 300.0),
        (QUAKE3, "misc_teleporter_dest", 77.0, 400.0),
    ] {
        let exit = point(&format!(
            "{class} targetname=a; origin=500 600 100; angle=90"
        ));
        let mut play = play_in(game, &[block("trigger_teleport target=a", HERE), exit]);
        play.tick(0.0, Buttons::NONE);
        assert_near(units(play.feet()), [500.0, 600.0, height], 0.01);
        assert_near(
            units(play.player().character.velocity),
            [0.0, speed, 0.0],
            0.01,
        );
        assert!(play.player().character.yaw.abs() < 1e-6);
    }
}

#[test]
fn a_named_teleporter_sends_the_monster_in_it_only_when_it_is_signalled() {
    for (flags, warps) in [(0, 1), (1, 0)] {
        let closet = [[2000, -64, 0], [2128, 64, 128]];
        let mut play = play(&[
            block(
                &format!("trigger_teleport targetname=go; target=a; spawnflags={flags}"),
                closet,
            ),
            point("monster_dog origin=2064 0 24"),
            point("info_teleport_destination targetname=a; origin=-2000 0 0"),
            block("trigger_once target=go; delay=3", HERE),
        ]);
        assert_eq!(play.wait(2.9).count("warped"), 0);
        assert_eq!(play.wait(0.5).count("warped"), warps);
    }
}

#[test]
fn a_push_gives_ten_times_its_speed_up_to_quakes_limit() {
    for (keys, velocity) in [
        ("angle=-1; speed=50", [0.0, 0.0, 500.0]),
        ("angles=-30 90 0; speed=40", [0.0, 346.41, 200.0]),
        ("angle=180", [-2000.0, 0.0, 0.0]),
    ] {
        let mut play = play(&[block(&format!("trigger_push {keys}"), HERE)]);
        play.tick(0.0, Buttons::NONE);
        assert_near(units(play.player().character.velocity), velocity, 0.1);
    }
    let mut once = play(&[block("trigger_push angle=-1; speed=30; spawnflags=1", HERE)]);
    assert_eq!(once.wait(3.0).count("launched"), 1);
}

#[test]
fn a_jump_pad_throws_as_high_as_its_target_is_above_its_middle() {
    let pad = [[-32, -32, 0], [32, 32, 16]];
    let apex = point("target_position targetname=Top; origin=300 100 208");
    for pad in [
        block("trigger_push target=top", pad),
        block("trigger_multiple target=a", pad) + &point("target_push targetname=a; target=top"),
    ] {
        let mut play = play_in(QUAKE3, &[pad, apex.clone()]);
        // 200 units under a gravity of 800.
        play.wait(0.5f32.sqrt() + 1.0 / 60.0);
        assert_near(units(play.feet()), [300.0, 100.0, 200.0], 6.0);
    }
}

#[test]
fn quake_threes_targets_relay_wait_and_kill() {
    let mut play = play_in(
        QUAKE3,
        &[
            point("trigger_always target=a"),
            point("target_relay targetname=a; target=b"),
            point("target_delay targetname=b; wait=2; target=c"),
            point("target_print targetname=c; message=Hello."),
            block("trigger_multiple target=d", AHEAD),
            point("target_kill targetname=d"),
        ],
    );
    assert_eq!(play.wait(1.9).count("text"), 0);
    assert_eq!(play.wait(0.2).count("text"), 1);
    assert_eq!(play.count("died"), 0);
    assert!(play.walk(1.0).count("died") > 0);
}

#[test]
fn hurt_volumes_lava_and_slime_take_health_and_water_does_not() {
    let liquid = |texture| entity("func_group", &brush(HERE, texture));
    for (game, volume, lost) in [
        ("", block("trigger_hurt", HERE), 5.0),
        ("", block("trigger_hurt dmg=30", HERE), 30.0),
        (QUAKE3, block("trigger_hurt", HERE), 25.0),
        (QUAKE3, block("trigger_hurt spawnflags=1", HERE), 0.0),
        ("", liquid("*lava1"), 60.0),
        ("", liquid("*slime0"), 8.0),
        ("", liquid("*water2"), 0.0),
    ] {
        let mut play = play_in(game, std::slice::from_ref(&volume));
        assert_eq!(
            100.0 - play.wait(0.45).player().health.current,
            lost,
            "{volume}"
        );
    }
}

#[test]
fn a_change_of_level_is_the_finish() {
    let mut play = play(&[block("trigger_changelevel map=next", AHEAD)]);
    assert_eq!(play.wait(0.5).count("finished"), 0);
    assert_eq!(play.walk(1.0).count("finished"), 1);
}
