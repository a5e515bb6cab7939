//! Files as editors really save them are the same levels as clean ones.

use super::gltf::{document, glb};
use super::map::{cube, entity, patch};
use super::*;

/// Each has no space within a name, so that every space may become a tab.
fn samples() -> [(&'static str, String); 4] {
    let toml = "# é\nname = 'Château'\n[[box]]\nat = [0, -1, 0]\nsize = [9, 1, 9]\n\
        [[door]]\nat = [5, 0, 0]\nreceives = 'clé'\nspeed = 5\n";
    let world = format!(
        "\"message\" \"Château\"\n{}{}",
        cube("pavé"),
        patch("patchDef2", "3 3 0 0 0")
    );
    let door = format!("\"receives\" \"clé\"\n\"speed\" \"160\"\n{}", cube("porte"));
    let map = format!(
        "// é\n{}{}",
        entity("worldspawn", &world),
        entity("door", &door)
    );
    let obj = "# é\no sol\nusemtl #d1301f\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n";
    let gltf = format!("{:#}\n", document(&[("/materials/0/name", "pavé".into())]));
    [
        ("toml", toml.into()),
        ("map", map),
        ("obj", obj.into()),
        ("gltf", gltf),
    ]
}

fn forms(text: &str) -> [(&'static str, Vec<u8>); 9] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [
        ("UTF-16 LE", wide(u16::to_le_bytes)),
        ("UTF-16 BE", wide(u16::to_be_bytes)),
        ("a mark and CRLF", marked.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("tabs", text.replace(' ', "\t").into()),
        ("indents", text.replace('\n', " \n\t").into()),
        ("blank lines", text.replace('\n', "\n\n").into()),
        ("no final newline", text.trim_end().into()),
        (
            "points",
            text.replace(" 0 ", " 0.0 ")
                .replace("= 5", "= 5.0")
                .replace("\"160\"", "\"160.0\"")
                .into(),
        ),
    ]
}

#[test]
fn every_way_of_saving_a_file_gives_one_level() {
    let folder = tempfile::Builder::new()
        .prefix("mes niveaux à moi")
        .tempdir()
        .unwrap();
    let gist = |level: Level| {
        let entities = level.entities.iter();
        let entities =
            entities.map(|each| (each.common.clone(), each.pose, each.mechanism().settings()));
        (
            Vec::from_iter(entities),
            level.name,
            level.pieces,
            level.materials,
            level.start,
            level.warnings,
        )
    };
    for (extension, text) in samples() {
        let clean =
            gist(Level::from_bytes(&format!("été 1.{extension}"), text.as_bytes()).unwrap());
        let path = folder
            .path()
            .join(format!("été 1.{}", extension.to_uppercase()));
        for (form, bytes) in forms(&text) {
            std::fs::write(&path, bytes).unwrap();
            let level = Level::load(&path).unwrap_or_else(|error| panic!("{form}: {error}"));
            assert_eq!(gist(level), clean, "{extension} with {form}");
        }
    }
}

#[test]
fn a_glb_may_have_chunks_of_its_own_and_either_extension() {
    let mut bytes = [&glb()[..], b"\x04\0\0\0ACMEdata"].concat();
    let length = bytes.len() as u32;
    bytes[8..12].copy_from_slice(&length.to_le_bytes());
    for name in ["a.GLB", "a.gltf"] {
        assert_volume(&Level::from_bytes(name, &bytes).unwrap(), 36.0);
    }
}
