//! Starting inside solids, and solids that move, appear and vanish.

use glam::{Vec3, vec3};
use traceur_collide::{Aabb, Pose, Scene, Surface};
use traceur_motion::{Body, Mover, SKIN};

use super::Runner;
use crate::assert_near;
use crate::fixture::Site;

#[test]
fn a_start_inside_a_solid_leaves_by_the_nearest_face() {
    let cube = Aabb {
        min: vec3(0.0, 0.0, -9.0),
        max: vec3(9.0, 9.0, 9.0),
    };
    let mut mesh = Site::floor();
    mesh.0.mesh(&cube.triangles(), Surface::default());
    for scene in [
        Site::floor()
            .block(cube.min.into(), cube.max.into())
            .scene(),
        mesh.scene(),
    ] {
        for (start, free) in [
            (vec3(-3.0, -0.5, 0.0), vec3(-3.0, SKIN, 0.0)),
            (vec3(-0.2, -0.1, 0.0), vec3(-0.405, SKIN, 0.0)),
            (vec3(1.5, 0.0, 0.0), vec3(-0.405, SKIN, 0.0)),
            (vec3(4.0, 7.0, 0.0), vec3(4.0, 9.0 + SKIN, 0.0)),
        ] {
            let tick = Runner::new(&scene, start, 60.0).tick(Vec3::ZERO);
            assert!(
                tick.feet.distance(free) < 0.001 && tick.grounded,
                "from {start}: {tick:?}"
            );
        }
    }
}

#[test]
fn a_start_among_many_solids_or_in_too_small_a_gap_finds_room() {
    let cells =
        (0..216).map(|cell| vec3((cell % 6) as f32, (cell / 6 % 6) as f32, (cell / 36) as f32));
    let heap = cells.fold(Site::floor(), |site, corner| {
        site.block(corner.into(), (corner + 1.0).into())
    });
    let gap = Site::floor().block([2.0, 1.2, 2.0], [5.0, 4.0, 5.0]);
    for (site, start) in [(heap, Vec3::splat(3.0)), (gap, vec3(3.0, 0.0, 3.0))] {
        let scene = site.scene();
        let mut runner = Runner::new(&scene, start, 60.0);
        let tick = runner.tick(Vec3::ZERO);
        assert!(
            runner.is_clear() && tick.moved.length() < 5.0 && tick.feet.y > 0.0,
            "{tick:?}"
        );
    }
}

#[test]
fn solids_carry_push_and_drop_a_mover() {
    let advance = |mover: &mut Mover, scene: &mut Scene| {
        mover.advance(&Body::default(), 1.0 / 60.0, scene);
        scene.settle();
    };
    let mut scene = Scene::default();
    let lift = scene.insert(
        Site::default()
            .block([-3.0, -0.2, -3.0], [3.0, 0.0, 3.0])
            .solid(),
    );
    let mut mover = Mover::new(Vec3::ZERO);
    advance(&mut mover, &mut scene);

    for place in (1..=30)
        .map(|tick| vec3(0.1, 0.13, 0.0) * tick as f32)
        .chain([vec3(0.0, 3.8, 0.0)])
    {
        scene.set_pose(lift, Pose::from_translation(place));
        advance(&mut mover, &mut scene);
        assert!(mover.ground.is_some() && mover.position.distance(place + Vec3::Y * SKIN) < 0.001);
    }

    scene.insert(
        Site::default()
            .block([-1.0, 3.8, -2.0], [2.0, 9.0, 2.0])
            .solid(),
    );
    advance(&mut mover, &mut scene);
    assert_near!(mover.position.x, -1.405, 0.001);

    scene.remove(lift);
    advance(&mut mover, &mut scene);
    assert!(mover.ground.is_none());
}
