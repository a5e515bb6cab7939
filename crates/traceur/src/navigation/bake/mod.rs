//! Makes a mesh: patches of the plan, then voxels, then trapezoids, then the links between them.

mod patches;
mod plan;
mod stitch;
mod trapezoids;
mod voxels;

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3};
use traceur_collide::{Aabb, Layers, Scene};
use traceur_motion::Body;

use self::patches::Patch;
use self::trapezoids::Trapezoid;
use super::Navmesh;
use super::gate::{Gate, Gates};
use super::index::Index;
use super::polygon::Polygon;
use crate::cores;
use crate::level::Level;

/// Cells taken off every edge of a floor. With half the cell that is left, they make one radius, so
/// a passage narrower than the body has no mesh, and one a fifth wider always has.
const EROSION: u16 = 2;

/// A body is this many layers of voxels tall.
const HEADROOM: u16 = 72;

/// The grid is this share of a cell off the origin, so that walls at round numbers are not on its lines.
const GRID_SHIFT: f32 = 0.37;

/// Enemies in one square of this side, in metres, are one seed.
const SEED_SPACING_METRES: f32 = 64.0;

/// The voxels for one body.
pub(super) struct Grid {
    pub body: Body,
    /// A voxel's width and height, in metres.
    cell: f32,
    layer: f32,
    /// The highest step, in layers.
    climb: u16,
    floor_cosine: f32,
}

impl Grid {
    fn new(body: Body) -> Self {
        let cell = body.radius / (f32::from(EROSION) + 0.5);
        let layer = body.height / f32::from(HEADROOM);
        // Voxels make a ramp into steps, which Recast judges two at a time.
        let ramp = 2.0 * cell * libm::tanf(body.slope_limit.min(45.0).to_radians()) + layer;
        Self {
            body,
            cell,
            layer,
            climb: (body.step_height.max(ramp) / layer + 0.01).min(f32::from(HEADROOM / 2)) as u16,
            floor_cosine: libm::cosf(body.slope_limit.to_radians()) - 1e-4,
        }
    }

    /// The least corner of a cell.
    fn point(&self, cell: IVec2, height: f32) -> Vec3 {
        let plan = (cell.as_vec2() + GRID_SHIFT) * self.cell;
        Vec3::new(plan.x, height, plan.y)
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        (point / self.cell - GRID_SHIFT).floor().as_ivec2()
    }

    /// Either face will do: open meshes collide on both, whichever way they are wound.
    pub fn is_floor(&self, [a, b, c]: [Vec3; 3]) -> bool {
        let normal = (b - a).cross(c - a);
        normal.y.abs() > self.floor_cosine * normal.length()
    }

    /// How far a polygon's side may be above or below its cells, in metres.
    fn height_tolerance(&self) -> f32 {
        self.body.height / 7.0
    }
}

/// What a mesh is laid over.
#[derive(Clone, Debug)]
pub(super) struct Ground {
    /// The fixed solids.
    pub scene: Scene,
    /// Where there are characters that the level does not place.
    pub walkers: Vec<Vec3>,
}

/// All that a bake reads.
pub(super) struct Survey {
    pub grid: Grid,
    /// The fixed solids.
    pub scene: Scene,
    /// Their faces, and those of gates that are bridges.
    triangles: Vec<[Vec3; 3]>,
    gates: Vec<Gate>,
    /// Where walkers will be.
    seeds: Vec<Vec3>,
}

impl Survey {
    fn new(level: &Level, ground: Ground, body: Body) -> Self {
        let (grid, Ground { scene, walkers }) = (Grid::new(body), ground);
        let mut triangles = Vec::new();
        for (_, solid) in scene.solids() {
            if let Some(shape) = solid
                .as_shape()
                .filter(|_| solid.layers().meets(Layers::SOLID))
            {
                shape.triangles_in(shape.bounds(), |triangle| {
                    triangles.push(triangle.map(|corner| solid.pose().apply(corner)));
                });
            }
        }
        let gates = Gate::all(level, &grid, &scene, &mut triangles);
        let enemies = level
            .entities
            .iter()
            .filter(|entity| entity.class() == "enemy");
        let places = enemies.map(|entity| entity.pose.translation).chain(walkers);
        let square = |seed: Vec3| {
            (
                (seed / SEED_SPACING_METRES).floor().as_ivec3().to_array(),
                seed,
            )
        };
        let places = places.chain([level.start.position]);
        let seeds: BTreeMap<_, _> = places.filter(|seed| seed.is_finite()).map(square).collect();
        Self {
            grid,
            scene,
            triangles,
            gates,
            seeds: seeds.into_values().collect(),
        }
    }

    fn trapezoids(&self, patch: &Patch) -> Vec<Trapezoid> {
        let cells = voxels::cells(self, patch);
        let reach = Aabb::around(cells.iter().map(|cell| cell.feet(self)));
        let reach = reach.grown(self.grid.body.height);
        let gates = (patch.gates.iter()).map(|&at| (at, &self.gates[at as usize]));
        let near = |(_, gate): &(u32, &Gate)| gate.bounds.overlaps(reach);
        let gates: Vec<_> = gates.filter(near).collect();
        let terms_at = |feet: Vec3| {
            let terms = gates
                .iter()
                .filter_map(|(at, gate)| gate.term(*at, self, feet));
            terms.collect()
        };
        let terms: Vec<_> = cells.iter().map(|cell| terms_at(cell.feet(self))).collect();
        let mut shapes = trapezoids::trapezoids(self, &cells, &terms);
        for corner in shapes.iter_mut().flat_map(|shape| &mut shape.corners) {
            *corner = patch.origin + (*corner - patch.origin) * (patch.size / patch.cells());
        }
        shapes
    }
}

/// Whether a bake would be complete.
pub(super) fn fits(level: &Level, ground: Ground, body: Body) -> bool {
    patches::patches(&Survey::new(level, ground, body)).1
}

/// The mesh of `ground` for `body`, cut round the level's gates.
pub(super) fn bake(level: &Level, ground: Ground, body: Body) -> Navmesh {
    let survey = Survey::new(level, ground, body);
    let (patches, complete) = patches::patches(&survey);
    let shapes = cores::map(patches.len(), 1, |at| survey.trapezoids(&patches[at]));
    let shapes: Vec<_> = shapes.into_iter().flatten().collect();

    let (mut terms, mut numbers) = (vec![Vec::new()], BTreeMap::from([(&[][..], 0)]));
    let mut polygons = Vec::with_capacity(shapes.len());
    for shape in &shapes {
        polygons.push(Polygon {
            corners: [0, 1, 2, 3].map(|at| survey.grid.point(shape.corners[at], shape.heights[at])),
            terms: *numbers.entry(&shape.terms).or_insert_with(|| {
                terms.push(shape.terms.clone());
                terms.len() as u32 - 1
            }),
            links: 0..0,
            island: 0,
        });
    }
    Navmesh {
        body,
        links: stitch::stitch(&survey.grid, &shapes, &mut polygons),
        index: Index::new(polygons.iter().map(Polygon::bounds)),
        polygons,
        gates: Gates::new(survey.gates),
        terms,
        complete,
        scene: survey.scene,
        cover: Default::default(),
        fields: Default::default(),
    }
}
