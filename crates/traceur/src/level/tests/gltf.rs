use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::*;

/// Four corners in a zigzag on the floor, an apex above the first, then a tetrahedron's indices.
fn buffer() -> Vec<u8> {
    let corners = [
        [0.0, 0.0, 0.0],
        [0.0, 0.0, 6.0],
        [6.0, 0.0, 0.0],
        [6.0, 0.0, 6.0],
        [0.0, 6.0, 0.0f32],
    ];
    let numbers = corners
        .as_flattened()
        .iter()
        .flat_map(|number| number.to_le_bytes());
    numbers
        .chain([0, 2, 1, 0, 1, 4, 0, 4, 2, 1, 2, 4])
        .collect()
}

/// A tetrahedron of 36 m³, with the values at some JSON pointers replaced.
pub fn document(changes: &[(&str, Value)]) -> Value {
    let uri = format!("data:,{}", percent_encode(&buffer(), NON_ALPHANUMERIC));
    let mut document = json!({
        "asset": {"version": "2.0"},
        "extensionsRequired": ["EXT_texture_webp"],
        "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "scale": [1, 1, 1]}, {"mesh": 0, "scale": [1, 1, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 4, "material": 0}]}],
        "materials": [{"name": "blue"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 5, "type": "VEC3", "sparse": null},
            {"bufferView": 1, "byteOffset": 0, "componentType": 5121, "count": 12, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 60, "byteStride": 12},
            {"buffer": 0, "byteOffset": 60, "byteLength": 12},
        ],
        "buffers": [{"byteLength": 72, "uri": uri}],
    });
    for (pointer, value) in changes {
        *document.pointer_mut(pointer).unwrap() = value.clone();
    }
    document
}

fn level(changes: &[(&str, Value)]) -> Level {
    load("gltf", &document(changes).to_string())
}

fn glb() -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let chunk = |kind: &[u8], data: &[u8]| [&length(data.len()), kind, data].concat();
    let json = document(&[("/buffers/0/uri", Value::Null)]).to_string();
    let chunks = [chunk(b"JSON", json.as_bytes()), chunk(b"BIN\0", &buffer())].concat();
    [&b"glTF\x02\0\0\0"[..], &length(12 + chunks.len()), &chunks].concat()
}

#[test]
fn buffers_may_be_inline_binary_or_beside_the_file() {
    let inline = level(&[]);
    assert_volume(&inline, 36.0);
    assert_eq!(inline.materials[0].colour, Colour::BLUE);
    assert_eq!(
        Level::from_bytes("a.glb", &glb()).unwrap().pieces,
        inline.pieces
    );

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.gltf");
    let document = document(&[("/buffers/0/uri", json!("caf%C3%A9%20data.bin"))]);
    std::fs::write(&path, document.to_string()).unwrap();
    assert!(
        Level::load(&path)
            .unwrap_err()
            .cause
            .contains("café data.bin")
    );
    std::fs::write(folder.path().join("café data.bin"), buffer()).unwrap();
    assert_eq!(Level::load(&path).unwrap().pieces, inline.pieces);
}

#[test]
fn a_mirrored_node_is_not_inside_out() {
    let scales = [
        [1.0, 1.0, 1.0],
        [-1.0, 1.0, 1.0],
        [1.0, -1.0, -1.0],
        [-1.0f32; 3],
    ];
    for parent in scales {
        for child in scales {
            let level = level(&[
                ("/nodes/0/scale", json!(parent)),
                ("/nodes/1/scale", json!(child)),
            ]);
            assert_volume(&level, 36.0);
            assert!(holds(
                &level,
                Layers::SOLID,
                Vec3::from(parent) * Vec3::from(child)
            ));
        }
    }
}

