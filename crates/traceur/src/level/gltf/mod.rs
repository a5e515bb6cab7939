//! glTF and GLB: every mesh of the default scene, where its node puts it, and as what.

mod accessor;
mod bytes;
mod document;
mod extras;
mod json;
mod mesh;
mod nodes;

use traceur_motion::file::{FileError, Source};

use super::draft::Draft;
use super::limits::Quota;
use super::units::Units;
use super::{Form, Level, Loader, Material, Role, Start};
use crate::mechanism::Body;
use accessor::Data;
use extras::Purpose;
use json::{Document, item};
use mesh::Mesh;
use nodes::{Nodes, Placed};

pub(super) fn load(loader: &Loader, name: &str, bytes: &[u8]) -> Result<Level, FileError> {
    let fault = |cause| FileError::new(name, cause);
    let (json, chunk) = bytes::split(bytes).map_err(fault)?;
    let document = &Document::parse(&Source::decode(name, json))?;
    // From here on, faults are placed by their nodes.
    let source = Source::new(name, "");
    let mut draft = Draft::new(loader, &source);
    let buffers = bytes::buffers(&document.buffers, draft.folder(), chunk).map_err(fault)?;
    let data = Data::new(document, &buffers).map_err(fault)?;
    let nodes = &Nodes::of(document).map_err(fault)?;

    // Every node is counted before any is read: one mesh can be used a great many times.
    for placed in &nodes.placed {
        let fault = |cause| fault(placed.blame(cause));
        if let Some(mesh) = Mesh::of(data, nodes, placed).map_err(fault)? {
            let reserved = draft.reserve(None, Quota::Triangles, mesh.cost().map_err(fault)?);
            reserved.map_err(|error| fault(error.cause))?;
        }
    }
    // An exporter turns geometry to have Y up, and leaves custom properties as they were typed.
    let units = match document.is_from_blender() {
        true => Units::BLENDER,
        false => Units::OURS,
    };
    if let Some(scene) = document.default_scene().map_err(fault)? {
        let settings = draft.read_settings("the scene", extras::properties(&scene.extras), units);
        settings.map_err(|error| match error.name == name {
            true => fault(format!("the scene: {}", error.cause)),
            false => error,
        })?;
        draft.title = scene.extras["name"].as_str().map(str::to_owned);
    }
    add_nodes(&mut draft, data, nodes, units).map_err(fault)?;
    Ok(draft.finish())
}

/// A node that says nothing of itself is what its parent is, and decor under an entity is a part of it.
fn add_nodes(draft: &mut Draft, data: Data, nodes: &Nodes, units: Units) -> Result<(), String> {
    // For each node: what its meshes do, and which of `entities` they belong to.
    let mut uses: Vec<(Option<Role>, Option<usize>)> = Vec::new();
    let mut entities = Vec::new();
    for placed in &nodes.placed {
        let blame = |cause| placed.blame(cause);
        let refused = |error: FileError| blame(error.cause);
        let inherited = (placed.parent).map_or((Some(Role::Solid), None), |parent| uses[parent]);
        let extras = placed.extras().map_err(blame)?;
        let purpose = placed.purpose(draft, &extras);
        let (role, owner) = match purpose {
            None => inherited,
            Some(Purpose::Geometry(Role::Decor)) => (Some(Role::Decor), inherited.1),
            Some(purpose @ Purpose::Entity(class)) => {
                draft.reserve(None, Quota::Entities, 1).map_err(refused)?;
                entities.push((placed, class, extras, Vec::new()));
                (purpose.role(), Some(entities.len() - 1))
            }
            Some(purpose) => (purpose.role(), None),
        };
        uses.push((role, owner));
        if purpose.map_or(placed.is_named_as_start(), |is| {
            matches!(is, Purpose::Start)
        }) {
            let start = Start::from_transform(placed.transform);
            (draft.offer_start(None, placed.origin(), start)).map_err(refused)?;
        }
        if let Some((role, mesh)) = role.zip(Mesh::of(data, nodes, placed).map_err(blame)?) {
            let first = draft.piece_count();
            let body = owner.map(|owner| entities[owner].1.example.body());
            add_mesh(draft, data.document, placed, &mesh, role, body).map_err(blame)?;
            if let Some(owner) = owner {
                entities[owner].3.extend(draft.take_pieces(first));
            }
        }
    }
    for (placed, class, extras, pieces) in entities {
        let added = placed.add_entity(draft, class, &extras, pieces, units);
        added.map_err(|error| placed.blame(error.cause))?;
    }
    Ok(())
}

/// `body` is that of the entity which the mesh is a part of, if any.
fn add_mesh(
    draft: &mut Draft,
    document: &Document,
    placed: &Placed,
    mesh: &Mesh,
    role: Role,
    body: Option<Body>,
) -> Result<(), String> {
    let materials = mesh.primitives.iter().map(|primitive| {
        let mut material = match primitive.material {
            Some(index) => match &item(&document.materials, index, "material")?.name {
                Some(name) => Material::named(name),
                None => Material::named(&format!("material {index}")),
            },
            None => Material::named(""),
        };
        material.visible = placed.visible;
        Ok(draft.material(material.used_as(role, body)))
    });
    let materials = materials.collect::<Result<Vec<_>, String>>()?;
    for copy in 0..mesh.copies {
        let frame = mesh.frame(copy)?;
        draft.begin(role, Form::Mesh);
        for (primitive, &material) in mesh.primitives.iter().zip(&materials) {
            let triangles = mesh.triangles(primitive, frame)?;
            if triangles.is_empty() {
                let cause = "mesh part with no triangles (only points or lines) left out";
                draft.warn(None, cause);
            }
            let faces = triangles.into_iter().map(|each| (each, material));
            draft.extend(None, faces).map_err(|error| error.cause)?;
        }
    }
    Ok(())
}
