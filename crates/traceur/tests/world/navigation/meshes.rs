//! What gets a mesh, and what does not.

use traceur::World;
use traceur::collide::{Aabb, Capsule, Filter, Pose, ShapeBuilder, Solid, Surface};
use traceur::glam::{Vec3, vec3};
use traceur::level::Level;
use traceur::motion::Body;
use traceur::navigation::Path;

use super::{YARD, block, generated, navigator, path, real_levels, world};
use crate::fixture::level;

fn assert_outside_solids(level: &Level) {
    let (mesh, scene) = (level.navmesh(&Body::default()), level.scene());
    assert_ne!(mesh.polygons().len(), 0);
    for corners in mesh.polygons() {
        let waist = corners.iter().sum::<Vec3>() / corners.len() as f32 + Vec3::Y;
        assert!(!scene.contains(waist, Filter::default()), "{corners:?}");
    }
}

#[test]
fn there_is_no_mesh_inside_a_block() {
    for (sunk, yaw) in [(0.0, 0), (0.5, 30), (-0.05, 45)] {
        let large = block("box", [0.0, -sunk, 0.0], [12.0, 6.0, 12.0]);
        let navigator = navigator(&format!("{YARD}{large}yaw = {yaw}\n"));
        assert_eq!(navigator.mesh().snap(Vec3::ZERO, 5.0), None);
        assert!(navigator.mesh().snap(Vec3::Y * (6.0 - sunk), 0.1).is_some());
    }
    (0..4).for_each(|seed| assert_outside_solids(&generated(seed)));
}

#[test]
fn there_is_no_mesh_inside_the_solids_of_real_levels() {
    real_levels().for_each(|(level, _)| assert_outside_solids(&level));
}

#[test]
fn a_mirrored_node_is_walked_on_and_not_in() {
    let (min, max) = (vec3(-4.0, -3.0, -4.0), vec3(4.0, 3.0, 4.0));
    let numbers = Aabb { min, max }
        .triangles()
        .into_iter()
        .flatten()
        .flat_map(|corner| corner.to_array());
    let bytes = numbers.flat_map(f32::to_le_bytes);
    let data: String = bytes.map(|byte| format!("%{byte:02X}")).collect();
    for scale in [[1, 1, 1], [-1, 1, 1], [1, -1, 1], [-1, -1, -1]] {
        let file = serde_json::json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0, "scale": scale }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3", "min": min, "max": max }],
            "bufferViews": [{ "buffer": 0, "byteLength": 432 }],
            "buffers": [{ "byteLength": 432, "uri": format!("data:application/octet-stream,{data}") }],
        });
        let level = Level::from_bytes("cube.gltf", file.to_string().as_bytes()).unwrap();
        let mesh = level.navmesh(&Body::default());
        assert!(mesh.snap(Vec3::Y * 3.0, 0.05).is_some(), "{scale:?}");
        assert_eq!(mesh.snap(Vec3::Y * -3.0, 5.0), None, "{scale:?}");
    }
}

#[test]
fn passages_steps_slopes_and_ceilings_are_judged_by_the_body() {
    let passes = |obstacle: String, height: f32| {
        path(
            &navigator(&format!("{YARD}{obstacle}")),
            [0.0, 0.0, 8.0],
            [0.0, height, -8.0],
        )
        .is_some()
    };
    for shift in [0.0, 0.05, 0.11] {
        let gap = |width: f32| {
            let wall = |side: f32| {
                block(
                    "box",
                    [shift + side * (10.0 + width / 2.0), 0.0, 0.0],
                    [20.0, 3.0, 2.0],
                )
            };
            wall(-1.0) + &wall(1.0)
        };
        assert!(passes(gap(0.97), 0.0) && !passes(gap(0.78), 0.0), "{shift}");
    }
    let step = |height| block("box", [0.0, 0.0, -8.0], [8.0, height, 8.0]);
    assert!(passes(step(0.44), 0.44) && !passes(step(0.48), 0.48));
    let lintel = |height| block("box", [0.0, height, 0.0], [40.0, 1.0, 2.0]);
    assert!(passes(lintel(1.87), 0.0) && !passes(lintel(1.78), 0.0));
    let ramp = |run: f32| step(3.0) + &block("ramp", [0.0, 0.0, run / 2.0 - 4.0], [4.0, 3.0, run]);
    assert!(passes(ramp(3.1), 3.0) && !passes(ramp(2.8), 3.0));
}

