//! Sorts a crowd into waves, whose members are too far apart to meet and so can move at once.
//!
//! The ground is a chessboard of four colours. A wave takes one player from each square of one
//! colour, so a whole square lies between any two of them.

use glam::Vec3;

use super::moving::PROBE_REACH;
use super::{Player, PlayerId};
use crate::grid::Grid;

/// A player, and the number of its wave.
pub(super) type Member<'a> = (u32, PlayerId, &'a mut Player);

/// Numbers the members' waves for a tick of `dt` seconds, and sorts them by that.
pub(super) fn sort(members: &mut [Member], dt: f32) {
    let mut reach = 0.0_f32;
    let place = |(_, _, player): &Member| {
        let (character, body) = (&player.character, &player.tuning.body);
        // One that stands on a wall or a ceiling may reach out by its whole height.
        let girth = if character.up == Vec3::Y {
            body.radius
        } else {
            body.height
        };
        reach = reach.max(girth + character.velocity.length() * dt);
        character.position
    };
    let places: Vec<Vec3> = members.iter().map(place).collect();
    let grid = Grid::new(2.0 * (reach + PROBE_REACH), places.iter().copied());
    for ((member, &place), rank) in members.iter_mut().zip(&places).zip(grid.ranks()) {
        let colour = (grid.column(place) & 1).as_uvec2();
        member.0 = 4 * rank + 2 * colour.x + colour.y;
    }
    members.sort_by_key(|member| member.0);
}
