//! Unsaved edits, which are one more definitions file laid over the rest, and saving them.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde_json::Value;
use traceur::{
    World,
    combat::{Definitions, Section},
    motion::file::{self, FileError, Source},
};

/// Where definitions are offered to be saved when the game has no file of them.
const NEW_FILE: &str = "definitions.toml";

/// How the name of a file of unsaved edits begins.
const UNSAVED: &str = "unsaved edits";

#[derive(Default)]
pub(super) struct Edits {
    /// Each save begins another file of edits, which then lies over any file that the save made.
    saves: usize,
    /// What has been edited, and the file that defined it before.
    origins: BTreeMap<(Section, String), Option<String>>,
}

impl Edits {
    /// Puts a definition into play, unless it is refused.
    pub fn apply(
        &mut self,
        world: &mut World,
        section: Section,
        name: &str,
        value: &Value,
    ) -> Result<(), FileError> {
        let (definitions, blank) = (world.definitions().clone(), self.blank());
        let mut sources = definitions.sources().map(|(source, _)| source);
        let unsaved = sources.find(|source| source.name == blank.name);
        let unsaved = definitions.rewrite(unsaved.unwrap_or(&blank), section, name, Some(value))?;
        let edited = definitions.with(&world.level().registry, &[unsaved])?;
        let origin = || Some(definitions.written(section, name)?.0.name.clone());
        (self.origins.entry((section, name.to_owned()))).or_insert_with(origin);
        world.set_definitions(Arc::new(edited));
        Ok(())
    }

    /// The file to offer for what has none of its own.
    pub fn suggestion(&self, definitions: &Definitions) -> String {
        let own = (definitions.sources())
            .filter(|(source, key)| key.is_none() && !source.name.starts_with(UNSAVED));
        own.last().map_or(NEW_FILE, |file| &file.0.name).to_owned()
    }

    /// Writes each edit into the file that it came from, or else into `path`, and names those files.
    /// Nothing is written unless all of them would load.
    pub fn save(&mut self, world: &mut World, path: &Path) -> Result<String, FileError> {
        let (definitions, blank) = (world.definitions().clone(), self.blank());
        let mut files = BTreeMap::new();
        for ((section, name), origin) in &self.origins {
            // Loading another level drops the edits.
            let written = definitions.written(*section, name);
            let Some((_, value)) = written.filter(|(source, _)| source.name == blank.name) else {
                continue;
            };
            let origin = origin.as_deref().map(Path::new);
            let path = origin.filter(|origin| origin.exists()).unwrap_or(path);
            // What is on disk may be newer than what was loaded.
            let source = match files.remove(path) {
                Some(source) => source,
                None if path.exists() => Source::read(path)?,
                None => Source::new(path.display().to_string(), ""),
            };
            let source = definitions.rewrite(&source, *section, name, Some(&value))?;
            files.insert(path, source);
        }
        if files.is_empty() {
            return Ok("nothing, since nothing has changed".to_owned());
        }
        let sources: Vec<_> = files.values().cloned().chain([blank]).collect();
        let saved = definitions.with(&world.level().registry, &sources)?;
        for (path, source) in &files {
            file::write(path, &source.text)?;
        }
        let names: Vec<_> = files.into_values().map(|source| source.name).collect();
        world.set_definitions(Arc::new(saved));
        self.origins.clear();
        self.saves += 1;
        Ok(names.join(", "))
    }

    fn blank(&self) -> Source {
        Source::new(format!("{UNSAVED} {}", self.saves), "")
    }
}