#[test]
fn similar_bodies_and_all_worlds_share_one_mesh() {
    let level = level(YARD);
    let mesh = |radius| {
        let body = Body {
            radius,
            ..Body::default()
        };
        std::ptr::from_ref(World::new(level.clone(), 60.0).navigator(&body).mesh())
    };
    assert_eq!(mesh(0.4), mesh(0.35));
    assert_ne!(mesh(0.4), mesh(0.45));
}

#[test]
fn yards_that_are_far_apart_cost_no_more_than_near_ones() {
    let places = [
        [20_000.0, 5000.0, -20_000.0],
        [-9000.0, -3000.0, 0.0],
        [0.0, 900.0, 0.0],
    ];
    let yards = places.map(|[x, y, z]| block("box", [x, y - 1.0, z], [30.0, 1.0, 30.0]));
    let navigator = navigator(&format!("{YARD}{}", yards.concat()));
    assert!(navigator.mesh().is_complete() && navigator.mesh().polygons().len() < 100);
    for [x, y, z] in places {
        assert!(path(&navigator, [x - 12.0, y, z - 12.0], [x + 12.0, y, z + 12.0]).is_some());
    }
}

#[test]
fn a_survey_meshes_the_solids_that_a_host_has_added() {
    let mut world = world(YARD);
    let (min, max) = (vec3(-5.0, -1.0, -5.0), vec3(5.0, 0.0, 5.0));
    let mut builder = ShapeBuilder::default();
    builder.convex(&Aabb { min, max }.triangles(), Surface::default());
    let annex = Solid::new(builder.build().into()).at(Pose::from_translation(Vec3::X * 20.0));
    world.scene_mut().insert(annex);
    assert_eq!(
        world
            .navigator(&Body::default())
            .mesh()
            .snap(Vec3::X * 20.0, 1.0),
        None
    );
    world.survey();
    assert!(
        path(
            &world.navigator(&Body::default()),
            [0.0; 3],
            [20.0, 0.0, 0.0]
        )
        .is_some()
    );
}

#[test]
fn a_vast_floor_is_meshed_whole_and_ends_a_radius_from_its_edges() {
    let navigator = navigator(&block("box", [0.0, -1.0, 0.0], [4000.0, 1.0, 3000.0]));
    let mesh = navigator.mesh();
    // A tile for every 10 m of its edge would make 1,400 polygons there alone.
    assert!(mesh.is_complete() && mesh.polygons().len() < 1400);
    for (edge, outward) in [
        (vec3(2000.0, 0.0, 123.0), Vec3::X),
        (vec3(-777.0, 0.0, -1500.0), Vec3::NEG_Z),
    ] {
        let inset = (edge - mesh.snap(edge, 2.0).unwrap().point).dot(outward);
        assert!((0.3..0.6).contains(&inset), "{inset}");
    }
    let across = path(&navigator, [-1999.0, 0.0, -1499.0], [1999.0, 0.0, 1499.0]).unwrap();
    assert!((across.length - libm::hypotf(3998.0, 2998.0)).abs() < 1.0);
}

