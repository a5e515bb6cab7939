//! Falling, stacking, sliding and riding.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use traceur::collide::{Filter, Layers, Scene, ShapeBuilder, Solid, Surface};
use traceur::combat::Damage;
use traceur::level::Level;
use traceur::motion::Filtered;

use super::*;
use crate::fixture::real_level;

#[test]
fn a_prop_falls_by_gravity_lands_with_a_bump_and_sleeps() {
    for rate in RATES {
        let mut play = on_floor_at(rate, "");
        let cube = play.add_cube([5.0, 10.0, 0.0]);
        let fallen = 10.0 - play.wait(0.5).extent(cube).min.y;
        assert!((fallen - GRAVITY * 0.125).abs() < 0.03, "{rate}: {fallen}");
        play.wait(2.0);
        assert_within(play.middle(cube), vec3(5.0, SIDE / 2.0, 0.0), 0.05);
        assert!(play.extent(cube).min.y.abs() < 0.003, "{rate}");
        assert!(play.world.props_are_at_rest(), "{rate}");
        assert_eq!(play.velocity_of(cube), Vec3::ZERO);
        assert_eq!(play.count("bumped"), 1, "{rate}");
    }
}

#[test]
fn sleeping_props_ignore_distant_changes_and_allocate_nothing() {
    let mut play = Play::on_floor("");
    for index in 0..20 {
        play.add_cube([3.0 + (index / 2) as f32, (index % 2) as f32 * 0.62, 0.0]);
    }
    let far = play.add_slab([-50.0, 0.0, 0.0], [1.0; 3]);
    play.wait(2.0).world.despawn(far);
    assert!(play.tick(0.0, Buttons::NONE).world.props_are_at_rest());
    let counted = allocation_counter::measure(|| (0..100).for_each(|_| play.world.step(&[])));
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_crooked_stack_of_eight_stands_and_falls_in_when_its_base_goes() {
    for rate in RATES {
        let mut play = on_floor_at(rate, "");
        let base = |index: usize| [5.0 + 0.04 * (index % 3) as f32, 0.61 * index as f32, 0.0];
        let cubes: Vec<_> = (0..8).map(|index| play.add_cube(base(index))).collect();
        assert!(play.wait(3.0).world.props_are_at_rest(), "{rate}");
        let top = Vec3::from(base(7)).with_y(7.5 * SIDE);
        assert_within(play.middle(cubes[7]), top, 0.02);
        play.world.despawn(cubes[0]);
        let height = play.wait(0.5).middle(cubes[7]).y;
        assert!((height - 6.5 * SIDE).abs() < 0.05, "{rate}: {height}");
    }
}

#[test]
fn it_holds_on_slopes_under_its_angle_of_friction_and_slides_on_steeper_ones() {
    for (degrees, friction) in [(25.0_f32, 1.0), (40.0, 1.0), (15.0, 0.1)] {
        let mut play = Play::on_floor(&format!(
            "[[box]]\nat = [20, 20, 0]\nsize = [8, 1, 40]\npitch = {degrees}\nfriction = {friction}"
        ));
        let tilt = Pose::from_turn(Vec3::X, degrees.to_radians(), Vec3::ZERO);
        let mut entity = block(Prop::default(), [0.0; 3], [1.0, 0.3, 1.0]);
        entity.pose = Pose::from_translation(Vec3::Y)
            .then(&tilt)
            .then(&Pose::from_translation(vec3(20.0, 20.0, 0.0)));
        let slab = play.add(entity);
        let start = play.middle(slab);
        let slid = play.wait(1.0).middle(slab).distance(start);
        let (sine, cosine) = libm::sincosf(degrees.to_radians());
        let expected = (GRAVITY * (sine - 0.6 * friction * cosine) / 2.0).max(0.0);
        let tolerance = 0.005 + 0.05 * expected;
        assert!((slid - expected).abs() < tolerance, "{degrees}°: {slid}");
    }
}

#[test]
fn it_slides_over_the_seams_between_boxes_and_between_triangles_without_tripping() {
    let boxes = "start.at = [9, 0, 9]\n[[box]]\nat = [-10, -1, -10]\nsize = [1, 1, 1]\n\
        repeat = [{ count = 21, step = [1, 0, 0] }, { count = 21, step = [0, 0, 1] }]";
    let quad = |index: i32| {
        let (x, z) = (index % 21 - 10, index / 21 - 10);
        let corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)];
        corners.map(|(x, z)| format!("v {x} 0 {z}\n")).concat() + "f -4 -3 -2 -1\n"
    };
    let mesh: String = (0..441).map(quad).collect();
    let mesh = Arc::new(Level::from_bytes("grid.obj", mesh.as_bytes()).unwrap());
    for (floor, name) in [(level(boxes), "boxes"), (mesh, "mesh")] {
        for velocity in [
            vec3(12.0, 0.0, 0.0),
            vec3(3.0, 0.0, 2.0),
            vec3(-7.0, 0.0, -7.0),
        ] {
            let mut play = Play::new(floor.clone(), "momentum", 60.0);
            let cube = play.go_to([9.0, 0.0, -9.0]).add_cube([0.1, 0.0, 0.1]);
            let start = play.wait(0.2).middle(cube);
            play.launch(cube, velocity);
            for _ in 0..70 {
                let height = play.tick(0.0, Buttons::NONE).extent(cube).max.y;
                assert!((height - SIDE).abs() < 0.01, "{name} {velocity}: {height}");
            }
            let braking = velocity * velocity.length() / (2.0 * 0.6 * GRAVITY);
            assert_within(play.middle(cube), start + braking, 0.05 * braking.length());
        }
    }
}

