//! From a patch's control points to triangles. A patch is a grid of quadratic Bézier surfaces.

use glam::DVec3;

use crate::level::piece::fan;

/// How far, in map units, the triangles may stray from a curve.
const TOLERANCE_UNITS: f64 = 1.0;
/// Each curve is cut into at least two chords, since straight edges can bound a twisted surface.
const CHORDS: std::ops::RangeInclusive<f64> = 2.0..=16.0;

pub struct Surface<'a> {
    rows: &'a [Vec<DVec3>],
    /// How many chords each curve is cut into, down the rows and along them.
    chords: [usize; 2],
}

impl<'a> Surface<'a> {
    pub fn new(rows: &'a [Vec<DVec3>]) -> Self {
        let chords = [chords(&transposed(rows)), chords(rows)];
        Self { rows, chords }
    }

    /// How many [`Self::triangles`] there are.
    pub fn count(&self) -> usize {
        let curves = (self.rows.len() / 2) * (self.rows[0].len() / 2);
        curves.saturating_mul(2 * self.chords[0] * self.chords[1])
    }

    pub fn triangles(&self) -> Vec<[DVec3; 3]> {
        let [down, along] = self.chords;
        let columns = sampled(&transposed(&sampled(self.rows, along)), down);
        let mut triangles = Vec::new();
        for pair in columns.windows(2) {
            for (this, next) in pair[0].windows(2).zip(pair[1].windows(2)) {
                triangles.extend(fan(&[this[0], this[1], next[1], next[0]]));
            }
        }
        triangles
    }
}

fn curves(row: &[DVec3]) -> impl Iterator<Item = [DVec3; 3]> {
    row.array_windows().step_by(2).copied()
}

/// A quadratic strays |a − 2b + c| / 4n² from its n chords.
fn chords(rows: &[Vec<DVec3>]) -> usize {
    let curves = rows.iter().flat_map(|row| curves(row));
    let bend = (curves.map(|[a, b, c]| (a - 2.0 * b + c).length())).fold(0.0, f64::max);
    let needed = (bend / (4.0 * TOLERANCE_UNITS)).sqrt().ceil();
    needed.clamp(*CHORDS.start(), *CHORDS.end()) as usize
}

fn sampled(rows: &[Vec<DVec3>], chords: usize) -> Vec<Vec<DVec3>> {
    let sample = |row: &Vec<DVec3>| {
        let points = curves(row).flat_map(|[a, b, c]| {
            let fractions = (1..=chords).map(move |chord| chord as f64 / chords as f64);
            fractions.map(move |t| a.lerp(b, t).lerp(b.lerp(c, t), t))
        });
        [row[0]].into_iter().chain(points).collect()
    };
    rows.iter().map(sample).collect()
}

fn transposed(rows: &[Vec<DVec3>]) -> Vec<Vec<DVec3>> {
    let column = |index| rows.iter().map(|row: &Vec<DVec3>| row[index]).collect();
    (0..rows[0].len()).map(column).collect()
}
