//! Where the player's own files are, and how one that cannot be used is kept from harm.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use traceur::motion::file::FileError;

use crate::warnings::Warnings;

/// Each is none if nothing is to be kept, as on a system with no home folder.
#[derive(Resource)]
pub struct Store {
    /// The settings file.
    pub settings: Option<PathBuf>,
    /// The folder of best runs.
    pub best: Option<PathBuf>,
}

impl Store {
    /// In the platform's usual folders.
    pub fn usual() -> Self {
        let within = |folder: Option<PathBuf>, name| Some(folder?.join("traceur").join(name));
        Self {
            settings: within(dirs::config_dir(), "settings.toml"),
            best: within(dirs::data_dir(), "best"),
        }
    }
}

/// What `read` makes of the file, if there is one. A file that it refuses is moved aside, with a
/// warning. If even that fails, so does this, and nothing may be written in the file's place.
pub fn load<T>(
    path: &Path,
    read: impl FnOnce(&Path) -> Result<T, FileError>,
    warnings: &mut Warnings,
) -> Result<Option<T>, FileError> {
    let refusal = match path.exists().then(|| read(path)) {
        Some(Err(refusal)) => refusal,
        found => return found.transpose(),
    };
    set_aside(path, &refusal, warnings).map(|()| None)
}

/// Gives a file a name that nothing will write to, and says why.
pub fn set_aside(path: &Path, why: &FileError, warnings: &mut Warnings) -> Result<(), FileError> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("set-aside-{number}")));
    let aside = names
        .find(|name| !name.exists())
        .expect("numbers are endless");
    fs::rename(path, &aside).map_err(|error| {
        let cause = format!("{}; and it cannot be set aside: {error}", why.cause);
        FileError::new(&why.name, cause)
    })?;
    let name = aside.file_name().unwrap_or_default().display();
    warnings.add(format!("A file was set aside as {name}. {why}"));
    Ok(())
}

/// 64-bit FNV-1a, for naming files. The standard hasher may change between Rust releases.
pub fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    (bytes.as_ref().iter()).fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// Makes the folder that a file is to go in.
pub fn make_room(file: &Path) -> Result<(), FileError> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder).map_err(|error| FileError::new(folder.display().to_string(), error))
}