#[test]
fn no_speed_takes_it_through_a_thin_wall() {
    for rate in RATES {
        for (side, speed) in [(0.1, 30.0), (0.1, 200.0), (0.6, 15.0), (0.6, 200.0)] {
            let wall = "[[box]]\nat = [10, 0, 0]\nsize = [0.02, 100, 400]";
            let mut play = on_floor_at(rate, wall);
            let cube = play.add(block(Prop::default(), [8.0, 1.0, 0.0], [side; 3]));
            play.launch(cube, vec3(speed, 0.1 * speed, 0.2 * speed));
            for _ in 0..play.ticks_in(1.0) {
                let middle = play.tick(0.0, Buttons::NONE).middle(cube);
                assert!(middle.x < 10.0 && middle.y > 0.0, "{rate} {side} {speed}");
            }
            assert!(play.extent(cube).max.x < 10.0, "{rate} {side} {speed}");
        }
    }
}

#[test]
fn a_stack_rides_a_platform_that_starts_reverses_and_stops_at_once() {
    let velocities = [Vec3::X * 10.0, Vec3::Y * 8.0, vec3(2.0, -2.0, 1.0)];
    for (rate, velocity) in RATES
        .into_iter()
        .flat_map(|rate| velocities.map(|it| (rate, it)))
    {
        let mut play = on_floor_at(rate, "");
        let platform = play.add_slab([20.0, 5.0, 0.0], [3.0, 0.2, 3.0]);
        let cubes = [5.2, 5.8].map(|height| play.add_cube([20.0, height, 0.0]));
        let place = play.wait(1.0).middle(cubes[1]) - play.middle(platform);
        for direction in [1.0, -1.0, 0.0] {
            for _ in 0..play.ticks_in(0.5) {
                play.drive(
                    platform,
                    Pose::from_translation(velocity * direction / rate),
                );
                assert_within(play.middle(cubes[1]) - play.middle(platform), place, 0.03);
            }
        }
    }
}