#[test]
fn a_long_wall_keeps_its_one_doorway_and_its_cover() {
    for along_x in [true, false] {
        let turned = |[x, y, z]: [f32; 3]| if along_x { [x, y, z] } else { [z, y, x] };
        let blocks = [
            ([0.0, -1.0, 0.0], [600.0, 1.0, 600.0]),
            ([-100.0, 0.0, 0.0], [400.0, 3.0, 1.0]),
            ([201.0, 0.0, 0.0], [198.0, 3.0, 1.0]),
        ];
        let text = blocks.map(|(at, size)| block("box", turned(at), turned(size)));
        let navigator = navigator(&text.concat());
        for (x, z) in [-200.0, 0.0, 80.0]
            .into_iter()
            .flat_map(|x| [3.0, 20.0, 45.0, 90.0].map(|z| (x, z)))
        {
            let [from, to] = [-z, z].map(|z| turned([x, 0.0, z]));
            let Path { points, length } = path(&navigator, from, to).unwrap();
            // To a radius beyond the wall's corner, through its thickness and two radii, and back.
            let least = 2.0 * libm::hypotf(100.4 - x, z - 0.9) + 1.8;
            assert!((length - least).abs() < 1.0, "{length}: {points:?}");
        }
        for x in (-290..90).step_by(7) {
            let beside = turned([x as f32, 0.0, 1.0]).into();
            assert_ne!(navigator.mesh().cover_near(beside, 1.7).count(), 0, "{x}");
        }
    }
}

#[test]
fn a_small_hole_between_the_slabs_of_a_great_floor_has_no_mesh() {
    let slabs = [
        ([-100.5, -1.0, 0.0], [199.0, 1.0, 400.0]),
        ([100.5, -1.0, 0.0], [199.0, 1.0, 400.0]),
        ([0.0, -1.0, -100.5], [2.0, 1.0, 199.0]),
        ([0.0, -1.0, 100.5], [2.0, 1.0, 199.0]),
    ];
    let navigator = navigator(&slabs.map(|(at, size)| block("box", at, size)).concat());
    assert_eq!(navigator.mesh().snap(Vec3::ZERO, 1.2), None);
    let past = path(&navigator, [-150.0, 0.0, 50.0], [150.0, 0.0, 50.0]).unwrap();
    assert_eq!(past.points.len(), 2);
}

#[test]
fn a_level_past_the_budget_is_meshed_round_its_start() {
    let vast = block("box", [0.0, -1.0, 0.0], [60_000.0, 1.0, 60_000.0]);
    let (body, vast) = (
        Body::default(),
        level(&format!("start = {{ at = [5, 0, 900] }}\n{vast}yaw = 30\n")),
    );
    assert!(!vast.fits_navmesh(&body) && level(YARD).fits_navmesh(&body));
    let navigator = World::new(vast, 60.0).navigator(&body);
    assert!(!navigator.mesh().is_complete());
    assert!(path(&navigator, [5.0, 0.0, 900.0], [-800.0, 0.0, -300.0]).is_some());
}

#[test]
fn a_level_with_no_floor_has_an_empty_mesh() {
    let text = "start = { at = [0, 0, 0] }\n".to_owned() + &block("box", [0.0; 3], [0.2, 9.0, 9.0]);
    let mesh = level(&text).navmesh(&Body::default());
    assert_eq!((mesh.under(Vec3::ZERO), mesh.cover().len()), (None, 0));
}

#[test]
fn cover_lines_walls_and_not_drops_or_kerbs() {
    let wall = block("box", [0.0; 3], [8.0, 1.3, 0.5]);
    let kerb = block("box", [0.0, 0.0, 9.0], [8.0, 0.6, 0.5]);
    let world = world(&format!("{YARD}{kerb}{wall}yaw = 20\n"));
    let (mesh, solid) = (world.level().navmesh(&Body::default()), Filter::default());
    for cover in mesh.cover() {
        let feet = cover.spot.point;
        assert!(feet.length() < 5.0, "{cover:?}");
        assert!(
            world
                .scene()
                .ray(feet + Vec3::Y, cover.toward_wall, solid)
                .is_some()
        );
        let body = Capsule::standing(feet + Vec3::Y * 0.05, Vec3::Y, 0.4, 1.8);
        assert!(!world.scene().overlaps(body, solid), "{cover:?}");
    }
    for side in [-1.0, 1.0] {
        let near = mesh.cover_near(Vec3::Z * side, 3.0);
        assert!(
            near.filter(|(_, cover)| cover.toward_wall.z * side < -0.9)
                .count()
                >= 2
        );
    }
}
