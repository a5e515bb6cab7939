//! Traceur's files as assets, whether the asset server loads them or they lie elsewhere on disk.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
    time::SystemTime,
};

use bevy::{
    asset::{AssetLoader, AsyncReadExt, LoadContext, LoadState, io::Reader},
    ecs::system::SystemParam,
    prelude::*,
};
use traceur::motion::file::{self, FileError, Source};

/// A level, a tuning or a file of definitions, as `asset_server.load` gives it.
///
/// It claims no extension, so Bevy can load the same glTF file for drawing.
#[derive(Asset, TypePath, Debug)]
pub struct DataFile {
    /// Where it is on disk, since a level's buffers and definitions are looked for beside it.
    path: PathBuf,
    bytes: Result<Vec<u8>, FileError>,
    /// Differs for each reading of any file. It is 0 for one on disk that has not been saved yet.
    edition: u64,
    /// For one that the asset server does not know.
    watch: Option<Watch>,
}

impl DataFile {
    pub(super) fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub(super) fn bytes(&self) -> Result<&[u8], FileError> {
        self.bytes.as_deref().map_err(Clone::clone)
    }

    pub(super) fn source(&self) -> Result<Source, FileError> {
        Ok(Source::decode(self.name(), self.bytes()?))
    }
}

fn next_edition() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

#[derive(TypePath)]
pub(super) struct DataLoader {
    /// The assets folder.
    pub folder: PathBuf,
}

impl AssetLoader for DataLoader {
    type Asset = DataFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> io::Result<DataFile> {
        let mut bytes = Vec::new();
        let mut reader = reader.take(file::FILE_LIMIT_BYTES + 1);
        reader.read_to_end(&mut bytes).await?;
        let path = self.folder.join(context.path().path());
        Ok(DataFile {
            bytes: file::read_from(&path.display().to_string(), &*bytes),
            path,
            edition: next_edition(),
            watch: None,
        })
    }
}

/// A file's modification time and length, if it exists.
type Stamp = Option<(SystemTime, u64)>;

#[derive(Clone, Copy, Debug)]
struct Watch {
    loaded: Stamp,
    last_seen: Stamp,
}

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

/// Renews the asset of each file on disk that has changed and then held still for a frame: editors
/// save in several steps.
pub(super) fn watch_disk(mut files: ResMut<Assets<DataFile>>) {
    for id in files.ids().collect::<Vec<_>>() {
        if let Some(file) = files.get_mut_untracked(id)
            && let Some(watch) = &mut file.watch
        {
            let now = stamp(&file.path);
            if std::mem::replace(&mut watch.last_seen, now) == now && now != watch.loaded {
                watch.loaded = now;
                (file.bytes, file.edition) = (file::read(&file.path), next_edition());
            }
        }
    }
}

/// One file, and how much of its history its follower has seen.
#[derive(Debug)]
pub(super) struct Followed {
    pub path: PathBuf,
    /// A file on disk becomes an asset on the first frame that it is followed.
    asset: Result<Handle<DataFile>, Watch>,
    /// The last edition seen, or none if that was a failure to load.
    seen: Option<u64>,
}

impl Followed {
    pub fn on_disk(path: PathBuf) -> Self {
        let loaded = stamp(&path);
        let last_seen = loaded;
        Self {
            path,
            asset: Err(Watch { loaded, last_seen }),
            seen: Some(0),
        }
    }

    pub fn asset(handle: Handle<DataFile>) -> Self {
        Self {
            path: handle
                .path()
                .map(|it| it.path().to_owned())
                .unwrap_or_default(),
            asset: Ok(handle),
            seen: Some(0),
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Files<'w> {
    assets: ResMut<'w, Assets<DataFile>>,
    server: Res<'w, AssetServer>,
}

impl Files<'_> {
    /// Whether the file has been read, or has failed to load, since this was last asked.
    pub fn has_news(&mut self, followed: &mut Followed) -> bool {
        if let Err(watch) = followed.asset {
            followed.asset = Ok(self.assets.add(DataFile {
                path: followed.path.clone(),
                bytes: Ok(Vec::new()),
                edition: 0,
                watch: Some(watch),
            }));
        }
        let now = match self.get(followed) {
            None => return false,
            Some(Ok(file)) => {
                followed.path.clone_from(&file.path);
                Some(file.edition)
            }
            Some(Err(_)) => None,
        };
        std::mem::replace(&mut followed.seen, now) != now
    }

    /// The file as it was last read, unless it has not been yet.
    pub fn get(&self, followed: &Followed) -> Option<Result<&DataFile, FileError>> {
        let handle = followed.asset.as_ref().ok()?;
        if let Some(file) = self.assets.get(handle) {
            return (file.edition > 0).then_some(Ok(file));
        }
        let cause = match self.server.load_state(handle) {
            LoadState::Loading => return None,
            LoadState::Failed(error) => error.to_string(),
            _ => "it is not among the assets".to_owned(),
        };
        Some(Err(FileError::new(
            followed.path.display().to_string(),
            cause,
        )))
    }

    pub fn is_loading(&self, followed: &Followed) -> bool {
        (followed.asset.as_ref()).is_ok_and(|handle| {
            !self.assets.contains(handle) && self.server.load_state(handle).is_loading()
        })
    }
}
