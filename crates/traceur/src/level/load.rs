//! From a name or a path to the loader for its format.

use std::path::Path;

use traceur_motion::file::{self, FileError, Source};

use super::{Level, blocks, gltf, map, obj};

impl Level {
    /// The levels that ship with Traceur: each one's name and TOML text.
    pub const BUILT_IN: &[(&str, &str)] =
        &[("playground", include_str!("../../levels/playground.toml"))];

    /// Loads a built-in level by name, or a `.toml`, `.map`, `.glb`, `.gltf` or `.obj` file.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = name_or_path.as_ref();
        let mut built_in = Self::BUILT_IN.iter();
        match built_in.find(|(name, _)| path == Path::new(name)) {
            Some(&(name, text)) => blocks::load(&Source::new(name, text)),
            None => Format::of(path)?.load(&path.display().to_string(), &file::read(path)?),
        }
    }

    /// Loads a file that is already in memory. The extension of `name` gives the format, and a
    /// glTF file's buffers are looked for beside it.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Format::of(Path::new(name))?.load(name, bytes)
    }
}

enum Format {
    Toml,
    Map,
    Gltf,
    Obj,
}

impl Format {
    fn load(self, name: &str, bytes: &[u8]) -> Result<Level, FileError> {
        match self {
            Self::Toml => blocks::load(&Source::decode(name, bytes)),
            Self::Map => map::load(&Source::decode(name, bytes)),
            Self::Gltf => gltf::load(name, bytes),
            Self::Obj => obj::load(&Source::decode(name, bytes)),
        }
    }

    fn of(path: &Path) -> Result<Self, FileError> {
        let name = path.display().to_string();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let advice = match extension.to_str() {
            Some("toml") => return Ok(Self::Toml),
            Some("map") => return Ok(Self::Map),
            Some("glb" | "gltf") => return Ok(Self::Gltf),
            Some("obj") => return Ok(Self::Obj),
            Some("") => {
                let names = Level::BUILT_IN.iter().map(|&(name, _)| name);
                file::unknown("built-in level", &name, names)
            }
            _ => "unknown kind of file".to_owned(),
        };
        let cause = format!("{advice} (level files end in .toml, .map, .glb, .gltf or .obj)");
        Err(FileError::new(name, cause))
    }
}