#[test]
fn one_that_a_level_puts_on_a_platform_rides_it_from_the_first_tick() {
    let mut play = Play::on_floor(
        "[[platform]]\nat = [9, 1, 0]\nsize = [2, 0.2, 2]\npath = [[8, 0, 0], [8, 4, 0]]\n\
         speed = 6\n[[prop]]\nat = [9, 1.2, 0]",
    );
    let [platform, cube] = ["platform", "prop"].map(|class| {
        let mut things = play.world.things();
        things.find(|it| it.1.entity().class() == class).unwrap().0
    });
    for _ in 0..600 {
        let place = play.tick(0.0, Buttons::NONE).middle(cube) - play.middle(platform);
        // It finds its floor in the first tick, during which that moves 0.1 m.
        assert_within(place, Vec3::Y * 0.4, 0.11);
    }
}

#[test]
fn it_keeps_its_radius_on_a_turntable() {
    let mut play = Play::on_floor("");
    let (axis, turn) = (vec3(20.0, 0.0, 0.0), 1.0 / 60.0);
    let table = play.add_slab([20.0, 0.0, 0.0], [8.0, 0.5, 8.0]);
    let cube = play.add_cube([23.0, 0.5, 0.0]);
    play.wait(0.5);
    for _ in 0..600 {
        play.drive(table, Pose::from_turn(Vec3::Y, turn, axis));
    }
    let expected = Pose::from_turn(Vec3::Y, 10.0, axis).apply(vec3(23.0, 0.8, 0.0));
    assert_within(play.middle(cube), expected, 0.05);
}

#[test]
fn a_moving_wall_wakes_it_and_pushes_it_along() {
    for speed in [2.0, 20.0] {
        let mut play = Play::on_floor("");
        let wall = play.add_slab([5.0, 0.0, 9.0], [0.2, 3.0, 6.0]);
        let cube = play.add_cube([6.0, 0.0, 9.0]);
        play.wait(1.0);
        for _ in 0..90 {
            play.drive(wall, Pose::from_translation(Vec3::X * speed / 60.0));
            let gap = play.extent(cube).min.x - play.extent(wall).max.x;
            assert!(gap > -0.05, "{speed}: {gap}");
        }
    }
}

#[test]
fn a_blow_knocks_light_props_at_its_own_speed_and_heavy_ones_in_proportion() {
    for (mass, share) in [(1.0, 1.0), (10.0, 1.0), (40.0, 0.25)] {
        let mut play = Play::on_floor("");
        let prop = Prop {
            mass,
            ..Prop::default()
        };
        let cube = play.add(Entity::new(prop, vec3(5.0, 0.0, 0.0)));
        let blow = Damage {
            push: vec3(6.0, 8.0, 0.0),
            at: play.wait(1.0).middle(cube),
            ..Damage::default()
        };
        play.world.damage(Who::Thing(cube), blow);
        play.tick(0.0, Buttons::NONE).tick(0.0, Buttons::NONE);
        let expected = blow.push * share - Vec3::Y * GRAVITY / 60.0;
        assert_within(play.velocity_of(cube), expected, 0.01);
    }
}

#[test]
fn it_is_frozen_in_mid_flight_while_its_colour_is_not_shown() {
    let mut play = Play::on_floor("");
    play.world.set_colour(Some(Hue::Red), None);
    let red = coloured(Entity::new(Prop::default(), vec3(5.0, 20.0, 0.0)), Hue::Red);
    let cube = play.add(red);
    let mut unbroken = play.wait(0.3).clone();
    play.world.set_colour(Some(Hue::Blue), None);
    assert_eq!(play.wait(2.0).middle(cube), unbroken.middle(cube));
    play.world.set_colour(Some(Hue::Red), None);
    assert_eq!(play.wait(0.3).middle(cube), unbroken.wait(0.3).middle(cube));
}

