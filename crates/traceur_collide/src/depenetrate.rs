//! Getting a capsule out of solids, given any way to find its deepest contact.

use glam::Vec3;

use crate::{Capsule, Contact, Planes};

/// How far [`find_room`] looks, in radii.
const SEARCH_REACH: f32 = 400.0;

/// How much farther each ring of its search is than the last.
const SEARCH_GROWTH: f32 = 1.25;

/// The least offset that frees the capsule, or `None` if it is squeezed or buried among solids.
///
/// Contacts are taken deepest first, so the seams of a flat floor never push sideways.
pub fn push_out(
    capsule: Capsule,
    mut deepest: impl FnMut(Capsule) -> Option<Contact>,
) -> Option<Vec3> {
    let Some(mut contact) = deepest(capsule) else {
        return Some(Vec3::ZERO);
    };
    // A narrow wedge has a far-off answer, which could lie beyond a thin wall.
    let reach = capsule.radius.max(2.0 * contact.depth);
    let mut planes = Planes::default();
    let mut offset = Vec3::ZERO;
    for _ in 0..Planes::CAPACITY {
        planes.push(contact.normal, contact.normal.dot(offset) + contact.depth);
        offset = planes
            .nearest(Vec3::ZERO)
            .filter(|offset| offset.length() <= reach)?;
        match deepest(capsule.moved(offset)) {
            Some(next) => contact = next,
            None => return Some(offset),
        }
    }
    None
}

/// An offset to a nearby place where the capsule `fits`, found in widening rings. It may cross walls.
///
/// Of equally distant places, those toward `up` come first.
pub fn find_room(
    capsule: Capsule,
    up: Vec3,
    mut fits: impl FnMut(Capsule) -> bool,
) -> Option<Vec3> {
    const SIGNS: [f32; 3] = [0.0, 1.0, -1.0];
    let (across, along) = up.any_orthonormal_pair();
    let mut distance = capsule.radius / 4.0;
    while distance < capsule.radius * SEARCH_REACH {
        for rise in [1.0, 0.0, -1.0] {
            for index in 0..9 {
                let direction = up * rise + across * SIGNS[index % 3] + along * SIGNS[index / 3];
                let offset = direction.normalize_or_zero() * distance;
                if fits(capsule.moved(offset)) {
                    return Some(offset);
                }
            }
        }
        distance *= SEARCH_GROWTH;
    }
    None
}
