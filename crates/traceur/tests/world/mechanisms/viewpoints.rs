//! Viewpoints.

use traceur::glam::{Vec2, Vec3, vec3};
use traceur::level::Role;

use crate::fixture::Play;

const VIEWPOINT: &str = "[[viewpoint]]\nat = [0, 0, 0]\nelevation = 0\nspan = 90\nsends = 'seen'\n";

/// The area that the shapes cover on a screen 1 m ahead, and the size of the box round them there.
fn picture(play: &Play, eye: Vec3) -> (f32, Vec2) {
    let pieces = play.first("viewpoint").1.entity().figure().pieces.iter();
    let shards = pieces.filter(|piece| piece.role == Role::Decor);
    let project = |corner: Vec3| (corner - eye).truncate() / (eye.z - corner.z);
    let triangles: Vec<_> = shards
        .flat_map(|piece| &piece.triangles)
        .map(|each| each.map(project))
        .collect();
    let facing = triangles
        .iter()
        .map(|[a, b, c]| ((b - a).perp_dot(c - a) / 2.0).max(0.0));
    let corners = || triangles.iter().flatten().copied();
    let size = corners().reduce(Vec2::max).unwrap() - corners().reduce(Vec2::min).unwrap();
    (facing.sum(), size)
}

#[test]
fn the_shapes_make_their_figure_from_one_place_only() {
    // A span of 90° is a picture 2 m square.
    for (figure, share) in [
        ("square", 1.0),
        ("cross", 5.0 / 9.0),
        ("diamond", 0.5),
        ("triangle", 0.5),
    ] {
        let play = Play::on_floor(&format!("{VIEWPOINT}figure = '{figure}'"));
        let (area, size) = picture(&play, vec3(0.0, 1.62, 0.0));
        assert!((area - 4.0 * share).abs() < 0.01, "{figure}: {area}");
        assert!(size.distance(Vec2::splat(2.0)) < 1e-4, "{figure}: {size}");
        let (_, aside) = picture(&play, vec3(4.0, 4.0, 0.0));
        assert!(aside.distance(size) > 0.1, "{figure}: {aside}");
    }
}

#[test]
fn it_sends_only_when_looked_at_from_there_for_a_moment() {
    let ahead = [0.0, 1.62, -10.0];
    let mut play = Play::on_floor(VIEWPOINT);
    assert!(
        !play
            .go_to([0.7, 0.0, 0.0])
            .look_at(ahead)
            .wait(1.0)
            .world
            .is_held("seen")
    );
    assert!(
        !play
            .go_to(Vec3::ZERO)
            .look_at([3.0, 1.62, -10.0])
            .wait(1.0)
            .world
            .is_held("seen")
    );
    assert!(!play.look_at(ahead).wait(0.2).world.is_held("seen"));
    assert!(play.wait(0.2).world.is_held("seen"));
    assert!(play.go_to([9.0, 0.0, 0.0]).wait(1.0).world.is_held("seen"));
    assert_eq!(play.count("aligned"), 1);

    let mut play = Play::on_floor(&format!("{VIEWPOINT}momentary = true"));
    assert!(play.wait(0.5).world.is_held("seen"));
    assert!(!play.go_to([9.0, 0.0, 0.0]).wait(0.1).world.is_held("seen"));

    let mut play = Play::on_floor(&format!(
        "{VIEWPOINT}[[box]]\nat = [0, 0, -2]\nsize = [9, 9, 1]"
    ));
    assert!(!play.wait(1.0).world.is_held("seen"));
}