#[test]
fn it_falls_when_the_floor_under_it_changes_colour() {
    let mut play = Play::on_floor("");
    play.world.set_colour(Some(Hue::Red), None);
    let shelf = block(classes::Solid {}, [5.0, 2.0, 0.0], [2.0, 0.2, 2.0]);
    play.add(coloured(shelf, Hue::Red));
    let cube = play.add_cube([5.0, 2.2, 0.0]);
    assert!(play.wait(1.0).world.props_are_at_rest());
    play.player().colours = [Hue::Red, Hue::Blue].into_iter().collect();
    play.press(Buttons::COLOUR).wait(1.5);
    assert_within(play.middle(cube), vec3(5.0, SIDE / 2.0, 0.0), 0.02);
}

#[test]
fn wedges_and_sheets_come_to_rest_on_a_huge_floor_far_from_the_origin() {
    let huge = "start.at = [0, 0, 0]\n[[box]]\nat = [0, -1, 0]\nsize = [4000, 1, 4000]";
    let wedge = level("[[ramp]]\nat = [0, 0, 0]\nsize = [0.5, 0.4, 0.9]");
    let wedge = Figure {
        pieces: wedge.pieces.clone(),
        materials: wedge.materials.clone(),
    };
    for figure in [wedge, Figure::block(vec3(1.0, 0.004, 1.0), None)] {
        for x in [5.0, 1500.0] {
            let mut play = Play::new(level(huge), "momentum", 60.0);
            let tilt = Pose::from_turn(vec3(0.6, 0.0, 0.8), 2.0, Vec3::ZERO);
            let pose = tilt.then(&Pose::from_translation(vec3(x, 2.0, 7.0)));
            let prop = Entity::with_figure(Arc::new(Prop::default()), pose, figure.clone());
            let prop = play.add(prop);
            assert!(play.wait(4.0).world.props_are_at_rest(), "{x}");
            let lowest = play.extent(prop).min.y;
            assert!(lowest.abs() < 0.012, "{x}: {lowest}");
        }
    }
}

#[test]
fn it_stops_on_a_floor_that_only_the_host_has() {
    let (min, max) = (vec3(0.0, 2.0, -5.0), vec3(10.0, 3.0, 5.0));
    let mut builder = ShapeBuilder::default();
    builder.convex(&Aabb { min, max }.triangles(), Surface::default());
    let mut scene = Scene::default();
    scene.insert(Solid::new(Arc::new(builder.build())));
    let (scene, filter) = (&scene, Filter::default());

    let mut play = Play::on_floor("");
    let cube = play.add_cube([5.0, 6.0, 0.0]);
    (0..120).for_each(|_| play.world.step_with(&[], &Filtered { scene, filter }));
    assert_within(play.middle(cube), vec3(5.0, 3.0 + SIDE / 2.0, 0.0), 0.01);
    assert!(play.world.props_are_at_rest());
}

#[test]
fn props_that_are_hurled_about_real_levels_stay_inside_them_and_come_to_rest() {
    for name in ["librequake/lq_e0m1.map", "librequake/lq_e0m4.map"] {
        let Some(path) = real_level(name) else { return };
        let mut play = Play::new(Arc::new(Level::load(path).unwrap()), "momentum", 60.0);
        let (start, mut random) = (play.feet() + Vec3::Y * 0.8, Pcg32::seed_from_u64(1));
        play.world.despawn_player(play.id);
        for _ in 0..20 {
            let side = random.random_range(0.15..0.7);
            let cube = (play.world).spawn(block(Prop::default(), start.into(), [side; 3]));
            play.world.step(&[]);
            play.launch(cube, (Vec3::from(random.random::<[f32; 3]>()) - 0.5) * 60.0);
            for _ in 0..600 {
                let before = play.middle(cube);
                play.world.step(&[]);
                let solid = play.world.thing(cube).unwrap().solid().unwrap();
                let walls = Filter::only(Layers::SOLID).without(solid);
                let crossed = (play.world.scene()).ray(before, play.middle(cube) - before, walls);
                assert_eq!(crossed, None, "{name}");
            }
            assert!(
                play.world.props_are_at_rest(),
                "{name}: {}",
                play.middle(cube)
            );
            play.world.despawn(cube);
        }
    }
}

