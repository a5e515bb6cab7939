//! Where a player begins, and how a place is found when the file names none.

use std::cmp::Reverse;
use std::f32::consts::{FRAC_PI_4, SQRT_2};

use glam::{DAffine3, DVec3, Vec3};
use traceur_collide::{Capsule, Filter, Layers, Pose, Scene};

use super::piece::area_vector;
use super::{Form, Level, Role};
use crate::mechanism::Origin;

/// The body that must fit at a start: that of the largest preset.
const RADIUS_METRES: f32 = 0.5;
const HEIGHT_METRES: f32 = 2.0;
/// Feet are put this far above a floor, to be outside it whatever the rounding.
const CLEARANCE_METRES: f32 = 0.01;
/// How far a start that is sunk in the floor may be raised: enough for one placed by its middle.
const LIFT_METRES: f32 = 1.0;
/// The cosine of the steepest floor to start on, about 40°.
const LEAST_FLATNESS: f64 = 0.76;
/// How many places are tried, whatever the size of the level.
const SAMPLES: usize = 512;
/// Fewer are tried once this many triangles have been found underfoot, as where a block is repeated
/// on the spot: every ray there meets them all.
const UNDERFOOT_LIMIT: usize = 50_000;
/// A place is judged by walking away from it, for this many strides in each of eight directions.
const STRIDES: usize = 8;
const STRIDE_METRES: f32 = 1.0;
/// The most that the floor may rise or fall in a stride.
const RISE_METRES: f32 = 0.6;
/// A ceiling or wall further off than this does not make a place indoors.
const ROOM_METRES: f32 = 1000.0;
/// With fewer of its places indoors than one in this many, a level is a landscape with buildings.
const INDOOR_RARITY: usize = 8;

/// Where a player begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Start {
    /// The feet.
    pub position: Vec3,
    /// Radians: 0 faces −Z and positive turns left.
    pub yaw: f32,
}

/// How a level came by its [`Start`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StartNote {
    /// Whether it is the file's own.
    pub found: Found,
    /// Where the start that is used is written, if it is.
    pub origin: Option<Origin>,
}

/// Whether a start is the file's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Found {
    /// It is where the file says.
    Written,
    /// The file's was sunk in a floor, and has been raised out of it.
    Raised,
    /// The file has none that can be used, so a safe floor was chosen.
    Guessed,
    /// There is no floor to stand on either.
    #[default]
    Nowhere,
}

impl Start {
    /// At a transform's origin, facing along its −Z.
    pub(super) fn from_transform(transform: DAffine3) -> Self {
        let back = transform.matrix3.z_axis.normalize_or(DVec3::Z);
        Self {
            position: transform.translation.as_vec3(),
            yaw: libm::atan2(back.x, back.z) as f32,
        }
    }

    /// Itself if its feet are free, else the floor just above them, if there is one.
    pub(super) fn unburied(self, scene: &Scene) -> Option<Self> {
        let buried = |point| scene.contains(point, Filter::default());
        let above = self.position + Vec3::Y * LIFT_METRES;
        if !buried(self.position + Vec3::Y * CLEARANCE_METRES) {
            return Some(self);
        }
        let floor = scene.ray(above, self.position - above, Filter::default());
        let position = floor.filter(|_| !buried(above))?.point + Vec3::Y * CLEARANCE_METRES;
        Some(Self { position, ..self })
    }
}

/// A dry place with headroom and as much floor round it as can be found, facing the open.
pub(super) fn safe_floor(level: &Level) -> Option<Start> {
    let scene = level.furnished_scene();
    let mut figures = vec![(Pose::default(), &level.pieces, &level.materials)];
    // What moves, or comes and goes, is a floor to begin on only if there is no other.
    for entity in level.solid_entities().filter(|_| level.pieces.is_empty()) {
        let figure = entity.figure();
        figures.push((entity.pose, &figure.pieces, &figure.materials));
    }
    let solids = || {
        let pieces = figures.iter().flat_map(|&(pose, pieces, materials)| {
            pieces.iter().map(move |piece| (pose, piece, materials))
        });
        pieces.filter(|(_, piece, _)| piece.role == Role::Solid)
    };
    // Hidden faces and the backs of shells can be stood on, but were seldom meant to be.
    [true, false].into_iter().find_map(|strict| {
        let floors = solids().flat_map(|(pose, piece, materials)| {
            let faces = piece.faces(materials);
            faces.filter_map(move |(triangle, material)| {
                let triangle = triangle.map(|corner| pose.apply(corner));
                let area = area_vector(triangle);
                let two_sided = !strict && piece.form == Form::Mesh;
                let level_area = if two_sided { area.y.abs() } else { area.y };
                let flat = level_area > LEAST_FLATNESS * area.length();
                (flat && (material.visible || !strict)).then_some((triangle, level_area))
            })
        });
        best_place(&scene, scatter(&floors.collect::<Vec<_>>()))
    })
}

