//! What is inside a solid, and what a shape costs.

use glam::{Vec3, vec3};
use traceur_collide::{Filter, Scene, ShapeBuilder, Surface};

use crate::{Dice, cube, scene_of, shells};

fn mesh_scene(triangles: &[[Vec3; 3]]) -> Scene {
    scene_of(shells(triangles))
}

fn inverted(triangles: [[Vec3; 3]; 12]) -> [[Vec3; 3]; 12] {
    triangles.map(|[a, b, c]| [a, c, b])
}

#[test]
fn convex_solids_and_closed_meshes_hold_the_same_points() {
    let mut dice = Dice::new(3);
    for _ in 0..50 {
        let (turn, shift) = (dice.rotation(), dice.within(100.0));
        let triangles = cube(1.0).map(|corners| corners.map(|corner| turn * corner + shift));
        let mut convex = ShapeBuilder::default();
        convex.convex(&triangles, Surface::default());
        for scene in [scene_of(convex.build()), mesh_scene(&triangles)] {
            for _ in 0..100 {
                let local = dice.within(1.5);
                let reach = local.abs().max_element();
                assert!(
                    (reach - 1.0).abs() < 1e-3
                        || scene.contains(turn * local + shift, Filter::default()) == (reach < 1.0)
                );
            }
        }
    }
}

#[test]
fn points_under_edges_and_corners_are_judged_rightly() {
    let corner = |signs: usize| {
        [0, 1, 2].map(|axis| Vec3::AXES[axis] * if signs >> axis & 1 == 0 { 2.0 } else { -2.0 })
    };
    let octahedron: Vec<_> = (0..8_usize)
        .map(|signs| (corner(signs), signs.count_ones() % 2))
        .map(|([a, b, c], odd)| if odd == 0 { [a, b, c] } else { [a, c, b] })
        .collect();
    let scene = mesh_scene(&octahedron);
    for index in 0..729 {
        let point = vec3(
            (index % 9) as f32,
            (index / 9 % 9) as f32 + 0.5,
            (index / 81) as f32,
        ) * 0.5
            - 2.0;
        assert_eq!(
            scene.contains(point, Filter::default()),
            point.abs().element_sum() < 2.0,
            "{point}"
        );
    }
}

#[test]
fn rooms_cavities_and_open_meshes_are_not_solid() {
    let inside = |triangles: &[[Vec3; 3]]| {
        [0.1, 2.0, 4.0]
            .map(|x| mesh_scene(triangles).contains(vec3(x, 0.2, 0.3), Filter::default()))
    };
    assert_eq!(inside(&cube(3.0)), [true, true, false]);
    assert_eq!(inside(&cube(3.0)[1..]), [false; 3], "an open box");
    assert_eq!(inside(&inverted(cube(3.0))), [false; 3], "a room");
    assert_eq!(
        inside(&[cube(3.0), inverted(cube(1.0))].concat()),
        [false, true, false],
        "a hollow box"
    );
    assert_eq!(
        inside(&[inverted(cube(3.0)), cube(1.0)].concat()),
        [true, false, false],
        "a box in a room"
    );
}

#[test]
fn useless_triangles_are_left_out() {
    let shape = shells(&[
        [Vec3::ZERO, Vec3::X, Vec3::X * 2.0],
        [Vec3::NAN, Vec3::X, Vec3::Y],
        [Vec3::INFINITY, Vec3::X, Vec3::Y],
    ]);
    assert_eq!(shape.triangles(), 0);
    assert_eq!(
        scene_of(shape).ray(Vec3::Z, Vec3::NEG_Z * 2.0, Filter::default()),
        None
    );
}

#[test]
fn a_triangle_takes_at_most_128_bytes() {
    let [a, b, c, d] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let tetrahedron = [[a, c, b], [a, b, d], [a, d, c], [b, c, d]];
    // Tetrahedra have the most planes to a triangle; coincident and ever-larger solids, the worst trees.
    let places: [fn(Vec3, i32) -> Vec3; 3] = [
        |corner, nth| corner + Dice::new(nth as u64).within(200.0),
        |corner, _| corner,
        |corner, nth| (corner + 1.0) * 1.003_f32.powi(nth),
    ];
    for (solid, place) in [&tetrahedron[..], &cube(1.0)]
        .into_iter()
        .flat_map(|solid| places.map(|place| (solid, place)))
    {
        let mut builder = ShapeBuilder::default();
        for nth in 0..3000 {
            let placed: Vec<_> = solid
                .iter()
                .map(|corners| corners.map(|corner| place(corner, nth)))
                .collect();
            builder.convex(&placed, Surface::default());
        }
        let shape = builder.build();
        assert!(
            shape.bytes() <= 128 * shape.triangles(),
            "{} bytes each",
            shape.bytes() / shape.triangles()
        );
        assert!(scene_of(shape).contains(place(Vec3::splat(0.2), 1234), Filter::default()));
    }
}
