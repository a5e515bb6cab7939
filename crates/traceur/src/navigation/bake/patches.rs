//! Cuts a level's plan into the rectangles that are worth baking.
//!
//! They are halved nearest the seeds first, so empty space costs nothing, and a level too large for
//! the budget is meshed where it will be walked.

use std::collections::BTreeMap;

use glam::{BVec2, IVec2, Vec2, Vec3, Vec3Swizzles};
use traceur_collide::Aabb;

use super::super::index::gap;
use super::{Grid, Survey, plan};

/// The most cells that are voxelised along a side.
const TILE: i32 = 64;

/// The longest stretch of a straight wall or drop that one row of cells stands for, in cells.
const STRIP: i32 = 512;

/// Cells round a patch that are voxelised with it, so that its neighbours agree with it.
pub const BORDER: i32 = 4;

/// The budget, in cells that triangles cover. At the bound the patches still to come get no mesh.
const MOST_EFFORT: i64 = 120_000_000;

/// Sorting a triangle, a gate or a seed into a patch costs about as much as voxelising this many cells.
const SORTING_EFFORT: i64 = 4;

/// Filtering and merging a patch costs about as much as voxelising this many layers of it.
const TILE_EFFORT: i64 = 4;

/// Trying a body against a gate costs about as much as voxelising this many cells.
const GATE_EFFORT: i64 = 8;

/// A rectangle of the plan.
pub struct Patch {
    /// Its least cell.
    pub origin: IVec2,
    /// Its sides, in cells.
    pub size: IVec2,
    /// The survey's triangles that are over it.
    pub triangles: Vec<u32>,
    /// The survey's gates that a body in it may touch.
    pub gates: Vec<u32>,
    /// The seeds that may be the nearest to some part of it, the nearest to the whole first.
    seeds: Vec<Vec3>,
    /// Whether it is the same all along X, and all along Z.
    uniform: BVec2,
}

/// The patches to bake, and whether they are all that there are.
pub fn patches(survey: &Survey) -> (Vec<Patch>, bool) {
    let Some(whole) = Patch::whole(survey) else {
        return (Vec::new(), true);
    };
    let (mut waiting, mut done, mut effort) = (BTreeMap::new(), Vec::new(), 0);
    waiting.extend(whole.part(survey, whole.origin, whole.size));
    while let Some((_, patch)) = waiting.pop_first() {
        let parts = patch.parts();
        effort += if parts == IVec2::ONE {
            patch.baking_effort(survey)
        } else {
            SORTING_EFFORT * (patch.triangles.len() + patch.gates.len() + patch.seeds.len()) as i64
        };
        if effort > MOST_EFFORT {
            return (done, false);
        }
        if parts == IVec2::ONE {
            done.push(patch);
            continue;
        }
        let size = patch.size / parts;
        for (x, z) in (0..parts.x).flat_map(|x| (0..parts.y).map(move |z| (x, z))) {
            waiting.extend(patch.part(survey, patch.origin + IVec2::new(x, z) * size, size));
        }
    }
    (done, true)
}

impl Patch {
    /// A square round the whole level.
    fn whole(survey: &Survey) -> Option<Self> {
        survey.triangles.first()?;
        let (grid, bounds) = (
            &survey.grid,
            Aabb::around(survey.triangles.iter().flatten().copied()),
        );
        let origin = grid.cell_at(bounds.min.xz()).div_euclid(IVec2::splat(TILE)) * TILE;
        let span = (grid.cell_at(bounds.max.xz()) - origin).max_element() + 1;
        Some(Self {
            origin,
            size: IVec2::splat((span.max(TILE) as u32).next_power_of_two() as i32),
            triangles: (0..survey.triangles.len() as u32).collect(),
            gates: (0..survey.gates.len() as u32).collect(),
            seeds: survey.seeds.clone(),
            uniform: BVec2::FALSE,
        })
    }

    /// A part of it, with its place in the queue, if that may hold a floor.
    fn part(&self, survey: &Survey, origin: IVec2, size: IVec2) -> Option<([i32; 3], Self)> {
        let bounds = survey.grid.column(origin - BORDER, size + 2 * BORDER);
        let triangle = |at: &u32| survey.triangles[*at as usize];
        let triangles = those(&self.triangles, |at| plan::meets(triangle(at), bounds));
        let faces = triangles.iter().map(triangle);
        if !faces.clone().any(|face| survey.grid.is_floor(face)) {
            return None;
        }
        let reach = bounds.grown(survey.grid.body.radius);
        let gates = those(&self.gates, |&at| {
            survey.gates[at as usize].bounds.overlaps(reach)
        });
        let is_uniform = |along| gates.is_empty() && plan::is_uniform(faces.clone(), bounds, along);
        let uniform = BVec2::new(is_uniform(Vec3::X), is_uniform(Vec3::Z));

        let away = |seed: &Vec3| gap(bounds, *seed).length();
        let (first, distance) = (self.seeds.iter().map(away).enumerate())
            .min_by(|one, other| one.1.total_cmp(&other.1))?;
        let mut seeds = self.seeds.clone();
        seeds.swap(0, first);
        let furthest = distance + bounds.size().xz().length();
        let patch = Self {
            origin,
            size,
            triangles,
            gates,
            seeds: those(&seeds, |seed| away(seed) <= furthest),
            uniform,
        };
        Some(([distance as i32, origin.x, origin.y], patch))
    }

    /// Into how many it must be cut along X and along Z.
    fn parts(&self) -> IVec2 {
        let longest = if self.uniform.all() { i32::MAX } else { STRIP };
        let most = IVec2::select(self.uniform, IVec2::splat(longest), IVec2::splat(TILE));
        IVec2::select(self.size.cmpgt(most), IVec2::splat(2), IVec2::ONE)
    }

    /// How many cells along each side are voxelised. Where it is uniform, one stands for them all.
    pub fn cells(&self) -> IVec2 {
        IVec2::select(self.uniform, IVec2::ONE, self.size)
    }

    /// The height of the nearest seed.
    pub fn focus(&self) -> f32 {
        self.seeds[0].y
    }

    fn baking_effort(&self, survey: &Survey) -> i64 {
        let (cell, sides) = (survey.grid.cell, (self.cells() + 2 * BORDER).as_vec2());
        let area = sides.element_product() as i64;
        let covered = |&at: &u32| {
            let [a, b, c] = survey.triangles[at as usize].map(|corner| corner.xz());
            let (ab, ac) = ((b - a) / cell, (c - a) / cell);
            let outline = (ab.abs() + ac.abs()).min(sides);
            let cells = ab.perp_dot(ac).abs() / 2.0 + outline.element_sum() + 1.0;
            (cells as i64).min(area)
        };
        let barred = |&at: &u32| {
            let reach = (survey.gates[at as usize].bounds).grown(survey.grid.body.radius);
            Vec2::min(reach.size().xz() / cell, sides).element_product() as i64
        };
        TILE_EFFORT * area
            + self.triangles.iter().map(covered).sum::<i64>()
            + GATE_EFFORT * self.gates.iter().map(barred).sum::<i64>()
    }
}

fn those<T: Copy>(all: &[T], wanted: impl Fn(&T) -> bool) -> Vec<T> {
    all.iter().copied().filter(wanted).collect()
}

impl Grid {
    /// All that is over and under a rectangle of cells.
    fn column(&self, origin: IVec2, size: IVec2) -> Aabb {
        let height = f32::MAX / 4.0;
        Aabb {
            min: self.point(origin, -height),
            max: self.point(origin + size, height),
        }
    }
}
