//! Quake `.map` files: the Standard, Valve 220, Quake 2 and Quake 3 dialects.

mod brush;
mod classes;
mod patch;
mod syntax;
mod textures;

use glam::{DVec3, Vec3};
use traceur_motion::file::{FileError, Source};

use super::draft::{Draft, is_degenerate};
use super::piece::fan;
use super::{BrushCounts, Form, Level, Material, Role, Start};
use brush::Plane;
use classes::Class;
use syntax::{Brush, Entity, Patch};

const UNITS_PER_METRE: f64 = 32.0;
/// How far a player start's origin is above the feet.
const ORIGIN_HEIGHT_UNITS: f64 = 24.0;
/// How far from a solid ladder's sides it can be climbed.
const LADDER_REACH_UNITS: f64 = 8.0;
/// Clipping a brush takes time that grows as the square of its sides.
const SIDE_LIMIT: usize = 1024;
/// The classes that give a start, best first.
const STARTS: [&str; 2] = ["info_player_start", "info_player_deathmatch"];

pub(super) fn load(source: &Source) -> Result<Level, FileError> {
    let entities = syntax::parse(source)?;
    let quake3 = is_quake3(source, &entities);
    let mut draft = Draft::new(source);
    draft.counts = Some(BrushCounts {
        brushes: entities.iter().map(|entity| entity.brushes.len()).sum(),
        patches: entities.iter().map(|entity| entity.patches.len()).sum(),
    });
    let world = entities.iter().find(|entity| is_a(entity, "worldspawn"));
    let title = world.map(|world| world.text("message").replace("\\n", " "));
    draft.title = title.filter(|title| !title.is_empty());

    let present: Vec<_> = classes::present(&entities, quake3).collect();
    for entity in &present {
        let name = entity.text("classname");
        let class = Class::named(name).unwrap_or_else(|| {
            let cause = format!("unknown entity class `{}`", name.escape_debug());
            draft.warn(Some(entity.offset), cause);
            Class::Geometry
        });
        for brush in &entity.brushes {
            add_brush(&mut draft, brush, class, quake3)?;
        }
        for patch in &entity.patches {
            add_patch(&mut draft, patch, class)?;
        }
    }
    for class in STARTS {
        for entity in present.iter().filter(|entity| is_a(entity, class)) {
            let start = start(&draft, entity)?;
            draft.offer_start(Some(entity.offset), start)?;
        }
    }
    Ok(draft.finish())
}

fn is_a(entity: &Entity, class: &str) -> bool {
    entity.text("classname").eq_ignore_ascii_case(class)
}

/// Quake 3's oldest syntax is Quake 2's, so it is told by TrenchBroom's header or by what it holds.
fn is_quake3(source: &Source, entities: &[Entity]) -> bool {
    let mut brushes = entities.iter().flat_map(|entity| &entity.brushes);
    source.text[..entities[0].offset].contains("Format: Quake3")
        || entities.iter().any(|entity| !entity.patches.is_empty())
        || brushes.any(|brush| brush.primitive || brush.sides.iter().any(textures::is_quake3))
}

fn to_metres(point: DVec3) -> Vec3 {
    // Subtracting from zero, unlike negating, never gives −0.
    (DVec3::new(point.x, point.z, 0.0 - point.y) / UNITS_PER_METRE).as_vec3()
}

/// The role of an entity's brush, given the role that its textures ask for.
fn role(class: Class, by_texture: Option<Role>) -> Option<Role> {
    match class {
        Class::Geometry => by_texture,
        Class::Only(Role::Decor) => by_texture.and(Some(Role::Decor)),
        Class::Only(role) => Some(role),
        Class::Unseen => None,
    }
}

