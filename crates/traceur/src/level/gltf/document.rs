//! The parts of a glTF file that hold geometry, and the buffers that they point to.
//!
//! The `gltf` crate's types are used without its validator and readers, which panic on some
//! malformed files and refuse others for the sake of textures that a level does not need.

use std::borrow::Cow;
use std::path::Path;

use data_url::DataUrl;
use gltf::json::{Accessor, Buffer, Index, Mesh, Node, buffer::View};
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::Value;
use traceur_motion::file::{self, FileError, Source};
use winnow::Parser;
use winnow::binary::le_u32;
use winnow::token::take;

use crate::level::load::local_path;

/// Extensions without which the geometry cannot be read, each with what to turn off in an exporter.
const UNREADABLE: [(&str, &str); 4] = [
    (
        "KHR_draco_mesh_compression",
        "Draco compression (in Blender, untick Compression)",
    ),
    (
        "EXT_meshopt_compression",
        "meshopt compression (in gltfpack, leave out -c and -cc)",
    ),
    (
        "KHR_meshopt_compression",
        "meshopt compression (in gltfpack, leave out -c and -cc)",
    ),
    ("EXT_mesh_gpu_instancing", "GPU instances"),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Document {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
    scene: Option<Index<Scene>>,
    #[serde(default)]
    scenes: Vec<Scene>,
    #[serde(default)]
    pub nodes: Vec<Node>,
    #[serde(default)]
    pub meshes: Vec<Mesh>,
    #[serde(default)]
    pub materials: Vec<Named>,
    #[serde(default)]
    pub accessors: Vec<Accessor>,
    #[serde(default)]
    pub buffer_views: Vec<View>,
    #[serde(default)]
    buffers: Vec<Buffer>,
}

#[derive(Deserialize)]
struct Asset {
    version: String,
    generator: Option<String>,
}

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    pub nodes: Vec<Index<Node>>,
    #[serde(default)]
    pub extras: Value,
}

#[derive(Deserialize)]
pub struct Named {
    pub name: Option<String>,
}

/// Looks up one of a document's lists, whose items are called `kind`.
pub fn item<'a, T, U>(list: &'a [T], index: Index<U>, kind: &str) -> Result<&'a T, String> {
    let missing = || format!("there is no {kind} {index}; the file has {}", list.len());
    list.get(index.value()).ok_or_else(missing)
}

/// A file's JSON, and its binary chunk if it is a GLB that has one.
pub fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    fn chunk<'a>(input: &mut &'a [u8], kind: &[u8]) -> winnow::Result<&'a [u8]> {
        let (length, _) = (le_u32, kind).parse_next(input)?;
        take(length).parse_next(input)
    }
    let Some(mut input) = bytes.strip_prefix(b"glTF") else {
        return Ok((bytes, None));
    };
    let header: winnow::Result<_> = (le_u32, le_u32).parse_next(&mut input);
    match header {
        Ok((2, length)) if length as usize <= bytes.len() => {}
        Ok((2, length)) => {
            let found = bytes.len();
            return Err(format!(
                "the file is truncated: it has {found} of its {length} bytes"
            ));
        }
        Ok((version, _)) => return Err(format!("this is glTF {version}; export it as glTF 2.0")),
        Err(_) => return Err("the file is truncated within its header".to_owned()),
    }
    let json = chunk(&mut input, b"JSON").map_err(|_| "the JSON chunk is malformed")?;
    Ok((json, chunk(&mut input, b"BIN\0").ok()))
}

impl Document {
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let document: Self = serde_json::from_str(&source.text).map_err(|error| {
            let lines = source.text.split_inclusive('\n');
            let above: usize = lines
                .take(error.line().saturating_sub(1))
                .map(str::len)
                .sum();
            let offset = source
                .text
                .floor_char_boundary(above + error.column().saturating_sub(1));
            source.error(offset..offset + 1, format!("malformed glTF: {error}"))
        })?;
        let version = &document.asset.version;
        let mut unreadable = UNREADABLE.iter();
        let required = |name| document.extensions_required.iter().any(|each| each == name);
        let cause = if !version.starts_with("2.") {
            format!("this is glTF {version}; export it as glTF 2.0")
        } else if let Some((name, feature)) = unreadable.find(|(name, _)| required(name)) {
            format!("{name} is not supported; re-export the level without {feature}")
        } else {
            return Ok(document);
        };
        Err(FileError::new(&source.name, cause))
    }

    /// The scene that is the level; none if the file has no scenes.
    pub fn default_scene(&self) -> Result<Option<&Scene>, String> {
        let index = self.scene.unwrap_or(Index::new(0));
        let scene = (!self.scenes.is_empty()).then(|| item(&self.scenes, index, "scene"));
        scene.transpose()
    }

    pub fn is_from_blender(&self) -> bool {
        let generator = self.asset.generator.as_ref();
        generator.is_some_and(|generator| generator.contains("Blender"))
    }

    /// The bytes of each buffer, given the file's path and its binary chunk.
    pub fn buffers<'a>(
        &self,
        path: &Path,
        chunk: Option<&'a [u8]>,
    ) -> Result<Vec<Cow<'a, [u8]>>, String> {
        let mut total = 0;
        let buffers = self.buffers.iter().enumerate().map(|(index, buffer)| {
            let bytes = match (&buffer.uri, chunk) {
                (Some(uri), _) => fetch(path, uri).map(Cow::Owned),
                (None, Some(chunk)) => Ok(Cow::Borrowed(chunk)),
                // Such as the stand-in for a compressed buffer. It is an error only if it is read.
                (None, None) => Ok(Cow::default()),
            };
            let bytes = bytes.map_err(|cause| format!("buffer {index}: {cause}"))?;
            total += bytes.len() as u64;
            if total > file::FILE_LIMIT_BYTES {
                let limit = file::FILE_LIMIT_BYTES >> 20;
                return Err(format!(
                    "the buffers hold more than the limit of {limit} MiB"
                ));
            }
            Ok(bytes)
        });
        buffers.collect()
    }
}

/// Reads a `data:` address or a file relative to the level, and nothing else.
fn fetch(level: &Path, uri: &str) -> Result<Vec<u8>, String> {
    if let Ok(data) = DataUrl::process(uri) {
        let decoded = data.decode_to_vec().map(|(bytes, _)| bytes);
        return decoded.map_err(|_| "its data is not valid base64".to_owned());
    }
    let relative = local_path(&percent_decode_str(uri).decode_utf8_lossy())?;
    let folder = level.parent().unwrap_or(Path::new(""));
    file::read(&folder.join(relative)).map_err(|error| error.to_string())
}
