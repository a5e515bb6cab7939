//! The project that plays when none is named.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
use traceur::{motion::file::FileError, project::Project};

use crate::store;

static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/campaign");

/// The folder `project` beside the program if there is one, and otherwise the campaign's.
///
/// The campaign is unpacked into the user's cache, so that it is loaded as any project is and its
/// replays can name their levels.
pub fn folder() -> Result<PathBuf, FileError> {
    let beside = env::current_exe().map(|program| program.with_file_name("project"));
    if let Some(packed) = beside.ok().filter(|it| it.join(Project::FILE).is_file()) {
        return Ok(packed);
    }
    let unpacked = |folder: PathBuf| unpack(&CAMPAIGN, &folder).map(|()| folder);
    let cache = dirs::cache_dir().map(|cache| cache.join("traceur").join("campaign"));
    match cache.map(unpacked) {
        Some(Ok(folder)) => Ok(folder),
        // A read-only home is no reason not to play.
        _ => match tempfile::tempdir() {
            Ok(folder) => unpacked(folder.keep()),
            Err(error) => Err(FileError::new("the campaign", error)),
        },
    }
}

/// Writes each file that is missing or differs.
fn unpack(embedded: &Dir, root: &Path) -> Result<(), FileError> {
    for file in embedded.files() {
        let path = root.join(file.path());
        if fs::read(&path).ok().as_deref() != Some(file.contents()) {
            store::make_room(&path)?;
            traceur::motion::file::write(&path, file.contents())?;
        }
    }
    embedded.dirs().try_for_each(|inner| unpack(inner, root))
}