/// Points spread evenly over triangles, given each one's area.
fn scatter(floors: &[([Vec3; 3], f64)]) -> Vec<Vec3> {
    // Steps of the plastic number's inverse powers fill a square without clumps.
    const STEPS: [f32; 2] = [0.754_877_7, 0.569_840_3];
    let spacing = floors.iter().map(|(_, area)| area).sum::<f64>() / SAMPLES as f64;
    let mut points = Vec::new();
    let mut covered = 0.0;
    for &([a, b, c], area) in floors {
        covered += area;
        while (points.len() as f64 + 0.5) * spacing < covered {
            let [u, v] = STEPS.map(|step| (step * (points.len() + 1) as f32).fract());
            let [u, v] = if u + v > 1.0 {
                [1.0 - u, 1.0 - v]
            } else {
                [u, v]
            };
            points.push(a + (b - a) * u + (c - a) * v + Vec3::Y * CLEARANCE_METRES);
        }
    }
    points
}

fn best_place(scene: &Scene, mut places: Vec<Vec3>) -> Option<Start> {
    let mut underfoot = 0;
    places.retain(|&feet| {
        underfoot < UNDERFOOT_LIMIT && {
            let sole = Capsule::sphere(feet + Vec3::Y * CLEARANCE_METRES, 4.0 * CLEARANCE_METRES);
            scene.contacts(sole, Filter::default(), |_| underfoot += 1);
            fits(scene, feet)
        }
    });
    let mut indoors = places.clone();
    indoors.retain(|&feet| is_indoors(scene, feet));
    if indoors.len() * INDOOR_RARITY >= places.len() {
        places = indoors;
    }
    // Of places with equal room, the best is on the main storey and not on a roof, and central.
    places.sort_by(|a, b| a.y.total_cmp(&b.y));
    let storey = places.get(places.len() / 2)?.y;
    let middle = places.iter().sum::<Vec3>() / places.len() as f32;
    places.sort_by_key(|feet| {
        let storeys_away = ((feet.y - storey).abs() / HEIGHT_METRES) as u32;
        Reverse((
            storeys_away,
            (feet.distance(middle) / CLEARANCE_METRES) as u32,
        ))
    });
    let walked = places.into_iter().map(|feet| {
        let walks = headings().map(|(_, heading)| strides(scene, feet, heading));
        (feet, walks)
    });
    // The last of equals wins.
    let (position, walks) = walked
        .max_by_key(|(_, walks)| (walks.iter().copied().min(), walks.iter().sum::<usize>()))?;
    let ways = headings().into_iter().zip(walks).rev();
    let ((yaw, _), _) = ways.max_by_key(|&(_, strides)| strides)?;
    Some(Start { position, yaw })
}

/// Eight yaws, each with the direction that it faces.
fn headings() -> [(f32, Vec3); 8] {
    [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0].map(|eighths| {
        let yaw = eighths * FRAC_PI_4;
        (yaw, -Vec3::new(libm::sinf(yaw), 0.0, libm::cosf(yaw)))
    })
}

fn fits(scene: &Scene, feet: Vec3) -> bool {
    // A capsule resting on a 45° slope has its lowest point this far above it.
    let raised = RADIUS_METRES * (SQRT_2 - 1.0);
    let body = Capsule::standing(
        feet + Vec3::Y * raised,
        Vec3::Y,
        RADIUS_METRES,
        HEIGHT_METRES - raised,
    );
    !scene.overlaps(body, Filter::default())
        && !scene.contains(feet, Filter::only(Layers::SOLID | Layers::WATER))
}

/// Under a ceiling, with walls on most sides.
fn is_indoors(scene: &Scene, feet: Vec3) -> bool {
    let head = feet + Vec3::Y * HEIGHT_METRES;
    let blocked = |way: Vec3| (scene.ray(head, way * ROOM_METRES, Filter::default())).is_some();
    let walls = headings().into_iter().filter(|&(_, way)| blocked(way));
    blocked(Vec3::Y) && 2 * walls.count() > headings().len()
}

/// How far one can walk before meeting a wall or a drop.
fn strides(scene: &Scene, feet: Vec3, heading: Vec3) -> usize {
    let stride = heading * STRIDE_METRES;
    let rise = Vec3::Y * RISE_METRES;
    let next = |&feet: &Vec3| {
        let wall = scene.ray(feet + rise, stride, Filter::default());
        let floor = scene.ray(feet + rise + stride, -2.0 * rise, Filter::default());
        floor.filter(|_| wall.is_none()).map(|hit| hit.point)
    };
    let places = std::iter::successors(next(&feet), next);
    places.take(STRIDES).count()
}
