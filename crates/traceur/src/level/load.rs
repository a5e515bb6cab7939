//! From a name or a path to the loader for its format.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use traceur_motion::file::{self, FileError, Source};

use super::draft::Draft;
use super::{Colour, Level, blocks, gltf, map, obj};
use crate::Registry;
use crate::combat::Definitions;

/// What a level may name. The default knows the built-in classes, definitions and colours.
///
/// ```
/// # use traceur::{Registry, level::Loader};
/// let loader = Loader {
///     registry: Registry::default().into(), // with a game's own mechanisms
///     ..Loader::default()
/// };
/// let level = loader.load("playground")?;
/// # Ok::<(), traceur::motion::file::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Loader {
    /// The classes of entity, and the blocks that a level's own definitions are made of.
    pub registry: Arc<Registry>,
    /// The enemies, patterns and weapons that a level's own are added to.
    pub definitions: Arc<Definitions>,
    /// Colours that replace those of [`Colour::PALETTE`], or add to them.
    pub palette: Vec<(String, Colour)>,
}

impl Default for Loader {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Arc<Registry>> = LazyLock::new(Arc::default);
        Self {
            registry: BUILT_IN.clone(),
            definitions: Definitions::built_in(),
            palette: Vec::new(),
        }
    }
}

impl Loader {
    /// Loads a built-in level by name, or a `.toml`, `.map`, `.glb`, `.gltf` or `.obj` file.
    pub fn load(&self, name_or_path: impl AsRef<Path>) -> Result<Level, FileError> {
        let path = name_or_path.as_ref();
        let mut built_in = Level::BUILT_IN.iter();
        match built_in.find(|(name, _)| path == Path::new(name)) {
            Some(&(name, text)) => blocks::load(self, &Source::new(name, text)),
            None => Format::of(path)?.load(self, &path.display().to_string(), &file::read(path)?),
        }
    }

    /// Loads a file that is already in memory. The extension of `name` gives the format, and the
    /// files that the level names are looked for beside it.
    pub fn from_bytes(&self, name: &str, bytes: &[u8]) -> Result<Level, FileError> {
        Format::of(Path::new(name))?.load(self, name, bytes)
    }
}

impl Level {
    /// The levels that ship with Traceur: each one's name and TOML text.
    pub const BUILT_IN: &[(&str, &str)] = &[
        ("playground", include_str!("../../levels/playground.toml")),
        ("puzzle", include_str!("../../levels/puzzle.toml")),
    ];

    /// [`Loader::load`], with only what is built in.
    pub fn load(name_or_path: impl AsRef<Path>) -> Result<Self, FileError> {
        Loader::default().load(name_or_path)
    }

    /// [`Loader::from_bytes`], with only what is built in.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, FileError> {
        Loader::default().from_bytes(name, bytes)
    }
}

/// A level with nothing in it, for a host that brings its own geometry.
impl Default for Level {
    fn default() -> Self {
        Self {
            warnings: Vec::new(),
            ..Draft::new(&Loader::default(), &Source::new("", "")).finish()
        }
    }
}

enum Format {
    Toml,
    Map,
    Gltf,
    Obj,
}

impl Format {
    fn load(self, loader: &Loader, name: &str, bytes: &[u8]) -> Result<Level, FileError> {
        match self {
            Self::Toml => blocks::load(loader, &Source::decode(name, bytes)),
            Self::Map => map::load(loader, &Source::decode(name, bytes)),
            Self::Gltf => gltf::load(loader, name, bytes),
            Self::Obj => obj::load(loader, &Source::decode(name, bytes)),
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