fn add_brush(
    draft: &mut Draft,
    brush: &Brush,
    class: Class,
    quake3: bool,
) -> Result<(), FileError> {
    let place = Some(brush.offset);
    if brush.sides.len() > SIDE_LIMIT {
        let cause = format!("this brush has more than the limit of {SIDE_LIMIT} faces");
        return Err(draft.error(place, cause));
    }
    let Some(role) = role(class, textures::role(&brush.sides)) else {
        return Ok(());
    };
    let (mut planes, mut materials) = (Vec::new(), Vec::new());
    for side in &brush.sides {
        for point in side.points {
            draft.check(Some(side.offset), to_metres(point))?;
        }
        if let Some(plane) = Plane::through(side.points) {
            let material =
                textures::material(side.texture, side.content_flags, side.surface_flags, role);
            planes.push(plane);
            materials.push(draft.material(material));
        }
    }
    if !add_convex(draft, brush, role, &planes, &materials)? {
        draft.warn(place, "degenerate brush left out");
    } else if role == Role::Solid
        && (brush.sides.iter()).any(|side| textures::is_ladder(side, quake3))
    {
        // A Quake ladder is a solid that is climbed by touching it, so a volume goes round it.
        for plane in &mut planes {
            plane.distance += LADDER_REACH_UNITS * plane.normal.truncate().length();
        }
        materials.fill(draft.material(Material {
            visible: false,
            ..Material::named("ladder")
        }));
        add_convex(draft, brush, Role::Ladder, &planes, &materials)?;
    }
    Ok(())
}

/// Whether the planes made a solid.
fn add_convex(
    draft: &mut Draft,
    brush: &Brush,
    role: Role,
    planes: &[Plane],
    materials: &[u32],
) -> Result<bool, FileError> {
    let Some(polygons) = brush::faces(planes) else {
        return Ok(false);
    };
    draft.begin(role, Form::Convex);
    for (polygon, &material) in polygons.iter().zip(materials) {
        draft.reserve(Some(brush.offset), polygon.len().saturating_sub(2))?;
        add_triangles(draft, brush.offset, fan(polygon), material)?;
    }
    Ok(true)
}

fn add_patch(draft: &mut Draft, patch: &Patch, class: Class) -> Result<(), FileError> {
    let role = match role(class, textures::role_by_name([patch.texture].into_iter())) {
        Some(Role::Solid) => Role::Solid,
        // A surface has no inside to swim or climb in.
        Some(_) => Role::Decor,
        None => return Ok(()),
    };
    for &point in patch.rows.iter().flatten() {
        draft.check(Some(patch.offset), to_metres(point))?;
    }
    let surface = patch::Surface::new(&patch.rows);
    draft.reserve(Some(patch.offset), surface.count())?;
    let material = draft.material(textures::material(patch.texture, 0, 0, role));
    draft.begin(role, Form::Mesh);
    add_triangles(draft, patch.offset, surface.triangles(), material)
}

/// Triangles with no area are our own doing, as at the tip of a cone, and so are worth no warning.
fn add_triangles(
    draft: &mut Draft,
    offset: usize,
    triangles: impl IntoIterator<Item = [DVec3; 3]>,
    material: u32,
) -> Result<(), FileError> {
    let triangles = triangles.into_iter().map(|each| each.map(to_metres));
    let sound = triangles.filter(|&each| !is_degenerate(each));
    draft.extend(Some(offset), sound.map(|each| (each, material)))
}

fn start(draft: &Draft, entity: &Entity) -> Result<Start, FileError> {
    let origin = numbers(draft, entity, "origin")?.unwrap_or_default();
    let feet = to_metres(DVec3::from_array(origin) - DVec3::Z * ORIGIN_HEIGHT_UNITS);
    let angles = numbers(draft, entity, "angles")?.map(|[_pitch, yaw, _roll]| [yaw]);
    let [angle] = numbers(draft, entity, "angle")?
        .or(angles)
        .unwrap_or_default();
    Ok(Start {
        position: feet,
        // A map's angle is 0 along +X, which is a quarter turn to the right of our −Z.
        yaw: libm::remainder(angle - 90.0, 360.0).to_radians() as f32,
    })
}

fn numbers<const COUNT: usize>(
    draft: &Draft,
    entity: &Entity,
    key: &str,
) -> Result<Option<[f64; COUNT]>, FileError> {
    let Some(pair) = entity.pair(key).filter(|pair| !pair.value.is_empty()) else {
        return Ok(None);
    };
    let finite = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
    let numbers: Option<Vec<_>> = pair.value.split_whitespace().map(finite).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.map(Some).ok_or_else(|| {
        let wanted = if COUNT == 1 {
            "a finite number"
        } else {
            "three finite numbers"
        };
        draft.error(Some(pair.offset), format!("`{key}` must be {wanted}"))
    })
}
