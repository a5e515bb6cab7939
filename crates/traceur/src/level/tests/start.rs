use super::*;

/// A sealed room with a pillar in its middle. Its roof is larger and more open than its floor.
const ROOM: &str = "
    { at = [0, -1, 0], size = [22, 1, 22], repeat = [{ count = 2, step = [0, 5, 0] }] },
    { at = [-10.5, 0, 0], size = [1, 4, 22], repeat = [{ count = 2, step = [21, 0, 0] }] },
    { at = [0, 0, -10.5], size = [22, 4, 1], repeat = [{ count = 2, step = [0, 0, 21] }] },
    { at = [0, 0, 0], size = [4, 4, 4] },";

#[test]
fn a_found_start_is_indoors_and_clear_of_the_walls() {
    let feet = load("toml", &format!("box = [{ROOM}]")).start.position;
    let from_middle = feet.x.abs().max(feet.z.abs());
    assert!(
        feet.y.abs() < 0.02 && (3.0..9.0).contains(&from_middle),
        "{feet}"
    );
}

#[test]
fn a_found_start_is_not_shut_in_a_landscapes_one_building() {
    let ground = "{ at = [0, -2, 0], size = [200, 2, 200] }";
    let feet = load("toml", &format!("box = [{ROOM} {ground}]"))
        .start
        .position;
    assert!(
        feet.y.abs() < 0.02 && feet.abs().max_element() > 12.0,
        "{feet}"
    );
}

#[test]
fn a_found_start_is_dry_and_has_headroom() {
    let level = load(
        "toml",
        "box = [
            { at = [0, -1, 0], size = [60, 1, 20] },
            { at = [8, 1.2, 0], size = [24, 0.1, 20], visible = false },
        ]
        water = [{ at = [-17, -0.5, 0], size = [26, 4, 20] }]",
    );
    assert!(
        (20.0..30.0).contains(&level.start.position.x),
        "{:?}",
        level.start
    );
}

#[test]
fn a_floor_wound_either_way_gives_a_start() {
    for face in ["1 2 3 4", "4 3 2 1"] {
        let level = load(
            "obj",
            &format!("v 0 5 0\nv 0 5 9\nv 9 5 9\nv 9 5 0\nf {face}"),
        );
        assert!(level.start.position.distance(Vec3::new(4.5, 5.0, 4.5)) < 1.0);
        assert_eq!(level.warnings, []);
    }
}

#[test]
fn a_buried_start_is_moved_with_a_warning() {
    let level = |feet: &str| load("toml", &format!("start.at = {feet}\nbox = [{ROOM}]"));
    let (free, sunk, walled) = (
        level("[5, 0, 6]"),
        level("[5, -0.75, 6]"),
        level("[0, 1, 0]"),
    );
    assert_eq!(free.warnings, []);
    assert_near(sunk.start.position, [5.0, 0.01, 6.0]);
    assert!(!holds(&walled, Layers::SOLID, walled.start.position));
    for level in [sunk, walled] {
        assert_eq!(level.warnings[0].line, Some(1));
    }
}
