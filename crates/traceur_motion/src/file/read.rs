//! Reading a file's bytes, within a limit on their number.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::FileError;

const MEBIBYTE: u64 = 1 << 20;

/// The largest file that is read.
pub const FILE_LIMIT_BYTES: u64 = 512 * MEBIBYTE;

/// The largest TOML file.
pub(super) const TOML_LIMIT_BYTES: u64 = 32 * MEBIBYTE;

/// Reads a whole file of at most [`FILE_LIMIT_BYTES`], or 32 MiB if its name ends in `.toml`.
pub fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, error))?;
    let metadata = file.metadata().map_err(|error| unreadable(&name, error))?;
    within_limit(&name, metadata.len(), limit_for(&name))?;
    read_stream(&name, file, metadata.len())
}

/// As [`read`], for a stream such as standard input.
pub fn read_from(name: &str, stream: impl Read) -> Result<Vec<u8>, FileError> {
    read_stream(name, stream, 0)
}

fn read_stream(name: &str, stream: impl Read, expected_bytes: u64) -> Result<Vec<u8>, FileError> {
    let (mut bytes, limit) = (Vec::new(), limit_for(name));
    let unreadable = |error| unreadable(name, error);
    let reserved = bytes.try_reserve_exact(expected_bytes as usize);
    reserved.map_err(|error| unreadable(error.into()))?;
    let mut stream = stream.take(limit);
    stream.read_to_end(&mut bytes).map_err(unreadable)?;
    // One byte more would double the buffer, so it is read apart.
    stream.set_limit(u64::from(bytes.len() as u64 == limit));
    let excess = stream.read(&mut [0]).map_err(unreadable)?;
    within_limit(name, (bytes.len() + excess) as u64, limit)?;
    Ok(bytes)
}

fn limit_for(name: &str) -> u64 {
    match Path::new(name).extension() {
        Some(extension) if extension.eq_ignore_ascii_case("toml") => TOML_LIMIT_BYTES,
        _ => FILE_LIMIT_BYTES,
    }
}

fn unreadable(name: &str, error: std::io::Error) -> FileError {
    FileError::new(name, format!("cannot be read: {error}"))
}

pub(super) fn within_limit(name: &str, bytes: u64, limit: u64) -> Result<(), FileError> {
    if bytes > limit {
        let cause = format!("is larger than the limit of {} MiB", limit / MEBIBYTE);
        return Err(FileError::new(name, cause));
    }
    Ok(())
}
