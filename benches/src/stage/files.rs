//! A mesh in the formats that modelling programs export.

use anyhow::Result;
use gltf::binary::{Glb, Header};
use gltf::json::accessor::{FLOAT, UNSIGNED_INT};
use serde_json::json;
use traceur::glam::Vec3;

use super::Mesh;

/// The text of a Wavefront OBJ file.
pub fn obj(mesh: &Mesh) -> String {
    let corners = mesh
        .corners
        .iter()
        .map(|Vec3 { x, y, z }| format!("v {x:.6} {y:.6} {z:.6}\n"));
    let faces = mesh
        .faces
        .iter()
        .map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1));
    corners.chain(faces).collect()
}

/// The bytes of a binary glTF file.
pub fn glb(mesh: &Mesh) -> Result<Vec<u8>> {
    let coordinates = mesh.corners.iter().flat_map(|corner| corner.to_array());
    let mut bytes: Vec<u8> = coordinates.flat_map(f32::to_le_bytes).collect();
    let split = bytes.len();
    bytes.extend(
        mesh.faces
            .iter()
            .flatten()
            .flat_map(|index| index.to_le_bytes()),
    );

    let [min, max] = [Vec3::min, Vec3::max].map(|pick| mesh.corners.iter().copied().reduce(pick));
    let document = json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"byteLength": bytes.len()}],
        "bufferViews": [
            {"buffer": 0, "byteLength": split},
            {"buffer": 0, "byteOffset": split, "byteLength": bytes.len() - split},
        ],
        "accessors": [
            {"bufferView": 0, "type": "VEC3", "componentType": FLOAT,
                "count": mesh.corners.len(), "min": min, "max": max},
            {"bufferView": 1, "type": "SCALAR", "componentType": UNSIGNED_INT,
                "count": 3 * mesh.faces.len()},
        ],
    });
    let glb = Glb {
        // The writer works out the length.
        header: Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        },
        json: serde_json::to_vec(&document)?.into(),
        bin: Some(bytes.into()),
    };
    Ok(glb.to_vec()?)
}