#[test]
fn strips_and_fans_keep_one_winding() {
    let part = |mode| json!({"attributes": {"POSITION": 0}, "mode": mode});
    let areas = |mode| {
        let level = level(&[
            ("/meshes/0/primitives/0", part(mode)),
            ("/accessors/0/count", json!(4)),
        ]);
        let areas = level.visible().map(|(_, &each, _)| area_vector(each).y);
        areas.collect::<Vec<_>>()
    };
    assert_eq!(areas(5), [18.0, 18.0]);
    // The zigzag doubles back on itself when it is read as a fan.
    assert_eq!(areas(6), [18.0, -18.0]);
    let lines = level(&[("/meshes/0/primitives/0", part(1))]);
    assert!(
        lines
            .warnings
            .iter()
            .any(|warning| warning.cause.contains("lines"))
    );
}

#[test]
fn sparse_values_replace_dense_ones() {
    // Moves the apex, vertex 4, to the three numbers from byte 20 of the buffer.
    let sparse = json!({
        "count": 1,
        "indices": {"bufferView": 1, "byteOffset": 5, "componentType": 5121},
        "values": {"bufferView": 0, "byteOffset": 20},
    });
    let level = level(&[("/accessors/0/sparse", sparse)]);
    assert_near(level.pieces[0].triangles[1][2], [6.0, 6.0, 0.0]);
}

#[test]
fn an_empty_node_named_as_a_start_is_the_start() {
    let half = 0.5f32.sqrt();
    let start = json!({"name": "Player_Start.001", "translation": [1, 9, 3], "rotation": [0, half, 0, half]});
    let moved = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1];
    let level = level(&[(
        "/nodes",
        json!([{"matrix": moved, "children": [1], "mesh": 0}, start]),
    )]);
    assert_near(level.start.position, [11.0, 9.0, 3.0]);
    assert!((level.start.yaw.to_degrees() - 90.0).abs() < 1e-3);
}

#[test]
fn faults_are_named() {
    for (pointer, value, cause) in [
        (
            "/extensionsRequired/0",
            json!("KHR_draco_mesh_compression"),
            "re-export",
        ),
        (
            "/extensionsRequired/0",
            json!("EXT_meshopt_compression"),
            "re-export",
        ),
        ("/asset/version", json!("1.0"), "glTF 2.0"),
        ("/nodes/0/children/0", json!(0), "node 0 is inside itself"),
        ("/nodes/1/mesh", json!(7), "node 1: there is no mesh 7"),
        ("/nodes/1/scale/0", json!(1e30), "beyond the limit"),
        ("/accessors/0/count", json!(4), "no vertex 4"),
        ("/accessors/0/count", json!(6), "do not fit"),
        ("/accessors/0/type", json!("VEC2"), "3 numbers"),
        (
            "/accessors/1/count",
            json!(u64::MAX),
            "limit of 10000000 triangles",
        ),
        ("/buffers/0/uri", json!("data:,short"), "truncated"),
        (
            "/buffers/0/uri",
            json!("https://example.invalid/a.bin"),
            "nothing is downloaded",
        ),
    ] {
        assert_refused(
            "gltf",
            &document(&[(pointer, value)]).to_string(),
            None,
            cause,
        );
    }
    assert_refused(
        "gltf",
        "{\n\"nodes\": [\n{\"mesh\": -1}]}",
        Some(3),
        "malformed",
    );
}

#[test]
fn no_cut_and_no_wrong_number_panics() {
    let glb = glb();
    for end in 0..glb.len() {
        assert!(
            Level::from_bytes("a.glb", &glb[..end]).is_err(),
            "cut at {end}"
        );
    }
    let text = document(&[]).to_string();
    let numbers = text.match_indices(|letter: char| letter.is_ascii_digit());
    for (at, _) in numbers.filter(|&(at, _)| text[..at].ends_with([':', '[', ','])) {
        for wrong in ["0", "1", "3", "99", "4294967295", "18446744073709551615"] {
            let rest = text[at..].trim_start_matches(|letter: char| letter.is_ascii_digit());
            let changed = [&text[..at], wrong, rest].concat();
            if let Ok(level) = Level::from_bytes("a.gltf", changed.as_bytes()) {
                assert!(level.bounds.size().is_finite() && level.start.position.is_finite());
            }
        }
    }
}
