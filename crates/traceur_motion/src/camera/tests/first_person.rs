use super::*;

#[test]
fn a_mouse_count_is_a_tenth_of_a_degree_and_pitch_stops_at_89() {
    let (mut look, settings) = (Look::default(), LookSettings::default());
    look.turn_by_mouse(&settings, Vec2::new(3700.0, 50.0));
    near(look.yaw.to_degrees(), -10.0, 1e-3);
    near(look.pitch.to_degrees(), 5.0, 1e-4);
    for (invert, limit) in [(false, 89.0), (true, -89.0)] {
        look.turn_by_mouse(&LookSettings { invert, ..settings }, Vec2::Y * 5000.0);
        near(look.pitch.to_degrees(), limit, 1e-4);
    }
}

#[test]
fn the_spring_gives_its_stated_figures_at_any_frame_rate() {
    for frames in [1, 3, 10, 200] {
        for (time, wanted) in [(0.075, 0.47446), (0.2, -0.15234)] {
            let mut spring = Spring {
                lag: Vec3::Y,
                velocity: Vec3::ZERO,
            };
            for _ in 0..frames {
                spring.advance(&SpringSettings::default(), Vec3::ZERO, time / frames as f32);
            }
            near(spring.lag.y, wanted, 2e-5);
        }
    }
}

#[test]
fn the_spring_matches_small_steps_whatever_its_damping() {
    for ratio in [0.1, 0.5, 1.0, 3.0] {
        let (frequency, eye_speed) = (16.0, 5.0);
        let settings = SpringSettings {
            half_life: LN_2 / (ratio * frequency),
            frequency,
            ..Default::default()
        };
        let mut spring = Spring {
            lag: Vec3::X,
            velocity: Vec3::ZERO,
        };
        spring.advance(&settings, Vec3::X * eye_speed, 0.2);

        let (mut lag, mut speed, step) = (1.0, 0.0, 1e-5);
        for _ in 0..20_000 {
            speed -= f64::from(frequency)
                * (f64::from(frequency) * lag + 2.0 * f64::from(ratio) * speed)
                * step;
            lag += (speed - f64::from(eye_speed)) * step;
        }
        near(spring.lag.x, lag as f32, 1e-3);
        near(spring.velocity.x, speed as f32, 1e-2);
    }
}

#[test]
fn the_springs_lag_shifts_and_pitches_the_view_the_same_a_kilometre_up() {
    for height in [0.0, 1000.0] {
        let mut stage = Stage::of(View::FirstPerson, &Character::new(Vec3::Y * height, 0.0));
        stage.now.velocity = Vec3::NEG_Y * 10.0;
        let shot = stage.run(2.0);
        let lag = 10.0 * 2.0 * (LN_2 / 0.075) / (18.0 * 18.0);
        near(
            shot.position.y - stage.now.feet.y - EYE_HEIGHT,
            0.05 * lag,
            1e-3,
        );
        near(lean_toward(shot, Vec3::Z), 2.0 * lag, 0.01);
    }
}

#[test]
fn the_view_leans_back_from_planar_acceleration_up_to_a_cap() {
    for (acceleration, sliding, degrees) in
        [(20.0, false, 1.5), (20.0, true, 4.0), (900.0, false, 5.0)]
    {
        for direction in [Vec3::X, Vec3::NEG_Z] {
            let mut stage = Stage::new(View::FirstPerson);
            stage.now.acceleration = direction * acceleration + Vec3::NEG_Y * 22.0;
            stage.now.sliding = sliding;
            near(lean_toward(stage.run(6.0), -direction), degrees, 0.01);
        }
    }
}

#[test]
fn lean_has_separate_attack_and_decay_times() {
    let mut stage = Stage::new(View::FirstPerson);
    stage.now.acceleration = Vec3::X * 20.0;
    let risen = lean_toward(stage.run(0.5), Vec3::NEG_X);
    near(risen, 1.5 * (1.0 - (-1.0_f32).exp()), 0.005);
    stage.now.acceleration = Vec3::ZERO;
    near(
        lean_toward(stage.run(0.3), Vec3::NEG_X),
        risen * (-1.0_f32).exp(),
        0.005,
    );
}

#[test]
fn the_view_rolls_away_from_a_wall_without_moving_the_aim() {
    for (normal, yaw) in [(Vec3::X, 0.0), (Vec3::NEG_X, 0.0), (Vec3::X, -0.6_f32)] {
        let mut stage = Stage::new(View::FirstPerson);
        (stage.now.wall, stage.look.yaw) = (Some(normal), yaw);
        let (shot, aim) = (stage.run(2.0), Quat::from_rotation_y(yaw));
        near(lean_toward(shot, aim * normal), 10.0 * yaw.cos(), 0.01);
        assert!((shot.rotation * Vec3::Z).abs_diff_eq(aim * Vec3::Z, 1e-5));
    }
}

