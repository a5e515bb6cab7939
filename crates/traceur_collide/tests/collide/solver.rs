//! The plane solver.

use glam::{DVec3, Vec3};
use traceur_collide::Planes;

use crate::Dice;

/// Dykstra's alternating projections, which creep up on the same answer.
fn creep(limits: &[(Vec3, f32)], wanted: Vec3) -> DVec3 {
    let (mut answer, mut pushes) = (wanted.as_dvec3(), vec![0.0; limits.len()]);
    for _ in 0..20_000 {
        for (&(normal, least), push) in limits.iter().zip(&mut pushes) {
            let more = (f64::from(least) - normal.as_dvec3().dot(answer)).max(-*push);
            answer += normal.as_dvec3() * more;
            *push += more;
        }
    }
    answer
}

#[test]
fn the_nearest_allowed_vector_is_found() {
    let mut dice = Dice::new(9);
    for round in 0..400 {
        let (mut planes, allowed) = (Planes::default(), dice.within(1.0));
        let limits: Vec<_> = (0..=round % 6)
            .map(|_| dice.direction())
            .map(|normal| (normal, normal.dot(allowed) - 0.1))
            .collect();
        limits
            .iter()
            .for_each(|&(normal, least)| planes.push(normal, least));
        let wanted = dice.within(5.0);
        assert!(
            planes
                .nearest(wanted)
                .unwrap()
                .as_dvec3()
                .distance(creep(&limits, wanted))
                < 1e-3,
            "{limits:?}"
        );
    }
}

#[test]
fn opposed_limits_have_no_answer() {
    let mut planes = Planes::default();
    planes.push(Vec3::X, 0.1);
    planes.push(Vec3::NEG_X, 0.1);
    assert_eq!(planes.nearest(Vec3::Y), None);
}
