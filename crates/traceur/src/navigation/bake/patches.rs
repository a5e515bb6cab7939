//! Cuts a level's plan into the squares that are worth baking.
//!
//! A quadtree is split nearest the seeds first, so empty space costs nothing, and a level too large
//! for the budget is meshed where it will be walked.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles};
use traceur_collide::Aabb;

use super::super::index::gap;
use super::{Grid, Survey};

/// The side of a square that is voxelised, in cells.
pub const TILE: i32 = 64;

/// Cells round a square that are voxelised with it, so that its neighbours agree with it.
pub const BORDER: i32 = 4;

/// The budget, in cells that triangles cover. At the bound the squares still to come get no mesh.
const MOST_EFFORT: i64 = 120_000_000;

/// Sorting a triangle into a square costs about as much as voxelising this many cells.
const SORTING_EFFORT: i64 = 4;

/// Filtering and merging a tile costs about as much as voxelising this many layers of it.
const TILE_EFFORT: i64 = 4;

/// A square of the plan.
pub struct Patch {
    /// Its least cell.
    pub origin: IVec2,
    /// Its side, in cells.
    pub size: i32,
    /// The survey's triangles that are over it.
    pub triangles: Vec<u32>,
    /// Whether it is the same all over: level floors, with no edge and no gate.
    pub plain: bool,
    /// The height of the nearest seed.
    pub focus: f32,
}

/// The squares to bake, and whether they are all that there are.
pub fn patches(survey: &Survey) -> (Vec<Patch>, bool) {
    let grid = &survey.grid;
    let bounds = Aabb::around(survey.triangles.iter().flatten().copied());
    if survey.triangles.is_empty() {
        return (Vec::new(), true);
    }
    let origin = grid.cell_at(bounds.min.xz()).div_euclid(IVec2::splat(TILE)) * TILE;
    let span = (grid.cell_at(bounds.max.xz()) - origin).max_element() + 1;
    let size = (span.max(TILE) as u32).next_power_of_two() as i32;
    let all: Vec<u32> = (0..survey.triangles.len() as u32).collect();

    let (mut waiting, mut done, mut effort) = (BTreeMap::new(), Vec::new(), 0);
    waiting.extend(Patch::new(survey, origin, size, &all));
    while effort < MOST_EFFORT
        && let Some((_, patch)) = waiting.pop_first()
    {
        if patch.plain || patch.size == TILE {
            effort += patch.effort(survey);
            done.push(patch);
            continue;
        }
        let half = patch.size / 2;
        for corner in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let origin = patch.origin + corner * half;
            waiting.extend(Patch::new(survey, origin, half, &patch.triangles));
        }
        effort += SORTING_EFFORT * patch.triangles.len() as i64;
    }
    (done, waiting.is_empty())
}

impl Patch {
    /// The square with its place in the queue, if it may hold a floor.
    fn new(survey: &Survey, origin: IVec2, size: i32, among: &[u32]) -> Option<([i32; 3], Self)> {
        let bounds = survey.grid.column(origin - BORDER, size + 2 * BORDER);
        let reach = bounds.grown(survey.grid.body.radius);
        let mut plain = !survey.gates.iter().any(|gate| gate.bounds.overlaps(reach));
        let mut has_floor = false;
        let mut triangles = among.to_vec();
        triangles.retain(|&at| {
            let triangle = survey.triangles[at as usize];
            let Some(whole) = covers(triangle, bounds) else {
                return false;
            };
            plain &= whole && triangle.iter().all(|corner| corner.y == triangle[0].y);
            has_floor = has_floor || survey.grid.is_floor(triangle);
            true
        });
        triangles.shrink_to_fit();
        let away = |seed: &Vec3| (gap(bounds, *seed).length() as i32, seed.y);
        let (distance, focus) = survey.seeds.iter().map(away).min_by_key(|seed| seed.0)?;
        let patch = Self {
            origin,
            size,
            triangles,
            plain,
            focus,
        };
        has_floor.then_some(([distance, origin.x, origin.y], patch))
    }

    /// How many cells along each side are voxelised. One stands for the whole of a plain square.
    pub fn cells(&self) -> i32 {
        if self.plain { 1 } else { self.size }
    }

    fn effort(&self, survey: &Survey) -> i64 {
        let side = self.cells() + 2 * BORDER;
        let covered = |&at: &u32| {
            let [a, b, c] = survey.triangles[at as usize].map(|corner| corner.xz());
            let (ab, ac) = ((b - a) / survey.grid.cell, (c - a) / survey.grid.cell);
            let outline = (ab.abs() + ac.abs()).min(Vec2::splat(side as f32));
            let cells = ab.perp_dot(ac).abs() / 2.0 + outline.element_sum() + 1.0;
            (cells as i64).min(i64::from(side * side))
        };
        TILE_EFFORT * i64::from(side * side) + self.triangles.iter().map(covered).sum::<i64>()
    }
}

/// `None` if the triangle misses the box in plan, and otherwise whether it covers all of it.
fn covers(triangle: [Vec3; 3], bounds: Aabb) -> Option<bool> {
    if !Aabb::around(triangle).overlaps(bounds) {
        return None;
    }
    let (centre, half) = (bounds.centre().xz(), bounds.size().xz().as_dvec2() / 2.0);
    let [a, b, c] = triangle.map(|corner| corner.xz().as_dvec2() - centre.as_dvec2());
    let winding = (b - a).perp_dot(c - a).signum();
    let mut whole = true;
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let inward: DVec2 = (to - from).perp() * winding;
        let (depth, reach) = (-inward.dot(from), inward.abs().dot(half));
        if depth < -reach {
            return None;
        }
        whole &= depth > reach;
    }
    Some(whole)
}

impl Grid {
    /// All that is over and under a square of cells.
    fn column(&self, origin: IVec2, size: i32) -> Aabb {
        let height = f32::MAX / 4.0;
        Aabb {
            min: self.point(origin, -height),
            max: self.point(origin + size, height),
        }
    }
}