#[test]
fn the_lens_widens_with_speed_and_kicks() {
    for (speed, degrees) in [(5.0, 70.0), (14.5, 76.0), (100.0, 82.0)] {
        let mut stage = Stage::new(View::FirstPerson);
        stage.now.velocity = Vec3::X * speed;
        near(stage.run(2.0).field_of_view.to_degrees(), degrees, 0.01);
    }
    let causes: [fn(&mut Stage); 3] = [
        |stage| stage.tick(&[Event::Dashed]),
        |stage| stage.now.sliding = true,
        |stage| stage.now.wall = Some(Vec3::X),
    ];
    for cause in causes {
        let mut stage = Stage::new(View::FirstPerson);
        cause(&mut stage);
        assert!(stage.run(0.1).field_of_view.to_degrees() > 73.0);
        near(stage.run(3.0).field_of_view.to_degrees(), 70.0, 0.01);
    }
}

#[test]
fn every_effect_can_be_turned_off() {
    let mut stage = Stage::new(View::FirstPerson);
    let Settings {
        spring,
        lean,
        field_of_view,
        eye,
        ..
    } = &mut stage.settings;
    (
        spring.offset,
        spring.pitch,
        field_of_view.widen,
        field_of_view.kick,
    ) = Default::default();
    (
        lean.walking,
        lean.sliding,
        lean.wall_roll,
        eye.stair_half_life,
    ) = Default::default();
    (stage.now.velocity, stage.now.acceleration) = (Vec3::splat(20.0), Vec3::splat(50.0));
    (stage.now.sliding, stage.now.wall) = (true, Some(Vec3::X));
    stage.tick(&[Event::Dashed, Event::Stepped { height: 0.3 }]);
    let shot = stage.run(0.05);
    assert!(
        shot.position
            .abs_diff_eq(stage.now.feet + Vec3::Y * EYE_HEIGHT, 1e-5)
    );
    assert_eq!(
        (shot.rotation, shot.field_of_view),
        (Quat::IDENTITY, 70_f32.to_radians())
    );
}

#[test]
fn the_eye_eases_over_a_stair_and_into_a_crouch() {
    for (step, height) in [(0.4, 1.8), (-0.4, 1.8), (0.0, 1.0)] {
        let mut stage = Stage::new(View::FirstPerson);
        stage.settings.spring.offset = 0.0;
        (stage.now.feet.y, stage.now.height) = (step, height);
        stage.tick(&[Event::Stepped { height: step }]);
        let end = step + height * 0.9;
        for frame in 1..=40 {
            let shot = stage.frame(((frame - 1) % 4 + 1) as f32 / 4.0, TICK / 4.0);
            let left = 0.5_f32.powf(frame as f32 * TICK / 4.0 / 0.05);
            near(shot.position.y, end + (EYE_HEIGHT - end) * left, 1e-4);
            if frame % 4 == 0 {
                stage.tick(&[]);
            }
        }
    }
}

#[test]
fn the_easing_eye_stays_under_a_low_ceiling() {
    let mut stage = Stage::new(View::FirstPerson);
    stage.plane(Vec3::Y * 1.05, Vec3::NEG_Y);
    stage.now.height = 1.0;
    let shot = stage.run(TICK);
    assert!(
        shot.position.y + shot.near < 1.05 && shot.position.y > 0.9,
        "{shot:?}"
    );
}

#[test]
fn real_stairs_jolt_the_eye_far_less_than_the_feet() {
    let (tuning, mut stage) = (Tuning::default(), Stage::new(View::FirstPerson));
    // Eight steps of 0.3 m up, and eight down, each 0.8 m deep.
    for step in -1..17 {
        let (near, top) = (
            -2.0 - 0.8 * step as f32,
            0.3 * (step + 1).min(16 - step) as f32,
        );
        let (near, depth) = if step < 0 { (1.0, 30.0) } else { (near, 0.8) };
        let corner = Vec3::new(0.0, top, near);
        stage.quad(
            corner - Vec3::Z * depth / 2.0,
            Vec3::X,
            Vec3::Z * depth / 2.0,
        );
        for edge in [0.0, depth] {
            stage.quad(corner - Vec3::new(0.0, 0.5, edge), Vec3::X, Vec3::Y * 0.5);
        }
    }
    let mut character = Character::new(Vec3::Y * 0.01, 0.0);
    let (mut feet, mut eye) = (Vec::new(), Vec::new());
    while character.position.z > -17.0 && feet.len() < 600 {
        let (input, mut events) = (
            Input {
                forward: 1.0,
                ..Input::default()
            },
            Vec::new(),
        );
        character.step(&tuning, input, TICK, &stage.scene, &mut |event| {
            events.push(event)
        });
        stage.rig.observe(&character, &tuning, &events);
        feet.push(character.position.y);
        eye.push(stage.frame(1.0, TICK).position.y);
    }
    assert!(character.position.z <= -17.0 && feet.iter().any(|&height| height > 2.3));
    let jolt = |path: &[f32]| {
        path.windows(3)
            .map(|y| (y[0] - 2.0 * y[1] + y[2]).abs())
            .fold(0.0, f32::max)
    };
    assert!(
        jolt(&eye) < jolt(&feet) / 3.0,
        "{} against {}",
        jolt(&eye),
        jolt(&feet)
    );
}
