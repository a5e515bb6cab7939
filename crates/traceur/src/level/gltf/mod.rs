//! glTF and GLB: every mesh of the default scene, where its node puts it, and as what.

mod accessor;
mod document;
mod extras;

use std::collections::BTreeSet;
use std::path::Path;

use glam::{DAffine3, DMat4, DQuat, DVec3, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Node};
use serde_json::Value;
use traceur_motion::file::{FileError, Source, printable};

use super::draft::Draft;
use super::units::Units;
use super::{Form, Level, Loader, Material, Role, Start};
use crate::mechanism::{Body, Origin};
use accessor::{Data, whole};
use document::{Document, item};
use extras::Purpose;

/// A node of the scene, with its transform into the level.
struct Placed<'a> {
    index: Index<Node>,
    node: &'a Node,
    transform: DAffine3,
    /// Where its parent is in the list of the scene's nodes.
    parent: Option<usize>,
    extras: Value,
}

pub(super) fn load(loader: &Loader, name: &str, bytes: &[u8]) -> Result<Level, FileError> {
    let fault = |cause| FileError::new(name, cause);
    let (json, chunk) = document::split(bytes).map_err(fault)?;
    let source = Source::decode(name, json);
    let document = &Document::parse(&source)?;
    let buffers = &document.buffers(Path::new(name), chunk).map_err(fault)?;
    let nodes = scene(document).map_err(fault)?;

    // Every node is counted before any is read: one mesh can be used a great many times.
    let mut draft = Draft::new(loader, &source);
    for placed in &nodes {
        let fault = |cause| placed.fault(name, cause);
        for primitive in placed.primitives(document).map_err(fault)? {
            let triangles = triangle_count(document, primitive).map_err(fault)?;
            draft.reserve(None, triangles.max(1))?;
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
    add_nodes(&mut draft, name, &nodes, Data { document, buffers }, units)?;
    Ok(draft.finish())
}

/// A node that says nothing of itself is what its parent is, and decor under an entity is a part of it.
fn add_nodes(
    draft: &mut Draft,
    file: &str,
    nodes: &[Placed],
    data: Data,
    units: Units,
) -> Result<(), FileError> {
    // For each node: what its meshes do, and which of `entities` they belong to.
    let mut uses: Vec<(Option<Role>, Option<usize>)> = Vec::new();
    let mut entities = Vec::new();
    for placed in nodes {
        let fault = |cause| placed.fault(file, cause);
        let inherited = placed
            .parent
            .map_or((Some(Role::Solid), None), |parent| uses[parent]);
        let purpose = placed.purpose(draft);
        let (role, owner) = match purpose {
            None => inherited,
            Some(Purpose::Geometry(Role::Decor)) => (Some(Role::Decor), inherited.1),
            Some(purpose @ Purpose::Entity(class)) => {
                entities.push((placed, class, Vec::new()));
                (purpose.role(), Some(entities.len() - 1))
            }
            Some(purpose) => (purpose.role(), None),
        };
        uses.push((role, owner));
        if purpose.map_or(placed.is_named_as_start(), |is| {
            matches!(is, Purpose::Start)
        }) {
            let start = Start::from_transform(placed.transform);
            let offered = draft.offer_start(None, placed.origin(), start);
            offered.map_err(|error| fault(error.cause))?;
        }
        let Some(role) = role else { continue };
        let first = draft.piece_count();
        let body = owner.map(|owner| entities[owner].1.example.body());
        placed.add_mesh(draft, data, role, body).map_err(fault)?;
        if let Some(owner) = owner {
            entities[owner].2.extend(draft.take_pieces(first));
        }
    }
    entities
        .into_iter()
        .try_for_each(|(placed, class, pieces)| {
            let added = placed.add_entity(draft, class, pieces, units);
            added.map_err(|error| placed.fault(file, error.cause))
        })
}

/// The nodes of the default scene, or with no scenes, all of them. Parents come first.
fn scene(document: &Document) -> Result<Vec<Placed<'_>>, String> {
    let roots = if let Some(scene) = document.default_scene()? {
        scene.nodes.clone()
    } else {
        let children = document
            .nodes
            .iter()
            .flat_map(|node| node.children.iter().flatten());
        let children: BTreeSet<_> = children.map(Index::value).collect();
        let roots = (0..document.nodes.len()).filter(|index| !children.contains(index));
        roots.map(|index| Index::new(index as u32)).collect()
    };
    let mut pending: Vec<_> = roots.into_iter().rev().map(|root| (root, None)).collect();
    let mut seen = BTreeSet::new();
    let mut placed: Vec<Placed> = Vec::new();
    while let Some((index, parent)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        if !seen.insert(index.value()) {
            return Err(format!("node {index} is inside itself, or has two parents"));
        }
        let frame = parent.map_or(DAffine3::IDENTITY, |at: usize| placed[at].transform);
        let children = node.children.iter().flatten().rev();
        pending.extend(children.map(|&child| (child, Some(placed.len()))));
        let extras = node
            .extras
            .as_ref()
            .map(|raw| serde_json::from_str(raw.get()));
        placed.push(Placed {
            index,
            node,
            transform: frame * local_transform(node),
            parent,
            extras: extras.and_then(Result::ok).unwrap_or_default(),
        });
    }
    Ok(placed)
}

fn local_transform(node: &Node) -> DAffine3 {
    let vector = |value: [f32; 3]| Vec3::from(value).as_dvec3();
    match node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from))),
        None => DAffine3::from_scale_rotation_translation(
            node.scale.map_or(DVec3::ONE, vector),
            DQuat::from_array(node.rotation.unwrap_or_default().0.map(f64::from)),
            node.translation.map_or(DVec3::ZERO, vector),
        ),
    }
}

