//! Solids that move, appear, vanish and are filtered.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use traceur_collide::{Capsule, Filter, Layers, Pose, Scene, Solid, SolidId, SolidKey};

use crate::queries::check_sweep;
use crate::twin::{gap, point_to_segment, point_to_triangle};
use crate::{Dice, cube, shells};

#[test]
fn a_changing_scene_answers_as_its_solids_now_stand() {
    let mut dice = Dice::new(5);
    let triangle = [Vec3::ZERO, Vec3::X * 2.0, Vec3::Y * 2.0];
    let shape = Arc::new(shells(&[triangle]));
    let (mut scene, mut hits) = (Scene::default(), 0);
    // Each solid's key, layers, and either its pose or its capsule.
    let mut solids: Vec<(SolidKey, Layers, Result<Pose, Capsule>)> = Vec::new();
    for round in 0..2500 {
        let pose = Pose {
            rotation: dice.rotation(),
            translation: dice.within(6.0),
        };
        let capsule = Capsule {
            radius: 0.4,
            ..dice.capsule(Vec3::ZERO)
        };
        let layers = dice.pick(&[Layers::SOLID, Layers::CHARACTER, Layers::WATER]);
        let chosen = round * 7 % solids.len().max(1);
        match round % 8 {
            0 if solids.len() < 40 => solids.push((
                scene.insert(Solid::new(shape.clone()).at(pose).on(layers)),
                layers,
                Ok(pose),
            )),
            1 if solids.len() < 40 => solids.push((
                scene.insert(Solid::capsule(capsule).on(layers)),
                layers,
                Err(capsule),
            )),
            2 => {
                let (key, ..) = solids.swap_remove(chosen);
                assert!(scene.remove(key).is_some() && scene.get(key).is_none());
            }
            3 => {
                scene.set_layers(solids[chosen].0, layers);
                solids[chosen].1 = layers;
            }
            4 => scene.settle(),
            _ => match &mut solids[chosen] {
                (key, _, Ok(old)) => scene.set_pose(*key, {
                    *old = pose;
                    pose
                }),
                (key, _, Err(old)) => scene.set_capsule(*key, {
                    *old = capsule;
                    capsule
                }),
            },
        }

        let filter = Filter::default().without(solids[0].0);
        let seen: Vec<_> = solids[1..]
            .iter()
            .filter(|solid| solid.1 != Layers::WATER)
            .collect();
        let distance_to = |form: Result<Pose, Capsule>| {
            move |point: DVec3| match form {
                Ok(pose) => point_to_triangle(point, &triangle.map(|corner| pose.apply(corner))),
                Err(other) => {
                    point_to_segment(point, other.a.as_dvec3(), other.b.as_dvec3())
                        - f64::from(other.radius)
                }
            }
        };
        let things: Vec<_> = seen.iter().map(|solid| distance_to(solid.2)).collect();
        let (capsule, motion) = (
            dice.capsule(Vec3::ZERO),
            dice.direction() * dice.pick(&[1.0, 5.0]),
        );
        let nearest = things
            .iter()
            .map(|thing| gap(capsule, DVec3::ZERO, thing))
            .fold(1.0, f64::min);
        assert!(nearest.abs() < 0.001 || scene.overlaps(capsule, filter) == (nearest < 0.0));
        if nearest > 0.0 {
            let hit = scene.sweep(capsule, motion, filter);
            let touched = hit.map(|hit| {
                seen.iter()
                    .position(|solid| hit.solid == SolidId::Scene(solid.0))
                    .unwrap()
            });
            check_sweep(capsule, motion, hit, &things, touched.unwrap_or(0), 5e-5);
            hits += usize::from(hit.is_some());
        }
    }
    assert!(hits > 200, "{hits} hits");
}

#[test]
fn a_moved_solid_reports_its_motion_and_disturbs_until_it_settles() {
    let mut dice = Dice::new(2);
    let [before, after] = [0, 1].map(|_| Pose {
        rotation: dice.rotation(),
        translation: dice.within(3.0),
    });
    let mut scene = Scene::default();
    let key = scene.insert(Solid::new(Arc::new(shells(&cube(1.0)))).at(before));
    scene.settle();
    scene.set_pose(key, Pose::default());
    scene.set_pose(key, after);

    let point = dice.within(1.0);
    assert!(
        scene
            .motion(key)
            .unwrap()
            .apply(before.apply(point))
            .distance(after.apply(point))
            < 1e-5
    );
    let [near, far] = [0.0, 9.0].map(|shift| Capsule::sphere(after.translation + shift, 0.5));
    assert!(scene.disturbs(near, Filter::default()) && !scene.disturbs(far, Filter::default()));
    scene.settle();
    assert!(scene.motion(key).is_none() && !scene.disturbs(near, Filter::default()));
}

#[test]
fn focusing_changes_no_answer() {
    let mut dice = Dice::new(11);
    let shape = Arc::new(shells(&cube(0.5)));
    let (mut scene, mut keys) = (Scene::default(), Vec::new());
    let (mut nearby, mut place, mut hits) = (traceur_collide::Nearby::default(), Vec3::ZERO, 0);
    let mut focus = traceur_collide::Focus::default();
    for round in 0..4000 {
        // Whole metres make ties, which only the same order of search breaks the same way.
        let spot = dice.within(8.0).round();
        match round % 16 {
            0 => {
                keys.push(scene.insert(Solid::new(shape.clone()).at(Pose::from_translation(spot))))
            }
            1 => keys.push(scene.insert(Solid::capsule(dice.capsule(spot)))),
            2 => scene.set_pose(dice.pick(&keys), Pose::from_translation(place.round())),
            3 => scene.set_capsule(dice.pick(&keys), dice.capsule(spot)),
            4 => _ = scene.remove(dice.pick(&keys)),
            5 => scene.settle(),
            _ => {}
        }
        place = (place + dice.within(0.7)).clamp_length_max(8.0);
        let (capsule, motion) = (dice.capsule(place), dice.within(1.5));
        // Every third round uses a focus that is out of date.
        if round % 3 != 0 {
            scene.focus(
                &mut focus,
                &mut nearby,
                capsule.bounds().grown(1.0),
                Layers::ALL,
            );
        }
        let focused = Filter {
            focus: Some(&focus),
            ..Filter::default()
        };
        let hit = scene.sweep(capsule, motion, Filter::default());
        assert_eq!(scene.sweep(capsule, motion, focused), hit, "round {round}");
        hits += usize::from(hit.is_some());
    }
    assert!(hits > 500, "{hits}");
}
