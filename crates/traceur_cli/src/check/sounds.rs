//! Sounds that would never be heard.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use traceur::combat::Definitions;
use traceur::mechanism::Origin;
use traceur::motion::file::{Source, nearest, printable};
use traceur::sounds;

use super::Report;
use super::files::has_extension;

const EXTENSIONS: [&str; 2] = ["wav", "ogg"];

/// Lines are found for this many faulty sounds, as each is looked for through the whole file.
const LINE_LIMIT: usize = 100;

/// A project's sounds have no `definitions`, as they may be for the weapons of any of its levels.
pub fn lint(
    files: &BTreeMap<String, PathBuf>,
    definitions: Option<&Definitions>,
    report: &mut Report,
) {
    let file = PathBuf::from(&report.file);
    let is_text = has_extension(&file, ["toml", "map"]) && file.is_file();
    let source = LazyCell::new(|| is_text.then(|| Source::read(&file).ok()).flatten());
    let mut searches = 0..LINE_LIMIT;
    for (event, path) in files {
        for cause in [name_fault(event, definitions), file_fault(event, path)]
            .into_iter()
            .flatten()
        {
            let origin = searches
                .next()
                .and_then(|_| line_naming(source.as_ref()?, path));
            report.warn(origin.as_ref(), cause);
        }
    }
}

/// A name that is like no known one may be that of a game's own event.
fn name_fault(event: &str, definitions: Option<&Definitions>) -> Option<String> {
    match event.starts_with("fired.") {
        true => sounds::check(event, definitions?).err(),
        false => nearest(event, sounds::built_in())
            .and(sounds::check(event, &Definitions::built_in()).err()),
    }
}

fn file_fault(event: &str, path: &Path) -> Option<String> {
    let fault = match has_extension(path, EXTENSIONS) {
        true if path.is_file() => return None,
        true => "does not exist",
        false => "must be a .wav or .ogg file",
    };
    let (event, path) = (printable(event), printable(&path.to_string_lossy()));
    Some(format!("the sound for `{event}`, {path}, {fault}"))
}

/// The first line that has the name of `named` in it.
fn line_naming(source: &Source, named: &Path) -> Option<Origin> {
    let offset = source.text.find(named.file_name()?.to_str()?)?;
    Some(Origin::Line(source.line(offset)))
}
