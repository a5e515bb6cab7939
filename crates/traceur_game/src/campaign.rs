//! The project that plays when none is named.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use include_dir::{Dir, File, include_dir};
use traceur::{
    motion::file::{self, FileError},
    project::Project,
};

use crate::{store, warnings::Warnings};

static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/campaign");

/// The folder `project` beside the program if there is one, and otherwise the campaign's.
///
/// The campaign is unpacked into the user's cache, so that it is loaded as any project is and its
/// replays can name their levels.
pub fn folder(warnings: &mut Warnings) -> Result<PathBuf, FileError> {
    let beside = env::current_exe().map(|program| program.with_file_name("project"));
    if let Some(packed) = beside.ok().filter(|it| it.join(Project::FILE).is_file()) {
        return Ok(packed);
    }
    match dirs::cache_dir().map(|cache| unpack(&cache.join("traceur"), warnings)) {
        Some(Ok(folder)) => Ok(folder),
        // A read-only home is no reason not to play.
        _ => match tempfile::tempdir() {
            Ok(folder) => unpack(&folder.keep(), warnings),
            Err(error) => Err(FileError::new("the campaign", error)),
        },
    }
}

fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder
        .files()
        .chain(folder.dirs().flat_map(files))
        .collect()
}

/// Each edition of the campaign has a folder of its own, so a file that differs has been edited, as
/// the tuning panel and the workshop do. It is set aside, and not lost.
fn unpack(cache: &Path, warnings: &mut Warnings) -> Result<PathBuf, FileError> {
    let files = files(&CAMPAIGN);
    let edition = (files.iter()).fold(0, |sum, file| sum ^ store::hash(file.contents()));
    let folder = cache.join(format!("campaign-{edition:016x}"));
    for file in files {
        let path = folder.join(file.path());
        if fs::read(&path).is_ok_and(|found| found == file.contents()) {
            continue;
        }
        if path.exists() {
            let why =
                "is the campaign's own; to keep an edit in play, copy the folder and play that";
            store::set_aside(
                &path,
                &FileError::new(path.display().to_string(), why),
                warnings,
            )?;
        }
        store::make_room(&path)?;
        file::write(&path, file.contents())?;
    }
    Ok(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edit_is_set_aside_and_the_file_put_right() {
        let (cache, mut warnings) = (tempfile::tempdir().unwrap(), Warnings::default());
        let folder = unpack(cache.path(), &mut warnings).unwrap();
        let path = folder.join("tunings/brisk.toml");
        let original = fs::read(&path).unwrap();
        fs::write(&path, "# Mine.").unwrap();
        for _ in 0..2 {
            assert_eq!(unpack(cache.path(), &mut warnings), Ok(folder.clone()));
        }
        let aside = fs::read_to_string(path.with_added_extension("set-aside-1")).unwrap();
        assert_eq!((fs::read(&path).unwrap(), &*aside), (original, "# Mine."));
        assert_eq!(warnings.lines().count(), 1);
    }
}
