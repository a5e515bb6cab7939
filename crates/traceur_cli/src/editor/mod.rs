//! What editors need to know about Traceur, all made from the registry.

mod fgd;
mod png;
mod schemas;
mod trenchbroom;

use std::path::PathBuf;

use traceur::Registry;
use traceur::level::Colour;

pub use self::schemas::Kind;
pub use self::trenchbroom::FOLDER as TRENCHBROOM_FOLDER;

/// A file's path within a project, and what it holds.
pub type File = (PathBuf, Vec<u8>);

/// Every editor file of a project that has this palette.
pub fn files(registry: &Registry, palette: &[(String, Colour)]) -> Vec<File> {
    let schemas = Kind::ALL.into_iter().map(|kind| kind.file(registry));
    schemas
        .chain(trenchbroom::files(registry, palette))
        .collect()
}
