use crate::*;
use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};
use traceur::motion::{Buttons, Event};

use super::game::{Game, RATE, assert_near};

const WALK_SPEED: f32 = 7.0;

#[test]
fn a_one_frame_press_is_seen_once_at_any_frame_rate() {
    for (frames_a_second, lead_in) in [(240, 0), (240, 1), (240, 2), (240, 3), (20, 0)] {
        let mut game = Game::new(&[]);
        let frame = 1.0 / frames_a_second as f32;
        (0..lead_in).for_each(|_| game.frame(frame));
        game.key(KeyCode::Space, true);
        game.frame(frame);
        game.key(KeyCode::Space, false);
        (0..frames_a_second / 2).for_each(|_| game.frame(frame));

        let down = game
            .log()
            .buttons
            .iter()
            .filter(|it| it.contains(Buttons::JUMP));
        assert!((1..=(RATE * frame).ceil() as usize).contains(&down.count()));
        assert_eq!(game.jumps(), 1, "at {frames_a_second} frames a second");
    }
}

#[test]
fn a_tap_inside_one_frame_is_not_lost() {
    let mut game = Game::new(&[]);
    let pad = game.plug_in();
    game.key(KeyCode::Space, true);
    game.key(KeyCode::Space, false);
    game.ticks(10);
    assert_eq!(game.jumps(), 1);
    game.push(pad, GamepadButton::South, 1.0);
    game.push(pad, GamepadButton::South, 0.0);
    game.ticks(10);
    assert_eq!(game.jumps(), 2);
    assert_eq!(game.get::<Intent>().buttons(), Buttons::NONE);
    assert!(
        !game
            .app
            .world()
            .resource::<ButtonInput<KeyCode>>()
            .pressed(KeyCode::Space)
    );
}

#[test]
fn mouse_motion_applies_once_and_on_the_same_frame() {
    for frame in [1.0 / 240.0, 1.0 / 20.0] {
        let mut game = Game::new(&[]);
        game.mouse(300.0, 100.0);
        for _ in 0..10 {
            game.frame(frame);
            let (yaw, pitch, _) = game.eye().rotation.to_euler(EulerRot::YXZ);
            assert_near(yaw.to_degrees(), -30.0, 0.01);
            assert_near(pitch.to_degrees(), -10.0, 0.01);
        }
        assert_near(game.get::<Motion>().yaw.to_degrees(), -30.0, 0.01);
    }
}

#[test]
fn held_input_gives_the_same_ticks_at_any_frame_rate() {
    let runs = [30, 60, 165].map(|frames_a_second| {
        let mut game = Game::new(&[]);
        for key in [
            KeyCode::KeyW,
            KeyCode::KeyD,
            KeyCode::ShiftLeft,
            KeyCode::Space,
        ] {
            game.key(key, true);
        }
        (0..frames_a_second * 3).for_each(|_| game.frame(1.0 / frames_a_second as f32));
        game.log().states[..170].to_vec()
    });
    assert!(runs[0][169].0.length() > 10.0);
    assert!(runs[0] == runs[1] && runs[0] == runs[2]);
}

#[test]
fn a_sticks_tilt_scales_the_speed_beyond_its_dead_zone() {
    for (tilt, share) in [(0.1, 0.0), (0.25, 0.25), (1.0, 1.0), (-0.5, -0.5)] {
        let mut game = Game::new(&[]);
        let pad = game.plug_in();
        game.tilt(pad, GamepadAxis::LeftStickY, tilt);
        game.ticks(180);
        assert_near(-game.get::<Motion>().velocity.z, WALK_SPEED * share, 0.01);
    }
}

#[test]
fn a_stick_turns_by_time_and_not_by_frames() {
    for frames in [30, 240] {
        let mut game = Game::new(&["camera.look.stick=120"]);
        let pad = game.plug_in();
        game.tilt(pad, GamepadAxis::RightStickX, 1.0);
        (0..frames).for_each(|_| game.frame(1.0 / frames as f32));
        assert_near(game.get::<Aim>().yaw.to_degrees(), -120.0, 0.01);
    }
}

