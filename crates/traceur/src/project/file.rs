//! The keys of a project file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use schemars::{JsonSchema, Schema, schema_for};
use serde::Deserialize;
use toml::Spanned;
use traceur_motion::Tuning;
use traceur_motion::file::{FileError, Form, Source, misplaced, unknown};
use traceur_motion::tuning::PRESETS;

use super::{Project, is_built_in};
use crate::level::{Colour, named_file};

/// The newest version of the format.
const FORMAT: u32 = 1;

/// A Traceur project. Paths are relative to this file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Project")]
struct File {
    /// The version of the format that the file is written in.
    #[serde(rename = "format")]
    #[schemars(range(min = 1, max = FORMAT))]
    _format: Option<u32>,
    /// The game's title. Left out, the folder's name.
    title: Option<String>,
    /// Level files or built-in levels, in the order that they are played.
    #[schemars(with = "Vec<String>", length(min = 1, max = 10_000))]
    levels: Vec<Spanned<String>>,
    /// The preset or the tuning file of the levels that name none.
    #[schemars(with = "Option<String>")]
    tuning: Option<Spanned<String>>,
    /// Files of enemies, patterns, weapons and shared values, which every level can name.
    #[serde(default)]
    #[schemars(with = "Vec<String>", length(max = 1000))]
    definitions: Vec<Spanned<String>>,
    /// Colours as `#rrggbb`, which replace those of the built-in palette or add to them.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    palette: BTreeMap<String, Spanned<String>>,
    /// Sound files, by the kind of event that plays them, such as `jumped`.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    sounds: BTreeMap<String, Spanned<String>>,
}

impl Project {
    /// The JSON Schema of a project file.
    pub fn schema() -> Schema {
        schema_for!(File)
    }

    /// Parses the file of the project in `folder`. The files that it names need not exist yet.
    pub fn parse(source: &Source, folder: &Path) -> Result<Self, FileError> {
        let file = check_placing(source).and_then(|()| source.toml::<File>());
        let file = file.map_err(|error| source.too_new(FORMAT).unwrap_or(error))?;
        let path = |written: &Spanned<String>| {
            named_file(folder, written.get_ref())
                .map_err(|cause| source.error(written.span(), cause))
        };
        let level = |written: &Spanned<String>| match written.get_ref() {
            name if is_built_in(name.as_ref()) => Ok(PathBuf::from(name)),
            _ => path(written),
        };
        let tuning = |written: Spanned<String>| match written.get_ref() {
            name if name.contains(['.', '/', '\\']) => Ok(path(&written)?.display().to_string()),
            name if Tuning::preset(name).is_some() => Ok(name.clone()),
            name => {
                let cause = unknown("preset", name, PRESETS.map(|preset| preset.0));
                Err(source.error(written.span(), cause))
            }
        };
        let palette = file.palette.into_iter().map(|(name, written)| {
            // It names a material and its picture, and must be found among a material's words.
            let colour = match !name.is_empty() && name.chars().all(char::is_alphabetic) {
                true => Colour::named(written.get_ref(), &[]),
                false => Err("a colour's name must be one word of letters".to_owned()),
            };
            let colour = colour.map_err(|cause| source.error(written.span(), cause))?;
            Ok((name.to_lowercase(), colour))
        });
        let sounds = (file.sounds.into_iter()).map(|(kind, written)| Ok((kind, path(&written)?)));
        Ok(Self {
            folder: folder.to_owned(),
            title: file.title.unwrap_or_else(|| Self::default_title(folder)),
            levels: file.levels.iter().map(level).collect::<Result<_, _>>()?,
            tuning: file.tuning.map(tuning).transpose()?,
            palette: palette.collect::<Result<_, _>>()?,
            definitions: file
                .definitions
                .iter()
                .map(path)
                .collect::<Result<_, _>>()?,
            sounds: sounds.collect::<Result<_, FileError>>()?,
        })
    }

    /// The title of a project in `folder` that gives none.
    pub fn default_title(folder: &Path) -> String {
        let folder = Path::new(".").join(folder);
        let folder = folder.canonicalize().unwrap_or(folder);
        let name = folder.file_name().unwrap_or("Untitled".as_ref());
        name.display().to_string()
    }
}

/// Colours and sounds may have any name, so one of the file's own keys would pass for one.
fn check_placing(source: &Source) -> Result<(), FileError> {
    let (document, schema) = (source.toml_tree()?, Project::schema());
    for table in ["palette", "sounds"] {
        let entries = document.get_ref().get(table);
        let entries = entries.and_then(|entries| entries.get_ref().as_table());
        let mut keys = entries.into_iter().flat_map(|entries| entries.keys());
        if let Some(key) = keys.find(|key| Form::new(&schema).field(key.get_ref()).is_some()) {
            return Err(source.error(key.span(), misplaced(table, key.get_ref())));
        }
    }
    Ok(())
}
