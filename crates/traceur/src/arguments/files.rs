//! Keeps a command's outputs off the files that a designer has made.

use std::path::{Path, PathBuf};

use traceur_motion::file::FileError;

/// What messages call `-` as an input.
pub const STANDARD_INPUT: &str = "<stdin>";
/// What they call it as an output.
pub const STANDARD_OUTPUT: &str = "<stdout>";

/// The files that levels and projects are made of. No output is one, so such a name is a slip.
const SOURCE_EXTENSIONS: [&str; 9] = [
    "toml", "map", "glb", "gltf", "bin", "obj", "mtl", "wav", "ogg",
];

/// An option's name and the file that it was given.
pub type Named<'a> = (&'a str, Option<&'a Path>);

/// Whether it is `-`, which stands for a standard stream.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses, before any work is done, two options that share a standard stream, and an output that
/// has no folder to go in or that would replace another option's file or a part of a level.
pub fn keep_apart(inputs: &[Named], outputs: &[Named]) -> Result<(), FileError> {
    let mut taken: Vec<(&str, PathBuf)> = Vec::new();
    for (options, stream) in [(inputs, STANDARD_INPUT), (outputs, STANDARD_OUTPUT)] {
        let is_output = stream == STANDARD_OUTPUT;
        for (option, path) in options
            .iter()
            .filter_map(|&(option, path)| Some((option, path?)))
        {
            let refuse = |cause: String| Err(FileError::new(path.display().to_string(), cause));
            let place = match path {
                _ if is_standard(path) => stream.into(),
                _ if path.is_file() => path.canonicalize().unwrap_or(path.into()),
                _ if is_output && path.is_dir() => {
                    return refuse("cannot be written: it is a folder".into());
                }
                _ if is_output && !path.exists() => new_place(path)?,
                _ => continue,
            };
            if let Some((other, _)) = taken.iter().find(|(_, known)| *known == place) {
                let cause = format!("cannot be both {other} and {option}");
                return Err(FileError::new(place.display().to_string(), cause));
            }
            let extension = place.extension().unwrap_or_default();
            let is_source = SOURCE_EXTENSIONS
                .iter()
                .any(|own| extension.eq_ignore_ascii_case(own));
            if is_output && is_source && path.exists() {
                return refuse(format!(
                    "{option} would replace this .{} file",
                    extension.display()
                ));
            }
            taken.push((option, place));
        }
    }
    Ok(())
}

/// Where a file that does not exist yet will be, however its path is spelt.
fn new_place(path: &Path) -> Result<PathBuf, FileError> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let cause = "cannot be written: its folder does not exist";
    let missing = |_| FileError::new(path.display().to_string(), cause);
    let name = path.file_name().unwrap_or_default();
    Ok(folder.canonicalize().map_err(missing)?.join(name))
}
