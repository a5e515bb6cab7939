//! A model as an artist hands it over.

use std::fs;

use bevy::{
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use serde_json::json;

use crate::screen::{Screen, picture, pixel};

const LEVEL: &str = "
start = { at = [0, 0, 0] }
box = [{ at = [0, -1, 0], size = [40, 1, 40] }]
solid = [{ at = [0, 0, -5], size = [0.1, 0.1, 0.1], model = 'Modèles\\Écran #1.GLTF' }]";

#[test]
fn a_model_is_drawn_with_the_texture_that_it_names() {
    let (screen, folder) = (Screen::start(), tempfile::tempdir().unwrap());
    let path = |name| folder.path().join(name);
    fs::create_dir(path("Modèles")).unwrap();
    fs::write(path("level.toml"), LEVEL).unwrap();

    let (size, format) = (Extent3d::default(), TextureFormat::Rgba8UnormSrgb);
    let green = Image::new_fill(
        size,
        TextureDimension::D2,
        &[0, 255, 0, 255],
        format,
        default(),
    );
    (green.try_into_dynamic().unwrap().save(path("vert pré.PNG"))).unwrap();
    let corners = [-3.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 4.0, 0.0].map(f32::to_le_bytes);
    fs::write(path("Modèles/corners.bin"), corners.as_flattened()).unwrap();
    let model = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "../vert%20pr%C3%A9.PNG" }],
        "buffers": [{ "uri": "corners.bin", "byteLength": 36 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-3, 0, 0], "max": [3, 4, 0] },
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2" },
        ],
    });
    fs::write(path("Modèles/Écran #1.GLTF"), format!("\u{feff}{model:#}")).unwrap();

    let mut game = screen.game();
    let game = game
        .current_dir(&folder)
        .args(["level.toml", "--screenshot", "shot.png"]);
    let output = game.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let [red, green, blue, _] = pixel(&picture(&path("shot.png")), 160, 100);
    assert!(
        green > 100 && red.max(blue) < green / 2,
        "{red} {green} {blue}"
    );
}
