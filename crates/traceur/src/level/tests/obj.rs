use super::*;

const TRIANGLE: &str = "v 0 0 0\nv 0 0 1\nv 1 0 0\n";

#[test]
fn a_concave_face_keeps_its_notch_and_its_winding_from_any_corner() {
    let outline = "v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\n";
    for (step, upward_area) in [(1, 7.0), (7, -7.0)] {
        for first in 0..8 {
            let corners = (0..8).map(|at| format!(" {}", (first + step * at) % 8 + 1));
            let level = load("obj", &format!("{outline}f{}", corners.collect::<String>()));
            let areas = level.visible().map(|(_, &each, _)| area_vector(each).y);
            assert_eq!(areas.sum::<f64>(), upward_area);
            assert!(floor(&level, 1.5, 2.0).is_none() && floor(&level, 0.5, 2.1).is_some());
        }
    }
}

#[test]
fn every_way_of_writing_a_face_is_the_same_face() {
    let plain = load("obj", &format!("{TRIANGLE}f 1 2 3"));
    for text in [
        format!("{TRIANGLE}f -3 -2 -1\nv 9 9 9"),
        format!("mtllib missing.mtl\n{TRIANGLE}vt 0 0\nvn 0 1 0\nf 1/1/1 2//1 3/1 # note"),
        format!("\u{feff}{TRIANGLE}\tf\t1 \\\n2 3\n").replace('\n', "\r\n"),
        format!("f 1 2 3\n{TRIANGLE}"),
    ] {
        assert_eq!(load("OBJ", &text).pieces, plain.pieces, "{text}");
    }
}

#[test]
fn degenerate_triangles_are_one_warning() {
    let level = load(
        "obj",
        &format!("{TRIANGLE}v 2 0 0\nf 1 2 3\nf 1 1 2\nf 1 3 4"),
    );
    assert_eq!(level.triangles(), 1);
    let warnings = level
        .warnings
        .iter()
        .map(|warning| (warning.count, warning.line));
    assert_eq!(warnings.collect::<Vec<_>>(), [(2, Some(6))]);
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (line, cause) in [
        ("f 1 2 4", "no vertex 4"),
        ("f 0 1 2", "no vertex 0"),
        ("f -4 1 2", "no vertex -4"),
        ("f 1 2", "not 2"),
        ("f 1 2 x", "`x` is not a vertex number"),
        ("v 1 2", "three coordinates"),
        ("v 1,5 2 3", "`1,5` is not a number"),
        ("v nan 2 3", "not finite"),
        ("v 1e9 2 3", "beyond the limit"),
        ("<html>", "not an OBJ statement"),
        ("v 1 2 3", "without any faces"),
    ] {
        assert_refused("obj", &format!("{TRIANGLE}{line}\n"), Some(4), cause);
    }
}
