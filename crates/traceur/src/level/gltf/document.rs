//! From text to a document of a version, and with extensions, that can be read.

use traceur_motion::file::{FileError, Source, printable};

use super::json::{Document, Scene, item};

/// The most that a file's JSON may hold, by the marks that begin each. They take far more memory
/// than their text.
const LIMITS: [(usize, &str, &[u8]); 2] =
    [(2_000_000, "objects", b"{"), (10_000_000, "values", b"{[,")];

/// The extensions that are read.
const READ: [&str; 2] = ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"];

/// An extension with one of these words in its name moves no triangle.
const HARMLESS: &str = "materials texture textures image lights techniques animation audio xmp \
    node interactivity physics shapes";

/// For each word that names a kind of compression, how to export without it.
const COMPRESSIONS: [(&str, &str); 2] = [
    (
        "draco",
        "Draco compression (in Blender, untick Compression)",
    ),
    (
        "meshopt",
        "meshopt compression (in gltfpack, leave out -c and -cc)",
    ),
];

impl Document {
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let fault = |cause| FileError::new(&source.name, cause);
        // Some exporters pad a GLB's JSON with zeros where it should have spaces.
        let text = source.text.trim_end_matches('\0');
        for (limit, what, marks) in LIMITS {
            if text.bytes().filter(|byte| marks.contains(byte)).count() > limit {
                return Err(fault(format!(
                    "its JSON has more than the limit of {limit} {what}"
                )));
            }
        }
        let document: Self =
            serde_json::from_str(text).map_err(|error| malformed(source, &error))?;
        document.check_version().map_err(fault)?;
        let mut required = document.extensions_required.iter();
        (required.try_for_each(|name| check_extension(name))).map_err(fault)?;
        Ok(document)
    }

    /// The scene that is the level; none if the file has no scenes.
    pub fn default_scene(&self) -> Result<Option<&Scene>, String> {
        let scene = (!self.scenes.is_empty()).then(|| item(&self.scenes, self.scene, "scene"));
        scene.transpose()
    }

    pub fn is_from_blender(&self) -> bool {
        let mut generator = self.asset.iter().flat_map(|asset| &asset.generator);
        generator.any(|generator| generator.contains("Blender"))
    }

    /// A later 2.x can be read as 2.0, unless it says that it cannot.
    fn check_version(&self) -> Result<(), String> {
        let asset = (self.asset.as_ref()).ok_or("this is not glTF: it has no `asset`")?;
        match &asset.min_version {
            Some(least) if least != "2.0" => Err(other_version(least)),
            _ if !asset.version.starts_with("2.") => Err(other_version(&asset.version)),
            _ => Ok(()),
        }
    }
}

fn other_version(version: &str) -> String {
    format!("this is glTF {}; export it as glTF 2.0", printable(version))
}

fn check_extension(name: &str) -> Result<(), String> {
    let has = |word: &str| name.split('_').any(|own| own == word);
    let compression = COMPRESSIONS.into_iter().find(|(word, _)| has(word));
    let feature = match compression {
        Some((_, feature)) => feature,
        None if READ.contains(&name) || HARMLESS.split(' ').any(has) => return Ok(()),
        None => "it",
    };
    let name = printable(name);
    Err(format!(
        "{name} is not supported; re-export the level without {feature}"
    ))
}

fn malformed(source: &Source, error: &serde_json::Error) -> FileError {
    let lines = source.text.split_inclusive('\n');
    let above = lines.take(error.line().saturating_sub(1)).map(str::len);
    let offset = above.sum::<usize>() + error.column().saturating_sub(1);
    let offset = source.text.floor_char_boundary(offset);
    source.error(offset..offset + 1, format!("malformed glTF: {error}"))
}