/// Zero for points and lines.
fn triangle_count(document: &Document, primitive: &Primitive) -> Result<usize, String> {
    let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)) else {
        return Ok(0);
    };
    let corners = primitive.indices.unwrap_or(positions);
    let corners = whole(item(&document.accessors, corners, "accessor")?.count);
    match primitive.mode {
        Valid(Mode::Triangles) => Ok(corners / 3),
        Valid(Mode::TriangleStrip | Mode::TriangleFan) => Ok(corners.saturating_sub(2)),
        Valid(_) => Ok(0),
        _ => Err("its mesh has an unknown `mode`".to_owned()),
    }
}

impl Placed<'_> {
    fn fault(&self, file: &str, cause: String) -> FileError {
        let name = self.node.name.as_deref().map(printable);
        let name = name.map(|name| format!(" (`{name}`)")).unwrap_or_default();
        FileError::new(file, format!("node {}{name}: {cause}", self.index))
    }

    fn origin(&self) -> Origin {
        let name = self.node.name.as_deref().map(printable);
        Origin::Node(name.unwrap_or_else(|| self.index.to_string()))
    }

    fn primitives<'a>(&self, document: &'a Document) -> Result<&'a [Primitive], String> {
        let mesh = self
            .node
            .mesh
            .map(|mesh| item(&document.meshes, mesh, "mesh"));
        Ok(mesh.transpose()?.map_or(&[], |mesh| &mesh.primitives))
    }

    /// `body` is that of the entity which the mesh is a part of, if any.
    fn add_mesh(
        &self,
        draft: &mut Draft,
        data: Data,
        role: Role,
        body: Option<Body>,
    ) -> Result<(), String> {
        draft.begin(role, Form::Mesh);
        for primitive in self.primitives(data.document)? {
            let name = match primitive.material {
                Some(index) => (item(&data.document.materials, index, "material")?
                    .name
                    .clone())
                .unwrap_or_else(|| format!("material {index}")),
                None => String::new(),
            };
            let material = draft.material(Material::named(&name).used_as(role, body));
            let triangles = self.triangles(data, primitive)?;
            if triangles.is_empty() {
                draft.warn(
                    None,
                    "mesh part with no triangles (only points or lines) left out",
                );
            }
            let faces = triangles.into_iter().map(|each| (each, material));
            draft.extend(None, faces).map_err(|error| error.cause)?;
        }
        Ok(())
    }

    fn triangles(&self, data: Data, primitive: &Primitive) -> Result<Vec<[Vec3; 3]>, String> {
        let count = triangle_count(data.document, primitive)?;
        if count == 0 {
            return Ok(Vec::new());
        }
        let positions = data.accessor::<3>(primitive.attributes[&Valid(Semantic::Positions)])?;
        let indices = primitive.indices.map(|indices| data.accessor::<1>(indices));
        let indices = indices.transpose()?;
        let corner = |at: usize| -> Result<Vec3, String> {
            let vertex = match &indices {
                Some(indices) => indices.get(at)?[0] as usize,
                None => at,
            };
            let position = positions.get(vertex)?.into();
            Ok(self.transform.transform_point3(position).as_vec3())
        };
        // A mirror turns counter-clockwise into clockwise, which would face every triangle inward.
        let mirrored = self.transform.matrix3.determinant() < 0.0;
        let triangle = |at: usize| {
            let [a, b, c] = match primitive.mode {
                Valid(Mode::TriangleStrip) => [at, at + 1 + at % 2, at + 2 - at % 2],
                Valid(Mode::TriangleFan) => [0, at + 1, at + 2],
                _ => [3 * at, 3 * at + 1, 3 * at + 2],
            };
            let [b, c] = if mirrored { [c, b] } else { [b, c] };
            Ok([corner(a)?, corner(b)?, corner(c)?])
        };
        (0..count).map(triangle).collect()
    }
}
