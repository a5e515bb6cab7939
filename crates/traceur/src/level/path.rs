//! The files that a level names, which are never further off than the local disk.

use std::path::{Path, PathBuf};

use traceur_motion::file::printable;

/// A path that a file gives, with forward slashes, unless it is an address or an absolute path.
pub fn local_path(written: &str) -> Result<String, String> {
    let relative = written.replace('\\', "/");
    if relative.starts_with('/') || relative.contains(':') {
        let written = printable(written);
        return Err(format!(
            "`{written}` must be a path relative to this file; nothing is downloaded"
        ));
    }
    Ok(relative)
}

/// Where a path that is written in a file of `folder` leads. It may lead to nothing, but not to a
/// pipe or a device, which might be read for ever.
pub(crate) fn named_file(folder: &Path, written: &str) -> Result<PathBuf, String> {
    let path = folder.join(local_path(written)?);
    match path.metadata() {
        Ok(found) if !found.is_file() => {
            Err(format!("`{}` is not an ordinary file", printable(written)))
        }
        _ => Ok(path),
    }
}
