use glam::{DVec3, dvec3};
use traceur::motion::Tuning;

use super::*;

const FIGURE: Figure = Figure {
    feet: DVec3::ZERO,
    radius: 0.4,
    height: 1.8,
};

fn judge(name: &str, text: &str) -> Judge {
    let level = Level::from_bytes(name, text.as_bytes()).unwrap();
    Judge::new(&level, &Tuning::preset("momentum").unwrap().body)
}

/// A floor, and a box on it.
fn obstacle(at: [f64; 3], size: [f64; 3]) -> Judge {
    let floor = "{ at = [0, -1, 0], size = [40, 1, 40] }";
    judge(
        "a.toml",
        &format!("box = [{floor}, {{ at = {at:?}, size = {size:?} }}]"),
    )
}

/// OBJ text for a cube round the origin, made of its first `sides` sides.
fn cube(half: f64, sides: usize, faces_out: bool) -> String {
    let corner = |index: u8| [1, 2, 4].map(|bit| if index & bit == 0 { -half } else { half });
    let corners = (0..8)
        .map(corner)
        .map(|[x, y, z]| format!("v {x} {y} {z}\n"));
    let quads = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let faces = quads[..sides].iter().map(|quad| {
        let [a, b, c, d] = quad.map(|index| index - 8);
        if faces_out {
            format!("f {a} {b} {c} {d}\n")
        } else {
            format!("f {d} {c} {b} {a}\n")
        }
    });
    corners.chain(faces).collect()
}

#[test]
fn a_penetration_is_anything_over_a_centimetre() {
    let judge = obstacle([1.0, 0.0, 0.0], [1.2, 3.0, 9.0]);
    assert_eq!(judge.place(FIGURE.at(dvec3(0.009, -0.009, 0.0))), None);
    for feet in [dvec3(0.011, 0.0, 0.0), dvec3(0.0, -0.011, 0.0)] {
        let verdict = judge.place(FIGURE.at(feet));
        assert!(
            matches!(verdict, Some(Verdict::Penetration { depth }) if (depth - 0.011).abs() < 1e-6)
        );
    }
}

#[test]
fn only_closed_outward_meshes_have_an_inside() {
    let [hill, cave, crate_] = [cube(9.0, 6, true), cube(6.0, 6, false), cube(3.0, 6, true)];
    for (mesh, is_inside) in [
        (hill.clone(), true),
        (cube(9.0, 5, true), false),
        (cave.clone(), false),
        (hill.clone() + &cave, false),
        (cave.clone() + &crate_, true),
        (hill.clone() + &cave + &crate_, true),
        (hill + "v 20 -9 0\nf 1 2 9\n", true),
    ] {
        let verdict = judge("a.obj", &mesh).place(FIGURE);
        assert_eq!(verdict, is_inside.then_some(Verdict::Inside), "{mesh}");
    }
}

#[test]
fn a_line_through_the_level_is_a_tunnel_only_if_there_is_no_way_round() {
    let [before, after] = [-0.6, 0.6].map(|x| FIGURE.at(DVec3::X * x));
    for (what, at, size, verdict) in [
        (
            "wall",
            [0.0, 0.0, 0.0],
            [0.02, 9.0, 9.0],
            Some(Verdict::Tunnel),
        ),
        (
            "fence",
            [0.0, 0.0, 0.0],
            [0.02, 1.7, 9.0],
            Some(Verdict::Tunnel),
        ),
        (
            "lintel",
            [0.0, 1.4, 0.0],
            [0.02, 9.0, 9.0],
            Some(Verdict::Tunnel),
        ),
        ("kerb", [0.0, 0.0, 0.0], [0.02, 0.55, 9.0], None),
        ("corner", [0.0, 0.0, 4.4], [0.02, 9.0, 9.0], None),
    ] {
        assert_eq!(obstacle(at, size).tick(before, after), verdict, "{what}");
    }
}

#[test]
fn a_position_that_is_not_a_number_is_a_fault() {
    let judge = obstacle([9.0, 0.0, 0.0], [1.0; 3]);
    assert_eq!(
        judge.tick(FIGURE, FIGURE.at(DVec3::NAN)),
        Some(Verdict::Tunnel)
    );
}

#[test]
fn standing_still_is_a_stall_only_if_the_way_is_clear() {
    // The character keeps a skin of 5 mm, and pushes along +X.
    let figure = FIGURE.at(DVec3::Y * 0.005);
    for (what, at, size, is_stall) in [
        ("wall", [1.405, 0.0, 0.0], [2.0, 3.0, 9.0], false),
        ("step", [1.405, 0.0, 0.0], [2.0, 0.5, 9.0], true),
        (
            "step that is too high",
            [1.405, 0.0, 0.0],
            [2.0, 0.6, 9.0],
            false,
        ),
        ("wall alongside", [0.0, 0.0, 1.405], [9.0, 3.0, 2.0], true),
        (
            "lintel that clears the skin",
            [1.2, 1.811, 0.0],
            [2.0, 1.0, 9.0],
            true,
        ),
        (
            "lintel within the skin",
            [1.2, 1.807, 0.0],
            [2.0, 1.0, 9.0],
            false,
        ),
    ] {
        let (judge, mut stillness) = (obstacle(at, size), Stillness::default());
        let verdict =
            (0..20).find_map(|_| stillness.tick(&judge, &[], figure, DVec3::X, 1.0 / 60.0));
        assert_eq!(verdict, is_stall.then_some(Verdict::Stall), "{what}");
    }
}
