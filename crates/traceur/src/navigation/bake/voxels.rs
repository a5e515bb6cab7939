//! Finds the cells of a patch that a body can stand in, with Recast's voxels.

use glam::{IVec2, Vec3};
use rerecast::{Aabb3d, AreaType, CompactHeightfield, Heightfield, HeightfieldBuilder};
use traceur_collide::{Aabb, Filter, Layers};

use super::patches::{BORDER, Patch};
use super::{EROSION, HEADROOM, Survey};

/// A patch is voxelised this many layers above and below its focus at most: Recast counts to 65,535.
const MOST_LAYERS: f32 = 30_000.0;

/// Recast joins at most this many floors in a column. At the bound the higher ones get no mesh.
const MOST_FLOORS: usize = 60;

/// Recast's numbers for the neighbours along +X and +Z.
const ONWARD: [u8; 2] = [2, 1];

/// A place to stand.
pub struct Cell {
    /// Its place in the grid.
    pub at: IVec2,
    pub height: f32,
    /// The cells of the same patch that are next along X and along Z.
    pub next: [Option<u32>; 2],
    /// Whether the mesh goes on along −X and along +X, in this patch or the next.
    pub goes_on: [bool; 2],
}

/// The cells, in rows along X.
pub fn cells(survey: &Survey, patch: &Patch) -> Vec<Cell> {
    let Some((field, base)) = voxelise(survey, patch) else {
        return Vec::new();
    };
    let [along_x, along_z] = patch.cells().to_array().map(|cells| BORDER..BORDER + cells);
    let mut numbers = vec![None; field.spans.len()];
    let mut spans = Vec::new();
    for (x, z) in along_z.flat_map(|z| along_x.clone().map(move |x| (x, z))) {
        for span in field.cell_at(x as u16, z as u16).index_range() {
            if field.areas[span].is_walkable() {
                numbers[span] = Some(spans.len() as u32);
                spans.push((x, z, span));
            }
        }
    }
    let cell = |(x, z, span): (i32, i32, usize)| {
        let beside = |direction: u8| {
            let layer = field.spans[span].con(direction)?;
            Some(field.con_indices(x, z, direction, layer).2)
        };
        let goes_on = |direction| beside(direction).is_some_and(|at| field.areas[at].is_walkable());
        Cell {
            at: patch.origin + IVec2::new(x, z) - BORDER,
            height: base + (f32::from(field.spans[span].y) - 0.5) * survey.grid.layer,
            next: ONWARD.map(|direction| numbers[beside(direction)?]),
            goes_on: [0, 2].map(goes_on),
        }
    };
    spans.into_iter().map(cell).collect()
}

/// The voxels, and the height from which their layers count.
fn voxelise(survey: &Survey, patch: &Patch) -> Option<(CompactHeightfield, f32)> {
    let grid = &survey.grid;
    let triangles = (patch.triangles.iter()).map(|&at| survey.triangles[at as usize]);
    let bounds = Aabb::around(triangles.clone().flatten());
    let focus = patch.focus().max(bounds.min.y).min(bounds.max.y);
    // Layers count from the same heights in every patch, and round numbers are not on their faces.
    let lowest = bounds.min.y.max(focus - MOST_LAYERS * grid.layer);
    let base = ((lowest / grid.layer).floor() - 1.47) * grid.layer;
    let corner = grid.point(patch.origin - BORDER, base);
    let sides = (patch.cells() + 2 * BORDER).as_vec2() * grid.cell;
    let builder = HeightfieldBuilder {
        aabb: Aabb3d {
            min: Vec3::ZERO,
            max: Vec3::new(sides.x, 2.0 * MOST_LAYERS * grid.layer, sides.y),
        },
        cell_size: grid.cell,
        cell_height: grid.layer,
    };
    let mut field = builder.build().ok()?;
    for triangle in triangles {
        let area = if grid.is_floor(triangle) {
            AreaType::DEFAULT_WALKABLE
        } else {
            AreaType::NOT_WALKABLE
        };
        let local = triangle.map(|point| (point - corner).into());
        field.rasterize_triangle(local, area, grid.climb).ok()?;
    }
    field.filter_low_hanging_walkable_obstacles(grid.climb);
    // These two give the same in either order, and the second is slow for each floor that is left.
    field.filter_walkable_low_height_spans(HEADROOM);
    field.filter_ledge_spans(HEADROOM, grid.climb);
    limit_floors(&mut field);
    let mut field = field.into_compact(HEADROOM, grid.climb).ok()?;
    field.erode_walkable_area(EROSION);
    Some((field, base))
}

fn limit_floors(field: &mut Heightfield) {
    for column in 0..field.spans.len() {
        let (mut next, mut floors) = (field.spans[column], 0);
        while let Some(key) = next {
            let span = field.span_mut(key);
            floors += usize::from(span.area.is_walkable());
            if floors > MOST_FLOORS {
                span.area = AreaType::NOT_WALKABLE;
            }
            next = span.next;
        }
    }
}

impl Cell {
    /// The feet of a body that stands in its middle.
    pub fn feet(&self, survey: &Survey) -> Vec3 {
        let half = survey.grid.cell / 2.0;
        survey.grid.point(self.at, self.height) + Vec3::new(half, 0.0, half)
    }

    /// Voxels hold only faces, so to them a solid is a room.
    pub fn is_buried(&self, survey: &Survey) -> bool {
        let waist = self.feet(survey) + Vec3::Y * (survey.grid.body.height / 2.0);
        survey.scene.contains(waist, Filter::only(Layers::SOLID))
    }
}
