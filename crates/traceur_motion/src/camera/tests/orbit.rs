use super::*;

#[test]
fn a_teleport_resets_every_effect() {
    for view in [View::FirstPerson, View::Orbit] {
        let mut stage = Stage::new(view);
        (stage.now.velocity, stage.now.acceleration) = (Vec3::splat(20.0), Vec3::splat(50.0));
        stage.now.wall = Some(Vec3::X);
        stage.run(0.3);
        let arrival = Character::new(Vec3::X * 5.0, 1.0);
        stage
            .rig
            .observe(&arrival, &Tuning::default(), &[Event::Teleported]);
        assert_eq!(
            stage.frame(0.3, 0.005),
            Stage::of(view, &arrival).frame(0.3, 0.005)
        );
    }
}

#[test]
fn the_orbit_keeps_the_body_in_view_beside_a_wall() {
    for (side, yaw) in [(1.0, 0.0), (1.0, 10.0_f32), (-1.0, -20.0)] {
        let mut stage = Stage::new(View::Orbit);
        stage.plane(Vec3::X * side * 0.41, Vec3::NEG_X * side);
        stage.look.yaw = yaw.to_radians();
        let shot = stage.run(2.0);
        let to_eye = Vec3::Y * EYE_HEIGHT - shot.position;
        assert!(shot.shows_body && to_eye.length() > 3.5, "{shot:?}");
        assert!(to_eye.angle_between(shot.rotation * Vec3::NEG_Z) < 25_f32.to_radians());
    }
}

#[test]
fn a_spinning_orbit_keeps_its_near_plane_out_of_a_corner() {
    let mut random = Pcg32::seed_from_u64(69771);
    for (vertical, pitch) in [(70.0, 0.0), (70.0, 1.2), (110.0, -0.7), (110.0, 0.3)] {
        let mut stage = Stage::new(View::Orbit);
        let walls = [
            (Vec3::X * 0.41, Vec3::NEG_X),
            (Vec3::Z * 0.41, Vec3::NEG_Z),
            (Vec3::NEG_Y * 0.01, Vec3::Y),
        ];
        walls
            .iter()
            .for_each(|&(point, normal)| stage.plane(point, normal));
        (stage.settings.field_of_view.vertical, stage.look.pitch) = (vertical, pitch);
        for _ in 0..500 {
            let dt = random.random_range(0.004..0.02);
            stage.look.yaw += 720_f32.to_radians() * dt;
            let shot = stage.frame(1.0, dt);
            let half = (shot.field_of_view / 2.0).tan() * Vec2::new(16.0 / 9.0, 1.0);
            for corner in [
                half,
                -half,
                half * Vec2::new(1.0, -1.0),
                half * Vec2::new(-1.0, 1.0),
            ] {
                let corner = shot.position + shot.rotation * corner.extend(-1.0) * shot.near;
                assert!(
                    walls
                        .iter()
                        .all(|&(point, normal)| (corner - point).dot(normal) > -1e-4)
                );
            }
        }
        // Facing the corner from the open side, it backs out to its full distance.
        stage.look = Look {
            yaw: -135_f32.to_radians(),
            pitch: 0.0,
        };
        let from_pivot = stage.run(3.0).position - Vec3::Y * (EYE_HEIGHT + 0.3);
        near(from_pivot.length(), 4.0_f32.hypot(0.5), 0.01);
    }
}

#[test]
fn the_body_faces_its_travel_then_along_a_wall_then_away_from_it() {
    let mut stage = Stage::new(View::Orbit);
    let faces = |stage: &mut Stage, seconds, wanted: Vec3| {
        stage.run(seconds);
        let found = stage.rig.figure().rotation * Vec3::NEG_Z;
        assert!(
            found.angle_between(wanted) < 0.06,
            "{found} is not {wanted}"
        );
    };
    stage.now.velocity = Vec3::new(3.0, -9.0, 3.0);
    faces(&mut stage, 1.0, Vec3::new(1.0, 0.0, 1.0));
    stage.now.wall = Some(Vec3::NEG_X);
    faces(&mut stage, 1.0, Vec3::Z);
    stage.now.wall = None;
    stage.tick(&[Event::WallJumped {
        normal: Vec3::NEG_X,
    }]);
    faces(&mut stage, 0.28, Vec3::NEG_X);
    stage.now.velocity = Vec3::ZERO;
    faces(&mut stage, 1.0, Vec3::NEG_X);
}

#[test]
fn turning_up_turns_the_whole_shot() {
    let turned = Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 2.5);
    for view in [View::FirstPerson, View::Orbit] {
        let [level, tilted] = [Quat::IDENTITY, turned].map(|turn| {
            let mut stage = Stage::new(view);
            stage.now.frame = Mat3::from_quat(turn);
            let first = stage.run(TICK);
            assert!(
                first.rotation.angle_between(Quat::IDENTITY) < 0.3,
                "the view snapped"
            );
            stage.run(3.0);
            (stage.now.velocity, stage.now.acceleration) =
                (turn * Vec3::new(9.0, 4.0, 2.0), turn * Vec3::splat(20.0));
            (stage.now.wall, stage.look) = (
                Some(turn * Vec3::X),
                Look {
                    yaw: 0.7,
                    pitch: -0.4,
                },
            );
            stage.run(0.2)
        });
        assert!((turned * level.position).abs_diff_eq(tilted.position, 1e-3));
        assert!((turned * level.rotation).angle_between(tilted.rotation) < 2e-3);
    }
}
