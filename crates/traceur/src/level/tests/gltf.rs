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

const U8: u32 = 5121;
const F32: u32 = 5126;

/// Adds an accessor, with a buffer of its own, and gives its index.
fn accessor(
    document: &mut Value,
    shape: &str,
    component: u32,
    count: usize,
    bytes: &[u8],
) -> usize {
    let mut push = |list: &str, item| {
        let list = document[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    };
    let uri = format!("data:,{}", percent_encode(bytes, NON_ALPHANUMERIC));
    let buffer = push("buffers", json!({"byteLength": bytes.len(), "uri": uri}));
    let view = push(
        "bufferViews",
        json!({"buffer": buffer, "byteLength": bytes.len()}),
    );
    push(
        "accessors",
        json!({"bufferView": view, "componentType": component, "count": count, "type": shape}),
    )
}

fn floats<const WIDTH: usize>(document: &mut Value, shape: &str, rows: &[[f32; WIDTH]]) -> usize {
    let bytes = rows
        .as_flattened()
        .iter()
        .flat_map(|number| number.to_le_bytes());
    accessor(document, shape, F32, rows.len(), &Vec::from_iter(bytes))
}

fn level(changes: &[(&str, Value)]) -> Level {
    load("gltf", &document(changes).to_string())
}

pub fn glb() -> Vec<u8> {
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
fn sparse_indices_are_searched_and_must_be_in_order() {
    let with_indices = |indices: [u8; 3]| {
        let mut document = document(&[]);
        let places = accessor(&mut document, "SCALAR", U8, 3, &indices);
        let values = floats(
            &mut document,
            "VEC3",
            &[[0.0, 0.0, 6.0], [6.0, 0.0, 0.0], [0.0, 6.0, 0.0]],
        );
        let view = |index: usize| document["accessors"][index]["bufferView"].clone();
        let (places, values) = (view(places), view(values));
        // With no buffer view of its own, every other vertex is at the origin.
        document["accessors"][0] = json!({"componentType": F32, "count": 5, "type": "VEC3", "sparse": {
            "count": 3,
            "indices": {"bufferView": places, "componentType": U8},
            "values": {"bufferView": values},
        }});
        document.to_string()
    };
    assert_volume(&load("gltf", &with_indices([1, 2, 4])), 36.0);
    for indices in [[2, 1, 4], [1, 1, 4], [1, 2, 5]] {
        assert_refused("gltf", &with_indices(indices), None, "must increase");
    }
}

#[test]
fn quantised_positions_are_scaled_as_their_type_says() {
    let corners = [[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1], [0, 1, 0_i32]];
    // The least signed value is one step beyond -1, and is read as -1.
    for (component, size, far, one) in [
        (5120, 1, -128, -1.0),
        (5121, 1, 255, 1.0),
        (5122, 2, -32768, -1.0),
        (5123, 2, 65535, 1.0),
    ] {
        for (normalized, side) in [(true, one), (false, far as f32)] {
            let numbers = corners.as_flattened().iter();
            let bytes = numbers.flat_map(|number| (number * far).to_le_bytes()[..size].to_vec());
            let mut document = document(&[]);
            let index = accessor(&mut document, "VEC3", component, 5, &Vec::from_iter(bytes));
            document["accessors"][index]["normalized"] = json!(normalized);
            document["meshes"][0]["primitives"][0]["attributes"]["POSITION"] = json!(index);
            let bounds = load("gltf", &document.to_string()).bounds;
            assert_near(bounds.min + bounds.max, [side; 3]);
        }
    }
}

#[test]
fn whole_numbers_may_have_points_and_exponents() {
    let text = document(&[]).to_string();
    let other =
        (text.replace(":5126", ":5.126e3").replace(":12,", ":12.0,")).replace("[1]", "[1.0]");
    assert_eq!(load("gltf", &other).pieces, load("gltf", &text).pieces);
    assert_refused(
        "gltf",
        &text.replace(":12,", ":12.5,"),
        Some(1),
        "whole number",
    );
}

#[test]
fn a_rounded_rotation_does_not_scale() {
    let node = json!({"mesh": 0, "rotation": [0, 0.7, 0, 0.7]});
    let level = level(&[("/nodes/1", node)]);
    assert_volume(&level, 36.0);
    assert_near(level.bounds.min, [0.0, 0.0, -6.0]);
}

#[test]
fn only_the_default_scene_is_the_level_and_with_none_every_node_is() {
    let mut document = document(&[
        (
            "/nodes",
            json!([{"mesh": 0}, {"mesh": 0, "translation": [10, 0, 0]}]),
        ),
        ("/scenes", json!([{"nodes": [0]}, {"nodes": [1]}])),
    ]);
    let span = |document: &Value| {
        let bounds = load("gltf", &document.to_string()).bounds;
        [bounds.min.x, bounds.max.x]
    };
    assert_eq!(span(&document), [0.0, 6.0]);
    document["scene"] = json!(1);
    assert_eq!(span(&document), [10.0, 16.0]);
    document["scenes"] = json!([]);
    assert_eq!(span(&document), [0.0, 16.0]);
    document["nodes"][1]["children"] = json!([1]);
    assert_refused("gltf", &document.to_string(), None, "inside itself");
}

#[test]
fn each_instance_is_scaled_turned_and_moved_within_its_node() {
    let mut document = document(&[("/nodes/0/scale", json!([2, 2, 2]))]);
    let attributes = json!({
        "TRANSLATION": floats(&mut document, "VEC3", &[[10.0, 0.0, 0.0], [0.0, 20.0, 0.0]]),
        "ROTATION": floats(&mut document, "VEC4", &[[0.0, 0.0, 0.0, 1.0], [0.0, 1.0, 0.0, 0.0]]),
        "SCALE": floats(&mut document, "VEC3", &[[1.0; 3], [-2.0, 1.0, 1.0]]),
    });
    document["nodes"][1]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    for required in [json!([]), json!(["EXT_mesh_gpu_instancing"])] {
        document["extensionsRequired"] = required;
        let level = load("gltf", &document.to_string());
        assert_volume(&level, 8.0 * (36.0 + 72.0));
        assert_near(level.bounds.min, [0.0, 0.0, -12.0]);
        assert_near(level.bounds.max, [32.0, 52.0, 12.0]);
    }
}

#[test]
fn morph_targets_have_the_weights_of_the_node_or_else_the_mesh() {
    let mut document = document(&[]);
    let mut offsets = [[0.0; 3]; 5];
    offsets[4][1] = 12.0;
    let raised = floats(&mut document, "VEC3", &offsets);
    document["meshes"][0]["primitives"][0]["targets"] =
        json!([{"NORMAL": 0}, {"POSITION": raised}]);
    assert_volume(&load("gltf", &document.to_string()), 36.0);
    document["meshes"][0]["weights"] = json!([1, 0.5]);
    assert_volume(&load("gltf", &document.to_string()), 72.0);
    document["nodes"][1]["weights"] = json!([0, 1]);
    assert_volume(&load("gltf", &document.to_string()), 108.0);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let nodes = json!([
        {"children": [1, 2, 3], "translation": [0, 0, 100]},
        {"mesh": 0, "skin": 0, "scale": [-9, 9, 9]},
        {},
        {"translation": [0, 20, 0]},
    ]);
    let mut document = document(&[("/nodes", nodes)]);
    // The apex is half on a joint that has risen 12 m since it was bound.
    let mut weights = [[1.0, 0.0, 0.0, 0.0]; 5];
    weights[4] = [0.5, 0.5, 0.0, 0.0];
    let binds = [0.0, -8.0].map(|y| glam::Mat4::from_translation(Vec3::Y * y).to_cols_array());
    let attributes = json!({
        "POSITION": 0,
        "JOINTS_0": accessor(&mut document, "VEC4", U8, 5, &[0, 1, 0, 0].repeat(5)),
        "WEIGHTS_0": floats(&mut document, "VEC4", &weights),
    });
    document["meshes"][0]["primitives"][0]["attributes"] = attributes;
    let binds = floats(&mut document, "MAT4", &binds);
    document["skins"] = json!([{"joints": [2, 3], "inverseBindMatrices": binds}]);
    let level = load("gltf", &document.to_string());
    assert_volume(&level, 72.0);
    assert_near(level.bounds.max, [6.0, 12.0, 106.0]);
}

#[test]
fn what_is_under_a_hidden_node_is_solid_and_not_drawn() {
    let hidden =
        json!({"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}});
    let level = level(&[
        ("/nodes/0", hidden),
        ("/extensionsRequired/0", json!("KHR_node_visibility")),
    ]);
    assert!(level.visible().count() == 0 && holds(&level, Layers::SOLID, [1.0; 3]));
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
        (
            "/extensionsRequired/0",
            json!("ACME_packing"),
            "ACME_packing is not supported",
        ),
        (
            "/asset",
            json!({"version": "2.1", "minVersion": "2.1"}),
            "this is glTF 2.1",
        ),
        (
            "/accessors/1/componentType",
            json!(5120),
            "must be unsigned",
        ),
        ("/bufferViews/0/byteStride", json!(8), "overlap"),
        ("/nodes/0/children", json!([1, 1]), "two parents"),
        ("/asset/version", json!("1.0"), "glTF 2.0"),
        ("/nodes/0/children/0", json!(0), "node 0 is inside itself"),
        ("/nodes/1/mesh", json!(7), "node 1: there is no mesh 7"),
        ("/nodes/1/scale/0", json!(1e30), "beyond the limit"),
        ("/accessors/0/count", json!(4), "no element 4 in accessor 0"),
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
