//! Loads levels, tunings and definitions as assets, and again whenever they are saved.

mod data;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::prelude::*;
use traceur::{
    Registry,
    combat::Definitions,
    level::Loader,
    motion::{Tuning, file::FileError},
};

pub use self::data::DataFile;
use self::data::{DataLoader, Files, Followed};
use crate::{
    Fault, Player, Simulation,
    simulation::{Edits, Loading, Phase},
};

/// Follows the [`LevelFile`], the [`DefinitionFiles`] and every [`TuningFile`]. It needs Bevy's
/// `AssetPlugin`, and its `file_watcher` feature to notice saves in the assets folder.
pub struct FilesPlugin;

impl Plugin for FilesPlugin {
    fn build(&self, app: &mut App) {
        let Some(assets) = app.get_added_plugins::<AssetPlugin>().pop() else {
            return;
        };
        let folder = PathBuf::from(&assets.file_path);
        #[cfg(not(target_arch = "wasm32"))]
        let folder = bevy::asset::io::file::FileAssetReader::get_base_path().join(folder);
        app.init_asset::<DataFile>()
            .register_asset_loader(DataLoader { folder })
            .add_systems(First, data::watch_disk)
            .add_systems(
                Edits,
                (follow_world, follow_tunings).chain().in_set(Phase::Files),
            );
    }
}

/// The file that a player's tuning follows, and that the tuning panel saves to.
#[derive(Component, Debug)]
#[require(Player)]
pub struct TuningFile {
    file: Followed,
    /// `KEY=VALUE` overrides, applied after each load.
    pub sets: Vec<String>,
    /// Why the file was last refused. The player keeps the last good values.
    pub error: Option<FileError>,
}

impl TuningFile {
    /// Loads an asset, and follows it.
    pub fn asset(handle: Handle<DataFile>) -> Self {
        Self::following(Followed::asset(handle))
    }

    /// Follows later saves of a file anywhere on disk, which the game has already loaded.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self::following(Followed::on_disk(path.into()))
    }

    fn following(file: Followed) -> Self {
        let (sets, error) = default();
        Self { file, sets, error }
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.file.path
    }
}

/// The `.toml`, `.map`, `.glb`, `.gltf` or `.obj` file that the [`Simulation`]'s level follows.
#[derive(Resource, Debug)]
pub struct LevelFile {
    file: Followed,
    /// The classes, definitions and colours that the level may name.
    pub loader: Loader,
    /// Why the file was last refused. The last good level stays.
    pub error: Option<FileError>,
}

impl LevelFile {
    /// Loads an asset, and follows it. Players wait for it before they join the world.
    pub fn asset(handle: Handle<DataFile>) -> Self {
        Self::following(Followed::asset(handle))
    }

    /// Follows later saves of a file anywhere on disk, which the game has already loaded.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self::following(Followed::on_disk(path.into()))
    }

    fn following(file: Followed) -> Self {
        let (loader, error) = default();
        Self {
            file,
            loader,
            error,
        }
    }
}

/// Files of enemies, patterns and weapons, which are added to those of the [`Simulation`]'s level.
/// Living enemies take up a change at once.
#[derive(Resource, Debug)]
pub struct DefinitionFiles {
    files: Vec<Followed>,
    /// Why the files were last refused. The last good definitions stay.
    pub error: Option<FileError>,
}

impl DefinitionFiles {
    /// Loads assets, and follows them. The level and enemies wait for them.
    pub fn assets(handles: impl IntoIterator<Item = Handle<DataFile>>) -> Self {
        let files = handles.into_iter().map(Followed::asset).collect();
        Self { files, error: None }
    }

    /// Follows later saves of files anywhere on disk, which the game has already loaded.
    pub fn new(paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let files = paths.into_iter().map(|path| Followed::on_disk(path.into()));
        let files = files.collect();
        Self { files, error: None }
    }

    fn over(
        &self,
        base: &Arc<Definitions>,
        registry: &Registry,
        files: &Files,
    ) -> Result<Arc<Definitions>, FileError> {
        let read = self.files.iter().filter_map(|file| files.get(file));
        let sources = read
            .map(|file| file?.source())
            .collect::<Result<Vec<_>, _>>()?;
        if sources.is_empty() {
            return Ok(base.clone());
        }
        base.with(registry, &sources).map(Arc::new)
    }
}

fn follow_world(
    mut simulation: ResMut<Simulation>,
    mut loading: ResMut<Loading>,
    (level, definitions): (Option<ResMut<LevelFile>>, Option<ResMut<DefinitionFiles>>),
    mut files: Files,
) {
    let mut none = DefinitionFiles::assets([]);
    let definitions = definitions.map_or(&mut none, ResMut::into_inner);
    let mut level = level.map(ResMut::into_inner);
    // A level may name what is defined, so neither is read until all are there.
    let mut all = (definitions.files.iter()).chain(level.as_ref().map(|level| &level.file));
    loading.files = all.any(|file| files.is_loading(file));
    if loading.files {
        return;
    }
    let news = definitions
        .files
        .iter_mut()
        .map(|file| files.has_news(file));
    let redefined = news.filter(|&news| news).count() > 0;

    if let Some(level) = &mut level
        && (files.has_news(&mut level.file) || (redefined && level.error.is_some()))
        && let Some(file) = files.get(&level.file)
    {
        let mut loader = level.loader.clone();
        // Bad definitions are reported below, and the level may not need them.
        if let Ok(all) = definitions.over(&loader.definitions, &loader.registry, &files) {
            loader.definitions = all;
        }
        let loaded = file.and_then(|file| loader.from_bytes(&file.name(), file.bytes()?));
        level.error = logged(loaded.map(|loaded| {
            *simulation = traceur::World::with_options(loaded.into(), simulation.options()).into();
        }));
    }
    if redefined || simulation.fresh {
        let (base, registry) = (simulation.definitions(), &simulation.level().registry);
        let all = definitions.over(base, registry, &files);
        definitions.error = logged(all.map(|all| simulation.set_definitions(all)));
    }
}

fn logged(outcome: Result<(), FileError>) -> Option<FileError> {
    outcome.inspect_err(|error| error!("{error}")).err()
}

fn follow_tunings(
    mut players: Query<(Entity, &mut Player, &mut TuningFile)>,
    mut files: Files,
    mut commands: Commands,
) {
    for (entity, mut player, mut followed) in &mut players {
        if files.has_news(&mut followed.bypass_change_detection().file)
            && let Some(file) = files.get(&followed.file)
        {
            let tuning = file.and_then(|file| {
                let tuning = Tuning::from_source(&file.source()?)?.with(&followed.sets)?;
                player.tuning.moves.registry().equip(tuning)
            });
            followed.error = tuning.map(|tuning| *player = Player::new(tuning)).err();
            match &followed.error {
                Some(error) => Fault::report(&mut commands, entity, error),
                None => _ = commands.entity(entity).remove::<Fault>(),
            }
        }
    }
}
