//! How much a level may hold. Loaders count before they make anything, so that a refusal is quick.

use glam::Vec3;
use serde_json::Value;
use traceur_motion::file::FileError;

use super::draft::{Draft, Place};

/// The most triangles that a level may have.
pub const TRIANGLE_LIMIT: usize = 10_000_000;

/// The most entities that a level may have.
pub const ENTITY_LIMIT: usize = 100_000;

/// How far from the origin a level may reach along any axis. An `f32` there has steps of 8 mm.
pub const COORDINATE_LIMIT_METRES: f32 = 100_000.0;

/// The most items in the lists of all entities together. Each copy of a repeated one has its own.
const LISTED_LIMIT: usize = 2_000_000;

/// Text counts as one listed item for every so many bytes.
const ITEM_BYTES: usize = 64;

/// How many letters are kept of a name that is only for show, and is copied to all that use it.
const NAME_LETTERS: usize = 256;

/// Something that a level may have only so much of.
#[derive(Clone, Copy)]
pub(super) enum Quota {
    Triangles,
    Entities,
    Listed,
}

/// How much of each [`Quota`] is taken.
pub(super) type Tally = [usize; 3];

impl Draft<'_> {
    /// Takes from a quota, and refuses the level if that is more than is left.
    pub fn reserve(&mut self, place: Place, quota: Quota, count: usize) -> Result<(), FileError> {
        let (limit, what) = match quota {
            Quota::Triangles => (TRIANGLE_LIMIT, "triangles"),
            Quota::Entities => (ENTITY_LIMIT, "entities"),
            Quota::Listed => (LISTED_LIMIT, "signals, waypoints and other listed items"),
        };
        let taken = &mut self.tally[quota as usize];
        *taken = taken.saturating_add(count);
        if *taken > limit {
            let cause = format!("the level has more than the limit of {limit} {what}");
            return Err(self.error(place, cause));
        }
        Ok(())
    }

    /// Refuses a point that no level can hold.
    pub fn check(&self, place: Place, point: Vec3) -> Result<Vec3, FileError> {
        let cause = if !point.is_finite() {
            format!("the point {point} is not finite")
        } else if point.abs().max_element() > COORDINATE_LIMIT_METRES {
            format!("the point {point} is beyond the limit of ±{COORDINATE_LIMIT_METRES} m")
        } else {
            return Ok(point);
        };
        Err(self.error(place, cause))
    }
}

/// What a setting takes of [`Quota::Listed`]. A vector is no list, so numbers count in fours.
pub(super) fn listed(value: &Value) -> usize {
    match value {
        Value::Array(items) if items.iter().all(Value::is_number) => items.len() / 4,
        Value::Array(items) => items.len() + items.iter().map(listed).sum::<usize>(),
        Value::Object(table) => table.values().map(listed).sum(),
        Value::String(text) => text.len() / ITEM_BYTES,
        _ => 0,
    }
}

/// The start of a material's or a node's name.
pub(super) fn shortened(name: &str) -> &str {
    let end = name.char_indices().nth(NAME_LETTERS);
    end.map_or(name, |(end, _)| &name[..end])
}