#[test]
fn the_default_keys_and_gamepad_buttons_reach_the_tick() {
    let mut game = Game::new(&[]);
    let pad = game.plug_in();
    for (key, on_pad, button) in [
        (KeyCode::Space, GamepadButton::South, Buttons::JUMP),
        (
            KeyCode::ShiftLeft,
            GamepadButton::LeftThumb,
            Buttons::SPRINT,
        ),
        (
            KeyCode::ControlLeft,
            GamepadButton::LeftTrigger2,
            Buttons::CROUCH,
        ),
        (KeyCode::AltLeft, GamepadButton::East, Buttons::DASH),
        (KeyCode::KeyF, GamepadButton::LeftTrigger, Buttons::GLIDE),
        (KeyCode::KeyE, GamepadButton::West, Buttons::INTERACT),
    ] {
        for (key_down, depth, wanted) in [
            (true, 0.0, button),
            (false, 0.2, Buttons::NONE),
            (false, 1.0, button),
            (false, 0.0, Buttons::NONE),
        ] {
            game.key(key, key_down);
            game.push(pad, on_pad, depth);
            game.ticks(1);
            assert_eq!(
                game.log().buttons.last(),
                Some(&wanted),
                "{key:?} {on_pad:?}"
            );
        }
    }
    assert!(
        game.log()
            .events
            .iter()
            .any(|it| it.event.motion() == Some(&Event::Dashed))
    );
}

#[test]
fn each_player_reads_its_own_gamepad() {
    let mut game = Game::new(&[]);
    let pads = [game.plug_in(), game.plug_in()];
    game.edit().get_mut::<Controls>().unwrap().gamepad = Some(pads[0]);
    for (pad, moves) in [(pads[1], false), (pads[0], true)] {
        game.tilt(pad, GamepadAxis::LeftStickX, 1.0);
        game.ticks(30);
        assert_eq!(game.get::<Motion>().position.x > 1.0, moves);
    }
}

#[test]
fn the_input_lock_feeds_neutral_input_while_time_runs() {
    let mut game = Game::new(&[]);
    game.key(KeyCode::KeyW, true);
    game.ticks(60);
    game.edit().insert(InputLock);
    game.key(KeyCode::Space, true);
    game.mouse(500.0, 0.0);
    game.ticks(60);
    assert_eq!((game.jumps(), game.get::<Aim>().yaw), (0, 0.0));
    assert_eq!(game.get::<Motion>().ground_speed(), 0.0);
    game.edit().remove::<InputLock>();
    game.key(KeyCode::Space, false);
    game.ticks(60);
    assert_near(game.get::<Motion>().ground_speed(), WALK_SPEED, 0.01);
}

#[test]
fn a_player_that_loses_its_controls_stops() {
    let mut game = Game::new(&[]);
    game.key(KeyCode::KeyW, true);
    game.ticks(30);
    game.edit().remove::<Controls>();
    game.ticks(60);
    assert!(game.get::<Motion>().position.z < -1.0);
    assert_eq!(game.get::<Motion>().ground_speed(), 0.0);
}

#[test]
fn pausing_changes_nothing() {
    let runs = [false, true].map(|pauses| {
        let mut game = Game::new(&[]);
        game.key(KeyCode::KeyW, true);
        game.ticks(20);
        if pauses {
            game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
            game.mouse(400.0, 0.0);
            for down in [true, false] {
                game.key(KeyCode::Space, down);
                game.ticks(30);
            }
            game.app
                .world_mut()
                .resource_mut::<Time<Virtual>>()
                .unpause();
        }
        game.ticks(20);
        (game.log().states.clone(), game.eye())
    });
    assert_eq!(runs[0].0.len(), 40);
    assert_eq!(runs[0], runs[1]);
}

#[test]
fn the_pointer_is_freed_by_pause_focus_loss_and_menus() {
    let reasons: [fn(&mut World, Entity, bool); 3] = [
        |world, _, _| world.resource_mut::<Time<Virtual>>().toggle(),
        |world, window, free| world.get_mut::<Window>(window).unwrap().focused = !free,
        |world, _, free| world.resource_mut::<Pointer>().free = free,
    ];
    let mut game = Game::new(&[]);
    let window = game
        .app
        .world_mut()
        .spawn((Window::default(), PrimaryWindow))
        .id();
    for reason in reasons {
        for (free, grab) in [
            (true, CursorGrabMode::None),
            (false, CursorGrabMode::Locked),
        ] {
            reason(game.app.world_mut(), window, free);
            let yaw = game.get::<Aim>().yaw;
            game.mouse(10.0, 0.0);
            game.ticks(1);
            let cursor = game.app.world().get::<CursorOptions>(window).unwrap();
            assert_eq!((cursor.grab_mode, cursor.visible), (grab, free));
            assert_eq!(game.get::<Aim>().yaw == yaw, free);
        }
    }
}
