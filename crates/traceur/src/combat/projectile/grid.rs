//! Finds the few boxes that are near a point, in one look-up.

use glam::Vec3;
use traceur_collide::Aabb;

/// Each box is listed in every cell within this distance of it, in metres.
pub const REACH: f32 = 0.5;

/// The side of a cell, in metres.
const CELL: f32 = 1.5;

/// Slots for each cell that is in use. More makes it rarer for an empty cell to share a full one's.
const SLOTS_PER_ENTRY: usize = 16;

/// Adding this to a float leaves its nearest whole number in the low bits, with no conversion.
const ROUNDER: f32 = 12_582_912.0;

/// Ends a list of entries, whose first is a dummy.
const END: u32 = 0;

/// A hashed grid of numbered boxes. It may offer a box that is far away, and never misses a near one.
pub struct Grid {
    /// The newest entry of each slot.
    slots: Vec<u32>,
    /// A box's number, and the slot's next entry.
    entries: Vec<(u32, u32)>,
    shift: u32,
}

impl Grid {
    /// How many cells a box is listed in.
    pub fn cells(bounds: Aabb) -> u64 {
        let (_, counts) = span(bounds);
        (counts.into_iter()).fold(1, |all, count| all.saturating_mul(count.into()))
    }

    pub fn new(boxes: impl Iterator<Item = (usize, Aabb)> + Clone) -> Self {
        let count: u64 = boxes.clone().map(|(_, bounds)| Self::cells(bounds)).sum();
        let slots = (count as usize * SLOTS_PER_ENTRY)
            .max(2)
            .next_power_of_two();
        let mut grid = Self {
            slots: vec![END; slots],
            entries: Vec::with_capacity(count as usize + 1),
            shift: u64::BITS - slots.ilog2(),
        };
        grid.entries.push((0, END));
        for (number, bounds) in boxes {
            let (first, counts) = span(bounds);
            let along =
                |axis: usize| (0..counts[axis]).map(move |step| first[axis].wrapping_add(step));
            for x in along(0) {
                for y in along(1) {
                    for z in along(2) {
                        let slot = grid.slot([x, y, z]);
                        grid.entries.push((number as u32, grid.slots[slot]));
                        grid.slots[slot] = grid.entries.len() as u32 - 1;
                    }
                }
            }
        }
        grid
    }

    /// The boxes that may be within [`REACH`] of `point`.
    #[inline]
    pub fn near(&self, point: Vec3) -> impl Iterator<Item = usize> {
        let mut entry = self.slots[self.slot(cell(point))];
        std::iter::from_fn(move || {
            let (number, next) = (entry != END).then(|| self.entries[entry as usize])?;
            entry = next;
            Some(number as usize)
        })
    }

    #[inline]
    fn slot(&self, cell: [u32; 3]) -> usize {
        let [x, y, z] = cell.map(u64::from);
        let mixed = (x ^ y << 21 ^ z << 42).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> self.shift) as usize
    }
}

#[inline]
fn cell(point: Vec3) -> [u32; 3] {
    (point * CELL.recip() + ROUNDER)
        .to_array()
        .map(f32::to_bits)
}

/// The first cell that a box is listed in, and how many there are along each axis.
fn span(bounds: Aabb) -> ([u32; 3], [u32; 3]) {
    let bounds = bounds.grown(REACH);
    let (first, last) = (cell(bounds.min), cell(bounds.max));
    let count = |axis: usize| last[axis].wrapping_sub(first[axis]).saturating_add(1);
    (first, std::array::from_fn(count))
}
