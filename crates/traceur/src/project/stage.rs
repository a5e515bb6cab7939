//! A level with everything that is needed to play it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;
use traceur_motion::Tuning;
use traceur_motion::file::{FileError, Source};

use super::{Project, is_built_in};
use crate::level::{Level, Loader, local_path};
use crate::{PlayerId, Registry, World};

/// The tuning of a level that names none.
const DEFAULT_TUNING: &str = "momentum";

/// What a user may choose over the head of a level.
#[derive(Clone, Debug)]
pub struct Options {
    /// A preset's name or a tuning file, in place of the level's own.
    pub tuning: Option<String>,
    /// A tuning file that is already in memory, in place of either.
    pub tuning_source: Option<Source>,
    /// Changes to the tuning, such as `body.step_height=0.3`.
    pub sets: Vec<String>,
    /// Ticks a second.
    pub rate: f32,
    /// Leaves the level's enemies out.
    pub no_enemies: bool,
    /// Where the feet start, in place of the level's start.
    pub spawn: Option<Vec3>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tuning: None,
            tuning_source: None,
            sets: Vec::new(),
            rate: crate::Options::default().rate,
            no_enemies: false,
            spawn: None,
        }
    }
}

impl Options {
    /// The chosen preset or file, or else the default preset.
    pub fn tuning_name(&self) -> &str {
        self.tuning.as_deref().unwrap_or(DEFAULT_TUNING)
    }

    /// The tuning that these options give where there is no level.
    pub fn load_tuning(&self, registry: &Registry) -> Result<Tuning, FileError> {
        match &self.tuning_source {
            Some(source) => (registry.moves).equip(Tuning::from_source(source)?.with(&self.sets)?),
            None => registry.moves.load(self.tuning_name(), &self.sets),
        }
    }

    /// These options, with what a level and its project say filled in beneath them.
    fn over(&self, level: &Level, project: Option<&Project>) -> Self {
        let shared = project.and_then(|project| project.tuning.as_ref());
        let own = level.settings.tuning.as_ref().or(shared);
        let camera = level.settings.camera.iter();
        let camera = camera.map(|view| format!("camera.view={}", serde_json::json!(view)));
        Self {
            tuning: self.tuning.as_ref().or(own).cloned(),
            sets: camera.chain(self.sets.iter().cloned()).collect(),
            ..self.clone()
        }
    }
}

/// A loaded level and its tuning, from which any number of worlds can begin.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The level's file, or a built-in level's name.
    pub path: PathBuf,
    /// The project that the level is in.
    pub project: Option<Project>,
    /// The level, with its project's definitions and palette.
    pub level: Arc<Level>,
    /// The first that is named by the options, the level and the project; else `momentum`.
    pub tuning: Arc<Tuning>,
    /// The file that the tuning came from, unless it is a preset.
    pub tuning_file: Option<PathBuf>,
    /// The changes that were made to that: the level's camera, then the options'.
    pub sets: Vec<String>,
    /// What was asked for.
    pub options: Options,
}

impl Stage {
    /// Loads a built-in level, a level file, or the first level of a project. A file within a
    /// project's folder belongs to that project, whether or not it is listed.
    pub fn load(target: &Path, options: &Options, registry: &Registry) -> Result<Self, FileError> {
        match Project::folder_of(target) {
            Some(folder) => {
                let project = Project::load(folder)?;
                Self::load_in(Some(&project), &project.levels[0], options, registry)
            }
            None => Self::load_in(Project::around(target)?.as_ref(), target, options, registry),
        }
    }

    /// Loads a level as a part of this project, wherever it is.
    pub fn load_in(
        project: Option<&Project>,
        path: &Path,
        options: &Options,
        registry: &Registry,
    ) -> Result<Self, FileError> {
        let loader = match project {
            Some(project) => project.loader(registry)?,
            None => bare_loader(registry),
        };
        Self::new(loader.load(path)?, path, project, options)
    }

    /// Loads a level file that is already in memory. The extension of `name` gives the format.
    pub fn from_bytes(
        name: &str,
        bytes: &[u8],
        options: &Options,
        registry: &Registry,
    ) -> Result<Self, FileError> {
        let level = bare_loader(registry).from_bytes(name, bytes)?;
        Self::new(level, name.as_ref(), None, options)
    }

    fn new(
        level: Level,
        path: &Path,
        project: Option<&Project>,
        options: &Options,
    ) -> Result<Self, FileError> {
        let whole = options.over(&level, project);
        let name = whole.tuning_name();
        let is_file = whole.tuning_source.is_none() && Tuning::preset(name).is_none();
        Ok(Self {
            path: path.to_owned(),
            project: project.cloned(),
            tuning: Arc::new(whole.load_tuning(&level.registry)?),
            tuning_file: is_file.then(|| name.into()),
            sets: whole.sets,
            level: Arc::new(level),
            options: options.clone(),
        })
    }

    /// The level's world, with no player.
    pub fn world(&self) -> World {
        let options = crate::Options {
            rate: self.options.rate,
            enemies: !self.options.no_enemies,
            ..Default::default()
        };
        World::with_options(self.level.clone(), options)
    }

    /// Where a player's feet begin.
    pub fn feet(&self) -> Vec3 {
        self.options.spawn.unwrap_or(self.level.start.position)
    }

    /// Adds a player at the start, with the tuning and the level's kit.
    pub fn spawn_player(&self, world: &mut World) -> PlayerId {
        world.spawn_player(self.tuning.clone(), self.feet(), self.level.start.yaw)
    }

    /// The level's world, with one player.
    pub fn begin(&self) -> (World, PlayerId) {
        let mut world = self.world();
        let player = self.spawn_player(&mut world);
        (world, player)
    }

    /// The level that follows this one in its project.
    pub fn next(&self) -> Option<PathBuf> {
        let project = self.project.as_ref()?;
        let next = project.levels.get(project.position(&self.path)? + 1);
        next.cloned()
    }

    /// The level that a finish names: one of the project's, one beside this one, or a built-in one.
    /// The extension may be left out.
    pub fn find_level(&self, name: &str) -> Option<PathBuf> {
        let listed = self.project.iter().flat_map(|project| &project.levels);
        let mut listed = listed.filter(|path| {
            path.ends_with(name) || path.file_stem().is_some_and(|stem| stem == name)
        });
        let extension = self.path.extension().unwrap_or_default();
        let beside = local_path(name).into_iter();
        let beside = beside.map(|name| self.path.parent().unwrap_or(&self.path).join(name));
        let mut beside = beside.flat_map(|path| [path.with_added_extension(extension), path]);
        (listed.next().cloned())
            .or_else(|| beside.find(|path| path.is_file()))
            .or_else(|| is_built_in(name.as_ref()).then(|| name.into()))
    }

    /// Loads another level with the same project, options and registry, to begin at its own start.
    pub fn open(&self, path: &Path) -> Result<Self, FileError> {
        let options = Options {
            spawn: None,
            ..self.options.clone()
        };
        Self::load_in(self.project.as_ref(), path, &options, &self.level.registry)
    }

    /// Sound files by the kind of event that plays them: the level's, over its project's.
    pub fn sounds(&self) -> BTreeMap<String, PathBuf> {
        let shared = self
            .project
            .iter()
            .flat_map(|project| project.sounds.clone());
        shared.chain(self.level.settings.sounds.clone()).collect()
    }
}

fn bare_loader(registry: &Registry) -> Loader {
    Loader {
        registry: Arc::new(registry.clone()),
        ..Loader::default()
    }
}
