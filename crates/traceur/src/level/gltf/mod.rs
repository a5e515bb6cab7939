//! glTF and GLB: every mesh of the default scene, where its node puts it.

mod accessor;
mod document;

use std::collections::BTreeSet;
use std::path::Path;

use glam::{DAffine3, DMat4, DQuat, DVec3, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Node};
use traceur_motion::file::{FileError, Source};

use super::draft::Draft;
use super::{Form, Level, Material, Role, Start};
use accessor::{Data, whole};
use document::{Document, item};

/// The letters of the names that make an empty node the start.
const STARTS: &str = "start spawn playerstart playerspawn spawnplayer startpoint spawnpoint \
    infoplayerstart";

/// A node of the scene, with its transform into the level.
struct Placed<'a> {
    index: Index<Node>,
    node: &'a Node,
    transform: DAffine3,
}

pub(super) fn load(name: &str, bytes: &[u8]) -> Result<Level, FileError> {
    let fault = |cause| FileError::new(name, cause);
    let (json, chunk) = document::split(bytes).map_err(fault)?;
    let source = Source::decode(name, json);
    let document = &Document::parse(&source)?;
    let buffers = &document.buffers(Path::new(name), chunk).map_err(fault)?;
    let nodes = scene(document).map_err(fault)?;

    // Every node is counted before any is read: one mesh can be used a great many times.
    let mut draft = Draft::new(&source);
    for placed in &nodes {
        let fault = |cause| placed.fault(name, cause);
        for primitive in placed.primitives(document).map_err(fault)? {
            let triangles = triangle_count(document, primitive).map_err(fault)?;
            draft.reserve(None, triangles.max(1))?;
        }
    }
    for placed in &nodes {
        let added = placed.add(&mut draft, Data { document, buffers });
        added.map_err(|cause| placed.fault(name, cause))?;
    }
    Ok(draft.finish())
}

/// The nodes of the default scene, or with no scenes, all of them. Parents come first.
fn scene(document: &Document) -> Result<Vec<Placed<'_>>, String> {
    let roots = if document.scenes.is_empty() {
        let children = document
            .nodes
            .iter()
            .flat_map(|node| node.children.iter().flatten());
        let children: BTreeSet<_> = children.map(Index::value).collect();
        let roots = (0..document.nodes.len()).filter(|index| !children.contains(index));
        roots.map(|index| Index::new(index as u32)).collect()
    } else {
        let index = document.scene.unwrap_or(Index::new(0));
        item(&document.scenes, index, "scene")?.nodes.clone()
    };
    let mut pending: Vec<_> = (roots
        .into_iter()
        .rev()
        .map(|root| (root, DAffine3::IDENTITY)))
    .collect();
    let mut seen = BTreeSet::new();
    let mut placed = Vec::new();
    while let Some((index, parent)) = pending.pop() {
        let node = item(&document.nodes, index, "node")?;
        if !seen.insert(index.value()) {
            return Err(format!("node {index} is inside itself, or has two parents"));
        }
        let transform = parent * local_transform(node);
        pending.extend(
            node.children
                .iter()
                .flatten()
                .rev()
                .map(|&child| (child, transform)),
        );
        placed.push(Placed {
            index,
            node,
            transform,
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
        let name = self
            .node
            .name
            .as_ref()
            .map(|name| format!(" (`{}`)", name.escape_debug()));
        let name = name.unwrap_or_default();
        FileError::new(file, format!("node {}{name}: {cause}", self.index))
    }

    fn primitives<'a>(&self, document: &'a Document) -> Result<&'a [Primitive], String> {
        let mesh = self
            .node
            .mesh
            .map(|mesh| item(&document.meshes, mesh, "mesh"));
        Ok(mesh.transpose()?.map_or(&[], |mesh| &mesh.primitives))
    }

    fn add(&self, draft: &mut Draft, data: Data) -> Result<(), String> {
        if self.is_start() {
            let offered = draft.offer_start(None, Start::from_transform(self.transform));
            offered.map_err(|error| error.cause)?;
        }
        draft.begin(Role::Solid, Form::Mesh);
        for primitive in self.primitives(data.document)? {
            let name = match primitive.material {
                Some(index) => (item(&data.document.materials, index, "material")?
                    .name
                    .clone())
                .unwrap_or_else(|| format!("material {index}")),
                None => String::new(),
            };
            let material = draft.material(Material::named(&name));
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

    fn is_start(&self) -> bool {
        let mut letters = self.node.name.clone().unwrap_or_default().to_lowercase();
        letters.retain(char::is_alphabetic);
        self.node.mesh.is_none() && STARTS.split(' ').any(|name| name == letters)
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
