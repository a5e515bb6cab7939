//! Cover, and the soldier.

use traceur::Entity;
use traceur::enemy::CoverArea;
use traceur::glam::{Vec3Swizzles, vec3};
use traceur::mechanism::Common;

use super::placed::marker;
use super::*;

/// Behind a wall 10 m from the dummy, but for the last, which is in the open.
const POINTS: [[f32; 3]; 4] = [
    [11.0, 0.0, -1.5],
    [11.0, 0.0, 0.0],
    [11.0, 0.0, 1.5],
    [11.0, 0.0, 8.0],
];

fn wall(height: f32) -> String {
    block([10.0, 0.0, 0.0], [0.5, height, 5.0])
}

fn behind_wall(height: f32, points: &[[f32; 3]], options: Options) -> Fight {
    let mut fight = Fight::with(level(&format!("{FLOOR}{}", wall(height))), "", options);
    for &point in points {
        fight.world.spawn(marker("point", point));
    }
    let area = CoverArea {
        points: ["point"].into_iter().collect(),
    };
    fight.world.spawn(Entity::new(area, Vec3::ZERO));
    fight
}

#[test]
fn a_soldier_runs_to_cover_settles_shoots_reloads_and_shoots_again() {
    for (rate, height) in [(30.0, 1.1), (60.0, 1.1), (240.0, 1.1), (60.0, 3.0)] {
        let mut fight = behind_wall(
            height,
            &POINTS[1..2],
            Options {
                rate,
                ..Options::default()
            },
        );
        let id = fight.spawn("soldier", [6.0, 0.0, 6.0]);
        assert!(fight.until(5.0, |fight| fight.state(id) == "settle"));
        assert!(fight.feet(id).xz().distance(Vec3::from(POINTS[1]).xz()) <= 0.1);
        assert!(fight.times("fired").is_empty());
        assert!(fight.until(10.0, |fight| fight.state(id) == "wait"));
        assert!(fight.feet(id).xz().distance(Vec3::from(POINTS[1]).xz()) <= 0.1);
        assert_eq!(fight.blows().len(), 9, "three bursts of three");
        assert!(fight.until(4.0, |fight| fight.blows().len() > 9));

        let (names, times): (Vec<_>, Vec<_>) = fight.states().into_iter().unzip();
        assert_eq!(
            names,
            ["run_to_cover", "settle", "shoot", "reload", "wait", "shoot"]
        );
        assert_near(times[2] - times[1], 0.1, 1e-3);
        assert_near(times[4] - times[3], 1.5, 1.1 / rate);
    }
}

#[test]
fn the_choice_is_seeded_and_random_among_the_points_that_hide() {
    let choice = |seed| {
        let mut fight = behind_wall(
            3.0,
            &POINTS,
            Options {
                seed,
                ..Options::default()
            },
        );
        let id = fight.spawn("soldier", [6.0, 0.0, 6.0]);
        let point = fight.wait(0.5).enemy(id).cover().unwrap().point;
        POINTS
            .iter()
            .position(|&other| point.distance(other.into()) < 0.2)
            .unwrap()
    };
    let choices: Vec<_> = (0..16).map(choice).collect();
    assert_eq!(
        [0, 1, 2, 3].map(|point| choices.contains(&point)),
        [true, true, true, false]
    );
    assert_eq!((0..4).map(choice).collect::<Vec<_>>(), choices[..4]);
}

#[test]
fn no_two_share_a_point_and_a_death_frees_one() {
    let mut fight = behind_wall(1.1, &POINTS, Options::default());
    let ids: Vec<_> = (0..4)
        .map(|at| fight.spawn("soldier", [6.0 + at as f32, 0.0, 6.0]))
        .collect();
    let held = |fight: &Fight| {
        let covers = fight.world.enemies().filter_map(|(_, enemy)| enemy.cover());
        let mut points: Vec<_> = covers
            .map(|cover| (cover.point.z * 2.0).round() as i32)
            .collect();
        points.sort_unstable();
        points
    };
    fight.wait(0.5).until(8.0, |fight| {
        assert_eq!(held(fight), [-3, 0, 3]);
        false
    });
    let holder = ids
        .iter()
        .find(|&&id| fight.enemy(id).cover().is_some())
        .unwrap();
    assert_eq!(held(fight.hit(*holder, 1e3, Vec3::ZERO)).len(), 2);
    assert!(fight.until(10.0, |fight| held(fight) == [-3, 0, 3]));
}

#[test]
fn with_an_empty_cover_area_or_no_walls_a_soldier_fights_in_the_open() {
    let mut beside_nothing = Fight::new(&wall(3.0), "");
    beside_nothing
        .world
        .spawn(Entity::new(CoverArea::default(), vec3(5.0, 0.0, 12.0)));
    for mut fight in [
        behind_wall(3.0, &[], Options::default()),
        beside_nothing,
        Fight::new("", ""),
    ] {
        let id = fight.spawn("soldier", [6.0, 0.0, 6.0]);
        assert!(!fight.until(8.0, |fight| fight.enemy(id).cover().is_some()
            || fight.state(id) == "settle"));
        assert!(fight.blows().len() > 9);
    }
}

#[test]
fn a_flanked_soldier_leaves_for_the_other_side() {
    let mut fight = behind_wall(
        1.1,
        &[[11.0, 0.0, 0.0], [9.0, 0.0, 0.0]],
        Options::default(),
    );
    let id = fight.spawn("soldier", [6.0, 0.0, 6.0]);
    assert!(fight.until(5.0, |fight| fight.state(id) == "shoot"));
    assert_near(fight.feet(id).x, 11.0, 0.1);
    assert_eq!(
        fight.dummy([20.0, 0.0, 0.0]).wait(0.25).state(id),
        "run_to_cover"
    );
    assert!(fight.until(5.0, |fight| fight.state(id) == "shoot"));
    assert_near(fight.feet(id).x, 9.0, 0.1);
}

#[test]
fn cover_is_found_beside_walls_where_a_level_or_an_area_names_no_points() {
    let walls = wall(3.0) + &block([0.0, 0.0, 10.0], [5.0, 3.0, 0.5]);
    for (area, seed) in [false, true]
        .into_iter()
        .flat_map(|area| (0..4).map(move |seed| (area, seed)))
    {
        let mut fight = Fight::with(
            level(&format!("{FLOOR}{walls}")),
            "",
            Options {
                seed,
                ..Options::default()
            },
        );
        if area {
            fight
                .world
                .spawn(Entity::new(CoverArea::default(), vec3(11.0, 0.0, 0.0)));
        }
        let id = fight.spawn("soldier", [6.0, 0.0, 6.0]);
        assert!(fight.until(6.0, |fight| fight.state(id) == "settle"));
        let feet = fight.feet(id);
        let in_shadow =
            |along: f32, across: f32| along > 10.25 && across.abs() < 2.5 * along / 9.75;
        assert!(
            in_shadow(feet.x, feet.z) || !area && in_shadow(feet.z, feet.x),
            "{feet}"
        );
        assert!(fight.until(4.0, |fight| !fight.blows().is_empty()));
    }
}

#[test]
fn an_area_without_power_is_not_used() {
    let mut fight = Fight::new(&wall(3.0), "");
    let common = Common {
        powered: Some(false),
        ..Common::default()
    };
    fight
        .world
        .spawn(Entity::new(CoverArea::default(), vec3(11.0, 0.0, 0.0)).with(common));
    let id = fight.spawn("soldier", [6.0, 0.0, 6.0]);
    assert!(!fight.until(2.0, |fight| fight.enemy(id).cover().is_some()));
}
