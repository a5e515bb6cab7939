//! Merges cells into runs along X, and runs into trapezoids.
//!
//! Only a side with nothing beyond it is straightened. So trapezoids meet exactly where their cells
//! do, and the mesh joins what the voxels join, however narrow the way.

use glam::IVec2;

use super::super::gate::Term;
use super::Survey;
use super::voxels::Cell;

/// How far a straightened side may be from its cells, in cells.
const SIDE_TOLERANCE: f32 = 0.9;

/// A polygon on the grid, with its corners in the order of a mesh's.
pub struct Trapezoid {
    pub corners: [IVec2; 4],
    pub heights: [f32; 4],
    pub terms: Vec<Term>,
}

/// Cells side by side along X.
struct Run {
    cells: Vec<usize>,
    /// The one run that it meets along +Z, and the one along −Z.
    meets: [Meets; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Meets {
    Nothing,
    One(usize),
    Several,
}

impl Meets {
    fn add(&mut self, run: usize) {
        let only = *self == Self::Nothing || *self == Self::One(run);
        *self = if only { Self::One(run) } else { Self::Several };
    }
}

/// One end of a run.
#[derive(Clone, Copy)]
struct End {
    x: i32,
    height: f32,
    /// Whether the mesh goes on beyond it.
    open: bool,
}

/// `terms` has an entry for each cell.
pub fn trapezoids(survey: &Survey, cells: &[Cell], terms: &[Vec<Term>]) -> Vec<Trapezoid> {
    let tolerance = survey.grid.height_tolerance();
    let runs = runs(cells, terms, tolerance);
    let end = |run: usize, hand: usize| {
        let run = &runs[run].cells;
        let cell = &cells[run[hand * (run.len() - 1)]];
        End {
            x: cell.at.x + hand as i32,
            height: cell.height,
            open: cell.goes_on[hand],
        }
    };
    let (mut used, mut found) = (vec![false; runs.len()], Vec::new());
    for first in 0..runs.len() {
        if used[first] {
            continue;
        }
        let cell = runs[first].cells[0];
        let (mut last, mut sides) = (first, [0, 1].map(|hand| vec![end(first, hand)]));
        let mut rows = 1;
        while let Meets::One(next) = runs[last].meets[0]
            && runs[next].meets[1] == Meets::One(last)
            && terms[runs[next].cells[0]] == terms[cell]
            && (0..2).all(|hand| {
                sides[hand].push(end(next, hand));
                is_straight(&sides[hand], tolerance)
            })
        {
            (last, used[next]) = (next, true);
            rows += 1;
        }
        if !cells[cell].is_buried(survey) {
            let ends = [end(first, 0), end(first, 1), end(last, 1), end(last, 0)];
            let row = |corner: usize| cells[cell].at.y + if corner < 2 { 0 } else { rows };
            found.push(Trapezoid {
                corners: std::array::from_fn(|at| IVec2::new(ends[at].x, row(at))),
                heights: ends.map(|end| end.height),
                terms: terms[cell].clone(),
            });
        }
    }
    found
}

/// The runs, by rows.
fn runs(cells: &[Cell], terms: &[Vec<Term>], tolerance: f32) -> Vec<Run> {
    let (mut runs, mut run_of) = (Vec::new(), vec![None; cells.len()]);
    for first in 0..cells.len() {
        if run_of[first].is_some() {
            continue;
        }
        let next = |&at: &usize| {
            let next = cells[at].next[0]? as usize;
            (run_of[next].is_none() && terms[next] == terms[first]).then_some(next)
        };
        let row: Vec<usize> = std::iter::successors(Some(first), next).collect();
        split_at_bends(cells, &row, tolerance, &mut |piece| {
            piece.iter().for_each(|&at| run_of[at] = Some(runs.len()));
            runs.push(Run {
                cells: piece.to_vec(),
                meets: [Meets::Nothing; 2],
            });
        });
    }
    for (cell, run) in cells.iter().zip(&run_of) {
        let beyond = cell.next[1].and_then(|next| run_of[next as usize]);
        if let Some((run, beyond)) = run.zip(beyond) {
            runs[run].meets[0].add(beyond);
            runs[beyond].meets[1].add(run);
        }
    }
    runs
}

/// Splits a row until each piece has one slope. It splits at the roundest X, so that neighbouring
/// rows split alike and can still be merged.
fn split_at_bends(cells: &[Cell], row: &[usize], tolerance: f32, keep: &mut impl FnMut(&[usize])) {
    let roundest = (1..row.len()).max_by_key(|&at| cells[row[at]].at.x.trailing_zeros());
    match roundest {
        Some(at) if !is_even(row.len(), |at| cells[row[at]].height, tolerance) => {
            split_at_bends(cells, &row[..at], tolerance, keep);
            split_at_bends(cells, &row[at..], tolerance, keep);
        }
        _ => keep(row),
    }
}

/// Whether the ends of successive runs make one side.
fn is_straight(ends: &[End], height_tolerance: f32) -> bool {
    let (count, x) = (ends.len(), |at: usize| (ends[at].x - ends[0].x) as f32);
    let slant = x(count - 1) / count as f32;
    let tolerance = if ends.iter().any(|end| end.open) {
        0.0
    } else {
        SIDE_TOLERANCE * (1.0 + slant * slant).sqrt()
    };
    is_even(count, x, tolerance) && is_even(count, |at| ends[at].height, height_tolerance)
}

/// Whether values at the middles of `count` cells are near the line that has the first and the last
/// of them at its far ends.
fn is_even(count: usize, value: impl Fn(usize) -> f32, tolerance: f32) -> bool {
    let (first, rate) = (value(0), (value(count - 1) - value(0)) / count as f32);
    (0..count).all(|at| (first + rate * (at as f32 + 0.5) - value(at)).abs() <= tolerance)
}
