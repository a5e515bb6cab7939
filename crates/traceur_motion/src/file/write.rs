//! Writing a file so that a failure never damages what was there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::FileError;

/// Replaces the file at `path` with `contents`, wholly or not at all.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_with(path, |out| out.write_all(contents.as_ref()))
}

/// Replaces the file at `path` with what `fill` writes, wholly or not at all.
pub fn write_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> Result<T, FileError> {
    replace(path, fill).map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "cannot be written: its folder does not exist".to_owned(),
            kind => format!("cannot be written: {kind}"),
        };
        FileError::new(path.display().to_string(), cause)
    })
}

fn replace<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
    let buffered = |file: &File| {
        let mut out = BufWriter::new(file);
        let outcome = fill(&mut out)?;
        out.flush().map(|()| outcome)
    };
    let existing = fs::metadata(path).ok();
    // A pipe or a device has no contents to protect, and must not become a plain file.
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        return buffered(&File::create(path)?);
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().unwrap_or(&target);
    // `File::create_new` gives the user's usual permissions, where a temporary file is private.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        if existing.permissions().readonly() {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    let outcome = buffered(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(outcome)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.toml");
        write(&path, "old").unwrap();
        let error = write_with::<()>(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::ErrorKind::StorageFull.into())
        });
        assert!(error.unwrap_err().to_string().contains("mine.toml"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        write(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write(&file, "old").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        write(&link, "new").unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    }
}
