//! Finding a replay's level again, after either has been moved.

use std::path::{Component, Path, PathBuf};

use traceur_motion::file::FileError;

use super::Replay;
use crate::project::is_built_in;

/// What names `level` from any folder.
pub(super) fn fixed(level: &Path) -> String {
    let whole = level.canonicalize().ok().filter(|_| !is_built_in(level));
    whole.as_deref().unwrap_or(level).display().to_string()
}

/// The way from the folder that holds `file` to an absolute `place`, written as every system reads it.
#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub(super) fn relative(place: &Path, file: &Path) -> Option<String> {
    let folder = std::path::absolute(file).ok()?;
    let folder = folder.parent()?.canonicalize().ok()?;
    let (climbs, rest) = (folder.ancestors().enumerate())
        .find_map(|(climbs, shared)| Some((climbs, place.strip_prefix(shared).ok()?)))?;
    let steps = std::iter::repeat_n(Component::ParentDir, climbs).chain(rest.components());
    let steps: Option<Vec<_>> = steps.map(|step| step.as_os_str().to_str()).collect();
    Some(steps?.join("/"))
}

impl Replay {
    /// What to load the level from, given where this replay is kept: a built-in level's name, else
    /// the file that lies as it did relative to the replay, where it was, or beside the replay.
    pub fn find_level(&self, kept_at: &Path) -> Result<PathBuf, FileError> {
        let places = self.header.places.iter().map(Path::new);
        if let Some(name) = places.clone().find(|place| is_built_in(place)) {
            return Ok(name.to_owned());
        }
        let folder = kept_at.parent().unwrap_or(Path::new(""));
        let beside = places.clone().filter_map(Path::file_name).map(Path::new);
        let mut files = places.chain(beside).map(|place| folder.join(place));
        files.find(|file| file.is_file()).ok_or_else(|| {
            let place = self.header.places.last().map_or("", String::as_str);
            let name = &self.level().name;
            self.error(format!(
                "its level, `{name}`, is neither at {place} nor beside the replay"
            ))
        })
    }
}
