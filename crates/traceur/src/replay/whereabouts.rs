//! Finding a replay's level again, after either has been moved.

use std::path::{Component, Path, PathBuf, Prefix};

use traceur_motion::file::FileError;

use super::Replay;
use crate::project::{Project, is_built_in};

/// What names `level` from any folder.
pub(super) fn fixed(level: &Path) -> String {
    let whole = level.canonicalize().ok().filter(|_| !is_built_in(level));
    whole.as_deref().unwrap_or(level).display().to_string()
}

/// Where a replay that is saved as `file` looks for the level at a [`fixed`] place. Within one project
/// the two travel together, so the file can be handed on without naming its author's folders.
#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub(super) fn places(fixed: String, file: &Path) -> Vec<String> {
    let is_project = |folder: &Path| folder.join(Project::FILE).is_file();
    match way(Path::new(&fixed), file) {
        Some((way, shared)) if shared.ancestors().any(is_project) => vec![way],
        Some((way, _)) => vec![way, fixed],
        None => vec![fixed],
    }
}

/// The way from the folder that holds `file` to an absolute `place`, written as every system reads
/// it, and the deepest folder that holds both.
fn way(place: &Path, file: &Path) -> Option<(String, PathBuf)> {
    let folder = std::path::absolute(file).ok()?;
    let folder = folder.parent()?.canonicalize().ok()?;
    let (climbs, shared, rest) = (folder.ancestors().enumerate())
        .find_map(|(climbs, shared)| Some((climbs, shared, place.strip_prefix(shared).ok()?)))?;
    let steps = std::iter::repeat_n(Component::ParentDir, climbs).chain(rest.components());
    let steps: Option<Vec<_>> = steps.map(|step| step.as_os_str().to_str()).collect();
    Some((steps?.join("/"), shared.to_owned()))
}

/// Whether Windows would go to the network for a path, as it does for `\\host\share`.
fn is_remote(place: &Path) -> bool {
    let is_disk = |prefix| matches!(prefix, Prefix::Disk(_) | Prefix::VerbatimDisk(_));
    matches!(place.components().next(), Some(Component::Prefix(start)) if !is_disk(start.kind()))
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
        let local = places.filter(|place| !is_remote(place));
        let mut files = local.chain(beside).map(|place| folder.join(place));
        files.find(|file| file.is_file()).ok_or_else(|| {
            let place = self.header.places.last().map_or("", String::as_str);
            let name = &self.level().name;
            self.error(format!(
                "its level, `{name}`, is neither at {place} nor beside the replay"
            ))
        })
    }
}
