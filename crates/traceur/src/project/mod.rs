//! Projects, and the one way from a level or a project to a world with a player in it.
//!
//! ```
//! use traceur::Registry;
//! use traceur::project::{Options, Stage};
//!
//! let stage = Stage::load("playground".as_ref(), &Options::default(), &Registry::default())?;
//! let (mut world, player) = stage.begin();
//! world.step(&[(player, Default::default())]);
//! # Ok::<(), traceur::motion::file::FileError>(())
//! ```

mod file;
mod stage;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use traceur_motion::file::{FileError, Source};

pub use self::stage::{Options, Stage};
use crate::Registry;
use crate::combat::Definitions;
use crate::level::{Colour, Level, Loader};

/// A folder of levels that are played in order, and what they share. Its paths begin with its folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// Where its file is.
    pub folder: PathBuf,
    /// The title that the file gives, else the folder's name.
    pub title: String,
    /// Files and built-in levels' names, in the order that they are played. There is at least one.
    pub levels: Vec<PathBuf>,
    /// The preset or the tuning file of the levels that name none.
    pub tuning: Option<String>,
    /// Colours that replace the built-in palette's, or add to it.
    pub palette: Vec<(String, Colour)>,
    /// Files of enemies, patterns, weapons and shared values.
    pub definitions: Vec<PathBuf>,
    /// Sound files, by the kind of event that plays them.
    pub sounds: BTreeMap<String, PathBuf>,
}

impl Project {
    /// The name of the file that makes a folder a project.
    pub const FILE: &str = "traceur.toml";

    /// Loads the project in `folder`.
    pub fn load(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(Self::FILE);
        if folder.is_dir() && !path.exists() {
            let cause = format!(
                "is not a project, as it has no {}; `traceur new` makes one",
                Self::FILE
            );
            return Err(FileError::new(folder.display().to_string(), cause));
        }
        Self::parse(&Source::read(&path)?, folder)
    }

    /// The project's folder, if `target` is a folder or a project file and so not a level.
    pub fn folder_of(target: &Path) -> Option<&Path> {
        if target.file_name().is_some_and(|name| name == Self::FILE) {
            return target.parent();
        }
        let is_folder = target.is_dir() && !is_built_in(target);
        (is_folder || target.join(Self::FILE).exists()).then_some(target)
    }

    /// The project in the nearest folder above `file` that has one.
    pub fn around(file: &Path) -> Result<Option<Self>, FileError> {
        let parent = Path::new(".").join(file.parent().unwrap_or(file));
        let Some(parent) = parent.canonicalize().ok().filter(|_| file.is_file()) else {
            return Ok(None);
        };
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let mut folders = parent.ancestors();
        let folder = folders.find(|folder| folder.join(Self::FILE).is_file());
        // Messages name files the short way where they can.
        let load = |folder: &Path| Self::load(folder.strip_prefix(&here).unwrap_or(folder));
        folder.map(load).transpose()
    }

    /// The project file.
    pub fn file(&self) -> PathBuf {
        self.folder.join(Self::FILE)
    }

    /// Where this level comes in [`Self::levels`], however its path is spelt.
    pub fn position(&self, level: &Path) -> Option<usize> {
        let real = level.canonicalize().ok();
        let is_same = |listed: &PathBuf| {
            listed == level || (real.is_some() && listed.canonicalize().ok() == real)
        };
        self.levels.iter().position(is_same)
    }

    /// What loads levels with this project's definitions, read afresh, and its palette.
    pub fn loader(&self, registry: &Registry) -> Result<Loader, FileError> {
        let sources = Definitions::read_files(&self.definitions)?;
        Ok(Loader {
            registry: Arc::new(registry.clone()),
            definitions: Arc::new(Definitions::load(registry, &sources)?),
            palette: self.palette.clone(),
        })
    }
}

pub(crate) fn is_built_in(level: &Path) -> bool {
    let mut names = Level::BUILT_IN.iter();
    names.any(|(name, _)| level == Path::new(name))
}
