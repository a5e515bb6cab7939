use super::*;
use crate::level::Role;

fn block(kind: &str, keys: &str) -> String {
    format!("[[{kind}]]\nat = [0, 0, 0]\nsize = [2, 3, 6]\n{keys}\n")
}

fn height(level: &Level, x: f32, z: f32) -> f32 {
    floor(level, x, z).unwrap().point.y
}

#[test]
fn shapes_are_closed_and_rise_ahead() {
    for (kind, keys, volume, near, far) in [
        ("box", "", 36.0, 3.0, 3.0),
        ("ramp", "", 18.0, 0.25, 2.75),
        ("stairs", "steps = 3", 24.0, 1.0, 3.0),
        ("stairs", "", 19.2, 0.4, 2.8),
    ] {
        let level = load("toml", &block(kind, keys));
        assert_volume(&level, volume);
        assert_near(level.bounds.min, [-1.0, 0.0, -3.0]);
        let heights = [height(&level, 0.2, 2.5), height(&level, 0.2, -2.5), 0.0];
        assert_near(heights, [near, far, 0.0]);
    }
}

#[test]
fn angles_turn_left_raise_the_far_end_and_raise_the_right() {
    for (keys, min, max) in [
        ("yaw = 90", [-3.0, 0.0, -1.0], [3.0, 3.0, 1.0]),
        ("pitch = 90", [-1.0, -3.0, 0.0], [1.0, 3.0, 3.0]),
        ("roll = 90", [-3.0, -1.0, -3.0], [0.0, 1.0, 3.0]),
    ] {
        let level = load("toml", &block("box", keys));
        assert_near(level.bounds.min, min);
        assert_near(level.bounds.max, max);
    }
    let ramp = load("toml", &block("ramp", "yaw = 90"));
    assert!(height(&ramp, -2.0, 0.0) > height(&ramp, 2.0, 0.0));
}

#[test]
fn repeats_make_grids_and_rings() {
    let grid = "repeat = [{ count = 3, step = [5, 0, 0] }, { count = 2, step = [0, 1, -10] }]";
    let level = load("toml", &block("box", grid));
    assert_volume(&level, 6.0 * 36.0);
    assert_near(level.bounds.max, [11.0, 4.0, 3.0]);

    let ring = "repeat = [{ count = 4, step = [0, 0, -10], turn = 90 }]";
    let level = load("toml", &block("box", ring));
    for [x, z] in [[0.0, 2.5], [2.5, -10.0], [-10.0, -12.5], [-12.5, 0.0]] {
        assert!(holds(&level, Layers::SOLID, [x, 1.0, z]), "{x}, {z}");
    }
}

#[test]
fn a_group_places_everything_in_it() {
    let level = load(
        "toml",
        "[[group]]\nat = [10, 1, 0]\nyaw = 90
         start = { at = [0, 1.5, -4], yaw = 10 }
         label = [{ text = 'Hello', at = [0, 2, -4] }]
         group = [{ at = [0, 0, -4], box = [{ at = [0, 0, 0], size = [2, 1, 4] }] }]",
    );
    assert_near(level.bounds.min, [4.0, 1.0, -1.0]);
    assert_near(level.labels[0].position, [6.0, 3.0, 0.0]);
    assert_near(level.start.position, [6.0, 2.5, 0.0]);
    assert!((level.start.yaw.to_degrees() - 100.0).abs() < 1e-3);
}

#[test]
fn surfaces_reach_collision() {
    let keys = "friction = 0.1\nwall_run = false\ncolour = '#10a0Ff'";
    let level = load("toml", &block("box", keys));
    let surface = floor(&level, 0.0, 0.5).unwrap().surface;
    assert_eq!((surface.friction, surface.grip), (0.1, false));
    let material = &level.materials[surface.material as usize];
    assert_eq!(material.colour, Colour([0x10, 0xa0, 0xff]));
}

#[test]
fn each_role_is_on_its_own_layer() {
    for (kind, keys, role, inside) in [
        ("box", "", Role::Solid, [true, false, false]),
        ("water", "", Role::Water, [false, true, false]),
        ("ladder", "", Role::Ladder, [false, false, true]),
        ("box", "decor = true", Role::Decor, [false; 3]),
    ] {
        let level = load("toml", &block(kind, keys));
        let layers = [Layers::SOLID, Layers::WATER, Layers::LADDER];
        assert_eq!(
            layers.map(|layer| holds(&level, layer, [0.0, 1.0, 0.0])),
            inside
        );
        assert_eq!(level.visible().filter(|face| face.0 == role).count(), 12);
    }
    assert_eq!(
        load("toml", &block("box", "visible = false"))
            .visible()
            .count(),
        0
    );
}

#[test]
fn mistakes_are_named_with_their_line() {
    let many = "{ count = 100000 }";
    for (keys, line, cause) in [
        ("color = 'red'", 4, "did you mean `colour`?"),
        ("colour = 'yelow'", 4, "did you mean `yellow`?"),
        ("colour = '#12345'", 4, "unknown colour"),
        ("yaw = nan", 4, "finite"),
        ("friction = -1", 4, "from 0 to 100"),
        ("steps = 3", 1, "only `stairs`"),
        ("repeat = [{ count = 0 }]", 4, "from 1 to 100000"),
        (
            "repeat = [{ count = 3, step = [0, 9e4, 0] }]",
            1,
            "beyond the limit",
        ),
        (
            &format!("repeat = [{many}, {many}, {many}, {many}]"),
            1,
            "limit of 10000000 triangles",
        ),
        ("[[ramp]]\nat = [0, 0, 0]\nsize = [1, 0, 1]", 6, "size"),
        ("[[ramp]]\nat = [0, 0, 0]", 4, "size"),
    ] {
        assert_refused("toml", &block("box", keys), Some(line), cause);
    }
    assert_refused(
        "toml",
        "a_new_key = 1\nformat = 2",
        Some(2),
        "newer Traceur",
    );
    assert_refused("toml", "", Some(1), "without any blocks");
}
