//! Small levels, each of which can be finished only by one kind of thing.

use std::ops::ControlFlow;

use traceur::solve::{Report, Settings, solve};

use crate::fixture::{Play, level};

/// A hall, 8 m wide and 6 m high, from z = 10 to z = −30, with the finish at its far end.
const HALL: &str = "start.at = [0, 0, 5]
    finish = [{ at = [0, 0, -27] }]
    [[group]]
    box = [
      { at = [0, -1, -10], size = [10, 1, 42], repeat = [{ count = 2, step = [0, 7, 0] }] },
      { at = [-4.5, 0, -10], size = [1, 6, 42], repeat = [{ count = 2, step = [9, 0, 0] }] },
      { at = [0, 0, 10.5], size = [10, 6, 1], repeat = [{ count = 2, step = [0, 0, -41] }] },
    ]
    [[group]]\n";

/// The keys of something that shuts off the hall at z = −15.
const ACROSS: &str = "at = [0, 0, -15], size = [8, 6, 0.4]";

fn search(text: &str, preset: &str, ticks: u64, shorten: bool) -> Report {
    let mut play = Play::new(level(text), preset, 60.0);
    let settings = Settings {
        seed: 0,
        ticks,
        shorten,
    };
    let report = solve(
        &play.world,
        play.id,
        settings,
        |_| ControlFlow::Continue(()),
    );
    for &input in report.route.iter().flatten() {
        assert_eq!(play.player().finished, None);
        play.world.step(&[(play.id, input)]);
    }
    assert_eq!(play.player().finished.is_some(), report.route.is_some());
    report
}

/// With `means` the level is finished, and without it is not.
#[track_caller]
fn needs(preset: &str, text: &str, means: &str) {
    assert!(text.contains(means));
    let with = search(text, preset, 3_000_000, false);
    assert!(with.route.is_some(), "{:?}", with.progress);
    let without = search(
        &text.replace(means, ""),
        preset,
        with.progress.ticks.min(100_000),
        false,
    );
    assert_eq!(without.route, None);
}

/// The hall has a door with these keys.
#[track_caller]
fn opens(top: &str, door: &str, rest: &str, means: &str) {
    needs(
        "puzzle",
        &format!("{top}\n{HALL}door = [{{ {ACROSS}, {door} }}]\n{rest}\n{means}"),
        means,
    );
}

#[test]
fn it_carries_a_key_to_its_door() {
    let decoy = "prop = [{ at = [-2, 0, 0], size = [0.4, 0.4, 0.4], key = 'blue' }]\n[[group]]";
    opens(
        "",
        "key = 'red'",
        decoy,
        "prop = [{ at = [3, 0, 8], size = [0.3, 0.3, 0.3], key = 'red' }]",
    );
}

#[test]
fn it_picks_a_key_up() {
    opens(
        "",
        "key = 'red'",
        "",
        "pickup = [{ at = [3, 0, 8], key = 'red' }]",
    );
}

#[test]
fn it_leaves_props_on_two_plates() {
    let plates = "plate = [{ at = [-2, 0, 4], sends = 'a' }, { at = [2, 0, -2], sends = 'b' }]
        and = [{ receives = ['a', 'b'], sends = 'open' }]
        prop = [{ at = [0, 0, -8], size = [0.6, 0.6, 0.6] }]\n[[group]]";
    opens(
        "",
        "receives = 'open', speed = 12",
        plates,
        "prop = [{ at = [3, 0, 8], size = [0.6, 0.6, 0.6] }]",
    );
}

#[test]
fn it_shoots_a_switch_that_is_out_of_reach() {
    let target = "target = [{ at = [-3, 5, 9.5], sends = 'open' }]";
    opens("kit.weapons = 'pistol'", "receives = 'open'", "", target);
}

#[test]
fn it_kills_the_enemies_that_a_door_waits_for() {
    let guards = "enemy = [{ at = [0, 0, -10], definition = 'grunt', count = 2, sends = 'died' }]
        counter = [{ receives = 'died', count = 2, sends = 'open' }]";
    opens("kit.weapons = 'pistol'", "receives = 'open'", "", guards);
}

#[test]
fn it_sets_levers_to_a_combination() {
    let levers = "lever = [{ at = [-3, 0, 0], sends = 'a' }, { at = [3, 0, 0], sends = 'b', starts_on = true }, { at = [3, 0, 8], sends = 'c' }]
        and = [{ receives = ['a', 'not b', 'c'], sends = 'open' }]";
    opens(
        "",
        "receives = 'open'",
        levers,
        "not = [{ receives = 'b', sends = 'not b' }]",
    );
}

#[test]
fn it_runs_for_a_door_that_closes_again() {
    let button = "button = [{ at = [3.8, 1, 8], sends = 'open', wait = 4.5 }]";
    opens("", "receives = 'open', speed = 12", "", button);
}

#[test]
fn it_looks_from_a_viewpoint() {
    opens(
        "",
        "receives = 'open'",
        "",
        "viewpoint = [{ at = [1, 0, 8], yaw = 10, sends = 'open' }]",
    );
}