#[test]
fn two_that_meet_head_on_stop_each_other_at_any_speed() {
    for (rate, speed) in RATES
        .into_iter()
        .flat_map(|rate| [5.0, 20.0, 60.0].map(|speed| (rate, speed)))
    {
        // Between them, these gaps put the meeting at every part of a tick.
        for share in [0.1, 0.35, 0.6, 0.85] {
            let mut play = on_floor_at(rate, "");
            let apart = SIDE / 2.0 + (2.0 + share) * speed / rate;
            let pair = [-apart, apart].map(|x| play.add_cube([x, 50.0, 0.0]));
            for (cube, x) in pair.into_iter().zip([-apart, apart]) {
                play.relocate(cube, [x, 60.0, 0.0]);
                play.launch(cube, Vec3::NEG_X * speed.copysign(x));
            }
            for _ in 0..6 {
                play.tick(0.0, Buttons::NONE);
                let gap = play.middle(pair[1]).x - play.middle(pair[0]).x;
                assert!(gap > SIDE - 0.05, "{rate} Hz, {speed} m/s, {share}: {gap}");
            }
            for left in pair.map(|cube| play.velocity_of(cube).x) {
                assert!(
                    left.abs() < 0.1 * speed,
                    "{rate} Hz, {speed} m/s, {share}: {left}"
                );
            }
        }
    }
}

#[test]
fn it_keeps_its_share_of_speed_in_a_bounce_and_comes_to_rest() {
    for (rate, bounce) in RATES
        .into_iter()
        .flat_map(|rate| [(rate, 0.4), (rate, 0.95)])
    {
        let mut play = on_floor_at(rate, "");
        let prop = Prop {
            bounce,
            ..Prop::default()
        };
        let cube = play.add(Entity::new(prop, vec3(5.0, 10.0, 0.0)));
        let rises =
            (0..play.ticks_in(1.2)).map(|_| play.tick(0.0, Buttons::NONE).velocity_of(cube).y);
        let kept = rises.fold(0.0, f32::max) / (2.0 * GRAVITY * 10.0).sqrt();
        assert!(
            (0.92..=1.0).contains(&(kept / bounce)),
            "{rate}, {bounce}: {kept}"
        );
        // Rapier takes every contact for a new one here, and only new ones bounce.
        assert!(
            play.wait(45.0).world.props_are_at_rest(),
            "{rate}, {bounce}"
        );
    }
}

#[test]
fn a_bar_that_turns_about_its_middle_strikes_it_at_the_speed_of_the_point_that_hits() {
    for degrees in [5.0_f32, -5.0, 50.0, -50.0] {
        let mut play = Play::on_floor("");
        let (axis, arm) = (vec3(20.0, 0.0, 0.0), 3.0);
        let bar = play.add_slab(axis.into(), [8.0, 3.0, 0.2]);
        let cube = play.add_cube([20.0 + arm, 0.0, -0.45 * degrees.signum()]);
        play.wait(0.5)
            .drive(bar, Pose::from_turn(Vec3::Y, degrees.to_radians(), axis));
        let (found, expected) = (
            play.velocity_of(cube).length(),
            degrees.to_radians().abs() * 60.0 * arm,
        );
        assert!(
            (found / expected - 1.0).abs() < 0.15,
            "{degrees}°: {found} for {expected}"
        );
    }
}

#[cfg(feature = "parallel")]
#[test]
fn many_tumble_alike_on_any_number_of_threads() {
    let [one, several] = [1, 4].map(|threads| {
        let mut play = Play::on_floor(
            "[[prop]]\nat = [5, 1, 5]\nroll = 30\nbounce = 0.5
            repeat = [{ count = 12, step = [1.2, 0.1, 0], turn = 9 }, { count = 8, step = [0, 0, 1.5] }]",
        );
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| play.wait(1.0).world.state_hash())
    });
    assert_eq!(one, several);
}
