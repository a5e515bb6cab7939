use crate::*;
use bevy::prelude::*;

use super::game::{Game, assert_near};

#[test]
fn the_camera_moves_by_speed_times_frame_time_on_uneven_frames() {
    for view in ["camera.view=first_person", "camera.view=orbit"] {
        let mut game = Game::new(&[view]);
        game.key(KeyCode::KeyW, true);
        game.ticks(180);
        let speed = game.get::<Motion>().ground_speed();
        assert!(speed > 5.0);
        for frame in 0..400 {
            // Multiples of the golden ratio scatter evenly and never repeat.
            let seconds = 0.004 + 0.016 * (frame as f32 * 0.618_034).fract();
            let before = game.eye().translation;
            game.frame(seconds);
            assert_near(
                game.eye().translation.distance(before) / (speed * seconds),
                1.0,
                0.01,
            );
        }
    }
}

#[test]
fn a_teleport_cuts_and_the_next_tick_starts_there() {
    const THERE: Vec3 = Vec3::new(5.0, 0.01, 0.0);
    let ways: [fn(&mut Game); 2] = [
        |game| game.edit().get_mut::<Motion>().unwrap().position = THERE,
        |game| game.edit().get_mut::<Transform>().unwrap().translation = THERE,
    ];
    for teleport in ways {
        let mut game = Game::new(&[]);
        teleport(&mut game);
        for _ in 0..30 {
            game.frame(0.003);
            assert_near(game.eye().translation.x, THERE.x, 0.001);
            assert_near(game.get::<Transform>().translation.x, THERE.x, 0.001);
        }
        assert_eq!(game.log().states[0].0.x, THERE.x);
    }
}

#[test]
fn swapping_shows_the_other_view() {
    for (view, orbits) in [
        ("camera.view=first_person", true),
        ("camera.view=orbit", false),
    ] {
        let mut game = Game::new(&[view]);
        game.app
            .world_mut()
            .get_mut::<PlayerCamera>(game.camera)
            .unwrap()
            .swapped = true;
        game.ticks(1);
        assert_near(
            game.eye().translation.z,
            if orbits { 4.0 } else { 0.0 },
            0.01,
        );
        assert_eq!(
            game.app
                .world()
                .get::<Viewpoint>(game.camera)
                .unwrap()
                .shows_body,
            orbits
        );
    }
}