#[test]
fn it_changes_colour_between_walls() {
    let walls = format!(
        "solid = [{{ {ACROSS}, colours = ['red', 'blue'] }}, {{ at = [0, 0, -19], size = [8, 6, 0.4], colours = ['red', 'yellow'] }}]"
    );
    let pickup = "pickup = [{ at = [3, 0, 8], world_colour = 'yellow' }]";
    needs(
        "puzzle",
        &format!("kit.colours = ['red', 'blue']\n{HALL}{walls}\n{pickup}"),
        pickup,
    );
}

#[test]
fn it_takes_a_teleporter() {
    let wall =
        format!("box = [{{ {ACROSS} }}]\nmarker = [{{ at = [0, 0, -20], name = 'beyond' }}]");
    let teleporter = "teleporter = [{ at = [3, 0, 8], to = 'beyond' }]";
    needs("puzzle", &format!("{HALL}{wall}\n{teleporter}"), teleporter);
}

#[test]
fn it_gets_onto_a_tower_by_lift_pad_or_ladder() {
    let tower = "start.at = [0, 0, 5]\nfinish = [{ at = [0, 8, -14] }]
        box = [{ at = [0, -1, 0], size = [16, 1, 20] }, { at = [0, 0, -14], size = [8, 8, 8] }]\n";
    for means in [
        "platform = [{ at = [0, 0, -8.5], size = [3, 0.25, 3], path = [[0, 8, 0]], wait = 1 }]",
        "pad = [{ at = [0, 0, -6], velocity = [0, 20, 0] }]",
        "ladder = [{ at = [2, 0, -9.9], size = [1, 8, 0.2] }]",
    ] {
        needs("puzzle", &format!("{tower}{means}"), means);
    }
}

#[test]
fn it_crawls_and_dives() {
    let slot = "box = [{ at = [0, 1.2, -15], size = [8, 4.8, 4] }]";
    assert!(
        search(&format!("{HALL}{slot}"), "quake", 1_000_000, false)
            .route
            .is_some()
    );
    let sump = "start.at = [0, 0, 0]\nfinish = [{ at = [0, -9, -12], size = [2, 2, 2] }]
        box = [{ at = [0, -10, 0], size = [6, 10, 6] }, { at = [0, -10, -9], size = [6, 1, 12] }, { at = [0, -6, -12], size = [6, 9, 6] }]
        water = [{ at = [0, -9, -9], size = [6, 8.7, 12] }]";
    assert!(search(sump, "quake", 1_000_000, false).route.is_some());
}

#[test]
fn it_runs_along_walls() {
    let ledges = "start.at = [0, 0, 8]\nfinish = [{ at = [0, 0, -44] }]\nkit.abilities = ['jump', 'sprint', 'wall_run', 'wall_jump']
        box = [{ at = [0, -1, 5], size = [6, 1, 10] }, { at = [0, -1, -43], size = [6, 1, 10] }]\n[[group]]\n";
    let walls = "box = [{ at = [-2.5, -3, -10], size = [1, 12, 16] }, { at = [2.5, -3, -27], size = [1, 12, 16] }]";
    needs("momentum", &format!("{ledges}{walls}"), walls);
}

#[test]
fn a_route_is_shortened_to_about_the_time_that_its_distance_takes() {
    let text = format!(
        "{HALL}door = [{{ {ACROSS}, key = 'red', speed = 50 }}]\npickup = [{{ at = [0, 0, 9], key = 'red' }}]"
    );
    let report = search(&text, "puzzle", 2_000_000, true);
    // Back 3.3 m to touch the key, then 33.4 m to touch the finish, at 6 m/s.
    let (least, seconds) = (36.7 / 6.0, report.route.unwrap().len() as f32 / 60.0);
    assert!((least..1.25 * least).contains(&seconds), "{seconds} s");
    let [first, best] = report.progress.route.unwrap();
    assert!(best < first);
}

#[test]
fn a_watcher_can_end_the_search() {
    let play = Play::new(
        level(&format!("{HALL}box = [{{ {ACROSS} }}]")),
        "puzzle",
        60.0,
    );
    let report = solve(
        &play.world,
        play.id,
        Settings::default(),
        |progress| match progress.ticks {
            0..50_000 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        },
    );
    assert!(report.route.is_none() && report.progress.ticks < 100_000);
    // From the wall, less a radius, to the near face of the finish.
    let (feet, metres) = report.progress.closest.unwrap();
    assert!(
        (11.0..13.0).contains(&metres) && report.path.last().unwrap().distance(feet) < 3.0,
        "{metres}"
    );
}

#[test]
fn a_watcher_can_end_it_in_the_middle_of_a_round() {
    let text = format!("{}[[finish]]\nat = [0, 50, 0]", crate::fixture::FLOOR);
    let play = crate::fixture::Play::new(crate::fixture::level(&text), "momentum", 60.0);
    let ticks_after = |calls: u32| {
        let mut left = 0..calls;
        let watch = |_: &_| {
            left.next()
                .map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        };
        let one_round = Settings {
            ticks: 1,
            ..Settings::default()
        };
        solve(&play.world, play.id, one_round, watch).progress.ticks
    };
    let [none, few, all] = [0, 20, u32::MAX].map(ticks_after);
    assert!(none == 0 && 0 < few && few < all, "{none}, {few}, {all}");
}
